#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/lookout.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/tactics.hpp"
#include "sandpit/core/terrain/visibility.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using terrain::Layer;

/// The degenerate maps, and then seeded random ones.
void for_maps(int count, int longest_side, const std::function<void(const Map&, Random&)>& property) {
  Random fixed(0);
  for (const Map& map : {Map(1, 1), Map(1, 1, wall), Map(7, 5, wall), Map(9, 12), Map(1, 9), Map(9, 1)})
    property(map, fixed);
  for_seeds(count, [&](Random& random) { property(random_map(random, longest_side), random); });
}

Layer by_definition(const Map& map, const std::function<double(Cell)>& value) {
  Layer layer(map);
  for (const Cell cell : all_cells(map))
    layer[cell] = map.is_open(cell) ? static_cast<float>(value(cell)) : 0;
  return layer;
}

Layer sight_by_definition(const Map& map, Cell from) {
  return by_definition(
      map, [&](Cell cell) { return touches_a_wall(map, centre_of(from), centre_of(cell)) ? 0 : 1; });
}

TEST(Terrain, OpennessIsItsDefinition) {
  const auto check = [](const Map& map, Random&) {
    const Layer expected = by_definition(map, [&](Cell cell) {
      std::int64_t nearest = 1'000'000;
      for (int y = -1; y <= map.height(); ++y) {
        for (int x = -1; x <= map.width(); ++x)
          nearest = map.is_open({x, y}) ? nearest : std::min(nearest, squared_distance(cell, {x, y}));
      }
      return 1 / static_cast<float>(nearest);
    });
    ASSERT_EQ(terrain::openness(map).values, expected.values);
  };
  for_maps(amount(100, 3000), 36, check);
  for_seeds(amount(4, 100),
            [&](Random& random) {  // Wide open, where the far distances are worked out another way.
              check(generate_map({.kind = Generator::scatter,
                                  .width = 70,
                                  .height = 64,
                                  .seed = random.next(),
                                  .density = 0.0006}),
                    random);
            });
  EXPECT_FLOAT_EQ(terrain::openness(Map(5, 5)).at({2, 2}), 1.0F / 9);
}

TEST(Terrain, SightAndVisibilityAreTheirDefinitionsAndSymmetric) {
  for_maps(amount(80, 3000), 20, [](const Map& map, Random&) {
    const terrain::Sight sight(map);
    const Layer counts = terrain::visibility(map);
    std::vector<Layer> views;
    for (const Cell from : all_cells(map)) {
      views.push_back(terrain::layer_of(map, sight.cells(from)));
      ASSERT_EQ(views.back().values, sight_by_definition(map, from).values) << "from " << from;
      ASSERT_EQ(counts.at(from), std::ranges::count(views.back().values, 1));
    }
    for (std::size_t a = 0; a < views.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) ASSERT_EQ(views[a].values[b], views[b].values[a]);
    }
  });
}

TEST(Terrain, SightIsExactFarAwayToo) {
  for_seeds(amount(6, 100), [](Random& random) {
    const bool wide = random.chance(0.5);
    const Map map = generate_map({.kind = Generator::scatter,
                                  .width = wide ? 300 : 30,
                                  .height = wide ? 30 : 300,
                                  .seed = random.next(),
                                  .density = 0.003});
    const Cell from = random_cell(random, map);
    EXPECT_EQ(terrain::layer_of(map, terrain::Sight(map).cells(from)).values,
              sight_by_definition(map, from).values);
  });
  EXPECT_EQ(terrain::Sight(Map(400, 400)).count({3, 390}), 160'000);
}

TEST(Terrain, TheConeIsItsDefinitionWithItsEdgesIn) {
  for_maps(amount(300, 5000), 24, [](const Map& map, Random& random) {
    const Cell from = random_cell(random, map);
    const double facing = random.chance(0.5) ? 45 * random.below(8) : random.uniform(-360, 360);
    const double fov = random.chance(0.5) ? 90 * random.below(5) : random.uniform(0, 360);
    const double range = random.pick(std::array{0.0, 5.0, 7.5});
    const Layer seen = sight_by_definition(map, from);
    const Layer expected = by_definition(map, [&](Cell cell) {
      const Vec2 to = centre_of(cell - from);
      const double off = std::abs(std::remainder(math::degrees(std::atan2(to.y, to.x)) - facing, 360));
      return (cell == from || off <= fov / 2 + 1e-9) && (range == 0 || length(to) <= range) ? seen.at(cell)
                                                                                            : 0;
    });
    ASSERT_EQ(
        terrain::layer_of(map, terrain::Sight(map).cone(from, {math::direction_degrees(facing), fov, range}))
            .values,
        expected.values);
  });
}

TEST(Terrain, TheProbeNamesTheGrazedCornerAndTheFringeIsHalf) {
  const Map map = Map::from_rows({".#..", "....", "...."});
  EXPECT_EQ(terrain::probe(map, {0, 0}, {2, 2}).value().corner, (Vec2{0.5, 0.5}));
  EXPECT_FALSE(terrain::probe(map, {0, 0}, {1, 2}));
  const std::vector<Cell> seen = terrain::Sight(map).cells({0, 0});
  Layer layer = terrain::layer_of(map, seen);
  terrain::add_fringe(layer, map, seen);
  EXPECT_EQ(layer.values, (std::vector<float>{1, 0, 0, 0, 1, 0.5, 0.5, 0, 1, 1, 0.5, 0}));
  EXPECT_EQ(layer.sample({1.5, 1.5}), 0.625);
}

Layer spread_by_definition(const Map& map, const Layer& old, const terrain::Spread& spread) {
  Layer next = by_definition(map, [&](Cell cell) {
    double strongest = 0;
    for (const Cell step : directions) {
      if (!map.is_open(cell + step) || !map.is_open(cell + Cell{step.x, 0}) ||
          !map.is_open(cell + Cell{0, step.y}))
        continue;
      // As a float, or two teams that tie in floats would not here.
      const double offer =
          old.at(cell + step) * static_cast<float>(std::exp(-spread.decay * length(centre_of(step))));
      const bool holds = (offer < 0) == (old.at(cell) < 0);
      if (std::abs(offer) > std::abs(strongest) || (offer == -strongest && holds)) strongest = offer;
    }
    return (1 - spread.growth) * old.at(cell) + spread.growth * strongest;
  });
  const auto [low, high] = std::ranges::minmax(next.values);
  for (float& value : next.values) value /= !spread.normalise || value == 0 ? 1 : value > 0 ? high : -low;
  return next;
}

TEST(Terrain, InfluenceIsItsDefinition) {
  terrain::Spreader spreader;
  for_maps(amount(150, 3000), 30, [&](const Map& map, Random& random) {
    const terrain::Spread spread{random.uniform(0, 1), random.unit(), random.chance(0.7), random.chance(0.5)};
    Layer layer = by_definition(
        map, [&](Cell) { return random.chance(0.05) ? random.uniform(spread.two_teams ? -1 : 0, 1) : 0; });
    for (int step = 0; step < 4; ++step) {
      const Layer expected = spread_by_definition(map, layer, spread);
      spreader.step(map, layer, spread);
      for (const Cell cell : all_cells(map)) ASSERT_NEAR(layer.at(cell), expected.at(cell), 1e-5) << cell;
    }
  });
  const Map empty(5, 5);
  for (const Vec2 drift : {Vec2(), Vec2{0.5, 0}}) {
    Layer layer = terrain::layer_of(empty, {{2, 2}});
    spreader.step(empty, layer, {.drift = drift});
    EXPECT_NEAR(layer.at({3, 2}), 0.16786, 1e-5);
    EXPECT_NEAR(layer.at({1, 2}), 0.16786 * std::exp(-drift.x), 1e-5);
  }
}

TEST(Terrain, AVisibilityJobGivesTheSameAndCanBeDropped) {
  const Map map = generate_map({.width = 90, .height = 70});
  terrain::VisibilityJob job(map, 3);
  job.wait();
  Layer layer(map);
  EXPECT_EQ(job.collect(layer), 1);
  EXPECT_EQ(layer.values, terrain::visibility(map).values);
  const Map huge(2000, 2000);  // Minutes of work, unless it is cancelled.
  Layer partial(huge);
  EXPECT_LT(terrain::VisibilityJob(huge, 2).collect(partial), 1);
}

TEST(Terrain, CoverAndChokepointsAreTheirDefinitions) {
  for_maps(amount(100, 2000), 20, [](const Map& map, Random& random) {
    const Cell threat = random_cell(random, map);
    const Layer seen = sight_by_definition(map, threat);
    const Layer cover = terrain::cover(terrain::Sight(map), threat);
    const auto width_at = [&map](Cell cell, Cell across) {
      int width = 0;
      for (Cell at = cell; map.is_open(at); at = at + across) ++width;
      for (Cell at = cell - across; width > 0 && map.is_open(at); at = at - across) ++width;
      return width;
    };
    const Layer chokes = by_definition(map, [&](Cell cell) {
      float best = 0;
      for (const Cell across : {Cell{1, 0}, Cell{0, 1}}) {
        const int width = width_at(cell, across);
        const auto opens = [&](Cell step) {
          Cell at = cell;
          while (width_at(at, across) == width) at = at + step;
          while (width_at(at, across) == width + 1) at = at + step;
          return width_at(at, across) >= width + 2;
        };
        if (width <= 3 && opens({across.y, across.x}) && opens({-across.y, -across.x}))
          best = std::max(best, 1 / static_cast<float>(width));
      }
      return best;
    });
    ASSERT_EQ(terrain::chokepoints(map, 3).values, chokes.values);
    for (const Cell cell : all_cells(map))
      ASSERT_EQ(cover.at(cell) > 0, map.is_open(cell) && seen.at(cell) == 0);
  });
  EXPECT_EQ(terrain::cover(terrain::Sight(Map::from_rows({"..#.."})), {0, 0}).values,
            (std::vector<float>{0, 0, 0, 1, 0.5}));
}

TEST(Terrain, AMixHasABestCellAndPricesAPath) {
  const Map map = Map::from_rows({"..3#"});
  Layer a(map);
  a.values = {0, 5, 10, 0};
  const Layer b = terrain::layer_of(map, {{2, 0}});
  const Layer mixed = terrain::mix(map, std::vector<terrain::Ingredient>{{&a, 2}, {&b, -1.25}});
  EXPECT_EQ(mixed.values, (std::vector<float>{0, 1, 0.75, 0}));
  EXPECT_EQ(terrain::best_cell(map, mixed), (Cell{1, 0}));
  EXPECT_EQ(terrain::as_costs(map, mixed).row_text(0), "9.3#");
}

TEST(Lookout, SeesWhatTheConeAndTheNoticeRadiusDoWhateverItWasAskedBefore) {
  terrain::Lookout lookout;
  for_maps(amount(40, 1000), 24, [&](const Map& map, Random& random) {
    const terrain::Sight sight(map);
    const double fov = random.between(0, 24) * 15;
    const double range = random.below(12);
    const double notice = random.below(4);
    Cell from = random_cell(random, map);
    double degrees = random.below(360);
    for (int step = 0; step < 60; ++step) {
      if (random.chance(0.1)) from = random_cell(random, map);
      degrees += random.chance(0.8) ? random.between(-5, 5) : random.below(360);
      const terrain::Cone cone{math::direction_degrees(degrees), fov, range};
      std::vector<Cell> expected = sight.cone(from, cone);
      if (notice > 0)
        std::ranges::copy(sight.cone(from, {{1, 0}, 360, notice}), std::back_inserter(expected));
      ASSERT_EQ(terrain::layer_of(map, lookout.view(sight, from, cone, notice)),
                terrain::layer_of(map, expected));
    }
  });
}

}  // namespace
}  // namespace sandpit::test
