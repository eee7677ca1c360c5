#include "sandpit/core/agents/area.hpp"

#include "sandpit/core/base/map.hpp"

namespace sandpit::agents {
namespace {

/// The nearest point that is at least `depth` cells inside one of the parts.
Vec2 nearest_in(std::span<const AreaPart> parts, Vec2 point, double depth) {
  const auto nearest_of = [=](const AreaPart& part) { return part.bounds().grown(-depth).clamp(point); };
  const auto distance_to = [&](const AreaPart& part) { return distance(point, nearest_of(part)); };
  return nearest_of(*std::ranges::min_element(parts, {}, distance_to));
}

}  // namespace

void AreaPart::fields(Archive& a) {
  a("first", first);
  a("last", last);
  const bool is_in_order = first.x >= 0 && first.y >= 0 && first.x <= last.x && first.y <= last.y;
  if (a.is_loading() && !(is_in_order && std::max(last.x, last.y) < Map::max_side))
    throw InputError("a part of a zone is no rectangle of a map's cells");
}

bool Area::contains(Vec2 point) const {
  const auto holds_it = [point](const AreaPart& part) { return part.bounds().contains(point); };
  return box.contains(point) && (parts.empty() || std::ranges::any_of(parts, holds_it));
}

bool Area::contains(Vec2 point, double depth) const {
  if (parts.empty()) return box.grown(-depth).contains(point);
  return contains(point + Vec2{depth, depth}) && contains(point - Vec2{depth, depth}) &&
         contains(point + Vec2{depth, -depth}) && contains(point - Vec2{depth, -depth});
}

Vec2 Area::clamp(Vec2 point) const { return parts.empty() ? box.clamp(point) : nearest_in(parts, point, 0); }

Vec2 Area::centre() const {
  if (parts.empty() || contains(box.centre(), 0.5)) return box.centre();
  return centre_of(cell_at(nearest_in(parts, box.centre(), 0.5)));
}

double Area::extent() const {
  double sum = parts.empty() ? box.size().x * box.size().y : 0;
  for (const AreaPart& part : parts) sum += part.bounds().size().x * part.bounds().size().y;
  return sum;
}

}  // namespace sandpit::agents
