#include "sandpit/core/agents/route.hpp"

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents {

void extend_by_cells(std::vector<Vec2>& points, Vec2 end) {
  const Vec2 last = points.back();
  if (end == last) return;
  const int pieces = static_cast<int>(std::ceil(distance(last, end)));
  for (int piece = 1; piece < pieces; ++piece)
    points.push_back(lerp(last, end, static_cast<double>(piece) / pieces));
  points.push_back(end);
}

Route::Route(std::vector<Vec2> points) : points_(std::make_shared<std::vector<Vec2>>(std::move(points))) {
  head_for(0);
}

void Route::head_for(int point) {
  next_ = point;
  count_ = static_cast<int>(points_->size());
  target_ = empty() ? Vec2() : points()[point];
}

bool Route::aim(const Map& map, Vec2 position, double radius, std::span<const Body> obstacles) {
  // Cells. Farther would be straighter, but dearer, and would cut across costly ground.
  constexpr double look_ahead = 4;
  constexpr double on_a_point = 0.1;
  constexpr int most_points_back = 12;
  const std::vector<Vec2>& line = points();
  const int before = next_;
  const auto can_skip_to = [&](Vec2 point) {
    return distance(position, point) < look_ahead && can_slide(map, position, point, radius) &&
           (!meets_any(obstacles, position, point, radius) || distance(position, target_) < on_a_point);
  };
  while (!is_on_last_leg() && can_skip_to(line[next_ + 1])) head_for(next_ + 1);
  if (next_ != before) return true;
  for (int point = before; point >= std::max(before - most_points_back, 0); --point) {
    if (!can_slide(map, position, line[point], radius)) continue;
    head_for(point);
    return true;
  }
  return false;
}

Vec2 Route::point_after(const Map& map, const Body& body, double length, int& next) const {
  for (Vec2 at = body.position;; ++next) {
    const Vec2 point = points()[next];
    const double leg = distance(at, point);
    const Vec2 end = leg <= length ? point : lerp(at, point, length / leg);
    if (!can_slide(map, at, end, body.radius)) return at;
    if (leg > length || next + 1 == count_) return end;
    length -= leg;
    at = end;
  }
}

void Route::pass_points(Vec2 position, double reach) {
  while (!empty() && !is_on_last_leg() && distance(position, target_) < reach) head_for(next_ + 1);
}

double Route::length_from(Vec2 position) const {
  double cells = 0;
  for (const Vec2 point : ahead()) {
    cells += distance(position, point);
    position = point;
  }
  return cells;
}

bool Route::passes(Vec2 position, double length, Vec2 point, double gap) const {
  for (const Vec2 corner : ahead()) {
    const double leg = distance(position, corner);
    if (leg > length) return distance_to_segment(point, position, lerp(position, corner, length / leg)) < gap;
    if (distance_to_segment(point, position, corner) < gap) return true;
    length -= leg;
    position = corner;
  }
  return false;
}

void Route::fields(Archive& a) {
  a("points", points_);
  a("next", next_);
  if (!a.is_loading()) return;
  if (next_ < 0 || next_ >= std::max<std::ptrdiff_t>(std::ssize(points()), 1))
    throw InputError("the route has no such point");
  head_for(next_);
}

}  // namespace sandpit::agents
