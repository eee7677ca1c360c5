#include "sandpit/core/runtime/placing.hpp"

#include <unordered_map>
#include <unordered_set>

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/edit/rename.hpp"
#include "sandpit/core/grid/polygon.hpp"

namespace sandpit::runtime {
namespace {

using agents::Mark;

Vec2 on_the_map(const Map& map, Vec2 at, bool snaps) {
  if (snaps) return map.bounds().grown(-0.5).clamp(at);
  if (!map.bounds().contains(at)) map.check_contains(cell_at(at));
  return at;
}

Vec2 on_the_floor(Play& play, Vec2 at, const Placement& placement, std::string_view name) {
  const Map& map = play.walkable();
  at = on_the_map(map, at, placement.snaps);
  if (map.is_open(cell_at(at))) return at;
  if (placement.snaps) return centre_of(map.nearest_open(cell_at(at)).value_or(cell_at(at)));
  play.print(cat("Warning: ", quote(name), " is placed in a wall, at ", plain_text(value_of(at))));
  return at;
}

/// The top left cell and the bottom right one.
std::pair<Cell, Cell> corners_on(const Map& map, Cell from, Cell to, bool snaps) {
  from = cell_at(on_the_map(map, centre_of(from), snaps));
  to = cell_at(on_the_map(map, centre_of(to), snaps));
  return {{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
}

/// Throws InputError unless the polygon holds the centre of a cell.
std::vector<CellBox> cells_within(const Value& points, const Map& map) {
  constexpr std::size_t most_corners = 1000;
  constexpr std::size_t most_parts = 20'000;  // Each test of a place looks at them all.
  std::vector<Vec2> corners;
  std::ranges::transform(points.as_array(), std::back_inserter(corners), point_from);
  if (corners.size() < 3 || corners.size() > most_corners)
    throw InputError(
        cat("a polygon has from 3 to ", most_corners, " corners, and this has ", corners.size()));
  std::vector<CellBox> boxes = cells_in_polygon(corners, {map.width(), map.height()});
  if (boxes.empty()) throw InputError("the polygon holds the centre of no cell of the map");
  if (boxes.size() > most_parts)
    throw InputError(cat("the polygon is too ragged: its cells make over ", most_parts, " rectangles"));
  return boxes;
}

/// In a random order, and a body's width apart while there are enough of those.
std::vector<Cell> floor_within(const Map& map, Cell first, Cell last, double radius, Random& random) {
  const int spacing = std::max(static_cast<int>(std::ceil(2 * radius)), 1);
  std::array<std::vector<Cell>, 2> cells;  // Those on the spacing, and the rest.
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const bool is_spaced = (x - first.x) % spacing == 0 && (y - first.y) % spacing == 0;
      if (map.is_open({x, y})) cells[is_spaced ? 0 : 1].push_back({x, y});
    }
  }
  for (std::vector<Cell>& some : cells) random.shuffle(some);
  cells[0].insert(cells[0].end(), cells[1].begin(), cells[1].end());
  return std::move(cells[0]);
}

void check_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  if (trim(name).empty()) throw InputError("a thing needs a name");
  if (name.size() > longest) throw InputError(cat("a name has at most ", longest, " bytes"));
}

struct MemberName {
  std::string numbered;
  std::string given;  ///< The same, unless the member has been renamed.
};

/// By the numbered name that each takes the place of.
using GivenNames = std::unordered_map<std::string, std::string>;

std::unordered_set<std::string> names_of_agents(const State& state) {
  std::unordered_set<std::string> names;
  for (const agents::Character& character : state.cast.characters()) names.insert(character.name);
  return names;
}

GivenNames given_names(const State& state, const Value& names) {
  GivenNames given;
  if (names.is_null()) return given;
  std::unordered_set<std::string> taken = names_of_agents(state);
  for (const auto& [numbered, value] : names.as_object()) {
    const std::string& name = value.as_text();
    check_name(name);
    const bool is_new = taken.insert(name).second;
    if (!is_new || state.cast.scenery.has(name))
      throw InputError(cat("something is called ", quote(name), " already"));
    given.emplace(numbered, name);
  }
  return given;
}

/// For a group: the stem and a number, for each of the first `count` numbers that are free.
std::vector<MemberName> member_names(const State& state, const std::string& stem, int count,
                                     const GivenNames& given) {
  std::unordered_set<std::string> taken = names_of_agents(state);
  for (const Role& role : state.roles) taken.insert(role.first_name);
  for (const auto& names : given) taken.insert(names.second);
  std::vector<MemberName> names;
  for (int number = 1; std::ssize(names) < count; ++number) {
    const std::string name = cat(stem, " ", number);
    if (const auto other = given.find(name); other != given.end()) {
      names.push_back({name, other->second});
    } else if (!taken.contains(name) && !state.cast.scenery.has(name)) {
      names.push_back({name, name});
    }
  }
  check_name(names.back().numbered);
  return names;
}

}  // namespace

void check_new_name(const State& state, std::string_view name) {
  check_name(name);
  if (state.taken_names.has(state, std::string(name)))
    throw InputError(cat("something is called ", quote(name), " already"));
}

std::string name_for(const State& state, const std::string& wanted, std::string_view stem, int first) {
  std::string name = wanted.empty() ? state.taken_names.first_free(state, stem, first) : wanted;
  check_new_name(state, name);
  return name;
}

void check_exists(const State& state, std::string_view name) {
  if (state.has_thing(name)) return;
  const agents::Scenery& scenery = state.cast.scenery;
  Names known = names_of(state.cast.characters());
  for (const Names& more : {names_of(scenery.marks), names_of(scenery.doors), names_of(scenery.items)})
    known.insert(known.end(), more.begin(), more.end());
  throw InputError(unknown_name("thing", name, known));
}

std::string add_item(State& state, const std::string& name, const std::string& kind, Vec2 at) {
  constexpr std::size_t most_items = 10'000;
  agents::Scenery& scenery = state.cast.scenery;
  if (scenery.items.size() >= most_items)
    throw InputError(cat("there can be at most ", most_items, " items"));
  const std::string chosen = name_for(state, name, kind.empty() ? "item" : kind, scenery.next_item_id + 1);
  scenery.items.push_back({scenery.next_item_id++, chosen, kind, at, at});
  return chosen;
}

void edit_whole(Context c, const std::function<void(Play&)>& edit) {
  State before = c.state;
  Play play(c);
  try {
    c.state.troubles.clear();
    edit(play);
  } catch (const InputError&) {
    c.state = std::move(before);
    throw;
  }
  if (play.minds_are_stale) play.match_minds();
  play.finish();
}

void Playground::apply(Context c, const Spawn& command) {
  Play play(c);
  const std::string name =
      name_for(c.state, command.label, "agent", static_cast<int>(c.state.roles.size()) + 1);
  play.renew_mind(
      play.add_agent(name, on_the_floor(play, command.at, command, name), command.casting, command.keys));
}

void Playground::apply(Context c, const SpawnGroup& command) {
  edit_whole(c, [&command](Play& play) {
    const std::string stem = command.label.empty() ? "agent" : command.label;
    const auto [first, last] = corners_on(play.c.map, command.from, command.to, command.snaps);
    Random random(hash_combine(hash_bytes(stem.data(), stem.size()), play.c.seed));
    const std::vector<Cell> cells =
        floor_within(play.walkable(), first, last, command.casting.traits.radius, random);
    int count = command.count;
    if (std::cmp_less(cells.size(), count)) {
      const std::string problem =
          cat("that rectangle has only ", cells.size(), " cells of floor, for ", count, " agents");
      if (!command.snaps) throw InputError(problem);
      play.print(cat("Warning: ", quote(stem), ": ", problem));
      count = static_cast<int>(cells.size());
    }
    if (count == 0) return;
    const GivenNames given =
        at_place(sim::member_names_field, [&] { return given_names(play.c.state, command.names); });
    const std::vector<MemberName> names = member_names(play.c.state, stem, count, given);
    for (int i = 0; i < count; ++i) {
      play.add_agent(names[i].numbered, centre_of(cells[i]), command.casting, command.keys);
      if (names[i].given == names[i].numbered) continue;
      play.cast.characters().back().name = names[i].given;
      play.c.state.roles.back().first_name = names[i].numbered;
      play.c.state.taken_names.clear();
    }
  });
}

void Playground::apply(Context c, const PlacePoint& command) {
  Play play(c);
  const std::string name = name_for(c.state, command.label, "point");
  c.state.cast.scenery.marks.push_back(
      {name, Mark::Kind::point, {on_the_floor(play, command.at, command, name)}});
}

void Playground::apply(Context c, const PlaceRoute& command) {
  Play play(c);
  Mark route{name_for(c.state, command.label, "route"), Mark::Kind::route, {}, command.loops};
  at_place("points", [&] {
    for (const Value& point : command.points.as_array())
      route.points.push_back(on_the_floor(play, point_from(point), command, route.name));
    if (route.points.empty()) throw InputError("a route needs at least one");
  });
  c.state.cast.scenery.marks.push_back(std::move(route));
}

void Playground::apply(Context c, const AddWaypoint& command) {
  Mark* route = agents::named(c.state.cast.scenery.marks, command.label);
  if (route == nullptr || route->kind != Mark::Kind::route)
    return apply(c, PlaceRoute{{command.label, command.snaps}, Value::Array{value_of(command.at)}});
  Play play(c);
  route->points.push_back(on_the_floor(play, command.at, command, route->name));
}

void Playground::apply(Context c, const PlaceZone& command) {
  const auto [first, last] = corners_on(c.map, command.from, command.to, command.snaps);
  c.state.cast.scenery.marks.push_back({.name = name_for(c.state, command.label, "zone"),
                                        .kind = Mark::Kind::zone,
                                        .points = {centre_of(first), centre_of(last)},
                                        .colour = command.colour});
}

void Playground::apply(Context c, const PlacePolygonZone& command) {
  const std::vector<CellBox> boxes = at_place("points", [&] { return cells_within(command.points, c.map); });
  Mark zone{
      .name = name_for(c.state, command.label, "zone"), .kind = Mark::Kind::zone, .colour = command.colour};
  Cell first = boxes.front().min;
  Cell last = first;
  for (const CellBox& box : boxes) {
    const agents::AreaPart part{box.min, box.end - Cell{1, 1}};
    first = {std::min(first.x, part.first.x), std::min(first.y, part.first.y)};
    last = {std::max(last.x, part.last.x), std::max(last.y, part.last.y)};
    if (boxes.size() > 1) zone.parts.push_back(part);
  }
  zone.points = {centre_of(first), centre_of(last)};
  c.state.cast.scenery.marks.push_back(std::move(zone));
}

void Playground::apply(Context c, const PlaceDoor& command) {
  const auto [first, last] = corners_on(c.map, command.from, command.to, command.snaps);
  if (std::max(last.x - first.x, last.y - first.y) >= agents::Door::widest)
    throw InputError(cat("a door is at most ", agents::Door::widest, " cells wide"));
  const DoorSettings& settings = command.settings;
  c.state.cast.scenery.doors.push_back({name_for(c.state, command.label, "door"), first, last, settings.state,
                                        settings.key, settings.shuts_after});
}

void Playground::apply(Context c, const PlaceItem& command) {
  Play play(c);
  add_item(c.state, command.label, command.kind, on_the_floor(play, command.at, command, command.label));
  c.state.cast.scenery.items.back().colour = command.colour;
}

}  // namespace sandpit::runtime
