#include "sandpit/core/io/detail/outline.hpp"

#include "sandpit/core/base/error.hpp"

namespace sandpit::io::detail {
namespace {

/// A line along the edge of a cell does not pass through it.
constexpr double hair = 1e-6;

int first_centre_from(double place, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(place - 0.5), 0, count));
}

/// The line along the middle of a thin rectangle.
std::optional<std::pair<Vec2, Vec2>> spine_of(const std::vector<Vec2>& corners) {
  if (corners.size() != 4 || distance(corners[0] + corners[2], corners[1] + corners[3]) > hair)
    return std::nullopt;
  const int first = distance(corners[0], corners[1]) < distance(corners[1], corners[2]) ? 0 : 1;
  const double width = distance(corners[first], corners[first + 1]);
  const double long_side = distance(corners[first + 1], corners[first + 2]);
  if (width >= 1 - hair || long_side < 1 - hair) return std::nullopt;

  return std::pair(lerp(corners[first], corners[first + 1], 0.5),
                   lerp(corners[first + 2], corners[(first + 3) % 4], 0.5));
}

/// The line midway between the edge from `a` to `b` and that from `c` to `d`, where they face each other
/// across less than a cell. `turn` is 1 or -1, as the way round.
std::optional<std::pair<Vec2, Vec2>> neck_between(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double turn) {
  constexpr double facing = -0.95;  // Within 18 degrees. A blunter tip is a corner.
  const Vec2 along = unit_or(b - a);
  if (dot(along, d - c) >= facing * distance(c, d)) return std::nullopt;
  const Vec2 inward = perpendicular(along) * turn;
  double first = 0;
  double last = 1;
  // Keeps the part of c-d that lies from 0 to `most` along that axis.
  const auto clip = [&](Vec2 axis, double most) {
    const double start = dot(c - a, axis);
    const double rise = dot(d - c, axis);
    if (std::abs(rise) < hair) {
      if (start < 0 || start > most) last = 0;
      return;
    }
    first = std::max(first, std::min(-start / rise, (most - start) / rise));
    last = std::min(last, std::max(-start / rise, (most - start) / rise));
  };
  clip(along, distance(a, b));
  clip(inward, 1 - hair);
  if (last - first < hair) return std::nullopt;
  const auto midway = [&](double share) {
    const Vec2 across = lerp(c, d, share);
    return across - inward * (dot(across - a, inward) / 2);
  };
  return std::pair(midway(first), midway(last));
}

/// Twice the area, with the sign of the way round, and the perimeter.
std::pair<double, double> measures_of(const std::vector<Vec2>& points) {
  std::pair<double, double> sums;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 next = points[(i + 1) % points.size()];
    sums.first += dot(perpendicular(points[i]), next);
    sums.second += distance(points[i], next);
  }
  return sums;
}

}  // namespace

Bounds Outline::bounds() const {
  Bounds box{points[0], points[0]};
  for (const Vec2 point : points)
    box = {{std::min(box.min.x, point.x), std::min(box.min.y, point.y)},
           {std::max(box.max.x, point.x), std::max(box.max.y, point.y)}};
  return box;
}

Cells::Cells(Cell grid_size) : size(grid_size) {
  Map::check_size(size.x, size.y);
  cells_.assign(static_cast<std::size_t>(size.x) * size.y, ground);
}

void Cells::spend(double work) {
  constexpr double most_work = 3e8;
  work_ += work;
  if (!(work_ <= most_work))
    throw InputError(
        "the shapes are past the limit: they cover over 300 million cells together, or have too many "
        "corners");
}

void Cells::block(const Outline& outline) {
  const std::vector<Vec2>& points = outline.points;
  if (!outline.is_closed) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i) trace(points[i], points[i + 1]);
    if (points.size() == 1) trace(points[0], points[0]);
    return;
  }
  if (const auto spine = spine_of(points)) return trace(spine->first, spine->second);
  const bool holds_a_centre = fill(outline);
  const auto [doubled_area, perimeter] = measures_of(points);
  // That share is a long shape's width, and half of a round one's.
  constexpr double thin = 0.5 - hair;
  const bool is_long_and_thin =
      std::abs(doubled_area) / perimeter < thin && length(outline.bounds().size()) > 2;
  const double turn = doubled_area > 0 ? 1 : -1;
  if (is_long_and_thin) {
    trace_edges(points, turn);
  } else if (holds_a_centre) {
    trace_necks(points, turn);
  } else {
    trace(outline.bounds().centre(), outline.bounds().centre());
  }
}

void Cells::trace_edges(const std::vector<Vec2>& points, double turn) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 next = points[(i + 1) % points.size()];
    const Vec2 inward = perpendicular(unit_or(next - points[i])) * (turn * hair);
    trace(points[i] + inward, next + inward);
  }
}

void Cells::trace_necks(const std::vector<Vec2>& points, double turn) {
  spend(static_cast<double>(points.size()) * static_cast<double>(points.size()) / 2);
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    for (std::size_t j = i + 1; j < points.size(); ++j) {
      if (const auto neck =
              neck_between(points[i], points[i + 1], points[j], points[(j + 1) % points.size()], turn))
        trace(neck->first, neck->second);
    }
  }
}

bool Cells::fill(const Outline& outline) {
  const std::vector<Vec2>& points = outline.points;
  const Bounds box = outline.bounds();
  bool holds_a_centre = false;
  std::vector<double> crossings;
  for (int y = first_centre_from(box.min.y, size.y); y < first_centre_from(box.max.y, size.y); ++y) {
    const double level = y + 0.5;
    crossings.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 a = points[i];
      const Vec2 b = points[(i + 1) % points.size()];
      if ((a.y <= level) != (b.y <= level))
        crossings.push_back(a.x + (level - a.y) / (b.y - a.y) * (b.x - a.x));
    }
    std::ranges::sort(crossings);
    spend(static_cast<double>(points.size()) + std::min<double>(box.size().x, size.x));
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const int first = first_centre_from(crossings[i], size.x);
      const int end = first_centre_from(crossings[i + 1], size.x);
      std::fill_n(cells_.begin() + static_cast<std::ptrdiff_t>(y) * size.x + first, end - first, wall);
      holds_a_centre = holds_a_centre || end > first;
    }
  }
  return holds_a_centre;
}

void Cells::trace(Vec2 from, Vec2 to) {
  constexpr double steps_a_cell = 8;
  const Vec2 inward = unit_or(to - from) * hair;
  const double steps = std::ceil(distance(from, to) * steps_a_cell) + 1;
  spend(steps);
  // A line along an edge walls the cells after it, but the map's far edge has only cells before it.
  const auto index_at = [](double place, int count) {
    const bool is_on_far_edge = std::abs(place - count) < hair / 2;
    return is_on_far_edge ? count - 1 : static_cast<int>(std::floor(std::clamp<double>(place, -1, count)));
  };
  for (int step = 0; step <= steps; ++step) {
    const Vec2 at = lerp(from + inward, to - inward, step / steps);
    set({index_at(at.x, size.x), index_at(at.y, size.y)}, wall);
  }
}

}  // namespace sandpit::io::detail
