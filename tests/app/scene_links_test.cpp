#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/app/model_fixture.hpp"

/// A scene remembers the files of its trees and scripts, and takes no stranger's word for them.
namespace sandpit::test {
namespace {

constexpr const char* other_xml =
    R"(<root BTCPP_format="4"><BehaviorTree ID="B"><Sequence><Nap/></Sequence></BehaviorTree></root>)";

class SceneLinksTest : public ModelTest {
 protected:
  SceneLinksTest() { std::filesystem::create_directory(home / "game"); }

  void save_and_close_with(const std::string& file) {
    open(file);
    save_as(scene);
    restart();
  }
  void write_strangers_scene(const Value& link) {
    Value file = io::parse_json(
        R"({"format": "sandpit.scene", "version": 1, "scene": "playground", "scripts": {"rules": "-- theirs\n"}})");
    file.set("links", Value::Object{{"scripts", Value::Object{{"rules", link}}}});
    io::write_file(scene, io::json_text(file));
  }
  bool comes_true(const std::function<bool()>& condition) {
    return eventually([&] {
      settle();
      return condition();
    });
  }

  const std::string scene = home / "game/scene.json";
};

TEST_F(SceneLinksTest, ATreeIsSavedToItsFileAndFollowsItAfterTheFolderHasMoved) {
  save_and_close_with(home.write("game/guard.xml", guard_xml));
  std::filesystem::rename(home / "game", home / "moved");
  open(home / "moved/scene.json");
  EXPECT_FALSE(work().is_unsaved());
  rename_child(0, "peer");
  save();
  EXPECT_EQ(question(), "");
  EXPECT_TRUE(has_text(io::read_file(home / "moved/guard.xml"), "peer"));

  restart();
  open(home / "moved/scene.json");
  EXPECT_EQ(question(), "");
  home.write("moved/guard.xml", other_xml);
  EXPECT_TRUE(comes_true([&] { return work().trees.root().children[0].type == "Nap"; }));
}

TEST_F(SceneLinksTest, AScriptIsSavedToItsFileAndFollowsIt) {
  save_and_close_with(home.write("game/rules.lua", "-- one\r\n"));
  open(scene);
  home.write("game/rules.lua", "-- two\n");
  EXPECT_TRUE(comes_true([&] { return work().scripts.all().text_at("rules") == "-- two\n"; }));
  act([&] { work().scripts.replace("rules", "-- three\n"); });
  save();
  EXPECT_EQ(io::read_file(home / "game/rules.lua"), "-- three\n");
}

TEST_F(SceneLinksTest, TheChosenTreeOfAFileAndItsFolderOfSubtreesAreRemembered) {
  std::filesystem::create_directory(home / "game/lib");
  home.write("game/lib/guard.xml", guard_xml);
  const std::string both = home.write("game/both.xml", R"(<root BTCPP_format="4">
    <BehaviorTree ID="A"><Nap/></BehaviorTree><BehaviorTree ID="B"><SubTree ID="Guard"/></BehaviorTree></root>)");
  act([&] { model->opener.open(both, {.main_tree = "B", .tree_folders = {home / "game/lib"}}); });
  save_as(scene);
  restart();
  open(scene);
  ASSERT_EQ(question(), "");
  work().trees.show(0, "Guard");
  rename_child(0, "peer");
  save();
  EXPECT_TRUE(has_text(io::read_file(home / "game/lib/guard.xml"), "peer"));
}

TEST_F(SceneLinksTest, AnExportToXmlIsNotTakenForAChangedFile) {
  act([&] { model->documents.switch_to(catalog().scene("mingle")); });
  model->tree_files.save(work());
  answer(home / "game/guest.xml");
  answer("Save anyway");
  save_as(scene);
  restart();
  open(scene);
  save();
  EXPECT_EQ(question(), "");
  EXPECT_EQ(work().parts.trees.size(), 1U);
}

TEST_F(SceneLinksTest, AFileThatChangedWhileTheSceneWasClosedIsLoadedOnlyIfTheUserSaysSo) {
  save_and_close_with(home.write("game/guard.xml", guard_xml));
  home.write("game/guard.xml", other_xml);
  open(scene);
  EXPECT_TRUE(has_text(question(), home / "game/guard.xml"));
  answer("Keep the scene's");
  EXPECT_EQ(work().trees.root().name, "patrol");
  save();
  answer("Cancel");
  EXPECT_EQ(io::read_file(home / "game/guard.xml"), other_xml);

  open(scene);
  answer("Load the file");
  EXPECT_EQ(work().trees.root().children.at(0).type, "Nap");
}

TEST_F(SceneLinksTest, AFileThatHasGoneIsNotMadeAgain) {
  save_and_close_with(home.write("game/guard.xml", guard_xml));
  std::filesystem::remove(home / "game/guard.xml");
  open(scene);
  rename_child(0, "peer");
  save();
  EXPECT_EQ(question(), "");
  EXPECT_FALSE(io::file_exists(home / "game/guard.xml"));
  EXPECT_TRUE(has_text(io::read_file(scene), "peer"));
}

TEST_F(SceneLinksTest, AStrangersSceneNeitherReadsInNorOverwritesAnUnrelatedFile) {
  const std::string mine = home.write("mine.lua", "-- private\n");
  home.write("game/beside.lua", "-- private\n");
  for (const std::string& link : Names{mine, "../mine.lua", "beside.lua"}) {
    write_strangers_scene(link);
    open(scene);
    answer("Keep the scene's");
    save();
    answer("Leave the file");
    EXPECT_FALSE(has_text(io::read_file(scene), "private"));
  }
  EXPECT_EQ(io::read_file(mine), "-- private\n");
  EXPECT_EQ(io::read_file(home / "game/beside.lua"), "-- private\n");
}

TEST_F(SceneLinksTest, AMatchingFileOutsideTheScenesFolderIsNotWrittenUnasked) {
  const std::string mine = home.write("mine.lua", "-- theirs\n");
  std::filesystem::create_symlink(mine, home / "game/alias.lua");
  for (const char* link : {"../mine.lua", "alias.lua"}) {
    write_strangers_scene(link);
    open(scene);
    ASSERT_EQ(question(), "");
    act([&] { work().scripts.replace("rules", "-- trial\n"); });
    save();
    answer("Leave the file");
    EXPECT_EQ(io::read_file(mine), "-- theirs\n");
  }
}

TEST_F(SceneLinksTest, AMalformedLinkIsAnErrorThatNamesItsPlace) {
  write_strangers_scene(Value::Object{{"file", 3}});
  Warnings warnings;
  EXPECT_TRUE(
      has_text(error_of([&] { catalog().load_document(scene, warnings); }), "links: scripts: rules: file"));
}

}  // namespace
}  // namespace sandpit::test
