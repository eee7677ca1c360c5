#pragma once

#include "scenes/terrain/runners.hpp"

namespace sandpit::scenes::terrain {

struct HunterSettings {
  double speed = 4;  ///< Cells a second.
  double fov = 110;
  double range = 14;
  double notice_radius = 2;  ///< Within it, it notices all round, given sight.
  bool believes = true;      ///< Off, it forgets its prey the moment it loses sight of it.
  double heading_bias = 1;
  double belief_seconds = 15;  ///< Until a belief that nothing renews has died out.
};

/// Hunts through a layer of belief about where its prey is. All that it can learn of the prey is a Sighting,
/// which is what keeps it fair. Its times are ticks of 1/60 s.
struct Hunter {
  struct Sighting {
    Vec2 position;
    Vec2 heading;  ///< Zero if it stands still.
  };
  enum class Mode : std::uint8_t { patrol, chase, search };
  friend const Names& enum_names(Mode /*any*/) {
    static const Names names{"patrol", "chase", "search"};
    return names;
  }

  Mode mode = Mode::patrol;
  Cell target;
  bool has_target = false;
  Layer belief;
  std::vector<std::int32_t> last_seen;  ///< For each cell, by `age`; 0 is never.
  std::int32_t age = 0;
  std::int32_t lost_for = 0;
  Vec2 prey_heading;

  /// Call at the start, and after each change to the map.
  void conform(const Map& map);
  /// `seen` is its view, and `prey` is given only while that is in sight. It chooses where to go.
  void step(Runners& runners, const HunterSettings& settings, const std::vector<Cell>& seen,
            const std::optional<Sighting>& prey);

  void fields(Archive& a);
  bool fits(const Map& map) const;

 private:
  void update_belief(Runners& runners, const HunterSettings& settings, const std::vector<Cell>& seen);
  void choose_target(Runners& runners);
};

}  // namespace sandpit::scenes::terrain
