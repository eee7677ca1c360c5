#include "scenes/fleet/fleet.hpp"

#include "scenes/fleet/dispatch.hpp"

namespace sandpit::scenes::fleet {
namespace {

std::optional<Cell> free_cell_near(Scene::Context c, Cell Robot::* end, Cell wanted) {
  return nearest_that(c.map, wanted, [&](Cell cell) { return !is_taken(c.state, end, cell); });
}

/// As it is drawn: in the first half of a step an agent is still in the cell that it leaves.
auto robot_seen_in(State& state, Cell cell) {
  return std::ranges::find(state.robots, cell, state.progress < 0.5 ? &Robot::from : &Robot::at);
}

void remove(State& state, std::vector<Robot>::iterator robot) {
  *robot = state.robots.back();
  state.robots.pop_back();
}

/// Those under a new wall go to the nearest free cell. With none left, they are gone.
void evict_from_walls(Scene::Context c) {
  std::vector<Robot>& robots = c.state.robots;
  for (Robot& robot : robots) {
    if (!c.map.is_open(robot.at))
      robot.from = robot.at = free_cell_near(c, &Robot::at, robot.at).value_or(robot.at);
  }
  std::erase_if(robots, [&c](const Robot& robot) { return !c.map.is_open(robot.at); });
}

/// With new goals on arrival there is always something to do.
bool has_work(Scene::ConstContext c) {
  return c.state.plan->is_solved() && !c.state.robots.empty() &&
         (c.params.new_goals || c.state.plan->cost() > 0);
}

}  // namespace

bool is_solved_for_all(const State& state) {
  return state.plan->is_solved() && count_of(state, Activity::stuck) == 0;
}

bool is_in_head_start(Scene::ConstContext c) {
  return c.state.steps == 0 && static_cast<double>(c.tick) * sim::tick_seconds < c.params.head_start;
}

void Scene::create(Context c) {
  State& state = c.state;
  if (c.map.empty()) c.map = make_floor(c.params.layout, c.params.map_width, c.seed);
  state.random = Random(c.seed);
  c.scratch.regions.set_map(c.map);
  std::vector<Cell> starts = main_floor(c.scratch.regions);
  std::vector<Cell> goals = starts;
  state.random.shuffle(starts);
  state.random.shuffle(goals);
  for (int i = 0; i < std::min<std::int64_t>(c.params.agents, std::ssize(starts)); ++i)
    state.robots.push_back({starts[i], starts[i], goals[i]});
  plan_afresh(c);
}

void Scene::apply(Context c, const AddAgent& command) {
  const std::optional<Cell> start = free_cell_near(c, &Robot::at, command.from);
  const std::optional<Cell> goal = free_cell_near(c, &Robot::goal, command.to);
  if (c.state.robots.size() >= most_agents)
    throw InputError(cat("there is no room for another agent: the scene holds at most ", most_agents));
  if (!start || !goal)
    throw InputError(cat("there is no room for another agent: every open cell already has ",
                         start ? "a goal" : "an agent"));
  c.state.robots.push_back({*start, *start, *goal});
  plan_afresh(c);
}

void Scene::apply(Context c, const MoveEnd& command) {
  std::vector<Robot>& robots = c.state.robots;
  const auto stander = robot_seen_in(c.state, command.from);
  const auto owner = std::ranges::find(robots, command.from, &Robot::goal);
  if (command.from == command.to || (stander == robots.end() && owner == robots.end())) return;
  if (stander != robots.end() && stander != owner) {
    stander->from = stander->at = free_cell_near(c, &Robot::at, command.to).value_or(stander->at);
  } else {
    owner->goal = free_cell_near(c, &Robot::goal, command.to).value_or(owner->goal);
    owner->has_arrived = false;
  }
  plan_afresh(c);
}

void Scene::apply(Context c, const RemoveAgent& command) {
  std::vector<Robot>& robots = c.state.robots;
  auto robot = robot_seen_in(c.state, command.at);
  if (robot == robots.end()) robot = std::ranges::find(robots, command.at, &Robot::goal);
  if (robot == robots.end()) return;
  remove(c.state, robot);
  plan_afresh(c);
}

void Scene::apply(Context c, const UseScenario& command) {
  if (command.starts.size() != command.goals.size())
    throw InputError(
        cat("there are ", command.starts.size(), " starts and ", command.goals.size(), " goals"));
  State& state = c.state;
  state.robots.clear();
  state.scenario_rows = static_cast<int>(command.starts.size());
  for (int i = 0; i < std::min(c.params.agents, state.scenario_rows); ++i)
    state.robots.push_back({command.starts[i], command.starts[i], command.goals[i]});
  state.progress = 1;
  state.steps = state.arrivals = 0;
  plan_afresh(c);
}

void Scene::react(Context c, sim::Change change) {
  if (change.kind == sim::Change::Kind::map) {
    evict_from_walls(c);
    replan_if_needed(c);
  } else if (change.name == "search_steps" && !c.state.plan->is_solved()) {
    plan_afresh(c);
  } else if (change.name == "new_goals" && c.state.plan->is_solved()) {
    replan_if_needed(c);  // Some may have a goal and no path yet.
  }
}

void Scene::step(Context c) {
  State& state = c.state;
  improve_plan(c);
  if (is_in_head_start(ConstContext::of(c))) return;
  state.progress += c.params.speed * sim::tick_seconds;
  if (state.progress <= 1) return;
  if (c.params.new_goals && state.plan->is_solved()) hand_out_goals(c);
  if (has_work(ConstContext::of(c))) {
    state.progress = std::min(state.progress - 1, 1.0);
    begin_step(c);
  } else {
    state.progress = 1;
  }
}

std::vector<double> Scene::metrics(ConstContext c) {
  const State& state = c.state;
  const Plan& plan = *state.plan;
  const auto number = [](std::int64_t count) { return static_cast<double>(count); };
  const bool is_over = !has_work(c) && state.progress == 1;
  return {number(std::ssize(state.robots)),
          is_solved_for_all(state) ? 1.0 : 0.0,
          number(plan.cost()),
          number(plan.bound()),
          plan.ratio(),
          number(plan.makespan()),
          number(count_of(state, Activity::home)),
          number(count_of(state, Activity::waiting)),
          number(count_of(state, Activity::stuck)),
          number(state.steps),
          number(state.arrivals),
          throughput_of(state),
          number(state.replans),
          is_over ? 1.0 : 0.0};
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const State& state = c.state;
  for (int i = 0; i < std::ssize(state.robots); ++i) {
    const Robot& robot = state.robots[i];
    const double speed = state.progress < 1 ? c.params.speed : 0;
    visit({.id = i,
           .name = "agent",
           .position = state.position_of(robot),
           .velocity = centre_of(robot.at - robot.from) * speed,
           .state = activity_names[static_cast<int>(activity_of(state, i))]});
  }
}

}  // namespace sandpit::scenes::fleet
