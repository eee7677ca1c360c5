#include "scenes/fleet/dispatch.hpp"

namespace sandpit::scenes::fleet {
namespace {

mapf::Planner& planner_for_map(Scene::Context c) {
  Scratch& scratch = c.scratch;
  if (!scratch.planner || scratch.planner->map() != c.map) {
    scratch.planner.emplace(c.map);
    scratch.held.reset();
  }
  return *scratch.planner;
}

mapf::Planner& planner_with_plan(Scene::Context c) {
  mapf::Planner& planner = planner_for_map(c);
  if (c.scratch.held != c.state.plan) planner.adopt(c.state.plan->paths);
  c.scratch.held = c.state.plan;
  return planner;
}

void publish(Scene::Context c, const mapf::Planner& planner, const mapf::Answer& answer = {}) {
  auto plan = std::make_shared<Plan>(Plan{answer.verdict, answer.reason, answer.culprits, planner.paths()});
  for (int i = 0; i < std::ssize(plan->paths); ++i) {
    plan->distances.push_back(planner.distance_of(i));
    Robot& robot = c.state.robots[i];
    const bool is_home = plan->paths[i].size() == 1 && robot.at == robot.goal;
    if (is_home && !std::exchange(robot.has_arrived, true)) ++c.state.arrivals;
  }
  c.scratch.held = c.state.plan = std::move(plan);
}

/// One agent that is cut off should not stop the rest: it is sent to the nearest cell that nobody needs.
std::vector<mapf::Task> tasks_for_all(Scene::Context c) {
  path::Pathfinder& regions = c.scratch.regions;
  regions.set_map(c.map);
  std::vector<mapf::Task> tasks;
  for (Robot& robot : c.state.robots) {
    robot.is_stranded = c.map.is_open(robot.at) && !regions.connected(robot.at, robot.goal);
    tasks.push_back({robot.at, robot.is_stranded ? Cell{-1, -1} : robot.goal});
  }
  for (std::size_t robot = 0; robot < tasks.size(); ++robot) {
    if (!c.state.robots[robot].is_stranded) continue;
    const Cell here = tasks[robot].start;
    const auto is_spare = [&](Cell cell) {
      return regions.connected(here, cell) && std::ranges::count(tasks, cell, &mapf::Task::goal) == 0;
    };
    tasks[robot].goal = nearest_that(c.map, here, is_spare).value_or(here);
  }
  return tasks;
}

}  // namespace

bool is_taken(const State& state, Cell Robot::* end, Cell cell) {
  return std::ranges::find(state.robots, cell, end) != state.robots.end();
}

void plan_afresh(Scene::Context c) {
  State& state = c.state;
  mapf::Planner& planner = planner_for_map(c);
  const std::vector<mapf::Task> tasks = tasks_for_all(c);
  const std::int64_t moves = std::min<std::int64_t>(
      c.params.search_steps * (std::ssize(tasks) + mapf::Limits::moves_a_step), mapf::Limits().moves);
  publish(c, planner, planner.plan(tasks, state.random, {.moves = moves}));
  state.first_ratio = state.plan->ratio();
  for (Robot& robot : state.robots) robot.idle_steps = 0;
  ++state.replans;
}

void replan_if_needed(Scene::Context c) {
  const Plan& plan = *c.state.plan;
  if (!plan.is_solved() || !mapf::fault_in(c.map, tasks_for_all(c), plan.paths).empty())
    return plan_afresh(c);
  publish(c, planner_with_plan(c));  // The distances may have changed.
}

void improve_plan(Scene::Context c) {
  if (c.params.refinement == 0 || c.state.plan->cost() == c.state.plan->bound()) return;
  mapf::Planner& planner = planner_with_plan(c);
  if (!planner.can_improve()) return;
  planner.improve(c.params.refinement, c.state.random);
  publish(c, planner);
}

void begin_step(Scene::Context c) {
  State& state = c.state;
  mapf::Paths paths = state.plan->paths;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    Robot& robot = state.robots[i];
    if (paths[i].size() > 1) paths[i].erase(paths[i].begin());
    robot.from = std::exchange(robot.at, paths[i].front());
  }
  ++state.steps;
  mapf::Planner& planner = planner_for_map(c);
  planner.adopt(paths);
  publish(c, planner);
}

void hand_out_goals(Scene::Context c) {
  // Others that have parked may shut the way. They mostly leave soon; if not, all must make room.
  constexpr int most_idle_steps = 6;
  State& state = c.state;
  mapf::Planner& planner = planner_with_plan(c);
  c.scratch.regions.set_map(c.map);
  bool needs_room = false;
  for (int i = 0; i < std::ssize(state.robots); ++i) {
    Robot& robot = state.robots[i];
    if (state.plan->paths[i].size() > 1) continue;
    if (robot.at == robot.goal || robot.is_stranded) {
      const auto is_free = [&](Cell cell) {
        return c.scratch.regions.connected(robot.at, cell) && !is_taken(state, &Robot::goal, cell);
      };
      const std::optional<Cell> goal = random_station(c.map, state.random, is_free);
      if (!goal) continue;
      robot.goal = *goal;
      robot.is_stranded = robot.has_arrived = false;
    }
    robot.idle_steps = planner.redirect(i, robot.goal, state.random) ? 0 : robot.idle_steps + 1;
    needs_room = needs_room || robot.idle_steps > most_idle_steps;
  }
  needs_room ? plan_afresh(c) : publish(c, planner);
}

}  // namespace sandpit::scenes::fleet
