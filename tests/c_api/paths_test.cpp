#include "sandpit/core/agents/walls.hpp"
#include "tests/c_api/game.hpp"

namespace sandpit::test {
namespace {

/// By relaxing every step until none gains. A step costs its length times the terrain that it enters, and
/// cuts no corner.
double cheapest(const Map& map, Cell from, Cell to, bool has_diagonals) {
  std::vector<double> costs(map.cell_count(), HUGE_VAL);
  costs[map.index_of(from)] = 0;
  for (bool gains = true; gains;) {
    gains = false;
    for (const Cell cell : all_cells(map)) {
      for (const Cell step : directions) {
        const Cell next = cell + step;
        const bool is_open =
            map.is_open(next) && map.is_open({cell.x, next.y}) && map.is_open({next.x, cell.y});
        if (!is_open || (!has_diagonals && step.x != 0 && step.y != 0)) continue;
        const double cost = costs[map.index_of(cell)] + length(centre_of(step)) * map.at(next);
        gains = gains || cost < costs[map.index_of(next)] - 1e-9;
        costs[map.index_of(next)] = std::min(cost, costs[map.index_of(next)]);
      }
    }
  }
  return costs[map.index_of(to)];
}

std::vector<Vec2> points_of(const sandpit_path& path) {
  std::vector<Vec2> points(path.count);
  std::ranges::transform(std::span(path.points, path.count), points.begin(), vec);
  return points;
}

TEST(CPaths, GridPathsAreTheCheapestAsTheMapIsEdited) {
  for_seeds(amount(30, 1000), [](Random& random) {
    Map map = random_map(random, 14, random.chance(0.3));
    const Game game = Game::of_map(map, {.cell_size = 4, .origin = {2, 2}});
    const auto in_units = [](Cell cell) { return sandpit_vec2{2.0 + 4 * cell.x, 2.0 + 4 * cell.y}; };
    for (int query = 0; query < 6; ++query) {
      const Cell edited = random_cell(random, map);
      map.paint(edited, random.below(2));
      ASSERT_OK(sandpit_set_cell(game, edited.x, edited.y, map.at(edited)));
      const Cell from = random_cell(random, map);
      const Cell to = random_cell(random, map);
      const sandpit_path_options options{.method = random.below(SANDPIT_JPS_PLUS + 1),
                                         .no_diagonals = random.chance(0.2)};
      sandpit_path path{};
      ASSERT_OK(sandpit_find_path(game, in_units(from), in_units(to), &options, &path));
      const double cost = cheapest(map, from, to, options.no_diagonals == 0);
      const int expected = !map.is_open(from) ? SANDPIT_PATH_START_BLOCKED
                           : !map.is_open(to) ? SANDPIT_PATH_GOAL_BLOCKED
                           : cost == HUGE_VAL ? SANDPIT_PATH_UNREACHABLE
                                              : SANDPIT_PATH_FOUND;
      ASSERT_EQ(path.outcome, expected);
      if (expected != SANDPIT_PATH_FOUND) continue;
      EXPECT_NEAR(path.cost, 4 * cost, 1e-4);
      EXPECT_EQ(points_of(path).front(), vec(in_units(from)));
      EXPECT_EQ(points_of(path).back(), vec(in_units(to)));
    }
  });
}

TEST(CPaths, SlicesGiveTheWholePathAndABodyFitsAlongIt) {
  for_seeds(amount(30, 1000), [](Random& random) {
    const Map map = random_map(random, 20);
    const Game game = Game::of_map(map);
    const auto anywhere = [&] {
      return c_vec(centre_of(random_cell(random, map)) + Vec2{random.uniform(-0.2, 0.2), 0.1});
    };
    std::map<int, std::pair<int, std::vector<Vec2>>> awaited;
    for (int query = 0; query < 4; ++query) {
      const sandpit_path_options options{random.below(SANDPIT_NAVMESH + 1),
                                         random.pick(std::array{0.0, 0.25, 0.8}), random.chance(0.3)};
      const sandpit_vec2 from = anywhere();
      const sandpit_vec2 to = anywhere();
      sandpit_path path{};
      ASSERT_OK(sandpit_find_path(game, from, to, &options, &path));
      const std::vector<Vec2> points = points_of(path);
      for (std::size_t i = 1; i < points.size() && options.radius > 0; ++i)
        ASSERT_TRUE(agents::can_slide(map, points[i - 1], points[i], options.radius));
      awaited[sandpit_begin_path(game, from, to, &options)] = {path.outcome, points};
    }
    while (!awaited.empty()) {
      const auto search = std::next(awaited.begin(), random.below(static_cast<int>(awaited.size())));
      sandpit_path path{};
      ASSERT_OK(sandpit_continue_path(game, search->first, random.between(1, 9), &path));
      if (random.chance(0.05)) game.restore(game.snapshot());
      if (path.outcome == SANDPIT_PATH_SEARCHING) continue;
      ASSERT_EQ(std::pair(path.outcome, points_of(path)), search->second);
      EXPECT_EQ(sandpit_cancel_path(game, search->first), SANDPIT_BAD_INPUT);
      awaited.erase(search);
    }
  });
}

TEST(CPaths, TheNavmeshGoesBetweenTheVeryPoints) {
  const Game game = Game::of_map(Map::from_rows({".....#.", "..#..#.", "..#..#."}));
  sandpit_path_options options{.method = SANDPIT_NAVMESH};
  sandpit_path path{};
  ASSERT_OK(sandpit_find_path(game, {0.25, 2}, {4.25, 2}, &options, &path));
  EXPECT_EQ(points_of(path), (std::vector<Vec2>{{0.25, 2}, {1.5, 0.5}, {2.5, 0.5}, {4.25, 2}}));
  options.nearest = 1;
  for (const sandpit_vec2 goal : {sandpit_vec2{6, 1}, sandpit_vec2{5, 1}, sandpit_vec2{900, 1}}) {
    ASSERT_OK(sandpit_find_path(game, {0.25, 2}, goal, &options, &path));
    EXPECT_EQ(path.outcome, SANDPIT_PATH_NEAREST);
    EXPECT_EQ(points_of(path).back(), (Vec2{4, 1}));
  }
}

TEST(CPaths, ASlicedSearchHeedsAWallThatIsBuiltMeanwhile) {
  const Game game = Game::of_map(Map(30, 1));
  const int search = sandpit_begin_path(game, {0, 0}, {29, 0}, nullptr);
  sandpit_path path{};
  ASSERT_OK(sandpit_continue_path(game, search, 10, &path));
  ASSERT_EQ(path.outcome, SANDPIT_PATH_SEARCHING);
  sandpit_set_cell(game, 3, 0, 0);
  ASSERT_OK(sandpit_continue_path(game, search, 100, &path));
  EXPECT_EQ(path.outcome, SANDPIT_PATH_UNREACHABLE);
}

}  // namespace
}  // namespace sandpit::test
