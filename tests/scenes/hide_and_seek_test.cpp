#include "scenes/hide_and_seek/hide_and_seek.hpp"

#include "sandpit/core/sim/archives.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace scenes::hide_and_seek;

const State& state_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<Scene>&>(timeline.world()).state();
}

void send(sim::Timeline& timeline, const std::string& json) {
  timeline.append(event_of(timeline.world().info(), json));
}

void put(sim::Timeline& timeline, const char* what, Vec2 at) {
  send(timeline, cat(R"({"type": "place", "what": ")", what, R"(", "at": [)", at.x, ",", at.y, "]}"));
}

template <class Condition>
bool run_until(sim::Timeline& timeline, Condition condition) {
  while (!condition(state_of(timeline)) && state_of(timeline).phase != Phase::over) timeline.step();
  return condition(state_of(timeline));
}

void finish(sim::Timeline& timeline) {
  run_until(timeline, [](const State&) { return false; });
}

/// Nobody can move, and the seeker at 2,5 sees all round.
sim::Timeline stare() {
  sim::Document document = document_of(
      "hide-and-seek",
      {{"preparation_time", 0}, {"strength", 0}, {"fov", 360}, {"boxes", 0}, {"planks", 0}, {"ramps", 0}});
  document.setup.map = Map(30, 11);
  sim::Timeline timeline(document);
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
  EXPECT_EQ(state_of(timeline).sighting_ticks, 15);
  put(timeline, "hider", {8, 5});
  finish(timeline);
  EXPECT_EQ(metric(timeline, "spotted_tick"), 45);
}

TEST(FairSight, OnePointThroughASlitIsNoSighting) {
  for (const double slit : {0.1, 0.4}) {
    sim::Timeline timeline = stare();
    for (const double side : {-1, 1}) put(timeline, "box", {6.5, 5 + side * (0.62 + slit / 2)});
    timeline.seek(120);
    EXPECT_EQ(state_of(timeline).seeker.task, Seeker::Task::pursue);  // It does see something.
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
    timeline.seek(1500);
    State copy = state_of(timeline);
    EXPECT_GT(std::ranges::count(copy.seeker.searched.values, 1), 200);
    hashes[variant] = sim::hash_fields([&copy](Archive& archive) {
      copy.seeker.fields(archive);
      copy.bodies[seeker_body].fields(archive);
    });
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(HideAndSeek, BuildingSealsAndPaysAndNobodyStaysStuck) {
  const int seeds = amount(24, 200);
  double sealed = 0;
  std::array<double, 2> wins{};
  for (const bool builds : {false, true}) {
    for (int seed = 1; seed <= seeds; ++seed) {
      sim::Timeline timeline(document_of("hide-and-seek", {{"hider_builds", builds}}, seed), {}, 0);
      finish(timeline);
      EXPECT_LE(timeline.tick(), 7200);
      EXPECT_LT(metric(timeline, "longest_stuck"), 5) << seed;
      sealed += builds ? metric(timeline, "sealed") / seeds : 0;
      wins[builds ? 1 : 0] += metric(timeline, "hider_won") / seeds;
    }
  }
  EXPECT_GE(sealed, 0.7);
  EXPECT_LE(wins[0], 0.2);
  EXPECT_GE(wins[1], wins[0] + 0.25);
  EXPECT_LE(wins[1], 0.8);
}

TEST(HideAndSeek, TheSeekerUsesARampOrShovesAndTheHiderDucks) {
  sim::Timeline hurried(document_of("hide-and-seek", {{"preparation_time", 9}}, 3));
  EXPECT_TRUE(run_until(hurried, [](const State& state) { return state.seeker.on_top; }));
  finish(hurried);
  EXPECT_EQ(metric(hurried, "sealed"), 1);
  EXPECT_EQ(metric(hurried, "hider_won"), 0);

  sim::Timeline unlocked(document_of("hide-and-seek", {{"hider_locks", false}, {"preparation_time", 40}}, 3));
  EXPECT_TRUE(
      run_until(unlocked, [](const State& state) { return state.hider.task == Hider::Task::stash_ramp; }));
  EXPECT_TRUE(
      run_until(unlocked, [](const State& state) { return state.seeker.task == Seeker::Task::shove; }));

  sim::Timeline exposed(document_of("hide-and-seek", {{"hider_builds", false}}, 4));
  EXPECT_TRUE(run_until(exposed, [](const State& state) { return state.hider.task == Hider::Task::duck; }));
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
      return fort.gaps.size() == 2 && std::ssize(fort.cells) == size &&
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
    const auto is_barrier = [&state](int tool) { return state.kinds[tool] != Kind::ramp; };
    two_door_forts += static_cast<int>(state.sealed && state.hider.has_fort &&
                                       std::ranges::count_if(state.hider.spent, is_barrier) == 2);
  }
  EXPECT_GE(two_door_forts, 3);
}

TEST(HideAndSeek, AMatchSavedMidPushContinuesBitForBit) {
  sim::Timeline timeline(document_of("hide-and-seek"));
  ASSERT_TRUE(run_until(
      timeline, [](const State& state) { return state.hider.legs.held >= 0 && !state.contacts.empty(); }));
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
}  // namespace sandpit::test
