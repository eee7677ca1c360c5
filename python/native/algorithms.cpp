#include "python/native/bridge.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/mapf/planner.hpp"
#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/tactics.hpp"
#include "sandpit/core/terrain/visibility.hpp"
#include "scenes/scenes.hpp"

namespace sandpit::python {
namespace {

using Whole = std::pair<int, int>;
using Real = std::pair<double, double>;
/// The outcome, the cost, the expansions, whether it is optimal, a note, and the points.
using Found = std::tuple<std::string, double, std::int64_t, bool, std::string, Array<double>>;

Cell cell_on(const Map& map, Whole pair) {
  map.check_contains({pair.first, pair.second});
  return {pair.first, pair.second};
}

Array<double> points_array(const std::vector<Vec2>& points) {
  std::vector<double> numbers;
  for (const Vec2 point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return array_of(std::move(numbers), {points.size(), 2});
}

class Finder {
 public:
  Finder(const Grid& grid, const std::string& links) : map_(map_of(grid, links)), finder_(map_) {}

  Found find(Whole start, Whole goal, const std::string& algorithm, const std::string& heuristic,
             double weight, int landmarks, bool diagonals, bool nearest, double radius,
             const std::string& barred_links) {
    const path::Options options{
        .algorithm =
            static_cast<path::Algorithm>(index_of_name("algorithm", algorithm, path::algorithm_names)),
        .heuristic =
            static_cast<path::Heuristic>(index_of_name("heuristic", heuristic, path::heuristic_names)),
        .weight = weight,
        .landmarks = landmarks,
        .diagonals = diagonals,
        .nearest = nearest,
        .radius = radius,
        .barred_links = barred_links};
    path::Result result =
        turnstile_.pass([&] { return finder_.find(cell_on(map_, start), cell_on(map_, goal), options); });
    if (result.points.empty())
      std::ranges::transform(result.cells, std::back_inserter(result.points), centre_of);
    return {path::outcome_names[static_cast<int>(result.outcome)],
            result.cost,
            result.expanded,
            result.plan.optimal,
            result.plan.note(),
            points_array(result.points)};
  }

  Found find_on_mesh(Real start, Real goal, double radius) {
    const Names outcomes{"searching", "found", "unreachable", "start-blocked", "goal-blocked", "cancelled"};
    const nav::Request request{point_from(Value::Array{start.first, start.second}),
                               point_from(Value::Array{goal.first, goal.second}), radius};
    if (std::isnan(radius) || radius < 0 || radius > nav::largest_radius)
      throw InputError(cat("radius: expected from 0 to ", nav::largest_radius));
    const nav::Path way = turnstile_.pass([&] { return search_.find(finder_.mesh(), request); });
    return {
        outcomes[static_cast<int>(way.status)], way.length, way.expanded, true, "", points_array(way.points)};
  }

 private:
  const Map map_;
  path::Pathfinder finder_;
  nav::Search search_;
  Turnstile turnstile_;
};

/// The verdict, its reason, the sum of costs, the lower bound, the makespan and the paths.
std::tuple<std::string, std::string, std::int64_t, std::int64_t, int, std::vector<Array<int>>> plan_many(
    const Grid& grid, const std::vector<std::pair<Whole, Whole>>& ends, std::int64_t iterations,
    std::uint64_t seed) {
  constexpr std::int64_t iterations_a_slice = 16;
  const Map map = map_of(grid);
  std::vector<mapf::Task> tasks;
  tasks.reserve(ends.size());
  for (const auto& [start, goal] : ends)
    tasks.push_back(at_place(cat("agent ", tasks.size()), [&, from = start, to = goal] {
      return mapf::Task{cell_on(map, from), cell_on(map, to)};
    }));
  mapf::Planner planner(map);
  mapf::Answer answer;
  {
    const nb::gil_scoped_release unlocked;
    Random random(seed);
    Patience patience;
    answer = planner.plan(tasks, random);
    for (std::int64_t left = iterations; left > 0 && planner.can_improve(); left -= iterations_a_slice) {
      planner.improve(std::min(left, iterations_a_slice), random);
      patience.check();
    }
  }
  std::vector<Array<int>> paths;
  for (const mapf::Path& way : planner.paths()) {
    std::vector<int> numbers;
    for (const Cell cell : way) numbers.insert(numbers.end(), {cell.x, cell.y});
    paths.push_back(array_of(std::move(numbers), {way.size(), 2}));
  }
  return {mapf::verdict_names[static_cast<int>(answer.verdict)],
          answer.reason,
          planner.sum_of_costs(),
          planner.lower_bound(),
          planner.makespan(),
          std::move(paths)};
}

/// Its queries change nothing, so they need no turnstile.
class Land {
 public:
  explicit Land(const Grid& grid) : sight_(map_of(grid)) {}

  Array<float> openness() const {
    return worked_out([this] { return terrain::openness(map()); });
  }
  Array<float> chokepoints(int widest) const {
    at_place("widest", [widest] { Value(widest).as_integer(1, Map::max_side); });
    return worked_out([&] { return terrain::chokepoints(map(), widest); });
  }
  Array<float> cover(Whole threat) const {
    return worked_out([&] { return terrain::cover(sight_, cell_on(map(), threat)); });
  }
  Array<float> cone(Whole from, Real facing, double fov, double range) const {
    const terrain::Cone wanted{unit_or({facing.first, facing.second}), fov, range};
    const bool is_in_range =
        fov >= 0 && fov <= 360 && range >= 0 && std::abs(length(wanted.facing) - 1) < 1e-9;
    if (!is_in_range)
      throw InputError("expected a facing that is not 0, a fov from 0 to 360, and a range of 0 or more");
    return worked_out([&] { return terrain::layer_of(map(), sight_.cone(cell_on(map(), from), wanted)); });
  }

  Array<float> visibility() const {
    return worked_out([this] {
      terrain::Layer layer(map());
      terrain::VisibilityJob job(map(), compute::threads());
      for (Patience patience; job.collect(layer) < 1; patience.check())
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      return layer;
    });
  }

  Array<float> influence(const std::vector<Whole>& sources, int steps, double decay, double growth) const {
    const bool is_in_range = steps >= 0 && decay >= 0 && decay <= 2 && growth >= 0 && growth <= 1;
    if (!is_in_range)
      throw InputError("expected steps of 0 or more, a decay from 0 to 2, and a growth from 0 to 1");
    return worked_out([&] {
      terrain::Layer layer(map());
      for (const Whole& source : sources) {
        const Cell cell = cell_on(map(), source);
        if (!map().is_open(cell)) throw InputError(cat("the source ", cell.x, ",", cell.y, " is in a wall"));
        layer[cell] = 1;
      }
      terrain::Spreader spreader;
      Patience patience;
      for (int step = 0; step < steps; ++step) {
        spreader.step(map(), layer, {.decay = decay, .growth = growth});
        patience.check();
      }
      return layer;
    });
  }

 private:
  const Map& map() const { return sight_.map(); }

  static Array<float> worked_out(const std::function<terrain::Layer()>& work) {
    terrain::Layer layer;
    {
      const nb::gil_scoped_release unlocked;
      layer = work();
    }
    return array_of(std::move(layer.values),
                    {static_cast<std::size_t>(layer.height), static_cast<std::size_t>(layer.width)});
  }

  terrain::Sight sight_;
};

std::pair<Array<Terrain>, std::string> map_from_file(const std::string& file_or_name) {
  Warnings warnings;
  const Map map = scenes::catalog().load_map(file_or_name, warnings);
  warn_of(warnings);
  return parts_of(map);
}

}  // namespace

void bind_algorithms(nb::module_& module) {
  nb::class_<Finder>(module, "Finder")
      .def(nb::init<const Grid&, const std::string&>())
      .def("find", &Finder::find)
      .def("find_on_mesh", &Finder::find_on_mesh);
  nb::class_<Land>(module, "Land")
      .def(nb::init<const Grid&>())
      .def("openness", &Land::openness)
      .def("visibility", &Land::visibility)
      .def("chokepoints", &Land::chokepoints)
      .def("cover", &Land::cover)
      .def("cone", &Land::cone)
      .def("influence", &Land::influence);
  module.def("plan_many", plan_many);
  module.def("load_map", map_from_file);
}

}  // namespace sandpit::python
