#include "app/editor/model/group_opener.hpp"

#include <filesystem>

#include "app/editor/model/editor_model.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

using namespace app::editor;

/// Keeps the latest question, for a test to answer.
struct LatestQuestion final : Questions {
  std::string title;
  Names names;
  std::function<void(const std::string&)> chosen;

  void ask(std::string asked, std::string /*message*/, std::vector<Choice> /*choices*/) override {
    title = asked;
  }
  void choose(std::string asked, std::string /*message*/, Names choices,
              std::function<void(const std::string&)> use) override {
    title = asked;
    names = choices;
    chosen = use;
  }
  void choose_file(FileRequest request, std::function<void(const std::string&)> /*chosen*/) override {
    title = request.title;
  }
};

constexpr const char* corridor_map = "type octile\nheight 1\nwidth 4\nmap\n....\n";
constexpr const char* corridor_scenario = "version 1\n0 other.map 4 1 0 0 3 0 3.00\n";
constexpr const char* solid_tileset = R"(<tileset name="a" tilewidth="8" tileheight="8" tilecount="2">
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>)";

std::string level_naming(std::string_view tileset) {
  return cat(R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">)",
             R"(<tileset firstgid="1" source=")", tileset, R"("/>)",
             R"(<layer name="Ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer></map>)");
}

std::string xml_holding(std::string_view content) {
  return cat(R"(<root BTCPP_format="4">)", content, "</root>");
}

class GroupOpenerTest : public testing::Test {
 protected:
  void SetUp() override {
    model.opener.reopen_last();
    settle();
  }
  Workspace& work() { return model.documents.current(); }
  sim::Document document() {
    sim::Document found;
    work().with_document([&found](const sim::Document& now, const auto& /*original*/) { found = now; });
    settle();
    return found;
  }
  std::string write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories(std::filesystem::path(home / name).parent_path());
    return home.write(name, text);
  }
  void open(const Names& paths) {
    opener.open({paths});
    settle();
  }
  void settle() {
    ASSERT_TRUE(eventually([&] {
      model.mailbox.deliver();
      model.documents.refresh();
      const bool is_asking = !question.title.empty();
      if (!is_asking) opener.keep_up();
      return work().frame && work().session.is_current(*work().frame) && model.mailbox.is_idle() &&
             (is_asking || opener.is_done());
    }));
  }

  TemporaryFolder home;
  Settings settings;
  LatestQuestion question;
  EditorModel model{catalog(), settings, question, {home / "autosaves", home / "scores"}, [] {}};
  GroupOpener opener{model.services, model.opener};
};

TEST_F(GroupOpenerTest, AScenarioWaitsForItsMapInWhicheverSceneIsShown) {
  model.documents.switch_to(catalog().scene("terrain"));
  open({write("a/first.scen", corridor_scenario), write("b/room.map", corridor_map)});
  EXPECT_EQ(work().frame->picture.map.width(), 4);
  ASSERT_TRUE(work().frame->marks.scenario);
  EXPECT_EQ(work().frame->marks.scenario->queries.at(0).goal, (Cell{3, 0}));
}

TEST_F(GroupOpenerTest, AScenarioOfAgentsTakesItsMapToTheFleet) {
  open({write("a/room-random-1.scen", corridor_scenario), write("b/room.map", corridor_map)});
  EXPECT_EQ(work().info.name, "fleet");
  EXPECT_EQ(work().frame->picture.map.width(), 4);
  EXPECT_EQ(document().events.size(), 1);
}

TEST_F(GroupOpenerTest, AScenarioIsNotOpenedOnAnotherMapWhenItsOwnIsBad) {
  open({write("good.map", corridor_map)});
  open({write("a/first.scen", corridor_scenario), write("b/room.map", "type octile\nheight x\n")});
  EXPECT_FALSE(work().frame->marks.scenario);
}

TEST_F(GroupOpenerTest, ATilesetIsFoundByItsNameHoweverTheLevelSpellsItsFolder) {
  int number = 0;
  for (const char* name : {"../tilesets/a.tsx", R"(..\..\tilesets\a.tsx)", "/no/such/tilesets/a.tsx"}) {
    const std::string folder = cat("pick", ++number, "/");
    const std::string level = write(folder + "town.tmx", level_naming(name));
    open({write(folder + "attic/a.tsx", "<tileset/>"), write(folder + "x/tilesets/a.tsx", solid_tileset),
          level});
    EXPECT_EQ(work().file(), level);
    EXPECT_TRUE(work().frame->picture.map.is_open({0, 0})) << name;
    EXPECT_FALSE(work().frame->picture.map.is_open({1, 0})) << name;
  }
}

TEST_F(GroupOpenerTest, ATreeTakesItsIncludesSubtreesAndModels) {
  const std::string tree = write("trees/main.xml", xml_holding(R"(<include path="../lost/door.xml"/>
      <BehaviorTree ID="MainTree"><Sequence><SubTree ID="Door"/><SubTree ID="Dock"/></Sequence></BehaviorTree>)"));
  open({write("a/models.xml", xml_holding(R"(<TreeNodesModel><Action ID="Whistle"/></TreeNodesModel>)")),
        tree, write("x/door.xml", xml_holding(R"(<BehaviorTree ID="Door"><Knock/></BehaviorTree>)")),
        write("z/other.xml", xml_holding(R"(<BehaviorTree ID="Dock"><Charge/></BehaviorTree>)"))});
  EXPECT_EQ(question.title, "");
  EXPECT_EQ(work().file(), tree);
  EXPECT_EQ(work().trees.newest_source()->subtrees.size(), 2);
  EXPECT_NE(work().trees.newest_source()->model_of("Whistle"), nullptr);
  EXPECT_FALSE(work().is_unsaved());
}

TEST_F(GroupOpenerTest, AMapAndAScriptJoinTheSceneThatCameWithThem) {
  const std::string scene = home / "z.json";
  sim::save_scene(catalog().preset(catalog().scene("playground"), "empty"), scene);
  open({write("a.map", corridor_map), write("b.lua", "-- nothing yet\n"), scene});
  EXPECT_EQ(work().path, scene);
  EXPECT_EQ(work().frame->picture.map.width(), 4);
  EXPECT_NE(work().scripts.all().find("b"), nullptr);
}

TEST_F(GroupOpenerTest, TwoRecordingsAreCompared) {
  const std::string text = io::read_file(source_path("tests/fixtures/recording-v1.jsonl"));
  open({write("a/game.jsonl", text), write("b/game.jsonl", text)});
  EXPECT_EQ(work().recording_path, home / "a/game.jsonl");
  EXPECT_TRUE(work().frame->original);
}

TEST_F(GroupOpenerTest, AFolderWithSeveralMapsAsksWhichOne) {
  write("game/a/room.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
  write("game/b/room.map", corridor_map);
  write("game/b/first.scen", corridor_scenario);
  write("game/notes.txt", "To do");
  write("game/.git/old.map", corridor_map);
  open({home / "game"});
  ASSERT_EQ(question.names, (Names{"a/room.map", "b/room.map"}));
  question.title.clear();
  question.chosen("b/room.map");
  settle();
  EXPECT_EQ(work().file(), home / "game/b/room.map");
  EXPECT_TRUE(work().frame->marks.scenario);
}

}  // namespace
}  // namespace sandpit::test
