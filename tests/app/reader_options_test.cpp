#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

std::string map_case(const char* name) { return source_path(cat("tests/cases/maps/", name)); }

TEST(ReaderOptions, EachIsRefusedUnlessItAppliesToTheFile) {
  const TemporaryFolder folder;
  const std::map<std::string, std::string> values{
      {"--wall-layer", "Main"}, {"--floor-layer", "Main"},   {"--wall-property", "Solid"},
      {"--wall-tiles", "1"},    {"--level", "One"},          {"--unknown", "wall"},
      {"--threshold", "128"},   {"--wall-value", "1"},       {"--main-tree", "M"},
      {"--session", "1"},       {"--tree-path", folder / ""}};
  const std::vector<std::pair<std::string, Names>> files{
      {map_case("enum-tags.ldtk"),
       {"--wall-layer", "--floor-layer", "--wall-property", "--wall-tiles", "--level"}},
      {map_case("edge-line.tmx"), {"--wall-layer", "--floor-layer", "--wall-property", "--wall-tiles"}},
      {map_case("trinary.yaml"), {"--unknown"}},
      {map_case("small.png"), {"--threshold"}},
      {folder.write("digits.txt", "1,0\n0,0\n"), {"--wall-value", "--wall-tiles"}},
      {folder.write("symbols.txt", "#.\n..\n"), {}},
      {"village", {}},
      {folder.write("tree.xml", R"(<root><BehaviorTree ID="M"><Go/></BehaviorTree></root>)"),
       {"--main-tree", "--tree-path"}}};
  for (const auto& [file, applying] : files) {
    for (const auto& [option, value] : values) {
      const Outcome outcome = sandpit({"convert", file, folder / "out.json", option, value});
      const bool is_refused = outcome.err.find(option + " does not apply") != std::string::npos;
      EXPECT_EQ(is_refused, std::ranges::count(applying, option) == 0)
          << file << " " << option << outcome.err;
      EXPECT_TRUE(!is_refused || outcome.code == 2);
    }
  }
}

TEST(ReaderOptions, ARunGivesEachToItsOwnFileAndRefusesThoseThatHaveNone) {
  const TemporaryFolder folder;
  const std::string tree =
      folder.write("tree.xml", R"(<root><BehaviorTree ID="M"><AlwaysSuccess/></BehaviorTree></root>)");
  const Outcome both =
      sandpit({"run", "playground", "--preset", "empty", "--ticks", "0", "--map", map_case("edge-line.tmx"),
               "--wall-layer", "Collisions", "--tree", "T=" + tree, "--main-tree", "M"});
  EXPECT_EQ(both.code, 0) << both.err;
  for (const char* option : {"--wall-layer", "--main-tree", "--session"}) {
    const Outcome alone = sandpit({"run", "astar", "--ticks", "0", option, "1"});
    EXPECT_EQ(alone.code, 2);
    EXPECT_TRUE(has_text(alone.err, option));
  }
}

}  // namespace
}  // namespace sandpit::test
