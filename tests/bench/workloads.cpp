#include "tests/bench/workloads.hpp"

#include <filesystem>
#include <set>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/math/random.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

void add_query(Workload& work, path::Pathfinder& finder, Cell start, Cell goal) {
  const path::Result result = finder.find(start, goal);
  if (!result.found() || start == goal) return;
  work.queries.emplace_back(start, goal);
  work.costs.push_back(result.cost);
}

std::size_t queries_per_map() { return is_quick() ? 3 : 160; }

std::vector<Workload> public_workloads() {
  const char* chosen = std::getenv("SANDPIT_MOVINGAI");
  std::error_code absent;
  std::set<std::filesystem::path> files;
  for (const auto& file : std::filesystem::directory_iterator(
           chosen != nullptr ? chosen : SANDPIT_SOURCE_DIR "/../shared/movingai", absent)) {
    if (file.path().extension() == ".map") files.insert(file.path());
  }
  std::vector<Workload> workloads;
  for (const auto& file : files) {
    Warnings ignored;
    Workload& work =
        workloads.emplace_back(Workload{file.stem(), io::parse_map(io::read_file(file), ignored)});
    const auto all = io::load_scenario(file.string() + ".scen", work.map, ignored);
    path::Pathfinder finder(work.map);
    for (std::size_t i = 0; i < queries_per_map(); ++i) {  // Evenly spaced, so of all lengths.
      const io::ScenarioQuery& query = all[(2 * i + 1) * all.size() / (2 * queries_per_map())];
      add_query(work, finder, query.start, query.goal);
    }
  }
  return workloads;
}

std::vector<Workload> generated_workloads(int side) {
  std::vector<Workload> workloads;
  for (const Generator kind : {Generator::rooms, Generator::maze, Generator::caves, Generator::scatter}) {
    const Map map =
        generate_map({.kind = kind, .width = side, .height = side, .room_size = 12, .corridor_width = 4});
    Workload& work = workloads.emplace_back(Workload{generator_names[static_cast<int>(kind)], map});
    path::Pathfinder finder(map);
    Random random(1);
    while (work.queries.size() < queries_per_map()) {
      const Cell start{random.below(side), random.below(side)};
      add_query(work, finder, start, {random.below(side), random.below(side)});
    }
  }
  return workloads;
}

}  // namespace

std::vector<Workload> path_workloads(bool builds_slowly) {
  constexpr int usual_side = 512;
  constexpr int small_side = 100;
  if (builds_slowly && is_quick()) return generated_workloads(small_side);
  std::vector<Workload> workloads = public_workloads();
  return workloads.empty() ? generated_workloads(usual_side) : workloads;
}

}  // namespace sandpit::bench
