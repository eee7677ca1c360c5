#include "sandpit/core/agents/sight.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/path/distances.hpp"
#include "sandpit/core/runtime/detail/lua/members.hpp"
#include "sandpit/core/runtime/placing.hpp"
#include "sandpit/core/sim/common_commands.hpp"

// The world's clock, map and agents.
namespace sandpit::runtime::lua {
namespace {

constexpr double longest_range = 20'000;

void list_agents(Call& call) {
  const State& state = play_of(call).c.state;
  std::vector<std::pair<double, int>> all;
  all.reserve(state.roles.size());
  // Unless it asks for a team, a hand-in gets its own.
  const int team =
      call.next_kind() == Call::Kind::nothing ? play_of(call).parties().owner : script::the_rules;
  call.charge(std::ssize(state.roles));
  for (const agents::Character& character : state.cast.characters()) {
    const bool is_wanted = team == script::the_rules || character.traits.team == team;
    if (is_wanted && !state.role_of(character).is_leaving) all.emplace_back(0, character.id);
  }
  give_agents(call, all);
}

void find_agent(Call& call) {
  const agents::Character* found = play_of(call).find(call.text());
  found != nullptr&& is_known(call, found->id) ? call.give_agent(found->id) : call.give_nil();
}

void list_near(Call& call) {
  const Vec2 place = read_place(call);
  give_agents(call, play_of(call).agents_near(place, call.number_within(0, longest_range)));
}

void spawn_agent(Call& call) {
  static const ParamSpecs fields = Declarer::specs_of<Spawn>();
  Play& play = shaping(call);
  State& state = play.c.state;
  call.charge(cost_of_adding + std::ssize(state.roles) / 4);
  Value table = call.value();
  for (auto& [name, value] : table.as_object()) {
    find_named("field", name, fields);
    if (const Value* agent = name == "at" ? value.find("agent") : nullptr)
      value = value_of(play.cast.body_of(character_of(call, static_cast<int>(agent->as_integer()))).position);
  }
  ParamValues values = defaults_of(fields);
  Warnings none;
  read_params(fields, table, values, none);
  auto spawn = Declarer::fill<Spawn>(values);
  if (spawn.keys == Value::Array()) spawn.keys = {};  // Lua has only one empty table.
  if (!spawn.casting.tree.empty()) play.c.forest->index_of(spawn.casting.tree);
  const std::string name =
      name_for(state, spawn.label, spawn.casting.tree.empty() ? "agent" : lower_case(spawn.casting.tree),
               ++state.born);
  call.give_agent(
      play.add_agent(name, play.c.map.bounds().grown(-0.5).clamp(spawn.at), spawn.casting, spawn.keys));
}

void find_path(Call& call) {
  Play& play = play_of(call);
  const Vec2 from = read_place(call);
  const Vec2 to = read_place(call);
  const double radius = call.skips() ? agents::Traits().radius
                                     : call.number_within(agents::smallest_radius, agents::largest_radius);
  const std::string_view barred_links = call.skips() ? "" : call.text();
  agents::Router& router = play.scratch.traffic.router;
  router.set_map(play.walkable());
  const agents::Router::Answer answer = router.search({from, to, radius, barred_links});
  call.charge(cost_of_adding + cost_of_a_node * (answer.effort + std::ssize(answer.points)));
  if (answer.points.empty()) return call.give_nil();
  call.give_list();
  double cells = 0;
  Vec2 last = from;
  for (const Vec2 point : answer.points) {
    cells += distance(std::exchange(last, point), point);
    call.give(point);
    call.add_to_list();
  }
  for (const path::TakenLink& taken : answer.links)
    cells += taken.link.cost - distance(centre_of(taken.link.from), centre_of(taken.link.to));
  call.give(cells);
}

void measure_walk(Call& call) {
  constexpr int cost_of_asking = 30;
  constexpr int instructions_a_cell = 2;
  call.charge(cost_of_asking);
  Play& play = play_of(call);
  const Map& map = play.walkable();
  const Cell from = cell_at(read_place(call));
  const Cell goal = cell_at(read_place(call));
  if (map.empty()) return call.give(length(centre_of(goal - from)));
  if (!map.is_open(from) || !map.is_open(goal)) return call.give_nil();
  if (std::exchange(play.paid_goal, goal) != goal)
    call.charge(static_cast<std::int64_t>(map.cell_count()) * instructions_a_cell);
  play.scratch.finder.set_map(map);
  const path::SearchGrid& grid = play.scratch.finder.grid();
  auto& walks = play.c.scratch.walks;
  if (walks.map != map || walks.goal != goal)
    walks = {map, goal, path::distances(grid, goal, path::Travel::inward)};
  const path::Cost cost = walks.costs[grid.index_of(from)];
  cost == path::infinite_cost ? call.give_nil() : call.give(path::to_cells(cost));
}

void test_line(Call& call) {
  const Vec2 from = read_place(call);
  const Vec2 to = read_place(call);
  call.charge(static_cast<int>(distance(from, to)));
  call.give(agents::is_line_clear(play_of(call).opaque(), from, to));
}

void read_cost(Call& call) {
  const Play& play = play_of(call);
  const Cell cell = cell_at(read_place(call));
  call.give(play.is_floor(cell) ? std::max(play.walkable().at(cell), ground) : wall);
}

void paint_cell(Call& call) {
  constexpr int cells_an_instruction = 16;
  Play& play = shaping(call);
  const Cell cell = cell_at(read_place(call));
  const auto terrain = static_cast<Terrain>(call.number_within(wall, dearest_terrain));
  play.c.map.check_contains(cell);
  if (play.c.map.at(cell) == terrain) return;
  // Its tables are then made anew.
  call.charge(cost_of_adding + static_cast<std::int64_t>(play.c.map.cell_count()) / cells_an_instruction);
  play.c.map.paint(cell, terrain);
  play.paid_goal.reset();
  play.refresh();
}

/// Each part's chance is in proportion to its size, so that all cells are equally likely.
Bounds random_part_of(const agents::Area& zone, Random& random) {
  if (zone.parts.empty()) return zone.box;
  double left = random.uniform(0, zone.extent());
  for (const agents::AreaPart& part : zone.parts) {
    left -= agents::Area{part.bounds()}.extent();
    if (left < 0) return part.bounds();
  }
  return zone.parts.back().bounds();
}

bool is_open(Play& play, Cell cell) {
  return play.c.map.empty() ? play.is_floor(cell) : play.opaque().is_open(cell);
}

/// It looks at every cell of the zone, and each open one is equally likely.
std::optional<Cell> draw_open_cell(Play& play, const agents::Area& zone, Random& random) {
  const Bounds centres = zone.box.grown(-0.5);
  const agents::AreaPart whole{cell_at(centres.min), cell_at(centres.max)};
  std::optional<Cell> drawn;
  int open_cells = 0;
  for (const agents::AreaPart& part : zone.parts.empty() ? std::span(&whole, 1) : zone.parts) {
    for (int y = part.first.y; y <= part.last.y; ++y) {
      for (int x = part.first.x; x <= part.last.x; ++x) {
        if (!is_open(play, {x, y})) continue;
        ++open_cells;
        if (random.below(open_cells) == 0) drawn = Cell{x, y};
      }
    }
  }
  return drawn;
}

void pick_floor(Call& call) {
  constexpr int tries = 200;
  constexpr int cells_an_instruction = 4;
  Play& play = changing(call);
  agents::Area zone{play.bounds()};
  if (!call.skips()) zone = find_named("zone", call.text(), play.cast.scenery.marks)->area();
  Random& random = *play.random_of(call.running_for());
  call.charge(tries * (1 + std::ssize(zone.parts)));
  for (int tried = 0; tried < tries; ++tried) {
    const Bounds area = random_part_of(zone, random);
    const double x = random.uniform(area.min.x, area.max.x);
    const Cell cell = cell_at({x, random.uniform(area.min.y, area.max.y)});
    if (is_open(play, cell)) return call.give(centre_of(cell));
  }
  // Floor is scarce, as in a robot's map that is mostly unknown space.
  call.charge(static_cast<std::int64_t>(zone.extent()) / cells_an_instruction);
  const std::optional<Cell> found = draw_open_cell(play, zone, random);
  if (!found) return call.give_nil();
  call.give(centre_of(*found));
}

void sound_noise(Call& call) {
  Play& play = changing(call);
  const Vec2 place = read_place(call);
  const double loudness = call.number_within(0, agents::Earshot::loudest);
  call.charge(cost_of_adding + static_cast<int>(10 * loudness * loudness));
  play.make_noise(place, loudness, nobody);
}

constexpr int cost_of_a_key = 40;

void read_shared_key(Call& call) {
  call.charge(cost_of_a_key);
  const Play& play = play_of(call);
  const bt::Keys& keys = play.c.forest->shared_keys;
  give_datum(call, play.c.state.minds.shared[index_of_key(keys, call.text())].value);
}

void write_shared_key(Call& call) {
  call.charge(cost_of_a_key);
  Play& play = changing(call);
  const bt::Keys& keys = play.c.forest->shared_keys;
  const std::string& name = keys[index_of_key(keys, call.text())].name;
  play.c.state.minds.set_key(play.tree_context(), nobody, name, bt::datum_from(call.value()));
}

void change_stance(Call& call) {
  Play& play = shaping(call);
  call.charge(cost_of_adding * (1 + std::ssize(play.cast.characters()) / 8));
  const auto team = static_cast<int>(call.number_within(0, agents::team_count - 1));
  const auto other = static_cast<int>(call.number_within(0, agents::team_count - 1));
  play.cast.set_stance(
      team, other,
      static_cast<agents::Stance>(index_of_name("stance", call.text(), enum_names(agents::Stance{}))));
}

void end_the_game(Call& call) {
  State& state = shaping(call).c.state;
  state.ending = call.skips() ? "" : read_words(call);
  state.is_over = true;
}

}  // namespace

Members world_members() {
  using script::of_world;
  constexpr bool is_steady = true;
  return {
      {of_world, "tick", "integer", "The number of the current tick. 60 ticks are one second.",
       [](Call& call) { call.give(play_of(call).c.tick); }, nullptr, is_steady},
      {of_world, "time", "number", "The time since tick 0, in seconds.",
       [](Call& call) { call.give(static_cast<double>(play_of(call).c.tick) / sim::ticks_per_second); }},
      {of_world, "dt", "number", "The length of one tick, in seconds.",
       [](Call& call) { call.give(sim::tick_seconds); }, nullptr, is_steady},
      {of_world, "hour", "number", "The time of day, from 0 up to 24.",
       [](Call& call) { call.give(play_of(call).hour()); }},
      {of_world, "width", "integer", "The width of the map, in cells.",
       [](Call& call) { call.give(static_cast<int>(play_of(call).bounds().size().x)); }},
      {of_world, "height", "integer", "The height of the map, in cells.",
       [](Call& call) { call.give(static_cast<int>(play_of(call).bounds().size().y)); }},
      {of_world, "team", "integer?", "In a hand-in, the team that it plays for. In any other script, nil.",
       [](Call& call) {
         const int team = play_of(call).parties().owner;
         team != script::the_rules ? call.give(team) : call.give_nil();
       }},
      {of_world, "params", "table<string, any>", "The values of the parameters, by name.",
       [](Call& call) { call.give_params(); }, nullptr, is_steady},
      {of_world, "memory", "table",
       "A table for data that must last from tick to tick. It can hold numbers, strings, booleans, agents, "
       "the script's constants, and tables and objects made of those.",
       [](Call& call) { call.give_memory(script::the_world); },
       [](Call& call) { call.replace_memory(script::the_world); }, is_steady},
      {of_world, "agents", "fun(team?: integer): agent[]",
       "Returns all agents, or those of one team, oldest first. A hand-in that names no team gets its own "
       "team.",
       list_agents},
      {of_world, "agent", "fun(name: string): agent?", "Returns the agent of that name, or nil.", find_agent},
      {of_world, "near", "fun(place: Place, range: number, team?: integer): agent[]",
       "Returns the agents within range of a place, nearest first, ignoring walls.", list_near},
      {of_world, "spawn", "fun(fields: Spawn): agent",
       "Adds an agent, and returns it. Its tree starts in the next tick. Only in the playground.",
       spawn_agent},
      {of_world, "is_wall", "fun(place: Place): boolean",
       "Returns whether a place is in a wall, in a locked door, or off the map.",
       [](Call& call) { call.give(!play_of(call).is_floor(cell_at(read_place(call)))); }},
      {of_world, "cost", "fun(place: Place): integer",
       "Returns the cost of entering the cell at a place, from 1 to 9, or 0 for a wall.", read_cost},
      {of_world, "set_cost", "fun(place: Place, cost: integer)",
       "Sets the cost of a cell, from 1 to 9. A cost of 0 makes a wall. Only in the playground.", paint_cell},
      {of_world, "random_floor", "fun(zone?: string): Point?",
       "Returns the centre of a random floor cell, in a zone or anywhere on the map, or nil if it finds "
       "none.",
       pick_floor},
      {of_world, "can_see", "fun(from: Place, to: Place): boolean",
       "Returns whether the line between two places is clear of walls and shut doors.", test_line},
      {of_world, "path",
       "fun(from: Place, to: Place, radius?: number, barred_links?: string): Point[]?, number?",
       "Returns a path for a body of that radius, and the path's length in cells, or nil if there is none. A "
       "link adds its cost to the length.",
       find_path},
      {of_world, "walk", "fun(from: Place, to: Place): number?",
       "Returns the cost of the cheapest path between two places, or nil if there is none. Repeated calls "
       "with the same destination are very fast.",
       measure_walk},
      {of_world, "noise", "fun(place: Place, loudness: number)",
       "Makes a noise that every team can hear. The loudness is how far it carries, in cells.", sound_noise},
      {of_world, "get", "fun(key: string): any",
       "Reads a blackboard key that all trees share, such as \"$alarm\".", read_shared_key},
      {of_world, "set", "fun(key: string, value: any)",
       "Writes a shared blackboard key. Writing nil unsets the key.", write_shared_key},
      {of_world, "set_stance", R"(fun(team: integer, other: integer, stance: "hostile"|"neutral"|"allied"))",
       "Makes two teams hostile, neutral or allied. Only in the playground.", change_stance},
      {of_world, "finish", "fun(text?: string)",
       "Ends the game, and shows the text as a banner. The metric over becomes 1, and everything stops. Only "
       "in the playground.",
       end_the_game}};
}

}  // namespace sandpit::runtime::lua
