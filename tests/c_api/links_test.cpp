#include "tests/c_api/game.hpp"

namespace sandpit::test::c_links {
namespace {

Level two_floors() {
  Level level(Map::from_rows({"...#..."}));
  level.event("link", R"("from": [2, 0], "to": [4, 0], "cost": 3, "kind": "ladder")")
      .agent("ann", {0, 0}, "");
  return level;
}

TEST(CLinks, AGameIsToldOfACrossingAndCanFollowItAfterARestore) {
  const Game game(two_floors(), {.cell_size = 10});
  ASSERT_EQ(sandpit_go_to(game, 0, {60, 0}, 1), SANDPIT_UNDER_WAY);
  sandpit_crossing crossing{};
  EXPECT_EQ(sandpit_get_crossing(game, 0, &crossing), 0);
  game.step(75);
  const auto entered = game.events(SANDPIT_EVENT_LINK_ENTERED);
  ASSERT_EQ(entered.size(), 1U);
  EXPECT_EQ(std::tuple(entered[0].text, entered[0].position), std::tuple("ladder", Vec2{40, 0}));
  for (const std::string& bytes : {game.snapshot(), game.save()}) {
    ASSERT_OK(game.restore(bytes));
    ASSERT_EQ(sandpit_get_crossing(game, 0, &crossing), 1);
    EXPECT_EQ(std::tuple(std::string(crossing.kind), vec(crossing.from), vec(crossing.to)),
              std::tuple("ladder", Vec2{20, 0}, Vec2{40, 0}));
    EXPECT_DOUBLE_EQ(crossing.seconds, 1);
    EXPECT_NEAR(crossing.progress, 0.5, 0.1);
    game.step(120);
    std::vector<int> kinds;
    for (const Game::Event& event : game.events()) kinds.push_back(event.kind);
    EXPECT_EQ(kinds, (std::vector<int>{SANDPIT_EVENT_LINK_LEFT, SANDPIT_EVENT_ARRIVED}));
  }
}

TEST(CLinks, ABodyThatTheGameOwnsIsPutAtTheExit) {
  const Game game(two_floors());
  Vec2 position;
  ASSERT_EQ(sandpit_go_to(game, 0, {6, 0}, 1), SANDPIT_UNDER_WAY);
  for (int tick = 0; tick < 240; ++tick) {
    ASSERT_OK(sandpit_move_agent(game, 0, c_vec(position), {}));
    game.step();
    for (const Game::Event& put : game.events(SANDPIT_EVENT_PUT)) position = put.position;
    position += vec(sandpit_agent_wish(game, 0)) / SANDPIT_TICKS_PER_SECOND;
    ASSERT_NE(cell_at(position), Cell(3, 0));
  }
  EXPECT_LT(distance(position, {6, 0}), 0.3);
}

TEST(CLinks, APathTakesThemUnlessTheyAreBarredAndNewWallsKeepThem) {
  const Game game(two_floors());
  const std::array<std::uint8_t, 7> cells{1, 1, 1, 0, 1, 2, 1};
  ASSERT_OK(sandpit_set_map(game, 7, 1, cells.data()));
  sandpit_path path{};
  sandpit_path_options options{.method = SANDPIT_NAVMESH};
  ASSERT_OK(sandpit_find_path(game, {0, 0}, {6, 0}, &options, &path));
  EXPECT_EQ(path.cost, 8);
  options.barred_links = "ladder";
  ASSERT_OK(sandpit_find_path(game, {0, 0}, {6, 0}, &options, &path));
  EXPECT_EQ(path.outcome, SANDPIT_PATH_UNREACHABLE);
}

}  // namespace
}  // namespace sandpit::test::c_links
