#include <future>

#include "app/editor/model/recovery.hpp"
#include "app/editor/model/settings.hpp"
#include "app/editor/model/sweep_job.hpp"
#include "app/editor/model/workspace.hpp"
#include "sandpit/core/io/file.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

using namespace app::editor;

TEST(Session, TheWindowNeverWaitsForABusyScene) {
  Mailbox mailbox([] {});
  Workspace work(document_of("astar"), sim::default_keyframe_budget, mailbox);
  std::promise<void> release;
  work.session.post([gate = release.get_future().share()](Engine&) { gate.wait(); });
  work.set_param(index_of_param(work.info.params, "weight"), 2.0, 0);
  work.session.post([](Engine& engine) { engine.step_by(30); });
  work.refresh();  // Would hang here if it waited.
  EXPECT_TRUE(work.is_unsaved());
  release.set_value();
  ASSERT_TRUE(eventually([&] {
    work.refresh();
    return work.frame && work.frame->world->tick() == 30;
  }));
  EXPECT_EQ(work.frame->undo_label, "set weight 2");
}

TEST(Engine, PausedItHasNothingToDoAndAFarSeekCanBeStopped) {
  Engine engine(document_of("astar"), sim::default_keyframe_budget);
  EXPECT_FALSE(engine.seconds_until_due());
  engine.seek(sim::max_tick);
  engine.advance([] { return true; });
  engine.play(false);
  EXPECT_EQ(engine.timeline().tick(), 1);
  EXPECT_FALSE(engine.seconds_until_due());
}

TEST(Session, APauseBreaksOffALongTick) {
  Mailbox mailbox([] {});
  // The tick is within its budget, and takes about a second.
  const std::string script = "sandpit.on_tick(function() for i = 1, 1.9e8 do end end)";
  Workspace work(document_of("playground").with({.scripts = {{"slow", script}}}),
                 sim::default_keyframe_budget, mailbox);
  std::promise<void> has_begun;
  work.session.post([&has_begun](Engine& engine) {
    has_begun.set_value();
    engine.step_by(1);
  });
  has_begun.get_future().wait();
  sim::Tick paused_at = -1;
  work.session.post([&paused_at](Engine& engine) {
    engine.play(false);
    paused_at = engine.timeline().tick();
  });
  work.session.finish_jobs();
  EXPECT_EQ(paused_at, 0);
}

TEST(Session, LayersThatFillInOnOtherThreadsArriveWhileItPlays) {
  Mailbox mailbox([] {});
  sim::Document document = document_of("terrain");
  document.setup.map = Map(70, 70);
  Workspace work(document, sim::default_keyframe_budget, mailbox);
  work.session.set_view({});
  work.session.post([](Engine& engine) { engine.play(true); });
  work.session.post(&Engine::fork);
  work.edit(sim::command("paint", {{"cells", Value::Array{value_of(Cell{5, 5})}}}));
  EXPECT_TRUE(eventually([&] {
    work.refresh();
    return work.frame && work.frame->original && work.frame->world->tick() > 2 &&
           !work.frame->picture.unfinished;
  }));
}

TEST(Mailbox, LendsTheWindowsThreadAndFailsACallThatNobodyWillAnswer) {
  Mailbox mailbox([] {});
  std::thread::id lender;
  mailbox.in_background("", [&] {
    lender = mailbox.call([] { return std::this_thread::get_id(); });
    return Mailbox::Letter();
  });
  mailbox.finish();
  EXPECT_EQ(lender, std::this_thread::get_id());

  bool has_failed = false;
  mailbox.in_background("", [&] {
    has_failed = !attempt([&] { mailbox.call([] {}); });
    return Mailbox::Letter();
  });
  mailbox.close();
  EXPECT_TRUE(has_failed);
}

TEST(SweepJob, HandsOverEveryRowAndCanBeCancelled) {
  Mailbox mailbox([] {});
  for (const std::int64_t seeds : {12, 1'000'000}) {
    SweepJob job({.scene = document_of("mingle"), .seeds = seeds, .ticks = 20}, mailbox);
    ASSERT_TRUE(eventually([&job] {
      job.refresh();
      if (job.results().rows.size() > 12) job.cancel();
      return !job.is_running();
    }));
    EXPECT_EQ(job.results().rows.at(11).run, 12);
    EXPECT_LT(job.results().rows.size(), 1'000'000U);
  }
}

TEST(Camera, ZoomKeepsThePointUnderTheCursor) {
  app::render::Camera camera{{5, 5}, 10, {800, 600}};
  const Vec2 before = camera.to_world({123, 456});
  camera.zoom_at({123, 456}, 3);
  EXPECT_NEAR(distance(camera.to_world({123, 456}), before), 0, 1e-12);
}

TEST(Settings, TheFixtureOpensAndABrokenFileGivesDefaults) {
  Warnings warnings;
  const Settings saved = Settings::load(source_path("tests/fixtures/settings-v1.json"), warnings);
  EXPECT_EQ(warnings, Warnings());
  EXPECT_TRUE(Declarer::fill<Preferences>(saved.preferences).light_theme);
  EXPECT_EQ(saved.recent_files, Names{"/maps/town.json"});
  const TemporaryFolder folder;
  EXPECT_EQ(Settings::load(folder.write("s", "{\"format\": [1,"), warnings).text(), Settings().text());
  EXPECT_EQ(warnings.size(), 1U);
}

TEST(Recovery, OffersOnlyTheWorkOfEditorsThatAreGone) {
  const TemporaryFolder folder;
  auto first = std::make_unique<Recovery>(folder / "r");
  const std::string path = first->path_for("astar");
  io::write_file(path, "{}");
  EXPECT_EQ(Recovery(folder / "r").orphans(), Names());
  first.reset();
  EXPECT_EQ(Recovery(folder / "r").orphans(), Names{path});
  Recovery(folder / "r").discard(path);
  EXPECT_EQ(Recovery(folder / "r").orphans(), Names());
}

}  // namespace
}  // namespace sandpit::test
