#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/episode.hpp"
#include "tests/lab/cases.hpp"
#include "tests/support/level.hpp"

/// A variant runs what was asked for, whatever was done to its scene before the save.
namespace sandpit::test {
namespace {

std::string go_to(Cell goal) {
  return cat(R"({"type": "GoTo", "params": {"to": [)", goal.x, ",", goal.y, "]}}");
}
Value tree_of(const std::string& root) { return Value::Object{{"root", io::parse_json(root)}}; }

std::string pace_script(int factor) {
  return cat("sandpit.param{name = 'pace', default = 1, min = 1, max = 3}\n",
             "sandpit.on_tick(function(w) w.agent('ann').speed = w.params.pace * ", factor, " end)");
}

/// What a run starts with.
struct Recipe {
  Cell anns_goal;
  Cell bobs_goal;
  int factor = 1;
  int pace = 1;

  Level level() const {
    return Level(Map(12, 12))
        .tree("A", go_to(anns_goal))
        .tree("B", go_to(bobs_goal))
        .script(pace_script(factor))
        .agent("ann", {0, 0}, "A")
        .agent("bob", {11, 11}, "B");
  }
  sim::Document document() const {
    sim::Document plain = level().document();
    plain.set_param("pace", pace);
    return plain;
  }
};

std::uint64_t hash_at(sim::Document document, sim::Tick tick) {
  document.tick = tick;
  return sim::Timeline(std::move(document)).world().hash();
}

// The oracle is the document that one would write by hand, with no edits in it.
TEST(Overrides, HoldForTheWholeRunAndTheRestIsInItsNewestForm) {
  for_seeds(amount(40, 1000), [](Random& random) {
    const Map map(12, 12);
    Recipe newest{random_cell(random, map), random_cell(random, map)};
    Level edited = newest.level();
    for (int tick = 1; tick <= 12; ++tick) {
      const auto add = [&](Value event) {
        event.set("tick", tick);
        edited.event(std::move(event));
      };
      if (random.chance(0.2)) {
        newest.anns_goal = random_cell(random, map);
        add(sim::command("tree", {{"name", "A"}, {"tree", tree_of(go_to(newest.anns_goal))}}));
      }
      if (random.chance(0.2)) {
        newest.bobs_goal = random_cell(random, map);
        add(sim::command("tree", {{"name", "B"}, {"tree", tree_of(go_to(newest.bobs_goal))}}));
      }
      if (random.chance(0.2))
        add(sim::command("script", {{"name", "main"}, {"source", pace_script(++newest.factor)}}));
      if (random.chance(0.2)) add(sim::set_command("pace", 3));
    }
    sim::Timeline played(edited.document());
    played.seek(random.chance(0.5) ? 6 : 20);

    newest.pace = 2;
    sim::Overrides overrides{.restarts = true, .params = {{"pace", newest.pace}}};
    if (random.chance(0.5)) {
      newest.anns_goal = random_cell(random, map);
      overrides.trees = {{"A", tree_of(go_to(newest.anns_goal))}};
    }
    if (random.chance(0.5)) {
      newest.factor = 1;
      overrides.scripts = {{"main", pace_script(newest.factor)}};
    }
    const sim::Document variant = reloaded(played.snapshot()).with(overrides);
    EXPECT_EQ(hash_at(variant, 30), hash_at(newest.document(), 30));
    EXPECT_EQ(hash_at(reloaded(variant), 30), hash_at(newest.document(), 30));
  });
}

TEST(Overrides, ASliderThatWasMovedDoesNotUndoASweep) {
  const Outcome outcome =
      sandpit({"sweep", lab_case("slider-moved.json"), "--vary", "d=1,2,3", "--ticks", "60"});
  EXPECT_EQ(metric_column(outcome.out, "v"), (Names{"1", "2", "3"}));
  const auto only_run = [](const Names& options) {
    Names arguments{"sweep", lab_case("slider-moved.json"), "--ticks", "60"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return metric_column(sandpit(arguments).out, "v").at(0);
  };
  EXPECT_EQ(only_run({"--set", "d=4"}), "4");
  EXPECT_EQ(only_run({}), "7");
}

TEST(Overrides, AnOptionTakesThePlaceOfAnExperimentsAxis) {
  const TemporaryFolder folder;
  const Names sweep{"sweep", lab_case("slider-moved.json"), "--vary", "d=1,2,3", "--ticks", "2"};
  const auto with = [&sweep](const char* option, const std::string& value) {
    Names arguments = sweep;
    arguments.insert(arguments.end(), {option, value});
    return sandpit(arguments);
  };
  with("--save", folder / "experiment.json");
  EXPECT_EQ(metric_column(sandpit({"sweep", folder / "experiment.json", "--set", "d=5"}).out, "v"),
            Names{"5"});
  EXPECT_TRUE(has_text(with("--set", "d=5").err, "give it or vary it"));
}

TEST(Overrides, AnEpisodeHasTheNewestCodeToo) {
  const std::string task = "sandpit.task{reward = function() return 1 end}";
  const sim::Document edited =
      Recipe{}
          .level()
          .event(sim::command("script", {{"tick", 9}, {"name", "task"}, {"source", task}}))
          .event(sim::command("tree", {{"tick", 9}, {"name", "B"}, {"tree", tree_of(go_to({5, 5}))}}))
          .document();
  const sim::Document plain = Recipe{.bobs_goal = {5, 5}}.level().script(task, "task").document();
  EXPECT_EQ(hash_at(sim::Task(edited, {"ann"}, 1, 30).start, 30), hash_at(plain, 30));
}

TEST(Overrides, ATreeThatWasEditedDoesNotStandInForTheOneHandedIn) {
  const TemporaryFolder folder;
  const Names check{"check", lab_case("check-tree-edited.json"), "--failures", folder / "failed"};
  EXPECT_EQ(sandpit(check).code, 0);
  Names idle = check;
  idle.insert(idle.end(), {"--tree", "Guard=" + lab_case("idle-tree.json")});
  const Outcome outcome = sandpit(idle);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has_text(outcome.out, "0 of 2 passed"));
}

TEST(Overrides, FromASavedTickTheyHoldToTheEnd) {
  sim::Timeline played(Recipe{}.level().event("set", R"("tick": 9, "name": "pace", "value": 3)").document());
  played.seek(5);
  sim::Timeline variant(played.snapshot().with({.params = {{"pace", 2}}}));
  variant.seek(20);
  EXPECT_EQ(variant.world().params().back(), Value(2));
  variant.seek(4);
  EXPECT_EQ(variant.world().params().back(), Value(1));
}

TEST(Overrides, AnotherMapDoesNotGetTheWallsThatWerePaintedOnTheFirst) {
  const Map other(14, 14);
  const sim::Document painted = Recipe{}
                                    .level()
                                    .event("paint", R"("cells": [[5, 5]])")
                                    .event("paint", R"("tick": 3, "cells": [[6, 6]])")
                                    .document();
  sim::Timeline variant(painted.with({.level = sim::Level{other}}));
  variant.seek(5);
  EXPECT_EQ(variant.world().map(), other);
  EXPECT_EQ(agents_of(variant).size(), 2U);
}

TEST(Overrides, RowsInWhichTheSliderWonAreNotTakenForThisSweeps) {
  const TemporaryFolder folder;
  const std::string old_rows = io::read_file(lab_case("old-slider-moved.csv"));
  const Outcome outcome = sandpit({"sweep", lab_case("slider-moved.json"), "--vary", "d=1,2,3", "--ticks",
                                   "60", "--out", folder.write("rows.csv", old_rows)});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has_text(outcome.err, "different sweep"));
  EXPECT_EQ(io::read_file(folder / "rows.csv"), old_rows);
}

}  // namespace
}  // namespace sandpit::test
