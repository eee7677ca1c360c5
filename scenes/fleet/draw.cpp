#include <map>

#include "sandpit/core/mapf/delays.hpp"
#include "scenes/fleet/fleet.hpp"

namespace sandpit::scenes::fleet {
namespace {

using sim::Hue;

/// One that follows another round a corner comes within 0.707 cells of it.
constexpr double body_radius = 0.35;

void draw_waits(Scene::ConstContext c, sim::Pen& pen) {
  constexpr float many_waits = 24;
  std::map<std::size_t, float> waits;
  for (const mapf::Path& path : c.state.plan->paths) {
    for (std::size_t time = 1; time < path.size(); ++time) {
      if (path[time] == path[time - 1]) ++waits[c.map.index_of(path[time])];
    }
  }
  pen.field(c.map, {.ramp = sim::Ramp::tint, .high = many_waits, .color = {Hue::orange, 0.7}, .gamma = 0.7},
            [&](Cell cell) {
              const auto found = waits.find(c.map.index_of(cell));
              return found == waits.end() ? sim::no_value : found->second;
            });
}

/// From where the agent is now, with only its turns.
std::vector<Vec2> line_of(const State& state, int robot) {
  std::vector<Vec2> points{state.position_of(state.robots[robot])};
  const mapf::Path& path = state.plan->paths[robot];
  for (std::size_t time = 0; time < path.size(); ++time) {
    const bool is_end = time == 0 || time + 1 == path.size();
    const bool turns = is_end || path[time] - path[time - 1] != path[time + 1] - path[time];
    if (turns && centre_of(path[time]) != points.back()) points.push_back(centre_of(path[time]));
  }
  return points;
}

void draw_paths(const State& state, sim::Pen& pen) {
  // Fainter in a crowd, so that the busy lanes stand out.
  const double opacity = std::clamp(1.2 / std::sqrt(static_cast<double>(state.robots.size() + 1)), 0.04, 0.7);
  for (int robot = 0; robot < std::ssize(state.plan->paths); ++robot)
    pen.polyline(line_of(state, robot), {Hue::sky, opacity}, 1.5);
}

void draw_fleet(Scene::ConstContext c, sim::Canvas& canvas) {
  constexpr std::array hues{Hue::blue, Hue::yellow, Hue::green, Hue::red};
  constexpr double zoom_for_numbers = 30;
  const State& state = c.state;
  const double radius = canvas.at_least(body_radius, 1.5);
  auto goals = canvas.layer("goals");
  auto bodies = canvas.layer("agents");
  for (int i = 0; i < std::ssize(state.robots); ++i) {
    const Activity activity = activity_of(state, i);
    const Vec2 at = state.position_of(state.robots[i]);
    const Vec2 goal = centre_of(state.robots[i].goal);
    const bool is_stuck = activity == Activity::stuck;
    if (goals && activity != Activity::home)
      goals->box(goal, {0.4, 0}, 0.4, is_stuck ? Hue::red : Hue::grey,
                 canvas.view().points_per_cell > 15 ? 1.5 : 1);
    if (goals && is_stuck) goals->line(at, goal, {Hue::red, 0.5}, 1);
    if (!bodies) continue;
    bodies->disc(at, radius, hues[static_cast<int>(activity)]);
    canvas.agent(i, at, radius);
    if (canvas.view().points_per_cell >= zoom_for_numbers && canvas.view().visible.grown(1).contains(at))
      bodies->figure(at, cat(i), Hue::paper);
  }
}

void draw_why(Scene::ConstContext c, int robot, sim::Canvas& canvas, sim::Pen& pen) {
  constexpr std::size_t most_holdups = 3;
  constexpr double points_between_labels = 70;
  const State& state = c.state;
  pen.box(centre_of(state.robots[robot].goal), {0.42, 0}, 0.42, Hue::ink, 2);
  if (!state.plan->is_solved()) return;
  const mapf::Path& path = state.plan->paths[robot];
  pen.polyline(line_of(state, robot), Hue::ink, 2.5);
  std::vector<Vec2> labelled;
  const auto label = [&](Cell cell, std::string text, Hue hue) {
    const auto is_close = [&](Vec2 other) {
      return distance(other, centre_of(cell)) * canvas.view().points_per_cell < points_between_labels;
    };
    if (std::ranges::any_of(labelled, is_close)) return;
    labelled.push_back(centre_of(cell));
    pen.disc(centre_of(cell), canvas.at_least(0.1, 3), hue);
    pen.label(centre_of(cell) - Vec2{0, 0.45}, std::move(text), hue, true);
  };
  for (const mapf::Holdup& holdup : mapf::holdups_of(c.map, state.plan->paths, robot, most_holdups)) {
    if (holdup.blocker == mapf::Holdup::nobody) continue;
    const Vec2 blocker = state.position_of(state.robots[holdup.blocker]);
    pen.disc(blocker, canvas.at_least(0.5, 5), Hue::purple, 2.5);
    pen.arrow(blocker, centre_of(holdup.where), Hue::purple, 1.5);
    label(path[holdup.time], cat("step ", holdup.time, ": waits for ", holdup.blocker), Hue::purple);
  }
  for (int time = static_cast<int>(path.size()) - 1; time > 0; --time) label(path[time], cat(time), Hue::ink);
}

void draw_status(Scene::ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  const Plan& plan = *state.plan;
  const auto count = std::ssize(state.robots);
  if (count < state.scenario_rows && state.steps == 0)
    canvas.notice(cat(count, " of the scenario's ", state.scenario_rows, " agents. Raise Agents for more."),
                  sim::Tone::hint);
  if (c.map.has_costs()) canvas.notice("Terrain costs play no part here.", sim::Tone::warning);
  if (!plan.is_solved()) return canvas.notice(plan.reason, sim::Tone::warning);
  if (count == 0)
    return canvas.notice("With the tool Agent, drag from each start to its goal.", sim::Tone::hint);
  if (const int stranded = count_of(state, Activity::stuck); stranded > 0) {
    canvas.notice(
        cat("Walls cover the goal of ", stranded, stranded == 1 ? " agent" : " agents", ", or shut the way."),
        sim::Tone::warning);
  }
  const int home = count_of(state, Activity::home);
  if (is_in_head_start(c) && has_cost_ratio(state)) {
    canvas.notice(cat("The plan improves before the agents set off. At first it cost ",
                      fixed_text(state.first_ratio, 2), " times the bound."));
  } else if (home == count && !c.params.new_goals) {
    canvas.notice(cat("All are home after ", state.steps, " steps."), sim::Tone::good);
  }
  if (has_cost_ratio(state)) canvas.gauge({"Cost over bound", fixed_text(plan.ratio(), 2)});
  if (!c.params.new_goals) {
    canvas.gauge({"Home", cat(home, " of ", count)});
  } else if (state.steps > 0) {
    canvas.gauge({"Arrivals a step", fixed_text(throughput_of(state), 2)});
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  if (auto pen = canvas.layer("waits")) draw_waits(c, *pen);
  if (auto pen = canvas.layer("paths")) draw_paths(c.state, *pen);
  draw_fleet(c, canvas);
  const int selected = canvas.view().selected_agent();
  if (auto pen = canvas.layer("why"); pen && selected >= 0 && selected < std::ssize(c.state.robots))
    draw_why(c, selected, canvas, *pen);
  draw_status(c, canvas);
}

}  // namespace sandpit::scenes::fleet
