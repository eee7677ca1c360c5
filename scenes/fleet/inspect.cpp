#include "sandpit/core/base/cell_text.hpp"
#include "sandpit/core/mapf/delays.hpp"
#include "scenes/fleet/fleet.hpp"

namespace sandpit::scenes::fleet {
namespace {

const char* sentence_for(const State& state, int robot) {
  if (state.robots[robot].is_stranded) return "Walls cut it off from its goal. It only keeps out of the way.";
  if (!state.plan->is_solved()) return "There is no plan, so it stands.";
  if (state.robots[robot].idle_steps > 0) return "Others have parked in the way to its new goal.";
  return state.plan->paths[robot].size() == 1 ? "It is at its goal, to stay." : "It follows the plan.";
}

void inspect_robot(Scene::ConstContext c, int robot, sim::Inspection& inspection) {
  constexpr std::size_t most_holdups = 12;
  const Plan& plan = *c.state.plan;
  sim::Section& section = inspection.section(cat("Agent ", robot), sentence_for(c.state, robot));
  section.row("Cell", cell_text(c.state.robots[robot].at)).row("Goal", cell_text(c.state.robots[robot].goal));
  if (!plan.is_solved()) return;
  section.row("Arrives in", plan.paths[robot].size() - 1, " steps")
      .row("Alone", plan.distances[robot], " steps");
  const std::vector<mapf::Holdup> holdups = mapf::holdups_of(c.map, plan.paths, robot, most_holdups);
  if (holdups.empty()) return;
  sim::Section& delays = inspection.section("Whom it waits for", "Steps count from now.");
  for (const mapf::Holdup& holdup : holdups) {
    delays.row(cat("Step ", holdup.time), "loses ", holdup.steps,
               holdup.blocker == mapf::Holdup::nobody
                   ? " for no one: refinement can mend that"
                   : cat(" to agent ", holdup.blocker, " at ", cell_text(holdup.where)));
  }
}

sim::Histogram delay_histogram(const Plan& plan) {
  constexpr int bars = 24;
  const int width = plan.makespan() / bars + 1;
  sim::Histogram histogram{"steps of delay", 0, static_cast<double>(width), std::vector<double>(bars)};
  for (std::size_t robot = 0; robot < plan.paths.size(); ++robot) {
    const int delay = static_cast<int>(plan.paths[robot].size()) - 1 - plan.distances[robot];
    ++histogram.counts[std::clamp(delay / width, 0, bars - 1)];
  }
  return histogram;
}

}  // namespace

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const Plan& plan = *c.state.plan;
  if (view.selected_agent() >= 0 && view.selected_agent() < std::ssize(c.state.robots))
    inspect_robot(c, view.selected_agent(), inspection);
  const int stuck = count_of(c.state, Activity::stuck);
  sim::Section& section = inspection.section("Plan", plan.reason);
  section.row("Agents", c.state.robots.size())
      .row("Outcome", mapf::verdict_names[static_cast<int>(plan.verdict)],
           plan.is_solved() && stuck > 0 ? cat(" for all but ", stuck) : "");
  if (!is_solved_for_all(c.state)) return;
  section.row("Cost", plan.cost(), " steps").row("Bound", plan.bound(), " steps");
  if (has_cost_ratio(c.state))
    section.row("Ratio", fixed_text(plan.ratio(), 3), ", at first ", fixed_text(c.state.first_ratio, 3));
  section.row("Last home in", plan.makespan(), " steps");
  inspection.section("Agents by delay").histogram = delay_histogram(plan);
}

}  // namespace sandpit::scenes::fleet
