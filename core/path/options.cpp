#include "sandpit/core/path/options.hpp"

#include "sandpit/core/base/error.hpp"

namespace sandpit::path {
namespace {

/// Why the algorithm cannot be right here, or null.
const char* reason_to_fall_back(const Options& options, bool map_has_costs) {
  if (options.algorithm == Algorithm::theta) {
    if (map_has_costs) return "Theta* cannot price a straight line over terrain costs, so A* is used.";
    if (!options.diagonals) return "Theta* moves at any angle, so without diagonals A* is used.";
  } else if (options.algorithm == Algorithm::jps || options.algorithm == Algorithm::jps_plus) {
    if (map_has_costs) return "JPS would jump over terrain costs, so A* is used.";
    if (!options.diagonals) return "JPS needs diagonal steps, so A* is used.";
  }
  return nullptr;
}

}  // namespace

std::string Plan::note() const {
  Names all;
  for (const char* text : notes) {
    if (text != nullptr) all.emplace_back(text);
  }
  return join(all, " ");
}

Plan plan_search(const Options& wanted, bool map_has_costs) {
  if (!(wanted.weight >= 0 && wanted.weight <= max_weight)) {
    throw InputError(cat("weight: ", wanted.weight, " is outside the range 0 to ", max_weight));
  }
  if (wanted.landmarks < 0 || wanted.landmarks > max_landmarks) {
    throw InputError(cat("landmarks: ", wanted.landmarks, " is outside the range 0 to ", max_landmarks));
  }
  Plan plan{.options = wanted, .notes = {reason_to_fall_back(wanted, map_has_costs)}};
  Options& options = plan.options;
  if (options.estimator != nullptr) {
    const bool is_astar = options.algorithm == Algorithm::astar;
    plan.notes[0] = is_astar ? nullptr : "With a heuristic of your own, A* is used.";
    options.algorithm = Algorithm::astar;
    options.open_list = OpenList::heap;
    options.prune_symmetry = false;
    options.landmarks = 0;
    plan.optimal = false;
    return plan;
  }
  if (plan.notes[0] != nullptr) options.algorithm = Algorithm::astar;
  if (map_has_costs || !options.diagonals) options.prune_symmetry = false;
  if (options.algorithm == Algorithm::dijkstra) {
    options.weight = 0;
    options.landmarks = 0;
  }
  if (options.algorithm == Algorithm::theta) {
    // Grid distances, the landmarks' included, overestimate a path at any angle.
    options.heuristic = Heuristic::euclidean;
    options.landmarks = 0;
    options.open_list = OpenList::heap;
    options.prune_symmetry = false;
    plan.reopens = false;
  }

  const bool overshoots =
      options.heuristic == Heuristic::manhattan && options.diagonals && options.weight > 0.707;
  plan.optimal = options.weight <= 1 && !overshoots;
  if (plan.optimal) return plan;
  plan.notes[1] =
      overshoots ? "Manhattan overestimates when diagonals are allowed, so the path may not be the cheapest."
                 : "With a weight above 1 the path may cost up to that many times the cheapest.";
  // Reopening under an inflated heuristic repeats most of the work. Without it the bound on the cost
  // still holds, provided that cells leave the list in exact order and no neighbour is pruned.
  if (options.algorithm == Algorithm::astar && options.heuristic != Heuristic::inconsistent) {
    plan.reopens = false;
    options.prune_symmetry = false;
    if (options.open_list == OpenList::buckets) options.open_list = OpenList::sorted_buckets;
  }
  return plan;
}

const char* explain(Outcome outcome) {
  switch (outcome) {
    case Outcome::found: return "A path was found.";
    case Outcome::nearest: return "The goal cannot be reached; the path ends at the closest cell that can.";
    case Outcome::unreachable: return "No path: the goal is walled off from the start.";
    case Outcome::start_in_wall: return "No path: the start is in a wall.";
    case Outcome::goal_in_wall: return "No path: the goal is in a wall.";
    case Outcome::start_off_map: return "No path: the start is off the map.";
    case Outcome::goal_off_map: break;
  }
  return "No path: the goal is off the map.";
}

}  // namespace sandpit::path
