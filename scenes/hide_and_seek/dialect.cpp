#include "scenes/hide_and_seek/play.hpp"
#include "scenes/scripting/members.hpp"

// What scripts can use in this scene.
namespace sandpit::scenes::hide_and_seek {
namespace {

using script::Call;
using script::of_agent;
using script::of_world;

/// In instructions, for a member that may plan a route or cast a ray.
constexpr int cost_of_a_skill = 500;

Play& play_of(const Call& call) { return static_cast<Play&>(scripting::session_of(call)); }
const State& state_of(const Call& call) { return play_of(call).c.state; }

const Player& player_of(const Call& call) {
  const Player* player = state_of(call).player_of(call.self());
  if (player == nullptr) throw InputError("there is no such agent");
  return *player;
}

const Body& body_of(const Call& call) { return state_of(call).bodies[player_of(call).body]; }
bool is_seeker(const Call& call) { return state_of(call).kinds[player_of(call).body] == Kind::seeker; }

Actor& acting(const Call& call) {
  scripting::check_may_change(call);
  Actor* actor = play_of(call).actor;
  if (actor == nullptr || actor->self.body != call.self())
    throw InputError("an agent acts only in a leaf of its own tree");
  call.charge(cost_of_a_skill);
  return *actor;
}

Vec2 place_on_map(Call& call) { return play_of(call).c.map.bounds().clamp(scripting::read_place(call)); }

int read_tool(Call& call) {
  const State& state = state_of(call);
  const int tool = static_cast<int>(call.number_within(0, most_bodies));
  if (tool >= std::ssize(state.kinds) || state.kinds[tool] > Kind::ramp)
    throw InputError(cat("there is no tool ", tool));
  return tool;
}

void give_status(Call& call, Status status) { call.give(bt::status_names[static_cast<int>(status)]); }

template <Status (Actor::*skill)(int), Kind... side>
void use_skill(Call& call) {
  Actor& actor = acting(call);
  if (((actor.side() != side) || ...))
    throw InputError(cat("a ", kind_names[static_cast<int>(actor.side())], " cannot do this"));
  give_status(call, (actor.*skill)(read_tool(call)));
}

void list_tools(Call& call) {
  constexpr int cost_of_one = 30;
  const State& state = state_of(call);
  const Player& self = player_of(call);
  static const Names tool_names(kind_names.begin(), kind_names.begin() + tool_halves.size());
  const std::size_t kind = call.skips() ? kind_names.size() : index_of_name("kind", call.text(), tool_names);
  const bool remembers = is_seeker(call);
  const auto box_of = [&](int tool) { return remembers ? state.known_box(tool) : state.bodies[tool].shape; };
  std::vector<int> tools = remembers ? state.known_tools() : state.tools();
  std::ranges::stable_sort(tools, {},
                           [&](int tool) { return box_of(tool).distance_to(state.position_of(self.body)); });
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
                      {"taken", state.is_claimed(tool, self)}});
  }
  call.give_value(found);
}

void list_agents(Call& call) {
  const State& state = state_of(call);
  const int team = call.skips() ? none : static_cast<int>(call.number_within(0, 1));
  call.give_list();
  for (const Player& player : state.players) {
    const int own_team = state.kinds[player.body] == Kind::seeker ? 1 : 0;
    if (!state.bodies[player.body].present || (team != none && team != own_team)) continue;
    call.give_agent(player.body);
    call.add_to_list();
  }
}

void go_there(Call& call) {
  Actor& actor = acting(call);
  actor.does(actor.self.legs.held == none ? Activity::walk : Activity::haul, actor.self.legs.held);
  give_status(call, status_of(actor.driver.go_to(place_on_map(call))));
}

void push_tool(Call& call) {
  constexpr double placed_within = 0.15;
  Actor& actor = acting(call);
  const Vec2 centre = place_on_map(call);
  const Vec2 axis = unit_or(limited(call.point(), 1), {1, 0});
  const int tool = actor.self.legs.held;
  if (tool == none) return give_status(call, Status::failure);
  actor.does(Activity::seat, tool);
  const double off = actor.driver.work_tool({centre, actor.state.bodies[tool].shape.half, axis});
  give_status(call, off < placed_within                ? Status::success
                    : actor.driver.strive(centre, off) ? Status::running
                                                       : Status::failure);
}

void test_sight(Call& call) {
  call.charge(cost_of_a_skill);
  const Vec2 place = scripting::read_place(call);
  call.give(vision_of(Scene::ConstContext::of(play_of(call).c), player_of(call).body).sees(place));
}

scripting::Members world_members() {
  return {{of_world, "tick", "integer", "The tick that is being reached; a second is 60.",
           [](Call& call) { call.give(play_of(call).c.tick); }},
          {of_world, "width", "integer", "Of the map, in cells.",
           [](Call& call) { call.give(play_of(call).c.map.width()); }},
          {of_world, "height", "integer", "Of the map, in cells.",
           [](Call& call) { call.give(play_of(call).c.map.height()); }},
          {of_world, "params", "table<string, any>", "The parameters, by name.",
           [](Call& call) { call.give_params(); }},
          {of_world, "memory", "table", "It lasts from tick to tick, and rewinds.",
           [](Call& call) { call.give_memory(script::the_world); },
           [](Call& call) { call.replace_memory(script::the_world); }},
          {of_world, "phase", R"("preparation"|"search"|"over")", "Of the match.",
           [](Call& call) { call.give(enum_names(Phase())[static_cast<int>(state_of(call).phase)]); }},
          {of_world, "seconds_left", "number", "Of that phase.",
           [](Call& call) { call.give(seconds_left(play_of(call).c.params, state_of(call))); }},
          {of_world, "agents", "fun(team?: integer): agent[]",
           "All, or the hiders (0) or seekers (1). A fair seeker asks only agent.glimpse.", list_agents},
          {of_world, "is_wall", "fun(place: Place): boolean", "Also beyond the map.", [](Call& call) {
             call.give(!play_of(call).c.map.is_open(cell_at(limited(scripting::read_place(call), no_way))));
           }}};
}

scripting::Members agent_members() {
  return {
      {of_agent, "id", "integer", "For its whole life. Use it as a table's key.",
       [](Call& call) { call.give(call.self()); }},
      {of_agent, "name", "string", "No other thing has it.",
       [](Call& call) { call.give(state_of(call).name_of(player_of(call).body)); }},
      {of_agent, "memory", "table", "Its own, as world.memory is the world's.",
       [](Call& call) { call.give_memory(call.self()); },
       [](Call& call) { call.replace_memory(call.self()); }},
      {of_agent, "x", "number", "In cells.", [](Call& call) { call.give(body_of(call).shape.centre.x); }},
      {of_agent, "y", "number", "In cells, downward.",
       [](Call& call) { call.give(body_of(call).shape.centre.y); }},
      {of_agent, "position", "Point", "A copy of x and y.",
       [](Call& call) { call.give(body_of(call).shape.centre); }},
      {of_agent, "facing", "Point", "A direction of length 1.",
       [](Call& call) { call.give(body_of(call).shape.axis); }},
      {of_agent, "team", "integer", "0 for a hider, and 1 for a seeker.",
       [](Call& call) { call.give(is_seeker(call) ? 1 : 0); }},
      {of_agent, "held", "integer?", "The number of the tool that it holds.",
       [](Call& call) {
         player_of(call).legs.held == none ? call.give_nil() : call.give(player_of(call).legs.held);
       }},
      {of_agent, "glimpse", "Point?", "In a seeker's own leaf: a point of a hider that it sees now.",
       [](Call& call) {
         const auto& glimpse = acting(call).glimpse;
         glimpse ? call.give(*glimpse) : call.give_nil();
       }},
      {of_agent, "distance", "fun(place: Place): number", "From its centre, walls or no walls.",
       [](Call& call) { call.give(distance(body_of(call).shape.centre, scripting::read_place(call))); }},
      {of_agent, "sees", "fun(place: Place): boolean",
       "Whether that point is in its cone, with no wall or tool between.", test_sight},
      {of_agent, "tools", "fun(kind?: string): Tool[]",
       "All, or those of a kind, nearest first. A seeker gets them as its side last saw them.", list_tools},
      {of_agent, "go_to", "fun(place: Place): Status", "One tick of walking there, with whatever it holds.",
       go_there},
      {of_agent, "face", "fun(place: Place)", "One tick of turning to look there.",
       [](Call& call) { acting(call).driver.face(place_on_map(call)); }},
      {of_agent, "fetch", "fun(tool: integer): Status", "One tick of the leaf Fetch.",
       use_skill<&Actor::fetch>},
      {of_agent, "place", "fun(centre: Place, axis: Point|number[]): Status",
       "One tick of pushing and turning the tool that it holds into that pose, from where it stands.",
       push_tool},
      {of_agent, "release", "fun()", "Lets go of any tool.", [](Call& call) { acting(call).drop_job(); }},
      {of_agent, "lock", "fun(tool: integer): Status", "One tick of the leaf Lock.",
       use_skill<&Actor::lock, Kind::hider>},
      {of_agent, "brace", "fun(tool: integer): Status", "One tick of the leaf Brace.",
       use_skill<&Actor::brace, Kind::hider>},
      {of_agent, "pry", "fun(tool: integer): Status", "One tick of the leaf Pry.",
       use_skill<&Actor::pry, Kind::seeker>},
      {of_agent, "climb", "fun(ramp: integer): Status", "One tick of the leaf Climb.",
       use_skill<&Actor::climb, Kind::seeker>}};
}

}  // namespace

const scripting::Dialect& dialect() {
  static const scripting::Dialect words{
      scripting::joined({scripting::declaring_members(), world_members(), agent_members(),
                         scripting::port_members(), scripting::draw_members()}),
      {{"", "Place", "Point|number[]|agent", "A point or an agent. Two numbers in a row do too."},
       {"", "Tool",
        "{id: integer, kind: string, x: number, y: number, axis: Point, fastened: boolean, taken: boolean}",
        "A copy. It is fastened by a lock or a wedge, and taken if a mate holds it or means to."}},
      []() -> const sim::SceneInfo& { return sim::WorldOf<Scene>::type().info; },
      [](const bt::Visit& visit) -> scripting::Session& { return visit.host<Play>(); }};
  return words;
}

}  // namespace sandpit::scenes::hide_and_seek
