#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/grid/shapes.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// Grows the region until it stops growing.
std::vector<Terrain> slow_flood(const Map& map, Cell seed, Terrain paint) {
  std::vector<Terrain> cells = map.cells();
  std::vector<Cell> region{seed};
  cells[map.index_of(seed)] = paint;
  for (std::size_t i = 0; i < region.size(); ++i) {
    for (int d = 0; d < 8; d += 2) {
      const Cell next = region[i] + directions[d];
      if (!map.contains(next) || cells[map.index_of(next)] != map.at(seed)) continue;
      cells[map.index_of(next)] = paint;
      region.push_back(next);
    }
  }
  return cells;
}

TEST(Map, EditsMatchAFlatArrayAndLeaveCopiesAlone) {
  for_seeds(40, [](Random& random) {
    Map map = random_map(random, 150, true);
    const Map copy = map;
    const std::vector<Terrain> original = map.cells();
    std::vector<Terrain> flat = original;
    for (int i = 0; i < 20; ++i) {
      const sandpit::Run run{random.between(-2, 150), random.between(-9, 150), random.between(0, 160)};
      const auto terrain = static_cast<Terrain>(random.below(10));
      map.paint({&run, 1}, terrain);
      for (int x = run.first; x <= run.last; ++x) {
        if (map.contains({x, run.y})) flat[map.index_of({x, run.y})] = terrain;
      }
    }
    EXPECT_EQ(map.cells(), flat);
    EXPECT_EQ(map.hash(), Map(map.width(), map.height(), flat).hash());
    EXPECT_EQ(map == copy, flat == original);
    EXPECT_EQ(copy.cells(), original);
  });
}

TEST(Map, ResizeKeepsTheTopLeft) {
  EXPECT_EQ(Map::from_rows({"#3.", ".#9"}).resized(2, 3), Map::from_rows({"#3", ".#", ".."}));
  EXPECT_TRUE(has_text(error_of([] { Map(8193, 1); }), "limit of 1 to 8192"));
}

TEST(Map, NearestOpenIsTheNearest) {
  for_seeds(100, [](Random& random) {
    Map map(random.between(1, 20), random.between(1, 20), wall);
    for (int i = random.below(4); i > 0; --i) map.paint(random_cell(random, map), ground);
    const Cell from{random.between(-3, 23), random.between(-3, 23)};
    std::optional<Cell> best;
    for (const Cell cell : all_cells(map)) {
      if (map.is_open(cell) && (!best || squared_distance(cell, from) < squared_distance(*best, from)))
        best = cell;
    }
    EXPECT_EQ(map.nearest_open(from), best);
  });
}

TEST(Line, SightAndClearanceMatchTheDefinition) {
  for_seeds(200, [](Random& random) {
    const Map map = random_map(random, 16);
    for (int i = 0; i < 100; ++i) {
      const Cell a = random_cell(random, map);
      const Cell b = random_cell(random, map);
      const bool clear = !touches_a_wall(map, centre_of(a), centre_of(b));
      ASSERT_EQ(line_of_sight(map, a, b), clear) << a << " to " << b;
      ASSERT_EQ(segment_is_clear(map, centre_of(a), centre_of(b)), clear) << a << " to " << b;
      const Vec2 off = centre_of(a) + Vec2{random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5)};
      ASSERT_EQ(segment_is_clear(map, off, centre_of(b)), !touches_a_wall(map, off, centre_of(b)));
    }
  });
}

TEST(Shapes, AStrokeLeavesNoGap) {
  for_seeds(200, [](Random& random) {
    Map map(40, 40);
    const Cell from = random_cell(random, map);
    const Cell to = random_cell(random, map);
    map.paint(stroke_runs(from, to, random.pick(std::array{1, 1, 2, 5})), wall);
    EXPECT_EQ(map.at(from), wall);
    EXPECT_EQ(slow_flood(map, from, 5)[map.index_of(to)], 5);
  });
}

TEST(Shapes, BrushAndRectangleHaveTheirShapes) {
  Map map(11, 5);
  map.paint(stroke_runs({2, 2}, {2, 2}, 5), wall);
  map.paint(rectangle_runs({10, 3}, {7, 0}, false), 4);
  EXPECT_EQ(map, Map::from_rows({".###...4444", "#####..4..4", "#####..4..4", "#####..4444", ".###......."}));
}

TEST(Shapes, FloodMatchesAPlainOne) {
  for_seeds(100, [](Random& random) {
    Map map = random_map(random, 80);
    const Cell seed = random_cell(random, map);
    const std::vector<Terrain> expected = slow_flood(map, seed, 7);
    map.paint(flood_runs(map, seed), 7);
    EXPECT_EQ(map.cells(), expected);
  });
}

TEST(Generators, AreSeededAndConnected) {
  for_seeds(200, [](Random& random) {
    GeneratorSettings settings{static_cast<Generator>(random.below(3)),
                               random.between(1, 70),
                               random.between(1, 70),
                               random.next(),
                               random.between(2, 9),
                               random.between(1, 4)};
    const Map map = generate_map(settings);
    EXPECT_EQ(map, generate_map(settings));
    if (const auto open = map.nearest_open({})) {
      EXPECT_EQ(std::ranges::count(slow_flood(map, *open, 2), ground), 0);
    }
  });
  for (const Generator kind : {Generator::rooms, Generator::maze, Generator::caves, Generator::scatter}) {
    EXPECT_NE(generate_map({.kind = kind, .seed = 1}), generate_map({.kind = kind, .seed = 2}));
  }
}

}  // namespace
}  // namespace sandpit::test
