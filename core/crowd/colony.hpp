#pragma once

#include "sandpit/core/crowd/pulls.hpp"

namespace sandpit::crowd {

struct AntRules {
  double speed = 7;           ///< Cells a second.
  double evaporation = 0.12;  ///< Scent falls by a factor of e this many times a second.
  double spread = 0.05;       ///< The share of a difference that crosses to a neighbouring cell in a second.
  double feelers = 2;         ///< How far ahead an ant smells, in cells.
  double wander = 2;
  double memory = 6;  ///< Seconds of walking in which the scent that an ant lays falls by a factor of e.
};

struct Food {
  Disc disc;
  int amount = 0;

  void fields(Archive& a);
};

/// Ants that sense only what their feelers touch. An ant lays the scent of where it last was, the nest or
/// food, ever weaker as it walks on, and climbs the scent of where it wants to go.
class Colony {
 public:
  enum Scent : std::uint8_t { home, food };
  struct Feeler {
    Vec2 at;
    double scent = 0;
    bool blocked = false;
  };
  static constexpr int feeler_count = 5;

  Disc nest;
  std::vector<Food> piles;
  std::int64_t delivered = 0;

  /// One step of a sixtieth of a second. An ant's tag holds its load and its memory; a new one's is
  /// `newcomer`.
  void step(Agents& ants, const Ground& ground, const AntRules& rules, const Pulls& pulls = {});
  static constexpr int newcomer = 1 << 20;
  static bool carries(int tag) { return (tag & 1) != 0; }
  /// From 0 to 1. The cell must be on the ground.
  float scent(Scent kind, Cell cell) const { return scents_[kind][slot(cell)]; }
  std::array<Feeler, feeler_count> feelers(int index, const Agents& ants, const Ground& ground,
                                           const AntRules& rules) const;
  /// Clears the scents if the ground has another size.
  void conform(const Ground& ground);

  void fields(Archive& a);
  bool fits(const Ground& ground) const;
  bool has_scents() const { return extent_ != Cell(); }

 private:
  std::size_t slot(Cell cell) const {
    return static_cast<std::size_t>(cell.y + 1) * (extent_.x + 2) + cell.x + 1;
  }
  double smell(Scent kind, Vec2 at) const;
  void walk(int index, Agents& ants, const Ground& ground, const AntRules& rules, const Pulls& pulls) const;
  void work(int index, Agents& ants, const AntRules& rules);
  /// With the opposite sides' scent if the ground wraps, and otherwise with none.
  void fill_border(std::vector<float>& scent, Period period) const;
  void weather(std::vector<float>& scent, const Ground& ground, const AntRules& rules) const;

  Cell extent_;
  std::array<std::vector<float>, 2> scents_;  ///< With a border of one cell.
};

}  // namespace sandpit::crowd
