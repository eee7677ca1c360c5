#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/lab/cases.hpp"
#include "tests/support/level.hpp"

/// A mistake fails, and does not give rows about something else.
namespace sandpit::test {
namespace {

Level room_with(const std::string& root) {
  return Level(Map(8, 8))
      .tree("T", root)
      .event("point", R"("name": "exit", "at": [5, 5])")
      .agent("ann", {0, 0}, "T");
}

Outcome sweep_of(const Level& level, const Names& options = {}) {
  const TemporaryFolder folder;
  Names arguments{"sweep", folder.write("scene.json", io::json_line(level.file())), "--ticks", "20"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return sandpit(arguments);
}

void expect_refusal(const Outcome& outcome, const std::string& advice) {
  EXPECT_EQ(outcome.code, 2) << outcome.out;
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(has_text(outcome.err, advice));
}

const std::string idle = R"({"type": "Idle"})";

TEST(UnusedCode, ATreeThatNoAgentRunsIsRefused) {
  const std::string tree = lab_case("idle-tree.json");
  expect_refusal(sandpit({"check", lab_case("check-tree-edited.json"), "--tree", "guard=" + tree}),
                 R"(did you mean "Guard"?)");
  expect_refusal(sweep_of(room_with(idle), {"--vary", "tree:t=" + tree}), R"(did you mean "T"?)");
  expect_refusal(sweep_of(room_with(idle).tree("Spare", idle), {"--tree", "Spare=" + tree}),
                 "no agent runs it");

  expect_refusal(
      sweep_of(room_with(idle),
               {"--event", R"({"type": "tree", "name": "t", "tree": {"root": {"type": "Idle"}}})"}),
      R"(did you mean "T"?)");

  const Level spawning =
      room_with(idle).script("sandpit.on_start(function(w) w.spawn{at = {3, 3}, tree = 'Wolf' .. 1} end)");
  EXPECT_EQ(sweep_of(spawning, {"--tree", "Wolf1=" + tree}).code, 0);
}

TEST(UnusedCode, AScriptThatNothingCallsOrThatIsMistypedIsRefused) {
  const TemporaryFolder folder;
  const auto sweep_with = [&](const std::string& name, const std::string& text, const char* rules = "") {
    return sweep_of(room_with(idle).script(rules, "rules"),
                    {"--script", cat(name, "=", folder.write("s.lua", text))});
  };
  const std::string hook = "sandpit.on_tick(function() end)";
  const std::string leaf = "sandpit.leaf{name = 'Think', tick = function() return true end}";
  expect_refusal(sweep_with("rulse", hook), R"(did you mean "rules"?)");
  expect_refusal(sweep_with("brain", leaf), "no tree has a leaf of it");
  EXPECT_EQ(sweep_with("extra", hook).code, 0);
  EXPECT_EQ(sweep_with("rules", "").code, 0);
  EXPECT_EQ(sweep_with("helpers", "function help() end", "sandpit.on_tick(function() help() end)").code, 0);
  EXPECT_EQ(
      sweep_of(room_with(R"({"type": "Think"})"), {"--script", "brain=" + folder.write("s.lua", leaf)}).code,
      0);
}

TEST(UnusedCode, ANetworkThatNothingAsksIsRefused) {
  const TemporaryFolder folder;
  const sim::SceneInfo& info = catalog().scene("playground").info;
  const Value::Array zeros(info.learning.observation_size(), 0);
  const std::size_t actions = info.action_names().size();
  Value file = io::file_header("sandpit.network");
  file.set("layers", Value::Array{Value::Object{{"weights", Value::Array(actions, zeros)},
                                                {"biases", Value::Array(actions, 0)}}});
  const std::string network = folder.write("network.json", io::json_line(file));
  const Level learned = room_with(R"({"type": "Policy"})");
  expect_refusal(sweep_of(learned, {"--network", "polcy=" + network}), R"(did you mean "policy"?)");
  expect_refusal(sweep_of(room_with(idle), {"--policy", "an=" + network}), R"(did you mean "ann"?)");
  EXPECT_EQ(sweep_of(learned, {"--network", "policy=" + network}).code, 0);
  EXPECT_EQ(sweep_of(room_with(idle), {"--policy", "ann=" + network}).code, 0);
  EXPECT_TRUE(has_text(sweep_of(learned).out, "unknown network"));
}

TEST(MissingThings, AMisspeltPlaceFailsACheck) {
  const TemporaryFolder folder;
  const Outcome outcome =
      sandpit({"check", lab_case("misspelt-place.json"), "--failures", folder / "failed"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has_text(outcome.out, R"("exti"; did you mean "exit"?)"));
}

TEST(MissingThings, EachIsReportedWhicheverLeafNamesIt) {
  const std::vector<std::pair<std::string, std::string>> ports{
      {"GoTo", "to"},      {"Patrol", "route"}, {"PickUp", "item"},   {"Drop", "item"},   {"Carries", "item"},
      {"UseDoor", "door"}, {"CanSee", "only"},  {"SeesDoor", "door"}, {"Wander", "zone"}, {"Flee", "from"}};
  Names nodes;
  for (const auto& [leaf, port] : ports)
    nodes.push_back(cat(R"({"type": "ForceFailure", "children": [{"type": ")", leaf, R"(", "params": {")",
                        port, R"(": "for )", leaf, R"("}}]})"));
  const Level level = room_with(cat(R"({"type": "Fallback", "children": [)", join(nodes), "]}"));
  const Outcome swept = sweep_of(level);
  EXPECT_EQ(swept.code, 1);
  for (const auto& port : ports) EXPECT_TRUE(has_text(swept.out, "for " + port.first));

  sim::Timeline timeline(level.document());
  timeline.step();
  EXPECT_EQ(timeline.world().printed().size(), ports.size() - 2) << "an item may have been used up";
}

TEST(MissingThings, OneInABranchThatNeverRunsIsFoundToo) {
  const auto going_to = [](const char* place) {
    return room_with(
        cat(R"({"type": "Fallback", "children": [{"type": "Idle"}, {"type": "GoTo", "params": {"to": ")",
            place, R"("}}]})"));
  };
  EXPECT_TRUE(has_text(sweep_of(going_to("exti")).out, R"(did you mean ""exit""?)"));
  EXPECT_EQ(sweep_of(going_to("exit")).code, 0);
  EXPECT_EQ(sweep_of(going_to("home")).code, 0);
  EXPECT_EQ(sweep_of(going_to("wolf 2").script("local stem = 'wolf '")).code, 0);
}

TEST(FailedRuns, LeaveAnEarlierFileOfMetricsIfAllFail) {
  const TemporaryFolder folder;
  const std::string metrics = folder.write("metrics.csv", "earlier");
  EXPECT_EQ(sweep_of(room_with(idle).script("sandpit.on_tick(error)"), {"--metrics", metrics}).code, 1);
  EXPECT_EQ(io::read_file(metrics), "earlier");
}

TEST(MissingThings, OneThatCameOrWentIsNoMistake) {
  const Level watching = room_with(R"({"type": "CanSee", "params": {"only": "thief"}})");
  EXPECT_EQ(sweep_of(watching).code, 1);
  EXPECT_EQ(
      sweep_of(Level(watching).event("spawn", R"("tick": 900, "name": "thief", "at": [4, 4], "tree": "")"))
          .code,
      0);
  EXPECT_EQ(sweep_of(Level(watching).script(R"(sandpit.on_tick(function(w)
      if w.tick == 5 then w.spawn{name = "thief", at = {4, 4}, tree = "T"} end
      if w.tick == 8 then w.agent("thief").health = 0 end
    end))"))
                .code,
            0);
}

TEST(FailedRuns, AreToldOfAgainOnAResumeAndAMerge) {
  const TemporaryFolder folder;
  const Level level = room_with(idle).script(
      "sandpit.param{name = 'd', default = 0, min = 0, max = 9} sandpit.on_tick(function(w) "
      "assert(w.params.d < 2) end)");
  for (const auto& [values, count, code] :
       {std::tuple("d=1,2,3", "2 of 3", 0), std::tuple("d=2,3", "2 of 2", 1)}) {
    const Names options{"--vary", values, "--out", folder / cat(code, ".csv")};
    for (const Outcome& outcome :
         {sweep_of(level, options), sweep_of(level, options), sandpit({"merge", options.back()})}) {
      EXPECT_EQ(outcome.code, code);
      EXPECT_TRUE(has_text(outcome.err, cat(count, " runs failed")));
      EXPECT_TRUE(has_text(outcome.err, "assertion failed"));
    }
  }
}

}  // namespace
}  // namespace sandpit::test
