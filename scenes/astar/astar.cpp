#include "scenes/astar/astar.hpp"

#include "sandpit/core/path/components.hpp"
#include "scenes/astar/structures.hpp"
#include "scenes/builtin.hpp"

namespace sandpit::scenes::astar {
namespace {

constexpr int ticks_of_rest = sim::ticks_per_second;
constexpr double turn_per_tick = 0.25;  // Radians.

void begin_again(Scene::Context c) {
  c.state.agent.position = centre_of(c.state.start);
  c.state.agent.stop();
  c.state.watched = 0;
  c.state.needs_plan = true;
}

/// From its own cell; or, if a body is too wide for the middle of that, from one beside it.
path::Result search_from(Cell here, Question question, Answers& answers) {
  question.start = here;
  path::Result result = answers.search(question);
  for (const Cell way : directions) {
    if (result.outcome != path::Outcome::start_too_tight) break;
    question.start = here + way;
    if (question.map.is_open(question.start)) result = answers.search(question);
  }
  return result;
}

void plan_route(Scene::Context c) {
  constexpr double least_clearance = 0.01;  // Cells. A point's path on the mesh touches walls.
  State& state = c.state;
  Question question = question_of(Scene::ConstContext::of(c));
  const bool is_on_mesh = algorithm_of(Scene::ConstContext::of(c)) == path::Algorithm::navmesh;
  const Cell here = cell_at(state.agent.position);
  if (here == state.start && !is_on_mesh) {
    state.agent.follow(c.map, c.scratch.stages(question).last_stage(), c.scratch.result(question).links);
  } else {
    if (is_on_mesh && c.scratch.result(question).outcome == path::Outcome::nearest)
      question.goal = c.scratch.result(question).cells.back();
    if (is_on_mesh) {
      question.options.radius = std::max(question.options.radius, least_clearance);
      question.options.nearest = false;
    }
    const path::Result result =
        here == state.start ? c.scratch.search(question) : search_from(here, question, c.scratch);
    state.agent.follow(
        c.map,
        path::refine_result(c.scratch.finder(c.map).grid(), result, c.params.rubberband, c.params.smooth)
            .last_stage(),
        result.links);
  }
  state.needs_plan = false;
  state.rest_ticks = 0;
}

/// The agent keeps a route that is still clear, even if the edit has opened a shorter one.
void check_route(Scene::Context c) {
  State& state = c.state;
  const bool heads_for_goal = !state.agent.route->empty() && cell_at(state.agent.route->back()) == state.goal;
  if (!state.needs_plan && state.agent.is_blocked(c.map)) {
    ++state.replans;
    state.needs_plan = true;
  }
  const bool has_body = c.params.search.radius > 0;  // A wall beside its line may now be too near.
  if (!heads_for_goal || has_body) state.needs_plan = true;
}

}  // namespace

void State::fields(Archive& a) {
  a("start", start);
  a("goal", goal);
  a("watched", watched);
  a("agent", agent);
  a("needs_plan", needs_plan);
  a("map_changed", map_changed);
  a("rest_ticks", rest_ticks);
  a("walked", walked);
  a("replans", replans);
  a("arrivals", arrivals);
}

Question question_of(const Scene::ConstContext& c) {
  const sim::Scripts* scripts = c.scripting.scripts;
  path::Options options = c.params.search;
  options.label_bytes = static_cast<std::size_t>(c.params.label_megabytes) << 20;
  return {c.map,
          c.state.start,
          c.state.goal,
          options,
          scripts != nullptr && !scripts->problem ? scripts->sources : nullptr,
          c.params.rubberband,
          c.params.smooth};
}

const path::SearchLog& log_of(const Scene::ConstContext& c) {
  path::SearchLog& log = c.scratch.log(question_of(c));
  log.show(c.params.watch ? c.state.watched : log.expansions());
  return log;
}

bool is_searching(Scene::ConstContext c) {
  return c.params.watch && algorithm_of(c) != path::Algorithm::labels &&
         c.state.watched < c.scratch.result(question_of(c)).expanded;
}

void Scene::create(Context c) {
  if (c.map.empty()) c.map = builtin_map("village");
  const Cell inset{c.map.width() / 16, c.map.height() / 8};
  const Cell bottom_left{inset.x, c.map.height() - 1 - inset.y};
  const Cell top_right{c.map.width() - 1 - inset.x, inset.y};
  c.state.start = bottom_left;
  c.state.goal = top_right;
  // Both in the largest region, so that any map opens with a path showing.
  if (c.map.nearest_open(bottom_left)) {
    const path::Components components(c.scratch.finder(c.map).grid());
    c.state.start = components.closest_reachable(components.in_largest(), bottom_left);
    c.state.goal = components.closest_reachable(c.state.start, top_right);
  }
  begin_again(c);
}

void Scene::apply(Context c, const MoveStart& command) {
  c.state.start = command.at;
  begin_again(c);
}

void Scene::apply(Context c, const MoveGoal& command) {
  c.state.goal = command.at;
  c.state.needs_plan = true;
  if (c.params.watch) begin_again(c);
}

void Scene::apply(Context c, const Request& command) {
  c.state.start = command.from;
  c.state.goal = command.to;
  begin_again(c);
}

void Scene::react(Context c, sim::Change change) {
  State& state = c.state;
  if (change.kind == sim::Change::Kind::map) {
    state.map_changed = true;
    // On a start that is walled in it stays, and goes nowhere, as the search says.
    if (state.agent.position != centre_of(state.start) && state.agent.escape_walls(c.map))
      state.needs_plan = true;
  } else if (change.kind == sim::Change::Kind::code ||
             (change.name != "speed" && change.name != "loop" && change.name != "expansions_per_tick")) {
    state.needs_plan = true;
    if (c.params.watch) begin_again(c);
  }
}

void Scene::step(Context c) {
  State& state = c.state;
  if (is_searching(ConstContext::of(c))) {
    state.watched = std::min(state.watched + c.params.expansions_per_tick,
                             c.scratch.result(question_of(ConstContext::of(c))).expanded);
    return;
  }
  if (std::exchange(state.map_changed, false)) check_route(c);
  if (state.needs_plan) plan_route(c);
  std::ranges::move(c.scratch.take_printed(), std::back_inserter(*c.scripting.printed));

  Walker& agent = state.agent;
  if (agent.is_walking()) {
    const int cost = std::max<int>(c.map.at(cell_at(agent.position)), ground);
    state.walked += agent.walk(c.params.speed * sim::tick_seconds / cost, turn_per_tick);
    if (!agent.is_walking() && cell_at(agent.position) == state.goal) ++state.arrivals;
  } else if (c.params.loop && !agent.route->empty() && ++state.rest_ticks >= ticks_of_rest) {
    begin_again(c);
  }
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  sim::require(state.agent.is_sound(), "the agent is on its route");
  sim::require(sim::are_counts(state.watched, state.rest_ticks, state.replans, state.arrivals),
               "counts are in range");
  for (const Cell end : {state.start, state.goal}) cell_from(value_of(end));
}

std::vector<double> Scene::metrics(ConstContext c) {
  const path::Result& result = c.scratch.result(question_of(c));
  const auto number = [](std::int64_t count) { return static_cast<double>(count); };
  std::vector<double> values{
      result.found() ? 1.0 : 0.0, result.cost,
      number(result.expanded),    path::polyline_length(c.scratch.stages(question_of(c)).last_stage()),
      number(c.state.watched),    c.state.walked,
      number(c.state.replans),    number(c.state.arrivals)};
  if (!question_of(c).scripts) return values;
  const Audit& audit = c.scratch.audit(question_of(c));
  for (const int cells : {audit.overestimated, audit.inconsistent})
    values.push_back(audit.cells.empty() ? sim::no_value : cells);
  return values;
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const Walker& agent = c.state.agent;
  const bool walks = agent.is_walking() && !is_searching(c);
  const int cost = std::max<int>(c.map.at(cell_at(agent.position)), ground);
  const bool has_arrived = cell_at(agent.position) == c.state.goal;
  visit({.name = "agent",
         .position = agent.position,
         .velocity = walks ? agent.course() * (c.params.speed / cost) : Vec2(),
         .state = walks         ? "walking"
                  : has_arrived ? "arrived"
                                : "waiting"});
}

}  // namespace sandpit::scenes::astar
