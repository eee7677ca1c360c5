#include "tests/navigation/oracles.hpp"

#include <numbers>

#include "tests/support/geometry.hpp"

namespace sandpit::test {
namespace {

constexpr double no_way = std::numeric_limits<double>::infinity();

double step_cost(const Map& map, Cell from, Cell to) {
  const Cell step = to - from;
  const bool is_legal = std::max(std::abs(step.x), std::abs(step.y)) == 1 && map.is_open(from) &&
                        map.is_open(to) && map.is_open({from.x, to.y}) && map.is_open({to.x, from.y});
  return is_legal ? length(centre_of(step)) * map.at(to) : no_way;
}

/// Of the four cells round the bottom right corner of `cell`.
std::array<bool, 4> walls_at_corner(const Map& map, Cell cell) {
  return {!map.is_open(cell), !map.is_open(cell + Cell{1, 0}), !map.is_open(cell + Cell{1, 1}),
          !map.is_open(cell + Cell{0, 1})};
}

std::vector<Vec2> jutting_corners(const Map& map) {
  std::vector<Vec2> corners;
  for (const Cell cell : all_cells(map)) {
    if (std::ranges::count(walls_at_corner(map, cell), true) == 1)
      corners.push_back(centre_of(cell) + Vec2{0.5, 0.5});
  }
  return corners;
}

/// From the first point to the second.
double shortest_over(const std::vector<Vec2>& points, const std::function<bool(Vec2, Vec2)>& passes) {
  std::vector<double> costs(points.size(), no_way);
  std::vector<bool> is_settled(points.size());
  costs[0] = 0;
  for (std::size_t at = 0; at != 1 && costs[at] < no_way;) {
    is_settled[at] = true;
    std::size_t next = 1;
    for (std::size_t other = 1; other < points.size(); ++other) {
      if (is_settled[other]) continue;
      const double through = costs[at] + distance(points[at], points[other]);
      if (through < costs[other] && passes(points[at], points[other])) costs[other] = through;
      if (costs[other] < costs[next]) next = other;
    }
    at = next;
  }
  return costs[1];
}

double point_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const double squared = dot(to - from, to - from);
  const double share = squared > 0 ? std::clamp(dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
  return distance(point, lerp(from, to, share));
}

}  // namespace

std::vector<double> relaxed_costs(const Map& map, Cell start) {
  std::vector<double> costs(map.cell_count(), no_way);
  if (!map.is_open(start)) return costs;
  costs[map.index_of(start)] = 0;
  std::vector<Cell> changed{start};
  for (std::size_t next = 0; next < changed.size(); ++next) {
    const Cell from = changed[next];
    for (const Cell way : directions) {
      const double through = costs[map.index_of(from)] + step_cost(map, from, from + way);
      if (through == no_way || through > costs[map.index_of(from + way)] - 1e-11) continue;
      costs[map.index_of(from + way)] = through;
      changed.push_back(from + way);
    }
  }
  return costs;
}

double cost_of_steps(const Map& map, const std::vector<Cell>& cells) {
  double cost = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) cost += step_cost(map, cells[i - 1], cells[i]);
  return cost;
}

bool point_passes(const Map& map, Vec2 from, Vec2 to) {
  // Between two crossings of the cells' edges, the segment is in one cell or along one edge.
  std::vector<double> shares{0, 1};
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const auto [low, high] = std::minmax(from.*axis, to.*axis);
    for (int line = static_cast<int>(std::floor(low - 0.5)) + 1; line + 0.5 < high; ++line)
      shares.push_back((line + 0.5 - from.*axis) / (to.*axis - from.*axis));
  }
  std::ranges::sort(shares);
  constexpr double hair = 1e-7;
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const Vec2 middle = lerp(from, to, (shares[i - 1] + shares[i]) / 2);
    const auto walls_round = [&map](Vec2 at) {
      const auto is_wall = [&](double x, double y) { return !map.is_open(cell_at(at + Vec2{x, y})); };
      return std::array{is_wall(-hair, -hair), is_wall(hair, -hair), is_wall(hair, hair),
                        is_wall(-hair, hair)};
    };
    const std::array walls = walls_round(lerp(from, to, shares[i]));
    const bool is_pinched = walls[0] == walls[2] && walls[1] == walls[3] && walls[0] != walls[1];
    if (is_pinched || std::ranges::count(walls_round(middle), true) == 4) return false;
  }
  return true;
}

double shortest_for_point(const Map& map, Vec2 start, Vec2 goal) {
  if (!map.is_open(cell_at(start)) || !map.is_open(cell_at(goal))) return no_way;
  std::vector<Vec2> points{start, goal};
  std::ranges::copy(jutting_corners(map), std::back_inserter(points));
  return shortest_over(points, [&map](Vec2 from, Vec2 to) { return point_passes(map, from, to); });
}

double clearance_of(const Map& map, Vec2 from, Vec2 to) {
  double least = no_way;
  for (int y = -1; y <= map.height(); ++y) {
    for (int x = -1; x <= map.width(); ++x) {
      if (map.is_open({x, y})) continue;
      if (touches(from, to, {x, y})) return 0;
      const Bounds square{{x - 0.5, y - 0.5}, {x + 0.5, y + 0.5}};
      least = std::min({least, distance(from, square.clamp(from)), distance(to, square.clamp(to))});
      for (const Vec2 corner : {square.min, square.max, Vec2{x - 0.5, y + 0.5}, Vec2{x + 0.5, y - 0.5}})
        least = std::min(least, point_to_segment(corner, from, to));
    }
  }
  return least;
}

double nearly_shortest_for_disc(const Map& map, Vec2 start, Vec2 goal, double radius) {
  constexpr int sides = 16;
  const auto passes = [&](Vec2 from, Vec2 to) { return clearance_of(map, from, to) >= radius - 1e-9; };
  if (!passes(start, start) || !passes(goal, goal)) return no_way;
  std::vector<Vec2> points{start, goal};
  for (const Vec2 corner : jutting_corners(map)) {
    for (int side = 0; side < sides; ++side) {
      const double angle = (2 * side + 1) * std::numbers::pi / sides;
      const Vec2 point =
          corner + Vec2{std::cos(angle), std::sin(angle)} * (radius / std::cos(std::numbers::pi / sides));
      if (passes(point, point)) points.push_back(point);
    }
  }
  return shortest_over(points, passes);
}

}  // namespace sandpit::test
