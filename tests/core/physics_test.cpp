#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/physics/bodies.hpp"
#include "sandpit/core/physics/vision.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using physics::Box;

Box random_box(Random& random, Bounds area) {
  return {{random.uniform(area.min.x, area.max.x), random.uniform(area.min.y, area.max.y)},
          {random.uniform(0.15, 2), random.uniform(0.15, 0.7)},
          math::direction(random.uniform(0, 7))};
}

bool is_inside(const std::vector<Vec2>& polygon, Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i];
    const Vec2 b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

TEST(Physics, WallBoxesCoverEachWallOnce) {
  for_seeds(50, [](Random& random) {
    const Map map = random_map(random, 20);
    const std::vector<Box> boxes = physics::wall_boxes(map);
    for (const Cell cell : all_cells(map)) {
      ASSERT_EQ(std::ranges::count_if(
                    boxes, [cell](const Box& box) { return box.distance_to(centre_of(cell)) < 0.4; }),
                map.is_open(cell) ? 0 : 1);
    }
  });
}

TEST(Physics, ARayHitsWhereAFineWalkDoes) {
  for_seeds(500, [](Random& random) {
    const Bounds area{{0, 0}, {4, 4}};
    const Box box = random_box(random, area);
    const Vec2 from = random_box(random, area).centre;
    const Vec2 to = random_box(random, area).centre;
    int step = 0;
    while (step <= 4000 && box.distance_to(lerp(from, to, step / 4000.0)) > 0) ++step;
    EXPECT_NEAR(box.hit(from, to).value_or(1), step / 4000.0, 1.0 / 3000);
  });
}

TEST(Physics, ThePolygonAndTheRaysAgree) {
  int seen = 0;
  for_seeds(amount(150, 3000), [&](Random& random) {
    const Map map = random_map(random, 16);
    std::vector<Box> tools(random.below(8));
    for (Box& tool : tools) tool = random_box(random, map.bounds());
    const Vec2 eye = random_box(random, map.bounds()).centre;
    const double range = random.uniform(2, 14);
    const physics::Vision vision(eye, math::direction(random.uniform(0, 7)),
                                 random.pick(std::array{45, 120, 200, 360}), range, physics::wall_boxes(map),
                                 tools);
    std::vector<Vec2> polygon = vision.rim();
    polygon.push_back(eye);
    for (int i = 0; i < 300; ++i) {
      const Vec2 point = random_box(random, map.bounds()).centre;
      if (std::abs(distance(eye, point) - range) < 1e-3) continue;  // Between the arc and its chords.
      ASSERT_EQ(is_inside(polygon, point), vision.sees(point));
      seen += static_cast<int>(vision.sees(point));
    }
  });
  EXPECT_GT(seen, 1000);
}

TEST(Physics, HugeForcesAndOverlapsNeitherTunnelNorExplode) {
  const Map map = Map::from_rows({"....#....", "....#....", "....#....", "....#...."});
  const std::vector<Box> walls = physics::wall_boxes(map);
  for_seeds(amount(10, 200), [&](Random& random) {
    std::vector<physics::Body> bodies(6);
    for (physics::Body& body : bodies)
      body = {.shape = random_box(random, {{0, 0}, {3, 3}}),
              .round = random.chance(0.3),
              .mass = random.uniform(0.05, 30)};
    for (int tick = 0; tick < 200; ++tick) {
      for (physics::Body& body : bodies) body.force = {5000, random.uniform(-2000, 2000)};
      const std::vector<physics::Body> before = bodies;
      physics::step(map, walls, bodies, 1.0 / 60);
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        ASSERT_TRUE(bodies[i].is_sound());
        ASSERT_LT(bodies[i].shape.centre.x, 3.5);
        ASSERT_LE(distance(bodies[i].shape.centre, before[i].shape.centre), physics::top_speed / 60 + 1e-9);
      }
    }
  });
}

}  // namespace
}  // namespace sandpit::test
