#include "scenes/mingle/mingle.hpp"

#include <map>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/io/json.hpp"
#include "scenes/mingle/formations.hpp"
#include "scenes/mingle/scramble.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

namespace mingle = scenes::mingle;

const mingle::State& state_of(const sim::Timeline& timeline) {
  return dynamic_cast<const sim::WorldOf<mingle::Scene>&>(timeline.world()).state();
}

/// Single rounds that wait for clicks, in place of the game.
sim::Document nine(const Value::Object& params = {}, std::uint64_t seed = 1) {
  sim::Document document = catalog().preset(catalog().scene("mingle"), "nine");
  for (const auto& [name, value] : params) document.set_param(name, value);
  document.setup.seed = seed;
  return document;
}

sim::Document with_clicks(const std::vector<int>& ticks, const Value::Object& params = {},
                          std::uint64_t seed = 1) {
  sim::Document document = nine(params, seed);
  for (const int tick : ticks)
    document.insert(event_of(document.scene->info, cat(R"({"type": "click", "tick": )", tick, "}")));
  return document;
}

/// Returns the closest that two walking players came.
double play_round(sim::Timeline& timeline, int round) {
  double closest = 1e9;
  while (timeline.tick() < sim::Tick{9000} * round &&
         (state_of(timeline).round < round || !mingle::order_of(state_of(timeline)).empty())) {
    timeline.step();
    const auto& players = state_of(timeline).players;
    if (players.empty()) break;
    for (std::size_t i = 0; i < players.size() && timeline.tick() % 8 == 0; ++i) {
      for (std::size_t j = 0; j < i && players[i].role != mingle::Role::bullet; ++j) {
        if (players[j].role != mingle::Role::bullet)
          closest = std::min(closest, distance(state_of(timeline).position_of(players[i]),
                                               state_of(timeline).position_of(players[j])));
      }
    }
  }
  return closest;
}

TEST(Mingle, ARoundEliminatesTheRemainderAndGroupsTheRest) {
  SKIP_UNDER_SANITIZERS();
  int leaders_lost = 0;
  for (int participants = 2; participants <= 40 && !HasFailure(); ++participants) {
    for (int seed = 1; seed <= amount(2, 20); ++seed) {
      for (const int size : {2, 3 + (participants + seed) % 4}) {
        SCOPED_TRACE(cat(participants, " in groups of ", size, ", seed ", seed));
        sim::Timeline timeline(
            with_clicks({30, 60}, {{"participants", participants}, {"group_size", size}}, seed), {}, 0);
        EXPECT_GT(play_round(timeline, 1), 1.7 * mingle::body_radius);
        EXPECT_EQ(metric(timeline, "eliminated"), participants % size);
        EXPECT_EQ(metric(timeline, "shots"), 3 * (participants % size));
        EXPECT_EQ(metric(timeline, "groups"), participants / size);
        EXPECT_EQ(metric(timeline, "alive"), participants - participants % size);
        leaders_lost += static_cast<int>(state_of(timeline).leader != 0);
      }
    }
  }
  EXPECT_GT(leaders_lost, 0);
}

TEST(Mingle, NineFinishInTimeAndADoubleClickDoesNoHarm) {
  for (const auto& clicks : {std::vector{30, 1500}, std::vector{30, 36, 1500, 1500}}) {
    sim::Timeline timeline(with_clicks(clicks));
    timeline.seek(1499);
    EXPECT_EQ(state_of(timeline).music_players, 1);
    timeline.seek(3000);
    EXPECT_EQ(join(metric_texts(timeline)), "8, 1, 4, 3, 1, 0, none, 0");
    EXPECT_EQ(mingle::order_of(state_of(timeline)), "");
    EXPECT_EQ(state_of(timeline).music_players, 0);
  }
}

TEST(Mingle, ACrowdStaysInTheHall) {
  sim::Timeline timeline(with_clicks({30}, {{"participants", 300}}), {}, 0);
  const Bounds hall = timeline.world().draw({}, timeline.scratch()).bounds;
  for (sim::Tick tick = 0; tick < 900; tick += 30) {
    timeline.seek(tick);
    for (const mingle::Player& player : state_of(timeline).players)
      ASSERT_TRUE(hall.contains(state_of(timeline).position_of(player))) << tick;
  }
}

TEST(Mingle, SurvivorsPlayOn) {
  sim::Timeline timeline(nine({{"auto_click", 1}}));
  play_round(timeline, 1);
  timeline.append(event_of(timeline.world().info(), R"({"type": "set", "name": "group_size", "value": 3})"));
  play_round(timeline, 2);
  EXPECT_EQ(join(metric_texts(timeline)), "6, 3, 2, 9, 2, 0, none, 0");
}

Value edited(const char* tree, const std::function<void(bt::Source&)>& change) {
  Warnings none;
  bt::Source source = catalog().load_tree(tree, nullptr, none);
  change(source);
  return source.to_value();
}

TEST(Mingle, TheGuardsTreeAloneSetsTheBurst) {
  sim::Document document = with_clicks({30, 1500});
  document.setup.set_tree(
      "AgentTriangle", edited("AgentTriangle", [](bt::Source& source) {
        const_cast<bt::Node*>(bt::node_at(source, "root/Eliminate/Burst/Repeat"))->params = {{"times", 5}};
      }));
  sim::Timeline timeline(document);
  timeline.seek(3000);
  EXPECT_EQ(metric(timeline, "shots"), 5);
  EXPECT_EQ(metric(timeline, "eliminated"), 1);
}

TEST(Mingle, AnEditMidRoundRunsExitsOnlyIfItRestartsAndTheRoundGoesOn) {
  const Value tree = edited("ParticipantLeader",
                            [](bt::Source& source) { source.root.children.push_back({"AlwaysSuccess"}); });
  for (const bool restarts : {false, true}) {
    sim::Timeline timeline(with_clicks({30, 1500}));
    timeline.seek(1200);
    const Value edit = sim::command(
        "tree", {{"tick", 1200}, {"name", "ParticipantLeader"}, {"tree", tree}, {"restart", restarts}});
    timeline.insert(event_of(timeline.world().info(), io::json_line(edit)));
    EXPECT_EQ(state_of(timeline).music_players, restarts ? 0 : 1);
    timeline.step();
    EXPECT_EQ(state_of(timeline).music_players, 1);
    sim::Timeline again(reloaded(timeline.snapshot()));
    again.seek(3000);
    EXPECT_EQ(metric(again, "groups"), 4);
  }
}

TEST(Mingle, ForcingANodeAndWritingAKeySteerTheRound) {
  sim::Timeline timeline(nine());
  const sim::SceneInfo& info = timeline.world().info();
  timeline.append(event_of(
      info,
      R"({"type": "force", "tree": "ParticipantLeader", "node": "root/Mill about/Parallel/CheckMouseClick", "result": "success"})"));
  timeline.append(event_of(info, R"({"type": "blackboard", "key": "$Circular Position", "value": [6, 0]})"));
  timeline.seek(1500);
  for (const mingle::Player& player : state_of(timeline).players)
    EXPECT_NEAR(distance(state_of(timeline).position_of(player), {6, 0}), 4, 0.3);
  EXPECT_TRUE(has_text(error_of([&] {
                         timeline.append(
                             event_of(info, R"({"type": "blackboard", "key": "$Order", "value": 3})"));
                       }),
                       "holds text"));
}

TEST(Mingle, SaysWhenRoundsHaveStoppedEliminating) {
  sim::Timeline timeline(nine({{"auto_click", 1}}));
  const auto last_notice = [&] { return timeline.world().draw({}, timeline.scratch()).notices.back().text; };
  play_round(timeline, 1);
  EXPECT_TRUE(has_text(last_notice(), "Groups of 2 now leave nobody over"));
  timeline.append(event_of(timeline.world().info(), R"({"type": "set", "name": "group_size", "value": 3})"));
  EXPECT_FALSE(has_text(last_notice(), "nobody over"));
}

sim::Document game_of(const Value::Object& params, std::uint64_t seed) {
  return document_of("mingle", params, seed);
}

void play_until_order(sim::Timeline& timeline, std::string_view order) {
  const sim::Tick limit = timeline.tick() + 6000;
  while (mingle::order_of(state_of(timeline)) != order && timeline.tick() < limit) timeline.step();
  ASSERT_EQ(mingle::order_of(state_of(timeline)), order);
}

TEST(MingleGame, TheCallIsTheBestThatLeavesSomebodyOver) {
  for_seeds(2000, [](Random& random) {
    mingle::Params params;
    params.largest_call = random.between(2, 9);
    params.survivors = random.between(2, 12);
    const int alive = params.survivors + random.between(1, 70);
    const int last = random.between(2, 9);
    const int size = mingle::choose_size(params, alive, last, random);
    ASSERT_LT(size, alive);
    ASSERT_NE(alive % size, 0);
    const auto leaves_enough = [&](int call) { return alive / call * call >= params.survivors; };
    for (int other = 2; other <= params.largest_call && other < alive; ++other) {
      if (alive % other == 0) continue;
      EXPECT_LE(size, params.largest_call);
      EXPECT_TRUE(leaves_enough(size) || !leaves_enough(other));
      EXPECT_TRUE(size != last || other == last || leaves_enough(size) != leaves_enough(other));
    }
  });
}

/// Returns how many stand in groups, having checked that those are of the size that was called.
int check_groups(const mingle::State& state) {
  if (std::ranges::none_of(
          state.players, [](const mingle::Player& player) { return player.group >= 0 || player.left_over; }))
    return 0;
  std::map<int, std::vector<Vec2>> groups;
  for (const mingle::Player& player : state.players) {
    EXPECT_NE(player.left_over, player.group >= 0);
    if (player.group >= 0) groups[player.group].push_back(state.position_of(player));
  }
  for (const auto& [group, members] : groups) {
    EXPECT_EQ(std::ssize(members), state.scramble.size);
    for (const Vec2 member : members) EXPECT_LT(distance(member, members.front()), 4);
  }
  return static_cast<int>(groups.size()) * state.scramble.size;
}

TEST(MingleGame, OnlyFullGroupsGoOnAndItEndsWithSurvivors) {
  SKIP_UNDER_SANITIZERS();
  int rounds = 0;
  int rounds_without_a_group = 0;
  int leaders_lost = 0;
  for (int seed = 1; seed <= amount(6, 60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    sim::Timeline timeline(game_of({{"participants", 5 + seed * 7 % 30}}, seed), {}, 0);
    const mingle::State& state = state_of(timeline);
    while (state.alive() > 4 && !HasFailure()) {
      EXPECT_EQ(metric(timeline, "over"), 0);
      const int before = state.alive();
      play_until_order(timeline, "pair");
      const int safe = check_groups(state);
      play_until_order(timeline, "");
      EXPECT_EQ(state.alive(), safe > 0 ? safe : before);
      EXPECT_LT(safe, before);
      ++rounds;
      rounds_without_a_group += safe == 0 ? 1 : 0;
      ASSERT_LT(state.round, 40);
    }
    timeline.step();
    EXPECT_EQ(metric(timeline, "over"), 1);
    EXPECT_GE(state.alive(), 2);
    const std::vector<double> at_the_end = timeline.world().metrics(timeline.scratch());
    leaders_lost += static_cast<int>(state.leader != 0);
    timeline.seek(timeline.tick() + 900);
    EXPECT_EQ(timeline.world().metrics(timeline.scratch()), at_the_end);
  }
  EXPECT_LT(rounds_without_a_group, rounds / 10);
  EXPECT_GT(leaders_lost, 0);
}

TEST(MingleGame, ItsOwnTreeDecidesWhoIsTooSlow) {
  for (int seed = 1; seed <= 4; ++seed) {
    sim::Document document = game_of({}, seed);
    document.setup.set_tree("ParticipantLeader", edited("ParticipantLeader", [](bt::Source& source) {
                              *const_cast<bt::Node*>(bt::node_at(source, "Find partners/Hesitate")) = {
                                  .type = "Wait", .params = {{"seconds", 30}}};
                            }));
    sim::Timeline timeline(document, {}, 0);
    play_until_order(timeline, "pair");
    EXPECT_TRUE(state_of(timeline).find(0)->left_over);
    EXPECT_GE(check_groups(state_of(timeline)), 15);
  }
}

TEST(MingleGame, ARoundWithoutAFullGroupSparesEveryone) {
  sim::Timeline timeline(game_of({{"scramble_time", 1}, {"participants", 7}, {"ring_radius", 12}}, 1), {}, 0);
  play_until_order(timeline, "pair");
  play_until_order(timeline, "circle");
  EXPECT_EQ(metric(timeline, "alive"), 7);
  EXPECT_EQ(metric(timeline, "round"), 2);
}

TEST(MingleGame, ACircleCountsOnlyThoseWhoStandInIt) {
  sim::Timeline timeline(game_of({}, 1));
  play_until_order(timeline, "scramble");
  int empty_circles = 0;
  for (; state_of(timeline).scramble.is_open(); timeline.step()) {
    const mingle::State& state = state_of(timeline);
    const double radius = mingle::huddle_radius(state.scramble.size) + 2 * mingle::body_radius;
    for (const auto& layer : timeline.world().draw({}, timeline.scratch()).layers) {
      for (const sim::Label& label : layer.labels) {
        if (!label.text.ends_with(cat("/", state.scramble.size))) continue;
        const auto inside = std::ranges::count_if(state.players, [&](const mingle::Player& player) {
          return distance(state.position_of(player), label.at + Vec2{0, radius}) < radius;
        });
        ASSERT_LE(std::stoi(label.text), inside);
        if (inside == 0) ++empty_circles;
      }
    }
  }
  EXPECT_GT(empty_circles, 0);
}

TEST(MingleGame, ASaveInTheScrambleGoesOnAlike) {
  sim::Timeline timeline(game_of({}, 3));
  play_until_order(timeline, "scramble");
  timeline.seek(timeline.tick() + 70);
  sim::Timeline again(reloaded(timeline.snapshot()));
  const sim::Tick later = timeline.tick() + 600;
  timeline.seek(later);
  again.seek(later);
  EXPECT_EQ(again.world().hash(), timeline.world().hash());
  EXPECT_GT(metric(again, "groups"), 0);
}

}  // namespace
}  // namespace sandpit::test
