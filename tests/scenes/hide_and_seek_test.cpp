#include "sandpit/core/sim/archives.hpp"
#include "tests/scenes/hide_and_seek_support.hpp"

namespace sandpit::test::arena {
namespace {

/// Nobody can move, and the seeker at 2,5 sees all round.
sim::Timeline stare() {
  sim::Timeline timeline(bare_floor({30, 11}, {{"strength", 0}, {"fov", 360}}));
  put(timeline, "seeker", {2, 5});
  put(timeline, "hider", {8, 5});
  return timeline;
}

TEST(FairSight, FourHundredAndEightyThreeMillisecondsIsNotEnough) {
  sim::Timeline timeline = stare();
  timeline.seek(29);
  EXPECT_EQ(metric(timeline, "over"), 0);
  timeline.step();
  EXPECT_EQ(metric(timeline, "spotted_tick"), 30);
  EXPECT_EQ(metric(timeline, "hider_won"), 0);
}

TEST(FairSight, TheTimerFallsAtHalfRate) {
  sim::Timeline timeline = stare();
  timeline.seek(20);
  put(timeline, "hider", {25, 5});  // Out of range.
  timeline.seek(30);
  EXPECT_EQ(state_of(timeline).players[hider_body].sighting_ticks, 15);
  put(timeline, "hider", {8, 5});
  finish(timeline);
  EXPECT_EQ(metric(timeline, "spotted_tick"), 45);
}

TEST(FairSight, OnePointThroughASlitIsNoSighting) {
  for (const double slit : {0.1, 0.4}) {
    sim::Timeline timeline = stare();
    for (const double side : {-1, 1}) put(timeline, "box", {6.5, 5 + side * (0.62 + slit / 2)});
    timeline.seek(120);
    EXPECT_GT(state_of(timeline).search.clue_tick, 0);  // It does see something.
    EXPECT_EQ(metric(timeline, "over"), slit > 0.3 ? 1 : 0);
  }
}

TEST(HideAndSeek, TheSeekerIgnoresAHiderThatItCanNeitherSeeNorSense) {
  sim::Document document = document_of("hide-and-seek", {{"preparation_time", 0}, {"hider_builds", false}});
  document.setup.map = catalog().builtin_map("cabins").resized(50, 20);  // The new part is walled off.
  std::array<std::uint64_t, 2> hashes{};
  for (const int variant : {0, 1}) {
    sim::Timeline timeline(document);
    put(timeline, "seeker", {12, 10});
    put(timeline, "hider", variant == 0 ? Vec2{45, 2} : Vec2{40, 17});
    EXPECT_TRUE(run_until(timeline, [](const State& state) {
      return std::ranges::count(state.search.searched.values, Search::seen) > 200;
    }));
    timeline.seek(1500);
    State copy = state_of(timeline);
    hashes[variant] = sim::hash_fields([&copy](Archive& archive) {
      copy.search.fields(archive);
      copy.players[seeker_body].fields(archive);
      copy.bodies[seeker_body].fields(archive);
    });
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(HideAndSeek, TheHiderKeepsItsPlankClearOfTheWaitingSeeker) {
  sim::Timeline timeline = match_of("generated", 7, {{"preparation_time", 25}});
  int ticks_in_touch = 0;
  run_until(timeline, [&](const State& state) {
    const int held = state.players[hider_body].legs.held;
    if (held != none &&
        state.bodies[held].shape.distance_to(state.position_of(seeker_body)) < agent_radius + 0.05)
      ++ticks_in_touch;
    return state.phase == Phase::search;
  });
  EXPECT_LT(ticks_in_touch, 30);
  EXPECT_EQ(metric(timeline, "sealed"), 1);
}

TEST(HideAndSeek, WithNoRoomTheHiderBuildsAFenceOfSeveralPieces) {
  int fences = 0;
  for (int seed = 1; seed <= 6; ++seed) {
    sim::Timeline timeline = match_of("yard", seed);
    run_until(timeline, [](const State& state) { return state.phase == Phase::search; });
    const State& state = state_of(timeline);
    fences += static_cast<int>(state.sealed && state.works.fort.pieces.size() > 1);
  }
  EXPECT_GE(fences, 4);
}

TEST(HideAndSeek, SeekersSplitTheSearch) {
  int looks = 0;
  int looks_together = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    sim::Timeline timeline =
        match_of("generated", seed, {{"seekers", 2}, {"hider_builds", false}, {"spot_time", 10}});
    run_until(timeline, [&](const State& state) {
      const std::vector<const Player*> pair = state.side(Kind::seeker);
      if (pair[0]->activity != Activity::visit || pair[1]->activity != Activity::visit) return false;
      ++looks;
      looks_together += distance(pair[0]->target, pair[1]->target) < 4 ? 1 : 0;
      return false;
    });
  }
  EXPECT_GT(looks, 500);
  EXPECT_LT(looks_together, looks / 4);
}

TEST(HideAndSeek, EachShippedArenaGetsAFort) {
  for (const char* preset : {"cabins", "yard", "halls"}) {
    sim::Timeline timeline(catalog().preset(catalog().scene("hide-and-seek"), preset));
    finish(timeline);
    EXPECT_EQ(metric(timeline, "sealed"), 1) << preset;
  }
  const std::vector<Fort> forts = find_forts(catalog().builtin_map("halls"));
  for (const auto& [corner, cells] :
       {std::pair(Cell{1, 1}, 7 * 6), std::pair(Cell{26, 18}, 7 * 6), std::pair(Cell{26, 1}, 6 * 5)}) {
    const auto is_the_room = [at = corner, size = cells](const Fort& fort) {
      return fort.pieces.size() == 2 && std::ssize(fort.cells) == size &&
             std::ranges::count(fort.cells, at) == 1;
    };
    EXPECT_EQ(std::ranges::count_if(forts, is_the_room), 1) << corner;
  }
}

TEST(HideAndSeek, TheHiderClosesBothDoorsOfARoomAndKeepsItThroughAnUnrelatedEdit) {
  int two_door_forts = 0;
  for (int seed = 1; seed <= 6; ++seed) {
    sim::Document document = catalog().preset(catalog().scene("hide-and-seek"), "halls");
    document.setup.seed = seed;
    sim::Timeline timeline(document);
    run_until(timeline, [](const State& state) { return state.phase == Phase::search; });
    put(timeline, "box", {14, 10});
    timeline.step();
    const State& state = state_of(timeline);
    const Fort& fort = state.works.fort;
    const auto is_shut = [&state](const Piece& door) { return state.tool_in(door) != none; };
    two_door_forts += static_cast<int>(state.sealed && state.works.has_fort() &&
                                       std::ranges::count_if(fort.pieces, is_shut) == 2);
  }
  EXPECT_GE(two_door_forts, 3);
}

bool is_stunned(const State& state) { return state.players[seeker_body].stunned_ticks > 0; }

TEST(HideAndSeek, ASeekerFallsWhenABraceGivesWayAndSeesNothingUntilItGetsUp) {
  sim::Timeline timeline = match_of("generated", 2, {{"stun_time", 2}});
  ASSERT_TRUE(run_until(timeline, is_stunned));
  EXPECT_GE(state_of(timeline).players[hider_body].braced, Params().brace_time);
  const sim::Tick fall = timeline.tick();
  sim::Timeline again(reloaded(timeline.snapshot()));
  run_until(timeline, [](const State& state) {
    EXPECT_EQ(state.players[hider_body].sighting_ticks, 0);
    return !is_stunned(state);
  });
  EXPECT_EQ(timeline.tick() - fall, 2 * sim::ticks_per_second);
  const State& state = state_of(timeline);
  EXPECT_FALSE(state.works.fort.contains(state.position_of(hider_body)));
  again.seek(timeline.tick());
  EXPECT_EQ(again.world().hash(), timeline.world().hash());

  sim::Timeline steady = match_of("generated", 2, {{"stun_time", 0}});
  EXPECT_FALSE(run_until(steady, is_stunned));
}

TEST(HideAndSeek, AMatchSavedMidPushContinuesBitForBit) {
  sim::Timeline timeline(document_of("hide-and-seek"));
  ASSERT_TRUE(run_until(timeline, [](const State& state) {
    return state.players[hider_body].legs.held != none && !state.contacts.empty();
  }));
  sim::Timeline again(reloaded(timeline.snapshot()));
  timeline.seek(2500);
  again.seek(2500);
  EXPECT_EQ(again.world().hash(), timeline.world().hash());
}

TEST(HideAndSeek, AWallPaintedOverBodiesLiftsThemClear) {
  sim::Timeline timeline(document_of("hide-and-seek"));
  timeline.seek(200);
  send(timeline, R"({"type": "rectangle", "from": [9, 7], "to": [19, 13]})");
  timeline.seek(260);
  for (const Body& body : state_of(timeline).bodies)
    EXPECT_TRUE(!body.present || timeline.world().map().is_open(cell_at(body.shape.centre)));
  EXPECT_TRUE(state_of(timeline).bodies[seeker_body].present);
}

}  // namespace
}  // namespace sandpit::test::arena
