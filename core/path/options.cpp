#include "sandpit/core/path/options.hpp"

#include <algorithm>

#include "sandpit/core/base/error.hpp"

namespace sandpit::path {
namespace {

/// Why the algorithm cannot be right here, or null.
const char* reason_to_fall_back(const Options& options, bool map_has_costs, bool map_has_links) {
  if (options.algorithm == Algorithm::theta) {
    if (map_has_links) return "Theta* cannot take links, so A* is used.";
    if (map_has_costs) return "Theta* cannot price a straight line over terrain costs, so A* is used.";
    if (!options.diagonals) return "Theta* moves at any angle, so without diagonals A* is used.";
    if (options.radius > 0) return "Theta* cannot keep a radius clear along its lines, so A* is used.";
  } else if (options.algorithm == Algorithm::jps || options.algorithm == Algorithm::jps_plus) {
    if (map_has_links) return "JPS would jump past links, so A* is used.";
    if (map_has_costs) return "JPS would jump over terrain costs, so A* is used.";
    if (!options.diagonals) return "JPS needs diagonal steps, so A* is used.";
  } else if (options.algorithm == Algorithm::labels) {
    if (map_has_links) return "Labels know nothing of links, so A* is used.";
    if (map_has_costs) return "Labels know nothing of terrain costs, so A* is used.";
    if (!options.diagonals) return "Labels are made for diagonal steps, so without them A* is used.";
  } else if (options.algorithm == Algorithm::navmesh) {
    if (map_has_links) return "The navmesh cannot take links, so A* is used.";
    if (map_has_costs) return "The navmesh cannot price a straight line over terrain costs, so A* is used.";
    if (!options.diagonals) return "The navmesh is for any angle, so without diagonals A* is used.";
    if (options.nearest && options.radius > 0)
      return "The navmesh has no nearest place for a radius, so A* is used.";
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

std::string problem_with(const Options& options) {
  const auto outside = [](const char* name, double value, double most) {
    return cat(name, ": ", value, " is outside the range 0 to ", most);
  };
  if (!(options.weight >= 0 && options.weight <= max_weight))
    return outside("weight", options.weight, max_weight);
  if (options.landmarks < 0 || options.landmarks > max_landmarks)
    return outside("landmarks", options.landmarks, max_landmarks);
  if (!(options.radius >= 0 && options.radius <= max_radius))
    return outside("radius", options.radius, max_radius);
  if (options.costs == usual_costs) return {};
  if (options.costs[wall] != wall) return "costs: a wall cannot be given one";
  const Terrain dearest = std::ranges::max(options.costs);
  return dearest > dearest_terrain ? outside("costs", dearest, dearest_terrain) : "";
}

Plan plan_search(const Options& wanted, bool map_has_costs, bool map_has_links) {
  if (const std::string problem = problem_with(wanted); !problem.empty()) throw InputError(problem);
  Plan plan{.options = wanted, .notes = {reason_to_fall_back(wanted, map_has_costs, map_has_links)}};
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
  if (options.algorithm == Algorithm::labels || options.algorithm == Algorithm::navmesh) {
    // They are always exact, and have no heuristic to choose.
    if (options.weight != 1)
      plan.notes[1] = "Labels and the navmesh are always exact, so the weight is not used.";
    options.heuristic = Heuristic::octile;
    options.weight = 1;
    if (options.algorithm == Algorithm::labels) options.landmarks = 0;
    return plan;
  }
  if (map_has_costs || !options.diagonals) options.prune_symmetry = false;
  if (options.algorithm == Algorithm::dijkstra) {
    options.weight = 0;
    options.landmarks = 0;
  }
  if (map_has_links) {
    if (options.landmarks > 0) plan.notes[2] = "Landmarks know nothing of links, so none is used.";
    options.landmarks = 0;
    options.open_list = OpenList::heap;  // Over a link, f can leap past all the buckets.
    options.prune_symmetry = false;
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
  if (options.algorithm == Algorithm::astar && options.heuristic != Heuristic::inconsistent &&
      !map_has_links) {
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
    case Outcome::start_too_tight: return "No path: at the start, a wall is within the radius.";
    case Outcome::goal_too_tight: return "No path: at the goal, a wall is within the radius.";
    case Outcome::cancelled: return "The search was cancelled.";
    case Outcome::goal_off_map: break;
  }
  return "No path: the goal is off the map.";
}

std::string explain_for_body(const Result& result) {
  const Options& options = result.plan.options;
  std::string text = explain(result.outcome);
  if (result.outcome == Outcome::unreachable && options.radius > 0)
    text += " A gap that is too narrow counts as a wall.";
  const bool is_walled = result.outcome == Outcome::unreachable || result.outcome == Outcome::start_in_wall ||
                         result.outcome == Outcome::goal_in_wall;
  if (is_walled && std::ranges::count(options.costs, wall) > 1) text += " Banned terrain counts as a wall.";
  if (result.outcome == Outcome::unreachable && !options.barred_links.empty())
    text += " Barred links do not count.";
  return text;
}

}  // namespace sandpit::path
