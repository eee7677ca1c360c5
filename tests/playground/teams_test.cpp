#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::teams {
namespace {

bt::Datum key_of(const sim::Timeline& timeline, int agent, std::string_view name) {
  const bt::Forest& forest = *timeline.world().forest();
  const bt::Population& minds = *timeline.world().population();
  const bool is_shared = name.starts_with('$');
  const bt::Keys& keys = is_shared ? forest.shared_keys : forest.trees[minds.find(agent)->tree].keys;
  return (is_shared ? minds.shared : minds.find(agent)->board)[find_named("key", name, keys) - keys.data()]
      .value;
}

std::string script(const char* code) {
  return cat(R"({"type": "Script", "params": {"code": ")", code, "\"}}");
}

const char* const shoots =
    R"({"type": "Sequence", "children": [{"type": "CanSee"}, {"type": "Attack", "params": {"reach": 20, "damage": 10}}]})";
const char* const notes_blows = R"({"type": "Sequence", "children": [
    {"type": "Script", "params": {"code": "health := self.health; ago := self.hit_ago"}}, {"type": "WasHit"}]})";

TEST(Teams, EachHasItsOwnKeysWhichSurviveASave) {
  Level level(Map(20, 10));
  level.tree("T", cat(R"({"type": "Fallback", "children": [)", script("$team.count += 1"), ", ",
                      script("$team.count := 1"), "]}"));
  sim::Timeline played(level.agent("a", {2, 2}, "T")
                           .agent("b", {4, 2}, "T")
                           .agent("c", {6, 2}, "T", R"("team": 3)")
                           .document());
  played.seek(5);
  sim::Timeline timeline(reloaded(played.snapshot()));
  timeline.seek(10);
  EXPECT_EQ(key_of(timeline, 0, "$team1.count"), bt::Datum(20.0));
  EXPECT_EQ(key_of(timeline, 0, "$team3.count"), bt::Datum(10.0));
  EXPECT_EQ(key_of(timeline, 0, "$team0.count"), bt::Datum());
}

TEST(Teams, WhoeverIsHitKnowsFromWhereAndNobodyShootsThroughAFriend) {
  const auto fight = [](const char* between, const char* stance = "hostile") {
    Level level(Map(20, 10));
    level.tree("Shoots", shoots)
        .tree("Notes", notes_blows)
        .agent("a", {5, 5}, "Shoots")
        .agent("b", {14, 5}, "Notes", R"("team": 2)");
    level.event("stance", cat(R"("team": 1, "other": 2, "stance": ")", stance, "\""))
        .event("stance", R"("team": 3, "other": 1, "stance": "neutral")");
    level.event("spawn", cat(R"("name": "between", )", between));
    auto timeline = std::make_unique<sim::Timeline>(level.document());
    timeline->seek(30);
    return timeline;
  };
  const auto hit = fight(R"("at": [7, 5.5])");
  EXPECT_EQ(key_of(*hit, 1, "health"), bt::Datum(90.0));
  EXPECT_EQ(key_of(*hit, 1, "blow"), bt::Datum(Vec2{5, 5}));
  EXPECT_LT(std::get<double>(key_of(*hit, 1, "ago")), 0.3);
  EXPECT_EQ(key_of(*fight(R"("at": [7, 5.3])"), 1, "health"), bt::Datum(100.0));
  EXPECT_EQ(key_of(*fight(R"("at": [7, 5], "team": 3)"), 1, "health"), bt::Datum(100.0));
  EXPECT_EQ(key_of(*fight(R"("at": [3, 5])"), 1, "health"), bt::Datum(90.0));
  EXPECT_EQ(key_of(*fight(R"("at": [3, 5])", "neutral"), 1, "health"), bt::Datum(100.0));
}

TEST(Teams, AlliesShareSignalsAndNeutralsAreOnlySeen) {
  for (const std::string stance : {"hostile", "neutral", "allied"}) {
    Level level(Map(20, 10));
    level.tree("Calls", R"({"type": "Sequence", "children": [{"type": "Signal"}, {"type": "MakeNoise"}]})");
    level.tree(
        "Notes",
        R"({"type": "ParallelAll", "children": [{"type": "Signalled"}, {"type": "Heard"}, {"type": "CanSee", "params": {"into": "hostile"}},
        {"type": "CanSee", "params": {"who": "neutral", "into": "neutral"}}, {"type": "CanSee", "params": {"who": "ally", "into": "allied"}}]})");
    level.agent("a", {5, 5}, "Notes").agent("b", {9, 5}, "Calls", R"("team": 2)");
    sim::Timeline timeline(
        level.event("property", cat(R"("name": "a", "property": "toward_team_2", "value": ")", stance, "\""))
            .document());
    timeline.seek(30);
    const auto is_set = [&](const char* key) { return key_of(timeline, 0, key) != bt::Datum(); };
    for (const char* key : {"hostile", "neutral", "allied"}) EXPECT_EQ(is_set(key), key == stance) << stance;
    EXPECT_EQ(is_set("call"), stance == "allied");
    EXPECT_EQ(is_set("noise"), stance == "hostile");
  }
}

TEST(Senses, ExpressionsReadTheAgentAndTheClock) {
  Level level(Map(20, 10));
  level.tree("T", script("hour := world.hour; day := world.day; near := min(self.enemy_distance, 50); gap := "
                         "distance('well'); pace := self.full_speed; "
                         "spare := free('bed'); shut := is_locked('gate') && can_reach('well') && "
                         "!sees('well') && !carries('bed')"));
  level.event("point", R"("name": "well", "at": [2, 5])")
      .event("item", R"("name": "bed", "at": [1, 1])")
      .event("door", R"("name": "gate", "from": [9, 9], "to": [9, 9], "state": "locked")");
  level.event("set", R"("name": "clock_day", "value": 2)");
  sim::Timeline timeline(level.agent("a", {5, 5}, "T").agent("b", {9, 5}, "", R"("team": 2)").document());
  timeline.seek(100);
  for (const auto& [key, value] :
       {std::pair("hour", 2.0), {"day", 2}, {"near", 4}, {"gap", 3}, {"pace", 3}, {"spare", 1}})
    EXPECT_EQ(key_of(timeline, 0, key), bt::Datum(value)) << key;
  EXPECT_EQ(key_of(timeline, 0, "shut"), bt::Datum(true));
  const auto error_in = [](const char* code) {
    return error_of([&] { Level(Map(4, 4)).tree("T", script(code)).document(); });
  };
  EXPECT_TRUE(has_text(error_in("x := self.helth"), R"(did you mean "self.health")"));
  EXPECT_TRUE(has_text(error_in("self.health = 3"), "self.health can only be read"));
}

TEST(Items, OneAgentUsesEachAtATimeAndAHaltOrADeathFreesIt) {
  Level level(Map(20, 10));
  level.tree(
      "T",
      R"({"type": "Sequence", "children": [{"type": "UseItem", "params": {"item": "bed", "seconds": 100}}]})");
  level.event("item", R"("name": "near", "kind": "bed", "at": [8, 5])")
      .event("item", R"("name": "far", "kind": "bed", "at": [12, 2])");
  level.agent("a", {2, 2}, "T").agent("b", {2, 5}, "T").agent("c", {2, 8}, "T").agent("d", {1, 8}, "T");
  level.event("take-over", R"("tick": 400, "name": "b")").event("delete", R"("tick": 800, "name": "a")");
  sim::Timeline timeline(level.document());
  const auto is_at = [&](const char* name, Vec2 place) {
    return distance(agent_named(timeline, name).position, place) < 1.3;
  };
  timeline.seek(399);
  EXPECT_TRUE(is_at("a", {8, 5}) && is_at("b", {12, 2}) && is_at("c", {2, 8}));
  timeline.seek(799);
  EXPECT_TRUE(is_at("c", {12, 2}) && is_at("d", {1, 8}));
  timeline.seek(1200);
  EXPECT_TRUE(is_at("d", {8, 5}));
}

TEST(Formations, KeepTheirShapeAndGetThroughADoor) {
  Map map(44, 15);
  for (int y = 0; y < 15; ++y) map.paint({22, y}, y == 7 ? ground : wall);
  Level level(map);
  level.tree("T", R"({"type": "Fallback", "children": [{"type": "KeepFormation"},
      {"type": "Sequence", "children": [{"type": "GoTo", "params": {"to": [40, 7], "pace": 0.6}}, {"type": "Idle"}]}]})");
  for (int i = 0; i < 5; ++i) level.agent(cat("a", i), {5.0 - i, 7.0 + i}, "T");
  sim::Timeline timeline(level.document());
  for (const int tick : {400, 1500}) {
    timeline.seek(tick);
    const std::vector<Seen> all = agents_of(timeline);
    const std::array<Vec2, 4> wedge{{{-1.5, 1.5}, {-1.5, -1.5}, {-3, 3}, {-3, -3}}};
    for (std::size_t i = 0; i < wedge.size(); ++i)
      EXPECT_LT(distance(all[i + 1].position - all[0].position, wedge[i]), 0.6) << i << " at tick " << tick;
  }
  EXPECT_GT(agent_named(timeline, "a0").position.x, 39);
}

}  // namespace
}  // namespace sandpit::test::teams
