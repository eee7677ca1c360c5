#include "sandpit/core/runtime/placing.hpp"
#include "scenes/playground/playground.hpp"

// Selecting, moving, copying and deleting what has been placed.
namespace sandpit::scenes::playground {
namespace {

using agents::named;

Bounds round_about(Vec2 centre, double radius) { return Bounds{centre, centre}.grown(radius); }

Vec2 anchor_of(Play& play, std::string_view name) {
  const agents::Scenery& scenery = play.cast.scenery;
  if (const agents::Mark* mark = named(scenery.marks, name)) return mark->points.front();
  if (const agents::Door* door = named(scenery.doors, name)) return centre_of(door->first);
  if (const agents::Item* item = named(scenery.items, name)) return item->position;
  return play.cast.body_of(*play.find(name)).position;
}

Names existing(const State& state, const Value& things) {
  Names names = at_place("name", [&things] { return sim::names_from(things); });
  for (const std::string& name : names) check_exists(state, name);
  return names;
}

/// The nearest step to `by` that keeps the box between the centres of the map's outermost cells.
Vec2 kept_on(const Map& map, Bounds box, Vec2 by) {
  const Bounds room = map.bounds().grown(-0.5);
  const auto kept = [](double step, double least, double most) {
    return std::max(std::min(step, most), least);
  };
  return {kept(by.x, room.min.x - box.min.x, room.max.x - box.max.x),
          kept(by.y, room.min.y - box.min.y, room.max.y - box.max.y)};
}

/// Zones and doors move by whole cells.
void shift(Play& play, std::string_view name, Vec2 by) {
  agents::Scenery& scenery = play.cast.scenery;
  const Map& map = play.c.map;
  const Vec2 cells = centre_of(cell_at(by));
  const auto moved = [&](Vec2 point) { return point + kept_on(map, {point, point}, by); };
  if (agents::Mark* mark = named(scenery.marks, name)) {
    const bool is_zone = mark->kind == agents::Mark::Kind::zone;
    const Vec2 step =
        is_zone ? kept_on(map, mark->bounds().grown(-0.5), cells) : kept_on(map, mark->bounds(), by);
    for (Vec2& point : mark->points) point += step;
    for (agents::AreaPart& part : mark->parts) part = {part.first + cell_at(step), part.last + cell_at(step)};
  } else if (agents::Door* door = named(scenery.doors, name)) {
    const Cell step = cell_at(kept_on(map, door->bounds().grown(-0.5), cells));
    door->first = door->first + step;
    door->last = door->last + step;
  } else if (agents::Item* item = named(scenery.items, name)) {
    item->position = item->home = moved(item->position);
    item->carrier = nobody;
    // Everyone knows where an item was placed, so nobody goes on looking for it where it was.
    for (agents::Character& character : play.cast.characters()) character.memory.forget(item->sighting_id());
  } else {
    play.cast.place(play.find(name)->id, moved(anchor_of(play, name)));
  }
}

void move_grip(Play& play, const std::string& name, int grip, Vec2 to) {
  agents::Mark* mark = named(play.cast.scenery.marks, name);
  if (mark == nullptr || !mark->parts.empty() || grip >= std::ssize(mark->points))
    throw InputError(cat(quote(name), " has no point ", grip));
  to = play.c.map.bounds().grown(-0.5).clamp(to);
  mark->points[grip] = mark->kind == agents::Mark::Kind::zone ? centre_of(cell_at(to)) : to;
}

template <class Things>
bool copy_among(Things& things, std::string_view name, const std::string& new_name) {
  const auto* original = named(things, name);
  if (original == nullptr) return false;
  auto copy = *original;
  copy.name = new_name;
  things.push_back(std::move(copy));
  return true;
}

void copy_thing(Play& play, const std::string& name, const std::string& new_name) {
  agents::Scenery& scenery = play.cast.scenery;
  check_new_name(play.c.state, new_name);
  if (copy_among(scenery.marks, name, new_name) || copy_among(scenery.doors, name, new_name)) return;
  if (const agents::Item* item = named(scenery.items, name)) {
    const agents::Item copied = *item;
    add_item(play.c.state, new_name, copied.kind, copied.position);
    scenery.items.back().colour = copied.colour;
    return;
  }
  const agents::Character& original = *play.find(name);
  const Role& role = play.c.state.role_of(original);
  play.add_agent(new_name, anchor_of(play, name),
                 {.tree = role.tree,
                  .traits = original.traits,
                  .appearance = role.appearance,
                  .barred_links = play.cast.body_of(original).barred_links},
                 role.keys);
}

}  // namespace

std::vector<sim::Thing> Scene::things(ConstContext c) {
  constexpr double marker_radius = 0.4;
  const agents::Cast& cast = c.state.cast;
  std::vector<sim::Thing> all;
  for (const agents::Character& character : cast.characters()) {
    const Vec2 at = cast.body_of(character).position;
    all.push_back({.name = character.name,
                   .kind = "agent",
                   .bounds = round_about(at, character.traits.radius),
                   .at = at,
                   .agent = character.id});
  }
  for (const agents::Mark& mark : cast.scenery.marks) {
    const bool is_point = mark.kind == agents::Mark::Kind::point;
    const Vec2 at = mark.points.front();
    all.push_back({mark.name, enum_names(mark.kind)[static_cast<int>(mark.kind)],
                   is_point ? round_about(at, marker_radius) : mark.bounds(), at,
                   is_point || !mark.parts.empty() ? std::vector<Vec2>() : mark.points,
                   mark.kind == agents::Mark::Kind::route});
  }
  for (const agents::Door& door : cast.scenery.doors)
    all.push_back({door.name, "door", door.bounds(), centre_of(door.first)});
  for (const agents::Item& item : cast.scenery.items) {
    const double radius = item.carrier == nobody ? marker_radius : 0;  // So that a click selects its carrier.
    all.push_back({item.name, "item", round_about(item.position, radius), item.position});
  }
  return all;
}

void Scene::apply(Context c, const sim::MoveThings& command) {
  const Names names = existing(c.state, command.things);
  Play play(c);
  if (command.grip >= 0) return move_grip(play, names.front(), command.grip, command.at);
  const Vec2 by = command.at - anchor_of(play, names.front());
  for (const std::string& name : names) shift(play, name, by);
}

void Scene::apply(Context c, const sim::CopyThings& command) {
  const Names names = existing(c.state, command.things);
  const Names copies = at_place("as", [&command] { return sim::names_from(command.copies); });
  if (copies.size() != names.size()) throw InputError("as: give one new name for each thing");
  edit_whole(c, [&](Play& play) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      copy_thing(play, names[i], copies[i]);
      shift(play, copies[i], command.by);
    }
  });
}

void Scene::apply(Context c, const sim::DeleteThings& command) {
  const Names names = existing(c.state, command.things);
  edit_whole(c, [&names](Play& play) {
    agents::Scenery& scenery = play.cast.scenery;
    for (const std::string& name : names) {
      const auto has_name = [&name](const auto& thing) { return thing.name == name; };
      std::erase_if(scenery.marks, has_name);
      std::erase_if(scenery.doors, has_name);
      std::erase_if(scenery.items, has_name);
      if (const agents::Character* character = play.find(name))
        play.c.state.role_of(*character).is_leaving = true;
    }
    play.c.state.taken_names.clear();
    play.reap();
  });
}

}  // namespace sandpit::scenes::playground
