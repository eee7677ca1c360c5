#include <set>

#include "tests/c_api/game.hpp"

namespace sandpit::test {
namespace {

constexpr double tick_seconds = 1.0 / SANDPIT_TICKS_PER_SECOND;
constexpr const char* go_to_goal =
    R"({"type": "Sequence", "children": [{"type": "GoTo", "params": {"to": "{goal}"}}, {"type": "Idle"}]})";

TEST(OwnedBody, StaysWhereTheGameSaysAndIsSeenAndChased) {
  const Game game(source_path("examples/playground/guard.json"));
  const int guard = game.agent("guard");
  const int player = game.agent("intruder");
  const Vec2 at{12.25, 7.5};
  for (int tick = 0; tick < 240; ++tick) {
    ASSERT_OK(sandpit_move_agent(game, player, c_vec(at), {}));
    game.step();
    ASSERT_EQ(game.position(player), at);
    ASSERT_GE(distance(game.position(guard), at), 0.79);
  }
  EXPECT_LT(distance(game.position(guard), at), 1.5);
  const auto noticed = game.events(SANDPIT_EVENT_NOTICED);
  EXPECT_TRUE(std::ranges::any_of(
      noticed, [&](const auto& event) { return event.agent == guard && event.other == player; }));
  sandpit_sighting seen{};
  ASSERT_EQ(sandpit_list_sightings(game, guard, &seen, 1), 1);
  EXPECT_EQ(vec(seen.position), at);
  EXPECT_TRUE(has_text(sandpit_explain(game, guard), "since CanSee succeeded"));
}

TEST(OwnedBody, IsHeardOnlyWhenItRuns) {
  for (const double speed : {1.0, 3.0}) {
    const Game game(Level(Map(20, 9))
                        .agent("ears", {5, 4}, "", R"("facing": 180)")
                        .agent("feet", {8, 2}, "", R"("team": 2)"));
    for (int tick = 0; tick < 40; ++tick) {
      sandpit_move_agent(game, 1, {8, 2 + speed * tick * tick_seconds}, {0, speed});
      game.step();
    }
    EXPECT_EQ(game.events(SANDPIT_EVENT_HEARD).empty(), speed == 1);
  }
}

TEST(OwnedBody, OthersSwerveForOneThatKeepsItsCourse) {
  const Game game(Level(Map(24, 9))
                      .tree("T", go_to_goal)
                      .agent("walker", {2, 4}, "T", R"("keys": {"goal": [20, 4]})")
                      .agent("cart", {20, 4.1}, ""));
  ASSERT_OK(sandpit_take_over(game, 1, 1));
  double nearest = HUGE_VAL;
  for (int tick = 0; tick < 480; ++tick) {
    sandpit_move_agent(game, 1, {20 - 2 * tick * tick_seconds, 4.1}, {-2, 0});
    game.step();
    nearest = std::min(nearest, distance(game.position(0), game.position(1)));
  }
  EXPECT_GT(nearest, 0.79);
  EXPECT_LT(distance(game.position(0), {20, 4}), 0.6);
}

// The oracle is the same walker, moved by sandpit.
TEST(OwnedBody, OneThatFollowsItsWishWalksAsSandpitWouldWalkIt) {
  for_seeds(amount(12, 300), [](Random& random) {
    const Map map = random_map(random, 24);
    const Cell from = random_cell(random, map);
    const Cell to = random_cell(random, map);
    if (!map.is_open(from) || !map.is_open(to)) return;
    Level level(map);
    level.tree("T", go_to_goal)
        .agent("ann", centre_of(from), "T", cat(R"("keys": {"goal": )", io::json_line(value_of(to)), "}"));
    const Game oracle(level);
    const Game game(level);
    Vec2 at = centre_of(from);
    for (int tick = 0; tick < 300; ++tick) {
      sandpit_move_agent(game, 0, c_vec(at), {});
      game.step();
      oracle.step();
      at += vec(sandpit_agent_wish(game, 0)) * tick_seconds;
      ASSERT_LT(distance(at, oracle.position(0)), 1e-9) << tick;
    }
  });
}

TEST(OwnedBody, OneThatIsPressedIntoAWallStillFindsItsWay) {
  const Map map = Map::from_rows({"........", ".######.", "........"});
  const Game game(Level(map).tree("T", go_to_goal).agent("ann", {3, 0}, "T", R"("keys": {"goal": [3, 2]})"));
  Vec2 at{3, 0.3};  // Its own shape is smaller than its radius.
  for (int tick = 0; tick < 400; ++tick) {
    sandpit_move_agent(game, 0, c_vec(at), {});
    game.step();
    const Vec2 step = vec(sandpit_agent_wish(game, 0)) * tick_seconds;
    for (const Vec2 part : {Vec2{step.x, 0}, Vec2{0, step.y}})
      at += map.is_open(cell_at(at + part)) ? part : Vec2();
  }
  EXPECT_LT(distance(at, {3, 2}), 0.6);
}

TEST(OwnedBody, AScriptsPutIsToldAndReleasingHandsItBack) {
  const Game game(
      Level(Map(12, 8))
          .agent("ann", {1, 1}, "")
          .script("sandpit.on_tick(function(w) if w.tick == 2 then w.agents()[1]:put({9, 6}) end end)"));
  sandpit_move_agent(game, 0, {2, 2}, {});
  game.step(5);
  const auto puts = game.events(SANDPIT_EVENT_PUT);
  ASSERT_EQ(puts.size(), 1U);
  EXPECT_EQ(puts[0].position, (Vec2{9, 6}));
  ASSERT_OK(sandpit_release_body(game, 0));
  EXPECT_EQ(sandpit_go_to(game, 0, {3, 6}, 1), SANDPIT_UNDER_WAY);
  game.step(180);
  EXPECT_LT(distance(game.position(0), {3, 6}), 0.3);
}

TEST(OwnedBody, APlayerRobsTheVault) {
  const Game game("stealth");
  const int thief = game.agent("thief");
  for (const char* guard : {"Ada", "Ben", "Cy", "Dee"})
    ASSERT_OK(sandpit_remove_agent(game, game.agent(guard)));
  ASSERT_OK(sandpit_take_over(game, thief, 1));
  for (const Vec2 place : {Vec2{41, 23}, Vec2{39.5, 7.2}, Vec2{39, 2}}) {
    sandpit_move_agent(game, thief, c_vec(place), {});
    game.step();
    ASSERT_OK(sandpit_use(game, thief));
  }
  sandpit_move_agent(game, thief, {2, 22}, {});
  game.step(2);
  Names story;
  for (const Game::Event& event : game.events()) {
    if (event.kind != SANDPIT_EVENT_REMOVED) story.push_back(cat(event.kind, event.text));
  }
  EXPECT_EQ(story, (Names{cat(int{SANDPIT_EVENT_TAKE}, "key"), cat(int{SANDPIT_EVENT_DOOR}, "vault"),
                          cat(int{SANDPIT_EVENT_SAID}, "Got away!"), cat(int{SANDPIT_EVENT_TAKE}, "gem"),
                          cat(int{SANDPIT_EVENT_PUT}), cat(int{SANDPIT_EVENT_DOOR}, "vault")}));
}

TEST(COrders, AWallOrALockChangesTheRoute) {
  const Map map = Map::from_rows({".....#.....", "...........", ".....#.....", ".....#.....", "..........."});
  const Game game(
      Level(map).event("door", R"("name": "gate", "from": [5, 1], "to": [5, 1])").agent("ann", {0, 1}, ""));
  ASSERT_OK(sandpit_set_door(game, "gate", SANDPIT_DOOR_LOCKED));
  EXPECT_EQ(sandpit_is_line_clear(game, {0, 1}, {10, 1}), 0);
  EXPECT_EQ(sandpit_go_to(game, 0, {10, 1}, 1), SANDPIT_UNDER_WAY);
  game.step();
  std::array<sandpit_vec2, 32> route{};
  const int count = sandpit_list_route(game, 0, route.data(), route.size());
  EXPECT_EQ(std::ranges::max(std::span(route).first(count), {}, &sandpit_vec2::y).y, 4);
  ASSERT_OK(sandpit_set_cell(game, 5, 4, 0));
  EXPECT_EQ(sandpit_go_to(game, 0, {10, 2}, 1), SANDPIT_NO_ROUTE);
  ASSERT_OK(sandpit_set_door(game, "gate", SANDPIT_DOOR_OPEN));
  sandpit_go_to(game, 0, {10, 2}, 1);
  game.step(300);
  EXPECT_LT(distance(game.position(0), {10, 2}), 0.3);
  EXPECT_EQ(sandpit_go_to(game, 0, {10, 2}, 1), SANDPIT_ARRIVED);
  game.step(10);
  EXPECT_EQ(game.events(SANDPIT_EVENT_ARRIVED).size(), 1U);
}

TEST(COrders, AnArrivalIsToldOnceWhenATreeGaveTheGoal) {
  for (const char* goal : {"[6, 1]", R"("yard")"}) {
    Level level(Map(12, 3));
    level.event("zone", R"("name": "yard", "from": [6, 0], "to": [11, 2])");
    level.tree("T", cat(R"({"type": "GoTo", "params": {"to": )", goal, "}}"));
    const Game game(level.agent("ann", {0, 1}, "T"));
    game.step(300);
    EXPECT_EQ(game.events(SANDPIT_EVENT_ARRIVED).size(), 1U) << goal;
  }
}

TEST(COrders, ASpawnedAgentIsStruckAndDies) {
  const Game game(Level(Map(12, 8)).agent("ann", {4, 4}, "", R"("notice": 0)"));
  sandpit_agent_options bob{};
  ASSERT_OK(sandpit_default_agent(game, &bob));
  bob.name = "bob";
  bob.team = 2;
  bob.health = 20;
  bob.position = {5, 4};
  const int id = sandpit_spawn(game, &bob);
  EXPECT_EQ(sandpit_spawn(game, &bob), -1);  // Its name is taken.
  game.step(2);
  game.events();
  ASSERT_OK(sandpit_attack(game, 0));
  game.step();
  const auto deaths = game.events(SANDPIT_EVENT_DEATH);
  ASSERT_EQ(deaths.size(), 1U);
  EXPECT_EQ(std::tuple(deaths[0].agent, deaths[0].other, deaths[0].position, deaths[0].text),
            std::tuple(id, 0, Vec2{5, 4}, "bob"));
  EXPECT_EQ(sandpit_steer(game, id, {}), SANDPIT_BAD_INPUT);
}

TEST(CEvents, AnAgentThatDiesInItsFirstTickHasComeAndGone) {
  const Game game(Level(Map(8, 8)));
  sandpit_agent_options mayfly{};
  ASSERT_OK(sandpit_default_agent(game, &mayfly));
  ASSERT_OK(sandpit_set_health(game, sandpit_spawn(game, &mayfly), 0));
  game.step();
  std::vector<int> kinds;
  for (const Game::Event& event : game.events()) kinds.push_back(event.kind);
  EXPECT_EQ(kinds, (std::vector<int>{SANDPIT_EVENT_SPAWNED, SANDPIT_EVENT_DEATH, SANDPIT_EVENT_REMOVED}));
}

// The oracle asks for everything on every tick.
TEST(CEvents, TellWhoIsThereAndWhoSeesWhom) {
  const Game game("predators");
  const auto state_now = [&game] {
    std::vector<sandpit_agent_info> all(sandpit_list_agents(game, nullptr, 0));
    sandpit_list_agents(game, all.data(), static_cast<int>(all.size()));
    std::set<std::pair<int, int>> facts;
    for (const sandpit_agent_info& agent : all) {
      facts.emplace(agent.id, -1);
      std::array<sandpit_sighting, 256> seen{};
      for (const sandpit_sighting& one :
           std::span(seen).first(sandpit_list_sightings(game, agent.id, seen.data(), seen.size()))) {
        if (one.seconds_ago == 0) facts.emplace(agent.id, one.agent);
      }
    }
    return facts;
  };
  std::set<std::pair<int, int>> told = state_now();
  std::set<int> kinds;
  for (int round = 0; round < 30; ++round) {
    game.step(10);
    if (round == 20) sandpit_remove_agent(game, told.begin()->first);
    game.step();
    for (const Game::Event& event : game.events()) {
      kinds.insert(event.kind);
      if (event.kind == SANDPIT_EVENT_SPAWNED || event.kind == SANDPIT_EVENT_NOTICED)
        told.emplace(event.agent, event.other);
      if (event.kind == SANDPIT_EVENT_REMOVED || event.kind == SANDPIT_EVENT_LOST)
        told.erase({event.agent, event.other});
    }
    ASSERT_EQ(told, state_now()) << round;
  }
  for (const int kind :
       {SANDPIT_EVENT_SPAWNED, SANDPIT_EVENT_REMOVED, SANDPIT_EVENT_NOTICED, SANDPIT_EVENT_LOST})
    EXPECT_TRUE(kinds.contains(kind)) << kind;
}

}  // namespace
}  // namespace sandpit::test
