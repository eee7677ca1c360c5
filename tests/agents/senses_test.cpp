#include "sandpit/core/agents/memory.hpp"
#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/terrain/sight.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace agents;

constexpr double one_tick = 1.0 / 60;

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

Eyes random_eyes(Random& random, Vec2 position, double range) {
  return {position, math::direction(random.uniform(0, 7)), random.pick(std::array{45.0, 120.0, 200.0, 360.0}),
          range, 0};
}

void look(Memory& memory, const Vision& vision, const Presence& other, const Attention& attention,
          double seconds) {
  const bool is_in_sight = vision.sees_body(other.position, other.radius);
  memory.take_in({&other, is_in_sight ? 1U : 0U}, attention, seconds);
}

/// The oracle: many points all over the disc.
bool sees_a_sample(const Vision& vision, Vec2 centre, double radius) {
  constexpr int rings = 12;
  constexpr int spokes = 180;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int spoke = 0; spoke < spokes; ++spoke) {
      if (vision.sees(centre + math::direction_degrees(360.0 * spoke / spokes) * (radius * ring / rings)))
        return true;
    }
  }
  return false;
}

TEST(Senses, ABodyIsSeenJustWhenAPointOfItIs) {
  int seen_in_part = 0;
  int seen_through_a_slit = 0;
  int missed = 0;
  for_seeds(amount(400, 8000), [&](Random& random) {
    const Map map = random_map(random, 12);
    std::vector<Box> tools(random.below(4));
    for (Box& tool : tools) tool = random_box(random, map.bounds());
    const Vision vision(
        map, random_eyes(random, random_box(random, map.bounds()).centre, random.uniform(2, 12)), tools);
    for (int i = 0; i < 8; ++i) {
      const Vec2 centre = random_box(random, map.bounds()).centre;
      const double radius = random.uniform(0.2, 1.5);
      if (distance(vision.eye(), centre) <= radius) continue;  // A body that touches the eye is always seen.
      const bool is_seen = vision.sees_body(centre, radius);
      if (sees_a_sample(vision, centre, radius)) {
        const auto overlaps = [&](const Box& box) { return box.distance_to(centre) < radius; };
        // Of a body that is sunk in a wall, a thin sliver may be missed.
        const bool is_sunk =
            std::ranges::any_of(tools, overlaps) || !fits(map, centre, radius + 2 * wall_slack);
        ASSERT_TRUE(is_seen || is_sunk);
        missed += is_seen ? 0 : 1;
        seen_in_part += vision.sees(centre) ? 0 : 1;
      } else if (is_seen) {
        ++seen_through_a_slit;  // The samples are too far apart to find every sliver.
      }
    }
  });
  EXPECT_GT(seen_in_part, 100);
  EXPECT_LT(missed, seen_in_part / 20);
  EXPECT_LT(seen_through_a_slit, seen_in_part / 20);
}

TEST(Senses, ThePolygonAndTheRaysAgree) {
  int seen = 0;
  for_seeds(amount(150, 3000), [&](Random& random) {
    const Map map = random_map(random, 16);
    std::vector<Box> tools(random.below(8));
    for (Box& tool : tools) tool = random_box(random, map.bounds());
    const Vec2 eye = random_box(random, map.bounds()).centre;
    const double range = random.uniform(2, 14);
    const Vision vision(map, random_eyes(random, eye, range), tools);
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

TEST(Senses, SightBetweenCentresIsThatOfTheTerrainLayers) {
  for_seeds(amount(100, 2000), [](Random& random) {
    const Map map = random_map(random, 16);
    const Cell from = random_cell(random, map);
    const terrain::Cone cone{centre_of(directions[2 * random.below(4)]), random.uniform(10, 400),
                             random.uniform(1, 20)};
    const Eyes eyes{centre_of(from), cone.facing, cone.fov, cone.range, 0};
    const std::vector<Cell> seen =
        terrain::Sight(map).cone(from, {cone.facing, std::min(cone.fov, 360.0), cone.range});
    for (const Cell cell : all_cells(map))
      ASSERT_EQ(sees(map, eyes, centre_of(cell)), std::ranges::count(seen, cell) > 0)
          << from << " to " << cell;
  });
}

TEST(Senses, ANoiseCarriesAsFarAsAPathIsLong) {
  for_seeds(amount(60, 1000), [](Random& random) {
    const Map map = random_map(random, 16);
    const Cell source = random_cell(random, map);
    const double loudness = random.uniform(0, 20);
    const Earshot earshot(map, centre_of(source), loudness);
    path::Pathfinder finder(map);
    for (const Cell cell : all_cells(map)) {
      const path::Result way = finder.find(source, cell);
      const std::optional<double> strength = earshot.strength_at(centre_of(cell));
      ASSERT_EQ(strength.has_value(), way.found() && way.cost <= loudness) << cell;
      if (!strength) continue;
      EXPECT_NEAR(*strength, loudness - way.cost, 1e-9);
    }
  });
}

TEST(Senses, NoticingTakesTimeAndTheLastSightingIsKeptUntilForgotten) {
  const Map map(12, 3);
  const Eyes eyes{.position = {4, 1}};
  Memory memory;
  const auto watch = [&](int ticks, Vec2 place) {
    const Presence other{7, place, {0, 2}};
    for (int tick = 0; tick < ticks; ++tick) look(memory, Vision(map, eyes), other, {0.3, 2}, one_tick);
  };
  const Vec2 ahead{9, 1};
  const Vec2 behind{0, 1};
  watch(17, ahead);
  EXPECT_EQ(memory.recall(7), nullptr);
  watch(17, behind);
  EXPECT_TRUE(memory.sightings().empty()) << "a glimpse fades";
  watch(18, ahead);
  ASSERT_NE(memory.recall(7), nullptr);
  watch(119, behind);
  ASSERT_NE(memory.recall(7), nullptr);
  EXPECT_EQ(memory.recall(7)->position, ahead);
  EXPECT_FALSE(memory.recall(7)->is_in_sight());
  watch(2, behind);
  EXPECT_EQ(memory.recall(7), nullptr);
  watch(18, {3.2, 1});
  EXPECT_NE(memory.recall(7), nullptr) << "right behind its back";
}

TEST(Senses, WhatIsNeitherSeenNorHeardLeavesNoTrace) {
  const Map map = Map::from_rows({"...#...", "...#...", "...#...", "......."});
  const Eyes eyes{.position = {2, 0}};
  const Presence intruder{1, {4, 0}};
  Memory memory;
  look(memory, Vision(map, eyes), intruder, {}, 1);
  memory.listen(eyes.position, intruder.position, Earshot(map, intruder.position, 7));
  EXPECT_EQ(memory, Memory());

  memory.listen(eyes.position, intruder.position, Earshot(map, intruder.position, 10));
  memory.listen(eyes.position, {0, 0}, Earshot(map, {0, 0}, 3));
  ASSERT_NE(memory.last_noise(), nullptr);
  EXPECT_EQ(*memory.last_noise(), (HeardNoise{intruder.position, 2}));
}

}  // namespace
}  // namespace sandpit::test
