#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "tests/support/process.hpp"

/// No output of a command replaces one of its inputs, however that was named.
namespace sandpit::test {
namespace {

void expect_kept(const std::string& input, const Names& arguments) {
  SCOPED_TRACE(join(arguments, " "));
  const std::string before = io::read_file(input);
  const Outcome outcome = sandpit(arguments);
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, "would be lost"));
  EXPECT_EQ(io::read_file(input), before);
}

TEST(Inputs, ThatAnExperimentOrAVariantNamesAreKept) {
  const TemporaryFolder folder;
  const std::string map = folder.write("room.txt", "....\n....\n");
  const std::string experiment =
      folder.write("experiment.json", R"json({"format": "sandpit.experiment", "version": 2,
      "scene": "astar", "vary": {"map": ["room.txt"]}, "ticks": 1, "expect": ["min(found) == 1"]})json");
  expect_kept(map, {"check", experiment, "--junit", map});
  for (const char* option : {"--metrics", "--save", "--out"}) {
    expect_kept(map, {"sweep", experiment, option, map});
    expect_kept(map, {"sweep", "astar", "--vary", "map=" + map, option, map});
  }
  expect_kept(experiment, {"sweep", experiment, "--metrics", experiment});
  EXPECT_EQ(sandpit({"sweep", experiment, "--save", experiment, "--out", folder / "rows.csv"}).code, 0);
  expect_kept(experiment, {"merge", folder / "rows.csv", "--experiment", experiment, "--out", experiment});
  expect_kept(folder / "rows.csv", {"merge", folder / "rows.csv", "--out", folder / "rows.csv"});
}

TEST(Inputs, ThatAMarksFileOrAnIncludeNamesAreKept) {
  const TemporaryFolder folder;
  const std::string recording = folder / "game.jsonl";
  sandpit({"run", "astar", "--ticks", "3", "--record", recording});
  sandpit({"run", recording, "--ticks", "1", "--save", folder / "marks.json"});
  for (const char* option : {"--trace", "--metrics", "--save"}) {
    expect_kept(recording, {"run", folder / "marks.json", "--ticks", "1", option, recording});
    expect_kept(recording, {"run", recording, "--ticks", "1", option, recording});
  }

  const std::string part = folder.write(
      "part.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Part"><AlwaysSuccess/></BehaviorTree></root>)");
  const std::string tree = folder.write("main.xml", R"(<root BTCPP_format="4" main_tree_to_execute="Main">
      <include path="part.xml"/><BehaviorTree ID="Main"><SubTree ID="Part"/></BehaviorTree></root>)");
  expect_kept(part, {"convert", tree, part});
  expect_kept(part, {"run", "tree-lab", "--tree", "main=" + tree, "--ticks", "1", "--trace", part});
}

TEST(Inputs, ThatAreNamedButNotReadAreKept) {
  const TemporaryFolder folder;
  const std::string art = folder.write("cave.png", "the art");
  const std::string level =
      folder.write("cave.tmx", R"(<map width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="cave.png"/></tileset>
      <layer name="walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>)");
  expect_kept(art, {"convert", level, art});

  const std::string script = folder.write("rules.lua", "-- mine");
  const std::string scene = folder.write("scene.json", R"({"format": "sandpit.scene", "version": 3,
      "scene": "playground", "scripts": {"rules": ""}, "links": {"scripts": {"rules": "rules.lua"}}})");
  expect_kept(script, {"run", scene, "--ticks", "1", "--trace", script});
}

TEST(Inputs, OfAPathQueryAreKeptUnderAnyOfTheirNames) {
  const TemporaryFolder folder;
  const std::string map = folder.write("room.txt", "....\n....\n");
  const std::string scenario = folder.write("a.scen", "version 1\n0\troom.txt\t4\t2\t0\t0\t2\t0\t2\n");
  std::filesystem::create_symlink(map, folder / "link");
  std::filesystem::create_hard_link(map, folder / "twin");
  for (const char* option : {"--save-mesh", "--save-labels"}) {
    for (const char* name : {"room.txt", "./room.txt", "link", "twin"})
      expect_kept(map, {"path", map, option, folder / name});
    expect_kept(scenario, {"path", map, "--scen", scenario, option, scenario});
  }
}

TEST(Inputs, ASceneCanStillBeContinuedInPlace) {
  const TemporaryFolder folder;
  const std::string scene = folder / "scene.json";
  sandpit({"run", "astar", "--ticks", "3", "--save", scene});
  sandpit({"run", scene, "--ticks", "3", "--save", scene});
  EXPECT_EQ(sandpit({"run", scene, "--ticks", "0"}).json().at("tick"), Value(6));
  expect_kept(scene, {"run", scene, "--ticks", "1", "--save", scene, "--trace", scene});
  expect_kept(scene, {"sweep", scene, "--save", scene});
}

TEST(Outputs, AFailedRecordingKeepsTheEarlierFile) {
  const TemporaryFolder folder;
  const std::string recording = folder.write("game.jsonl", "earlier");
  const auto record_with = [&](const char* script) {
    return sandpit({"run", "playground", "--preset", "empty", "--ticks", "9", "--record", recording,
                    "--script", "rules=" + folder.write("rules.lua", script)});
  };
  EXPECT_EQ(record_with("sandpit.on_tick(function(w) assert(w.tick < 5) end)").code, 2);
  EXPECT_EQ(io::read_file(recording), "earlier");
  EXPECT_EQ(record_with("").code, 0);
  EXPECT_EQ(sandpit({"run", recording, "--ticks", "9"}).json().at("tick"), Value(9));
}

}  // namespace
}  // namespace sandpit::test
