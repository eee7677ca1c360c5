#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/app/model_fixture.hpp"

/// What Save and Save as write, and what they ask first.
namespace sandpit::test {
namespace {

constexpr const char* nap_xml =
    R"(<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence><Sleep msec="100"/></Sequence></BehaviorTree></root>)";

class SavingFiles : public ModelTest {
 protected:
  void export_tree(const std::string& path) {
    model->tree_files.save(work());
    answer(path);
  }
  /// Which XML can hold only as whole milliseconds.
  void wait_for(double seconds) {
    act([&] {
      work().trees.edit(
          [&](bt::Source&, bt::Node& root) { root.children[0].params = {{"seconds", seconds}}; });
    });
  }
  void view_recording() {
    ASSERT_EQ(sandpit({"run", "mingle", "--ticks", "3", "--record", home / "game.jsonl"}).code, 0);
    open(home / "game.jsonl");
    ASSERT_TRUE(work().info.is_recording);
  }
};

TEST_F(SavingFiles, SaveAsksBeforeItWritesLaterEditsOverAnExport) {
  open(home.write("guard.xml", guard_xml));
  save_as(home / "scene.json");
  const std::string robot = home / "robot.xml";
  export_tree(robot);
  EXPECT_TRUE(work().is_unsaved()) << "the scene's file does not have the link yet";
  save();
  EXPECT_EQ(question(), "") << "nothing has changed since the export";

  const std::string exported = io::read_file(robot);
  rename_child(0, "trial");
  save();
  EXPECT_TRUE(has_text(question(), robot));
  answer("Cancel");
  EXPECT_EQ(io::read_file(robot), exported);
  save();
  answer("Update once");
  EXPECT_TRUE(has_text(io::read_file(robot), "trial"));

  rename_child(0, "second");
  save();
  answer("Leave the file");
  EXPECT_FALSE(has_text(io::read_file(robot), "second"));
  EXPECT_TRUE(has_text(io::read_file(home / "scene.json"), "second"));
  EXPECT_FALSE(work().is_unsaved());
  save();
  EXPECT_EQ(question(), "");
  EXPECT_FALSE(has_text(io::read_file(robot), "second"));
}

TEST_F(SavingFiles, AnExportStaysOneThroughAReloadAReopeningAndACrash) {
  open(home.write("guard.xml", guard_xml));
  export_tree(home / "robot.xml");
  home.write("robot.xml", nap_xml);
  ASSERT_TRUE(eventually([&] {
    settle();
    return work().trees.root().children.size() == 1;
  }));
  save_as(home / "scene.json");
  restart();
  open(home / "scene.json");
  rename_child(0, "trial");
  model->autosaves.save_all_now();
  restart();
  model->autosaves.offer_recovery();
  answer("Recover");
  save();
  EXPECT_EQ(io::read_file(home / "robot.xml"), nap_xml);
  answer("Always update");
  rename_child(0, "final");
  save();
  EXPECT_TRUE(has_text(io::read_file(home / "robot.xml"), "final"));
}

TEST_F(SavingFiles, SaveAsksBeforeItWritesOverAnExportedScript) {
  open(home.write("rules.lua", "-- one\n"));
  model->script_files.save(work());
  answer(home / "copy.lua");
  act([&] { work().scripts.replace("rules", "-- two\n"); });
  save();
  EXPECT_TRUE(has_text(question(), "copy.lua"));
  EXPECT_EQ(io::read_file(home / "copy.lua"), "-- one\n");
}

TEST_F(SavingFiles, XmlThatLosesSomethingIsWrittenOnlyOnceTheUserAgrees) {
  const std::string nap = home.write("nap.xml", nap_xml);
  open(nap);
  wait_for(0.0012);
  save();
  EXPECT_TRUE(has_text(question(), "rounded to whole milliseconds"));
  answer("Cancel");
  EXPECT_EQ(io::read_file(nap), nap_xml);

  for (const std::string& path : {nap, home / "export.xml"}) {
    export_tree(path);
    EXPECT_TRUE(has_text(question(), "rounded to whole milliseconds"));
    answer("Cancel");
    save_as(path);
    answer("Cancel");
  }
  EXPECT_EQ(io::read_file(nap), nap_xml);
  EXPECT_FALSE(io::file_exists(home / "export.xml"));

  save_as(home / "scene.json");
  save();
  answer("Save only the scene");
  save_as(home / "scene.json");
  EXPECT_EQ(io::read_file(nap), nap_xml);
  save();
  answer("Replace it");
  EXPECT_TRUE(has_text(io::read_file(nap), R"(msec="1")"));
}

TEST_F(SavingFiles, ANav2NodeIsNoLoss) {
  const std::string nap = home.write("nap.xml", nap_xml);
  open(nap);
  act([&] { work().trees.edit([](bt::Source&, bt::Node& root) { root.type = "PipelineSequence"; }); });
  save();
  EXPECT_EQ(question(), "");
  EXPECT_TRUE(has_text(io::read_file(nap), "<PipelineSequence"));
}

TEST_F(SavingFiles, AMapThatLosesItsCostsIsWrittenOnlyOnceTheUserAgrees) {
  open(home.write("level.txt", "..5.\n....\n"));
  model->saver.export_map(work());
  answer(home / "level.png");
  EXPECT_TRUE(has_text(question(), "costs are lost"));
  EXPECT_FALSE(io::file_exists(home / "level.png"));
  answer("Save anyway");
  EXPECT_TRUE(io::file_exists(home / "level.png"));
}

TEST_F(SavingFiles, SaveAsATreeGoesOnWithThatFile) {
  open(home.write("guard.xml", guard_xml));
  rename_child(0, "peer");
  save_as(home / "second.XML");
  EXPECT_TRUE(has_text(io::read_file(home / "second.XML"), R"(<Look name="peer")"));
  EXPECT_EQ(work().title(), "second.XML");
  EXPECT_FALSE(work().is_unsaved());
  rename_child(0, "stare");
  save();
  EXPECT_TRUE(has_text(io::read_file(home / "second.XML"), "stare"));
  EXPECT_EQ(io::read_file(home / "guard.xml"), guard_xml);
}

TEST_F(SavingFiles, SaveAsWritesAMapOrAScriptByItsExtension) {
  open(home.write("level.txt", "....\n....\n"));
  paint({1, 1});
  save_as(home / "level.csv");
  EXPECT_EQ(io::read_file(home / "level.csv"), ".,.,.,.\n.,#,.,.\n");
  EXPECT_FALSE(work().is_unsaved());
  save_as(home / "level.tmx");
  EXPECT_TRUE(has_text(io::read_file(home / "level.tmx"), "<map"));

  open(home.write("rules.lua", "-- one\n"));
  save_as(home / "copy.lua");
  EXPECT_EQ(io::read_file(home / "copy.lua"), "-- one\n");
}

TEST_F(SavingFiles, QuittingGoesOnOnlyOnceAFileHoldsEverything) {
  act([&] { model->documents.switch_to(catalog().scene("tree-lab")); });
  act([&] { work().trees.replace("main", {{"AlwaysSuccess"}}); });
  act([&] { work().session.post(&Engine::add_bookmark); });
  bool may_quit = false;
  model->saver.ask_before_quitting([&may_quit] { may_quit = true; });
  answer("Save all");
  answer(home / "tree.xml");
  EXPECT_FALSE(may_quit) << "XML has no place for a bookmark";
  answer(home / "scene.json");
  EXPECT_TRUE(may_quit);
}

TEST_F(SavingFiles, AnExtensionThatCannotBeWrittenIsRefused) {
  const std::vector<Then> dialogs{
      [&] { model->saver.save_as(work()); }, [&] { model->saver.export_map(work()); },
      [&] { model->saver.export_navmesh(work()); }, [&] { model->saver.save_original(work()); },
      [&] { model->sweeps.save_experiment(work()); }};
  for (const Then& show : dialogs) {
    act(show);
    answer(home / "out.xml");
    EXPECT_TRUE(has_text(question(), "Nothing was saved"));
    answer("Cancel");
  }
  EXPECT_FALSE(io::file_exists(home / "out.xml"));
  save_as(home / "v1.2");
  answer("Choose another name");
  answer(home / "v1.2.json");
  EXPECT_EQ(work().path, home / "v1.2.json");
}

TEST_F(SavingFiles, ATreeOpenedFromARecordingLeavesTheOtherScenesAlone) {
  act([&] { model->documents.switch_to(catalog().scene("mingle")); });
  const Workspace& mingle = work();
  export_tree(home / "guest.json");
  view_recording();
  open(home / "guest.json");
  EXPECT_EQ(work().info.name, "tree-lab");
  EXPECT_EQ(work().title(), "guest.json");
  EXPECT_EQ(mingle.frame->revision, 0U);
}

TEST_F(SavingFiles, OtherFilesOpenedFromARecordingAskBeforeTheyEditAnOpenScene) {
  open(home.write("guard.xml", guard_xml));
  act([&] { model->documents.switch_to(catalog().scene("playground")); });
  view_recording();
  const auto expect_question = [this] {
    EXPECT_TRUE(has_text(question(), "Change another scene?"));
    answer("Cancel");
  };
  open(home.write("nodes.xml", R"(<root><TreeNodesModel><Action ID="Spin"/></TreeNodesModel></root>)"));
  expect_question();
  open(home.write("rules.lua", "-- one\n"));
  expect_question();
  act([&] { model->opener.import_map(home.write("level.txt", "....\n....\n")); });
  expect_question();
  EXPECT_TRUE(work().info.is_recording);
  for (const auto& workspace : model->documents.all()) EXPECT_FALSE(workspace->is_unsaved());
}

}  // namespace
}  // namespace sandpit::test
