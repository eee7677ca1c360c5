#include "sandpit/core/runtime/dialect.hpp"

#include "scenes/hide_and_seek/play.hpp"

// What this scene adds to the Lua that all scenes have, besides a method for each of its skills.
namespace sandpit::scenes::hide_and_seek {
namespace {

using script::Call;
using script::of_agent;
using script::of_world;

const Scene::Context& scene_of(const Call& call) { return static_cast<Play&>(runtime::play_of(call)).scene; }
const State& state_of(const Call& call) { return scene_of(call).state; }
const Player& player_of(const Call& call) { return *state_of(call).player_of(runtime::self_of(call).id); }
Contestant& acting(const Call& call) {
  return static_cast<Play&>(runtime::changing(call)).turn_of(call.self());
}

void list_tools(Call& call) {
  constexpr int cost_of_one = 30;
  const State& state = state_of(call);
  const Player& player = player_of(call);
  static const Names tool_names(kind_names.begin(), kind_names.begin() + tool_halves.size());
  const std::size_t kind = call.skips() ? kind_names.size() : index_of_name("kind", call.text(), tool_names);
  const bool remembers = state.kinds[player.body] == Kind::seeker;
  const auto box_of = [&](int tool) { return remembers ? state.known_box(tool) : state.bodies[tool].shape; };
  std::vector<int> tools = remembers ? state.known_tools() : state.tools();
  std::ranges::stable_sort(
      tools, {}, [&](int tool) { return box_of(tool).distance_to(state.position_of(player.body)); });
  call.charge(cost_of_one * std::ssize(tools));
  Value::Array found;
  for (const int tool : tools) {
    const auto own_kind = static_cast<std::size_t>(state.kinds[tool]);
    if (kind < kind_names.size() && own_kind != kind) continue;
    const Box box = box_of(tool);
    found.emplace_back(
        Value::Object{{"id", tool},
                      {"kind", kind_names[own_kind]},
                      {"x", box.centre.x},
                      {"y", box.centre.y},
                      {"axis", Value::Object{{"x", box.axis.x}, {"y", box.axis.y}}},
                      {"fastened", remembers ? state.search.tools[tool].locked : is_fastened(state, tool)},
                      {"taken", state.is_claimed(tool, player)}});
  }
  call.give_value(found);
}

void push_tool(Call& call) {
  constexpr double placed_within = 0.15;
  Contestant& actor = acting(call);
  const Vec2 centre = actor.c.map.bounds().clamp(script::read_place(call));
  const Vec2 axis = unit_or(limited(call.point(), 1), {1, 0});
  const int tool = actor.player.legs.held;
  if (tool == none) return call.give("failure");
  actor.does(Activity::seat, tool);
  const double off = actor.driver.work_tool({centre, actor.state.bodies[tool].shape.half, axis});
  if (off < placed_within) return call.give("success");
  call.give(actor.driver.strive(centre, off) ? "running" : "failure");
}

void test_cone(Call& call) {
  const Vec2 place = script::read_place(call);
  call.give(vision_of(Scene::ConstContext::of(scene_of(call)), player_of(call).body).sees(place));
}

void read_held(Call& call) {
  const int tool = player_of(call).legs.held;
  if (tool == none) return call.give_nil();
  call.give(tool);
}

void read_glimpse(Call& call) {
  const std::optional<Vec2>& glimpse = acting(call).glimpse;
  if (!glimpse) return call.give_nil();
  call.give(*glimpse);
}

script::Members own_members() {
  return {
      {of_world, "phase", R"("preparation"|"search"|"over")", "The phase that the match is in.",
       [](Call& call) { call.give(enum_names(Phase())[static_cast<int>(state_of(call).phase)]); }},
      {of_world, "seconds_left", "number", "The time that is left in the current phase.",
       [](Call& call) { call.give(seconds_left(scene_of(call).params, state_of(call))); }},
      {of_agent, "held", "integer?", "The number of the tool that the agent holds.", read_held},
      {of_agent, "glimpse", "Point?",
       "A point on a hider that this seeker sees now. It can be read only in the seeker's own leaf.",
       read_glimpse},
      {of_agent, "sees", "fun(place: Place): boolean",
       "Whether the place is in the agent's cone of vision, with no wall or tool in between. A hider's cone "
       "is taken to be as wide as a seeker's.",
       test_cone},
      {of_agent, "tools", "fun(kind?: string): Tool[]",
       "All tools, or the tools of one kind, nearest first. A seeker gets them as its side last saw them.",
       list_tools},
      {of_agent, "place", "fun(centre: Place, axis: Point|number[]): Status",
       "Pushes and turns the held tool toward that position and direction for one tick. The agent does not "
       "walk.",
       push_tool}};
}

}  // namespace

const script::Dialect& dialect() {
  static const script::Dialect words = runtime::dialect_with(
      own_skills(), own_members(),
      {{"", "Tool",
        "{id: integer, kind: string, x: number, y: number, axis: Point, fastened: boolean, taken: boolean}",
        "A copy of a tool's data. `fastened` means that it is locked or wedged, and `taken` that a teammate "
        "holds it or is going for it."}});
  return words;
}

}  // namespace sandpit::scenes::hide_and_seek
