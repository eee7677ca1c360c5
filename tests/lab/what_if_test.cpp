#include "app/editor/model/engine.hpp"
#include "sandpit/core/io/json.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

using app::editor::Engine;

void settle(Engine& engine) {
  while (engine.seconds_until_due().has_value()) engine.advance([] { return false; });
}

sim::Tick go(Engine& engine, const std::function<void(Engine&)>& action) {
  action(engine);
  settle(engine);
  return engine.timeline().tick();
}

TEST(Diff, FindsTheFirstTickAndItsFields) {
  const TemporaryFolder folder;
  const auto saved = [&folder](const char* name, Names more) {
    more.insert(more.begin(),
                {"run", "swarm", "--set", "agents=9", "--ticks", "30", "--save", folder / name});
    sandpit(more);
    return folder / name;
  };
  const std::string plain = saved("a", {});
  const Outcome same = sandpit({"diff", plain, saved("b", {"--set", "neighbours=brute"}), "--ticks", "50"});
  EXPECT_EQ(same.code, 0);
  EXPECT_TRUE(same.json().at("tick").is_null());
  const std::string later = saved("c", {"--event", R"({"tick":41,"type":"goal","at":[3,3]})"});
  EXPECT_EQ(sandpit({"diff", plain, later, "--ticks", "10"}).code, 0);
  const Outcome differs = sandpit({"diff", plain, later, "--ticks", "11"});
  EXPECT_EQ(differs.code, 1);
  EXPECT_EQ(differs.json().at("tick"), Value(41));
  EXPECT_EQ(differs.json().at("fields"), Value(Names{"targets"}));
  EXPECT_EQ(sandpit({"diff", plain, saved("d", {"--event", R"({"tick":7,"type":"paint","cells":[[0,0]]})"}),
                     "--ticks", "0"})
                .json()
                .at("tick"),
            Value(7));
}

TEST(Diff, NamesTheFirstPartThatDiffers) {
  const auto first_after = [](const char* scene, const std::string& event) {
    sim::Timeline plain(document_of(scene, {}));
    sim::Timeline changed(plain.document());
    changed.append(event_of(plain.world().info(), event));
    const lab::Difference found = lab::differing_fields(plain.world(), changed.world()).at(0);
    return Names{found.field, found.where, found.a, found.b};
  };
  EXPECT_EQ(first_after("swarm", R"({"type":"paint","cells":[[2,9],[70,3],[71,3]],"value":"4"})"),
            (Names{"map", "cell 70,3 (3 differ)", ".", "4"}));
  EXPECT_EQ(first_after("swarm", R"({"type":"goal","at":[3,3]})"),
            (Names{"targets", "", "0 items", "1 item"}));
  const Names forced =
      first_after("tree-lab", R"({"type":"force","tree":"main","node":"root/BatteryOk","result":"failure"})");
  EXPECT_EQ(forced[1], "item 1");
  EXPECT_TRUE(forced[3].starts_with("idle, forced to failure")) << forced[3];

  Warnings none;
  bt::Source tree = bt::Source::from_value(document_of("tree-lab", {}).setup.trees->at("main"), none);
  tree.root.children[0].placeholder = "F";
  EXPECT_EQ(first_after("tree-lab",
                        io::json_line(sim::command("tree", {{"name", "main"}, {"tree", tree.to_value()}}))),
            (Names{"trees", R"(main.root.children[0].placeholder of "BatteryOk")", R"("S")", R"("F")"}));
}

TEST(Fork, KeepsLaterEventsAndTheOriginalBeside) {
  sim::Document document = document_of("swarm", {{"agents", 30}});
  document.insert(event_of(document.scene->info, R"({"tick":80,"type":"goal","at":[3,3]})"));
  Engine engine(document, 1 << 24);
  go(engine, [](Engine& e) { e.seek(40); });
  engine.fork();
  for (const double speed : {7.0, 8.0}) engine.edit(sim::set_command("speed", speed), 5);
  EXPECT_EQ(engine.timeline().events().size(), 2U);
  go(engine, [](Engine& e) { e.seek(100); });
  sim::Timeline untouched(document);
  untouched.seek(100);
  EXPECT_EQ(engine.frame({}).original->world->hash(), untouched.world().hash());
  EXPECT_EQ(go(engine, &Engine::find_first_difference), 41);
  EXPECT_EQ(engine.frame({}).original->params.at(0).field, "speed");
  engine.undo();
  EXPECT_EQ(engine.timeline().events(), document.events);
}

TEST(StopWhen, PausesForwardAndBackwardWhereTheConditionComesTrue) {
  Engine engine(document_of("swarm", {{"agents", 3}}), 1 << 24);
  // One stretch starts on the edge of a backward search's window.
  engine.change_marks("", [](sim::Marks& marks) {
    marks.stop_when = "tick >= 20 and tick < 30 or (not tick < 136 && agents == 3)";
  });
  EXPECT_EQ(go(engine, &Engine::run_on), 20);
  EXPECT_EQ(go(engine, &Engine::run_on), 136);
  go(engine, [](Engine& e) { e.seek(200); });
  EXPECT_EQ(go(engine, &Engine::run_back), 136);
  EXPECT_EQ(go(engine, &Engine::run_back), 20);
  engine.add_bookmark();
  engine.change_marks("", [](sim::Marks& marks) { marks.bookmarks[0].note = "100% \"odd\""; });
  EXPECT_EQ(reloaded(engine.timeline().snapshot()).marks, engine.timeline().document().marks);
}

TEST(Condition, NamesTheColumnAndTheCause) {
  const auto error = [](const char* text) {
    return error_of([text] { lab::Condition(text, catalog().scene("swarm").info); });
  };
  EXPECT_TRUE(has_text(error("tick > 3 and arived"),
                       "column 14: unknown metric \"arived\"; did you mean \"arrived\""));
  EXPECT_TRUE(has_text(error("(agents > 3"), "closing bracket"));
  EXPECT_TRUE(has_text(error("agents >"), "column 9"));
  EXPECT_TRUE(has_text(error("agents 3"), "column 8"));
}

}  // namespace
}  // namespace sandpit::test
