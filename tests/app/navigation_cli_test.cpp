#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

constexpr const char* pillar_map =
    R"({"format": "sandpit.map", "version": 1, "rows": ["...", ".#.", "..."]})";

TEST(NavigationCli, TheNavmeshGivesCorners) {
  const TemporaryFolder folder;
  const Value answer = sandpit({"path", folder.write("m", pillar_map), "--from", "0,0", "--to", "2,1",
                                "--algorithm", "navmesh", "--save-mesh", folder / "m.obj"})
                           .json();
  EXPECT_EQ(io::json_line(answer.at("path")), "[[0,0],[1.5,0.5],[2,1]]");
  EXPECT_NEAR(answer.at("cost").as_number(), std::sqrt(2.5) + std::sqrt(0.5), 1e-12);
  EXPECT_TRUE(has_text(io::read_file(folder / "m.obj"), "\nf "));
}

TEST(NavigationCli, LabelsAreSavedLoadedAndCheckedAgainstTheirMap) {
  const TemporaryFolder folder;
  const std::string file = folder / "village.labels";
  ASSERT_EQ(sandpit({"path", "village", "--save-labels", file}).code, 0);
  const auto ask = [&file](const char* map) {
    return sandpit(
        {"path", map, "--from", "3,27", "--to", "44,4", "--algorithm", "labels", "--labels", file});
  };
  EXPECT_NEAR(ask("village").json().at("cost").as_number(),
              sandpit({"path", "village", "--from", "3,27", "--to", "44,4"}).json().at("cost").as_number(),
              1e-9);
  EXPECT_TRUE(has_text(sandpit({"path", "village", "--save-labels", file, "--radius", "1"}).err, "--radius"));
  EXPECT_EQ(ask("pillars").code, 2);
  EXPECT_TRUE(has_text(ask("pillars").err, "village.labels"));
}

TEST(NavigationCli, ABanSendsAPathRound) {
  const TemporaryFolder folder;
  const std::string map =
      folder.write("m", R"({"format": "sandpit.map", "version": 1, "rows": [".2.", "..."]})");
  const auto cost = [&map](const char* price) {
    return sandpit({"path", map, "--from", "0,0", "--to", "2,0", "--cost", price})
        .json()
        .at("cost")
        .as_number();
  };
  EXPECT_EQ(cost("2=1"), 2);
  EXPECT_EQ(cost("2=ban"), 4);
}

TEST(NavigationCli, MapfPlansRepeatablyOrSaysWhyNot) {
  const TemporaryFolder folder;
  const std::string scenario = folder.write("s", "version 1\n0 m 3 3 0 0 2 0 2\n0 m 3 3 2 0 0 0 2\n");
  const auto plan = [&](const char* map, const char* agents) {
    return sandpit(
        {"mapf", folder.write("m", map), "--scen", scenario, "--agents", agents, "--iterations", "200"});
  };
  const Value answer = plan(pillar_map, "2").json();
  EXPECT_TRUE(answer.at("solved").as_bool());
  EXPECT_EQ(answer.at("sum_of_costs").as_number(), 8);
  EXPECT_EQ(answer.at("lower_bound").as_number(), 4);
  EXPECT_EQ(answer.at("makespan").as_number(), 6);
  EXPECT_EQ(answer.at("paths"), plan(pillar_map, "2").json().at("paths"));
  EXPECT_TRUE(has_text(plan(pillar_map, "3").err, "it has 2 agents"));

  const Value refusal =
      plan(R"({"format": "sandpit.map", "version": 1, "rows": ["...", "###", "..."]})", "2").json();
  EXPECT_FALSE(refusal.at("solved").as_bool());
  EXPECT_EQ(refusal.text_at("outcome"), "impossible");
}

}  // namespace
}  // namespace sandpit::test
