#pragma once

#include "sandpit/core/agents/cast.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::scenes::terrain {

using namespace sandpit::terrain;

/// Their ids, and their places in the cast.
enum Agent : std::uint8_t { enemy_agent, player_agent };
inline constexpr double runner_radius = 0.3;

/// Tables about one map, for whoever walks and looks about on it. They can be dropped at any time.
class Tables {
 public:
  const Sight& sight(const Map& map) {
    if (sight_.map() != map) sight_ = Sight(map);
    return sight_;
  }
  path::Pathfinder& finder(const Map& map) {
    traffic.router.set_map(map);
    return traffic.router.finder(runner_radius);
  }

  Spreader spreader;
  agents::TrafficScratch traffic;

 private:
  Sight sight_;
};

/// The two who play tag, on their map. They have no mass, and pass through each other.
struct Runners {
  const agents::Walker& body(Agent who) const { return cast.traffic.walkers()[who]; }
  bool is_walking(Agent who) const { return body(who).errand == agents::Errand::under_way; }
  /// To that cell, or as near to it as it can get.
  void send(Agent who, Cell goal) const {
    const Cell here = cell_at(body(who).position);
    if (!map.is_open(here)) return;
    path::Pathfinder& finder = tables.finder(map);
    cast.traffic.send(
        who, centre_of(finder.connected(here, goal) ? goal : finder.closest_reachable(here, goal)), 0);
  }

  agents::Cast& cast;
  const Map& map;
  Tables& tables;
};

}  // namespace sandpit::scenes::terrain
