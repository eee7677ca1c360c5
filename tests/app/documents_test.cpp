#include <filesystem>

#include "app/editor/model/settings_file.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "tests/app/model_fixture.hpp"

namespace sandpit::test {
namespace {

TEST_F(ModelTest, SaveWritesTheNewestTreeToTheFileThatWasOpened) {
  const std::string path = home.write("guard.xml", guard_xml);
  open(path);
  EXPECT_EQ(work().title(), "guard.xml");
  go_to(5);
  rename_child(0, "peer");
  go_to(0);
  save();
  EXPECT_TRUE(asked.open.empty());
  EXPECT_TRUE(has_text(io::read_file(path), R"(<Look name="peer")"));
  EXPECT_FALSE(work().is_unsaved());

  act([&] { work().session.post(&Engine::add_bookmark); });
  save();
  EXPECT_TRUE(work().is_unsaved()) << "a tree's file has no place for a bookmark";
}

TEST_F(ModelTest, AnEditToATreeInThePastIsMadeToTheNewest) {
  open(home.write("guard.xml", guard_xml));
  go_to(5);
  rename_child(0, "later");
  go_to(2);
  rename_child(1, "earlier");
  EXPECT_EQ(names_of(work().trees.root().children), (Names{"later", "earlier"}));

  go_to(9);
  act([&] {
    work().trees.edit([](bt::Source& /*source*/, bt::Node& root) { std::ranges::reverse(root.children); });
  });
  go_to(3);
  rename_child(0, "misplaced");  // That place now holds another node.
  EXPECT_EQ(names_of(work().trees.root().children), (Names{"earlier", "later"}));
}

TEST_F(ModelTest, SaveWritesAnOpenedMapButAsksBeforeLosingAnotherProgramsData) {
  const std::string ours = home.write("level.txt", "....\n....\n");
  open(ours);
  paint({1, 1});
  save();
  EXPECT_EQ(io::read_file(ours), "....\n.#..\n");
  EXPECT_FALSE(work().is_unsaved());

  const std::string original = io::read_file(source_path("tests/fixtures/map-gzip.tmx"));
  const std::string theirs = home.write("level.tmx", original);
  open(theirs);
  paint({0, 0});
  save();
  answer("Save as a scene");
  answer(home / "scene.json");
  EXPECT_EQ(io::read_file(theirs), original);
  EXPECT_EQ(work().file(), home / "scene.json");
}

TEST_F(ModelTest, APartsFileFollowsUndoAndRedo) {
  const std::string guard = home.write("guard.xml", guard_xml);
  const std::string other_xml = R"(<root BTCPP_format="4"><BehaviorTree ID="B"><Nap/></BehaviorTree></root>)";
  const std::string other = home.write("other.xml", other_xml);
  open(guard);
  rename_child(0, "peer");
  model->tree_files.open(work());
  answer(other);
  answer("Don't save");
  work().session.post(&Engine::undo);
  save();  // Before any frame has shown the undo.
  EXPECT_EQ(io::read_file(other), other_xml);
  EXPECT_TRUE(has_text(io::read_file(guard), "peer"));
  act([&] { work().session.post(&Engine::redo); });
  EXPECT_EQ(work().file(), other);

  act([&] { work().trees.replace("main", {{"Sequence"}}); });
  save();
  EXPECT_EQ(io::read_file(other), other_xml) << "a new tree has no file";
  answer(home / "new.json");

  const std::string level = home.write("level.txt", "....\n....\n");
  open(level);
  act([&] { work().replace_map(Map(3, 3), "blank"); });
  EXPECT_EQ(work().file(), "");
  act([&] { work().session.post(&Engine::undo); });
  paint({1, 1});
  save();
  EXPECT_EQ(io::read_file(level), "....\n.#..\n");
}

TEST_F(ModelTest, SaveAsksBeforeLosingAnOutsideChange) {
  const auto expect_question = [this](const std::string& path, const std::string& trace) {
    const std::string before = io::read_file(path);
    save();
    ASSERT_EQ(asked.open.size(), 1U) << path;
    EXPECT_EQ(io::read_file(path), before);
    answer("Replace it");
    EXPECT_TRUE(has_text(io::read_file(path), trace));
  };
  open(home.write("level.txt", "....\n....\n"));
  paint({1, 1});
  expect_question(home.write("level.txt", "#....\n.....\n"), ".#..");

  act([&] { model->saver.save_as(work()); });
  answer(home / "scene.json");
  save();
  EXPECT_TRUE(asked.open.empty()) << "our own save is no outside change";
  expect_question(home.write("scene.json", "{}"), "sandpit.scene");
}

TEST_F(ModelTest, EachTreeIsSavedBackToItsOwnFile) {
  std::filesystem::create_directory(home / "lib");
  const std::string guard = home.write("guard.xml", guard_xml);
  const std::string nap = home.write(
      "lib/nap.xml",
      R"(<root><BehaviorTree ID="Nap"><SequenceStar><Doze/></SequenceStar></BehaviorTree><!-- Mine --><BehaviorTree ID="Other"><X/></BehaviorTree></root>)");
  const std::string top = home.write("top.xml", R"(<root BTCPP_format="4"><include path="guard.xml"/>
    <BehaviorTree ID="Top"><Sequence><SubTree ID="Guard"/><SubTree ID="Nap"/></Sequence></BehaviorTree></root>)");
  open(top);
  act([&] { model->tree_files.search_folder(work()); });
  answer(home / "lib");
  const auto rename_in = [this](const char* subtree, const char* name) {
    work().trees.show(0, subtree);
    rename_child(0, name);
    save();
  };
  rename_in("", "first");
  EXPECT_EQ(io::read_file(guard), guard_xml);
  rename_in("Guard", "peer");
  rename_in("Nap", "snore");
  ASSERT_TRUE(asked.open.empty());
  EXPECT_FALSE(work().is_unsaved());
  for (const auto& [file, part] : {std::pair{top, "first"},
                                   {top, "<include"},
                                   {guard, "peer"},
                                   {nap, "snore"},
                                   {nap, "<SequenceStar"},
                                   {nap, "Mine"},
                                   {nap, "Other"}})
    EXPECT_TRUE(has_text(io::read_file(file), part));
  EXPECT_FALSE(has_text(io::read_file(top), "Look"));
  EXPECT_FALSE(has_text(io::read_file(top), "Doze"));

  home.write("guard.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Guard"><Yawn/></BehaviorTree></root>)");
  EXPECT_TRUE(eventually([&] {
    settle();
    return work().trees.source()->root_of("Guard")->type == "Yawn";
  }));
}

TEST_F(ModelTest, BreakpointsFollowTheirNodesAndUndoBringsThemBack) {
  open(home.write(
      "waits.xml",
      R"(<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence><Sleep msec="1"/><Sleep msec="2"/></Sequence></BehaviorTree></root>)"));
  act([&] { work().trees.toggle_breakpoint("root/Wait[2]", bt::Breakpoint::On::enter); });
  const auto target_after = [this](const std::function<void(bt::Source&, bt::Node&)>& change) {
    act([&] { work().trees.edit(change); });
    const std::vector<bt::Breakpoint>& points = work().frame->marks.breakpoints;
    return points.empty() ? "" : points[0].target;
  };
  EXPECT_EQ(target_after([](bt::Source&, bt::Node& root) { bt::move_nodes(root, {{1}}, {}, 0); }),
            "root/Wait");
  EXPECT_EQ(target_after([](bt::Source&, bt::Node& root) { root.children[0].name = "long"; }), "root/long");
  EXPECT_EQ(target_after([](bt::Source& source, bt::Node&) { bt::extract_subtree(source, "", {}); }),
            "Sequence/long");
  EXPECT_EQ(
      target_after([](bt::Source& source, bt::Node&) { bt::rename_subtree(source, "Sequence", "Naps"); }),
      "Naps/long");
  EXPECT_EQ(
      target_after([](bt::Source& source, bt::Node&) { bt::remove_nodes(*source.root_of("Naps"), {{0}}); }),
      "");
  for (const char* target : {"Naps/long", "Sequence/long", "root/long", "root/Wait", "root/Wait[2]"}) {
    act([&] { work().session.post(&Engine::undo); });
    EXPECT_EQ(work().frame->marks.breakpoints.at(0).target, target);
  }
  EXPECT_EQ(work().trees.root().children[1].param("seconds")->as_number(), 0.002);
}

TEST_F(ModelTest, AModelsFileJoinsTheTreeAndALaneKeepsTheNamesOfAReplacedTree) {
  open(home.write("guard.xml", guard_xml));
  open(home.write(
      "nodes.xml",
      R"(<root><TreeNodesModel><Action ID="Spin"/><Control ID="Sequence"/></TreeNodesModel></root>)"));
  EXPECT_EQ(names_of(work().trees.source()->models), Names{"Spin"});
  EXPECT_EQ(work().trees.root().name, "patrol");
  act([&] { work().selection = {{}, 0}; });
  go_to(5);
  const auto first_branch = [this] { return *work().frame->activity.lanes.at(0).branches.at(0).text; };
  EXPECT_EQ(first_branch(), "Walk");
  act([&] { work().trees.replace(work().trees.name(), {{"AlwaysSuccess"}}); });
  EXPECT_EQ(first_branch(), "Walk");
}

TEST_F(ModelTest, AnOutsideChangeDoesNotReplaceUnsavedEditsUnasked) {
  open(home.write("guard.xml", guard_xml));
  rename_child(0, "mine");
  home.write("guard.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="B"><Nap/></BehaviorTree></root>)");
  ASSERT_TRUE(eventually([&] {
    model->mailbox.deliver();
    return !asked.open.empty();
  }));
  settle();
  EXPECT_EQ(work().trees.root().children.at(0).name, "mine");
  answer("Load the file");
  EXPECT_EQ(work().trees.root().type, "Nap");
}

TEST_F(ModelTest, RecoveryKnowsTheMapsFileAndEndsOnTheLastDocument) {
  const std::string level = home.write("level.txt", "....\n....\n");
  open(level);
  paint({1, 1});
  model->remember_document();
  open(home.write("guard.xml", guard_xml));
  rename_child(0, "peer");
  model->autosaves.save_all_now();
  SetUp();
  model->autosaves.offer_recovery();
  answer("Recover");
  answer("Recover");
  ASSERT_EQ(work().file(), level);
  save();
  EXPECT_EQ(io::read_file(level), "....\n.#..\n");
  EXPECT_FALSE(work().is_unsaved());
}

TEST_F(ModelTest, MingleStartsAsItsGameButAnOldFileKeepsItsOwnSettings) {
  const sim::SceneType& mingle = catalog().scene("mingle");
  const std::size_t game = index_of_param(mingle.info.params, "game");
  act([&] { model->documents.switch_to(mingle); });
  EXPECT_EQ(work().param(game), Value(true));
  EXPECT_FALSE(work().is_unsaved());
  open(home.write("plain.json", R"({"format": "sandpit.scene", "version": 1, "scene": "mingle"})"));
  EXPECT_EQ(work().param(game), Value(false));
  open("mingle");
  EXPECT_EQ(work().param(game), Value(true));
}

TEST_F(ModelTest, AMultiAgentScenarioOpensAsAFleetOnItsMap) {
  home.write("yard.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...\n");
  open(home.write("yard-random-1.scen", "version 1\n0 m 3 2 0 0 2 0 2\n0 m 3 2 2 0 0 0 2\n"));
  EXPECT_EQ(work().info.name, "fleet");
  EXPECT_EQ(work().frame->picture.map.width(), 3);
  sim::Scratch scratch;
  EXPECT_EQ(work().frame->world->metrics(scratch)[work().info.metric_index("lower_bound")], 4);
}

TEST_F(ModelTest, APresetKeepsTheUsersTrees) {
  const sim::SceneType& mingle = catalog().scene("mingle");
  act([&] { model->documents.switch_to(mingle); });
  rename_child(0, "mine");
  act([&] { model->opener.start_preset(mingle, "trios"); });
  EXPECT_TRUE(asked.open.empty());
  EXPECT_EQ(work().param(index_of_param(mingle.info.params, "group_size")), Value(3));
  EXPECT_EQ(work().trees.root().children.at(0).name, "mine");
}

TEST_F(ModelTest, AParameterSetInThePastReplacesItsLaterValues) {
  const std::size_t weight = index_of_param(work().info.params, "weight");
  go_to(2);
  act([&] { work().set_param(weight, 7.0, 0); });
  go_to(0);
  act([&] { work().set_param(weight, 2.0, 0); });
  go_to(3);
  EXPECT_EQ(work().param(weight), Value(2.0));
}

TEST_F(ModelTest, APresetKeepsTheUsersMapAndAMapCanBeTakenAlong) {
  open(home.write("level.txt", "......\n......\n"));
  act([&] { model->opener.start_preset(work().scene, "watch"); });
  EXPECT_EQ(work().frame->picture.map.width(), 6);
  go_to(2);
  paint({2, 1});
  const Map mine = work().frame->picture.map;
  go_to(0);
  const sim::SceneType& terrain = catalog().scene("terrain");
  act([&] { model->opener.take_map_to(terrain); });
  for (const char* preset : {"cover", "influence", "tag"}) {
    act([&] { model->opener.start_preset(terrain, preset); });
    EXPECT_TRUE(asked.open.empty());
    EXPECT_EQ(work().frame->picture.map, mine) << preset;
    EXPECT_EQ(work().frame->markers.size(), preset == std::string("influence") ? 1U : 0U);
  }
  EXPECT_EQ(work().param(index_of_param(terrain.info.params, "tag")), Value(true));

  // One preset's map is not the user's.
  const sim::SceneType& arena = catalog().scene("hide-and-seek");
  for (const char* preset : {"cabins", "no-locks"}) act([&] { model->opener.start_preset(arena, preset); });
  EXPECT_TRUE(work().frame->world->makes_own_map());
}

TEST_F(ModelTest, QuittingAsksOnceAndReopensWhatWasWorkedOn) {
  paint({1, 1});
  const std::string path = home.write("guard.xml", guard_xml);
  open(path);
  rename_child(0, "peer");
  bool may_quit = false;
  model->saver.ask_before_quitting([&may_quit] { may_quit = true; });
  ASSERT_EQ(asked.open.size(), 1U);
  answer("Save all");
  EXPECT_FALSE(may_quit);
  answer(home / "walls.json");
  EXPECT_TRUE(may_quit);
  EXPECT_TRUE(io::file_exists(home / "walls.json"));

  model->remember_document();
  SetUp();
  EXPECT_EQ(work().file(), path);
  EXPECT_EQ(work().trees.root().children[0].name, "peer");
}

TEST_F(ModelTest, RecoveredWorkKnowsItsFileEvenWithABrokenTree) {
  const std::string path = home.write(
      "tree.json",
      R"({"format": "sandpit.tree", "version": 1, "root": {"type": "Sequence", "children": [{"type": "Inverter"}]}})");
  open(path);
  rename_child(0, "kept");
  model->autosaves.save_all_now();
  SetUp();
  model->autosaves.offer_recovery();
  answer("Recover");
  EXPECT_TRUE(work().is_unsaved());
  save();
  EXPECT_TRUE(has_text(io::read_file(path), "kept"));
}

TEST_F(ModelTest, ASavedSceneKeepsItsScenario) {
  home.write("room.map", "type octile\nheight 1\nwidth 4\nmap\n....\n");
  open(home.write("room.map.scen", "version 1\n0 room.map 4 1 0 0 1 0 1.00\n0 room.map 4 1 0 0 3 0 3.00\n"));
  save();
  answer(home / "scene.json");
  Warnings warnings;
  const sim::Document saved = catalog().load_document(home / "scene.json", warnings);
  ASSERT_TRUE(saved.marks.scenario);
  EXPECT_EQ(saved.marks.scenario->queries.at(1).goal, (Cell{3, 0}));
  EXPECT_EQ(saved.marks.scenario->queries.at(1).length_text, "3.00");
}

TEST(SettingsFile, OneBadSettingResetsOnlyItselfAndACopyIsKept) {
  const TemporaryFolder folder;
  const std::string text =
      R"({"format":"sandpit.settings","version":1,"recent_files":[1,"a"],"preferences":{"volume":5,"player_name":"Ann"}})";
  folder.write("settings.json", text);
  Warnings warnings;
  SettingsFile file(folder / "");
  Settings settings = file.load(warnings);
  EXPECT_EQ(settings.preference("volume"), Settings().preference("volume"));
  EXPECT_EQ(settings.preference("player_name").as_text(), "Ann");
  EXPECT_EQ(settings.recent_files, Names{"a"});
  file.save(settings);
  EXPECT_EQ(io::read_file(folder / "settings-1.bak"), text);
  EXPECT_EQ(io::read_file(folder / "settings.json"), settings.text());
}

TEST(SettingsFile, ANewerReleasesIsLeftAlone) {
  const TemporaryFolder folder;
  const std::string text = R"({"format":"sandpit.settings","version":2,"preferences":{"player_name":"Ann"}})";
  folder.write("settings.json", text);
  Warnings warnings;
  SettingsFile file(folder / "");
  file.save(file.load(warnings));
  EXPECT_EQ(io::read_file(folder / "settings.json"), text);
  EXPECT_TRUE(has_text(warnings.at(0), "is newer"));
}

}  // namespace
}  // namespace sandpit::test
