#pragma once

#include <climits>

#include "sandpit/core/mapf/detail/floor.hpp"
#include "sandpit/core/math/random.hpp"

namespace sandpit::mapf::detail {

inline bool has_bit(const std::uint8_t* bits, std::size_t index) {
  return (bits[index / CHAR_BIT] >> index % CHAR_BIT & 1) != 0;
}

/// What the plan leaves free at each time up to a horizon, as bitsets, and the search for a way through that.
class Reservations {
 public:
  /// Of one time: the cells, and the edges from each to the next across and down, in the step that ends then.
  /// An edge needs no direction, since two who take it the same way also share a cell.
  enum Plane : std::uint8_t { cells, edges_across, edges_down, plane_count };

  explicit Reservations(const Floor& floor);
  static std::size_t bytes_a_step(const Floor& floor);

  int horizon() const { return horizon_; }
  /// Every route that it holds must end before the old and the new one.
  void set_horizon(int horizon);

  /// Takes a free route, with its last cell up to the horizon; or frees one that was taken.
  void toggle(const Route& route);
  bool is_free(int cell, int time) const { return has_bit(plane(cells, time), cell); }
  /// The last time after `since` at which the cell is taken, or else `since`.
  int last_taken(int cell, int since, int until) const;

  /// A quickest free route for the trip, chosen by chance, if one costs at most `most`.
  bool find_route(const Trip& trip, int most, Random& random, Route& route);

 private:
  const std::uint8_t* plane(Plane which, int time) const { return &bits_[offset_of(which, time)]; }
  std::size_t offset_of(Plane which, int time) const {
    return (std::size_t{plane_count} * time + which) * plane_bytes_;
  }
  static Plane plane_of_edge(int from, int to) {
    return std::abs(to - from) == 1 ? edges_across : edges_down;
  }

  const Floor& floor_;
  std::size_t plane_bytes_;
  int horizon_ = 0;
  std::vector<std::uint8_t> bits_;
  std::vector<std::uint8_t> wave_;
};

}  // namespace sandpit::mapf::detail
