#include "sandpit/core/agents/sight.hpp"

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents {
namespace {

/// Radians by which a ray is turned so as to pass a corner. At any range that is more than a wall's margin.
constexpr double past_a_corner = 1e-7;
constexpr int rays_across_half_a_body = 16;

Box box_of(Cell cell) { return {centre_of(cell), {0.5, 0.5}}; }

/// Of a direction that is less than a quarter turn from straight ahead. Any other is past the end of a sweep.
double slope_of(Vec2 way) { return way.x > 0 ? way.y / way.x : HUGE_VAL; }

}  // namespace

bool is_line_clear(const Map& map, Vec2 from, Vec2 to) {
  return map.empty() || segment_is_clear(map, from, to);
}

bool sees(const Map& map, const Eyes& eyes, Vec2 point) { return Vision(map, eyes).sees(point); }

Vision::Vision(const Map& map, const Eyes& eyes, std::vector<Box> obstacles)
    : map_(&map),
      eyes_(eyes),
      edge_(math::direction_degrees(std::min(eyes.fov, 360.0) / 2)),
      obstacles_(std::move(obstacles)) {
  const double farthest = std::max(eyes.range, eyes.close_range);
  std::erase_if(obstacles_, [&](const Box& box) { return box.distance_to(eye()) > farthest; });
}

std::optional<Box> Vision::blocker_before(Vec2 point) const {
  std::optional<Box> blocker;
  const auto is_open = [&](Cell cell) {
    if (!map_->is_open(cell)) blocker = box_of(cell);
    return !blocker;
  };
  if (!map_->empty() && !walk_segment(eye(), point, is_open)) return blocker;
  for (const Box& obstacle : obstacles_) {
    if (obstacle.hit(eye(), point)) return obstacle;
  }
  return std::nullopt;
}

bool Vision::sees(Vec2 point) const {
  const Vec2 offset = point - eye();
  const double away = length(offset);
  const bool is_in_cone = eyes_.fov >= 360 || dot(offset, eyes_.facing) >= away * edge_.x;
  const bool is_covered = away <= eyes_.close_range || (away <= eyes_.range && is_in_cone);
  return is_covered && !blocker_before(point);
}

bool Vision::sees_body(Vec2 centre, double radius) const {
  if (radius == 0) return sees(centre);
  const double gap = distance(eye(), centre) - radius;
  if (gap <= 0) return true;
  return (gap < eyes_.range && sweep_finds(centre, radius, eyes_.range, eyes_.fov >= 360)) ||
         (gap < eyes_.close_range && sweep_finds(centre, radius, eyes_.close_range, true));
}

/// A ray sweeps across the part of the body's near side that is in range. Whatever stops it says how far it
/// must turn to get past, so it takes a few rays, and misses no gap. Rays are known by their slopes from the
/// line to the centre.
bool Vision::sweep_finds(Vec2 centre, double radius, double range, bool is_all_round) const {
  const double away = distance(eye(), centre);
  const Vec2 ahead = (centre - eye()) / away;
  const auto local = [ahead](Vec2 way) { return Vec2{dot(ahead, way), cross(ahead, way)}; };
  const double tangent_squared = away * away - radius * radius;
  const double farthest = std::min(std::sqrt(tangent_squared), range);
  const double cosine = std::min((tangent_squared + farthest * farthest) / (2 * away * farthest), 1.0);
  const double last = std::sqrt(1 - cosine * cosine) / cosine;
  const double small_turn = radius / away / rays_across_half_a_body;
  for (double slope = -last; slope <= last; slope += past_a_corner * (1 + slope * slope)) {
    const Vec2 turn = unit_or({1, slope});
    const Vec2 way = rotated(ahead, turn);
    if (!is_all_round && dot(way, eyes_.facing) < edge_.x) {
      const double cone_begins = slope_of(local(rotated(eyes_.facing, {edge_.x, -edge_.y})));
      if (cone_begins < slope - past_a_corner) return false;
      slope = std::max(slope, cone_begins);
      continue;
    }
    const double along = away * turn.x;
    const double to_body = along - std::sqrt(std::max(along * along - tangent_squared, 0.0));
    const std::optional<Box> blocker = blocker_before(eye() + way * to_body);
    if (!blocker) return true;
    if (blocker->distance_to(eye()) == 0) return false;
    double past_it = slope;
    for (const Vec2 corner : blocker->corners()) {
      const bool lies_further_round = cross(way, corner - eye()) > 0;
      if (lies_further_round) past_it = std::max(past_it, slope_of(local(corner - eye())));
    }
    // A box that overlaps the body may pass behind it before its corner comes, so the ray then feels its way.
    const bool overlaps = blocker->distance_to(centre) < radius;
    slope = overlaps ? std::min(past_it, slope + small_turn * (1 + slope * slope)) : past_it;
  }
  return false;
}

Vec2 Vision::cast(Vec2 point) const {
  double nearest = 1;
  const auto stop_at = [&](const Box& box) {
    nearest = std::min(nearest, box.hit(eye(), point).value_or(1));
  };
  std::ranges::for_each(obstacles_, stop_at);
  walk_segment(eye(), point, [&](Cell cell) {
    if (!map_->empty() && !map_->is_open(cell)) stop_at(box_of(cell));
    return true;
  });
  return lerp(eye(), point, nearest);
}

std::vector<Box> Vision::boxes_in_range() const {
  std::vector<Box> boxes = obstacles_;
  const Vec2 reach{eyes_.range + 1, eyes_.range + 1};
  const Cell first = cell_at(eye() - reach);
  const Cell last = cell_at(eye() + reach);
  for (Cell cell = first; cell.y <= last.y; ++cell.y) {
    for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
      const auto is_open = [&](Cell step) { return map_->is_open(cell + step); };
      if (!is_open({}) && std::ranges::any_of(directions, is_open)) boxes.push_back(box_of(cell));
    }
  }
  return boxes;
}

std::vector<Vec2> Vision::turning_points() const {
  const double range = eyes_.range;
  std::vector<Vec2> points;
  for (const Box& box : boxes_in_range()) {
    const auto corners = box.corners();
    for (int i = 0; i < 4; ++i) {
      const Vec2 from = corners[i];
      const Vec2 to = corners[(i + 1) % 4];
      points.push_back(from);
      for (const Box& other : obstacles_) {
        if (const auto part = other.hit(from, to)) points.push_back(lerp(from, to, *part));
        if (const auto part = other.hit(to, from)) points.push_back(lerp(to, from, *part));
      }
      const Vec2 way = unit_or(to - from);
      const double aside = cross(way, eye() - from);
      if (std::abs(aside) > range) continue;
      for (const double sign : {-1, 1}) {
        const double along = dot(way, eye() - from) + sign * std::sqrt(range * range - aside * aside);
        if (along > 0 && along < distance(from, to)) points.push_back(from + way * along);
      }
    }
  }
  return points;
}

std::vector<Vec2> Vision::rim() const {
  constexpr double just_short = 0.999;
  const double half_cone = math::radians(std::min(eyes_.fov, 360.0) / 2);
  std::vector<double> angles;
  const int chords = std::max(static_cast<int>(std::ceil(math::degrees(2 * half_cone))), 1);
  for (int i = 0; i <= chords; ++i) angles.push_back(half_cone * (2.0 * i / chords - 1));
  for (const Vec2 point : turning_points()) {
    if (!sees(lerp(eye(), point, just_short))) continue;
    const double angle =
        math::angle_of({dot(point - eye(), eyes_.facing), cross(eyes_.facing, point - eye())});
    if (std::abs(angle) < half_cone - past_a_corner)
      angles.insert(angles.end(), {angle - past_a_corner, angle + past_a_corner});
  }
  std::ranges::sort(angles);
  std::vector<Vec2> points(angles.size());
  std::ranges::transform(angles, points.begin(), [this](double angle) {
    return cast(eye() + rotated(eyes_.facing, math::direction(angle)) * eyes_.range);
  });
  return points;
}

}  // namespace sandpit::agents
