#pragma once

#include <optional>

#include "sandpit/core/base/map.hpp"

namespace sandpit {

/// A rectangle at any angle.
struct Box {
  Vec2 centre;
  Vec2 half;  ///< Along the axis, and across it.
  Vec2 axis{1, 0};

  Vec2 to_local(Vec2 point) const { return {dot(point - centre, axis), cross(axis, point - centre)}; }
  Vec2 to_world(Vec2 local) const { return centre + rotated(local, axis); }
  /// The point itself if it is inside.
  Vec2 closest_to(Vec2 point) const { return to_world(Bounds{-half, half}.clamp(to_local(point))); }
  double distance_to(Vec2 point) const {
    const Vec2 local = to_local(point);
    return distance(local, Bounds{-half, half}.clamp(local));
  }
  /// Half its extent in a unit direction.
  double reach(Vec2 direction) const {
    return half.x * std::abs(dot(axis, direction)) + half.y * std::abs(cross(axis, direction));
  }
  /// In order round it.
  std::array<Vec2, 4> corners() const {
    return {to_world(half), to_world({-half.x, half.y}), to_world(-half), to_world({half.x, -half.y})};
  }
  /// How far along the segment it is first touched, from 0 to 1.
  std::optional<double> hit(Vec2 from, Vec2 to) const;
  /// The widest gap along any of the four sides' normals; negative if they overlap.
  double separation(const Box& other) const;
};

/// The wall cells merged into long boxes, and four more round the map's edge.
std::vector<Box> wall_boxes(const Map& map);

}  // namespace sandpit
