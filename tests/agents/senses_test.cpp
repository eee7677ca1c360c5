#include "sandpit/core/agents/memory.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/terrain/sight.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace agents;

constexpr double one_tick = 1.0 / 60;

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
    for (int tick = 0; tick < ticks; ++tick) memory.look(map, eyes, {&other, 1}, {0.3, 2}, one_tick);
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
  memory.look(map, eyes, {&intruder, 1}, {}, 1);
  memory.listen(eyes.position, intruder.position, Earshot(map, intruder.position, 7));
  EXPECT_EQ(memory, Memory());

  memory.listen(eyes.position, intruder.position, Earshot(map, intruder.position, 10));
  memory.listen(eyes.position, {0, 0}, Earshot(map, {0, 0}, 3));
  ASSERT_NE(memory.last_noise(), nullptr);
  EXPECT_EQ(*memory.last_noise(), (HeardNoise{intruder.position, 2}));
}

}  // namespace
}  // namespace sandpit::test
