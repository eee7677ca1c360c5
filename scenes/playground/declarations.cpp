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
      level_preset(
          "evacuation",
          "Children, adults, wheelchairs and beds leave a clinic, each by the quickest way that it fits.",
          {"Evacuee"}),
      level_preset("squad",
                   "A state machine and position queries: four soldiers take cover, suppress and flank. "
                   "Press W, A, S or D to join those who charge them.",
                   {"Soldier", "Charger"}),
      level_preset("village", "Utility: villagers weigh hunger, sleep, work and company through the day.",
                   {"Villager"}),
      level_preset("heist", "A planner: the burglar finds another way when you lock a door or move the key.",
                   {"Burglar"}),
      level_preset("floors",
                   "Links: stairs, a lift and a drop join three floors, and the wardens chase the runner up "
                   "and down them.",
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
       "Where the selected agent, or any of a few that are searching, thinks that its quarry may be.",
       true,
       {{Hue::purple, "likely"}}},
      {"cones",
       "What the selected agent can see, or each of a few whose cones are at most 180° wide.",
       true,
       {{Hue::grey, "in sight"}, {Hue::yellow, "noticing an enemy"}, {Hue::red, "has noticed one"}}},
      {"noise",
       "Each noise, spreading as far as it would carry in the open.",
       true,
       {{Hue::yellow, "noise"}}},
      {"routes", "Where every agent is heading. The selected one's is in the layer why.", false},
      {"mesh",
       "The navmesh. A locked door is a wall in it.",
       true,
       {{Hue::green, "polygon"}},
       "routing=navmesh",
       true},
      {"tangents",
       "The straight ways from corner to corner that fit the selected agent. Its routes are made of them.",
       false,
       {{Hue::purple, "tangent"}},
       "routing=navmesh",
       true},
      {"places",
       "The places that the selected agent last chose from, with their scores when zoomed in.",
       true,
       {{Hue::green, "larger is better"}, {Hue::grey, "dropped"}}},
      {"things",
       "Doors and items.",
       true,
       {{Hue::green, "open door"},
        {Hue::orange, "shut door"},
        {Hue::red, "locked door"},
        {Hue::yellow, "item"}}},
      {"agents", "Their bodies, in their teams' colours, with a bar for those who are hurt.", true},
      {"why",
       "The selected agent's route, what it remembers and has heard, and a sentence on what it is doing.",
       true,
       {{Hue::blue, "its route"},
        {Hue::red, "an enemy, as it remembers"},
        {Hue::yellow, "its last noise"},
        {Hue::green, "a team mate's signal"}}},
      {"avoidance",
       "The selected agent's velocity, and the limits that walls and neighbours put on it, as where it "
       "would be in half a second.",
       true,
       {{Hue::ink, "velocity"}, {Hue::purple, "limit"}}},
      {"names", "Of things, and of agents when there are few, and what they say.", true}};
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
      placing("zone", "Drag from corner to corner.", "\uf247", PlaceZone::name, Gesture::span, snaps),
      placing("door", "Drag across a gap, or along a wall.", "\uf023", PlaceDoor::name, Gesture::span, snaps),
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
  return sim::command(PlaceRoute::name,
                      {{"name", mark.name}, {"points", points}, {"loops", mark.loops}, {"snap", true}});
}

}  // namespace

sim::SceneInfo Scene::describe() {
  const std::shared_ptr<bt::Library> nodes = general_library();
  add_policy_leaf(*nodes);
  const std::vector<sim::Preset> presets = level_presets();
  return {
      .name = "playground",
      .title = "Playground: build your own AI",
      .summary =
          "Any map, with agents that walk, see, hear and remember. Their behaviour is trees that you "
          "edit and Lua that you write.",
      .things_to_try = {"Play, and click a guard to see what it knows and why it acts.",
                        "Take the thief with W, A, S and D. Shift sneaks, and E picks up and unlocks.",
                        "Rewind to before a chase, change the Guard tree, and play on.",
                        "Start from New playground, and follow the tutorial in the manual."},
      .has_map = true,
      .takes_links = true,
      .layers = own_layers(),
      .metrics =
          {{"agents", "How many there are."},
           {"moving", "Those above a tenth of their speed."},
           {"stuck",
            "Those under way that have got nowhere for two seconds. The Inspector says what holds each up."},
           {"alert", "Those that have an enemy in sight, and have noticed it."},
           {"awaited", "Routes that are still to be searched for."},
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
      .scripting =
          script::spec_of<playground_dialect>(find_named("script", "starter", playground_scripts())->text),
      .names_own_trees = true,
      .start = {presets.front().name, presets.back().name},
      .imports = {.event_for_mark = placing_event},
      .learning = learning_spec(),
      .usual_ticks = 120 * sim::Tick{sim::ticks_per_second}};
}

}  // namespace sandpit::scenes::playground
