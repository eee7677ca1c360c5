#include "sandpit/core/lab/sweep.hpp"

#include <csignal>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/chart.hpp"
#include "sandpit/core/lab/results_file.hpp"
#include "sandpit/core/lab/surface.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

using namespace lab;

Names sweep(const Names& more) {
  Names arguments{"sweep",   "swarm",       "--set",   "agents=20",
                  "--vary",  "speed=2:4:1", "--vary",  "neighbours=grid,quadtree",
                  "--seeds", "3",           "--ticks", "20"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

Experiment experiment_of(const std::string& members) {
  Warnings none;
  return Experiment::from_value(
      io::parse_json(cat(R"({"format":"sandpit.experiment","version":1,)", members, "}")), catalog(), none);
}

std::vector<Row> rows_of(const Experiment& experiment) {
  std::vector<Row> rows;
  run_sweep(experiment, [&rows](const Row& row) { rows.push_back(row); });
  return rows;
}

TEST(Sweep, RowsAreThoseOfSingleRunsOnAnyNumberOfThreads) {
  const std::string text = sandpit(sweep({"--threads", "1"})).out;
  EXPECT_EQ(sandpit(sweep({"--threads", "5"})).out, text);
  EXPECT_TRUE(text.starts_with("run,seed,speed,neighbours,tick,hash,agents,")) << text;
  const std::vector<Row> rows = Results::parse(text).rows;
  ASSERT_EQ(rows.size(), 18U);
  EXPECT_EQ(rows[10].values, (Names{"3", "quadtree"}));
  const Value single =
      sandpit({"run", "swarm", "--set", "agents=20", "--set", "speed=3", "--seed", "2", "--ticks", "20"})
          .json();
  EXPECT_EQ(single.text_at("hash"), hex_text(rows[10].hash));
}

TEST(Sweep, StopsEarlyAndReportsAFailedRunInItsRow) {
  const std::vector<Row> ended = rows_of(experiment_of(R"("scene":"hide-and-seek","ticks":100000)"));
  EXPECT_LT(ended.at(0).tick, 7200);
  const Experiment failing = experiment_of(R"("vary":{"width":[50,10,60]},"ticks":9,"stop_when":"tick >= 7",
      "scene":{"scene":"swarm","params":{"agents":5},"events":[{"tick":3,"type":"goal","at":[40,3]}]})");
  const std::vector<Row> rows = rows_of(failing);
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_TRUE(has_text(rows[1].error, "off the map"));
  EXPECT_EQ(rows[2].tick, 7);
  EXPECT_EQ(Results::parse(Results{Columns::of(failing), rows}.text()).rows, rows);
}

TEST(Sweep, ResumesFromAFileCutAtAnyByte) {
  const Experiment experiment = experiment_of(
      R"("scene":{"scene":"swarm","params":{"agents":3}},"seeds":2,"ticks":1,"vary":{"speed":"1,2",
         "map":[{"name":"é€","content":{"map":{"rows":["....","...."]},"events":[]}}]})");
  const Results whole{Columns::of(experiment), rows_of(experiment)};
  const TemporaryFolder folder;
  for (std::size_t size = 0; size <= whole.text().size(); ++size) {
    const std::string path = folder.write("rows.csv", whole.text().substr(0, size));
    {
      ResultsFile file(path, experiment);
      for (std::size_t i = file.take_rows().size(); i < whole.rows.size(); ++i) file.append(whole.rows[i]);
    }
    ASSERT_EQ(io::read_file(path), whole.text()) << size;
  }
}

TEST(Sweep, SurvivesAKillAndRefusesAnotherSweepsFile) {
  const TemporaryFolder folder;
  const std::string path = folder / "rows.csv";
  const Names large = sweep({"--set", "agents=300", "--out", path});
  {
    Process killed(sandpit_command(large));
    eventually([&] { return io::file_exists(path) && std::filesystem::file_size(path) > 300; });
    killed.kill(SIGKILL);
  }
  EXPECT_EQ(sandpit(large).code, 0);
  const std::string resumed = io::read_file(path);
  EXPECT_EQ(resumed, sandpit(sweep({"--set", "agents=300"})).out);
  const Outcome refused = sandpit(sweep({"--out", path}));
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(has_text(refused.err, "different sweep"));
  EXPECT_EQ(io::read_file(path), resumed);
  EXPECT_EQ(sandpit(sweep({"--out", folder.write("notes", "my notes")})).code, 2);
  EXPECT_EQ(io::read_file(folder / "notes"), "my notes");
}

TEST(Sweep, CompletesAShardsFileOrASpreadsheetsInOrder) {
  const TemporaryFolder folder;
  const std::string whole = sandpit(sweep({})).out;
  const std::string shard = sandpit(sweep({"--shard", "2/3"})).out;
  std::string resaved = "\xEF\xBB\xBF";
  for (const char letter : shard) resaved += letter == '\n' ? "\r\n" : cat(letter);
  for (const std::string& text : {shard, resaved}) {
    const std::string path = folder.write("rows.csv", text);
    EXPECT_EQ(sandpit(sweep({"--out", path})).code, 0);
    EXPECT_EQ(io::read_file(path), whole);
  }
}

TEST(Sweep, LogsEachTickAsRunDoes) {
  const TemporaryFolder folder;
  const auto logged = [&](const char* command, const Names& more) {
    Names arguments{command, "swarm", "--set", "agents=20", "--ticks", "4", "--metrics", folder / command};
    arguments.insert(arguments.end(), more.begin(), more.end());
    sandpit(arguments);
    return io::read_file(folder / command);
  };
  std::string expected;
  for (const char* seed : {"1", "2"}) {
    const std::string table = logged("run", {"--seed", seed});
    for (const std::string_view line : split(trim(table), '\n')) {
      if (expected.empty() || !line.starts_with("tick"))
        expected += cat(expected.empty() ? "run" : seed, ",", line, "\n");
    }
  }
  EXPECT_EQ(logged("sweep", {"--seeds", "2", "--out", folder / "rows.csv"}), expected);
  EXPECT_EQ(logged("sweep", {"--seeds", "2", "--out", folder / "rows.csv"}), expected);  // Refused, and kept.
  EXPECT_EQ(Results::parse(sandpit(sweep({"--seek", "7"})).out).rows.at(0).tick, 7);
}

TEST(Sweep, ShardsUnderGnuParallelMergeToTheWhole) {
  const TemporaryFolder folder;
  const std::string whole = sandpit(sweep({"--save", folder / "experiment.json"})).out;
  Names command = sandpit_command({"sweep", folder / "experiment.json", "--threads", "1", "--shard", "{}/4",
                                   "--out", folder / "part-{}.csv", ":::", "1", "2", "3", "4"});
  command.insert(command.begin(), {"parallel", "--will-cite"});
  Process parallel(command, {"HOME=" + folder / ""});
  ASSERT_EQ(parallel.wait(), 0) << parallel.err();
  const auto merged = [&folder](const Names& parts) {
    Names arguments{"merge"};
    for (const std::string& part : parts) arguments.push_back(folder / cat("part-", part, ".csv"));
    return sandpit(arguments);
  };
  EXPECT_EQ(merged({"3", "1", "4", "2"}).out, whole);
  const Outcome faulty = merged({"1", "3", "4", "4"});
  EXPECT_EQ(faulty.code, 1);
  EXPECT_TRUE(has_text(faulty.err, "missing runs: 2, 6, 10, 14, 18\n"));
  EXPECT_TRUE(has_text(faulty.err, "doubled runs: 4, 8, 12, 16\n"));
}

TEST(Sweep, NamesWhatIsWrongWithAnAxis) {
  const sim::SceneInfo& info = catalog().scene("astar").info;
  EXPECT_EQ(Axis::parse(info, "weight", "1:1.3:0.1, 2").text(), "1, 1.1, 1.2, 1.3, 2");
  EXPECT_TRUE(has_text(error_of([&] { Axis::parse(info, "wieght", "1"); }), "\"weight\""));
  EXPECT_TRUE(has_text(error_of([&] { Axis::parse(info, "weight", "1:2:0"); }), "never get"));
  EXPECT_TRUE(has_text(error_of([&] { Axis::parse(info, "weight", "1:2:1e-9"); }), "more than"));
  EXPECT_TRUE(has_text(error_of([&] { Axis::parse(info, "weight", "1:2"); }), "LO:HI:STEP"));
}

TEST(Summary, GivesStudentsInterval) {
  Summary summary({{"a"}, {"m"}});
  for (const double value : {2, 4, 4, 4, 5, 5, 7, 9}) summary.add({.values = {"x"}, .metrics = {value}});
  summary.add({.values = {"x"}, .error = "failed"});
  const std::string text = summary.text();
  EXPECT_TRUE(text.starts_with("a,n,failed,m_mean,m_low,m_high,tick_mean,tick_low,tick_high\nx,8,1,5,3.212"))
      << text;
  Statistic many;  // A spread of 0.5, and t for 30 degrees of freedom is 2.0423.
  for (int i = 0; i < 31; ++i) many.add(i == 30 ? 0.5 : i % 2);
  EXPECT_NEAR(*many.margin(), 2.0423 * 0.5 / std::sqrt(31), 1e-5);
}

TEST(Chart, GroupsRunsByTheirSettings) {
  const Experiment experiment = experiment_of(
      R"("scene":"swarm","vary":{"agents":[2,3,8],"speed":[1],"width":[20,30]},"seeds":2,"ticks":0)");
  const std::vector<Row> rows = rows_of(experiment);
  const auto means = [&](const Chart::Options& options) {
    std::vector<double> found;
    for (const Chart::Group& group : Chart::of(experiment, rows, options).groups)
      found.push_back(options.histogram ? static_cast<double>(group.points.size()) : group.statistic.mean());
    return found;
  };
  EXPECT_EQ(means({}), (std::vector<double>{2, 3, 8, 2, 3, 8}));
  EXPECT_EQ(means({.relative = true}), (std::vector<double>{0, 50, 300, 0, 50, 300}));
  EXPECT_EQ(means({.histogram = true}), (std::vector<double>{4, 4, 0, 0, 0, 0, 4}));
  EXPECT_EQ(Columns::of(experiment).metrics[0], "final_agents");
}

TEST(Chart, HasAGapAtASettingWithNoValue) {
  const Experiment experiment =
      experiment_of(R"("scene":"swarm","vary":{"agents":[2,3,4,5]},"seeds":2,"ticks":0)");
  std::vector<Row> rows = rows_of(experiment);
  const auto count_joins = [&] {
    const std::string svg = chart_svg(Chart::of(experiment, rows, {}), {400, 300}, sim::Palette::of(false));
    return std::ranges::count_if(split(svg, '\n'),
                                 [](std::string_view line) { return trim(line).starts_with("<polygon"); });
  };
  EXPECT_EQ(count_joins(), 3);
  rows[2].metrics[0] = rows[3].metrics[0] = sim::no_value;
  EXPECT_EQ(count_joins(), 1);
}

TEST(Experiments, TheShippedOnesRun) {
  ASSERT_EQ(catalog().experiments.size(), 5U);
  for (const sim::BuiltinFile& file : catalog().experiments) {
    const Outcome outcome = sandpit({"sweep", std::string(file.name), "--seeds", "1", "--ticks", "5"});
    for (const std::string_view line : split(outcome.err, '\n'))
      EXPECT_TRUE(line.empty() || has_text(std::string(line), "runs were cut off at tick 5, before")) << line;
    EXPECT_GT(Results::parse(outcome.out).rows.size(), 5U);
  }
}

}  // namespace
}  // namespace sandpit::test
