#include <filesystem>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/process.hpp"
#include "tests/app/model_fixture.hpp"

/// A fork's original, a sweep and a script's draft are kept as the scene is.
namespace sandpit::test {
namespace {

class KeptWork : public ModelTest {
 protected:
  void visit(const char* scene) {
    act([&] { model->documents.switch_to(catalog().scene(scene)); });
  }
  /// As the editor does by itself, when the interval has passed.
  void autosave() {
    model->autosaves.keep_up(0);
    for (const auto& workspace : model->documents.all()) workspace->session.finish_jobs();
  }
  void crash_and_recover() {
    autosave();
    restart();
    model->autosaves.offer_recovery();
    answer("Recover");
  }
  /// As a browser does.
  void reload() {
    model->remember_document();
    model->autosaves.save_all_now();
    restart();
    act([&] { model->autosaves.offer_recovery(true); });
    ASSERT_EQ(question(), "");
  }
  void fork() {
    act([&] { work().session.post(&Engine::fork); });
  }
  SceneSweep& sweep() { return model->sweeps.of(catalog().scene("swarm")); }
  void await_sweep() {
    ASSERT_TRUE(eventually([&] {
      settle();
      model->sweeps.refresh();
      return sweep().job && !sweep().job->is_running();
    }));
  }
  void run_sweep() {
    visit("swarm");
    sweep().form.axes = {{"speed", "2, 5"}};
    sweep().form.seeds = "2";
    sweep().form.ticks = "3";
    model->sweeps.run(work());
    await_sweep();
  }
  /// Leaves it as typed, without the frame that would apply it.
  void type(const char* text) { work().scripts.type(text); }
};

TEST_F(KeptWork, ASweepHasTheRowsThatTheCommandLineGives) {
  const std::string scene =
      home.write("scene.json", io::read_file(source_path("tests/fixtures/scene-v2-edited-in-play.json")));
  open(scene);
  act([&] { work().edit(sim::set_command("memory_span", 7)); });
  act([&] {
    work().edit(sim::command(
        "script",
        {{"name", "rules"},
         {"source",
          "sandpit.metric{name = 'span', value = function(world) return world.params.memory_span end}"}}));
  });
  save();
  SceneSweep& own = model->sweeps.of(work().scene);
  own.form.axes = {{"memory_span", "1, 2"}};
  own.form.seeds = "2";
  own.form.ticks = "60";
  model->sweeps.run(work());
  ASSERT_TRUE(eventually([&] {
    settle();
    model->sweeps.refresh();
    return own.job && !own.job->is_running();
  }));
  EXPECT_EQ(own.job->results().rows.at(3).metrics.back(), 2);
  EXPECT_EQ(own.job->results().text(),
            sandpit({"sweep", scene, "--vary", "memory_span=1,2", "--seeds", "2", "--ticks", "60"}).out);
}

TEST_F(KeptWork, AForksOriginalSurvivesASwitchACrashAndAReload) {
  visit("swarm");
  go_to(2);
  fork();
  act([&] { work().set_param(index_of_param(work().info.params, "speed"), 9.0, 0); });
  go_to(6);
  save_as(home / "fork.json");
  const std::uint64_t original = work().frame->original->world->hash();
  ASSERT_NE(original, work().frame->world->hash());
  const std::vector<Then> upsets{[&] { visit("astar"); }, [&] { crash_and_recover(); }, [&] { reload(); }};
  for (const Then& upset : upsets) {
    upset();
    visit("swarm");
    ASSERT_TRUE(work().is_forked());
    EXPECT_EQ(work().frame->original->world->hash(), original);
    EXPECT_FALSE(work().is_unsaved()) << "the fork itself was saved";
  }
  act([&] { work().session.post(&Engine::find_first_difference); });
  EXPECT_TRUE(eventually([&] {
    settle();
    return work().frame->world->tick() == 3;
  }));

  act([&] { work().session.post(&Engine::end_fork); });
  autosave();
  restart();
  model->autosaves.offer_recovery();
  EXPECT_EQ(question(), "") << "nothing is left to keep";
}

TEST_F(KeptWork, ReplacingOrQuittingAsksAboutAForksOriginal) {
  visit("swarm");
  fork();
  open("swarm");
  EXPECT_TRUE(has_text(question(), "original is not saved"));
  answer("Cancel");
  bool may_quit = false;
  model->saver.ask_before_quitting([&may_quit] { may_quit = true; });
  EXPECT_TRUE(has_text(question(), "original of the fork"));
  answer("Save all");
  answer(home / "original.json");
  EXPECT_TRUE(may_quit);
  EXPECT_TRUE(io::file_exists(home / "original.json"));
  open("swarm");
  EXPECT_EQ(question(), "");
}

TEST_F(KeptWork, EndingAForkAsksAboutItsOriginal) {
  visit("swarm");
  fork();
  act([&] { model->saver.end_fork(work()); });
  answer("Cancel");
  EXPECT_TRUE(work().is_forked());
  act([&] { model->saver.end_fork(work()); });
  answer("Save");
  answer(home / "original.json");
  settle();
  EXPECT_FALSE(work().is_forked());
  EXPECT_TRUE(io::file_exists(home / "original.json"));
}

TEST_F(KeptWork, NoExportReplacesAnOpenScenesFile) {
  visit("mingle");
  save_as(home / "scene.json");
  const std::string saved = io::read_file(home / "scene.json");
  act([&] { model->tree_files.save(work()); });
  answer(home / "scene.json");
  EXPECT_TRUE(has_text(question(), "a scene that is open"));
  answer("Cancel");
  EXPECT_EQ(io::read_file(home / "scene.json"), saved);
}

TEST_F(KeptWork, AMistakeInTheFormDoesNotStopTheResultsFromBeingSaved) {
  run_sweep();
  sweep().form.seeds = "half typed";
  bool may_quit = false;
  model->saver.ask_before_quitting([&may_quit] { may_quit = true; });
  answer("Save all");
  answer("Go on without it");
  answer(home / "rows.csv");
  EXPECT_TRUE(may_quit);
  EXPECT_EQ(io::read_file(home / "rows.csv"), sweep().job->results().text());
}

TEST_F(KeptWork, AMatchDoesNotEndAFork) {
  Engine engine(document_of("space-monster"), 1 << 20);
  engine.fork();
  EXPECT_TRUE(has_text(error_of([&] { engine.start_match({.hosts = true}); }), "End the fork"));
  EXPECT_TRUE(engine.original());
}

TEST_F(KeptWork, ASweepSurvivesASwitchAnotherDocumentACrashAndAReload) {
  run_sweep();
  const std::string rows = sweep().job->results().text();
  ASSERT_EQ(sweep().job->results().rows.size(), 4U);
  sweep().form.seeds = "half typed";
  const std::vector<Then> upsets{[&] { visit("astar"); }, [&] { open("swarm"); },
                                 [&] { crash_and_recover(); }, [&] { reload(); }};
  for (const Then& upset : upsets) {
    upset();
    ASSERT_TRUE(sweep().job);
    EXPECT_EQ(sweep().job->results().text(), rows);
    EXPECT_EQ(sweep().form.seeds, "half typed");
    EXPECT_EQ(sweep().form.axes.at(0).second, "2, 5");
  }
}

TEST_F(KeptWork, ASweepThatWasCutOffIsResumedToTheSameRows) {
  run_sweep();
  const lab::Results whole = sweep().job->results();
  lab::Results half = whole;
  half.rows.resize(2);
  sweep().job = std::make_unique<SweepJob>(lab::Experiment(sweep().job->experiment()), half, model->mailbox);
  crash_and_recover();
  ASSERT_TRUE(sweep().job->can_resume());
  sweep().job->resume();
  await_sweep();
  EXPECT_EQ(sweep().job->results().text(), whole.text());
}

TEST_F(KeptWork, QuittingOrAnotherExperimentAsksAboutASweep) {
  run_sweep();
  model->sweeps.replace_form({&work().scene});
  answer("Cancel");
  EXPECT_EQ(sweep().form.seeds, "2");
  int quits = 0;
  model->saver.ask_before_quitting([&quits] { ++quits; });
  EXPECT_TRUE(has_text(question(), "results of the sweep"));
  answer("Save all");
  answer(home / "experiment.json");
  EXPECT_EQ(quits, 0);
  answer(home / "rows.csv");
  EXPECT_EQ(quits, 1);
  EXPECT_EQ(sandpit({"sweep", home / "experiment.json"}).out, io::read_file(home / "rows.csv"));
  model->saver.ask_before_quitting([&quits] { ++quits; });
  EXPECT_EQ(quits, 2);
}

TEST_F(KeptWork, ADraftComesBackUnappliedAfterACrashOrAReload) {
  open(home.write("rules.lua", "-- one\n"));
  save_as(home / "scene.json");
  const std::vector<Then> upsets{[&] { crash_and_recover(); }, [&] { reload(); }};
  for (const Then& upset : upsets) {
    const std::string draft = work().scripts.text() + "if half";
    type(draft.c_str());
    upset();
    visit("astar");
    visit("playground");
    EXPECT_EQ(work().scripts.text(), draft);
    EXPECT_EQ(work().scripts.all().text_at("rules"), "-- one\n");
    EXPECT_TRUE(work().is_unsaved());
  }
  save();
  EXPECT_EQ(io::read_file(home / "rules.lua"), "-- one\nif halfif half")
      << "the script's file is remembered too";
}

TEST_F(KeptWork, ADraftOutlastsASwitchAndTheReloadOfAFile) {
  open(home.write("other.lua", "-- other\n"));
  open(home.write("rules.lua", "-- one\n"));
  const auto type_until = [this](const std::function<bool()>& condition) {
    return eventually([&] {
      type("-- mine");
      model->mailbox.deliver();
      model->documents.refresh();
      return condition();
    });
  };
  home.write("other.lua", "-- changed\n");
  ASSERT_TRUE(type_until([&] { return work().scripts.all().text_at("other") == "-- changed\n"; }));
  EXPECT_EQ(work().scripts.name(), "rules");
  EXPECT_EQ(work().scripts.all().text_at("rules"), "-- one\n");

  home.write("rules.lua", "-- theirs\n");
  ASSERT_TRUE(type_until([&] { return !asked.open.empty(); }));
  answer("Keep mine");
  visit("swarm");
  visit("playground");
  EXPECT_EQ(work().scripts.text(), "-- mine");
}

TEST_F(KeptWork, AnAutosaveOfRelease2IsOfferedWithItsTime) {
  std::filesystem::create_directories(home / "autosaves/editor-old");
  const std::string tree = home.write("guard.xml", guard_xml);
  const std::string autosave = home.write("autosaves/editor-old/tree-lab.json",
                                          R"({"format": "sandpit.scene", "version": 1, "scene": "tree-lab",
                     "trees": {"main": {"root": {"type": "AlwaysSuccess", "name": "kept"}}}})");
  home.write(
      "autosaves/editor-old/tree-lab.json.files",
      cat(R"({"scene": {"path": "", "version": ["0", "0", "0", "0"]}, "map": null, "trees": {"main": {"path": ")",
          tree, R"(", "version": ["1", "2", "3", "4"]}}})"));
  const std::chrono::sys_seconds then{std::chrono::seconds(1'700'000'000)};
  std::filesystem::last_write_time(autosave, std::chrono::file_clock::from_sys(then));
  restart();
  model->autosaves.offer_recovery();
  EXPECT_TRUE(has_text(question(), platform::local_time_text(then, "%d November 2023, at %H:%M")));
  answer("Recover");
  EXPECT_EQ(work().trees.root().name, "kept");
  EXPECT_EQ(work().file(), tree);
  EXPECT_TRUE(work().is_unsaved());
}

TEST_F(KeptWork, ADamagedSideFileCostsOnlyItselfAndIsNotThrownAway) {
  run_sweep();
  fork();
  autosave();
  const std::string damaged =
      std::filesystem::directory_iterator(home / "autosaves")->path() / "swarm.json.original";
  io::write_file(damaged, "{");
  restart();
  model->autosaves.offer_recovery();
  answer("Recover");
  EXPECT_EQ(sweep().job->results().rows.size(), 4U);
  EXPECT_TRUE(io::file_exists(damaged));
}

}  // namespace
}  // namespace sandpit::test
