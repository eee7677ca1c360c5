
#include <set>

#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

Level furnished() {
  return Level(Map(16, 10))
      .tree(
          "T",
          R"({"type": "ReactiveFallback", "children": [{"type": "Sequence", "children": [{"type": "CanSee"}, {"type": "Say"}, {"type": "Chase"}]},
                     {"type": "Patrol", "params": {"route": "{beat}"}}]})")
      .event("route", R"("name": "round", "points": [[1, 1], [6, 1]])")
      .event("zone", R"("name": "yard", "from": [12, 8], "to": [10, 6])")
      .event("door", R"("name": "gate", "from": [4, 8], "to": [4, 9], "state": "locked", "key": "brass")")
      .event("item", R"("name": "brass", "at": [2, 8])")
      .agent("ann", {1, 1}, "T", R"("keys": {"beat": "round"}, "sight": 5)")
      .agent("you", {1, 8}, "", R"("team": 2, "player": true)");
}

class Stage : public testing::Test {
 protected:
  void send(std::string_view json) { timeline.append(event_of(timeline.world().info(), json)); }
  void run(sim::Tick ticks) { timeline.seek(timeline.tick() + ticks); }
  sim::Thing thing(std::string_view name) {
    return *find_named("thing", name, timeline.world().things(timeline.scratch()));
  }
  Value property(std::string_view name, std::string_view wanted) {
    const sim::Properties all = timeline.world().properties(name, timeline.scratch());
    return all.values[index_of_param(all.specs, wanted)];
  }
  std::string why(std::string_view name) {
    return timeline.world()
        .inspect({.selection = sim::Selection{{}, thing(name).agent}}, timeline.scratch())
        .sections.at(0)
        .text;
  }

  sim::Timeline timeline{furnished().document()};
};

TEST_F(Stage, ThingsAreMovedCopiedRenamedAndDeleted) {
  send(R"({"type": "move", "name": ["ann", "round", "yard"], "at": [3.2, 2]})");
  EXPECT_EQ(thing("round").grips, (std::vector<Vec2>{{3.2, 2}, {8.2, 2}}));
  EXPECT_EQ(thing("yard").bounds, (Bounds{{11.5, 6.5}, {14.5, 9.5}}));
  send(R"({"type": "move", "name": "round", "grip": 1, "at": [99, 3]})");
  EXPECT_EQ(thing("round").grips[1], (Vec2{15, 3}));
  send(R"({"type": "copy", "name": ["ann", "gate"], "as": ["bea", "back gate"], "by": [2, 0]})");
  EXPECT_EQ(property("bea", "sight"), Value(5));
  EXPECT_EQ(thing("back gate").at, (Vec2{6, 8}));
  send(R"({"type": "property", "name": "round", "property": "name", "value": "tour"})");
  send(R"({"type": "property", "name": "brass", "property": "name", "value": "iron"})");
  EXPECT_EQ(property("bea", "{beat}"), Value("tour"));
  EXPECT_EQ(property("gate", "key"), Value("iron"));
  send(R"({"type": "delete", "name": ["ann", "yard"]})");
  run(60);
  EXPECT_EQ(names_of(timeline.world().things(timeline.scratch())),
            (Names{"you", "bea", "tour", "gate", "back gate", "iron"}));
  EXPECT_EQ(agent_named(timeline, "bea").state, "patrolling");
}

TEST_F(Stage, AnUnnamedThingGetsTheLowestNumberThatIsFreeNow) {
  for_seeds(amount(20, 500), [this](Random& random) {
    for (int round = 0; round < 20; ++round) {
      const Names before = names_of(timeline.world().things(timeline.scratch()));
      const auto is_taken = [&before](const std::string& name) {
        return std::ranges::find(before, name) != before.end();
      };
      const std::string some = cat("point ", random.between(1, 6));
      const std::string other = cat("point ", random.between(1, 9));
      if (is_taken(some) && !is_taken(other)) {
        send(cat(R"({"type": "property", "property": "name", "name": ")", some, R"(", "value": ")", other,
                 R"("})"));
      } else if (is_taken(some)) {
        send(cat(R"({"type": "delete", "name": ")", some, R"("})"));
      } else {
        int lowest = 1;
        while (is_taken(cat("point ", lowest))) ++lowest;
        send(R"({"type": "point", "at": [1, 1]})");
        ASSERT_EQ(thing(cat("point ", lowest)).kind, "point");
      }
    }
  });
}

TEST_F(Stage, ARefusedEditChangesNothing) {
  const std::uint64_t before = timeline.world().hash();
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "spawn", "name": "gate", "at": [1, 1]})", "already"},
      {R"({"type": "spawn", "at": [16, 1]})", "16"},
      {R"({"type": "spawn", "at": [1, 1], "keys": 3})", "keys"},
      {R"({"type": "group", "from": [0, 0], "to": [1, 1], "count": 5})", "only 4 cells"},
      {R"({"type": "group", "from": [0, 0], "to": [5, 5], "names": {"agent 2": "gate"}})",
       "names: something is called"},
      {R"({"type": "group", "from": [0, 0], "to": [5, 5], "names": ["a"]})", "names: expected"},
      {R"({"type": "property", "name": "gate", "property": "first_name", "value": "a"})", "unknown property"},
      {R"({"type": "route", "points": []})", "at least one"},
      {R"({"type": "copy", "name": ["ann", "you"], "as": ["bea", "ann"]})", "already"},
      {R"({"type": "delete", "name": ["ann", "gat"]})", "did you mean \"gate\""},
      {R"({"type": "property", "name": ["ann", "gate"], "property": "speed", "value": 1})",
       "unknown property"},
      {R"({"type": "property", "name": "ann", "property": "radius", "value": 99})", "outside the range"}};
  for (const auto& [event, message] : cases) {
    EXPECT_TRUE(has_text(error_of([&, &json = event] { send(json); }), message));
    EXPECT_EQ(timeline.world().hash(), before) << event;
  }
}

TEST_F(Stage, APersonTakesOverFetchesTheKeyAndOpensTheDoor) {
  send(R"({"type": "steer", "direction": [1, 0]})");
  run(15);
  send(R"({"type": "use"})");
  run(90);
  EXPECT_NEAR(thing("you").at.x, 3.1, 0.02);
  send(R"({"type": "use"})");
  send(R"({"type": "click", "at": [14, 8]})");
  run(300);
  EXPECT_EQ(property("gate", "state"), Value("open"));
  EXPECT_LT(distance(thing("brass").at, {14, 8}), 0.3);

  send(R"({"type": "take-over", "name": "ann"})");
  const Vec2 halted = thing("ann").at;
  run(60);
  EXPECT_LT(distance(thing("ann").at, halted), 0.1);
  send(R"({"type": "take-over"})");
  run(150);
  EXPECT_GT(distance(thing("ann").at, halted), 0.5);
}

TEST_F(Stage, TheSentenceNamesTheConditionThatChanged) {
  run(100);
  EXPECT_TRUE(has_text(why("ann"), "ann is in Patrol, since CanSee failed"));
  send(R"({"type": "move", "name": "you", "at": [6, 1]})");
  run(30);
  EXPECT_TRUE(has_text(why("ann"), "ann is in Chase, since CanSee succeeded 0.2 s ago."));
  send(R"({"type": "move", "name": "you", "at": [15, 9]})");
  run(180);
  EXPECT_TRUE(has_text(why("ann"), "ann is in Patrol, since Chase failed"));
}

TEST_F(Stage, AnAgentWaitsForItsTreeAndAMissingNameIsReported) {
  send(R"({"type": "spawn", "name": "cy", "at": [9, 4], "tree": "Later", "keys": {"goal": "nowhere"}})");
  EXPECT_TRUE(has_text(why("cy"), "there is no tree called \"Later\""));
  send(
      R"({"type": "tree", "name": "Later", "tree": {"root": {"type": "GoTo", "params": {"to": "{goal}"}}}})");
  run(1);
  EXPECT_EQ(timeline.world().printed(), Names{R"(Warning: "cy": nothing is called "nowhere")"});
  send(R"({"type": "point", "name": "nowhere", "at": [12, 2]})");
  run(120);
  EXPECT_LT(distance(thing("cy").at, {12, 2}), 0.5);
}

sim::Timeline played(const char* preset, std::uint64_t seed) {
  sim::Document document = catalog().preset(catalog().scene("playground"), preset);
  document.setup.seed = seed;
  return sim::Timeline(document, {}, 0);
}

TEST(Presets, GuardsDoAllTheirJobsAndTheBotBothWinsAndLoses) {
  SKIP_UNDER_SANITIZERS();
  std::set<std::string> said;
  sim::Timeline timeline = played("stealth", 1);
  while (timeline.tick() < 30 * 60 * 60 &&
         (metric(timeline, "escaped") == 0 || metric(timeline, "caught") == 0 || said.size() < 4)) {
    timeline.seek(timeline.tick() + 30);
    for (const sim::Layer& layer : timeline.world().draw({.points_per_cell = 1}, timeline.scratch()).layers) {
      for (const sim::Label& label : layer.labels) {
        if (label.text != "Caught!" && label.text != "Got away!") said.insert(label.text);
      }
    }
  }
  EXPECT_EQ(said, (std::set<std::string>{"Coming!", "Lost them.", "Over here!", "Who is there?"}));
  EXPECT_GT(metric(timeline, "escaped"), 0);
  EXPECT_GT(metric(timeline, "caught"), 0);
}

TEST(Presets, BothTeamsCaptureAndEveryoneGetsOut) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(2, 50), [](Random& random) {
    sim::Timeline match = played("capture-the-flag", random.below(1000));
    match.seek(sim::Tick{10} * 60 * 60);
    EXPECT_GT(std::min({metric(match, "blue"), metric(match, "orange"), metric(match, "tags")}), 0);
    sim::Timeline drill = played("evacuation", random.below(1000));
    drill.seek(sim::Tick{150} * 60);
    EXPECT_EQ(metric(drill, "out"), 120);
    EXPECT_EQ(metric(drill, "over"), 1);
  });
}

TEST(Presets, SomeWhoAreNearerTheNarrowExitLeaveByTheWideOne) {
  SKIP_UNDER_SANITIZERS();
  constexpr double near_the_narrow_exit = 30;  // Columns.
  constexpr double near_the_wide_exit = 10;
  sim::Timeline drill = played("evacuation", 1);
  std::set<std::string> eastern;
  std::set<std::string> crossed;
  for (sim::Tick tick = 0; metric(drill, "over") == 0 && tick < sim::Tick{150} * 60; tick += 30) {
    drill.seek(tick);
    for (const Seen& agent : agents_of(drill)) {
      // Beds and cots do not fit through the narrow one.
      if (agent.position.x > near_the_narrow_exit && !agent.name.starts_with("cot"))
        eastern.insert(agent.name);
      if (agent.position.x < near_the_wide_exit && eastern.contains(agent.name)) crossed.insert(agent.name);
    }
  }
  EXPECT_GE(crossed.size(), 5);
}

TEST(Presets, PopulationsFallAndRiseAgain) {
  SKIP_UNDER_SANITIZERS();
  sim::Timeline timeline = played("predators", 1);
  for (const auto& [name, beyond, sign] : {std::tuple{"wolves", 15, 1},
                                           {"sheep", 70, -1},
                                           {"wolves", 9, -1},
                                           {"sheep", 110, 1},
                                           {"wolves", 15, 1}}) {
    while (sign * (metric(timeline, name) - beyond) < 0 && timeline.tick() < 20 * 60 * 60)
      timeline.seek(timeline.tick() + 60);
    EXPECT_GE(sign * (metric(timeline, name) - beyond), 0) << name;
  }
}

TEST(Presets, EachRunsOnAnyMap) {
  for (const sim::Preset& preset : catalog().scene("playground").info.presets) {
    for_seeds(amount(6, 100), [&preset](Random& random) {
      sim::Document document = catalog().preset(catalog().scene("playground"), preset.name);
      document.setup.map = random_map(random, 70, true);
      EXPECT_NO_THROW(sim::Timeline(document).seek(120)) << preset.name;
    });
  }
}

}  // namespace
}  // namespace sandpit::test
