#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/mapf/planner.hpp"

namespace sandpit::app::cli {
namespace {

std::vector<mapf::Task> tasks_from(const Arguments& arguments, const Map& map) {
  const std::string& file = arguments.text("--scen");
  Warnings warnings;
  const std::vector<io::ScenarioQuery> queries = io::load_scenario(file, map, warnings);
  log::warnings(warnings);
  const std::int64_t count = arguments.integer("--agents", 0, 0, mapf::Planner::max_agents);
  if (count > std::ssize(queries))
    throw InputError(cat(file, ": it has ", queries.size(), " agents, and --agents asks for ", count));
  std::vector<mapf::Task> tasks;
  for (const io::ScenarioQuery& query : std::span(queries).first(count))
    tasks.push_back({query.start, query.goal});
  return tasks;
}

Value value_of_paths(const mapf::Paths& paths) {
  Value::Array all;
  for (const mapf::Path& path : paths) {
    Value::Array cells;
    for (const Cell cell : path) cells.push_back(value_of(cell));
    all.emplace_back(std::move(cells));
  }
  return all;
}

int plan_paths(const Arguments& arguments, const sim::Catalog& catalog) {
  constexpr int iterations_between_clock_reads = 16;
  constexpr double most_seconds = 1e6;
  constexpr std::int64_t most_iterations = 1'000'000'000'000;
  if (arguments.has("--seconds") && arguments.has("--iterations"))
    throw InputError("give --seconds or --iterations, not both");
  const double seconds = arguments.number("--seconds", 0, 0, most_seconds);
  const std::int64_t iterations = arguments.integer("--iterations", 0, 0, most_iterations);
  Random random(arguments.integer("--seed", 1, 0, sim::max_seed));
  const Map map = load_map(catalog, arguments, "MAP");
  const std::vector<mapf::Task> tasks = tasks_from(arguments, map);
  if (map.has_costs())
    log::warning("The map has terrain costs, which play no part here: every step costs 1.");
  if (!map.links().empty()) log::warning("The map has links, which play no part here: the agents only walk.");

  const Stopwatch watch;
  const auto has_time = [&] { return watch.seconds() < seconds; };
  mapf::Limits limits;
  if (seconds > 0) limits.goes_on = has_time;
  mapf::Planner planner(map);
  const mapf::Answer answer = planner.plan(tasks, random, limits);
  const double first_seconds = watch.seconds();
  planner.improve(iterations, random);
  while (has_time() && planner.can_improve()) planner.improve(iterations_between_clock_reads, random);
  if ((seconds > 0 || iterations > 0) && planner.sum_of_costs() > planner.lower_bound() &&
      !planner.can_improve())
    log::warning(
        "The map and the plan are too large for the tables that improve it, so this is the first plan.");

  const auto if_solved = [&answer](auto number) { return answer.solved() ? Value(number) : Value(); };
  Value report = Value::Object{{"solved", answer.solved()},
                               {"sum_of_costs", if_solved(planner.sum_of_costs())},
                               {"lower_bound", if_solved(planner.lower_bound())},
                               {"makespan", if_solved(planner.makespan())},
                               {"first_seconds", if_solved(first_seconds)},
                               {"outcome", mapf::verdict_names[static_cast<int>(answer.verdict)]}};
  if (!answer.solved()) {
    log::info(answer.reason);
    report.set("reason", answer.reason);
  }
  report.set("paths", value_of_paths(planner.paths()));
  print(io::json_line(report) + "\n");
  return done;
}

}  // namespace

Command mapf_command() {
  return {"mapf",
          "Plan collision-free paths for many agents (multi-agent pathfinding), and print them as JSON.",
          {{"MAP", "", "A map file, or a built-in map's name.", true},
           {"--scen", "FILE", "A Moving AI scenario file. Each row gives one agent's start and goal.", true},
           {"--agents", "N", "Plan for the first N agents of the scenario.", true},
           {"--seconds", "S", "Keep improving the plan until S seconds have passed since planning began."},
           {"--iterations", "K",
            "Make K attempts to improve the plan. Unlike --seconds, this gives the same result on every "
            "machine."},
           {"--seed", "S", "The random seed. Default: 1."}},
          plan_paths,
          true};
}

}  // namespace sandpit::app::cli
