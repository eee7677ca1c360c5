#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

/// A saved scene leads with the work, and what is changed in it by hand takes effect.
namespace sandpit::test {
namespace {

using sim::member_of;

/// As release 2 saved it, at tick 40. Ann's tree was Idle, and since tick 10 takes her east along the top
/// row.
std::string text_of_version_2() {
  return io::read_file(source_path("tests/fixtures/scene-v2-edited-in-play.json"));
}

sim::Document opened(const std::string& text, Warnings& warnings) {
  return sim::read_scene_at("scene.json", io::parse_json(text), catalog(), warnings);
}

sim::Document opened(const std::string& text) {
  Warnings warnings;
  return opened(text, warnings);
}

std::string saved_text(const sim::Document& document) { return io::json_text(sim::scene_value(document)); }

std::size_t occurrences(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(SavedScene, LeadsWithTheNewestWorkAndHoldsItOnce) {
  const std::string text = saved_text(opened(text_of_version_2()));
  const Value file = io::parse_json(text);
  EXPECT_EQ(file.at("version"), Value(3));
  EXPECT_EQ(file.as_object().at(3).first, "trees");
  EXPECT_EQ(file.at("trees").at("T").at("root").text_at("type"), "GoTo");
  EXPECT_EQ(file.at("scripts").at("rules").as_array().size(), 3U);
  EXPECT_EQ(occurrences(text, "GoTo"), 1U);
  EXPECT_EQ(occurrences(text, "math.random"), 1U);
  EXPECT_GT(text.find("Idle"), text.find("GoTo"));
  EXPECT_EQ(saved_text(opened(text)), text);
}

TEST(SavedScene, AnyHistoryOfCodeComesBackAsItWas) {
  for_seeds(amount(60, 2000), [](Random& random) {
    const auto pick = [&random](const Names& choices) { return choices.at(random.next() % choices.size()); };
    Level level = Level(Map(6, 6))
                      .tree("A", R"({"type": "Idle"})")
                      .tree("Kept", R"({"type": "Idle"})")
                      .agent("ann", {1, 1}, "A");
    if (random.chance(0.5)) level.script("-- 1\n", "a");
    for (int tick = 0; tick < 8; ++tick) {
      if (random.chance(0.5))
        level.event("tree",
                    cat(R"("tick": )", tick, R"(, "name": ")", pick({"A", "B"}), R"(", "tree": )",
                        pick({"null", R"({"root": {"type": "Idle"}})", R"({"root": {"type": "Wander"}})"})));
      if (random.chance(0.5))
        level.event("script", cat(R"("tick": )", tick, R"(, "name": ")", pick({"a", "b"}), R"(", "source": )",
                                  pick({"null", R"("")", R"("-- 1\n")", R"("-- 2\r\n\n--")"})));
    }
    sim::Timeline timeline(level.document());
    timeline.seek(static_cast<sim::Tick>(random.next() % 10));
    for (const sim::Document& document : {timeline.snapshot(), timeline.document()})
      EXPECT_EQ(io::json_line(sim::plain_scene_value(reloaded(document))),
                io::json_line(sim::plain_scene_value(document)));
  });
}

class HandEdits : public testing::TestWithParam<int> {
 protected:
  const std::string text = GetParam() == 2 ? text_of_version_2() : saved_text(opened(text_of_version_2()));
  sim::Timeline original{opened(text)};

  /// The first place where it stands is the one that a person would edit. What has taken effect must also
  /// last through another save.
  sim::Document edited(std::string_view old_part, std::string_view new_part) const {
    return reloaded(sim::Timeline(opened(replaced(text, old_part, new_part))).snapshot());
  }
};

TEST_P(HandEdits, NoneLeavesTheStateAsItWas) {
  Warnings warnings;
  const Value state = opened(text, warnings).saved.world->save();
  const Value saved = io::parse_json(text).at("state");
  const auto first_walker = [](const Value& of) {
    return of.at("cast").at("traffic").at("walkers").as_array().at(0);
  };
  EXPECT_EQ(first_walker(state).at("position"), first_walker(saved).at("position"));
  EXPECT_EQ(state.at("minds"), saved.at("minds"));
  if (GetParam() == 3) {
    EXPECT_EQ(hex_text(original.world().hash()), io::parse_json(text).text_at("hash"));
  }
  EXPECT_EQ(warnings, Warnings());
  EXPECT_EQ(original.document().marks.stop_when, "(lead == -1 or missing(lead))");
}

TEST_P(HandEdits, ToATreeActsFromTheSavedTick) {
  sim::Timeline timeline(edited("[7, 0]", "[0, 3]"));
  EXPECT_EQ(agent_named(timeline, "ann").position, agent_named(original, "ann").position);
  timeline.seek(400);
  EXPECT_LT(distance(agent_named(timeline, "ann").position, {0, 3}), 0.5);
  timeline.seek(39);
  original.seek(39);
  EXPECT_EQ(timeline.world().hash(), original.world().hash());
}

TEST_P(HandEdits, ToAScriptActsFromTheSavedTick) {
  sim::Timeline timeline(edited("return world.memory.draw", "return -world.memory.draw"));
  EXPECT_EQ(metric(timeline, "draw"), -metric(original, "draw"));
  timeline.seek(39);
  EXPECT_EQ(metric(timeline, "draw"), metric(original, "draw"));
}

TEST_P(HandEdits, ToTheMapTheSeedTheParametersOrTheEventsReplayTheRun) {
  sim::Timeline walled(edited(R"("........")", R"("...#....")"));
  EXPECT_FALSE(walled.world().map().is_open({3, 0}));
  EXPECT_GT(agent_named(walled, "ann").position.y, agent_named(original, "ann").position.y);

  sim::Timeline reseeded(edited(R"("seed": 1)", R"("seed": 2)"));
  sim::Document second = original.document().with({.restarts = true, .seed = 2});
  second.tick = 40;
  sim::Timeline expected(second);
  EXPECT_EQ(metric(reseeded, "draw"), metric(expected, "draw"));
  EXPECT_NE(metric(reseeded, "draw"), metric(original, "draw"));

  EXPECT_EQ(sim::Timeline(edited(R"("memory_span": 20)", R"("memory_span": 7)")).world().params().at(0),
            Value(7));

  sim::Timeline renamed(edited(R"("name": "ann")", R"("name": "bea")"));
  EXPECT_EQ(renamed.tick(), 40);
  EXPECT_EQ(agents_of(renamed).at(0).name, "bea");
}

TEST_P(HandEdits, ToTheStartAndTheCodeTogetherAreReplayedTogether) {
  const std::string both = replaced(replaced(text, R"("seed": 1)", R"("seed": 2)"), "[7, 0]", "[0, 3]");
  sim::Timeline timeline(opened(both));
  EXPECT_GT(agent_named(timeline, "ann").position.y, 0.5);
  EXPECT_TRUE(has_text(error_of([&] { opened(replaced(both, "GoTo", "GoToo")); }), "GoToo"));
}

TEST_P(HandEdits, AMisspeltParameterGetsAWarning) {
  Warnings warnings;
  opened(replaced(replaced(text, R"("seed": 1)", R"("seed": 2)"), "memory_span", "memory_spam"), warnings);
  EXPECT_TRUE(has_text(join(warnings), R"(did you mean "memory_span"?)"));
}

TEST_P(HandEdits, AMistakeInOneIsNamed) {
  EXPECT_TRUE(has_text(error_of([&] { edited("GoTo", "GoToo"); }), "GoToo"));
  EXPECT_TRUE(has_text(error_of([&] { edited("return world.memory.draw", "return return"); }), "line 2"));
}

INSTANTIATE_TEST_SUITE_P(Version, HandEdits, testing::Values(2, 3), testing::PrintToStringParamName());

TEST(SavedScene, ANameCanBeReplacedThroughoutTheFile) {
  sim::Timeline original(Level(Map(8, 4))
                             .tree("T", R"({"type": "GoTo", "params": {"to": "exit"}})")
                             .event("point", R"("name": "exit", "at": [7, 0])")
                             .agent("ann", {0, 0}, "T")
                             .document());
  original.seek(60);
  std::string text = saved_text(original.snapshot());
  while (occurrences(text, R"("exit")") > 0) text = replaced(text, R"("exit")", R"("gate")");
  sim::Timeline renamed(opened(text));
  EXPECT_GT(agent_named(original, "ann").position.x, 1);
  EXPECT_EQ(agent_named(renamed, "ann").position, agent_named(original, "ann").position);
}

TEST(SavedScene, AParameterThatWasMovedInPlayCanStillBeEdited) {
  const std::string text =
      saved_text(opened(io::read_file(source_path("tests/cases/lab/slider-moved.json"))));
  Value file = io::parse_json(text);
  member_of(file, "params").set("d", 4);
  sim::Timeline timeline(opened(io::json_text(file)));
  EXPECT_EQ(metric(timeline, "v"), 4);
}

TEST(SavedScene, CodeCanBeAddedAndTakenOutAndALaterEventLeavesTheStateAlone) {
  Value file = io::parse_json(saved_text(opened(text_of_version_2())));
  member_of(file, "scripts")
      .set("more", Value(Names{"sandpit.leaf{name = 'Nap', tick = function() return true end}"}));
  member_of(file, "scripts").erase("rules");
  member_of(file, "trees").set("U", io::parse_json(R"({"root": {"type": "Nap"}})"));
  member_of(file, "events")
      .push(io::parse_json(R"({"tick": 50, "type": "spawn", "name": "bob", "at": [3, 3], "tree": "U"})"));
  const sim::Document document = opened(io::json_text(file));
  EXPECT_TRUE(document.saved.world);
  EXPECT_EQ(sim::names_in(*sim::newest_scripts(document)), Names{"more"});
  sim::Timeline timeline(document);
  timeline.seek(51);
  EXPECT_EQ(timeline.world().population()->minds().size(), 2U);
}

TEST(SavedScene, WithoutItsStateItReplaysToTheSameHash) {
  Value file = io::parse_json(saved_text(opened(text_of_version_2())));
  file.erase("state");
  EXPECT_EQ(hex_text(sim::Timeline(opened(io::json_text(file))).world().hash()), file.text_at("hash"));
}

TEST(SavedScene, TheCasesOfRelease2Open) {
  const auto run = [](const char* name, const char* ticks) {
    return sandpit({"run", source_path(cat("tests/cases/lab/", name)), "--ticks", ticks});
  };
  EXPECT_EQ(run("edited-save.json", "5").json().at("metrics").at("n"), Value(2));
  const Outcome outcome = run("removed-parameter.json", "0");
  const Value file = io::parse_json(io::read_file(source_path("tests/cases/lab/removed-parameter.json")));
  EXPECT_EQ(outcome.json().at("tick"), file.at("tick"));
  EXPECT_EQ(outcome.json().at("metrics").at("alive"), Value(9));
  EXPECT_TRUE(has_text(outcome.err, R"(unknown parameter "gone")"));
}

}  // namespace
}  // namespace sandpit::test
