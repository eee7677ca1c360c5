#include <csignal>
#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

/// What the commands write, and what they say of their input.
namespace sandpit::test {
namespace {

std::vector<std::string_view> lines_of(const std::string& text) { return split(trim(text), '\n'); }

TEST(Outputs, StandardOutputIsAddedToAndNeverReplaced) {
  const TemporaryFolder folder;
  for (const char* command :
       {"run astar --ticks 2 --metrics /dev/stdout", "run astar --ticks 2 --trace /dev/fd/1",
        "run astar --ticks 2 --metrics \"$1\"", "sweep astar --ticks 2 --metrics /dev/stdout",
        "sweep astar --ticks 2 --out /dev/stdout"}) {
    const std::string log = folder.write("log", "earlier\n");
    Process shell({"sh", "-c", cat("\"$0\" ", command, " >> \"$1\""), sandpit_command({})[0], log});
    EXPECT_EQ(shell.wait(), 0) << shell.err();
    const std::string text = io::read_file(log);
    EXPECT_TRUE(text.starts_with("earlier\n")) << command;
    EXPECT_TRUE(has_text(text, "tick,")) << command;
    EXPECT_TRUE(has_text(text, "hash")) << command;
  }
}

TEST(Outputs, AnUnwritableOneIsFoundBeforeTheRun) {
  const TemporaryFolder folder;
  const std::string endless = "1000000000000";
  for (const char* option : {"--save", "--metrics", "--trace"}) {
    const Outcome outcome = sandpit({"run", "astar", "--ticks", endless, option, folder / "no/file"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has_text(outcome.err, "no/file: cannot write"));
  }
}

TEST(Outputs, RowsAreStreamedAndASignalLeavesNothingBehind) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const TemporaryFolder folder;
    const std::string path = folder.write("rows.csv", "old");
    Process run(sandpit_command({"run", "astar", "--ticks", "1000000000000", "--metrics", path}));
    ASSERT_TRUE(eventually([&] {
      std::error_code gone;
      return std::ranges::any_of(std::filesystem::directory_iterator(folder / ""),
                                 [&](const auto& file) { return file.file_size(gone) > 100'000 && !gone; });
    }));
    run.kill(signal);
    EXPECT_EQ(run.wait(), 128 + signal);
    EXPECT_EQ(io::read_file(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
  }
}

TEST(Trace, EverySceneHasOne) {
  const TemporaryFolder folder;
  for (const std::string& scene : catalog().scene_names()) {
    SCOPED_TRACE(scene);
    const Outcome outcome =
        sandpit({"run", scene, "--ticks", "25", "--trace", folder / "t.csv", "--trace-every", "10"});
    EXPECT_EQ(outcome.json().text_at("hash"),
              sandpit({"run", scene, "--ticks", "25"}).json().text_at("hash"));
    const std::string text = io::read_file(folder / "t.csv");
    Names ticks;
    for (const std::string_view line : lines_of(text)) {
      EXPECT_EQ(split(line, ',').size(), 9U) << line;
      if (ticks.empty() || ticks.back() != split(line, ',')[0]) ticks.emplace_back(split(line, ',')[0]);
    }
    EXPECT_EQ(lines_of(text)[0], "tick,id,name,team,x,y,vx,vy,state");
    EXPECT_EQ(ticks, (Names{"tick", "0", "10", "20"}));
  }
}

TEST(Trace, IsInCellsAndSecondsAndANameStaysText) {
  const TemporaryFolder folder;
  sandpit({"run", "astar", "--map", folder.write("row.txt", "................\n"), "--set", "speed=6",
           "--ticks", "30", "--trace", folder / "t.csv", "--trace-every", "30"});
  const std::string text = io::read_file(folder / "t.csv");
  const auto last = split(lines_of(text).back(), ',');
  EXPECT_NEAR(*parse_number(last[4]), 1 + 3, 1e-9);
  EXPECT_EQ(cat(last[5], " ", last[6], " ", last[7], " ", last[8]), "0 6 0 walking");

  sandpit({"run", "space-monster", "--ticks", "0", "--trace", folder / "t.csv", "--event",
           R"({"type": "join", "name": "=a,\"b"})"});
  EXPECT_TRUE(has_text(io::read_file(folder / "t.csv"), R"(0,0,"'=a,""b",0,)"));
}

TEST(Input, AMapThatIsOnlyPartlyInPlayGetsAWarning) {
  const TemporaryFolder folder;
  const std::string row = std::string(2090, '#') + "........\n";
  const std::string map = folder.write("right-room.txt", row + row + row);
  for (const char* command : {"run", "sweep"}) {
    EXPECT_TRUE(has_text(sandpit({command, "swarm", "--map", map, "--ticks", "1"}).err, "top left 2048 x 3"));
    EXPECT_TRUE(
        has_text(sandpit({command, "hide-and-seek", "--map", map, "--ticks", "0"}).err, "top left 512 x 3"));
    EXPECT_EQ(sandpit({command, "astar", "--map", map, "--ticks", "1"}).err, "");
  }
  EXPECT_TRUE(has_text(sandpit({"run", "swarm", "--ticks", "0", "--event",
                                R"({"type": "resize", "width": 9, "height": 2100})"})
                           .err,
                       "top left 9 x 2048"));
}

TEST(Input, ASweepOfAnEmptyFileSaysThatItIsEmpty) {
  const TemporaryFolder folder;
  EXPECT_TRUE(has_text(sandpit({"sweep", folder.write("none.json", "")}).err, "none.json: it is empty"));
}

TEST(Saves, LargeArraysAndMapsAreCompressed) {
  SKIP_UNDER_SANITIZERS();
  const TemporaryFolder folder;
  const std::string wait = R"({"type": "Wait", "params": {"seconds": 1}})";
  const std::string tree = folder.write(
      "big.json",
      cat(R"({"format": "sandpit.tree", "version": 1, "root": {"type": "Sequence", "children": [)",
          join(Names(10'000, wait)), "]}}"));
  const std::vector<Names> runs{
      {"mingle", "--set", "participants=200", "--tree", "ParticipantFollower=" + tree},
      {"terrain", "--event",
       cat(R"({"type": "resize", "width": )", amount(1500, 8192), R"(, "height": )", amount(1500, 8192),
           "}")}};
  for (Names arguments : runs) {
    arguments.insert(arguments.begin(), {"run", "--ticks", "1", "--save", folder / "saved.json"});
    const std::string hash = sandpit(arguments).json().text_at("hash");
    // The tree stays readable: 0.6 MB at the start, and again in the state. All else must come to little.
    EXPECT_LT(std::filesystem::file_size(folder / "saved.json"), 1'500'000U) << arguments[5];
    Value state = io::parse_json(io::read_file(folder / "saved.json")).at("state");
    state.set("trees", Value());
    state.set("cast", Value());  // So do the agents, at 1.5 kB each.
    EXPECT_LT(io::json_line(state).size(), 200'000U) << arguments[5];
    EXPECT_EQ(sandpit({"run", folder / "saved.json", "--ticks", "0"}).json().text_at("hash"), hash);
  }
}

}  // namespace
}  // namespace sandpit::test
