#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/ui/driver.hpp"

namespace sandpit::test {
namespace {

/// The steps of docs/find-a-bug.md.
TEST_F(EditorTest, FindsTheMuseumsBugWhileTheGameIsStillWriting) {
  constexpr int second_noise = 200;
  const std::string path = home / "museum.jsonl";
  Process game({SANDPIT_MUSEUM, path, "100000"});
  ASSERT_TRUE(eventually([&] { return io::file_exists(path) && io::read_file(path).size() > 1000; }));
  start({path});
  key("End");
  wait_until([this] { return state("tick").as_integer() > second_noise + 200; });
  EXPECT_GT(metric("distance"), 4);

  click("node:root/Sequence/Investigate", 3);
  click("item:Break on entry");
  click("button:run back");
  wait_until([this] { return state("tick").as_integer() == second_noise; });
  const std::int64_t end = state("end_tick").as_integer();
  wait_until([&] { return state("end_tick").as_integer() > end + 20; });
  EXPECT_EQ(state("tick").as_integer(), second_noise);
  const std::string hash = state("hash").as_text();
  EXPECT_EQ(sandpit({"run", path, "--ticks", cat(second_noise)}).json().text_at("hash"), hash);

  key("End");
  wait_until([&] { return state("tick").as_integer() > end + 60; });
  EXPECT_TRUE(game.is_running());
}

TEST_F(EditorTest, GoesFromAGamesRecordingToItsTreeAndAddsOneOfItsLeaves) {
  const std::string scene =
      home.write("level.json", R"({"format": "sandpit.scene", "version": 3, "scene": "playground",
      "trees": {"Agent": {"root": {"type": "Idle"}, "models": {"OpenFire": {"kind": "action"}}},
                "Guard": {"root": {"type": "Sequence", "children": [{"type": "Wander"}]}}}, "events": []})");
  start({home.write(
      "game.jsonl",
      R"({"format": "sandpit.recording", "version": 1, "source": "level.json"})"
      "\n"
      R"({"trees": {"Guard": {"type": "Old"}}, "agents": [{"id": 1, "at": [1, 1], "tree": "Guard"}]})"
      "\n")});
  wait_until([this] { return shows("button:Edit this tree"); });
  click("button:Edit this tree");
  wait_until([this] { return shows("node:root/Wander"); });
  click("node:root");
  click("button:add node");
  enter("OpenFi");
  ASSERT_TRUE(shows("node:root/OpenFire"));
  key("ctrl+s");
  wait_until([this] { return !state("unsaved").as_bool(); });
  const Value saved = io::parse_json(io::read_file(scene));
  EXPECT_NE(saved.at("trees").at("Guard").at("models").find("OpenFire"), nullptr);
}

TEST_F(EditorTest, OffersNoEditsOfATreesLog) {
  start({source_path("tests/fixtures/treelog-errand.btlog")});
  wait_until([this] { return shows("node:root/back/Drive"); });
  for (const char* button : {"button:add node", "button:new tree", "button:fork"})
    EXPECT_FALSE(shows(button)) << button;
  key("End");
  EXPECT_EQ(state("tick").as_integer(), 14);
  EXPECT_EQ(metric("failures"), 1);
}

}  // namespace
}  // namespace sandpit::test
