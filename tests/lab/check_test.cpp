#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

/// Its metric "score" is each seed's first random number, and "never" has no value.
std::string write_experiment(const TemporaryFolder& folder, const Names& expectations) {
  const char* script = R"(
    sandpit.on_start(function(world) world.memory.score = math.random(100) end)
    sandpit.metric{name = "score", value = function(world) return world.memory.score end}
    sandpit.metric{name = "never", optional = true, value = function() end})";
  const Value scene = Value::Object{
      {"scene", "playground"}, {"trees", Value::Object()}, {"scripts", Value::Object{{"main", script}}}};
  return folder.write("quiz.json", io::json_line(Value::Object{{"format", "sandpit.experiment"},
                                                               {"version", 1},
                                                               {"scene", scene},
                                                               {"seeds", 6},
                                                               {"ticks", 2},
                                                               {"expect", Value(expectations)}}));
}

std::vector<double> scores(const TemporaryFolder& folder) {
  Value file = io::parse_json(io::read_file(write_experiment(folder, {}))).at("scene");
  file.set("format", "sandpit.scene");
  file.set("version", 1);
  const std::string path = folder.write("scene.json", io::json_line(file));
  std::vector<double> all;
  for (int seed = 1; seed <= 6; ++seed)
    all.push_back(sandpit({"run", path, "--seed", cat(seed), "--ticks", "2"})
                      .json()
                      .at("metrics")
                      .at("score")
                      .as_number());
  std::ranges::sort(all);
  return all;
}

TEST(Check, WorksOutEachAggregate) {
  const TemporaryFolder folder;
  const std::vector<double> sorted = scores(folder);
  double total = 0;
  for (const double score : sorted) total += score;
  const Outcome outcome = sandpit(
      {"check", write_experiment(folder, {cat("min(score) == ", sorted[0]), cat("max(score) == ", sorted[5]),
                                          cat("median(score) == ", (sorted[2] + sorted[3]) / 2),
                                          cat("mean(score) > ", total / 6 - 0.01),
                                          cat("mean(score) < ", total / 6 + 0.01), "max(tick) <= 2"})});
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_TRUE(has_text(outcome.out, "6 of 6 passed"));
}

TEST(Check, AFailureNamesARunThatOpensAndGoesIntoTheJUnitFile) {
  const TemporaryFolder folder;
  const double highest = scores(folder).back();
  const Outcome outcome =
      sandpit({"check", write_experiment(folder, {cat("max(score) < ", highest), "min(score) > 0"}),
               "--junit", folder / "junit.xml", "--failures", folder / "failed"});
  EXPECT_EQ(outcome.code, 1);
  const std::size_t start = outcome.out.find(folder / "failed");
  ASSERT_NE(start, std::string::npos) << outcome.out;
  const std::string run = outcome.out.substr(start, outcome.out.find('\n', start) - start);
  EXPECT_EQ(sandpit({"run", run, "--ticks", "0"}).json().at("metrics").at("score").as_number(), highest);
  const std::string junit = io::read_file(folder / "junit.xml");
  EXPECT_TRUE(has_text(junit, R"(tests="2" failures="1")"));
  EXPECT_TRUE(has_text(junit, "max(score) &lt; "));
}

TEST(Check, NothingPassesOnNoEvidence) {
  const TemporaryFolder folder;
  const auto code_of = [&](const Names& expectations, const std::string& script) {
    return sandpit({"check", write_experiment(folder, expectations), "--failures", folder / "failed",
                    "--script", "more=" + folder.write("more.lua", script)})
        .code;
  };
  const std::string harmless = "sandpit.on_tick(function() end)";
  EXPECT_EQ(code_of({"min(score) > 0"}, harmless), 0);
  EXPECT_EQ(code_of({"max(never) < 1"}, harmless), 1);
  EXPECT_EQ(code_of({"min(score) > 0"}, "sandpit.on_tick(function(w) assert(w.memory.score < 50) end)"), 1);
  EXPECT_EQ(code_of({}, harmless), 2);
  EXPECT_EQ(code_of({"mean(scor) > 0"}, harmless), 2);
  EXPECT_EQ(code_of({"score > 0"}, harmless), 2);
}

}  // namespace
}  // namespace sandpit::test
