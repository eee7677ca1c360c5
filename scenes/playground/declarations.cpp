#include "sandpit/core/runtime/dialect.hpp"
#include "sandpit/core/runtime/old_states.hpp"
#include "scenes/builtin.hpp"
#include "scenes/playground/playground.hpp"

namespace sandpit::scenes::playground {
namespace {

using sim::Gesture;
using sim::Hue;

std::vector<sim::BuiltinFile> files_named(const std::vector<sim::BuiltinFile>& all, const Names& names) {
  std::vector<sim::BuiltinFile> chosen;
  for (const std::string& name : names) chosen.push_back(*find_named("built-in file", name, all));
  return chosen;
}

/// Its level has its name, and so has its script, if there is one.
sim::Preset level_preset(const std::string& name, std::string help, const Names& trees) {
  const std::vector<sim::BuiltinFile> scripts = playground_scripts();
  return {.name = name,
          .help = std::move(help),
          .level = files_named(playground_levels(), {name}).front().text,
          .trees = files_named(playground_trees(), trees),
          .scripts = files_named(scripts, agents::named(scripts, name) != nullptr ? Names{name} : Names())};
}

std::vector<sim::Preset> level_presets() {
  return {
      level_preset(
          "stealth",
          "Fetch the key, rob the vault and get out unseen. A bot plays until you press W, A, S or D.",
          {"Guard", "Thief"}),
      level_preset("capture-the-flag",
                   "Two teams of raiders and defenders. An enemy who is tagged in your half is sent home.",
                   {"Raider", "Defender"}),
      level_preset("predators",
                   "Grass, sheep and wolves, all in Lua. Watch the populations cycle in Metrics.",
                   {"Sheep", "Wolf"}),
      level_preset("evacuation",
                   "Children, adults, wheelchairs and beds leave a clinic. Each takes the quickest route "
                   "that is wide enough for it.",
                   {"Evacuee"}),
      level_preset("squad",
                   "Four soldiers use a state machine and position queries to take cover, suppress and "
                   "flank. Press W, A, S or D to join the attack on them.",
                   {"Soldier", "Charger"}),
      level_preset(
          "village",
          "Villagers use utility AI to choose between food, sleep, work and company through the day.",
          {"Villager"}),
      level_preset("heist",
                   "A burglar uses a planner, and finds another way when you lock a door or move the key.",
                   {"Burglar"}),
      level_preset(
          "floors",
          "Stairs, a lift and a drop link three floors, and the wardens chase a runner up and down them.",
          {"Runner", "Warden"}),
      level_preset("empty", "A bare floor and one tree, to build on.", {"Agent"})};
}

std::vector<sim::LayerSpec> own_layers() {
  return {
      {"marks",
       "Zones, routes and named points.",
       true,
       {{Hue::blue, "zone"}, {Hue::grey, "route"}, {Hue::purple, "point"}}},
      {"belief",
       "Where a searching agent thinks that its target may be. It is shown for the selected agent, or for "
       "all searchers if there are few.",
       true,
       {{Hue::purple, "likely"}}},
      {"cones",
       "The selected agent's vision cone. If there are few agents, all cones up to 180° wide are shown.",
       true,
       {{Hue::grey, "in sight"}, {Hue::yellow, "noticing an enemy"}, {Hue::red, "has noticed one"}}},
      {"noise",
       "Each noise, as a ring that spreads as far as the noise would carry without walls.",
       true,
       {{Hue::yellow, "noise"}}},
      {"routes", "The route of every agent. The layer why shows the route of the selected agent.", false},
      {"mesh",
       "The navmesh. Locked doors count as walls.",
       true,
       {{Hue::green, "polygon"}},
       "routing=navmesh",
       true},
      {"tangents",
       "The straight lines between corners that the selected agent can follow. Its routes are made of them.",
       false,
       {{Hue::purple, "tangent"}},
       "routing=navmesh",
       true},
      {"places",
       "The candidate places of the selected agent's last position query. Zoom in to read their scores.",
       true,
       {{Hue::green, "larger is better"}, {Hue::grey, "dropped"}}},
      {"things",
       "Doors and items.",
       true,
       {{Hue::green, "open door"},
        {Hue::orange, "shut door"},
        {Hue::red, "locked door"},
        {Hue::yellow, "item"}}},
      {"agents", "The agents, in their teams' colours. Hurt agents have a health bar.", true},
      {"why",
       "The selected agent's route, what it remembers and has heard, and a sentence on what it is doing.",
       true,
       {{Hue::blue, "its route"},
        {Hue::red, "an enemy, as it remembers"},
        {Hue::yellow, "its last noise"},
        {Hue::green, "a team mate's signal"}}},
      {"avoidance",
       "The selected agent's velocity, and the limits that walls and neighbours put on it. Velocities are "
       "drawn as half a second of travel.",
       true,
       {{Hue::ink, "velocity"}, {Hue::purple, "limit"}}},
      {"names", "The names of things, and what agents say. Agents' names are shown if there are few agents.",
       true}};
}

std::vector<sim::ToolSpec> own_tools() {
  const Value::Object snaps{{"snap", true}};
  const Value::Object for_agents{{"snap", true}, {"keys", Value()}};
  const auto placing = [](const char* name, const char* help, const char* icon, const char* event,
                          Gesture gesture, Value::Object fixed) {
    return sim::ToolSpec{.name = name,
                         .help = help,
                         .icon = icon,
                         .event = event,
                         .gesture = gesture,
                         .fixed = std::move(fixed),
                         .name_stem = name};
  };
  sim::ToolSpec route = placing("route", "Click each point in turn. Esc ends the route.", "\uf1e0",
                                AddWaypoint::name, Gesture::click, snaps);
  route.extends = true;
  return {
      placing("agent", "Click to place an agent.", "\uf007", Spawn::name, Gesture::click, for_agents),
      placing("group", "Drag a rectangle to scatter agents in.", "\uf0c0", SpawnGroup::name, Gesture::span,
              {{"snap", true}, {"keys", Value()}, {"names", Value()}}),
      route,
      placing("point", "Click to name a place.", "\uf041", PlacePoint::name, Gesture::click, snaps),
      placing("zone", "Drag from corner to corner to place a zone.", "\uf247", PlaceZone::name, Gesture::span,
              snaps),
      placing("door", "Drag across a gap, or along a wall, to place a door.", "\uf023", PlaceDoor::name,
              Gesture::span, snaps),
      placing("item", "Click to place something that can be picked up.", "\uf219", PlaceItem::name,
              Gesture::click, snaps),
      {"control",
       "Click an agent to take it over, and again to let it go. Click the floor, or use W, A, S and D, to "
       "move it. Shift sneaks, E uses and Q attacks.",
       "\uf11b", ClickToPlay::name}};
}

Value placing_event(const io::LevelMark& mark) {
  if (mark.kind == io::LevelMark::Kind::point)
    return sim::command(PlacePoint::name,
                        {{"name", mark.name}, {"at", value_of(mark.points[0])}, {"snap", true}});
  if (mark.kind == io::LevelMark::Kind::zone)
    return sim::command(PlaceZone::name, {{"name", mark.name},
                                          {"from", value_of(cell_at(mark.points[0]))},
                                          {"to", value_of(cell_at(mark.points[1]))},
                                          {"snap", true}});
  Value points;
  for (const Vec2 point : mark.points) points.push(value_of(point));
  if (mark.kind == io::LevelMark::Kind::polygon_zone)
    return sim::command(PlacePolygonZone::name, {{"name", mark.name}, {"points", points}});
  return sim::command(PlaceRoute::name,
                      {{"name", mark.name}, {"points", points}, {"loops", mark.loops}, {"snap", true}});
}

}  // namespace

sim::SceneInfo Scene::describe() {
  const std::shared_ptr<bt::Library> nodes = general_library();
  add_policy_leaf(*nodes);
  const std::vector<sim::Preset> presets = level_presets();
  return {.name = "playground",
          .title = "Playground: build your own AI",
          .summary =
              "Agents walk, see, hear and remember on any map. You give them their behaviour with behavior "
              "trees and Lua scripts.",
          .things_to_try = {"Play, and click a guard to see what it knows and why it acts.",
                            "Take the thief with W, A, S and D. Shift sneaks, and E picks up and unlocks.",
                            "Rewind to before a chase, change the Guard tree, and play on.",
                            "Start from New playground, and follow the tutorial in the manual."},
          .has_map = true,
          .takes_links = true,
          .layers = own_layers(),
          .metrics = {{"agents", "The number of agents."},
                      {"moving", "The number of agents that move faster than a tenth of their top speed."},
                      {"stuck",
                       "The number of agents that have a goal, but have made no progress for two seconds. "
                       "The Inspector says what blocks each one."},
                      {"alert", "The number of agents that see an enemy and have noticed it."},
                      {"awaited", "The number of route requests that are waiting for pathfinding."},
                      sim::yes_or_no_metric("over", "1 once a script has ended the game.")},
          .tools = own_tools(),
          .presets = presets,
          .trees = presets.front().trees,
          .nodes = nodes,
          .end_metric = "over",
          .actions = {{SteerAgent::name, "direction"}, {Sneak::name}, {Use::name}, {Strike::name}},
          .upgrades = {{.apply = upgrade_playground,
                        .shows_edits = differ_in_what_was_placed,
                        .changes_runs = true},
                       {keep_reasons_by_branch}},
          .scripting = script::spec_of<playground_dialect>(
              find_named("script", "starter", playground_scripts())->text),
          .names_own_trees = true,
          .start = {presets.front().name, presets.back().name},
          .imports = {.event_for_mark = placing_event},
          .learning = learning_spec(),
          .usual_ticks = 120 * sim::Tick{sim::ticks_per_second}};
}

}  // namespace sandpit::scenes::playground
