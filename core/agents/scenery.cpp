#include "sandpit/core/agents/scenery.hpp"

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/grid/shapes.hpp"

namespace sandpit::agents {
namespace {

void check_point(Vec2 point) { point_from(value_of(point)); }

}  // namespace

const Names& enum_names(Colour /*any*/) {
  static const Names names{"usual", "ink",    "grey",   "blue", "sky",
                           "green", "yellow", "orange", "red",  "purple"};
  return names;
}

const Names& enum_names(Look /*any*/) {
  static const Names names{"disc", "square", "diamond", "triangle", "ring"};
  return names;
}

Bounds Mark::bounds() const {
  Bounds all{points.front(), points.front()};
  for (const Vec2 point : points) {
    all.min = {std::min(all.min.x, point.x), std::min(all.min.y, point.y)};
    all.max = {std::max(all.max.x, point.x), std::max(all.max.y, point.y)};
  }
  return kind == Kind::zone ? all.grown(0.5) : all;
}

void Mark::fields(Archive& a) {
  a("name", name);
  a("kind", kind);
  a("points", points);
  a("loops", loops);
  a.optional("colour", colour);
  a.optional("parts", parts);
  if (!a.is_loading()) return;
  if (points.empty() || (kind == Kind::zone && points.size() != 2)) throw InputError("it lacks points");
  for (const Vec2 point : points) check_point(point);
}

void Door::fields(Archive& a) {
  a("name", name);
  a("first", first);
  a("last", last);
  a("state", state);
  a("key", key);
  a("shuts_after", shuts_after);
  a("open_for", open_for);
  if (!a.is_loading()) return;
  for (const Cell corner : {first, last}) check_point(centre_of(corner));
  const Cell extent = last - first;
  if (std::min(extent.x, extent.y) < 0 || std::max(extent.x, extent.y) >= widest)
    throw InputError("no door has that size");
}

void Item::fields(Archive& a) {
  a("id", id);
  a("name", name);
  a("kind", kind);
  a("position", position);
  a("home", home);
  a("carrier", carrier);
  if (a.has("user", user != nobody)) a("user", user);
  a.optional("colour", colour);
  if (!a.is_loading()) return;
  check_point(position);
  check_point(home);
}

void NamedLayer::fields(Archive& a) {
  a("name", name);
  a("values", values);
}

bool Scenery::has(std::string_view name) const {
  return named(marks, name) != nullptr || named(doors, name) != nullptr || named(items, name) != nullptr;
}

void Scenery::fields(Archive& a) {
  a("marks", marks);
  a("doors", doors);
  a("items", items);
  a("layers", layers);
  a("next_item_id", next_item_id);
  const auto is_numbered = [this](const Item& item) { return item.id >= 0 && item.id < next_item_id; };
  if (a.is_loading() &&
      (next_item_id > std::numeric_limits<int>::max() / 2 || !std::ranges::all_of(items, is_numbered)))
    throw InputError("the items' ids are out of range");
}

void Floorplan::update(const Map& bare, const std::vector<Door>& doors) {
  const auto placing_of = [](const Door& door) { return Placing(door.first, door.last, door.state); };
  if (bare == bare_ && std::ranges::equal(doors, doors_, {}, placing_of)) return;
  bare_ = walkable_ = bare;
  doors_.clear();
  std::array<std::vector<Run>, 3> runs;  // By state.
  for (const Door& door : doors) {
    doors_.push_back(placing_of(door));
    std::ranges::copy(rectangle_runs(door.first, door.last, true),
                      std::back_inserter(runs[static_cast<int>(door.state)]));
  }
  const auto& [open, shut, locked] = runs;
  walkable_.paint(open, ground);
  walkable_.paint(shut, ground);
  walkable_.paint(locked, wall);
  opaque_ = walkable_;
  opaque_.paint(shut, wall);
}

}  // namespace sandpit::agents
