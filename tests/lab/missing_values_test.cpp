#include <cmath>
#include <regex>

#include "sandpit/core/files/condition_text.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/lab/cases.hpp"
#include "tests/support/level.hpp"

/// No value is no number, and every number is a value.
namespace sandpit::test {
namespace {

std::string scene_with_metrics(const TemporaryFolder& folder) {
  return folder.write("scene.json", io::json_line(Level(Map(4, 4))
                                                      .tree("T", R"({"type": "Idle"})")
                                                      .script(R"(
    sandpit.on_start(function(w) w.memory.draw = math.random(-1, 1) end)
    sandpit.metric{name = "never", value = function() end}
    sandpit.metric{name = "no", yes_or_no = true, value = function() end}
    sandpit.metric{name = "won", yes_or_no = true, value = function(w) return w.memory.draw == 1 end}
    sandpit.metric{name = "lead", optional = true, value = function(w)
      if w.memory.draw ~= 0 then return w.memory.draw end
    end})")
                                                      .file()));
}

TEST(MissingValues, AreNullInRunAndEmptyInEveryCsv) {
  const TemporaryFolder folder;
  const auto metrics_of = [](const Names& arguments) { return sandpit(arguments).json().at("metrics"); };
  EXPECT_TRUE(metrics_of({"run", "terrain", "--ticks", "1"}).at("caught_tick").is_null());
  EXPECT_TRUE(metrics_of({"run", "astar", "--preset", "island", "--set", "nearest=false", "--ticks", "1"})
                  .at("cost")
                  .is_null());
  const std::string scene = scene_with_metrics(folder);
  const Value scripted = metrics_of({"run", scene, "--ticks", "1"});
  EXPECT_TRUE(scripted.at("never").is_null());
  EXPECT_EQ(scripted.at("no"), Value(0));

  const Outcome rows = sandpit({"sweep", "terrain", "--ticks", "1", "--metrics", folder / "ticks.csv"});
  EXPECT_EQ(metric_column(rows.out, "caught_tick"), Names{""});
  EXPECT_TRUE(has_text(io::read_file(folder / "ticks.csv"), "\n1,1,0,,"));
}

TEST(MissingValues, NoPresetLacksOneUnlessItSaysSo) {
  const sim::SceneType& playground = catalog().scene("playground");
  for (const sim::Preset& preset : playground.info.presets) {
    sim::Timeline timeline(catalog().preset(playground, preset.name));
    for (const sim::MetricSpec& spec : timeline.world().info().metrics)
      EXPECT_TRUE(spec.can_be_missing() || !std::isnan(metric(timeline, spec.name)))
          << preset.name << " " << spec.name;
  }
}

TEST(MissingValues, AQueryWithNoPathHasNoCost) {
  const TemporaryFolder folder;
  const Outcome outcome = sandpit({"path", folder.write("split.txt", ".#.\n.#.\n"), "--scen",
                                   folder.write("a.scen", "version 1\n0\tsplit.txt\t3\t2\t0\t0\t2\t0\t0\n")});
  EXPECT_TRUE(has_text(outcome.out, "\n0,0,2,0,0,,"));

  sim::Timeline walled_off(
      catalog().preset(catalog().scene("astar"), "island").with({.params = {{"nearest", false}}}));
  const sim::Table report =
      walled_off.world().report(walled_off.world().info().reports.at(0).name, walled_off.scratch());
  ASSERT_EQ(report.columns.at(1), "Cost");
  for (const Names& row : report.rows) EXPECT_EQ(row.at(1), "–") << row.at(0);
}

TEST(MissingValues, MinusOneIsAValue) {
  const TemporaryFolder folder;
  const Outcome outcome = sandpit({"check", lab_case("minus-one.json"), "--failures", folder / "failed"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has_text(outcome.out, ": -1 over 30 runs"));
}

TEST(MissingValues, MergeSumsUpAScriptsMetricsAsTheSweepDoes) {
  const TemporaryFolder folder;
  const Outcome swept = sandpit({"sweep", scene_with_metrics(folder), "--seeds", "20", "--ticks", "1",
                                 "--summary", "--out", folder / "rows.csv"});
  const Names leads = metric_column(io::read_file(folder / "rows.csv"), "lead");
  for (const char* field : {"-1", "", "1"}) EXPECT_GT(std::ranges::count(leads, field), 0) << field;
  EXPECT_TRUE(has_text(swept.out, ",never_missing,lead_missing,"));
  const Outcome merged = sandpit({"merge", folder / "rows.csv", "--summary"});
  EXPECT_EQ(merged.out, swept.out);
  EXPECT_EQ(merged.err, "");
  EXPECT_EQ(sandpit({"merge", folder / "rows.csv"}).out, io::read_file(folder / "rows.csv"));
}

/// The header, and the rows from `first` to before `end`, which count from 0.
std::string some_rows(const std::string& csv, std::size_t first, std::size_t end) {
  const auto lines = split(csv, '\n');
  std::string text = cat(lines.at(0), "\n");
  for (std::size_t row = first; row < end; ++row) text += cat(lines.at(row + 1), "\n");
  return text;
}

// These rows were written by release 2, from experiments whose conditions ask for no value by a number.
TEST(OldRows, AreReadWholeButNotMixedWithThoseOfNewRules) {
  const TemporaryFolder folder;
  for (const auto& [name, metric] :
       {std::pair("old-tag", "caught_tick"), std::pair("old-optional", "lead")}) {
    SCOPED_TRACE(name);
    const std::string experiment = lab_case(cat(name, ".json"));
    const std::string old_rows = io::read_file(lab_case(cat(name, ".csv")));
    const std::string today = sandpit({"sweep", experiment}).out;
    Names expected = metric_column(old_rows, metric);
    ASSERT_GT(std::ranges::count(expected, "-1"), 0);
    std::ranges::replace(expected, std::string("-1"), std::string());
    EXPECT_EQ(metric_column(today, metric), expected);
    sandpit({"sweep", experiment, "--save", folder / "migrated.json"});
    EXPECT_TRUE(has_text(io::read_file(folder / "migrated.json"), "missing("));
    EXPECT_EQ(sandpit({"sweep", folder / "migrated.json"}).out, today);

    const std::string read =
        sandpit({"merge", folder.write("old.csv", old_rows), "--experiment", experiment}).out;
    EXPECT_EQ(metric_column(read, metric), expected);
    EXPECT_EQ(lab::Results::parse(read).rows.back().hash, lab::Results::parse(old_rows).rows.back().hash);
    const std::string last_row = folder.write("new.csv", some_rows(today, 5, 6));
    for (const std::string& rows : {some_rows(old_rows, 0, 5), some_rows(read, 0, 5)}) {
      const std::string begun = folder.write("rows.csv", rows);
      EXPECT_TRUE(has_text(sandpit({"sweep", experiment, "--out", begun}).err, "had other rules"));
      EXPECT_EQ(io::read_file(begun), rows);
      EXPECT_EQ(sandpit({"merge", begun, last_row}).code, 2);
    }

    // Had the rules not changed, the old rows would be carried on.
    const std::string unchanged = std::regex_replace(some_rows(old_rows, 0, 5), std::regex("-6\n"), "r1-6\n");
    const std::string begun = folder.write("rows.csv", unchanged);
    const std::string merged = sandpit({"merge", begun, last_row}).out;
    EXPECT_TRUE(has_text(sandpit({"sweep", experiment, "--out", begun}).err, "has 5 rows already"));
    EXPECT_EQ(metric_column(io::read_file(begun), metric), expected);
    EXPECT_EQ(io::read_file(begun), merged);
  }
  EXPECT_EQ(metric_column(sandpit({"merge", lab_case("old-tag.csv")}).out, "caught_tick"),
            metric_column(sandpit({"sweep", lab_case("old-tag.json")}).out, "caught_tick"));
}

TEST(OldRows, AMinusOneThatMayBeEitherIsNotAveraged) {
  const Outcome outcome = sandpit({"merge", lab_case("old-optional.csv"), "--summary"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, "give --experiment"));
  EXPECT_EQ(sandpit({"merge", lab_case("old-optional.csv")}).out,
            io::read_file(lab_case("old-optional.csv")));
}

// The oracle is the rule of release 2: with no value, the stand-in counts against 0 or less, and otherwise
// only
// != holds.
TEST(Conditions, AMigratedOneHoldsJustWhenItDid) {
  const sim::SceneInfo info{.metrics = {{.name = "when", .none = -1},
                                        {.name = "cost", .needs = "when"},
                                        {.name = "lead", .is_optional = true}}};
  const std::array<double, 3> stand_ins{-1, 0, -1};
  for (std::size_t metric = 0; metric < info.metrics.size(); ++metric) {
    for (const char* sign : {"<", "<=", ">", ">=", "==", "!="}) {
      for (const double number : {-2, -1, 0, 3}) {
        const std::string& name = info.metrics[metric].name;
        const sim::Relation& relation = *sim::Relation::of(sign);
        const lab::Condition forward(sim::migrate_condition(cat("not(", name, sign, number, ")"), info),
                                     info);
        const lab::Condition backward(sim::migrate_condition(cat(number, " ", sign, " ", name), info), info);
        for (const double value : {double{sim::no_value}, 0.0, 3.0, 4.0}) {
          const double then = std::isnan(value) && number <= 0 ? stand_ins[metric] : value;
          const std::vector<double> values(info.metrics.size(), value);
          EXPECT_EQ(forward.holds(0, values), !relation.holds(then, number))
              << name << sign << number << " " << value;
          EXPECT_EQ(backward.holds(0, values), relation.holds(number, then))
              << number << sign << name << " " << value;
        }
      }
    }
  }
}

TEST(Conditions, AMigratedOneStillTakesAScriptsNilForZero) {
  const sim::SceneInfo unscripted;
  const sim::SceneInfo info{.metrics = {{.name = "points"}}, .unscripted = &unscripted};
  EXPECT_EQ(sim::migrate_condition("points < 5", info), "(points < 5 or missing(points))");
  EXPECT_EQ(sim::migrate_condition("points > 5", info), "points > 5");
}

TEST(MissingValues, AMeanOrARatioOfNothingHasNone) {
  const auto metrics_of = [](Names arguments) {
    arguments.insert(arguments.begin(), {"run", "--ticks", "0"});
    return sandpit(arguments).json().at("metrics");
  };
  for (const char* name : {"alignment", "mean_speed", "mean_neighbours", "density", "rotation"})
    EXPECT_TRUE(metrics_of({"swarm", "--set", "agents=0"}).at(name).is_null()) << name;
  for (const char* name : {"cost_ratio", "throughput"})
    EXPECT_TRUE(metrics_of({"fleet", "--set", "agents=0"}).at(name).is_null()) << name;
  const TemporaryFolder folder;
  const std::string script =
      folder.write("s.lua", "sandpit.metric{name = 'aim', value = function() return 0 / 0 end}");
  EXPECT_TRUE(metrics_of({"playground", "--script", "s=" + script}).at("aim").is_null());
}

TEST(Comparison, IsOfAmountsUnlessEveryVariantSaysYesOrNo) {
  const TemporaryFolder folder;
  const std::string flag = folder.write(
      "a.lua", "sandpit.metric{name = 'w', yes_or_no = true, value = function() return true end}");
  const std::string amount =
      folder.write("b.lua", "sandpit.metric{name = 'w', value = function() return 5 end}");
  const Outcome outcome =
      sandpit({"sweep", "playground", "--preset", "empty", "--vary", cat("script:z=", flag, ",", amount),
               "--ticks", "1", "--seeds", "3", "--compare"});
  EXPECT_TRUE(has_text(outcome.out, ",w,3,1,5,4,4,4\n"));
}

TEST(Conditions, AskForNoValueByName) {
  const sim::SceneInfo info{.metrics = {{.name = "lead", .is_optional = true}}};
  const auto holds = [&info](const char* text, double lead) {
    return lab::Condition(text, info).holds(0, {lead});
  };
  EXPECT_TRUE(holds("missing(lead)", sim::no_value));
  EXPECT_FALSE(holds("missing(lead)", -1));
  EXPECT_TRUE(holds("lead == -1", -1));
  for (const char* text : {"lead == -1", "lead <= 0", "lead", "not missing(lead)"})
    EXPECT_FALSE(holds(text, sim::no_value)) << text;
  EXPECT_TRUE(has_text(error_of([&] { holds("missing(3)", 0); }), "column 9: expected a metric"));
}

TEST(Comparison, OfAnAmountThatDiffersInOneSeedFindsNothing) {
  const Outcome outcome = sandpit({"sweep", lab_case("one-seed-differs.json"), "--vary", "d=0,1,-1",
                                   "--seeds", "20", "--ticks", "2", "--compare"});
  std::vector<lab::Interval> intervals;
  for (const std::string_view line : split(outcome.out, '\n')) {
    const auto fields = split(line, ',');
    if (fields.size() == 8 && fields[1] == "score")
      intervals.push_back({*parse_number(fields[6]), *parse_number(fields[7])});
  }
  ASSERT_EQ(intervals.size(), 2U) << outcome.out;
  EXPECT_TRUE(intervals[0].low < 0 && intervals[0].high > 0);
  EXPECT_NEAR(intervals[0].low, -intervals[1].high, 1e-12);
  EXPECT_NEAR(intervals[0].high, -intervals[1].low, 1e-12);
}

// The oracle integrates the density of Student's t by the midpoint rule.
TEST(Intervals, OfAnAmountLeaveOutAFortiethAtEachEnd) {
  for (const int count : {2, 3, 11, 12, 200}) {
    lab::Statistic statistic;
    double squares = 0;
    for (int i = 0; i < count; ++i) {
      statistic.add(i);
      squares += std::pow(i - (count - 1) / 2.0, 2);
    }
    const double freedom = count - 1;
    const double t = *statistic.margin() / std::sqrt(squares / freedom / count);
    const double scale =
        std::exp(std::lgamma((freedom + 1) / 2) - std::lgamma(freedom / 2)) / std::sqrt(freedom * M_PI);
    constexpr int steps = 20'000;
    double mass = 0;
    for (int step = 0; step < steps; ++step)
      mass += scale * std::pow(1 + std::pow(t * (step + 0.5) / steps, 2) / freedom, -(freedom + 1) / 2) * t /
              steps;
    EXPECT_NEAR(mass, 0.475, 1e-8) << count;
  }
}

}  // namespace
}  // namespace sandpit::test
