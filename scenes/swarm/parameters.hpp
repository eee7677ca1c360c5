#pragma once

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/crowd/colony.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/vector_map.hpp"
#include "sandpit/core/crowd/vicsek.hpp"

namespace sandpit::scenes::swarm {

using namespace sandpit::crowd;

enum class Model : std::uint8_t { flock, vector_map, pheromones, continuum, vicsek };
enum class Layout : std::uint8_t { open, pillars, doors };
enum class Flows : std::uint8_t { one_way, counterflow, crossing, four_way, corners };

/// In cells: two agents nearer than twice this overlap.
inline constexpr double body_radius = 0.2;

struct Params {
  Model model = Model::flock;
  int agents = 1200;
  int width = 96;
  int height = 64;
  Layout layout = Layout::pillars;
  bool wrap = false;
  double clumped = 0;
  double roost = 0;
  double speed = 6;
  Search search;
  FlockRules flock;
  bool predator = false;
  VectorMapRules field;
  AntRules ants;
  int food = 4000;
  Flows flows = Flows::counterflow;
  bool reenter = true;
  double inflow = 0;
  ContinuumRules continuum;

  void declare(Declarer& param);
  /// One model's rules, with the settings that the models share.
  template <class Rules>
  Rules shared_into(Rules rules) const {
    rules.speed = speed;
    if constexpr (requires { rules.target; }) {
      rules.target = flock.target;
      rules.wall_avoidance = flock.wall_avoidance;
    }
    return rules;
  }
};

}  // namespace sandpit::scenes::swarm
