#include <cstdlib>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/mapf/planner.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

struct Instance {
  std::string name;
  Map map;
  std::vector<mapf::Task> tasks;
};

std::vector<Instance> public_instances() {
  const char* chosen = std::getenv("SANDPIT_MAPF");
  const std::string folder = chosen != nullptr ? chosen : SANDPIT_SOURCE_DIR "/../shared/mapf";
  const std::vector<std::pair<std::string, std::size_t>> wanted{{"random-32-32-20", 400},
                                                                {"room-64-64-8", 1000},
                                                                {"warehouse-10-20-10-2-1", 1000},
                                                                {"den312d", 1000},
                                                                {"Paris_1_256", 1000}};
  std::vector<Instance> instances;
  for (const auto& [name, count] : wanted) {
    const std::string stem = cat(folder, "/", name);
    if (!io::file_exists(stem + ".map")) continue;
    Warnings ignored;
    Instance& instance =
        instances.emplace_back(Instance{name, io::parse_map(io::read_file(stem + ".map"), ignored)});
    for (const io::ScenarioQuery& query : io::load_scenario(stem + "-random-1.scen", instance.map, ignored)) {
      if (instance.tasks.size() < count) instance.tasks.push_back({query.start, query.goal});
    }
  }
  return instances;
}

Instance generated_instance(Generator kind, int side, int count) {
  Instance instance{cat("generated ", generator_names[static_cast<int>(kind)]),
                    generate_map({.kind = kind, .width = side, .height = side, .seed = first_unseen_seed})};
  std::vector<Cell> starts;
  for (int i = 0; i < side * side; ++i) {
    if (instance.map.is_open({i % side, i / side})) starts.push_back({i % side, i / side});
  }
  std::vector<Cell> goals = starts;
  Random random(first_unseen_seed);
  random.shuffle(starts);
  random.shuffle(goals);
  for (int i = 0; i < count; ++i) instance.tasks.push_back({starts.at(i), goals.at(i)});
  return instance;
}

}  // namespace

void mapf_plans() {
  constexpr int iterations_between_clock_reads = 16;
  const double seconds = is_quick() ? 0.05 : 5;
  std::vector<Instance> instances = public_instances();
  instances.push_back(generated_instance(Generator::rooms, 64, 1000));
  instances.push_back(generated_instance(Generator::caves, 80, 1000));
  std::vector<Names> rows{{"Map", "Agents", "First plan, ms", "Its cost", "After 1 s", "After 5 s"}};
  for (const Instance& instance : instances) {
    Random random(first_unseen_seed);
    const Stopwatch watch;
    mapf::Planner planner(instance.map);
    check(planner.plan(instance.tasks, random).solved(), "a plan on " + instance.name);
    Names row{instance.name, cat(instance.tasks.size()), fixed_text(watch.seconds() * 1e3, 0)};
    for (const double until : {0.0, seconds / 5, seconds}) {
      while (watch.seconds() < until && planner.can_improve())
        planner.improve(iterations_between_clock_reads, random);
      row.push_back(fixed_text(
          static_cast<double>(planner.sum_of_costs()) / static_cast<double>(planner.lower_bound()), 3));
    }
    const std::string fault = mapf::fault_in(instance.map, instance.tasks, planner.paths());
    check(fault.empty(), fault);
    rows.push_back(std::move(row));
  }
  print_table("Plans for many agents: the sum of costs over its lower bound", rows);
}

}  // namespace sandpit::bench
