#include "app/editor/model/script_references.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/work.hpp"
#include "tests/playground/renaming.hpp"

namespace sandpit::test {
namespace {

using namespace renaming;

Level patrolled() {
  return Level(Map(20, 10))
      .tree("Guard", R"({"type": "Patrol", "params": {"route": "round"}})")
      .event("route", R"("name": "round", "points": [[1, 1], [12, 1]])")
      .agent("ann", {1, 1}, "Guard");
}

sim::Document preset_document(const char* name) {
  return catalog().preset(catalog().scene("playground"), name);
}

TEST(Rename, InMidRunTheGuardStillPatrolsAfterARewind) {
  Edited run(patrolled().document());
  run.go_to(100);
  const Vec2 reached = run.thing("ann").at;
  ASSERT_GT(reached.x, 1.5);
  run.rename("round", "tour");
  EXPECT_EQ(run.timeline().tick(), 100);
  run.go_to(0);
  for (int i = 0; i < 100; ++i) run.engine.step_by(1);  // Playing on, which brings the newest trees back.
  EXPECT_EQ(run.thing("ann").at, reached);
  EXPECT_EQ(run.engine.frame({}).undo_label, "rename round");
  EXPECT_FALSE(has_text(file_text(run.timeline().document()), "\"round\""));
}

TEST(Rename, InThePastLaterMovesAndPlayAreKept) {
  const sim::Document original = patrolled()
                                     .event("move", R"("tick": 60, "name": ["round", "ann"], "at": [3, 6])")
                                     .event("waypoint", R"("tick": 70, "name": "round", "at": [9, 9])")
                                     .event("take-over", R"("tick": 80, "name": "ann")")
                                     .event("steer", R"("tick": 90, "direction": [0, -1])")
                                     .event("act", R"("tick": 120, "agent": "ann", "action": "east")")
                                     .document();
  Edited run(original);
  run.go_to(300);
  EXPECT_EQ(run.engine.frame({}).end_tick, 300);
  run.go_to(20);
  run.rename("round", "tour");
  EXPECT_EQ(run.engine.frame({}).end_tick, 300);
  run.send(R"({"type": "property", "name": "ann", "property": "name", "value": "bea"})");
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 200, {{"round", "tour"}, {"ann", "bea"}}));
}

TEST(Rename, ItReachesStartingValuesAndEveryVersionOfATree) {
  Level level = patrolled()
                    .tree("Keyed", R"({"type": "Patrol", "params": {"route": "{beat}"}})")
                    .agent("bob", {1, 3}, "Keyed", R"("keys": {"beat": "round"})")
                    .agent("cy", {1, 5}, "Keyed")
                    .agent("dee", {1, 7}, "Listed")
                    .event("tree", R"("name": "Listed", "tree": {"blackboard": {"stops": ["round", [9, 9]]},
                       "root": {"type": "Sequence", "children": [
                         {"type": "SetBlackboard", "params": {"key": "next", "value": "round"}},
                         {"type": "ScriptCondition", "params": {"code": "next == 'round'"}},
                         {"type": "Say", "params": {"text": "round"}},
                         {"type": "SubTree", "params": {"tree": "Walk", "way": "round"}}]},
                       "subtrees": {"Walk": {"type": "Patrol", "params": {"route": "{way}"},
                                             "conditions": {"_while": "way == 'round'"}}}})")
                    .event("blackboard", R"("tick": 10, "agent": 2, "key": "beat", "value": "round")")
                    .event("property", R"("tick": 20, "name": "cy", "property": "{beat}", "value": "round")")
                    .event("tree", R"("tick": 50, "name": "Guard",
                       "tree": {"root": {"type": "Patrol", "params": {"route": "round", "pace": 1}}})");
  sim::Document original = level.document();
  original.marks.breakpoints = {{"Guard", "root"}, {"Keyed", "beat", bt::Breakpoint::On::change}};
  Edited run(original);
  run.go_to(30);
  EXPECT_FALSE(run.rename("round", "tour").has_value());
  const sim::Document& renamed = run.timeline().document();
  EXPECT_TRUE(runs_alike(original, renamed, 200, {{"round", "tour"}}));
  EXPECT_EQ(renamed.marks, original.marks);
  // What the guard says is no reference, and is all that is left.
  std::string text = file_text(renamed);
  ASSERT_TRUE(has_text(text, R"("text": "round")"));
  text.erase(text.find(R"("text": "round")"), 15);
  EXPECT_FALSE(has_text(text, "\"round\""));
  EXPECT_FALSE(has_text(text, "'round'"));
  EXPECT_TRUE(has_text(error_of([&] { run.rename("tour", "Ann's"); }), "single quote"));
}

TEST(Rename, ANetworkGoesOnDrivingItsAgent) {
  sim::Document original = patrolled().document();
  const sim::SceneInfo& info = original.scene->info;
  const std::size_t actions = info.action_names().size();
  const Value::Array no_weights(info.learning.observation_size(), 0);
  const Value layer = Value::Object{{"activation", "none"},
                                    {"biases", Value::Array(actions, 0)},
                                    {"weights", Value::Array(actions, no_weights)}};
  const Value network = Value::Object{
      {"format", "sandpit.network"}, {"version", 1}, {"samples", true}, {"layers", Value::Array{layer}}};
  original.insert(event_of(
      info, io::json_text(sim::command(
                "network", {{"tick", 5}, {"name", "ann"}, {"network", network}, {"drives", "ann"}}))));
  Edited run(original);
  run.go_to(50);
  run.rename("ann", "bea");
  EXPECT_EQ(run.timeline().world().policies().entries().at(0).name, "ann");
  EXPECT_EQ(run.timeline().world().policies().entries().at(0).drives, "bea");
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 100, {{"ann", "bea"}}));
}

TEST(Rename, StealthIsStillWonOnceItsScriptFollows) {
  const sim::Document original = preset_document("stealth");
  Edited run(original);
  run.go_to(50);
  const std::optional<ReferenceQuestion> question = run.rename("gem", "ruby");
  ASSERT_TRUE(question);
  ASSERT_EQ(question->references.size(), 1);
  EXPECT_EQ(question->references[0].place, "Script stealth, line 30");
  EXPECT_EQ(question->references[0].text, R"(local gem, key = world.item("gem"), world.item("key"))");
  EXPECT_EQ(run.engine.revision(), 0);

  run.answer(*question);
  const auto first_escape = [](const sim::Document& document) {
    sim::Timeline timeline(document, {}, 0);
    while (metric(timeline, "escaped") == 0 && timeline.tick() < 30 * 60 * 60)
      timeline.seek(timeline.tick() + 30);
    return metric(timeline, "escaped") > 0 ? timeline.tick() : -1;
  };
  const sim::Tick won_at = first_escape(original);
  ASSERT_GT(won_at, 0);
  EXPECT_EQ(first_escape(run.timeline().document()), won_at);
  run.engine.undo();
  EXPECT_EQ(run.engine.frame({}).undo_label, "");
  EXPECT_EQ(*sim::newest_scripts(run.timeline().document()), *original.setup.scripts);
}

TEST(Rename, EachThingOfEachPresetCanBeRenamed) {
  // The other presets' scripts put names together, which the dialog can only point out.
  for (const char* name : {"stealth", "predators"}) {
    const sim::Document original = preset_document(name);
    Edited run(original);
    NewNames new_names;
    const std::vector<sim::Thing> placed = run.things();
    run.go_to(900);
    const std::vector<sim::Thing> left = run.things();
    run.go_to(10);
    for (const sim::Thing& thing : placed) {
      if (new_names.size() == 20) break;
      const auto namesake = std::ranges::find(left, thing.name, &sim::Thing::name);
      if (namesake == left.end() || namesake->agent != thing.agent) continue;  // A newborn may take its name.
      new_names[thing.name] = "my " + thing.name;
      run.rename_and_agree(thing.name, "my " + thing.name);
    }
    EXPECT_TRUE(runs_alike(original, run.timeline().document(), 900, new_names)) << name;
  }
}

TEST(Rename, WhatTheUserLeavesIsLeft) {
  Edited run(preset_document("stealth"));
  const Value scripts = *sim::newest_scripts(run.timeline().document());
  const ReferenceQuestion question = run.rename("gem", "ruby").value();
  run.answer(question, {.choices = {{question.references.at(0).id, false}}});
  EXPECT_EQ(run.thing("ruby").kind, "item");
  EXPECT_EQ(*sim::newest_scripts(run.timeline().document()), scripts);
}

TEST(Rename, AScriptsTextsAreToldFromItsOtherWords) {
  const std::string source = R"(-- "key" in a comment
sandpit.leaf{name = "key", ports = {{name = "key", type = "key", default = "key"}, {name = "b", default = "key"}}}
local a, b = world.item('key'), [[key]]
agent:say("key") world.spawn{name = "key"}
local c = "ke" .. "y" .. ("ke%s"):format("y")
local worth, key = {key = 5}, sandpit.leaf{key = 1}
)";
  Names found;
  const auto redirect = [&found](const sim::Reference& reference) {
    found.push_back(cat(reference.place.substr(reference.place.size() - 1),
                        "sluf"[static_cast<int>(reference.certainty)]));
    return sim::is_chosen(reference, {}) ? std::optional<Value>(R"(a"b'\)") : std::nullopt;
  };
  EXPECT_EQ(app::editor::redirect_script("main", source, {"key"}, redirect), R"(-- "key" in a comment
sandpit.leaf{name = "key", ports = {{name = "key", type = "key", default = "key"}, {name = "b", default = "a\"b'\\"}}}
local a, b = world.item('a"b\'\\'), "a\"b'\\"
agent:say("key") world.spawn{name = "a\"b'\\"}
local c = "ke" .. "y" .. ("ke%s"):format("y")
local worth, key = {key = 5}, sandpit.leaf{key = 1}
)");
  EXPECT_EQ(join(found, " "), "2u 2u 2u 2u 2l 3l 3l 4u 4l 5f 5f 6f");
}

TEST(Rename, ANameThatAScriptPutsTogetherIsPointedOut) {
  Edited run(preset_document("capture-the-flag"));
  const ReferenceQuestion question = run.rename("blue base", "home of blue").value();
  ASSERT_EQ(question.references.size(), 1);
  EXPECT_EQ(question.references[0].certainty, sim::Reference::Certainty::fixed);
  EXPECT_TRUE(has_text(question.references[0].text, R"(side .. " base")"));
}

TEST(Rename, AnItemsKindIsNotItsName) {
  const sim::Document original = Level(Map(20, 10))
                                     .tree("Fetch", R"({"type": "PickUp", "params": {"item": "key"}})")
                                     .event("item", R"("name": "key", "kind": "key", "at": [15, 1])")
                                     .event("item", R"("name": "spare", "kind": "key", "at": [5, 5])")
                                     .agent("ann", {1, 1}, "Fetch")
                                     .document();
  Edited run(original);
  EXPECT_FALSE(run.rename("key", "brass").has_value());
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 200, {{"key", "brass"}}));
}

Level with_a_name_used_twice(const char* route_of_the_guard) {
  return Level(Map(20, 10))
      .tree("Guard", cat(R"({"type": "Patrol", "params": {"route": ")", route_of_the_guard, R"("}})"))
      .event("route", R"("name": "round", "points": [[1, 1], [12, 1]])")
      .event("route", R"("name": "other", "points": [[1, 8], [12, 8]])")
      .agent("ann", {1, 1}, "Guard")
      .event("move", R"("tick": 30, "name": "round", "at": [2, 2])")
      .event("delete", R"("tick": 50, "name": "round")")
      .event("route", R"("tick": 60, "name": "round", "points": [[5, 5], [9, 5]])")
      .event("move", R"("tick": 80, "name": "round", "at": [6, 6])");
}

TEST(Rename, AnotherThingThatHadTheOldNameKeepsIt) {
  Edited run(with_a_name_used_twice("other").document());
  run.go_to(70);
  EXPECT_FALSE(run.rename("round", "tour").has_value());
  run.go_to(40);
  EXPECT_EQ(run.thing("round").at, (Vec2{2, 2}));
  run.go_to(90);
  EXPECT_EQ(run.thing("tour").at, (Vec2{6, 6}));
}

TEST(Rename, ThingsThatOneReferenceMeansInTurnAreRenamedTogether) {
  const sim::Document original = with_a_name_used_twice("round").document();
  Edited run(original);
  const ReferenceQuestion question = run.rename("round", "tour").value();
  EXPECT_TRUE(has_text(question.notes.at(0), R"(Another thing is called "round" from tick 60 on)"));
  run.answer(question);
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 200, {{"round", "tour"}}));
}

TEST(Rename, AThingThatHasTheNewNameAtAnotherTickGivesWay) {
  const sim::Document original = with_a_name_used_twice("round").document();
  Edited run(original);
  EXPECT_TRUE(has_text(error_of([&] { run.rename("other", "round"); }), "already"));
  run.go_to(55);
  const ReferenceQuestion question = run.rename("other", "round").value();
  EXPECT_EQ(question.notes,
            (Names{R"x(Another thing is called "round" from tick 0 to 50. It becomes "round (2)".)x",
                   R"x(Another thing is called "round" from tick 60 on. It becomes "round (2)".)x"}));
  run.answer(question);
  EXPECT_TRUE(
      runs_alike(original, run.timeline().document(), 200, {{"other", "round"}, {"round", "round (2)"}}));
}

TEST(Rename, AThingCanTakeThePlaceOfOneThatWasDeletedAtTheStart) {
  Edited run(patrolled()
                 .event("route", R"("name": "better", "points": [[1, 8], [12, 8]])")
                 .event("delete", R"("name": "round")")
                 .document());
  EXPECT_FALSE(run.rename("better", "round").has_value());
  run.go_to(400);
  EXPECT_NEAR(run.thing("ann").at.y, 8, 0.5);
}

TEST(Rename, ABadNameChangesNothing) {
  Edited run(patrolled().document());
  for (const auto& [name, problem] :
       std::vector<std::pair<std::string, std::string>>{{"ann", "already"},
                                                        {" ", "needs a name"},
                                                        {"{beat}", "for a key"},
                                                        {std::string(201, 'x'), "at most"}})
    EXPECT_TRUE(has_text(error_of([&, &wanted = name] { run.rename("round", wanted); }), problem));
  EXPECT_EQ(run.engine.revision(), 0);
}

TEST(Rename, WhatAScriptMakesIsRenamedAsItAppearsAndAfterARestart) {
  const sim::Document original = Level(Map(20, 10))
                                     .tree("Roam", R"({"type": "Wander"})")
                                     .script(R"(sandpit.on_tick(function(world)
                                                  if world.tick == 10 then world.spawn{at = {3, 3}, tree = "Roam"} end
                                                  if world.tick == 20 then world.spawn{at = {9, 3}, tree = "Roam", name = "boss"} end
                                                end))")
                                     .document();
  Edited run(original);
  run.go_to(100);
  run.rename("roam 1", "first");
  run.rename("first", "scout");
  run.rename_and_agree("boss", "chief");
  const NewNames new_names{{"roam 1", "scout"}, {"boss", "chief"}};
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 300, new_names));
  run.engine.start_over();
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 300, new_names));
}

TEST(Rename, ItWorksInAForkAndLeavesTheOriginal) {
  const sim::Document original = patrolled().event("take-over", R"("tick": 80, "name": "ann")").document();
  Edited run(original);
  run.go_to(40);
  run.engine.fork();
  run.rename("ann", "bea");
  EXPECT_TRUE(runs_alike(original, run.timeline().document(), 120, {{"ann", "bea"}}));
  EXPECT_TRUE(runs_alike(original, run.engine.original().value(), 120, {}));
}

TEST(Rename, ASavedStateThatTheEventsDoNotLeadToIsKept) {
  sim::Timeline played(patrolled()
                           .tree("Keyed", R"({"type": "Patrol", "params": {"route": "{beat}"}})")
                           .agent("bob", {1, 5}, "Keyed", R"("keys": {"beat": "round"})")
                           .event("move", R"("tick": 150, "name": ["bob", "round"], "at": [4, 6])")
                           .document());
  played.seek(100);
  sim::Document original = played.snapshot();
  original.setup.map = Map(21, 11);  // As if the rules had changed since.
  Edited run(original);
  run.go_to(120);
  run.rename("round", "tour");
  run.rename("bob", "rob");
  EXPECT_EQ(run.timeline().tick(), 120);
  const sim::Document& renamed = run.timeline().document();
  EXPECT_EQ(renamed.saved.position.tick, 100);
  EXPECT_TRUE(runs_alike(original, renamed, 400, {{"round", "tour"}, {"bob", "rob"}}, 100));
}

TEST(Rename, AFileThatRenamesInMidRunReplaysAndCanBeGivenOneName) {
  Warnings warnings;
  const sim::Document saved =
      sim::read_scene(io::parse_json(io::read_file(source_path("tests/playground/renamed-in-mid-run.json"))),
                      catalog(), warnings);
  Edited run(saved);
  run.go_to(50);
  EXPECT_EQ(run.timeline().first_tick(), 0);
  EXPECT_EQ(run.thing("round").kind, "route");
  run.go_to(200);
  EXPECT_EQ(run.timeline().world().hash(), saved.saved.world->hash());

  run.rename("tour", "beat");
  EXPECT_EQ(run.thing("beat").at, (Vec2{2, 1}));
  EXPECT_FALSE(has_text(file_text(run.timeline().document()), "\"round\""));
  run.go_to(0);
  EXPECT_EQ(run.thing("beat").at, (Vec2{1, 1}));
}

TEST(Deletion, ItListsWhatStillRefersToTheThingAndChangesThatInOneStep) {
  const sim::Document original = patrolled()
                                     .tree("Keyed", R"({"type": "Patrol", "params": {"route": "{beat}"}})")
                                     .script("sandpit.on_tick(function(world)\n  world.route('round')\nend)")
                                     .event("route", R"("name": "other", "points": [[1, 8], [12, 8]])")
                                     .event("point", R"("name": "unused", "at": [1, 8])")
                                     .agent("bob", {1, 3}, "Keyed", R"("keys": {"beat": "round"})")
                                     .event("move", R"("tick": 900, "name": "round", "at": [2, 2])")
                                     .document();
  Edited run(original);
  run.go_to(30);
  const std::uint64_t before = run.timeline().world().hash();
  const ReferenceQuestion question = run.remove("round").value();
  Names listed;
  for (const sim::Reference& one : question.references) listed.push_back(cat(one.place, " | ", one.text));
  EXPECT_EQ(listed, (Names{"Script main, line 2 | world.route('round')", "Tree Guard, root | route: round",
                           "Thing bob | {beat}: round", "Your edit at tick 900 | move round 2,2"}));
  EXPECT_EQ(question.replacements, Names{"other"});
  EXPECT_EQ(run.timeline().world().hash(), before);

  run.answer(question, {.replacement = "other"});
  run.go_to(800);
  EXPECT_EQ(run.timeline().world().fault(), nullptr);
  EXPECT_NEAR(run.thing("ann").at.y, 8, 1);
  EXPECT_NEAR(run.thing("bob").at.y, 8, 1);
  run.engine.undo();
  EXPECT_EQ(run.timeline().world().hash(), before);
  EXPECT_EQ(run.timeline().events(), original.events);
  EXPECT_FALSE(run.remove("unused").has_value());
  EXPECT_EQ(run.things().size(), 4);
}

TEST(Deletion, ReferencesCanBeCleared) {
  Edited run(preset_document("stealth"));
  run.answer(run.remove("key").value());
  const sim::Properties vault = run.timeline().world().properties("vault", run.timeline().scratch());
  EXPECT_EQ(vault.values[index_of_param(vault.specs, "key")], Value(""));
  const bt::Forest& forest = *run.timeline().world().forest();
  EXPECT_TRUE(
      bt::node_at(*forest.trees[forest.index_of("Thief")].source, "root/Fetch the key/Sequence/PickUp")
          ->disabled);
}

}  // namespace
}  // namespace sandpit::test
