#include <cmath>
#include <filesystem>
#include <map>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/statistic.hpp"
#include "tests/support/process.hpp"

/// Whether the lab's figures can be trusted.
namespace sandpit::test {
namespace {

using lab::Quantity;
using Record = std::map<std::string, std::string>;

/// For CSV that needs no quotes.
std::vector<Record> records_of(const std::string& text) {
  const auto lines = split(text, '\n');
  const auto names = split(lines.at(0), ',');
  std::vector<Record> records;
  for (std::size_t line = 1; line < lines.size() && !lines[line].empty(); ++line) {
    const auto cells = split(lines[line], ',');
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i) record[std::string(names[i])] = cells.at(i);
  }
  return records;
}

double figure(const Record& record, const std::string& name) { return std::stod(record.at(name)); }

lab::Interval interval_of(int ones, int count) {
  lab::Statistic statistic;
  for (int i = 0; i < count; ++i) statistic.add(i < ones ? 1 : 0);
  return statistic.interval(Quantity::yes_or_no).value();
}

// Wilson's interval is, by definition, the shares that a score test does not reject.
TEST(Intervals, OfYesOrNoHoldJustTheSharesThatAScoreTestAccepts) {
  constexpr double z = 1.959964;
  constexpr int steps = 20000;
  for (const int count : {2, 5, 30}) {
    for (int ones = 0; ones <= count; ++ones) {
      lab::Interval accepted{1, 0};
      for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        if (std::abs(ones - count * share) > z * std::sqrt(count * share * (1 - share))) continue;
        accepted = {std::min(accepted.low, share), share};
      }
      const lab::Interval interval = interval_of(ones, count);
      EXPECT_NEAR(interval.low, accepted.low, 1e-4);
      EXPECT_NEAR(interval.high, accepted.high, 1e-4);
      EXPECT_TRUE(interval.low >= 0 && interval.high <= 1);
    }
  }
}

TEST(Intervals, OfAChangeOfMindCoverTheTruthAboutAsOftenAsTheySay) {
  constexpr int trials = 2000;
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const double gains = random.unit() / 2;
    const double losses = random.unit() / 2;
    lab::Statistic statistic;
    for (int pair = 0; pair < 20; ++pair) {
      const double luck = random.unit();
      statistic.add(static_cast<int>(luck < gains) - static_cast<int>(luck > 1 - losses));
    }
    const lab::Interval interval = statistic.interval(Quantity::change_of_mind).value();
    ASSERT_TRUE(interval.low >= -1 && interval.high <= 1);
    covered += static_cast<int>(interval.low <= gains - losses && gains - losses <= interval.high);
  }
  EXPECT_NEAR(static_cast<double>(covered) / trials, 0.95, 0.025);
}

Names tag_sweep(const Names& more) {
  Names arguments{"sweep", "terrain", "--vary", "bot_style=flee,hide", "--seeds", "12", "--ticks", "700"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

TEST(Summary, LeavesOutWhatNeverHappenedAndCountsIt) {
  const std::vector<Record> rows = records_of(sandpit(tag_sweep({})).out);
  const std::vector<Record> settings = records_of(sandpit(tag_sweep({"--summary"})).out);
  ASSERT_EQ(settings.size(), 2U);
  for (const Record& setting : settings) {
    double total = 0;
    int nevers = 0;
    for (const Record& row : rows) {
      if (row.at("bot_style") != setting.at("bot_style")) continue;
      nevers += static_cast<int>(row.at("caught_tick").empty());
      total += row.at("caught_tick").empty() ? 0 : figure(row, "caught_tick");
    }
    ASSERT_TRUE(nevers > 0 && nevers < 12);
    EXPECT_NEAR(figure(setting, "caught_tick_mean"), total / (12 - nevers), 1e-3);
    EXPECT_EQ(figure(setting, "caught_tick_missing"), nevers);
  }
}

TEST(Summary, OfMergedShardsIsThatOfTheSweep) {
  const TemporaryFolder folder;
  sandpit(tag_sweep({"--out", folder / "rows.csv"}));
  EXPECT_EQ(sandpit({"merge", folder / "rows.csv", "--summary"}).out, sandpit(tag_sweep({"--summary"})).out);
}

TEST(Comparison, PairsTheSeedsInWhichBothHaveAValue) {
  const std::vector<Record> rows = records_of(sandpit(tag_sweep({})).out);
  lab::Statistic differences;
  for (int seed = 0; seed < 12; ++seed) {
    if (rows[seed].at("caught_tick").empty() || rows[seed + 12].at("caught_tick").empty()) continue;
    differences.add(figure(rows[seed + 12], "caught_tick") - figure(rows[seed], "caught_tick"));
  }
  const std::vector<Record> lines = records_of(sandpit(tag_sweep({"--compare"})).out);
  const auto line =
      std::ranges::find(lines, "caught_tick", [](const Record& one) { return one.at("metric"); });
  ASSERT_NE(line, lines.end());
  EXPECT_EQ(figure(*line, "n"), differences.count());
  EXPECT_NEAR(figure(*line, "difference"), differences.mean(), 1e-3);
  EXPECT_NEAR(figure(*line, "high"), differences.mean() + differences.margin().value(), 1e-3);
}

TEST(Sweep, RunsForAsLongAsTheSceneSuggestsAndSaysWhenItCutRunsOff) {
  SKIP_UNDER_SANITIZERS();
  const Outcome whole = sandpit({"sweep", "hide-and-seek", "--seeds", "2", "--summary"});
  EXPECT_EQ(records_of(whole.out).at(0).at("over_mean"), "1");
  EXPECT_EQ(whole.err, "");
  const Outcome cut = sandpit({"sweep", "hide-and-seek", "--seeds", "2", "--ticks", "60", "--summary"});
  EXPECT_EQ(records_of(cut.out).at(0).at("unfinished"), "2");
  EXPECT_TRUE(has_text(cut.err, "2 of 2"));
}

TEST(Sweep, ARunThatOnlyAConditionEndsIsCutOffToo) {
  const Outcome cut = sandpit({"sweep", "terrain", "--ticks", "2", "--stop-when", "caught", "--summary"});
  EXPECT_EQ(records_of(cut.out).at(0).at("unfinished"), "1");
  EXPECT_TRUE(has_text(cut.err, "1 of 1"));
}

TEST(Sweep, NeverIsNeitherEarlyNorLateInACondition) {
  const auto last_tick = [](const char* condition) {
    return records_of(sandpit({"sweep", "hide-and-seek", "--ticks", "9", "--stop-when", condition}).out)
        .at(0)
        .at("tick");
  };
  for (const char* unmet : {"spotted_tick < 2000", "spotted_tick", "tick > 2 and spotted_tick < tick"})
    EXPECT_EQ(last_tick(unmet), "9") << unmet;
  for (const char* met :
       {"missing(spotted_tick)", "spotted_tick == -1", "spotted_tick < 0", "spotted_tick != 5"})
    EXPECT_NE(last_tick(met), "9") << met;
}

TEST(Variants, APresetDoesNotSilentlyReplaceWhatTheUserSet) {
  const auto sweep = [](const char* option, const char* value) {
    return sandpit({"sweep", "terrain", "--vary", "preset=tag,streets", "--ticks", "1", option, value});
  };
  EXPECT_TRUE(has_text(sweep("--map", "trap").err, "would replace your map"));
  EXPECT_EQ(sweep("--vary", "map=trap").code, 0);
}

TEST(Variants, AMisspeltScriptDoesNotLeaveTheStarterToBeJudged) {
  const TemporaryFolder folder;
  const Outcome outcome = sandpit({"check", source_path("examples/exercises/flock/check-flock.json"),
                                   "--script", "flok=" + folder.write("mine.lua", "")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, "flok"));
}

TEST(Variants, EachRowIsTheRunThatTheOptionGivesAndASavedExperimentNeedsNoFile) {
  const TemporaryFolder folder;
  const auto script = [&](const std::string& name, int speed) {
    return folder.write(name, cat("sandpit.on_start(function(w) w.agent('guard').speed = ", speed, " end)"));
  };
  const auto tree = [&](const std::string& name, const char* type) {
    return folder.write(name, cat(R"({"format":"sandpit.tree","version":1,"root":{"type":")", type, "\"}}"));
  };
  struct Case {
    std::string scene, axis, option, prefix;
    Names variants;
  };
  const std::string level = source_path("examples/playground/guard.json");
  for (const Case& one : std::vector<Case>{
           {"terrain", "preset", "--preset", "", {"tag", "streets"}},
           {"terrain", "map", "--map", "", {"trap", folder.write("own.txt", "......\n..#...\n......\n")}},
           {level, "script:mine", "--script", "mine=", {script("slow.lua", 1), script("fast.lua", 5)}},
           {level, "tree:Guard", "--tree", "Guard=", {tree("a.json", "Wander"), tree("b.json", "Idle")}}}) {
    SCOPED_TRACE(one.axis);
    const Names arguments{"sweep",   one.scene, "--vary", cat(one.axis, "=", join(one.variants, ",")),
                          "--ticks", "40",      "--save", folder / "saved.json"};
    ASSERT_EQ(sandpit(arguments).code, 0);
    Names hashes;
    for (const std::string& variant : one.variants) {
      hashes.push_back(sandpit({"run", one.scene, one.option, one.prefix + variant, "--ticks", "40"})
                           .json()
                           .text_at("hash"));
      if (variant.starts_with(folder / "")) std::filesystem::remove(variant);
    }
    const std::vector<Record> rows = records_of(sandpit({"sweep", folder / "saved.json"}).out);
    EXPECT_EQ((Names{rows.at(0).at("hash"), rows.at(1).at("hash")}), hashes);
    EXPECT_NE(hashes[0], hashes[1]);
  }
}

TEST(Charts, AnSvgIsWellFormedAndSaysItsN) {
  const TemporaryFolder folder;
  const std::string odd_map = folder.write("a<&b.txt", "......\n..#...\n......\n");
  sandpit(tag_sweep(
      {"--vary", "map=village," + odd_map, "--save", folder / "tag.json", "--out", folder / "rows.csv"}));
  const Outcome drawn = sandpit({"render", folder / "tag.json", "--results", folder / "rows.csv", "--metric",
                                 "caught", "--lines", "-o", folder / "chart.svg"});
  ASSERT_EQ(drawn.code, 0) << drawn.err;
  const std::string svg = io::read_file(folder / "chart.svg");
  EXPECT_TRUE(has_text(svg, "n = 12"));
  EXPECT_TRUE(has_text(svg, "95%"));
  EXPECT_TRUE(has_text(svg, "a&lt;&amp;b"));
  EXPECT_EQ(Process({"/usr/bin/python3", "-c", "import sys, xml.dom.minidom as m; m.parse(sys.argv[1])",
                     folder / "chart.svg"})
                .wait(),
            0);
}

}  // namespace
}  // namespace sandpit::test
