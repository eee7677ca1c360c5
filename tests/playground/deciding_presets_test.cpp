#include <set>

#include "sandpit/core/bt/branches.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "scenes/playground/playground.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test::deciding {
namespace {

constexpr int first_unseen_seed = 20'001;

sim::Document preset(const char* name, int seed, const Names& events = {}) {
  const TemporaryFolder folder;
  Names arguments{"run",     "playground", "--preset", name,     "--seed",
                  cat(seed), "--ticks",    "0",        "--save", folder / "scene.json"};
  for (const std::string& event : events) arguments.insert(arguments.end(), {"--event", event});
  EXPECT_EQ(sandpit(arguments).err, "");
  Warnings warnings;
  return catalog().load_document(folder / "scene.json", warnings);
}

const agents::Cast& cast_of(const sim::Timeline& timeline) {
  return static_cast<const sim::WorldOf<scenes::playground::Scene>&>(timeline.world()).state().cast;
}

/// The named branches that an agent is in, outermost first.
Names branches_of(const sim::World& world, const bt::Mind& mind) {
  const bt::Tree& tree = world.forest()->trees[mind.tree];
  Names names;
  for (const int step : bt::branches_to(tree, bt::active_step(tree, mind)))
    names.emplace_back(bt::label_of(tree, step));
  return names;
}

TEST(Village, NobodyDithersOrStarvesAndEveryOptionIsTaken) {
  SKIP_UNDER_SANITIZERS();
  constexpr int minutes = 9;
  for (int seed = first_unseen_seed; seed < first_unseen_seed + amount(2, 50); ++seed) {
    sim::Timeline timeline(preset("village", seed));
    std::vector<Names> done(timeline.world().population()->minds().size());
    while (timeline.tick() < sim::Tick{minutes} * 3600) {
      timeline.step();
      for (const bt::Mind& mind : timeline.world().population()->minds()) {
        const std::string doing = branches_of(timeline.world(), mind).at(0);
        if (done[mind.agent].empty() || done[mind.agent].back() != doing) done[mind.agent].push_back(doing);
      }
    }
    std::set<std::string> all;
    for (const Names& own : done) {
      EXPECT_LT(own.size(), 10 * minutes);
      all.insert(own.begin(), own.end());
    }
    EXPECT_EQ(all, (std::set<std::string>{"Chat", "Eat", "Sleep", "Stroll", "Work"}));
    EXPECT_LT(metric(timeline, "hungriest"), 1) << seed;
  }
}

TEST(Squad, BeatsTheChargersUsesEveryStateAndNeverSharesACover) {
  SKIP_UNDER_SANITIZERS();
  const int fights = amount(40, 200);
  double won = 0;
  int claims = 0;
  std::set<std::string> states;
  for (int seed = first_unseen_seed; seed < first_unseen_seed + fights; ++seed) {
    sim::Timeline timeline(preset("squad", seed));
    while (metric(timeline, "over") == 0) {
      ASSERT_LT(timeline.tick(), 4 * 3600) << "the fight of seed " << seed << " never ends";
      timeline.step();
      std::vector<Vec2> covers;
      for (const agents::Character& one : cast_of(timeline).characters()) {
        if (one.traits.team != 0) continue;
        for (const std::string& name :
             branches_of(timeline.world(), *timeline.world().population()->find(one.id)))
          states.insert(name);
        if (!one.claim.is_held) continue;
        for (const Vec2 other : covers) ASSERT_GE(distance(other, one.claim.place), 0.8) << seed;
        covers.push_back(one.claim.place);
        ++claims;
      }
    }
    won += metric(timeline, "won");
  }
  EXPECT_GE(won, 0.7 * fights);
  EXPECT_GT(claims, 1000);
  for (const char* state : {"Advance", "Take cover", "Suppress", "Flank", "Reload", "Retreat"})
    EXPECT_TRUE(states.contains(state)) << state;
}

std::string locking(const char* door, int tick) {
  return cat(R"({"type": "property", "property": "state", "value": "locked", "name": ")", door,
             R"(", "tick": )", tick, "}");
}

/// The steps that it takes, with "gems" last if it gets away with both.
std::string burglary(const Names& events) {
  sim::Timeline timeline(preset("heist", 1, events));
  Names steps;
  while (timeline.tick() < 6000) {
    timeline.step();
    const Names now = branches_of(timeline.world(), timeline.world().population()->minds().at(0));
    if (!now.empty() && (steps.empty() || steps.back() != now[0])) steps.push_back(now[0]);
  }
  EXPECT_LT(distance(agent_named(timeline, "burglar").position, {3.5, 20}), 3);
  EXPECT_LT(steps.size(), 20);
  const std::vector<agents::Item>& items = cast_of(timeline).scenery.items;
  const auto is_stolen = [](const agents::Item& item) { return item.kind == "gem" && item.carrier == 0; };
  return join(steps) + (std::ranges::count_if(items, is_stolen) == 2 ? ", gems" : "");
}

TEST(Heist, TheBurglarFindsAnotherWay) {
  EXPECT_EQ(burglary({}),
            "In by the front door, Take the key indoors, Open the vault, Take a gem, Out by the front door, "
            "Go to the van, Planner, gems");
  const std::string by_back = burglary({locking("front door", 60)});
  EXPECT_TRUE(by_back.starts_with("In by the front door, In by the back door") && by_back.ends_with("gems"))
      << by_back;
  const std::string by_hatch = burglary({locking("front door", 60), locking("back door", 300)});
  EXPECT_TRUE(has_text(by_hatch, "Fetch the crowbar, Force the hatch, In by the hatch"));
  EXPECT_TRUE(by_hatch.ends_with("gems"));
  const std::string key_moved = burglary({R"({"type": "move", "name": "key", "at": [4, 8], "tick": 420})"});
  EXPECT_TRUE(has_text(key_moved, "Take the key indoors, Out by the front door, Take the key outdoors"));
  EXPECT_TRUE(key_moved.ends_with("gems"));
  for (const char* place : {"[28, 2]", "[33, 3]", "[37, 3]"})
    EXPECT_TRUE(burglary({cat(R"({"type": "move", "name": "key", "tick": 120, "at": )", place, "}")})
                    .ends_with("gems"))
        << place;
  EXPECT_TRUE(burglary({R"({"type": "move", "name": "ruby", "at": [5, 8], "tick": 100})"}).ends_with("gems"));
  EXPECT_FALSE(burglary({R"({"type": "delete", "name": "ruby", "tick": 100})"}).ends_with("gems"));
  EXPECT_FALSE(burglary({R"({"type": "delete", "name": "key", "tick": 300})"}).ends_with("gems"));
}

TEST(PlanCommand, ShowsTheSearchOfAnAgentInAScene) {
  const TemporaryFolder folder;
  sandpit({"run", "playground", "--preset", "heist", "--ticks", "0", "--save", folder / "heist.json"});
  const Value answer =
      sandpit({"plan", folder / "heist.json", "--agent", "burglar", "--search", "1000"}).json();
  EXPECT_EQ(answer.at("steps").as_array().size(), 7);
  EXPECT_EQ(answer.at("search").as_array().front().at("steps"), Value(Names{}));
  EXPECT_EQ(answer.at("search").as_array().back().at("steps"), answer.at("steps"));
}

TEST(DecidingTrees, RunAlikeAfterAnExport) {
  SKIP_UNDER_SANITIZERS();
  const TemporaryFolder folder;
  for (const auto& [name, tree] :
       {std::pair("village", "Villager"), {"squad", "Soldier"}, {"heist", "Burglar"}}) {
    EXPECT_TRUE(has_text(sandpit({"convert", tree, folder / "tree.xml"}).err, "have no functions"));
    const auto trace = [&, preset_name = name](Names more) {
      more.insert(more.begin(), {"run", "playground", "--preset", preset_name, "--ticks", "900", "--trace",
                                 folder / "trace.csv"});
      EXPECT_EQ(sandpit(more).code, 0);
      return io::read_file(folder / "trace.csv");
    };
    EXPECT_TRUE(trace({"--tree", cat(tree, "=", folder / "tree.xml")}) == trace({})) << name;
  }
}

TEST(PlanCommand, PrintsWhatTheManualSaysAlsoAfterAnExport) {
  const TemporaryFolder folder;
  const std::string manual = io::read_file(source_path("docs/planning.md"));
  const auto block_after = [&manual](std::string_view words) {
    const std::size_t start = manual.find("```json\n", manual.find(words)) + 8;
    return manual.substr(start, manual.find("```", start) - start);
  };
  const std::string tree = block_after("## In a file");
  const std::string file = folder.write("hunter.json", tree);
  EXPECT_EQ(sandpit({"plan", file}).out, block_after("sandpit plan FILE"));
  EXPECT_EQ(sandpit({"plan", file, "--set", "coins=2"}).json().at("steps"), Value(Names{"Buy"}));
  EXPECT_EQ(sandpit({"plan", file, "--set", "fed=true"}).json().at("steps"), Value(Names{}));
  EXPECT_TRUE(has_text(sandpit({"plan", file, "--set", "coin=2"}).err, R"(did you mean "coins")"));

  EXPECT_TRUE(has_text(sandpit({"convert", file, folder / "hunter.xml"}).err,
                       "has no Goal, Mock, Operator, Planner"));
  EXPECT_EQ(sandpit({"plan", folder / "hunter.xml"}).json().at("steps"), Value(Names{"Arm", "Hunt"}));

  const Value without =
      sandpit({"plan",
               folder.write("none.json", replaced(tree, R"("gives": {"armed": true})", R"("gives": {})"))})
          .json();
  EXPECT_EQ(without.at("found"), Value(false));
  EXPECT_TRUE(has_text(without.text_at("reason"), R"(no operator gives "armed" or "coins >= 2")"));
  EXPECT_TRUE(has_text(
      sandpit({"plan", folder.write("bad.json", replaced(tree, R"("cost": 3)", R"("cost": -3)"))}).err,
      "bad.json: root/Hunt: cost: -3"));
  EXPECT_EQ(sandpit({"plan", source_path("scenes/playground/trees/Burglar.json")}).json().at("cost"),
            Value(10));
}

}  // namespace
}  // namespace sandpit::test::deciding
