#include "scenes/fleet/fleet.hpp"

namespace sandpit::scenes::fleet {
namespace {

using sim::Hue;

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
  constexpr Cell left{1, 2};
  constexpr Cell right{11, 2};
  const Value::Array opposed{
      scenario_event({{.start = left, .goal = right}, {.start = right, .goal = left}})};
  return {
      {.name = "rooms",
       .help = "The agents cross a building that has only a few doors.",
       .wants_made_map = true},
      {"warehouse",
       "Each agent gets a new goal when it arrives. Raise Agents, and find where the throughput stops "
       "growing.",
       {{"layout", "warehouse"}, {"map_width", 46}, {"agents", 150}, {"new_goals", true}}},
      {"crowded",
       "A crowded map, on which 300 agents have little room to pass. Watch the planned waits disappear "
       "before they set off.",
       {{"layout", "scatter"}, {"map_width", 32}, {"agents", 300}, {"head_start", 8}, {"refinement", 20}}},
      {"thousand",
       "A thousand agents move without a collision.",
       {{"map_width", 96}, {"agents", 1000}, {"head_start", 5}, {"speed", 6}}},
      {"siding",
       "Two agents meet in a corridor, and one must step aside. Select that agent to see why.",
       {{"layout", "siding"}, {"map_width", 13}, {"agents", 2}, {"head_start", 0.5}, {"speed", 2}},
       "",
       opposed},
      {"impossible",
       "Two agents meet in a corridor with no room to pass. Erase a wall beside the corridor, and they set "
       "off.",
       {{"layout", "corridor"}, {"map_width", 13}, {"agents", 2}, {"head_start", 0.5}, {"speed", 2}},
       "",
       opposed},
      {"empty", "The map has no agents yet. Drag from each start to its goal.", {{"agents", 0}}},
  };
}

std::vector<sim::LayerSpec> layers() {
  return {{"waits",
           "The cells where the plan makes agents wait. The colour fades as the plan improves.",
           true,
           {{Hue::orange, "planned waiting"}}},
          {"paths", "The remaining path of each agent.", true, {{{Hue::sky, 0.6}, "path"}}},
          {"goals", "The goals that have not been reached yet.", true, {{Hue::grey, "goal"}}},
          {"agents",
           "The agents, coloured by what they are doing.",
           true,
           {{Hue::blue, "moving"}, {Hue::yellow, "waiting"}, {Hue::green, "home"}, {Hue::red, "stuck"}}},
          {"why",
           "The selected agent's path, the step in which it reaches each place, and the agents that it waits "
           "for.",
           true,
           {{Hue::ink, "its path"}, {Hue::purple, "in its way"}}}};
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Fleet");
  param(agents, {.name = "agents",
                 .help = "How many agents get a random start and goal, or are taken from a scenario. There "
                         "are fewer if the map has no room. Agents that you place come on top of these.",
                 .min = 0,
                 .max = most_agents,
                 .restarts = true,
                 .logarithmic = true});
  param(new_goals, {.name = "new_goals",
                    .help = "Whether an agent gets a new goal, beside a wall, each time that it arrives."});
  param(speed, {.name = "speed",
                .help = "How many steps the fleet takes in a second. In a step, every agent waits or moves "
                        "to a neighbouring cell.",
                .min = 0.25,
                .max = 30,
                .unit = "steps/s",
                .logarithmic = true});
  param.group("Planning");
  param(head_start, {.name = "head_start",
                     .help = "How long the agents stand still at the start, while the plan improves.",
                     .min = 0,
                     .max = 120,
                     .unit = "s"});
  param(refinement, {.name = "refinement",
                     .help = "How many attempts to improve the plan are made in each tick. An attempt "
                             "replans a delayed agent and a few agents in its way.",
                     .min = 0,
                     .max = 200,
                     .logarithmic = true});
  param(
      search_steps,
      {.name = "search_steps",
       .help = "The search for a first plan gives up after it has tried this many steps of the whole fleet.",
       .min = 100,
       .max = 100'000,
       .logarithmic = true});
  param.group("Map");
  param(layout, {.name = "layout",
                 .help = "The kind of map that is generated if the scene is not given a map.",
                 .choices = layout_names,
                 .restarts = true,
                 .shapes_map = true});
  param(map_width, {.name = "map_width",
                    .help = "The width of the generated map.",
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
      .metrics =
          {{"agents", "The number of agents."},
           sim::yes_or_no_metric("solved",
                                 "1 if the plan brings every agent to its goal. Otherwise sum_of_costs, "
                                 "lower_bound, cost_ratio and makespan have no value."),
           {.name = "sum_of_costs",
            .help = "The number of steps that each agent still needs until it stays at its goal, summed over "
                    "the agents.",
            .unit = "steps",
            .needs = "solved"},
           {.name = "lower_bound",
            .help = "What sum_of_costs would be if each agent had the map to itself.",
            .unit = "steps",
            .needs = "solved"},
           {.name = "cost_ratio",
            .help = "sum_of_costs divided by lower_bound. It has no value while lower_bound is 0.",
            .needs = "lower_bound"},
           {.name = "makespan",
            .help = "The number of steps until the last agent is at its goal.",
            .unit = "steps",
            .needs = "solved"},
           {"home", "The number of agents that have reached their goals and will stay there."},
           {"waiting", "The number of agents that are standing still, and have to move again."},
           {"stuck",
            "The number of agents that walls cut off from their goals, or for which there is no plan."},
           {"steps", "The number of steps that the fleet has taken."},
           {"arrivals", "The number of goals that have been reached."},
           {.name = "throughput",
            .help = "The number of arrivals divided by the number of steps.",
            .needs = "steps"},
           {"plans", "How many times a whole new plan has been made."},
           sim::yes_or_no_metric("finished", "1 once no agent has anywhere left to go.")},
      .tools = {{"agent", "Drag from a new agent's start to its goal.", "\uf067", AddAgent::name,
                 sim::Gesture::span},
                {"move", "Drag an agent or a goal to another cell.", "\uf047", MoveEnd::name,
                 sim::Gesture::span},
                {"remove", "Click an agent or its goal to remove that agent.", "\uf1f8", RemoveAgent::name,
                 sim::Gesture::click}},
      .presets = presets(),
      .end_metric = "finished",
      .imports = {.event_for_scenario = scenario_event},
  };
}

}  // namespace sandpit::scenes::fleet
