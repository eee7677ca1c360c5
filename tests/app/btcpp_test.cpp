#include "sandpit/core/io/btcpp.hpp"

#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

bt::Source read(const std::string& text) {
  Warnings ignored;
  return io::parse_tree(text, ignored);
}

std::string written(const bt::Source& source, int version = 0) {
  Warnings ignored;
  return io::btcpp_text(source, version, ignored);
}

std::string fixture(const char* name) { return source_path(cat("tests/fixtures/", name)); }
std::string v4(const std::string& trees) { return cat(R"(<root BTCPP_format="4">)", trees, "</root>"); }

TEST(Btcpp, ComesBackLetterForLetterThroughOurJson) {
  for (const char* name : {"tree-v4.xml", "tree-v3.xml"}) {
    const std::string text = io::read_file(fixture(name));
    EXPECT_EQ(written(read(io::tree_text(read(text)))), text);
  }
}

TEST(Btcpp, NamesItsPlaceholdersAndRunsItsScripts) {
  EXPECT_TRUE(has_text(sandpit({"tree", fixture("tree-v4.xml"), "--ticks", "1"}).err,
                       R"("Försök" fails: _while: the key "open" is not set)"));
  const TemporaryFolder folder;
  std::string text = io::read_file(fixture("tree-v4.xml"));
  text.insert(text.find("table := 4"), "open := true; ");
  const Outcome outcome = sandpit({"tree", folder.write("open.xml", text), "--ticks", "4"});
  EXPECT_TRUE(has_text(outcome.err, "you set: \"HasPower\", \"Wait\"\n"));
  EXPECT_TRUE(has_text(outcome.out, R"({"tick":2,"status":"running")"));
  EXPECT_TRUE(has_text(outcome.out, R"({"tick":3,"status":"success")"));  // 50 ms are three ticks.
}

TEST(Btcpp, RunsAlikeInEitherVersion) {
  const TemporaryFolder folder;
  const std::string expected = sandpit({"tree", fixture("tree-v3.xml"), "--ticks", "6"}).out;
  EXPECT_TRUE(has_text(expected, R"({"tick":1,"status":"running","events":["enter walk")"));
  EXPECT_EQ(sandpit({"convert", fixture("tree-v3.xml"), folder / "new.xml", "--btcpp", "4"}).code, 0);
  const std::string text = io::read_file(folder / "new.xml");
  for (const char* part :
       {"<SequenceWithMemory>", R"(count="{laps}")", "success_count", "<RetryUntilSuccessful "})
    EXPECT_TRUE(has_text(text, part));
  EXPECT_EQ(sandpit({"tree", folder / "new.xml", "--ticks", "6"}).out, expected);
}

TEST(Btcpp, RunsOneBranchOfACondition) {
  const TemporaryFolder folder;
  const auto run = [&folder](const char* nodes) {
    const std::string text = v4(cat(R"(<BehaviorTree ID="T">)", nodes, "</BehaviorTree>"));
    EXPECT_EQ(read(written(read(text))), read(text));
    return sandpit({"tree", folder.write("tree.xml", text), "--ticks", "1"});
  };
  const Outcome both =
      run("<IfThenElse><AlwaysFailure/><Fight/><ParallelAll><Flee/></ParallelAll></IfThenElse>");
  EXPECT_TRUE(has_text(both.out, R"("success","events":["enter Flee","tick Flee","exit Flee success"])"));
  EXPECT_TRUE(has_text(both.err, "you set: \"Fight\", \"Flee\"\n"));
  const Outcome too_few = run("<WhileDoElse><Fight/></WhileDoElse>");
  EXPECT_EQ(too_few.code, 2);
  EXPECT_TRUE(has_text(too_few.err, "children"));
  for (const char* own : {R"(<Action ID="WhileDoElse"/>)", R"(<Inverter volts="230"/>)"}) {
    EXPECT_EQ(run(own).code, 0);
    EXPECT_TRUE(has_text(run(own).err, "not with these ports or children"));
  }
}

TEST(Btcpp, OurOwnTreesSurviveTheTrip) {
  for (const sim::BuiltinFile& file : catalog().trees()) {
    const bt::Source source = read(std::string(file.text));
    Warnings losses;
    const bt::Source again = read(io::btcpp_text(source, 4, losses));
    EXPECT_EQ(io::tree_text(again), io::tree_text(source)) << join(losses, "\n");
  }
}

TEST(Btcpp, FindsTheMainTreeAndItsIncludes) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "parts");
  folder.write("parts/leaf.xml", v4(R"(<BehaviorTree ID="Leaf"><AlwaysFailure/></BehaviorTree>)"));
  folder.write(
      "parts/middle.xml",
      v4(R"(<include path="leaf.xml"/><BehaviorTree ID="Middle"><SubTree ID="Leaf"/></BehaviorTree>)"));
  const std::string top = folder.write(
      "top.xml",
      v4(R"(<include path="parts/middle.xml"/><BehaviorTree ID="Top"><Inverter><SubTree ID="Middle"/></Inverter></BehaviorTree>)"));
  EXPECT_TRUE(has_text(sandpit({"tree", top, "--ticks", "1"}).out, "success"));
  EXPECT_TRUE(has_text(sandpit({"tree", top, "--ticks", "1", "--main-tree", "Leaf"}).out, "failure"));
  const auto refusal = [&folder](const std::string& text) {
    return sandpit({"convert", folder.write("bad.xml", text), folder / "out.json"}).err;
  };
  EXPECT_TRUE(has_text(refusal(v4(R"(<include path="bad.xml"/>)")), "cycle of includes"));
  EXPECT_TRUE(has_text(
      refusal(v4(R"(<BehaviorTree ID="A"><X/></BehaviorTree><BehaviorTree ID="B"><X/></BehaviorTree>)")),
      "--main-tree"));
  EXPECT_TRUE(has_text(
      refusal(v4(
          R"(<BehaviorTree ID="A"><SubTree ID="B"/></BehaviorTree><BehaviorTree ID="B"><SubTree ID="B"/></BehaviorTree>)")),
      "cycle of subtrees"));
  EXPECT_TRUE(has_text(refusal(R"(<root BTCPP_format="5"/>)"), "\"5\""));
  EXPECT_TRUE(has_text(refusal("<root>\n<BehaviorTree></root>"), "bad.xml: line 2"));
  EXPECT_FALSE(io::file_exists(folder / "out.json"));
}

TEST(TreeLab, StepsAndRewindsAForeignTree) {
  const Names run{"run",     "tree-lab",
                  "--tree",  "main=" + fixture("tree-v4.xml"),
                  "--event", R"({"type":"blackboard","agent":0,"key":"open","value":true})",
                  "--ticks"};
  const auto metrics = [&run](const Names& more) {
    Names arguments = run;
    arguments.insert(arguments.end(), more.begin(), more.end());
    return sandpit(arguments).json().at("metrics");
  };
  EXPECT_EQ(metrics({"40"}).at("successes"), Value(10));
  EXPECT_EQ(metrics({"40", "--seek", "6"}), metrics({"6"}));
  EXPECT_EQ(metrics({"40", "--event",
                     R"({"tick":8,"type":"force","tree":"main","node":"root/HasPower","result":"failure"})"})
                .at("failures"),
            Value(32));
}

TEST(Samples, EachConvertsWithWhatItsSourceSaysItHolds) {
  const char* chosen = std::getenv("SANDPIT_SAMPLES");
  const std::string folder = chosen != nullptr ? chosen : source_path("../shared/samples");
  if (!io::file_exists(folder)) GTEST_SKIP() << "set SANDPIT_SAMPLES to a folder of sample maps and trees";
  Warnings ignored;
  for (const auto& [name, layer, walls] : {std::tuple{"flipped", "Tile Layer 1", 4},
                                           {"base64_zlib", "", 161},
                                           {"base64_zlib_infinite", "Background", 2304},
                                           {"base64_zlib_infinite", "Ground", 273},
                                           {"base64_zlib_infinite", "Overlay", 3}})
    EXPECT_EQ(
        std::ranges::count(
            catalog().load_map(cat(folder, "/tiled_", name, ".tmx"), ignored, {.wall_layer = layer}).cells(),
            wall),
        walls)
        << name;
  const std::function<int(const bt::Node&)> count = [&count](const bt::Node& node) {
    int nodes = 1;
    for (const bt::Node& child : node.children) nodes += count(child);
    return nodes;
  };
  for (const auto& [name, nodes] :
       {std::pair{"log_test", 3}, {"navigate_to_pose_w_replanning_and_recovery", 38}}) {
    const bt::Source tree = read(io::read_file(cat(folder, "/", name, ".xml")));
    EXPECT_EQ(count(tree.root), nodes);
    EXPECT_EQ(read(written(tree)), tree);
  }
}

}  // namespace
}  // namespace sandpit::test
