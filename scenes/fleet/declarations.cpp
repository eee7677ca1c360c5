#include "scenes/fleet/fleet.hpp"

namespace sandpit::scenes::fleet {
namespace {

using sim::Hue;

Value agent_from_to(Cell from, Cell to) {
  return sim::command(AddAgent::name, {{"from", value_of(from)}, {"to", value_of(to)}});
}

Value scenario_event(const std::vector<io::ScenarioQuery>& queries) {
  Value::Array starts;
  Value::Array goals;
  for (const io::ScenarioQuery& query : queries) {
    starts.push_back(value_of(query.start));
    goals.push_back(value_of(query.goal));
  }
  return sim::command(UseScenario::name, {{"starts", std::move(starts)}, {"goals", std::move(goals)}});
}

std::vector<sim::Preset> presets() {
  const Value::Array opposed{agent_from_to({1, 2}, {11, 2}), agent_from_to({11, 2}, {1, 2})};
  return {
      {.name = "rooms", .help = "Everyone crosses the building, through few doors.", .wants_made_map = true},
      {"warehouse",
       "Each arrival gets a new goal. Raise Agents, and find where the throughput stops growing.",
       {{"layout", "warehouse"}, {"map_width", 46}, {"agents", 150}, {"new_goals", true}}},
      {"crowded",
       "Every second cell holds an agent. Watch the waits melt away before they set off.",
       {{"layout", "scatter"}, {"map_width", 32}, {"agents", 300}, {"head_start", 8}, {"refinement", 20}}},
      {"thousand",
       "A thousand agents, and no collision.",
       {{"map_width", 96}, {"agents", 1000}, {"head_start", 5}, {"speed", 6}}},
      {"siding",
       "Two meet in a corridor, and one must step aside. Select it to see why.",
       {{"layout", "siding"}, {"map_width", 13}, {"agents", 0}, {"head_start", 0.5}, {"speed", 2}},
       "",
       opposed},
      {"impossible",
       "Two meet in a corridor with no room to pass. Erase a wall beside the corridor, and they go.",
       {{"layout", "corridor"}, {"map_width", 13}, {"agents", 0}, {"head_start", 0.5}, {"speed", 2}},
       "",
       opposed},
      {"empty", "No agents yet: drag from each start to its goal.", {{"agents", 0}}},
  };
}

std::vector<sim::LayerSpec> layers() {
  return {{"waits",
           "Where the plan has agents stand and wait. It fades as the plan improves.",
           true,
           {{Hue::orange, "planned waiting"}}},
          {"paths", "The rest of everyone's path.", true, {{{Hue::sky, 0.6}, "path"}}},
          {"goals", "Those that are still to be reached.", true, {{Hue::grey, "goal"}}},
          {"agents",
           "The agents, by what they are doing.",
           true,
           {{Hue::blue, "moving"}, {Hue::yellow, "waiting"}, {Hue::green, "home"}, {Hue::red, "stuck"}}},
          {"why",
           "The selected agent's path, with the step in which it reaches each place, and whom it waits for.",
           true,
           {{Hue::ink, "its path"}, {Hue::purple, "in its way"}}}};
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Fleet");
  param(agents, {.name = "agents",
                 .help = "So many get a random start and goal, if there is room, or come from a scenario. "
                         "Those that you place are extra.",
                 .min = 0,
                 .max = most_agents,
                 .restarts = true,
                 .logarithmic = true});
  param(new_goals, {.name = "new_goals", .help = "Each arrival gets a new goal, beside a wall."});
  param(speed, {.name = "speed",
                .help = "All step at once, each to a cell beside it.",
                .min = 0.25,
                .max = 30,
                .unit = "steps/s",
                .logarithmic = true});
  param.group("Planning");
  param(head_start, {.name = "head_start",
                     .help = "How long the plan improves before anyone sets off.",
                     .min = 0,
                     .max = 120,
                     .unit = "s"});
  param(refinement, {.name = "refinement",
                     .help = "How often in a tick a delayed agent, and a few in its way, are planned afresh.",
                     .min = 0,
                     .max = 200,
                     .logarithmic = true});
  param(search_steps,
        {.name = "search_steps",
         .help = "The search for a first plan gives up after trying so many steps of the fleet.",
         .min = 100,
         .max = 100'000,
         .logarithmic = true});
  param.group("Map");
  param(layout, {.name = "layout",
                 .help = "The floor that the scene makes, if it is given no map.",
                 .choices = layout_names,
                 .restarts = true,
                 .shapes_map = true});
  param(map_width, {.name = "map_width",
                    .help = "Of that floor.",
                    .min = 12,
                    .max = 256,
                    .unit = "cells",
                    .restarts = true,
                    .shapes_map = true});
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "fleet",
      .title = "Fleet: many paths, no collision",
      .summary =
          "One plan moves every agent to its goal, so that no two ever share a cell or swap places. "
          "The first plan comes at once, and is then made cheaper while you watch.",
      .things_to_try = {"Play, and watch the cost fall and the orange waits fade.",
                        "Click an agent to see its path in time, and whom it waits for.",
                        "Paint a wall across a door: everyone replans.",
                        "Choose the preset warehouse, and plot the throughput in Metrics."},
      .has_map = true,
      .layers = layers(),
      .metrics = {{"agents", "How many there are."},
                  sim::yes_or_no_metric(
                      "solved",
                      "1 if the plan brings everyone to their goal. Otherwise the next four have no value."),
                  {.name = "sum_of_costs",
                   .help = "The steps that the agents still take until their last arrivals.",
                   .unit = "steps",
                   .needs = "solved"},
                  {.name = "lower_bound",
                   .help = "The same if each were alone.",
                   .unit = "steps",
                   .needs = "solved"},
                  {.name = "cost_ratio",
                   .help = "The first over the second, unless that is 0.",
                   .needs = "lower_bound"},
                  {.name = "makespan", .help = "Until the last is home.", .unit = "steps", .needs = "solved"},
                  {"home", "Agents that rest at their goals."},
                  {"waiting", "Agents that stand elsewhere, or that must move again."},
                  {"stuck", "Agents that are cut off from their goals, or for whom there is no plan."},
                  {"steps", "Taken by the fleet."},
                  {"arrivals", "Goals that have been reached."},
                  {.name = "throughput", .help = "Arrivals for each step of the fleet.", .needs = "steps"},
                  {"plans", "Times that a plan was made afresh."},
                  sim::yes_or_no_metric("finished", "1 once nobody has anywhere more to go.")},
      .tools = {{"agent", "Drag from a new agent's start to its goal.", "\uf067", AddAgent::name,
                 sim::Gesture::span},
                {"move", "Drag an agent or a goal to another cell.", "\uf047", MoveEnd::name,
                 sim::Gesture::span},
                {"remove", "Click an agent or its goal.", "\uf1f8", RemoveAgent::name, sim::Gesture::click}},
      .presets = presets(),
      .end_metric = "finished",
      .imports = {.event_for_scenario = scenario_event},
  };
}

}  // namespace sandpit::scenes::fleet
