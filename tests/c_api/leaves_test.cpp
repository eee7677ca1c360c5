#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/io/xml.hpp"
#include "tests/c_api/game.hpp"

namespace sandpit::test {
namespace {

/// A leaf that does what a test says, and notes its calls.
struct Probe {
  std::vector<sandpit_port> ports;
  std::function<int(const sandpit_call&)> act = [](const sandpit_call&) { return SANDPIT_SUCCESS; };
  Names calls;

  std::array<sandpit_leaf, 1> leaves() {
    const auto tick = [](const sandpit_call* call) {
      auto& probe = *static_cast<Probe*>(call->user);
      probe.calls.push_back(cat(call->has_just_started != 0 ? "start " : "tick ", call->agent));
      return probe.act(*call);
    };
    const auto halt = [](const sandpit_call* call) {
      static_cast<Probe*>(call->user)->calls.push_back(cat("halt ", call->agent));
    };
    return {{{"Probe", tick, halt, ports.data(), static_cast<int>(ports.size()), 0, this}}};
  }
};

int think(const Game& game, int agent, double seconds) {
  int result = -1;
  EXPECT_OK(sandpit_think(game, agent, seconds, &result));
  return result;
}

TEST(CBrains, TimersKeepEachBrainsOwnTimeAtAnyStep) {
  const TemporaryFolder folder;
  const std::string file =
      folder.write("Nap.json", tree_file(R"({"type": "Wait", "params": {"seconds": 2}})"));
  const Game game = Game::of_brains(file);
  for (const int rate : {1, 24, 30, 60, 144, 165, 1000}) {
    const int agent = sandpit_add_brain(game, nullptr, "Nap");
    int frames = 0;
    while (think(game, agent, 1.0F / static_cast<float>(rate)) == SANDPIT_RUNNING) ++frames;
    EXPECT_EQ(frames, 2 * rate);
  }
  for_seeds(amount(20, 500), [&](Random& random) {
    const std::array agents{sandpit_add_brain(game, nullptr, nullptr),
                            sandpit_add_brain(game, nullptr, nullptr)};
    std::array<double, 2> waited{};
    for (const int agent : agents) think(game, agent, 5);
    for (int which = 0; waited[which] < 2; which = random.below(2)) {
      const double step = random.chance(0.3) ? 0 : random.uniform(0, 0.4);
      waited[which] += step;
      const int result = think(game, agents[which], step);
      if (std::abs(waited[which] - 2) < 1e-3) return;
      ASSERT_EQ(result, waited[which] < 2 ? SANDPIT_RUNNING : SANDPIT_SUCCESS);
    }
  });
}

TEST(CBrains, PortsTakeConstantsAsTheEditorAndXmlWriteThemAndKeys) {
  const TemporaryFolder folder;
  Probe probe{{{"count", SANDPIT_NUMBER, sandpit_of_number(7)},
               {"loud", SANDPIT_FLAG},
               {"at", SANDPIT_POINT},
               {"aim", SANDPIT_POINT_3D},
               {"words", SANDPIT_TEXT},
               {"into", SANDPIT_KEY, sandpit_of_text("answer")}}};
  probe.act = [](const sandpit_call& call) {
    const sandpit_value* port = call.ports;
    const std::string said =
        cat(port[0].number, " ", port[1].number, " ", port[2].x, " ", port[3].z, " ", port[4].text);
    return sandpit_set_key(call.world, call.agent, call.keys[5], sandpit_of_text(said.c_str())) == SANDPIT_OK;
  };
  const Names files{
      folder.write(
          "a.json",
          tree_file(
              R"({"type": "Probe", "params": {"loud": true, "at": [40000, 2], "aim": [1, 2, 3], "words": "12"}})")),
      folder.write(
          "b.json",
          tree_file(
              R"({"type": "Probe", "placeholder": "F", "params": {"loud": "true", "at": "40000,2", "aim": "{far}", "words": 12}})")),
      folder.write(
          "c.xml",
          R"(<root BTCPP_format="4"><BehaviorTree ID="c"><Probe count="7.0" loud="1" at="40000;2" aim="1;2;3" words="12"/></BehaviorTree></root>)")};
  for (const std::string& file : files) {
    const Game game = Game::of_brains(file, with_leaves(probe.leaves()));
    const int agent = sandpit_add_brain(game, "ann", nullptr);
    ASSERT_OK(sandpit_set_key(game, agent, "far", sandpit_of_point_3d(1e9, -2, 3)));
    EXPECT_EQ(think(game, agent, 0.1), SANDPIT_SUCCESS) << file << game.log;
    EXPECT_STREQ(game.key(agent, "answer").text, "7 1 40000 3 12") << file;
    EXPECT_EQ(game.log, "");
  }
}

TEST(CBrains, AListOf3DPointsIsWalkedThrough) {
  const TemporaryFolder folder;
  const Game game = Game::of_brains(folder.write(
      "T.json", tree_file(R"({"type": "TakeFromList", "params": {"key": "route", "into": "next"}})")));
  const int agent = sandpit_add_brain(game, nullptr, nullptr);
  ASSERT_OK(sandpit_set_key(game, agent, "route", {.type = SANDPIT_LIST, .text = "[[1, 2, 3], [4, 5, 6]]"}));
  think(game, agent, 0);
  ASSERT_OK(game.restore(game.save()));
  EXPECT_EQ(game.key(agent, "next").type, SANDPIT_POINT_3D);
  EXPECT_EQ(game.key(agent, "next").z, 3);
  EXPECT_EQ(io::parse_json(game.key(agent, "route").text), io::parse_json("[[4, 5, 6]]"));
}

TEST(CLeaves, APortReadsTheKeyOfItsNameAndAnAgentServesAsAPoint) {
  Probe probe{{{"target", SANDPIT_POINT}}};
  std::optional<Vec2> aim;
  probe.act = [&aim](const sandpit_call& call) {
    aim = {call.ports[0].x, call.ports[0].y};
    return SANDPIT_SUCCESS;
  };
  const Game game(
      Level(Map(12, 8))
          .tree("T", R"({"type": "Sequence", "children": [{"type": "CanSee"}, {"type": "Probe"}]})")
          .agent("ann", {2, 4}, "T")
          .agent("bob", {7, 4}, "", R"("team": 2)"),
      with_leaves(probe.leaves()));
  game.step(60);
  EXPECT_EQ(aim, (Vec2{7, 4}));
  EXPECT_EQ(game.log, "");
}

TEST(CLeaves, TheEditorObjectsToJustThePortsThatTheGameRefuses) {
  const TemporaryFolder folder;
  for (const int type :
       {SANDPIT_FLAG, SANDPIT_NUMBER, SANDPIT_POINT, SANDPIT_POINT_3D, SANDPIT_TEXT, SANDPIT_AGENT}) {
    Probe probe{{{"port", type}}};
    ASSERT_OK(sandpit_export_leaves(probe.leaves().data(), 1, (folder / "leaves.xml").c_str()));
    const std::string models = io::read_file(folder / "leaves.xml");
    for (const char* text : {"true", "2.5", "1,2", "1;2;3", "intruder", "{key}"}) {
      std::string xml = models;
      xml.insert(xml.find("<TreeNodesModel"),
                 cat(R"(<BehaviorTree ID="T"><Probe port=")", text, R"("/></BehaviorTree>)"));
      Warnings ignored;
      const bt::Source tree = io::parse_tree(xml, ignored);
      const bool editor_objects = !tree.model_of("Probe")->misfits({{"port", text}}).empty();
      const std::string file = folder.write("T.json", io::tree_text(tree));
      const char* path = file.c_str();
      const std::array leaves = probe.leaves();
      const sandpit_options options = with_leaves(leaves);
      sandpit_world* world = sandpit_open_brains(&path, 1, &options);
      EXPECT_EQ(editor_objects, world == nullptr) << type << " " << text;
      sandpit_close(world);
    }
  }
}

TEST(CBrains, ATreeIsCheckedAgainstTheLeaves) {
  const TemporaryFolder folder;
  Probe probe{{{"count", SANDPIT_NUMBER}}};
  const auto refusal = [&](const char* root) {
    return error_of(
        [&] { Game::of_brains(folder.write("T.json", tree_file(root)), with_leaves(probe.leaves())); });
  };
  EXPECT_TRUE(has_text(refusal(R"({"type": "Prboe"})"),
                       R"(T.json: root: unknown node type "Prboe"; did you mean "Probe")"));
  EXPECT_TRUE(
      has_text(refusal(R"({"type": "Probe", "params": {"count": "many"}})"), "count: expected a number"));
  const Game game =
      Game::of_brains(folder.write("T.json", tree_file(R"({"type": "Fly", "placeholder": "S"})")));
  EXPECT_TRUE(has_text(game.log, R"(the game has no node "Fly")"));
  probe.ports.push_back(probe.ports[0]);
  EXPECT_TRUE(has_text(refusal("{}"), "declared twice"));
}

TEST(CBrains, EveryRunningLeafIsHaltedAndRollsBackWithItsBrain) {
  const TemporaryFolder folder;
  Probe probe;
  probe.act = [](const sandpit_call& call) { return call.seconds < 1 ? SANDPIT_RUNNING : SANDPIT_SUCCESS; };
  const std::string root =
      R"({"type": "ReactiveSequence", "children": [{"type": "ScriptCondition", "params": {"code": "calm"}}, {"type": "Probe"}]})";
  const std::string file = folder.write("T.json", tree_file(root, R"("blackboard": {"calm": true})"));
  const Game game = Game::of_brains(file, with_leaves(probe.leaves()));
  const int ann = sandpit_add_brain(game, "ann", nullptr);
  const int bob = sandpit_add_brain(game, "bob", nullptr);
  ASSERT_OK(sandpit_think(game, SANDPIT_EVERYONE, 0.75, nullptr));
  think(game, ann, 0.75);
  std::string saved(sandpit_save_brain(game, ann, nullptr, 0), '\0');
  sandpit_save_brain(game, ann, saved.data(), saved.size());
  sandpit_set_key(game, ann, "calm", sandpit_of_flag(0));
  EXPECT_EQ(think(game, ann, 0.1), SANDPIT_FAILURE);
  EXPECT_TRUE(has_text(sandpit_explain(game, ann), "since calm became false"));
  ASSERT_OK(sandpit_remove_agent(game, bob));
  ASSERT_OK(sandpit_restore_brain(game, ann, saved.data(), saved.size()));
  EXPECT_EQ(think(game, ann, 0.25), SANDPIT_SUCCESS);
  EXPECT_EQ(probe.calls, (Names{"start 0", "start 1", "tick 0", "halt 0", "halt 1", "tick 0"}));

  // Under another tree it has only its keys.
  sandpit_set_key(game, ann, "calm", sandpit_of_flag(0));
  saved.resize(sandpit_save_brain(game, ann, nullptr, 0));
  sandpit_save_brain(game, ann, saved.data(), saved.size());
  folder.write("T.json", tree_file(cat(R"({"type": "Inverter", "children": [)", root, "]}"),
                                   R"("blackboard": {"calm": true})"));
  const Game patched = Game::of_brains(file, with_leaves(probe.leaves()));
  const int heir = sandpit_add_brain(patched, nullptr, nullptr);
  EXPECT_EQ(sandpit_restore_brain(patched, heir, saved.data(), saved.size() / 2), SANDPIT_BAD_INPUT);
  ASSERT_OK(sandpit_restore_brain(patched, heir, saved.data(), saved.size()));
  EXPECT_EQ(think(patched, heir, 0), SANDPIT_SUCCESS);
}

TEST(CBrains, RandomChoicesReplayAfterARollback) {
  const TemporaryFolder folder;
  const Game game =
      Game::of_brains(folder.write("T.json", tree_file(R"({"type": "RandomFallback", "children": [
    {"type": "Wait", "params": {"seconds": 0.1}}, {"type": "Wait", "params": {"seconds": 0.3}}, {"type": "AlwaysSuccess"}]})")));
  for (int i = 0; i < 3; ++i) sandpit_add_brain(game, nullptr, nullptr);
  sandpit_set_key(game, 1, "far", sandpit_of_point(400'000, 0));
  const auto play = [&game](Random random) {
    std::string results;
    for (int frame = 0; frame < 50; ++frame) results += cat(think(game, random.below(3), random.unit() / 9));
    return cat(results, game.hash());
  };
  play(Random(1));
  const Names both_forms{game.snapshot(), game.save()};
  const std::string first = play(Random(2));
  for (const std::string& bytes : both_forms) {
    ASSERT_OK(game.restore(bytes));
    EXPECT_EQ(play(Random(2)), first);
  }
}

TEST(CLeaves, ACallbackCannotPullTheWorldFromUnderItself) {
  Probe probe;
  probe.act = [](const sandpit_call& call) {
    EXPECT_EQ(sandpit_step(call.world, 1), SANDPIT_BUSY);
    EXPECT_EQ(sandpit_remove_agent(call.world, call.agent), SANDPIT_BUSY);
    EXPECT_EQ(sandpit_snapshot(call.world, nullptr, 0), 0U);
    sandpit_close(call.world);
    return 7;
  };
  const Game game(Level(Map(8, 8)).tree("T", R"({"type": "Probe"})").agent("ann", {1, 1}, "T"),
                  with_leaves(probe.leaves()));
  game.step(2);
  EXPECT_EQ(probe.calls.size(), 2U);
  EXPECT_TRUE(has_text(game.log, "its callback returned 7"));
  probe.act = [](const sandpit_call&) -> int { throw 1; };
  EXPECT_EQ(sandpit_step(game, 1), SANDPIT_INTERNAL_ERROR);
}

TEST(CLeaves, ASceneThatTheEditorSavedWithPlaceholdersRunsTheGamesLeaves) {
  const TemporaryFolder folder;
  Probe probe{{{"to", SANDPIT_POINT, {}, "Where <it> goes."}}};
  probe.act = [](const sandpit_call& call) {
    return sandpit_go_to(call.world, call.agent, {call.ports[0].x, call.ports[0].y}, 1) == SANDPIT_UNDER_WAY
               ? SANDPIT_RUNNING
               : SANDPIT_FAILURE;
  };
  const std::string models = folder / "leaves.xml";
  ASSERT_OK(sandpit_export_leaves(probe.leaves().data(), 1, models.c_str()));
  const bt::Model model = io::read_btcpp_models(io::Xml(io::read_file(models))).at(0);
  EXPECT_EQ(model.ports.at(0).help, "Where <it> goes.");
  EXPECT_EQ(model.misfits({{"too", "1,2"}}).size(), 1U);
  EXPECT_EQ(sandpit_export_leaves(probe.leaves().data(), 1,
                                  folder.write("tree.xml", "<root><BehaviorTree/></root>").c_str()),
            SANDPIT_BAD_INPUT);

  Level level(Map(30, 8));
  level.tree(
      "T",
      R"({"type": "Timeout", "params": {"seconds": 1}, "children": [{"type": "Probe", "placeholder": "R", "params": {"to": "{goal}"}}]})");
  level.agent("ann", {1, 4}, "T", R"("keys": {"goal": [25, 4]})");
  sim::Timeline timeline(level.document());
  timeline.seek(10);
  sim::save_scene(timeline.snapshot(), folder / "scene.json");
  sandpit_options options = with_leaves({});
  const auto leaves = probe.leaves();
  for (const int restart : {0, 1}) {
    options = with_leaves(leaves);
    options.restart = restart;
    options.cell_size = 10;
    const Game game(folder / "scene.json", options);
    game.step(30);
    EXPECT_GT(game.position(0).x, 20);
    EXPECT_EQ(game.log, "");
    ASSERT_OK(sandpit_set_property(game, "ann", "tree", sandpit_of_text("")));
    game.step(2);
    EXPECT_EQ(probe.calls.back(), "halt 0");
    EXPECT_EQ(game.info(0).errand, SANDPIT_NO_ERRAND);
  }
}

}  // namespace
}  // namespace sandpit::test
