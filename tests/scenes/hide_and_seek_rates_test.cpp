#include <set>

#include "tests/scenes/hide_and_seek_pace.hpp"
#include "tests/scenes/hide_and_seek_support.hpp"

// How the shipped trees play, over many matches.
namespace sandpit::test::arena {
namespace {

struct Rates {
  double sealed = 0;
  double won = 0;
  std::vector<bool> wins;
  std::vector<Pace> paces;
  int second_forts = 0;  ///< Matches in which a hider locked itself in again after a seeker fell.
  std::set<Activity> activities;
};

void expect_no_tool_is_fought_over(const State& state) {
  std::set<int> taken;
  for (const Player* hider : state.side(Kind::hider)) {
    const int tool = hider->legs.held != none ? hider->legs.held : hider->job.tool;
    ASSERT_TRUE(tool == none || taken.insert(tool).second) << "two hiders want tool " << tool;
  }
}

Rates rates_of(const char* preset, const Value::Object& changes = {}) {
  const int seeds = amount(24, 200);
  Rates rates;
  for (int seed = 1; seed <= seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(cat(preset, ", seed ", seed));
    sim::Timeline timeline = match_of(preset, seed, changes);
    Pace& pace = rates.paces.emplace_back();
    bool has_seeker_fallen = false;
    bool has_second_fort = false;
    run_until(timeline, [&](const State& state) {
      pace.watch(state);
      has_seeker_fallen = has_seeker_fallen || state.players[seeker_body].stunned_ticks > 0;
      const Player& hider = state.players[hider_body];
      has_second_fort = has_second_fort || (has_seeker_fallen && hider.activity == Activity::lock &&
                                            hider.job.kind == Job::Kind::close);
      expect_no_tool_is_fought_over(state);
      for (const Player& player : state.players) {
        rates.activities.insert(player.activity);
        EXPECT_TRUE(timeline.world().map().is_open(cell_at(state.position_of(player.body))));
      }
      return testing::Test::HasFailure();
    });
    EXPECT_LT(metric(timeline, "longest_stuck"), 5);
    EXPECT_EQ(metric(timeline, "idle_time"), 0);
    rates.second_forts += has_second_fort ? 1 : 0;
    rates.wins.push_back(metric(timeline, "hider_won") > 0);
    rates.sealed += metric(timeline, "sealed") / seeds;
    rates.won += metric(timeline, "hider_won") / seeds;
  }
  return rates;
}

void expect_to_see(const Rates& rates, std::initializer_list<Activity> activities) {
  for (const Activity activity : activities)
    EXPECT_TRUE(rates.activities.contains(activity)) << enum_names(activity)[static_cast<int>(activity)];
}

/// The seeker is on the move for most of the search, and never stays on one spot for long.
void expect_to_be_lively(const Rates& rates) {
  double searched = 0;
  double still = 0;
  for (const Pace& pace : rates.paces) {
    searched += pace.search_seconds();
    still += pace.still_seconds();
    EXPECT_LT(pace.longest_lull(), 13);
  }
  EXPECT_LT(still / searched, 0.3);
}

TEST(HideAndSeekRates, TheDefaultMatchIsLivelyAndBuildingPaysAndEitherSideCanWin) {
  SKIP_UNDER_SANITIZERS();
  const Rates building = rates_of("generated");
  const Rates hiding = rates_of("generated", {{"hider_builds", false}});
  EXPECT_GE(building.sealed, 0.7);
  EXPECT_LE(hiding.won, 0.2);
  EXPECT_GE(building.won, hiding.won + 0.25);
  EXPECT_LE(building.won, 0.75);
  expect_to_be_lively(building);
  EXPECT_GE(6 * building.second_forts, std::ssize(building.wins));
  expect_to_see(building,
                {Activity::lock, Activity::pry, Activity::brace, Activity::stunned, Activity::slip_out});
}

TEST(HideAndSeekRates, ASeekerLooksOverAFortFromARampThatWasLeftLoose) {
  SKIP_UNDER_SANITIZERS();
  sim::Timeline timeline = match_of("generated", 3, {{"preparation_time", 9}});
  EXPECT_TRUE(run_until(timeline, [](const State& state) { return state.bodies[seeker_body].climbs; }));
  finish(timeline);
  EXPECT_EQ(metric(timeline, "sealed"), 1);
  EXPECT_EQ(metric(timeline, "hider_won"), 0);
}

TEST(HideAndSeekRates, WithoutLocksTheHiderWedgesBracesAndSlipsOut) {
  SKIP_UNDER_SANITIZERS();
  const Rates rates = rates_of("no-locks");
  EXPECT_GE(rates.won, 0.2);
  EXPECT_FALSE(rates.activities.contains(Activity::lock));
  expect_to_see(rates, {Activity::brace, Activity::slip_out, Activity::shove, Activity::pry});
}

TEST(HideAndSeekRates, EitherTeamCanWin) {
  SKIP_UNDER_SANITIZERS();
  const Rates rates = rates_of("teams");
  EXPECT_GE(rates.won, 0.2);
  EXPECT_LE(rates.won, 0.8);
}

TEST(HideAndSeekRates, FairSightDecidesAChase) {
  SKIP_UNDER_SANITIZERS();
  const Rates fair = rates_of("chase");
  const Rates harsh = rates_of("chase", {{"points_needed", 1}, {"spot_time", 0}});
  for (const Pace& pace : fair.paces) EXPECT_GT(pace.search_seconds(), 3) << "the start decided a match";
  EXPECT_GT(fair.paces.front().search_seconds(), 10) << "the default seed";
  ASSERT_EQ(fair.wins.size(), harsh.wins.size());
  std::size_t changed = 0;
  for (std::size_t i = 0; i < fair.wins.size(); ++i) changed += fair.wins[i] != harsh.wins[i] ? 1 : 0;
  EXPECT_GE(4 * changed, fair.wins.size());
  expect_to_see(fair, {Activity::duck, Activity::pursue, Activity::circle});
}

}  // namespace
}  // namespace sandpit::test::arena
