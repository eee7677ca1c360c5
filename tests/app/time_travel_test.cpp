#include "app/editor/model/engine.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using app::editor::Engine;

constexpr std::size_t budget = 1 << 24;

void settle(Engine& engine) {
  while (engine.seconds_until_due() == 0.0) engine.advance([] { return false; });
}

void go_to(Engine& engine, sim::Tick tick) {
  engine.seek(tick);
  settle(engine);
}

void set_tree(Engine& engine, const char* root_name) {
  const Value root = Value::Object{{"type", "AlwaysSuccess"}, {"name", root_name}};
  engine.edit(sim::command("tree", {{"name", "main"}, {"tree", Value::Object{{"root", root}}}}), 0);
}

std::string root_name(Engine& engine) {
  return engine.timeline().world().forest()->trees[0].source->root.name;
}

std::string events_text(Engine& engine) {
  Names all;
  for (const auto& event : engine.timeline().events())
    all.push_back(cat(event->spec->name, "@", event->tick));
  return join(all, " ");
}

/// Edited at ticks 10 and 30, and halted at tick 20.
void record_a_run(Engine& engine) {
  go_to(engine, 10);
  set_tree(engine, "first");
  go_to(engine, 20);
  engine.edit(sim::command("halt"), 0);
  go_to(engine, 30);
  set_tree(engine, "second");
}

TEST(TimeTravel, ScrubbingShowsThePastAndPlayingOnUsesTheNewestTree) {
  Engine engine(document_of("tree-lab"), budget);
  record_a_run(engine);
  go_to(engine, 3);
  go_to(engine, 15);
  EXPECT_EQ(root_name(engine), "first");
  go_to(engine, 5);
  engine.step_by(1);
  EXPECT_EQ(root_name(engine), "second");
  EXPECT_EQ(events_text(engine), "tree@5 halt@20");
  engine.undo();
  EXPECT_EQ(events_text(engine), "tree@10 halt@20 tree@30");
  engine.redo();
  EXPECT_EQ(events_text(engine), "tree@5 halt@20");
}

TEST(TimeTravel, ReplayingAsRecordedIsOneActionAway) {
  for (const bool restarts : {false, true}) {
    Engine engine(document_of("tree-lab"), budget);
    record_a_run(engine);
    const std::uint64_t recorded = engine.timeline().world().hash();
    go_to(engine, 5);
    if (restarts) engine.start_over();
    engine.step_by(7);
    settle(engine);
    EXPECT_EQ(root_name(engine), "second");
    EXPECT_TRUE(engine.frame({}).has_moved_code);

    engine.play_as_recorded();
    engine.advance([] { return false; });
    EXPECT_EQ(engine.timeline().tick(), restarts ? 0 : 5);
    while (engine.timeline().tick() < 30) engine.step_by(1);
    EXPECT_EQ(engine.timeline().world().hash(), recorded);
    EXPECT_EQ(events_text(engine), "tree@10 halt@20 tree@30");
  }
}

TEST(TimeTravel, AnOpenedFilePlaysAsItWasRecordedUntilARewind) {
  Engine author(document_of("tree-lab"), budget);
  record_a_run(author);
  go_to(author, 0);
  Engine reader(reloaded(author.timeline().snapshot()), budget);
  for (int i = 0; i < 15; ++i) reader.step_by(1);
  EXPECT_EQ(root_name(reader), "first");
  EXPECT_EQ(reader.revision(), 0U);
  go_to(reader, 2);
  reader.step_by(1);
  EXPECT_EQ(root_name(reader), "second");
}

TEST(TimeTravel, LaterWallsKeepTheirTicksThroughEditsAndRestarts) {
  Engine engine(document_of("swarm", {{"agents", 3}}), budget);
  const auto at = [](int x) { return value_of(Cell{x, 1}); };
  go_to(engine, 40);
  engine.edit(sim::command("stroke", {{"from", at(1)}, {"to", at(2)}}), 0);
  engine.edit(sim::command("attract", {{"at", at(5)}}), 0);
  go_to(engine, 10);
  engine.edit(sim::command("goal", {{"at", at(9)}}), 0);
  EXPECT_EQ(events_text(engine), "goal@10 stroke@40");
  EXPECT_EQ(sim::newest_map(engine.timeline()).at({1, 1}), wall);
  engine.edit(sim::set_command("agents", 4), 0);
  EXPECT_EQ(events_text(engine), "goal@0 stroke@40");
  engine.undo();
  engine.undo();
  EXPECT_EQ(events_text(engine), "stroke@40 attract@40");
}

// The oracle is only the last tree that was given: nothing but an undo may lose it.
TEST(TimeTravel, NoMixOfMovesLosesTheNewestTree) {
  for_seeds(amount(40, 1000), [](Random& random) {
    Engine engine(document_of("tree-lab"), budget);
    std::string newest = "0";
    set_tree(engine, "0");
    for (int move = 1; move < 60; ++move) {
      switch (random.below(6)) {
        case 0:
          newest = cat(move);
          set_tree(engine, newest.c_str());
          break;
        case 1: engine.edit(sim::command("halt"), 0); break;
        case 2: engine.start_over(); break;
        case 3:
          engine.step_by(1);
          EXPECT_EQ(root_name(engine), newest) << "move " << move;
          break;
        default: engine.seek(random.below(50));
      }
      settle(engine);
      ASSERT_EQ(sim::newest_trees(engine.timeline().document()).at("main").at("root").text_at("name"),
                newest);
      sim::Timeline replay(engine.timeline().document(), {}, 0);
      replay.seek(engine.timeline().tick());
      ASSERT_EQ(replay.world().hash(), engine.timeline().world().hash()) << "move " << move;
    }
  });
}

TEST(TimeTravel, ACancelledSearchLeavesTheTimelineWhereItWas) {
  sim::Document document = document_of("astar");
  document.marks.stop_when = "walked < 0";
  Engine engine(document, budget);
  go_to(engine, 500);
  engine.run_back();
  engine.advance([] { return true; });
  ASSERT_NE(engine.timeline().tick(), 500);
  engine.edit(sim::set_command("speed", 3), 0);
  EXPECT_EQ(events_text(engine), "set@500");
  EXPECT_FALSE(engine.seconds_until_due());
}

TEST(TimeTravel, ASaveFromOtherRulesCanBeReplayedAnew) {
  sim::Timeline old(document_of("swarm", {{"agents", 3}}));
  old.seek(40);
  sim::Document document = old.snapshot();
  document.setup.seed = 2;  // Its events then lead elsewhere, as they do when a scene's rules have changed.
  Engine engine(document, budget);
  go_to(engine, 0);
  EXPECT_EQ(engine.frame({}).first_tick, 40);
  engine.replay_anew();
  settle(engine);
  EXPECT_EQ(engine.timeline().tick(), 40);
  EXPECT_EQ(engine.frame({}).first_tick, 0);
  EXPECT_NE(engine.timeline().world().hash(), old.world().hash());
  engine.undo();
  EXPECT_EQ(engine.timeline().world().hash(), old.world().hash());
}

}  // namespace
}  // namespace sandpit::test
