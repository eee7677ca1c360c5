#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/physics/bodies.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

TEST(Physics, WallBoxesCoverEachWallOnce) {
  for_seeds(50, [](Random& random) {
    const Map map = random_map(random, 20);
    const std::vector<Box> boxes = wall_boxes(map);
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

TEST(Physics, HugeForcesAndOverlapsNeitherTunnelNorExplode) {
  const Map map = Map::from_rows({"....#....", "....#....", "....#....", "....#...."});
  const std::vector<Box> walls = wall_boxes(map);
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
