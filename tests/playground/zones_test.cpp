#include <set>

#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// An L whose arms are `width` cells wide and 10 long, with its corner at cell 1,1.
Level level_with_an_l(int width) {
  const double inner = 0.5 + width;
  Level level(Map(16, 16));
  level.event("polygon_zone", cat(R"("name": "lava", "points": [[0.5, 0.5], [10.5, 0.5], [10.5, )", inner,
                                  "], [", inner, ", ", inner, "], [", inner, ", 10.5], [0.5, 10.5]]"));
  return level;
}

bool is_in_l(Vec2 place, int width) {
  const Cell cell = cell_at(place);
  return std::min(cell.x, cell.y) >= 1 && std::min(cell.x, cell.y) <= width && std::max(cell.x, cell.y) <= 10;
}

TEST(PolygonZones, AScriptFindsItsCellsAndNoOthersAlsoOnceItHasBeenMovedAndSaved) {
  Level level = level_with_an_l(1);
  level.agent("ann", {14, 14}, "").event("move", R"("tick": 2, "name": "lava", "at": [3, 4])").script(R"(
    sandpit.on_tick(function(world)
      local count = 0
      for y = 0, 15 do for x = 0, 15 do
        if world.in_zone({x = x, y = y}, "lava") then count = count + 1 end
      end end
      for _ = 1, 50 do assert(world.in_zone(world.random_floor("lava"), "lava")) end
      assert(world.in_zone(world.place("lava"), "lava"))
      world.agents()[1].state = count .. (world.in_zone({x = 3, y = 13}, "lava") and " moved" or "")
    end))");
  sim::Timeline timeline(level.document());
  timeline.seek(1);
  EXPECT_EQ(agent_named(timeline, "ann").state, "19");
  timeline.seek(4);
  sim::Timeline reopened(reloaded(timeline.snapshot()));
  EXPECT_EQ(reopened.world().hash(), timeline.world().hash());
  reopened.step();
  EXPECT_EQ(agent_named(reopened, "ann").state, "19 moved");
}

TEST(PolygonZones, ACrowdFromItsHollowGathersInItsArms) {
  Level level = level_with_an_l(3);
  level.tree("T", R"({"type": "GoTo", "params": {"to": "lava"}})");
  for (int i = 0; i < 16; ++i)
    level.agent(cat("walker ", i), centre_of({8 + 2 * (i % 4), 8 + 2 * (i / 4)}), "T");
  sim::Timeline timeline(level.document());
  timeline.seek(900);
  for (const Seen& agent : agents_of(timeline)) EXPECT_TRUE(is_in_l(agent.position, 3)) << agent.name;
}

TEST(PolygonZones, ItsHollowIsOutsideForConditionsAndForWanderers) {
  Level level = level_with_an_l(3);
  level.tree("W", R"({"type": "Wander", "params": {"zone": "lava", "range": 12, "pause": 0}})")
      .tree("T", R"({"type": "Sequence", "children": [{"type": "Fallback", "children": [
          {"type": "IsInZone", "params": {"zone": "lava"}}, {"type": "IsNear", "params": {"to": "lava", "distance": 4}}]},
          {"type": "GoTo", "params": {"to": [14, 14]}}]})")
      .agent("ann", {2, 2}, "W")
      .agent("bob", {9, 9}, "T");
  sim::Timeline timeline(level.document());
  std::set<std::pair<int, int>> visited;
  for (; timeline.tick() < 1200; timeline.step()) {
    const Vec2 place = agent_named(timeline, "ann").position;
    ASSERT_LT(std::min(place.x, place.y), 3.9) << "it may graze the inner corner, but not cross the hollow";
    visited.emplace(cell_at(place).x, cell_at(place).y);
  }
  EXPECT_GT(visited.size(), 8U);
  EXPECT_EQ(agent_named(timeline, "bob").position, (Vec2{9, 9}));
}

TEST(RandomFloor, FindsTheOnlyOpenCellOfALargeMap) {
  Names rows(100, std::string(100, '#'));
  rows[70][30] = '.';
  Level level(Map::from_rows({rows.begin(), rows.end()}));
  level.agent("ann", {30, 70}, "").script(R"(sandpit.on_tick(function(world)
    local place = world.random_floor()
    world.agents()[1].state = place and string.format("%d,%d", place.x, place.y) or "none"
  end))");
  for (sim::Timeline timeline(level.document()); timeline.tick() < 5;) {
    timeline.step();
    EXPECT_EQ(agent_named(timeline, "ann").state, "30,70");
  }
}

TEST(PolygonZones, OneThatHoldsNoCellIsRefused) {
  for (const char* points : {"[[1, 1], [5, 5]]", "[[1.1, 1.1], [1.9, 1.1], [1.9, 1.9]]"}) {
    Level level(Map(8, 8));
    level.event("polygon_zone", cat(R"("points": )", points));
    EXPECT_TRUE(has_text(error_of([&level] { sim::Timeline(level.document()).seek(1); }), "polygon"));
  }
}

}  // namespace
}  // namespace sandpit::test
