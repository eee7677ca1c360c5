#pragma once

#include "sandpit/core/agents/body.hpp"
#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/base/portable.hpp"

namespace sandpit::agents {

/// Adds points up to `end`, at most a cell apart, as a body needs them to find its way back to a route.
void extend_by_cells(std::vector<Vec2>& points, Vec2 end);

/// A line of points, and which of them a body heads for. Copies share the line.
class Route {
 public:
  Route() = default;
  explicit Route(std::vector<Vec2> points);

  bool empty() const { return count_ == 0; }
  const std::vector<Vec2>& points() const { return *points_; }
  int next() const { return next_; }
  /// `points()[next()]`.
  Vec2 target() const { return target_; }
  bool is_on_last_leg() const { return next_ + 1 == count_; }
  /// From the target on.
  std::span<const Vec2> ahead() const { return std::span(points()).subspan(next_); }
  /// The cells that are left for a body at `position`.
  double length_from(Vec2 position) const;
  /// Hints that `aim` is to come. The line is behind two pointers, so call them some time apart.
  void prefetch_line() const { portable::prefetch(points_.get()); }
  void prefetch_points() const { portable::prefetch(points_->data() + next_); }

  /// Aims at the farthest of the next few points that the body can slide to, or at an earlier one if it has
  /// been pushed round a corner. False if it can reach none of them. It cuts no corner through one of the
  /// `obstacles`.
  bool aim(const Map& map, Vec2 position, double radius, std::span<const Body> obstacles = {});
  /// Aims at the point with that index.
  void head_for(int point);
  /// Where the body is after up to `length` cells exactly along the route, as far as it can slide. `next` is
  /// the index of the point that it heads for, before and after.
  Vec2 point_after(const Map& map, const Body& body, double length, int& next) const;
  /// For a body whose route was planned round more than walls, so that it may cut no corner: passes the
  /// points that are within `reach`.
  void pass_points(Vec2 position, double reach);
  /// Whether the way from `position` on, for `length` cells, passes nearer to `point` than `gap`.
  bool passes(Vec2 position, double length, Vec2 point, double gap) const;

  /// Throws InputError on loading one that is past its end.
  void fields(Archive& a);

 private:
  std::shared_ptr<const std::vector<Vec2>> points_ = std::make_shared<std::vector<Vec2>>();
  int next_ = 0;
  // Copies of what the line holds: among thousands of walkers, each look at it would miss the cache.
  int count_ = 0;
  Vec2 target_;
};

}  // namespace sandpit::agents
