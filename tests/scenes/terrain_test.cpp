#include "scenes/terrain/terrain.hpp"

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/sim/archives.hpp"
#include "tests/scenes/tag_losses.hpp"
#include "tests/support/geometry.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using scenes::terrain::enemy_agent;
using scenes::terrain::Hunter;
using scenes::terrain::player_agent;

const scenes::terrain::State& state_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<scenes::terrain::Scene>&>(timeline.world()).state();
}

std::uint64_t enemy_hash(const sim::Timeline& timeline) {
  Hunter copy = state_of(timeline).hunter;
  agents::Walker body = state_of(timeline).body_of(enemy_agent);
  return sim::hash_fields([&](Archive& archive) {
    copy.fields(archive);
    body.fields(archive);
  });
}

void send(sim::Timeline& timeline, const char* type, const char* field, Cell cell) {
  timeline.append(event_of(timeline.world().info(),
                           cat(R"({"type": ")", type, R"(", ")", field, "\": [", cell.x, ",", cell.y, "]}")));
}

TEST(Tag, MovingAnUnseenPlayerChangesNothingThatTheEnemyDoes) {
  int searching_ticks = 0;
  for_seeds(amount(12, 200), [&](Random& random) {
    sim::Timeline a(document_of("terrain", {}, random.below(1000)));
    while (state_of(a).hunter.mode != Hunter::Mode::search && a.tick() < 2000) a.step();
    sim::Timeline b(a.snapshot());
    for (int tick = 0; tick < 900; ++tick) {
      if (tick % 50 == 0) send(b, "player", "at", random_cell(random, b.world().map()));
      a.step();
      b.step();
      if (state_of(a).in_sight || state_of(b).in_sight) return;
      ASSERT_NE(a.world().hash(), b.world().hash());
      ASSERT_EQ(enemy_hash(a), enemy_hash(b));
      searching_ticks += static_cast<int>(state_of(a).hunter.mode == Hunter::Mode::search);
    }
  });
  EXPECT_GT(searching_ticks, 100);
}

TEST(Tag, BeliefBeatsPatrolAndNobodyTouchesAWall) {
  std::array<sim::Tick, 2> ticks_needed{};
  for (const bool belief : {false, true}) {
    for (int seed = 1; seed <= amount(16, 200); ++seed) {
      sim::Timeline timeline(document_of("terrain", {{"belief", belief}}, seed), {}, 0);
      while (state_of(timeline).caught_tick < 0 && timeline.tick() < 3600) {
        timeline.step();
        for (const Vec2 at : {state_of(timeline).body_of(enemy_agent).position,
                              state_of(timeline).body_of(player_agent).position}) {
          ASSERT_FALSE(touches_a_wall(timeline.world().map(), at, at));
        }
      }
      ticks_needed[belief ? 1 : 0] += timeline.tick();
    }
  }
  EXPECT_LT(ticks_needed[1], ticks_needed[0]);
}

TEST(Tag, BeliefDiesOutAndThePatrolThenSeesEverything) {
  sim::Document document = document_of("terrain", {{"bot", false}, {"belief_time", 2}});
  document.setup.map = catalog().builtin_map("island");
  sim::Timeline timeline(document);
  send(timeline, "enemy", "at", {3, 3});
  send(timeline, "player", "at", {5, 3});
  timeline.step();
  EXPECT_EQ(state_of(timeline).hunter.belief.at({5, 3}), 1);
  send(timeline, "player", "at", {34, 15});  // Walled off.
  timeline.seek(130);
  EXPECT_EQ(state_of(timeline).hunter.mode, Hunter::Mode::patrol);
  timeline.seek(7200);
  path::Pathfinder finder(document.setup.map);
  for (const Cell cell : all_cells(document.setup.map)) {
    EXPECT_EQ(state_of(timeline).hunter.last_seen[document.setup.map.index_of(cell)] > 0,
              finder.connected({3, 3}, cell))
        << cell;
  }
}

TEST(Tag, KeysAndClicksTakeOverFromTheBot) {
  sim::Timeline timeline(document_of("terrain", {{"enemy_speed", 0}}));
  send(timeline, "player", "at", {3, 18});
  send(timeline, "steer", "direction", {1, 0});
  timeline.seek(200);
  EXPECT_NEAR(state_of(timeline).body_of(player_agent).position.x, 7.2,
              0.1);  // Against the wall in column 8.
  send(timeline, "walk", "at", {2, 2});
  timeline.seek(900);
  EXPECT_LT(distance(state_of(timeline).body_of(player_agent).position, {2, 2}), 0.02);
}

TEST(Tag, ASteeredPlayerSlidesRoundACornerThatItClips) {
  sim::Document document = document_of("terrain", {{"enemy_speed", 0}});
  document.setup.map = Map::from_rows({".........", "....#....", ".........", "........."});
  sim::Timeline timeline(document);
  send(timeline, "enemy", "at", {0, 3});
  send(timeline, "player", "at", {1, 2});
  send(timeline, "steer", "direction", {0, -1});
  timeline.seek(7);  // Its centre is still in the row below the wall.
  send(timeline, "steer", "direction", {1, 0});
  timeline.seek(150);
  EXPECT_GT(state_of(timeline).body_of(player_agent).position.x, 7);
}

TEST(TerrainScene, VisibilityFillsInWithoutChangingTheHash) {
  sim::Document document = document_of("terrain", {{"tag", false}});
  document.setup.map = generate_map({.width = 150, .height = 150});
  sim::Timeline timeline(document);
  const sim::SceneInfo& info = timeline.world().info();
  const std::size_t index = index_of_name("layer", "visibility", names_of(info.layers));
  timeline.world().draw({}, timeline.scratch());
  timeline.append(event_of(info, R"({"type": "stroke", "from": [0, 70], "to": [149, 70]})"));
  const std::uint64_t hash = timeline.world().hash();
  sim::Picture picture;
  do {
    picture = timeline.world().draw({}, timeline.scratch());
  } while (picture.unfinished);
  const terrain::Layer expected = terrain::visibility(timeline.world().map());
  for (const Cell cell : all_cells(picture.map)) {
    ASSERT_TRUE(!picture.map.is_open(cell) ||
                picture.layers[index].fields[0].values[picture.map.index_of(cell)] == expected.at(cell))
        << cell;
  }
  EXPECT_EQ(timeline.world().hash(), hash);
}

TEST(Tag, AHeadingFindsAPlayerWhoGetsAwaySooner) {
  SKIP_UNDER_SANITIZERS();
  tag::Searches searches;
  for (const char* map : {"streets", "pillars"}) {
    for (int seed = 1; seed <= amount(40, 200); ++seed) {
      sim::Document hunt = document_of("terrain", {{"player_speed", 5}}, seed);
      hunt.setup.map = catalog().builtin_map(map);
      searches += tag::replay_losses(hunt);
    }
  }
  EXPECT_LT(searches.with_heading, 0.85 * searches.without);
}

TEST(Tag, TheMeanSearchCountsTheTicksOutOfSight) {
  sim::Timeline timeline(document_of("terrain"));
  int losses = 0;
  int ticks_lost = 0;
  while (state_of(timeline).caught_tick < 0 && timeline.tick() < 3600) {
    const bool was_in_sight = state_of(timeline).in_sight;
    timeline.step();
    losses += was_in_sight && !state_of(timeline).in_sight ? 1 : 0;
    ticks_lost += losses > 0 && !state_of(timeline).in_sight ? 1 : 0;
  }
  ASSERT_GT(losses, 0);
  EXPECT_EQ(metric(timeline, "searches"), losses);
  EXPECT_NEAR(metric(timeline, "mean_search"), ticks_lost / 60.0 / losses, 1e-9);
}

}  // namespace
}  // namespace sandpit::test
