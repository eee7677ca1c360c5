#pragma once

#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/path/walker.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::terrain {

/// Tables about one map, for whoever walks and looks about on it. They can be dropped at any time.
class Surveyor {
 public:
  const Sight& sight(const Map& map);
  path::Pathfinder& finder(const Map& map);
  /// Sends `walker` to `goal`, or as near as it can get, along a smoothed path.
  void send(const Map& map, path::Walker& walker, Cell goal);

  Spreader spreader;

 private:
  Sight sight_;
  path::Pathfinder finder_;
};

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

  path::Walker body;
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
  /// The cells that it sees now.
  std::vector<Cell> view(const Sight& sight, const HunterSettings& settings) const;
  /// `seen` is its view, and `prey` is given only if the prey's cell is in that.
  void step(const Map& map, Surveyor& surveyor, const HunterSettings& settings, const std::vector<Cell>& seen,
            const std::optional<Sighting>& prey);

  void fields(Archive& a);
  bool fits(const Map& map) const;

 private:
  void update_belief(const Map& map, Surveyor& surveyor, const HunterSettings& settings,
                     const std::vector<Cell>& seen);
  void choose_target(const Map& map, Surveyor& surveyor);
};

}  // namespace sandpit::terrain
