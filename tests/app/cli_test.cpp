#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

constexpr const char* small_map =
    R"({"format": "sandpit.map", "version": 1, "rows": ["..#.", ".3#.", "...."]})";

testing::AssertionResult is_refused(const Names& arguments, const std::string& message) {
  const Outcome outcome = sandpit(arguments);
  if (outcome.code != 2 || !outcome.out.empty())
    return testing::AssertionFailure() << "exit " << outcome.code << ": " << outcome.out;
  return has_text(outcome.err, message);
}

TEST(Cli, ListsScenesAndDescribesOne) {
  EXPECT_EQ(sandpit({"list"}).json().at("scenes").as_array()[0].text_at("name"), "astar");
  const Value scene = sandpit({"list", "astar"}).json();
  for (const char* key : {"presets", "layers", "metrics", "events"})
    EXPECT_FALSE(scene.at(key).as_array().empty());
  for (const char* key : {"name", "type", "default", "min", "max", "choices", "unit", "help"}) {
    EXPECT_NE(scene.at("params").as_array()[0].find(key), nullptr) << key;
  }
}

TEST(Cli, FindsAPath) {
  const TemporaryFolder folder;
  const std::string map = folder.write("m", small_map);
  const Value answer = sandpit({"path", map, "--from", "0,0", "--to", "3,0"}).json();
  EXPECT_NEAR(answer.at("cost").as_number(), 5 + std::sqrt(2), 1e-12);
  EXPECT_EQ(io::json_line(answer.at("path")), "[[0,0],[0,1],[1,2],[2,2],[3,2],[3,1],[3,0]]");
  EXPECT_FALSE(sandpit({"path", map, "--from", "0,0", "--to", "2,0"}).json().at("found").as_bool());
  EXPECT_EQ(
      io::json_line(sandpit({"path", map, "--from", "0,0", "--to", "2,0", "--nearest"}).json().at("nearest")),
      "[1,0]");
}

TEST(Cli, AScenarioFailsOnlyForAnOptimalSetting) {
  const TemporaryFolder folder;
  const std::string map = folder.write("m", small_map);
  const Outcome right =
      sandpit({"path", map, "--scen", folder.write("right", "version 1\n0 m 4 3 0 0 3 0 6.41421\n")});
  EXPECT_EQ(right.code, 0);
  EXPECT_TRUE(has_text(right.out, "sx,sy,gx,gy,expected,cost,expanded,micros\n0,0,3,0,6.41421,6.41421356,"));
  const std::string wrong = folder.write("wrong", "version 1\n0 m 4 3 0 0 3 0 6.41400\n");
  EXPECT_EQ(sandpit({"path", map, "--scen", wrong}).code, 1);
  EXPECT_EQ(sandpit({"path", map, "--scen", wrong, "--weight", "2"}).code, 0);
}

TEST(Cli, AnalyzesEachLayer) {
  const TemporaryFolder folder;
  const std::string map = folder.write("m", small_map);
  const auto layer = [&map](Names arguments) {
    arguments.insert(arguments.begin(), {"analyze", map, "--layer"});
    return sandpit(arguments).out;
  };
  EXPECT_EQ(layer({"openness"}), "1,1,0,1\n1,1,0,1\n1,1,1,1\n");
  EXPECT_EQ(layer({"sight", "--at", "3,0"}), "0,0,0,1\n0,0,0,1\n0,0,0,1\n");
  EXPECT_TRUE(has_text(layer({"visibility"}), ",0,3\n"));
  EXPECT_EQ(layer({"cone", "--at", "0,0", "--facing", "90", "--fov", "90"}), "1,0,0,0\n1,1,0,0\n1,1,0,0\n");
  EXPECT_TRUE(
      has_text(layer({"influence", "--at", "0,0", "--steps", "1", "--decay", "0.05", "--growth", "0.15"}),
               "1,0.16786"));
  EXPECT_TRUE(is_refused({"analyze", map, "--layer", "sight"}, "--at is required"));
}

TEST(Cli, ASavedRunContinuesAndRewinds) {
  const TemporaryFolder folder;
  const auto hash = [](Names arguments, bool with_event) {
    if (with_event)
      arguments.insert(arguments.end(),
                       {"--set", "speed=5", "--event", R"({"tick":50,"type":"goal","at":[40,30]})"});
    return sandpit(arguments).json().text_at("hash");
  };
  const std::string at_50 = hash(
      {"run", "astar", "--ticks", "50", "--save", folder / "s.json", "--metrics", folder / "m.csv"}, true);
  EXPECT_EQ(hash({"run", folder / "s.json", "--ticks", "70"}, false),
            hash({"run", "astar", "--ticks", "120"}, true));
  EXPECT_EQ(hash({"run", "astar", "--ticks", "120", "--seek", "50"}, true), at_50);
  EXPECT_NE(hash({"run", "astar", "--ticks", "50"}, false), at_50);
  EXPECT_EQ(std::ranges::count(io::read_file(folder / "m.csv"), '\n'), 51);
}

TEST(Cli, ConvertReplacesOnlyOnSuccess) {
  const TemporaryFolder folder;
  EXPECT_EQ(sandpit({"convert", "trap", folder / "t.map"}).code, 0);
  EXPECT_EQ(sandpit({"convert", folder / "t.map", folder / "t.json"}).code, 0);
  EXPECT_TRUE(is_refused({"convert", folder.write("bad", "{"), folder / "t.json"}, "bad: line 1"));
  EXPECT_EQ(io::read_file(folder / "t.json"), io::read_file(source_path("maps/trap.json")));
}

TEST(Cli, NoOutputReplacesAnotherOrAnInput) {
  const TemporaryFolder folder;
  const std::string scene = folder / "scene.json";
  EXPECT_TRUE(
      is_refused({"run", "astar", "--ticks", "1", "--save", scene, "--metrics", folder / "./scene.json"},
                 "is also the file of --save"));
  EXPECT_FALSE(io::file_exists(scene));
  EXPECT_EQ(sandpit({"run", "astar", "--ticks", "1", "--save", scene}).code, 0);
  EXPECT_EQ(sandpit({"run", scene, "--ticks", "1", "--save", scene}).code, 0);
  const std::string saved = io::read_file(scene);
  EXPECT_TRUE(is_refused({"run", scene, "--ticks", "1", "--metrics", scene}, "would be lost"));
  EXPECT_TRUE(is_refused({"sweep", scene, "--ticks", "1", "--save", scene}, "would be lost"));
  EXPECT_EQ(io::read_file(scene), saved);
  const std::string map = folder.write("map.json", small_map);
  EXPECT_TRUE(is_refused({"run", "astar", "--ticks", "1", "--map", map, "--save", map}, "is also an input"));
  EXPECT_TRUE(is_refused({"sweep", "astar", "--ticks", "1", "--out", folder / "a", "--metrics", folder / "a"},
                         "file of --out"));
}

TEST(Cli, BadUsageNamesTheCauseAndTheNearestName) {
  EXPECT_TRUE(is_refused({"pth"}, "did you mean \"path\""));
  EXPECT_TRUE(is_refused({"run", "astr", "--ticks", "1"}, "did you mean \"astar\""));
  EXPECT_TRUE(is_refused({"run", "astar", "--tick", "1"}, "did you mean \"--ticks\""));
  EXPECT_TRUE(is_refused({"run", "astar", "--ticks", "-1"}, "--ticks: -1 is outside"));
  EXPECT_TRUE(is_refused({"run", "astar", "--ticks", "1", "--set", "wieght=2"}, "did you mean \"weight\""));
  EXPECT_TRUE(is_refused({"run", "astar", "--ticks", "1", "--set", "weight=nan"}, "expected a number"));
  EXPECT_TRUE(is_refused({"run", "astar", "--ticks", "1", "--event", R"({"type":"paint","cells":[[99,0]]})"},
                         "99,0 is off the map"));
  EXPECT_TRUE(is_refused({"path", "trap", "--from", "-1,0", "--to", "1,1"}, "--from: -1,0 is off the map"));
  EXPECT_TRUE(is_refused({"path", "{}%s.map", "--from", "0,0", "--to", "1,1"}, "{}%s.map: cannot read"));
}

TEST(Cli, WithoutADisplayItNamesTheHeadlessCommands) {
  EXPECT_TRUE(is_refused({}, "need no display: sandpit list, path, run"));
}

/// Files that a release saved. They are never regenerated.
TEST(MovingAi, EveryQueryIsOptimal) {
  SKIP_UNDER_SANITIZERS();
  const char* chosen = std::getenv("SANDPIT_MOVINGAI");
  const std::string folder = chosen != nullptr ? chosen : source_path("../shared/movingai");
  if (!io::file_exists(folder))
    GTEST_SKIP() << "set SANDPIT_MOVINGAI to a folder of .map and .map.scen files";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".map") continue;
    for (const char* algorithm : {"astar", "dijkstra", "jps", "jps+"}) {
      const Outcome outcome = sandpit(
          {"path", entry.path(), "--scen", entry.path().string() + ".scen", "--algorithm", algorithm});
      EXPECT_EQ(outcome.code, 0) << algorithm << ": " << outcome.err;
    }
  }
}

}  // namespace
}  // namespace sandpit::test
