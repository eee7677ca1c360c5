#include <thread>

#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/record/sandpit_record.h"  // A game may well include both headers.
#include "tests/c_api/game.hpp"

namespace sandpit::test {
namespace {

const std::string tutorial_guard = source_path("examples/playground/guard.json");

sim::Document preset_document(const std::string& name) {
  return catalog().preset(catalog().scene("playground"), name);
}

std::uint64_t hash_after(const sim::Document& document, int ticks) {
  sim::Timeline timeline(document, {}, 0);
  timeline.seek(timeline.tick() + ticks);
  return timeline.world().hash();
}

TEST(CWorld, EachPresetHasTheHashOfARun) {
  const TemporaryFolder folder;
  for (const std::string& preset : playground_presets()) {
    sim::save_scene(preset_document(preset), folder / "scene.json");
    const Game by_name(preset);
    const Game from_file(folder / "scene.json");
    by_name.step(90);
    for (int tick = 0; tick < 90; ++tick) from_file.step();
    EXPECT_EQ(by_name.hash(), hash_after(preset_document(preset), 90)) << preset;
    EXPECT_EQ(from_file.hash(), by_name.hash()) << preset;
    EXPECT_EQ(from_file.log, "");
  }
}

TEST(CWorld, ASaveGoesOnWithItsLaterEventsOrStartsAgainWithoutItsPlay) {
  Level level(Map(20, 10));
  level.tree("T", R"({"type": "Wander"})").agent("ann", {2, 2}, "T", R"("player": true)");
  level.event("steer", R"("tick": 5, "direction": [1, 0])")
      .event("spawn", R"("tick": 10, "name": "bob", "at": [9, 5], "tree": "T")");
  level.event("paint", R"("tick": 40, "cells": [[12, 2]])");
  sim::Timeline timeline(level.document());
  timeline.seek(20);
  const TemporaryFolder folder;
  sim::save_scene(timeline.snapshot(), folder / "scene.json");

  const Game continued(folder / "scene.json");
  EXPECT_EQ(sandpit_tick(continued), 20);
  continued.step(60);
  EXPECT_EQ(continued.hash(), hash_after(timeline.snapshot(), 60));

  const Game restarted(folder / "scene.json", {.restart = 1});
  EXPECT_EQ(sandpit_tick(restarted), 0);
  EXPECT_EQ(restarted.position(restarted.agent("bob")), (Vec2{9, 5}));
  restarted.step(45);
  EXPECT_STRNE(restarted.info(restarted.agent("ann")).state, "controlled");
  EXPECT_EQ(sandpit_get_cell(restarted, 12, 2), 0);
}

TEST(CWorld, ASeedTakesThePlaceOfTheScenes) {
  const Game game("evacuation", {.seed = 7});
  game.step(5);
  EXPECT_EQ(game.hash(), hash_after(preset_document("evacuation").with({.seed = 7}), 5));
}

TEST(CWorld, ScenesOfEarlierReleasesOpen) {
  for (const char* name :
       {"scene-v2-playground.json", "scene-v3-playground.json", "scene-v3-playground-state-2.json"}) {
    const std::string path = source_path(cat("tests/fixtures/", name));
    Warnings warnings;
    const Game game(path);
    game.step(30);
    EXPECT_EQ(game.hash(), hash_after(catalog().load_document(path, warnings), 30)) << name;
  }
}

TEST(CWorld, AFileThatCannotBeOpenedIsNamedWithItsFault) {
  const TemporaryFolder folder;
  const auto refusal = [](const std::string& file, sandpit_options options = {}) {
    return error_of([&] { Game(file, options); });
  };
  EXPECT_TRUE(has_text(refusal(folder / "none.json"), "none.json"));
  EXPECT_TRUE(has_text(refusal(folder.write("cut.json", "{\n\"format\": ")), "cut.json: line 2"));
  EXPECT_TRUE(has_text(refusal(source_path("tests/fixtures/scene-v1-mingle.json")), "only a playground"));
  EXPECT_TRUE(has_text(refusal(source_path("tests/fixtures/tree-v1.json")), "brains alone"));
  EXPECT_TRUE(has_text(refusal(tutorial_guard, {.cell_size = -1}), "cell_size"));
  EXPECT_TRUE(has_text(error_of([] { Game(Level(Map(4, 4)).script("oops(")); }), "line 1"));
}

TEST(CWorld, NullAndStaleHandlesAreRefused) {
  sandpit_world* closed = sandpit_open("empty", nullptr);
  sandpit_close(closed);
  const Game next("empty");  // It may well lie at the same address.
  for (sandpit_world* world : {closed, static_cast<sandpit_world*>(nullptr)}) {
    EXPECT_EQ(sandpit_step(world, 1), SANDPIT_BAD_HANDLE);
    EXPECT_TRUE(has_text(sandpit_error(), world == closed ? "closed" : "NULL"));
    EXPECT_EQ(sandpit_hash(world), 0U);
    EXPECT_EQ(sandpit_find_agent(world, "x"), -1);
    EXPECT_TRUE(std::isnan(sandpit_agent_position(world, 0).x));
    EXPECT_EQ(sandpit_snapshot(world, nullptr, 0), 0U);
    sandpit_close(world);
  }
  EXPECT_EQ(sandpit_tick(next), 0);
}

TEST(CWorld, BadArgumentsAreRefusedAndChangeNothing) {
  const Game game(tutorial_guard);
  const int gone = game.agent("intruder");
  ASSERT_OK(sandpit_remove_agent(game, gone));
  const std::uint64_t before = game.hash();
  sandpit_agent_options too_wide{};
  sandpit_default_agent(game, &too_wide);
  too_wide.radius = 99;
  const std::array<std::uint8_t, 1> bad_cell{10};
  for (const int status : {sandpit_step(game, -1),
                           sandpit_move_agent(game, gone, {}, {}),
                           sandpit_move_agent(game, 0, {NAN, 0}, {}),
                           sandpit_move_agent(game, 0, {1e5, 0}, {}),
                           sandpit_move_agent(game, 0, {}, {0, INFINITY}),
                           sandpit_restore(game, nullptr, 9),
                           sandpit_get_agent(game, 0, nullptr),
                           sandpit_set_key(game, 0, nullptr, {}),
                           sandpit_set_key(game, 0, "k", sandpit_of_text("\xFF")),
                           sandpit_set_key(game, 0, "k", {.type = 77}),
                           sandpit_set_key(game, 0, "$none", {}),
                           sandpit_set_cell(game, 400, 0, 1),
                           sandpit_set_cell(game, 0, 0, 10),
                           sandpit_set_map(game, 1, 1, bad_cell.data()),
                           sandpit_set_door(game, "none", 0),
                           sandpit_face(game, 0, {}),
                           sandpit_set_parameter(game, "memory_span", sandpit_of_number(-1)),
                           sandpit_apply(game, "{"),
                           sandpit_think(game, 0, 0.1, nullptr),
                           sandpit_remove_agent(game, gone)})
    EXPECT_EQ(status, SANDPIT_BAD_INPUT);
  EXPECT_EQ(sandpit_spawn(game, &too_wide), -1);
  EXPECT_EQ(sandpit_list_agents(game, nullptr, 3), -1);
  EXPECT_EQ(sandpit_snapshot(game, nullptr, 1'000'000), 0U);
  EXPECT_EQ(game.agent("gaurd"), -1);
  EXPECT_TRUE(has_text(sandpit_error(), R"(did you mean "guard")"));
  EXPECT_EQ(game.hash(), before);
}

TEST(CWorld, AScriptsErrorHoldsTheWorldUntilItIsMended) {
  Game game(Level(Map(8, 8)).script(
      "sandpit.on_tick(function(w) print('tick', w.tick) if w.tick == 2 then error('no') end end)"));
  EXPECT_EQ(sandpit_step(game, 9), SANDPIT_SCRIPT_ERROR);
  EXPECT_TRUE(has_text(sandpit_error(), "line 1, tick 2"));
  EXPECT_EQ(sandpit_step(game, 1), SANDPIT_SCRIPT_ERROR);
  EXPECT_EQ(game.log, "tick  1\ntick  2\n");
  ASSERT_OK(sandpit_apply(game, R"({"type": "script", "name": "main", "source": ""})"));
  game.step();
  EXPECT_EQ(sandpit_tick(game), 3);
}

TEST(CWorld, ThreadsEachRunAWorldOfTheirOwn) {
  const std::uint64_t alone = hash_after(preset_document("stealth"), 30);
  std::vector<std::jthread> threads(3);
  for (std::jthread& thread : threads) {
    thread = std::jthread([alone] {
      EXPECT_STREQ(sandpit_error(), "");
      const Game game("stealth");
      game.step(10);
      const std::string snapshot = game.snapshot();
      game.step(5);
      EXPECT_OK(game.restore(snapshot));
      game.step(20);
      EXPECT_EQ(game.hash(), alone);
      EXPECT_EQ(game.agent("nobody"), -1);
    });
  }
}

TEST(CWorld, UnitsChangeWhatIsSaidAndNotWhatHappens) {
  const sandpit_options units{.cell_size = 32, .origin = {16, 640}, .y_is_up = 1};
  const auto in_units = [](Vec2 cells) { return Vec2{16 + 32 * cells.x, 640 - 32 * cells.y}; };
  const Game plain(tutorial_guard);
  const Game scaled(tutorial_guard, units);
  for (int tick = 0; tick < 100; ++tick) {
    const Vec2 at{14 - tick / 32.0, 7};
    sandpit_move_agent(plain, 1, c_vec(at), {-2, 0.5});
    sandpit_move_agent(scaled, 1, c_vec(in_units(at)), {-64, -16});
    plain.step();
    scaled.step();
  }
  EXPECT_EQ(scaled.hash(), plain.hash());
  EXPECT_EQ(scaled.position(0), in_units(plain.position(0)));
  EXPECT_EQ(scaled.info(0).radius, 32 * plain.info(0).radius);
  EXPECT_EQ(scaled.info(0).facing.y, -plain.info(0).facing.y);
  ASSERT_OK(sandpit_set_key(scaled, 0, "place", sandpit_of_point(48, 576)));
  ASSERT_OK(sandpit_set_key(plain, 0, "place", sandpit_of_point(1, 2)));
  EXPECT_EQ(scaled.hash(), plain.hash());
  EXPECT_EQ(scaled.key(0, "place").y, 576);
}

TEST(CWorld, ParametersPropertiesMetricsAndThings) {
  const Game game("stealth");
  sandpit_value caution{};
  ASSERT_OK(sandpit_set_parameter(game, "caution", sandpit_of_number(2)));
  ASSERT_OK(sandpit_get_parameter(game, "caution", &caution));
  EXPECT_EQ(caution.number, 2);
  ASSERT_OK(sandpit_set_property(game, "Ada", "speed", sandpit_of_number(5)));
  EXPECT_EQ(game.info(game.agent("Ada")).speed, 5);
  double agents = 0;
  ASSERT_OK(sandpit_get_metric(game, "agents", &agents));
  EXPECT_EQ(agents, sandpit_list_agents(game, nullptr, 0));
  std::vector<sandpit_thing> things(sandpit_list_things(game, nullptr, 0));
  sandpit_list_things(game, things.data(), static_cast<int>(things.size()));
  const sandpit_thing vault = *std::ranges::find(things, std::string_view("vault"), &sandpit_thing::name);
  EXPECT_EQ(vault.door_state, SANDPIT_DOOR_LOCKED);
  EXPECT_EQ(vec(vault.centre), (Vec2{39.5, 6}));
  EXPECT_EQ(vec(vault.size), (Vec2{2, 1}));
}

TEST(CWorld, ExportingAMapKeepsTheScenesWork) {
  const TemporaryFolder folder;
  const std::string path = folder / "scene.json";
  Level level(Map(12, 6));
  level.tree("T", R"({"type": "Idle"})")
      .agent("ann", {9, 2}, "T")
      .event("paint", R"("cells": [[1, 1], [2, 1]], "value": "5")");
  sim::Timeline timeline(level.document());
  timeline.seek(30);
  sim::save_scene(timeline.snapshot(), path);
  const std::string before = io::read_file(path);
  std::vector<std::uint8_t> cells(std::size_t{14} * 6, SANDPIT_ANY_FLOOR);
  cells[14 + 1] = 0;
  EXPECT_EQ(sandpit_export_map(path.c_str(), 4, 4, cells.data(), nullptr),
            SANDPIT_BAD_INPUT);  // Ann would be off it.
  EXPECT_EQ(io::read_file(path), before);

  ASSERT_OK(sandpit_export_map(path.c_str(), 14, 6, cells.data(), nullptr));
  const Game game(path);
  EXPECT_EQ(sandpit_get_cell(game, 1, 1), 0);
  EXPECT_EQ(sandpit_get_cell(game, 2, 1), 5);
  EXPECT_EQ(sandpit_get_cell(game, 13, 5), 1);
  EXPECT_STREQ(game.info(game.agent("ann")).tree, "T");
}

}  // namespace
}  // namespace sandpit::test
