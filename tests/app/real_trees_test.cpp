#include <filesystem>

#include "sandpit/core/bt/edit.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

std::string tree_case(const char* name) { return source_path(cat("tests/cases/trees/", name)); }

bt::Source tree_from(const std::string& text) {
  Warnings ignored;
  return io::parse_tree(text, ignored);
}

std::string one_tree(const std::string& node, const std::string& rest = "") {
  return cat(R"(<root BTCPP_format="4" main_tree_to_execute="M"><BehaviorTree ID="M">)", node,
             "</BehaviorTree>", rest, "</root>");
}

/// For each tick: the root's status, t:NAME for each mock that is ticked, and h:NAME for each that is halted.
Names trace_of(const bt::Source& source, int ticks) {
  struct Tracer final : bt::Observer {
    const bt::Tree* tree = nullptr;
    std::string events;
    void note(const char* mark, int step) {
      events += tree->steps[step].type->name == "Mock" ? mark + tree->origins[step]->label() : "";
    }
    void entered(int /*step*/) override {}
    void ticked(int step) override { note(" t:", step); }
    void exited(int step, bt::Exit reason) override {
      if (reason == bt::Exit::halted) note(" h:", step);
    }
  } tracer;
  static const bt::Library library = bt::Library::standard();
  bt::Keys none;
  const bt::Tree tree = bt::compile(source, library, none);
  tracer.tree = &tree;
  bt::Mind mind(tree);
  Names trace;
  for (int tick = 0; tick < ticks; ++tick) {
    const bt::Status status = bt::tick(tree, mind, {.tick = tick, .observer = &tracer});
    trace.push_back(bt::status_names[static_cast<int>(status)] + std::exchange(tracer.events, {}));
  }
  return trace;
}

TEST(Samples, EveryTraceOfTheRealLibraryMatchesAlsoAfterAnExport) {
  const std::string path = source_path("../shared/btcpp/traces.jsonl");
  if (!io::file_exists(path)) GTEST_SKIP() << "there are no traces";
  const std::string lines = io::read_file(path);
  io::LineReader reader(lines);
  for (std::string_view line; reader.next(line);) {
    const Value trace = io::parse_json(line);
    const bt::Source source = tree_from(trace.text_at("xml"));
    EXPECT_EQ(trace_of(source, 12), sim::names_from(trace.at("ticks"))) << "line " << reader.number();
    Warnings ignored;
    EXPECT_EQ(trace_of(tree_from(io::btcpp_text(tree_from(io::tree_text(source)), 0, ignored)), 12),
              sim::names_from(trace.at("ticks")))
        << "line " << reader.number();
  }
  EXPECT_GE(reader.number(), 300);
}

TEST(Samples, Nav2sTreeFailsWhenItsFollowPathDoes) {
  const std::string folder = source_path("../shared/samples");
  if (!io::file_exists(folder)) GTEST_SKIP() << "there are no samples";
  Warnings warnings;
  bt::Source tree = catalog().load_tree(folder + "/navigate_to_pose_w_replanning_and_recovery.xml", nullptr,
                                        warnings, {.tree_folders = {folder}});
  EXPECT_NE(tree.model_of("Spin"), nullptr);
  bt::change_each_node(tree, [](bt::Node& node, const std::string& /*path*/) {
    if (node.type == "FollowPath") node.placeholder = "F";
  });
  EXPECT_TRUE(trace_of(tree, 1)[0].starts_with("failure"));
}

TEST(RealTrees, EachCaseGivesItsRightAnswer) {
  const std::vector<std::pair<const char*, Names>> cases{
      {"recovery.xml", {"failure t:drive t:clear t:drive t:clear t:drive"}},
      {"pipeline.xml", {"running t:plan t:follow", "running t:plan t:follow", "success t:plan t:follow"}},
      {"model-default.xml", {"running t:Step", "success t:Step"}},
      {"same-name.xml", {"running t:a", "success t:a"}},
      {"no-format.xml", {"running t:a", "success t:a"}},
      {"private-key.xml", {"success t:a", "success t:a"}},
      {"number-spellings.xml", {"success t:a"}},
      {"short-timeout.xml", {"success t:a"}},
      {"skipped-branch.xml", {"skipped t:c"}},
      {"sleep-key.xml", {"running", "running", "running", "success t:Step"}},
      {"double-quotes.xml", {"success t:Dock"}},
      {"slow-rate.xml", {"running t:Plan t:drive", "running t:drive", "success t:drive"}},
      {"v3-check.xml", {"failure", "failure"}},
      {"switch-space.xml", {"success t:Other"}},
      {"round-robin-v3.xml",
       {"failure t:Navigate t:Clear t:Navigate t:Spin t:Navigate t:Pause t:Navigate t:BackUp t:Navigate "
        "t:Clear t:Navigate t:Spin t:Navigate"}},
      {"unused-include.xml", {"success t:A"}}};
  for (const auto& [name, expected] : cases) {
    Warnings ignored;
    const bt::Source source = catalog().load_tree(tree_case(name), nullptr, ignored);
    EXPECT_EQ(trace_of(source, static_cast<int>(expected.size())), expected) << name;
    EXPECT_EQ(trace_of(tree_from(io::btcpp_text(source, 0, ignored)), static_cast<int>(expected.size())),
              expected)
        << name << ", exported";
  }
  EXPECT_TRUE(has_text(
      sandpit({"tree", tree_case("siblings/main.xml"), "--ticks", "1", "--tree-path", tree_case("siblings")})
          .out,
      "failure"));
  EXPECT_TRUE(has_text(sandpit({"tree", tree_case("siblings/main.xml"), "--ticks", "1"}).err, "--tree-path"));
}

TEST(RealTrees, NodesThatTheTracesLackRunByTheirRules) {
  const std::vector<std::pair<std::string, Names>> cases{
      {R"(<Timeout msec="0"><Mock name="a" results="RRS"/></Timeout>)",
       {"running t:a", "running t:a", "success t:a"}},
      {R"(<Sequence><Script code="ms := 20"/><Delay delay_msec="{ms}"><A/></Delay></Sequence>)",
       {"running", "success t:A"}},
      {R"(<Sequence><SetBlackboard output_key="k" value="1"/><UnsetBlackboard key="k"/><Switch2 variable="{k}" case_1="1" case_2="2"><A/><B/><C/></Switch2></Sequence>)",
       {"success t:C"}},
      {R"(<Sequence><SetBlackboard output_key="n" value="two"/><SetBlackboard output_key="n" value="2.0"/><Repeat num_cycles="{n}"><A/></Repeat></Sequence>)",
       {"running t:A", "success t:A"}},
      {R"(<LoopDouble queue="1.5;2.5;3" value="{x}"><A _skipIf="x &lt; 2"/></LoopDouble>)",
       {"running", "running t:A", "running t:A", "success"}},
      {R"(<LoopBool queue="true;false" value="{x}" if_empty="FAILURE"><A _successIf="x"/></LoopBool>)",
       {"running", "running t:A", "failure"}},
      {R"(<ReactiveSequence><Mock name="c" results="SF"/><TryCatch catch_on_halt="True"><Mock name="a" results="R"/><Tidy/></TryCatch></ReactiveSequence>)",
       {"running t:c t:a", "failure t:c h:a t:Tidy"}},
      {R"(<KeepRunningUntilFailure><A _skipIf="true"/></KeepRunningUntilFailure>)", {"running"}},
      {R"(<KeepRunningUntilFailure><Sequence><A _skipIf="true"/></Sequence></KeepRunningUntilFailure>)",
       {"running"}},
      {R"(<Parallel success_count="2"><A _skipIf="true"/><B/></Parallel>)", {"running t:B"}},
      {R"(<ReactiveSequence><Mock name="c" results="SFS"/><PersistentSequence current_child_idx="{i}"><A/><Mock name="b" results="RS"/></PersistentSequence></ReactiveSequence>)",
       {"running t:c t:A t:b", "failure t:c h:b", "success t:c t:b"}},
      {R"(<PipelineSequence><GoalUpdatedController><Plan/></GoalUpdatedController><Sequence><Mock name="a" results="RS"/><Script code="goal := 1"/><Mock name="b" results="R"/></Sequence></PipelineSequence>)",
       {"running t:Plan t:a", "running t:a t:b", "running t:Plan t:b", "running t:b"}},
      {R"(<IfThenElse><Mock name="c" results="S" _failureIf="true"/><A/></IfThenElse>)",
       {"failure", "success t:c t:A"}},
      {R"(<Sequence><Sequence _skipIf="false"><A _skipIf="true"/></Sequence><B/></Sequence>)",
       {"success t:B"}},
      {R"(<Fallback><Script code="x = 1"/><A/></Fallback>)", {"success t:A"}}};
  for (const auto& [node, expected] : cases)
    EXPECT_EQ(trace_of(tree_from(one_tree(node)), static_cast<int>(expected.size())), expected) << node;
}

/// The tree runs so, with no guess, both as it is and after an export in either version.
void expect_known_trace(const std::string& node, const Names& expected, const std::string& rest = "") {
  Warnings warnings;
  const bt::Source source = io::parse_tree(one_tree(node, rest), warnings);
  EXPECT_FALSE(has_text(join(warnings), "not with these ports")) << node;
  const auto ticks = static_cast<int>(expected.size());
  EXPECT_EQ(trace_of(source, ticks), expected) << node;
  for (const int version : {3, 4})
    EXPECT_EQ(trace_of(tree_from(io::btcpp_text(source, version, warnings)), ticks), expected)
        << node << version;
}

TEST(RealTrees, AnyValueThatTheLibraryTakesLeavesANodeKnown) {
  const std::string fails = R"(<Mock name="a" results="FFS"/>)";
  const auto paced = [](const char* rate) {
    return cat(R"(<PipelineSequence><RateController hz=")", rate,
               R"("><A/></RateController><Mock name="b" results="R"/></PipelineSequence>)");
  };
  for (const char* never : {"0", "1e-30", "0.001f"})
    expect_known_trace(paced(never), {"running t:A t:b", "running t:b"});
  for (const char* always : {"1e12", "-1"})
    expect_known_trace(paced(always), {"running t:A t:b", "running t:A t:b"});
  expect_known_trace(R"(<Repeat num_cycles="2147483647"><A/></Repeat>)", {"running t:A", "running t:A"});
  expect_known_trace(R"(<Repeat num_cycles="-2"><A/></Repeat>)", {"success"});
  expect_known_trace(R"(<Repeat num_cycles="2.5"><A/></Repeat>)", {"running t:A", "success t:A"});
  expect_known_trace(R"(<RetryUntilSuccessful num_attempts="-2"><A/></RetryUntilSuccessful>)", {"failure"});
  for (const char* many : {"-1", "4000000000"})
    expect_known_trace(cat(R"(<RecoveryNode number_of_retries=")", many, "\">", fails, "<B/></RecoveryNode>"),
                       {"success t:a t:B t:a t:B t:a"});
  expect_known_trace(R"(<Timeout msec="-1"><Mock name="a" results="RS"/></Timeout>)",
                     {"running t:a", "success t:a"});
  expect_known_trace(R"(<Delay delay_msec="4294967295"><A/></Delay>)", {"running"});
  expect_known_trace(R"(<Parallel success_count="" failure_count="-9999999"><A/></Parallel>)",
                     {"success t:A"});
  expect_known_trace(R"(<SetBlackboard output_key="utm" value="500100;5400000"/>)", {"success"});
  expect_known_trace(
      R"(<Fallback><Precondition if="false" else="{e}"><A/></Precondition><Inverter><Script code="e := 'RUNNING'"/></Inverter></Fallback>)",
      {"failure", "running"});
}

TEST(RealTrees, ValuesAreComparedAsTheLibraryDoes) {
  const auto after = [](const char* script, const std::string& node) {
    return cat("<Sequence><Script code='", script, "'/>", node, "</Sequence>");
  };
  for (const auto& [script, branch] : {std::pair{R"(v := "5")", "A"},
                                       {R"(v := "5.0")", "A"},
                                       {"v := 5", "A"},
                                       {R"(v := " 5")", "C"},
                                       {R"(v := "+5")", "C"},
                                       {R"(v := "5x")", "C"},
                                       {R"(v := "true")", "B"},
                                       {R"(v := "True")", "C"}})
    expect_known_trace(
        after(script, R"(<Switch2 variable="{v}" case_1="5" case_2="true"><A/><B/><C/></Switch2>)"),
        {cat("success t:", branch)});
  for (const auto& [type, script, other, is_equal] : {std::tuple{"Int", "v := 3", "03", true},
                                                      {"Int", "v := 3", "4", false},
                                                      {"Int", "w := 0", "0", false},
                                                      {"Double", "v := 0.1 + 0.2", "0.30", true},
                                                      {"Double", "v := 0.31", "0.3", false},
                                                      {"Bool", "v := true", "True", true},
                                                      {"Bool", "v := true", "0", false},
                                                      {"String", R"(v := "5")", "5", true},
                                                      {"String", R"(v := "5.0")", "5", false}}) {
    const std::string check = cat("<Decorator ID=\"BlackboardCheck", type, R"(" value_A="{v}" value_B=")",
                                  other, R"("><A/></Decorator>)");
    expect_known_trace(after(script, check), {is_equal ? "success t:A" : "failure"});
  }
  expect_known_trace(
      R"(<Sequence><Script code="n := 0"/><BlackboardCheckInt value_A="{n}" value_B="0" return_on_mismatch="RUNNING"><Sequence><Script code="n := 1"/><Mock name="a" results="R"/></Sequence></BlackboardCheckInt></Sequence>)",
      {"running t:a", "running h:a", "running"});
  expect_known_trace(R"(<A _skipIf='"it&apos;s" != "it" .. "&apos;s"' _post='said := "a;b"'/>)",
                     {"success t:A"});
}

TEST(RealTrees, RoundRobinWrapsUnlessItIsForNav2OneFive) {
  const Names wraps{"success t:A", "success t:B", "success t:A"};
  const Names stops{"success t:A", "failure t:B", "success t:A"};
  const std::string model =
      R"(<TreeNodesModel><Control ID="RoundRobin"><input_port name="wrap_around" default="false"/></Control></TreeNodesModel>)";
  const std::string plain = "<RoundRobin><A/><B/></RoundRobin>";
  expect_known_trace(plain, wraps);
  expect_known_trace(R"(<RoundRobin wrap_around="false"><A/><B/></RoundRobin>)", stops);
  expect_known_trace(plain, stops, model);
  expect_known_trace(plain, stops, R"(<BehaviorTree ID="Other"><ValidatePath/></BehaviorTree>)");
  bt::Source edited = tree_from(one_tree(plain, model));
  edited.root.params.clear();
  Warnings ignored;
  EXPECT_EQ(trace_of(tree_from(io::btcpp_text(edited, 0, ignored)), 3), wraps);
}

TEST(RealTrees, ALoopThatIsAConditionGoesOnAfterAFailure) {
  const std::string loop = R"(<LoopInt queue="1;2" value="{x}"><ScriptCondition code="x == 2"/></LoopInt>)";
  expect_known_trace(cat("<IfThenElse>", loop, "<A/></IfThenElse>"),
                     {"failure", "running", "success t:A", "failure"});
  expect_known_trace(cat("<WhileDoElse>", loop, R"(<A/><Mock name="b" results="R"/></WhileDoElse>)"),
                     {"running t:b", "running", "success h:b t:A", "running t:b"});
  expect_known_trace(cat("<Sequence>", loop, "<A/></Sequence>"), {"failure", "failure"});
}

TEST(RealTrees, TheNearestSubtreeOfANameWinsAndOnlyATieIsReported) {
  const TemporaryFolder folder;
  const auto write_park = [&folder](const std::string& place, const char* leaf) {
    std::filesystem::create_directories(folder / place);
    folder.write(place + "/part.xml", cat(R"(<root BTCPP_format="4"><BehaviorTree ID="Park"><)", leaf,
                                          "/></BehaviorTree></root>"));
  };
  std::filesystem::create_directory(folder / "rover");
  const std::string mission = folder.write("rover/mission.xml", one_tree(R"(<SubTree ID="Park"/>)"));
  const auto run = [&] { return sandpit({"tree", mission, "--ticks", "1", "--tree-path", folder / "."}); };
  write_park("arm", "Arm");
  write_park("boat", "Boat");
  EXPECT_TRUE(has_text(run().err, "several files"));
  for (const auto& [place, leaf] : {std::pair{"rover/a/b", "Deep"}, {"rover/z", "Near"}, {"rover", "Own"}}) {
    write_park(place, leaf);
    const Outcome outcome = run();
    EXPECT_TRUE(has_text(outcome.out, cat("tick ", leaf)));
    EXPECT_FALSE(has_text(outcome.err, "several files"));
  }
}

TEST(RealTrees, AnExportThatTheLibraryWouldNotTakeNamesTheNode) {
  const TemporaryFolder folder;
  const auto warnings_for = [&folder](const std::string& path) {
    return sandpit({"convert", path, folder / "out.xml"}).err;
  };
  for (const auto& [name, warning] :
       {std::pair{"export-parallel-count.json",
                  "root: BehaviorTree.CPP will refuse this: success_count is 3"},
        {"export-same-names.json", "root/go[2]"},
        {"export-shared-key.json", "T: BehaviorTree.CPP shares no keys"},
        {"export-subtree-name.json", "the tree \"Sequence 2\""}})
    EXPECT_TRUE(has_text(warnings_for(tree_case(name)), warning));
  EXPECT_EQ(warnings_for(tree_case("export-key-braces.json")), "");
  EXPECT_TRUE(has_text(io::read_file(folder / "out.xml"), R"(output_key="n")"));
  warnings_for(tree_case("export-two-models.json"));
  const std::string merged = io::read_file(folder / "out.xml");
  EXPECT_EQ(merged.find("<TreeNodesModel"), merged.rfind("<TreeNodesModel"));
  EXPECT_EQ(tree_from(merged).root.placeholder, "") << "our own Cooldown is still ours";
  for (
      const auto& [tree, warning] :
      {std::pair{
           R"({"type": "SubTree", "params": {"tree": "Sequence"}}, "subtrees": {"Sequence": {"type": "AlwaysSuccess"}})",
           "a type of node is called that too"},
       {R"({"type": "Wait", "name": "nap", "params": {"seconds": "{s}"}})",
        "\"nap\" reads seconds from a key"},
       {R"({"type": "Inverter", "children": [{"type": "AlwaysSuccess"}, {"type": "AlwaysSuccess", "disabled": true}]})",
        "disabled nodes count"},
       {R"({"type": "KeepRunningUntilFailure", "children": [{"type": "AlwaysSuccess", "disabled": true}]})",
        "skipped here, but not"},
       {R"({"type": "SetBlackboard", "params": {"key": "n", "value": 1}, "conditions": {"_post": "n += 1"}})",
        "stores that value as text"},
       {R"({"type": "PipelineSequence", "children": [{"type": "AlwaysSuccess"}]})",
        "only where Nav2 registers them"}})
    EXPECT_TRUE(
        has_text(warnings_for(folder.write(
                     "in.json", cat(R"({"format": "sandpit.tree", "version": 1, "root": )", tree, "}"))),
                 warning));
}

TEST(RealTrees, DeclaredTypesAreCheckedAndExportedUnderTheirOwnNames) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "lib");
  folder.write(
      "lib/nodes.xml",
      R"(<root><TreeNodesModel><Condition ID="CanSeePlayer"><input_port name="range" type="double"/></Condition><Action ID="Unused"/></TreeNodesModel></root>)");
  folder.write("lib/package.xml", "<package/>");
  const auto run = [&folder](const char* node) {
    return sandpit(
        {"tree", folder.write("t.xml", one_tree(node)), "--ticks", "1", "--tree-path", folder / "lib"});
  };
  EXPECT_TRUE(has_text(run(R"(<CanSeePlayer range="far"/>)").err, "range needs a number"));
  EXPECT_TRUE(has_text(run(R"(<CanSeePlayer rnage="1"/>)").err, "did you mean \"range\""));
  EXPECT_TRUE(has_text(run("<CanSeePlayer><A/></CanSeePlayer>").err, "takes no children"));
  EXPECT_TRUE(has_text(run("<MySelector><A/><B/></MySelector>").err, "only a guess"));

  run(R"(<CanSeePlayer range="1"/>)");
  sandpit({"convert", folder / "t.xml", folder / "out.xml", "--tree-path", folder / "lib"});
  bt::Source exported = tree_from(io::read_file(folder / "out.xml"));
  EXPECT_EQ(names_of(exported.models), Names{"CanSeePlayer"});
  bt::declare_type(exported, {"Sees", bt::Model::Kind::condition, exported.models[0].ports}, "CanSeePlayer");
  Warnings losses;
  const std::string renamed = io::btcpp_text(exported, 0, losses);
  EXPECT_TRUE(has_text(renamed, R"(<Sees range="1"/>)"));
  EXPECT_EQ(names_of(tree_from(renamed).models), Names{"Sees"});
  EXPECT_EQ(losses, Warnings());
}

TEST(RealTrees, APlaygroundGuardCountsWithNoLuaAndItsErrorsAreTold) {
  Level level(Map(9, 3));
  level
      .tree(
          "T",
          R"({"type": "Sequence", "children": [{"type": "RunOnce", "children": [{"type": "Script", "params": {"code": "laps := 0"}}]},
    {"type": "GoTo", "params": {"to": [7, 1]}, "conditions": {"_skipIf": "laps >= 2", "_onSuccess": "laps += 1"}}, {"type": "GoTo", "params": {"to": "home"}},
    {"type": "ScriptCondition", "name": "typo", "params": {"code": "lasp > 1"}}]})")
      .agent("ann", {1, 1}, "T");
  level.tree("U", R"({"type": "GoTo", "params": {"to": "{goal}"}})").agent("bob", {4, 0}, "U");
  sim::Timeline timeline(level.document());
  int arrivals = 0;
  for (bool was_there = false; timeline.tick() < 1500; timeline.step()) {
    const bool is_there = agent_named(timeline, "ann").position.x > 6;
    arrivals += is_there && !std::exchange(was_there, is_there) ? 1 : 0;
    was_there = is_there;
  }
  EXPECT_EQ(arrivals, 2);
  const TemporaryFolder folder;
  const std::string told =
      sandpit({"run", folder.write("scene.json", io::json_text(level.file())), "--ticks", "600"}).err;
  EXPECT_TRUE(has_text(told, R"(the node "typo" fails: the key "lasp" is not set)"));
  EXPECT_TRUE(has_text(told, R"(the key "goal" is not set, and no node of its tree writes it)"));
  EXPECT_EQ(std::ranges::count(told, '\n'), 2) << "each is told once";
}

// It was saved in its second lap of three, by a build in which autoremap shared "_n".
TEST(RealTrees, ASaveWhosePrivateKeyWasSharedContinuesAsItDid) {
  Warnings warnings;
  sim::Timeline timeline(
      catalog().load_document(source_path("tests/cases/scenes/shared-private-key.json"), warnings));
  for (const auto& [tick, seconds] : {std::pair(35, 0.2), std::pair(45, 5.0)}) {
    timeline.seek(tick);
    const bt::Mind& mind = timeline.world().population()->minds().at(0);
    EXPECT_TRUE(mind.errors.empty());
    EXPECT_EQ(timeline.world().forest()->trees[0].origins[mind.leaf]->param("seconds")->as_number(), seconds);
  }
}

TEST(RealTrees, ALevelsMarksAndArtGoIntoTheScene) {
  const TemporaryFolder folder;
  folder.write("tiles.png", io::png_bytes({{1, 1}, 3, {9, 9, 9}}));
  const std::string map = folder.write("level.tmx", R"(<map width="8" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="tiles.png"/></tileset><layer name="Walls" width="8" height="1"><data encoding="csv">0,0,0,0,0,0,0,1</data></layer>
    <objectgroup name="Things"><object name="well" x="5.5" y="0.5"/><object name="ann" x="1" y="0"/></objectgroup></map>)");
  Level level(Map(3, 3));
  level.tree("T", R"({"type": "GoTo", "params": {"to": "well"}})").agent("ann", {0, 0}, "T");
  const Outcome outcome = sandpit({"run", folder.write("scene.json", io::json_text(level.file())), "--map",
                                   map, "--ticks", "200", "--save", folder / "out.json"});
  EXPECT_TRUE(has_text(outcome.err, "called \"ann\", so the level's are left out"));
  Warnings warnings;
  sim::Timeline saved(catalog().load_document(folder / "out.json", warnings));
  EXPECT_NEAR(agent_named(saved, "ann").position.x, 5, 0.5);
  ASSERT_NE(saved.document().marks.art, nullptr);
  EXPECT_EQ(saved.document().marks.art->image.pixels.back(), 255);
}

}  // namespace
}  // namespace sandpit::test
