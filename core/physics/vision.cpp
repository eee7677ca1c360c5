#include "sandpit/core/physics/vision.hpp"

#include <algorithm>

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::physics {

Vision::Vision(Vec2 eye, Vec2 facing, double fov, double range, std::span<const Box> walls,
               std::span<const Box> others)
    : eye_(eye),
      facing_(facing),
      half_fov_(math::radians(fov / 2)),
      least_cosine_(math::direction_degrees(fov / 2).x),
      range_(range) {
  for (const auto boxes : {others, walls}) {
    std::ranges::copy_if(boxes, std::back_inserter(boxes_),
                         [&](const Box& box) { return box.distance_to(eye) <= range; });
  }
}

bool Vision::sees(Vec2 point) const {
  const double away = distance(eye_, point);
  if (away > range_ || dot(point - eye_, facing_) < (least_cosine_ - 1e-12) * away) return false;
  return std::ranges::none_of(boxes_, [&](const Box& box) { return box.hit(eye_, point).has_value(); });
}

Vec2 Vision::cast(Vec2 point) const {
  double nearest = 1;
  for (const Box& box : boxes_) nearest = std::min(nearest, box.hit(eye_, point).value_or(1));
  return lerp(eye_, point, nearest);
}

std::vector<Vec2> Vision::turning_points() const {
  std::vector<Vec2> points;
  for (const Box& box : boxes_) {
    const auto corners = box.corners();
    for (int i = 0; i < 4; ++i) {
      const Vec2 from = corners[i];
      const Vec2 to = corners[(i + 1) % 4];
      points.push_back(from);
      for (const Box& other : boxes_) {
        if (&other == &box) continue;
        if (const auto part = other.hit(from, to)) points.push_back(lerp(from, to, *part));
        if (const auto part = other.hit(to, from)) points.push_back(lerp(to, from, *part));
      }
      const Vec2 way = unit_or(to - from);
      const double aside = cross(way, eye_ - from);
      if (std::abs(aside) > range_) continue;
      for (const double sign : {-1, 1})
        points.push_back(from +
                         way * (dot(way, eye_ - from) + sign * std::sqrt(range_ * range_ - aside * aside)));
    }
  }
  return points;
}

std::vector<Vec2> Vision::rim() const {
  constexpr double hair = 1e-7;  // Radians: a ray on each side of a corner.
  std::vector<double> angles;
  const int chords = std::max(static_cast<int>(std::ceil(math::degrees(2 * half_fov_))), 1);
  for (int i = 0; i <= chords; ++i) angles.push_back(half_fov_ * (2.0 * i / chords - 1));
  for (const Vec2 point : turning_points()) {
    const double angle = math::angle_of({dot(point - eye_, facing_), cross(facing_, point - eye_)});
    if (std::abs(angle) < half_fov_ - hair) angles.insert(angles.end(), {angle - hair, angle + hair});
  }
  std::ranges::sort(angles);
  std::vector<Vec2> points(angles.size());
  std::ranges::transform(angles, points.begin(), [this](double angle) {
    return cast(eye_ + rotated(facing_, math::direction(angle)) * range_);
  });
  return points;
}

std::vector<Vec2> body_points(Vec2 eye, Vec2 centre, double radius, int count) {
  // Just inside the outline, so that a body that leans on a wall has no point in it.
  const Vec2 across = perpendicular(unit_or(centre - eye, {1, 0})) * (0.9 * radius);
  std::vector<Vec2> points(count, centre);
  for (int i = 0; i < count && count > 1; ++i) points[i] += across * (2.0 * i / (count - 1) - 1);
  return points;
}

}  // namespace sandpit::physics
