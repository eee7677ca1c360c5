#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/math/cell.hpp"

namespace sandpit::path {

enum class Algorithm : std::uint8_t { astar, dijkstra, jps, jps_plus, theta, labels, navmesh };
inline const Names algorithm_names{"astar", "dijkstra", "jps", "jps+", "theta", "labels", "navmesh"};

enum class Heuristic : std::uint8_t { octile, manhattan, chebyshev, euclidean, inconsistent };
inline const Names heuristic_names{"octile", "manhattan", "chebyshev", "euclidean", "inconsistent"};

enum class OpenList : std::uint8_t { buckets, sorted_buckets, heap };
inline const Names open_list_names{"buckets", "sorted-buckets", "heap"};

inline constexpr int max_landmarks = 16;
inline constexpr double max_weight = 100;
inline constexpr double max_radius = 64;
/// A wider body steps by half cells, and needs tables of its own.
inline constexpr double widest_on_cells = 0.5;
inline constexpr std::size_t default_label_bytes = std::size_t{256} << 20;

/// What one kind of body pays for each terrain, by the terrain's own cost: from 1 to 9, or `wall` to ban it.
/// The first stands for walls, and stays `wall`.
using TerrainCosts = std::array<Terrain, dearest_terrain + 1>;
inline constexpr TerrainCosts usual_costs{wall, 1, 2, 3, 4, 5, 6, 7, 8, 9};

/// A guess of the cost from a cell to the goal, in cells: 0 or more. It must not throw.
using Estimator = std::function<double(Cell cell, Cell goal)>;

/// The defaults find a cheapest path, as fast as A* can without tables.
struct Options {
  Algorithm algorithm = Algorithm::astar;
  Heuristic heuristic = Heuristic::octile;
  double weight = 1;  ///< f = g + weight * h, from 0 to `max_weight`.
  OpenList open_list = OpenList::buckets;
  bool prune_symmetry = true;  ///< Follow only one of several equally short orders of the same steps.
  /// Up to `max_landmarks`; 4 bytes a cell each, or 8 with terrain costs. The navmesh takes all or none.
  int landmarks = 0;
  bool diagonals = true;
  bool nearest = false;  ///< If the goal cannot be reached, go to the reachable cell closest to it.
  /// In place of `heuristic`. Nothing is assumed of it, so the search is the textbook's A*, which reopens
  /// cells. The path is a cheapest one if it never overestimates.
  const Estimator* estimator = nullptr;
  /// Of a disc that must fit all along the path, up to `max_radius`. Along the grid, one above 0.5 steps by
  /// half cells, since it passes a door of even width on the line between two cells.
  double radius = 0;
  TerrainCosts costs = usual_costs;
  /// The most that the tables of `labels` may take. Past it, JPS is used.
  std::size_t label_bytes = default_label_bytes;
  /// The kinds of link that it may not take, with commas between them, such as "ladder, drop".
  std::string barred_links;

  bool operator==(const Options&) const = default;
};

/// What is run for some Options on some map: settings that would give a wrong answer there are replaced.
struct Plan {
  Options options;
  bool optimal = true;  ///< No path along the grid is cheaper than the result; for `navmesh`, none at all.
  bool reopens = true;  ///< A closed cell is expanded again when a cheaper way to it turns up.
  /// What was replaced or given up, and why: of the algorithm, the cost and the landmarks. Null where nothing
  /// was.
  std::array<const char*, 3> notes{};

  /// Those that there are, in one text.
  std::string note() const;
};

/// Empty if every option is in range. A program that is built without exceptions asks this first.
std::string problem_with(const Options& options);
/// Throws InputError if an option is out of range.
Plan plan_search(const Options& wanted, bool map_has_costs, bool map_has_links = false);

enum class Outcome : std::uint8_t {
  found,
  nearest,  ///< The goal cannot be reached, and the path ends as close to it as possible.
  unreachable,
  start_in_wall,
  goal_in_wall,
  start_off_map,
  goal_off_map,
  start_too_tight,  ///< Its cell is open, but a wall is within the radius.
  goal_too_tight,
  cancelled,
};
inline const Names outcome_names{"found",          "nearest",       "unreachable",  "start-in-wall",
                                 "goal-in-wall",   "start-off-map", "goal-off-map", "start-too-tight",
                                 "goal-too-tight", "cancelled"};
/// A sentence for the user.
const char* explain(Outcome outcome);

/// A link on a path.
struct TakenLink {
  int step = 0;  ///< The index of the path's point at which it begins. It ends at the next.
  MapLink link;  ///< Its `from` is that point.
};

struct Result {
  Outcome outcome = Outcome::unreachable;
  double cost = 0;  ///< In cells, summed along the path.
  std::int64_t expanded = 0;
  /// From the start to the goal. Neighbouring cells, except over a link, and from Theta*, which gives the
  /// corners.
  std::vector<Cell> cells;
  Plan plan;
  /// The path where it leaves the cells' centres: on the navmesh, and for a radius above 0.5. `cells` then
  /// has only its two ends.
  std::vector<Vec2> points;
  std::vector<TakenLink> links;  ///< In order.

  bool found() const { return outcome == Outcome::found; }
};

/// `explain`, and what a radius or a ban may have to do with it.
std::string explain_for_body(const Result& result);

}  // namespace sandpit::path
