#include <numeric>

#include "scenes/fleet/fleet.hpp"

namespace sandpit::scenes::fleet {

void Robot::fields(Archive& a) {
  a("from", from);
  a("at", at);
  a("goal", goal);
  a("is_stranded", is_stranded);
  a("has_arrived", has_arrived);
  a("idle_steps", idle_steps);
}

void Plan::fields(Archive& a) {
  a("verdict", verdict);
  a("reason", reason);
  a("culprits", culprits);
  a("paths", paths);
  a("distances", distances);
}

void State::fields(Archive& a) {
  a("robots", robots);
  a("plan", plan);
  a("random", random);
  a("progress", progress);
  a("first_ratio", first_ratio);
  a("scenario_rows", scenario_rows);
  a("steps", steps);
  a("arrivals", arrivals);
  a("replans", replans);
}

std::int64_t Plan::cost() const {
  std::int64_t sum = 0;
  for (const mapf::Path& path : paths) sum += std::ssize(path) - 1;
  return sum;
}

std::int64_t Plan::bound() const { return std::reduce(distances.begin(), distances.end(), std::int64_t{0}); }

double Plan::ratio() const {
  return bound() > 0 ? static_cast<double>(cost()) / static_cast<double>(bound()) : 1;
}

int Plan::makespan() const {
  int longest = 0;
  for (const mapf::Path& path : paths) longest = std::max(longest, static_cast<int>(path.size()) - 1);
  return longest;
}

Activity activity_of(const State& state, int robot) {
  const Robot& it = state.robots[robot];
  const Plan& plan = *state.plan;
  if (it.is_stranded || std::ranges::count(plan.culprits, robot) > 0) return Activity::stuck;
  if (it.from != it.at && state.progress < 1) return Activity::moving;
  const bool has_no_more = !plan.is_solved() || plan.paths[robot].size() == 1;
  return has_no_more && it.at == it.goal ? Activity::home : Activity::waiting;
}

int count_of(const State& state, Activity activity) {
  int count = 0;
  for (int robot = 0; robot < std::ssize(state.robots); ++robot)
    count += activity_of(state, robot) == activity ? 1 : 0;
  return count;
}

double throughput_of(const State& state) {
  return state.steps > 0 ? static_cast<double>(state.arrivals) / static_cast<double>(state.steps) : 0;
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const Plan& plan = *state.plan;
  const std::size_t planned = plan.is_solved() ? state.robots.size() : 0;
  sim::require(state.robots.size() <= most_agents, "the agents are within their limit");
  sim::require(state.progress >= 0 && state.progress <= 1, "the step's progress is from 0 to 1");
  sim::require(sim::are_counts(state.scenario_rows, state.steps, state.arrivals, state.replans),
               "counts are in range");
  sim::require(plan.paths.size() == planned && plan.distances.size() == planned &&
                   std::ranges::none_of(plan.paths, &mapf::Path::empty),
               "a plan has a path for each agent");
  const auto is_robot = [&state](int number) { return number >= 0 && number < std::ssize(state.robots); };
  sim::require(std::ranges::all_of(plan.culprits, is_robot), "the plan blames agents that exist");
  std::vector<mapf::Task> tasks;
  for (const Robot& robot : state.robots) {
    for (const Cell cell : {robot.from, robot.at, robot.goal}) cell_from(value_of(cell));
    sim::require(sim::are_counts(robot.idle_steps), "counts are in range");
    if (plan.is_solved()) tasks.push_back({robot.at, plan.paths[tasks.size()].back()});
  }
  sim::require(mapf::fault_in(c.map, tasks, plan.paths).empty(), "the plan has no collision");
  const auto fits_tables = [](const mapf::Path& path) {
    return std::ssize(path) < std::numeric_limits<std::uint16_t>::max();
  };
  sim::require(std::ranges::all_of(plan.paths, fits_tables), "the paths are within their limit");
}

}  // namespace sandpit::scenes::fleet
