#include <map>

#include "app/editor/model/engine.hpp"
#include "sandpit/core/bt/branches.hpp"
#include "sandpit/core/lab/plain_differences.hpp"
#include "tests/support/level.hpp"
#include "tests/support/support.hpp"

/// The sentence on an agent, its lane, and what a fork says of it.
namespace sandpit::test {
namespace {

using app::editor::Engine;
using app::editor::Lane;
using Kind = sim::Incident::Kind;

/// One branch gives the orders, and the other obeys them. All its leaves are plain Waits.
constexpr const char* soldier = R"({"type": "Parallel", "children": [
  {"type": "Sequence", "children": [
    {"type": "Wait", "params": {"seconds": 1}}, {"type": "Script", "params": {"code": "role := 'suppress'"}},
    {"type": "Wait", "params": {"seconds": 100}}]},
  {"type": "KeepRunningUntilFailure", "children": [{"type": "ForceSuccess", "children": [
    {"type": "ReactiveFallback", "children": [
      {"type": "Sequence", "name": "Reload", "children": [
        {"type": "Heard"}, {"type": "Wait", "params": {"seconds": 1}}]},
      {"type": "Switch2", "params": {"variable": "{role}", "case_1": "flank", "case_2": "suppress"}, "children": [
        {"type": "Wait", "name": "Flank", "params": {"seconds": 100}},
        {"type": "Sequence", "name": "Suppress", "children": [
          {"type": "Wait", "params": {"seconds": 0.3}}, {"type": "Wait", "params": {"seconds": 0.4}}]},
        {"type": "Wait", "name": "Hold", "params": {"seconds": 100}}]}]}]}]}]})";

constexpr const char* fighter = R"({"type": "ReactiveFallback", "children": [
  {"type": "Sequence", "name": "Fight", "children": [
    {"type": "CanSee"}, {"type": "Signal"}, {"type": "Chase"}, {"type": "Attack", "params": {"damage": 100}}]},
  {"type": "Idle", "name": "Rest"}]})";

sim::Document squad() {
  return Level(Map(12, 6)).tree("Soldier", soldier).agent("bravo", {2, 2}, "Soldier").document();
}

sim::Document duel() {
  return Level(Map(12, 6))
      .tree("Fighter", fighter)
      .agent("ann", {2, 2}, "Fighter")
      .agent("bob", {7, 2}, "", R"("team": 2)")
      .document();
}

int id_of(sim::Timeline& timeline, std::string_view name) {
  return find_named("thing", name, timeline.world().things(timeline.scratch()))->agent;
}

sim::Picture::Notice sentence_on(sim::Timeline& timeline, std::string_view name) {
  const sim::View view{.selection = sim::Selection{{}, id_of(timeline, name)}};
  return timeline.world().draw(view, timeline.scratch()).notices.at(0);
}

void catch_up(Engine& engine) {
  while (engine.seconds_until_due() == 0.0) engine.advance([] { return false; });
}

/// As the timeline has it, once it has filled in.
app::editor::Activity activity_of(Engine& engine, const app::editor::Watch& watch) {
  engine.watch_activity(watch);
  catch_up(engine);
  return engine.frame({}).activity;
}

Names spans_of(const Lane& lane) {
  Names spans;
  for (const Lane::Branch& branch : lane.branches) spans.push_back(cat(*branch.text, " ", branch.from));
  return spans;
}

TEST(Why, TheSentenceNamesTheUsersBranchAndTheKeyThatChoseIt) {
  sim::Timeline timeline(squad());
  timeline.seek(30);
  EXPECT_EQ(sentence_on(timeline, "bravo").text, "bravo is in Hold, since role is not set.");
  timeline.seek(181);
  const sim::Picture::Notice notice = sentence_on(timeline, "bravo");
  EXPECT_EQ(notice.text, "bravo is in Suppress, since role became suppress 2 s ago.");
  const sim::NodeLink link = notice.link.value_or(sim::NodeLink{});
  EXPECT_EQ(link.tick, 61);
  EXPECT_EQ(bt::label_of(timeline.world().forest()->trees.at(timeline.world().forest()->index_of("Soldier")),
                         link.step),
            "Switch2");

  sim::Timeline reopened(reloaded(timeline.snapshot()));
  EXPECT_EQ(sentence_on(reopened, "bravo").text, notice.text);
}

TEST(Why, AnEditThatHaltsTheBranchIsTheCauseOfTheNext) {
  sim::Timeline timeline(duel());
  timeline.seek(40);
  ASSERT_TRUE(has_text(sentence_on(timeline, "ann").text, "ann is in Fight, since CanSee succeeded"));
  const auto edit_to = [&timeline](const std::string& root) {
    timeline.append(event_of(timeline.world().info(),
                             cat(R"({"type": "tree", "name": "Fighter", "tree": {"root": )", root, "}}")));
  };
  edit_to(replaced(fighter, "Rest", "Sleep"));
  EXPECT_TRUE(has_text(sentence_on(timeline, "ann").text, "ann is in Fight, since CanSee succeeded"));
  edit_to(replaced(fighter, R"("name": "Fight")", R"("name": "Fight", "disabled": true)"));
  EXPECT_EQ(sentence_on(timeline, "ann").text,
            "ann was halted by an edit, and chooses anew on the next tick.");
  timeline.step();
  EXPECT_EQ(sentence_on(timeline, "ann").text, "ann is in Rest, since its tree was edited just now.");
}

TEST(Why, ALaneShowsNamedBranchesAndFillsInAfterReopening) {
  Engine played(squad(), sim::default_keyframe_budget);
  const int bravo = id_of(played.timeline(), "bravo");
  const app::editor::Watch watch{
      {bravo},
      {{bravo, "role"}},
      "Soldierroot/KeepRunningUntilFailure/ForceSuccess/ReactiveFallback/Switch2/Hold"};
  played.watch_activity(watch);
  played.step_by(200);
  const app::editor::Activity live = activity_of(played, watch);
  EXPECT_EQ(spans_of(live.lanes.at(0)), (Names{"Hold 1", "Suppress 61"}));
  EXPECT_EQ(live.last_run, 60);
  ASSERT_EQ(live.plots.at(0).samples.size(), 1U);
  EXPECT_EQ(live.plots[0].samples[0].from, 61);

  Engine reopened(reloaded(played.timeline().snapshot()), sim::default_keyframe_budget);
  const app::editor::Activity filled = activity_of(reopened, watch);
  EXPECT_EQ(spans_of(filled.lanes.at(0)), spans_of(live.lanes[0]));
  EXPECT_EQ(filled.last_run, 60);
  EXPECT_EQ(filled.filled_to, std::nullopt);
}

TEST(Why, ALaneMarksWhatHappenedAndFollowsAnEditAndItsUndo) {
  Engine engine(duel(), sim::default_keyframe_budget);
  const app::editor::Watch watch{{id_of(engine.timeline(), "ann"), id_of(engine.timeline(), "bob")}};
  const auto marks_at_the_end = [&](std::size_t lane) {
    engine.seek(300);
    const app::editor::Activity activity = activity_of(engine, watch);
    std::map<std::string, Kind> marks;
    for (const Lane::Mark& mark : activity.lanes.at(lane).marks) marks[*mark.text] = mark.kind;
    return marks;
  };
  const std::map<std::string, Kind> whole_fight{{"Sees bob", Kind::sighting},
                                                {"Signals help", Kind::signal},
                                                {"Strikes bob", Kind::blow},
                                                {"Kills bob", Kind::blow}};
  EXPECT_EQ(marks_at_the_end(0), whole_fight);
  EXPECT_EQ(marks_at_the_end(1).at("Is killed by ann"), Kind::death);

  engine.seek(1);
  catch_up(engine);
  engine.edit(sim::command("delete", {{"name", "bob"}}), 0);
  EXPECT_TRUE(marks_at_the_end(0).empty());
  engine.undo();
  EXPECT_EQ(marks_at_the_end(0), whole_fight);
}

TEST(Why, ABreakpointStopsWhereItsNodeIsHalted) {
  sim::Document document = squad();
  document.marks.breakpoints = {{"Soldier",
                                 "root/KeepRunningUntilFailure/ForceSuccess/ReactiveFallback/Switch2/Hold",
                                 bt::Breakpoint::On::halt}};
  Engine engine(reloaded(document), sim::default_keyframe_budget);
  engine.run_on();
  while (engine.seconds_until_due() && engine.timeline().tick() < 500) engine.advance([] { return false; });
  EXPECT_EQ(engine.timeline().tick(), 61);
}

TEST(Why, WhatIfSpeaksOfTheAgentsGoalInRoundNumbers) {
  const auto walker = [](const char* to) {
    return Level(Map(12, 6))
        .tree("T", cat(R"({"type": "GoTo", "params": {"to": )", to, "}}"))
        .agent("guard", {2, 2}, "T")
        .document();
  };
  sim::Timeline one(walker("[9.123456, 3]"));
  sim::Timeline other(walker("[9.125678, 3]"));
  one.seek(30);
  other.seek(30);
  std::map<std::string, Names> said;
  for (const lab::Difference& difference : lab::differing_fields(one.world(), other.world())) {
    const lab::PlainDifference plain = lab::in_plain_words(difference, one.world());
    said[plain.subject] = {plain.a, plain.b};
    EXPECT_NE(plain.a, plain.b) << plain.subject;
    EXPECT_EQ(plain.subject.find_first_of("[._"), std::string::npos) << plain.subject;
  }
  EXPECT_EQ(said["guard's goal"], (Names{"9.12, 3", "9.13, 3"}));
}

}  // namespace
}  // namespace sandpit::test
