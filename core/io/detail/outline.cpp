#include "sandpit/core/io/detail/outline.hpp"

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/grid/polygon.hpp"

namespace sandpit::io::detail {
namespace {

/// In cells. Lengths that differ by less are taken to be equal.
constexpr double hair = 1e-6;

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

Cell cell_holding(Vec2 place) {
  const Vec2 bounded = Bounds().grown(2.0 * Map::max_side).clamp(place);
  return {static_cast<int>(std::floor(bounded.x)), static_cast<int>(std::floor(bounded.y))};
}

Bounds Outline::bounds() const {
  Bounds box{points[0], points[0]};
  for (const Vec2 point : points)
    box = {{std::min(box.min.x, point.x), std::min(box.min.y, point.y)},
           {std::max(box.max.x, point.x), std::max(box.max.y, point.y)}};
  return box;
}

bool Outline::holds(Vec2 point) const {
  std::vector<Vec2> from_point = points;
  for (Vec2& corner : from_point) corner -= point;
  return is_closed && !cells_in_polygon(from_point, {1, 1}).empty();
}

Cells::Cells(Cell grid_size, Terrain at_first) : size(grid_size), thin_walls_(grid_size) {
  Map::check_size(size.x, size.y);
  cells_.assign(static_cast<std::size_t>(size.x) * size.y, at_first);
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
    if (points.size() == 1) set(cell_holding(points[0]), wall);
    return;
  }
  const bool holds_one_on_map = fill(outline, wall);
  if (const auto spine = spine_of(points)) return trace(spine->first, spine->second);
  const auto [doubled_area, perimeter] = measures_of(points);
  // That share is a long shape's width, and half of a round one's.
  constexpr double thin = 0.5 - hair;
  const bool is_long_and_thin =
      std::abs(doubled_area) / perimeter < thin && length(outline.bounds().size()) > 2;
  const double turn = doubled_area > 0 ? 1 : -1;
  const Vec2 middlemost_centre = centre_of(cell_holding(outline.bounds().centre())) + Vec2{0.5, 0.5};
  const bool holds_a_centre = holds_one_on_map || outline.holds(middlemost_centre);
  if (is_long_and_thin) {
    trace_edges(points, turn);
  } else if (holds_a_centre) {
    trace_necks(points, turn);
  } else {
    trace_edges(points, turn);
    specks_.push_back(outline.bounds());
  }
}

void Cells::trace_edges(const std::vector<Vec2>& points, double turn) {
  constexpr double inset = 1e-4;  // Cells.
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 next = points[(i + 1) % points.size()];
    // An edge on a cell's border then lies in the cell that the shape is in.
    const Vec2 inward = perpendicular(unit_or(next - points[i])) * (turn * inset);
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

bool Cells::fill(const Outline& outline, Terrain terrain) {
  const Vec2 extent = outline.bounds().size();
  spend(std::min<double>(extent.y, size.y) *
        (static_cast<double>(outline.points.size()) + std::min<double>(extent.x, size.x)));
  std::vector<Vec2> corners = outline.points;
  for (Vec2& corner : corners) corner -= Vec2{0.5, 0.5};
  const std::vector<CellBox> boxes = cells_in_polygon(corners, size);
  for (const CellBox& box : boxes) {
    for (int y = box.min.y; y < box.end.y; ++y)
      std::fill_n(cells_.begin() + static_cast<std::ptrdiff_t>(y) * size.x + box.min.x, box.width(), terrain);
  }
  return !boxes.empty();
}

void Cells::trace(Vec2 from, Vec2 to) { spend(thin_walls_.add_line(from, to)); }

Map Cells::map() const {
  ThinWalls thin_walls = thin_walls_;
  for (const Bounds speck : specks_) {
    // A speck that touches a wall is the rough edge of that wall, such as a door's frame.
    const Bounds near = speck.grown(hair);
    const auto is_in_wall = [this](Vec2 corner) { return is_wall(cell_holding(corner)); };
    const std::array corners{near.min, near.max, Vec2{near.min.x, near.max.y}, Vec2{near.max.x, near.min.y}};
    if (std::ranges::none_of(corners, is_in_wall)) thin_walls.add_clutter(cell_holding(speck.centre()));
  }
  std::vector<Terrain> cells = cells_;
  thin_walls.build_into(cells);
  return {size.x, size.y, cells};
}

}  // namespace sandpit::io::detail
