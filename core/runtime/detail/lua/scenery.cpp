#include "sandpit/core/runtime/detail/lua/members.hpp"
#include "sandpit/core/runtime/placing.hpp"

// The world's marks, doors, items and layers.
namespace sandpit::runtime::lua {
namespace {

constexpr int cost_of_an_item = 200;

template <class Things>
auto& read_named(Call& call, const char* kind, Things& things) {
  call.charge(std::ssize(things));
  return things[find_named(kind, call.text(), things) - things.data()];
}

agents::Scenery& scenery_of(const Call& call) { return play_of(call).cast.scenery; }

void list_points(Call& call) {
  const agents::Mark& mark = read_named(call, "route", scenery_of(call).marks);
  call.charge(std::ssize(mark.points));
  call.give_list();
  for (const Vec2 point : mark.points) {
    call.give(point);
    call.add_to_list();
  }
}

void test_zone(Call& call) {
  const Vec2 place = read_place(call);
  const agents::Area zone = read_named(call, "zone", scenery_of(call).marks).area();
  call.charge(std::ssize(zone.parts));
  call.give(zone.contains(place));
}

void read_door(Call& call) {
  const agents::Door::State state = read_named(call, "door", scenery_of(call).doors).state;
  call.give(enum_names(state)[static_cast<int>(state)]);
}

void write_door(Call& call) {
  Play& play = changing(call);
  agents::Door& door = read_named(call, "door", play.cast.scenery.doors);
  const auto state =
      static_cast<agents::Door::State>(index_of_name("state", call.text(), enum_names(door.state)));
  if (state != door.state) call.charge(cost_of_adding + std::ssize(play.c.state.roles));
  call.give(play.set_door(door, state, nullptr));
  play.paid_goal.reset();
}

Value item_value(const agents::Item& item) {
  Value table = point_value(item.position);
  table.set("name", item.name);
  table.set("kind", item.kind);
  table.set("home", point_value(item.home));
  if (item.carrier != nobody) table.set("carrier", bt::datum_value(bt::AgentId{item.carrier}));
  return table;
}

void find_item(Call& call) {
  call.charge(cost_of_an_item + std::ssize(scenery_of(call).items));
  const agents::Item* item = agents::named(scenery_of(call).items, call.text());
  call.give_value(item != nullptr ? item_value(as_known(call, *item)) : Value());
}

void list_items(Call& call) {
  const std::string_view kind = call.skips() ? "" : call.text();
  call.charge(cost_of_an_item * std::ssize(scenery_of(call).items));
  call.give_list();
  for (const agents::Item& item : scenery_of(call).items) {
    if (!item.answers_to(kind)) continue;
    call.give_value(item_value(as_known(call, item)));
    call.add_to_list();
  }
}

void place_item(Call& call) {
  Play& play = shaping(call);
  call.charge(cost_of_adding + std::ssize(play.c.state.roles) + std::ssize(play.cast.scenery.items));
  const Vec2 place = read_place(call);
  const std::string kind = call.skips() ? "" : read_words(call);
  call.give(add_item(play.c.state, call.skips() ? "" : read_words(call), kind, place));
}

void move_item(Call& call) {
  agents::Item& item = read_named(call, "item", changing(call).cast.scenery.items);
  item.position = call.skips() ? item.home : read_place(call);
  item.carrier = nobody;
}

void remove_item(Call& call) {
  std::vector<agents::Item>& items = changing(call).cast.scenery.items;
  items.erase(items.begin() + (&read_named(call, "item", items) - items.data()));
  changing(call).c.state.taken_names.clear();
}

void check_has_cells(const Play& play) {
  if (play.c.map.empty()) throw InputError("this scene has no map, so it has no layers; use world.memory");
}

terrain::Layer& read_layer_to_paint(Call& call) {
  constexpr std::size_t most_cells = std::size_t{1} << 26;
  constexpr std::size_t most_layers = 64;
  Play& play = changing(call);
  check_has_cells(play);
  std::vector<agents::NamedLayer>& layers = play.cast.scenery.layers;
  const std::string name = read_words(call);
  if (agents::NamedLayer* known = agents::named(layers, name)) return known->values;
  if (layers.size() == most_layers || (layers.size() + 1) * play.c.map.cell_count() > most_cells)
    throw InputError(
        cat("there can be at most ", most_layers, " layers, with ", most_cells, " cells in all"));
  layers.push_back({name, terrain::Layer(play.c.map)});
  return layers.back().values;
}

float read_layer_value(Call& call) {
  constexpr double largest = 1e30;
  return static_cast<float>(call.number_within(-largest, largest));
}

void read_layer(Call& call) {
  Play& play = play_of(call);
  check_has_cells(play);
  const std::string_view name = call.text();
  const Cell cell = cell_at(read_place(call));
  if (const agents::NamedLayer* painted = agents::named(play.cast.scenery.layers, name))
    return call.give(double{painted->values.at(cell)});
  const Names& built_in = agents::Atlas::names;
  if (std::ranges::count(built_in, name) == 0) {
    Names known = names_of(play.cast.scenery.layers);
    known.insert(known.end(), built_in.begin(), built_in.end());
    throw InputError(unknown_name("layer", name, known) + " set_layer or fill_layer makes a new one.");
  }
  const auto kind = static_cast<agents::Atlas::Kind>(index_of_name("layer", name, built_in));
  call.give(play.walkable().contains(cell) ? play.scratch.atlas.value(play.walkable(), kind, cell) : 0.0);
}

void write_layer(Call& call) {
  terrain::Layer& layer = read_layer_to_paint(call);
  const Cell cell = cell_at(read_place(call));
  const float value = read_layer_value(call);
  if (play_of(call).c.map.is_open(cell)) layer[cell] = value;
}

void fill_layer(Call& call) {
  constexpr int cells_an_instruction = 4;
  terrain::Layer& layer = read_layer_to_paint(call);
  call.charge(std::ssize(layer.values) / cells_an_instruction);
  std::ranges::fill(layer.values, read_layer_value(call));
  layer.conform(play_of(call).c.map);
}

void draw_painted(Call& call) {
  constexpr int cost = 1'000'000;
  const Play& play = play_of(call);
  const agents::NamedLayer* layer = agents::named(play.cast.scenery.layers, call.text());
  const sim::Color color = script::read_color(call);
  if (layer == nullptr) return;  // It is not painted yet.
  const float high = call.skips() ? layer->values.peak() : static_cast<float>(call.number_within(0, 1e30));
  script::pen_of(call, cost)
      .field(play.c.map, {sim::Ramp::tint, 0, std::max(high, 1e-6F), color},
             [layer](Cell cell) { return layer->values.at(cell); });
}

}  // namespace

Members scenery_members() {
  using script::of_world;
  return {
      {of_world, "has", "fun(name: string): boolean",
       "Returns whether an agent or any other thing has that name.",
       [](Call& call) {
         const std::string_view name = call.text();
         const agents::Character* agent = play_of(call).find(name);
         call.give(scenery_of(call).has(name) || play_of(call).has_place(name) ||
                   (agent != nullptr && is_known(call, agent->id)));
       }},
      {of_world, "place", "fun(place: Place): Point",
       "Returns the position of a thing. For a zone, that is its centre.",
       [](Call& call) { call.give(read_place(call)); }},
      {of_world, "route", "fun(name: string): Point[]",
       "Returns the waypoints of a route, or the two corner cells of a zone.", list_points},
      {of_world, "in_zone", "fun(place: Place, zone: string): boolean",
       "Returns whether a place lies in the zone.", test_zone},
      {of_world, "door", "fun(name: string): DoorState", "Returns whether the door is open, shut or locked.",
       read_door},
      {of_world, "set_door", "fun(name: string, state: DoorState): boolean",
       "Opens, shuts or locks a door. Returns false if the door cannot close because an agent stands in it.",
       write_door},
      {of_world, "item", "fun(name: string): Item?",
       "Returns a description of the item of that name, or nil.", find_item},
      {of_world, "items", "fun(kind?: string): Item[]", "Returns all items, or only those of one kind.",
       list_items},
      {of_world, "add_item", "fun(place: Place, kind?: string, name?: string): string",
       "Adds an item, and returns its name. Only in the playground.", place_item},
      {of_world, "move_item", "fun(name: string, place?: Place)",
       "Moves an item to a place, taking it from any agent that carries it. Without a place, the item "
       "returns to where it was first placed.",
       move_item},
      {of_world, "remove_item", "fun(name: string)", "Removes an item from the scene.", remove_item},
      {of_world, "layer", "fun(name: string, place: Place): number",
       "Returns a layer's value at a place. The layer is openness, visibility, chokepoints, or one that a "
       "script has painted.",
       read_layer},
      {of_world, "set_layer", "fun(name: string, place: Place, value: number)",
       "Sets the value of one cell in a layer, and creates the layer if needed. GoToBest and PlaceTest can "
       "read the layer.",
       write_layer},
      {of_world, "fill_layer", "fun(name: string, value: number)",
       "Sets every floor cell of a layer to one value, and creates the layer if needed.", fill_layer}};
}

Members painted_members() {
  return {{script::of_draw, "layer", "fun(name: string, colour?: Colour, opacity?: number, high?: number)",
           "Tints the floor by the values of a layer made with world.set_layer. 0 is transparent, and high "
           "is the full colour. By default, high is the layer's largest value.",
           draw_painted}};
}

}  // namespace sandpit::runtime::lua
