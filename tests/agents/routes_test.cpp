#include <set>

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace agents;

Map sparse_map(Random& random) {
  Map map(random.between(6, 18), random.between(6, 18));
  const double density = random.uniform(0, 0.15);
  for (const Cell cell : all_cells(map)) {
    if (random.chance(density)) map.paint(cell, wall);
  }
  return map;
}

/// The deepest of many points along the way: at most half their spacing short of the truth.
double depth_along(const Map& map, Vec2 from, Vec2 to, double radius) {
  const int steps = static_cast<int>(distance(from, to) / 0.01) + 1;
  double depth = 0;
  for (int step = 0; step <= steps; ++step)
    depth = std::max(depth, depth_in_wall(map, lerp(from, to, 1.0 * step / steps), radius));
  return depth;
}

/// By a flood over every eighth of a cell.
bool can_get_there(const Map& map, Cell from, Cell to, double radius) {
  constexpr int parts = 8;
  std::set<std::pair<int, int>> seen;
  std::vector<Cell> open{from * parts};
  while (!open.empty()) {
    const Cell place = open.back();
    open.pop_back();
    if (!seen.emplace(place.x, place.y).second || depth_in_wall(map, centre_of(place) / parts, radius) > 0)
      continue;
    if (place == to * parts) return true;
    for (const Cell step : directions) open.push_back(place + step);
  }
  return false;
}

double cost_of(const Map& map, const std::vector<Vec2>& points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    cost += distance(points[i - 1], points[i]) * map.at(cell_at(points[i]));
  return cost;
}

TEST(Walls, ASlideIsFreeJustWhenEveryPointOfItIs) {
  for_seeds(amount(300, 5000), [](Random& random) {
    const Map map = sparse_map(random);
    const double radius = random.uniform(0.05, 1.5);
    const Vec2 from{random.uniform(0, map.width() - 1), random.uniform(0, map.height() - 1)};
    const Vec2 to = from + Vec2{random.uniform(-3, 3), random.chance(0.2) ? 0 : random.uniform(-3, 3)};
    const double depth = depth_along(map, from, to, radius);
    if (can_slide(map, from, to, radius)) {
      EXPECT_LE(depth, 2 * wall_slack + 1e-9);
    } else {
      EXPECT_GT(depth_along(map, from, to, radius + 0.005), 2 * wall_slack);
    }
  });
}

TEST(Routes, FitTheBodyAndAreFoundWhereverThereIsRoom) {
  int found = 0;
  int refused = 0;
  for_seeds(amount(150, 3000), [&](Random& random) {
    const Map map = sparse_map(random);
    const double radius = random.uniform(0.1, 1.3);
    const Cell from = random_cell(random, map);
    const Cell to = random_cell(random, map);
    Router router;
    router.set_map(map);
    const std::vector<Vec2> points = router.search({centre_of(from), centre_of(to), radius}).points;
    for (std::size_t i = 1; i < points.size(); ++i)
      ASSERT_LT(depth_along(map, points[i - 1], points[i], radius), 1e-9);
    ++(points.empty() ? refused : found);
    // A gap that lies aslant needs some room to spare, unless the body fits a cell.
    EXPECT_FALSE(points.empty() && can_get_there(map, from, to, radius <= 0.5 ? radius : radius + 0.36));
  });
  EXPECT_GT(std::min(found, refused), 20);
}

TEST(Routes, ADoorLetsThroughABodyOfJustItsWidth) {
  for (int width = 1; width <= 4; ++width) {
    Map map(15, 12);
    for (int y = 0; y < map.height(); ++y) map.paint({7, y}, y >= 3 && y < 3 + width ? ground : wall);
    Router router;
    router.set_map(map);
    EXPECT_FALSE(router.search({{2, 8}, {12, 8}, width / 2.0}).points.empty()) << width;
    EXPECT_TRUE(router.search({{2, 8}, {12, 8}, width / 2.0 + 0.01}).points.empty()) << width;
  }
}

TEST(Routes, AFlowFieldGivesOnesAsCheapAsASearch) {
  for_seeds(amount(100, 2000), [](Random& random) {
    const bool has_costs = random.chance(0.5);
    const Map map = has_costs ? random_map(random, 20, true) : sparse_map(random);
    Router router;
    router.set_map(map);
    const Vec2 goal = centre_of(random_cell(random, map));
    for (int i = 0; i < 5; ++i) {
      const Router::Request request{centre_of(random_cell(random, map)), goal,
                                    has_costs ? 0.4 : random.uniform(0.2, 1)};
      const std::vector<Vec2> searched = router.search(request).points;
      const std::vector<Vec2> descended = router.descend(request).points;
      ASSERT_EQ(searched.empty(), descended.empty());
      EXPECT_NEAR(cost_of(map, searched), cost_of(map, descended), 1e-6);
    }
  });
}

}  // namespace
}  // namespace sandpit::test
