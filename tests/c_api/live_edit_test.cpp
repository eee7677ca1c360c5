#include "sandpit/core/edit/history.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "tests/c_api/game.hpp"
#include "tests/record/recordings.hpp"

namespace sandpit::test {
namespace {

std::string counting_script(const std::string& step) {
  return cat(R"(sandpit.param{name = "gain", default = 1, min = 0, max = 9}
                sandpit.on_tick(function(w) w.memory.sum = (w.memory.sum or 0) + )",
             step, R"( end)
                sandpit.metric{name = "sum", value = function(w) return w.memory.sum end})");
}

Value walking_tree(const std::string& last_node) {
  return io::parse_json(
      cat(R"({"root": {"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 1}},
                                {"type": "GoTo", "params": {"to": "end"}}, )",
          last_node, "]}}"));
}

/// A scene that is open in the editor, which saves it where a game runs it.
class LiveEdit : public testing::Test {
 protected:
  static sim::Document scene() {
    Level level(Map(30, 8));
    level.tree("T", io::json_line(walking_tree(R"({"type": "Idle"})").at("root")))
        .script(counting_script("w.params.gain"));
    return level.event("point", R"("name": "end", "at": [12, 4])").agent("ann", {2, 4}, "T").document();
  }

  LiveEdit() { save(); }

  void save() const { sim::save_scene(timeline.snapshot(), path); }
  void edit(std::string_view type, const Value::Object& fields) {
    timeline.seek(timeline.tick() + 7);
    history.edit(sim::command(type, fields));
  }
  void edit_tree(const std::string& last_node) {
    edit("tree", {{"name", "T"}, {"tree", walking_tree(last_node)}, {"draft", true}});
  }
  void edit_script(const std::string& text) { edit("script", {{"name", "main"}, {"source", text}}); }
  static double sum_in(const Game& game) {
    double sum = 0;
    EXPECT_OK(sandpit_get_metric(game, "sum", &sum));
    return sum;
  }
  /// By which a tick raises it.
  static double gain_in(const Game& game) {
    const double before = sum_in(game);
    game.step();
    return sum_in(game) - before;
  }

  const TemporaryFolder folder;
  const std::string path = folder / "scene.json";
  sim::Timeline timeline{scene(), [](const std::string&) {}};
  sim::History history{timeline};
};

TEST_F(LiveEdit, AWatchingGameTakesTreesScriptsAndParametersAndItsAgentsCarryOn) {
  const Game game(path, {.watch = 1});
  const Game unedited(path);
  game.step(90);
  unedited.step(91);
  edit_tree(R"({"type": "Say", "params": {"text": "There"}})");
  edit_script(counting_script("10 * w.params.gain"));
  edit("set", {{"name", "gain"}, {"value", 2}});
  save();
  ASSERT_TRUE(eventually(
      [&] { return sandpit_step(game, 0) == SANDPIT_OK && !game.events(SANDPIT_EVENT_RELOADED).empty(); }));
  EXPECT_EQ(sum_in(game), 90);
  EXPECT_EQ(gain_in(game), 20);
  EXPECT_EQ(game.position(0), unedited.position(0));  // It has not gone back to its Wait.
  game.step(200);
  EXPECT_EQ(game.events(SANDPIT_EVENT_SAID).at(0).text, "There");
  EXPECT_EQ(game.log, cat("Reloaded ", path, ".\n"));
}

TEST_F(LiveEdit, PropertiesAndMarksFollowAndWhatTheGameHasSetStays) {
  const Game game(path);
  game.step(30);
  sandpit_set_parameter(game, "gain", sandpit_of_number(5));
  sandpit_set_property(game, "ann", "radius", sandpit_of_number(0.3));
  edit("property", {{"name", "ann"}, {"property", "speed"}, {"value", 6}});
  edit("move", {{"name", "end"}, {"at", value_of(Vec2{20, 2})}});
  save();
  ASSERT_OK(sandpit_reload(game));
  EXPECT_EQ(gain_in(game), 5);
  EXPECT_EQ(std::pair(game.info(0).speed, game.info(0).radius), std::pair(6.0, 0.3));
  game.step(260);
  EXPECT_LT(distance(game.position(0), {20, 2}), 0.6);
  EXPECT_FALSE(has_text(game.log, "warning"));

  edit("spawn", {{"name", "bob"}, {"at", value_of(Vec2{5, 5})}});
  save();
  ASSERT_OK(sandpit_reload(game));
  EXPECT_TRUE(has_text(game.log, "take effect when it is next opened"));
}

TEST_F(LiveEdit, ABrokenFileIsReportedAndTheOldOneGoesOn) {
  Game game(path, {.watch = 1});
  const Game unedited(path);
  const auto expect_refusal = [&](const std::string& cause) {
    game.log.clear();
    ASSERT_TRUE(eventually([&] { return sandpit_step(game, 0) == SANDPIT_OK && !game.log.empty(); }));
    EXPECT_TRUE(has_text(game.log, "error: " + path));
    EXPECT_TRUE(has_text(game.log, cause));
    game.step(5);
    unedited.step(5);
    EXPECT_EQ(game.hash(), unedited.hash());
  };
  io::write_file(path, "{\"format\": ");
  expect_refusal("line 1");
  std::remove(path.c_str());
  expect_refusal("cannot");
  edit_tree(R"({"type": "Dance"})");
  save();
  expect_refusal(R"(unknown node type "Dance")");
  edit_tree(R"({"type": "Idle"})");
  edit_script("if then");
  save();
  expect_refusal(R"(script "main", line 1)");

  edit_script(counting_script("3"));
  save();
  ASSERT_OK(sandpit_reload(game));
  EXPECT_EQ(gain_in(game), 3);
}

TEST_F(LiveEdit, AScriptThatFailsLaterGivesWayToTheOneBefore) {
  const Game game(path);
  game.step(100);
  edit_script(counting_script("(w.tick < 110 and 2 or nil)"));
  save();
  ASSERT_OK(sandpit_reload(game));
  edit("set", {{"name", "gain"}, {"value", 4}});
  edit_tree(R"({"type": "LookAround"})");
  save();
  ASSERT_OK(sandpit_reload(game));
  EXPECT_EQ(gain_in(game), 2);
  game.step(20);
  EXPECT_TRUE(has_text(game.log, "tick 110"));
  EXPECT_EQ(gain_in(game), 4);  // The other edits stand.
}

TEST_F(LiveEdit, ARollbackIsExactAndThenKeepsTheEdit) {
  const Game game(path);
  game.step(10);
  const std::uint64_t hash = game.hash();
  const std::string snapshot = game.snapshot();
  edit("set", {{"name", "gain"}, {"value", 4}});
  save();
  ASSERT_OK(sandpit_reload(game));
  game.step(10);
  ASSERT_OK(game.restore(snapshot));
  EXPECT_EQ(game.hash(), hash);
  EXPECT_EQ(gain_in(game), 4);
}

TEST_F(LiveEdit, BrainsFollowTheirTreesFileAndKeepKeysThatAreNew) {
  const std::string file = folder.write(
      "T.json",
      tree_file(R"({"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 2}}]})"));
  const Game game = Game::of_brains(file, {.watch = 1});
  const int agent = sandpit_add_brain(game, nullptr, nullptr);
  sandpit_set_key(game, agent, "ready", sandpit_of_flag(0));
  sandpit_think(game, agent, 0, nullptr);
  sandpit_think(game, agent, 1.5, nullptr);
  folder.write("T.json",
               tree_file(R"({"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 2}},
                                       {"type": "ScriptCondition", "params": {"code": "ready"}}]})"));
  ASSERT_TRUE(
      eventually([&] { return sandpit_think(game, agent, 0, nullptr) == SANDPIT_OK && !game.log.empty(); }));
  int result = -1;
  sandpit_think(game, agent, 0.5, &result);
  EXPECT_EQ(result, SANDPIT_FAILURE);
  sandpit_think(game, agent, 0, nullptr);
  EXPECT_EQ(game.log, cat("Reloaded ", file, ".\n"));
}

std::size_t corners_in(const sim::World& world, const sim::Picture& picture, const char* layer) {
  const sim::Layer& drawn =
      picture.layers[find_named("layer", layer, world.info().layers) - world.info().layers.data()];
  return drawn.triangles.size() + drawn.labels.size();
}

// The oracle is the editor's own view of the same run.
TEST(CRecording, ShowsEachAgentAsTheEditorShowsItsOwn) {
  const TemporaryFolder folder;
  const std::string scene = folder / "heist.json";
  const std::string recording = folder.write("game.jsonl", "an earlier one");
  sim::Timeline own(catalog().preset(catalog().scene("playground"), "stealth"));
  sim::save_scene(own.document(), scene);
  const Game game(scene, {.record = recording.c_str()});
  game.step(60);
  own.seek(60);
  EXPECT_EQ(game.hash(), own.world().hash());

  const Replay replay(recording);  // While the game runs.
  EXPECT_EQ(replay.warnings(), "");
  ASSERT_EQ(replay.frames(), 61);
  EXPECT_EQ(replay.tape->source_of("Guard"), scene);
  EXPECT_FALSE(has_text(io::read_file(recording), folder / ""));
  const auto recorded = replay.tape->world_at(60);
  sim::Scratch scratch;
  for (const int agent : {game.agent("Ada"), game.agent("thief")}) {
    const sim::View view{.selection = sim::Selection{.agent = agent}};
    const sim::Picture theirs = recorded->draw(view, scratch);
    const sim::Picture ours = own.world().draw(view, own.scratch());
    EXPECT_EQ(theirs.notices.at(0).text, ours.notices.at(0).text);
    EXPECT_EQ(corners_in(*recorded, theirs, "cones"), corners_in(own.world(), ours, "cones"));
    EXPECT_EQ(corners_in(*recorded, theirs, "why"), corners_in(own.world(), ours, "why"));
    EXPECT_EQ(recorded->inspect(view, scratch).sections.at(1).rows,
              own.world().inspect(view, own.scratch()).sections.at(1).rows);
    EXPECT_NE(recorded->population()->find(agent), nullptr);
  }
}

TEST(CRecording, GoesForwardOverARollbackAndReplacesNoWork) {
  const TemporaryFolder folder;
  const std::string tree =
      folder.write("Nap.json", tree_file(R"({"type": "Wait", "params": {"seconds": 9}})"));
  const std::string recording = folder / "game.jsonl.zst";
  EXPECT_TRUE(has_text(error_of([&] { Game::of_brains(tree, {.record = tree.c_str()}); }), "ends in .jsonl"));
  {
    const Game game = Game::of_brains(tree, {.record = recording.c_str()});
    for (int i = 0; i < 2; ++i) sandpit_add_brain(game, nullptr, nullptr);
    const std::string snapshot = game.snapshot();
    for (int frame = 0; frame < 6; ++frame) {
      if (frame == 3) game.restore(snapshot);
      for (int agent = 0; agent < 2; ++agent) sandpit_think(game, agent, 0.25, nullptr);
    }
  }
  const Replay replay(recording);
  ASSERT_EQ(replay.frames(), 6);
  EXPECT_EQ(replay.tape->seconds_at(5), 1.5);
  EXPECT_EQ(replay.tape->world_at(3)->printed(), Names{"Restored to tick 0."});
  EXPECT_EQ(replay.nodes(1, bt::Status::running), Names{"Wait"});
  EXPECT_EQ(replay.tape->source_of("Nap"), tree);
  const Game restarted = Game::of_brains(tree, {.record = recording.c_str()});
  EXPECT_EQ(Replay(folder / "game.previous.jsonl.zst").frames(), 6);
}

}  // namespace
}  // namespace sandpit::test
