#pragma once

#include "sandpit/core/base/archive.hpp"

namespace sandpit::agents {

/// A line of points, and how far along it a body is. Copies share the line.
struct Route {
  std::shared_ptr<const std::vector<Vec2>> points = std::make_shared<std::vector<Vec2>>();
  int next = 0;  ///< The point that it heads for.

  static Route along(std::vector<Vec2> line) {
    return {std::make_shared<std::vector<Vec2>>(std::move(line))};
  }
  bool empty() const { return points->empty(); }
  Vec2 target() const { return (*points)[next]; }
  bool is_on_last_leg() const { return next + 1 == std::ssize(*points); }
  std::span<const Vec2> ahead() const { return std::span(*points).subspan(next); }
  /// For checking a loaded state.
  bool is_sound() const { return next >= 0 && next < std::max<std::ptrdiff_t>(std::ssize(*points), 1); }

  /// Aims at the farthest of the next few points that the body can slide to, or at an earlier one if it has
  /// been pushed round a corner. False if it can reach none of them.
  bool aim(const Map& map, Vec2 position, double radius);
  /// Whether the way from `position` on, for `length` cells, passes nearer to `point` than `gap`.
  bool passes(Vec2 position, double length, Vec2 point, double gap) const;

  void fields(Archive& a) {
    a("points", points);
    a("next", next);
  }
};

}  // namespace sandpit::agents
