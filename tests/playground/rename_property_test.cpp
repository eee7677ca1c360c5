#include "tests/playground/renaming.hpp"

namespace sandpit::test {
namespace {

using namespace renaming;

constexpr sim::Tick length_of_run = 150;

/// Each sort of thing, each way of placing one, and each way of referring to one.
Level level_of_every_reference() {
  return Level(Map(24, 14))
      .tree("Guard", R"({"type": "Patrol", "params": {"route": "round", "pause": 0.1}})")
      .tree(
          "Keyed",
          R"({"type": "Sequence", "children": [{"type": "GoTo", "params": {"to": "{goal}"}}, {"type": "Wander"}]})")
      .tree("Roam", R"({"type": "Wander", "params": {"zone": "yard"}})")
      .tree("Tail", R"({"type": "Follow", "params": {"target": "crowd 2"}})")
      .tree("Thief", R"({"type": "Sequence", "children": [{"type": "PickUp", "params": {"item": "brass"}},
                         {"type": "UseDoor", "params": {"door": "gate"}}, {"type": "GoTo", "params": {"to": "ann"}}]})")
      .script(R"(sandpit.on_tick(function(world)
                   if world.tick % 40 == 1 then world.spawn{at = {20, 2}, tree = "Roam"} end
                   if world.tick % 30 == 0 and world.has("coin") and world.has("point 1") then
                     world.move_item("coin", world.place('point 1'))
                   end
                 end))")
      .event("route", R"("name": "round", "points": [[1, 1], [5, 1], [5, 4]])")
      .event("zone", R"("name": "yard", "from": [12, 4], "to": [20, 11])")
      .event("point", R"("at": [8, 8])")
      .event("point", R"("at": [3, 6])")
      .event("item", R"("name": "brass", "at": [2, 11])")
      .event("item", R"("name": "coin", "at": [9, 2])")
      .event("door", R"("name": "gate", "from": [4, 12], "to": [4, 13], "state": "locked", "key": "brass")")
      .agent("ann", {1, 1}, "Guard")
      .agent("bob", {7, 7}, "Keyed", R"("keys": {"goal": "point 1"})")
      .agent("cy", {1, 11}, "Thief")
      .agent("dee", {10, 10}, "Tail")
      .event("spawn", R"("at": [15, 6], "tree": "Roam")")
      .event("group", R"("name": "crowd", "from": [12, 4], "to": [20, 11], "count": 3, "tree": "Roam")")
      .event("group",
             R"("tick": 70, "name": "crowd", "from": [12, 4], "to": [20, 11], "count": 2, "tree": "Roam")")
      .event("point", R"("tick": 75, "at": [9, 9])");
}

template <class Items>
auto one_of(Random& random, const Items& items) {
  return items[random.below(items.size())];
}

Value random_edit(Random& random, sim::Timeline& timeline, int number) {
  const std::vector<sim::Thing> things = timeline.world().things(timeline.scratch());
  const std::string thing = one_of(random, things).name;
  const std::string agent = one_of(random, agents_of(timeline)).name;
  const Value at = value_of(random_cell(random, timeline.world().map()));
  const Value go_there = Value::Object{{"type", "GoTo"}, {"params", Value::Object{{"to", thing}}}};
  const std::vector<Value> edits{
      sim::command("move", {{"name", thing}, {"at", at}}),
      sim::command("move", {{"name", Value(Names{agent, thing})}, {"at", at}}),
      sim::command("copy", {{"name", thing}, {"as", Value(Names{cat("copy ", number)})}}),
      sim::command("delete", {{"name", thing}}),
      sim::command("property", {{"name", agent}, {"property", "{goal}"}, {"value", thing}}),
      sim::command("property", {{"name", agent}, {"property", "speed"}, {"value", 5}}),
      sim::command("spawn", {{"at", at}, {"tree", "Keyed"}, {"keys", Value::Object{{"goal", thing}}}}),
      sim::command("tree", {{"name", "Guard"}, {"tree", Value::Object{{"root", go_there}}}}),
      sim::command("take-over", {{"name", agent}}),
      sim::command("act", {{"agent", agent}, {"action", "east"}})};
  return one_of(random, edits);
}

sim::Document random_run(Random& random) {
  constexpr int edit_count = 12;
  sim::Timeline timeline(level_of_every_reference().document(random.below(1000)));
  for (int number = 0; number < edit_count; ++number) {
    timeline.seek(timeline.tick() + static_cast<sim::Tick>(random.below(2 * length_of_run / edit_count)));
    sim::Event edit = event_of(timeline.world().info(), io::json_text(random_edit(random, timeline, number)));
    edit.tick = timeline.tick();
    timeline.insert(std::move(edit));
  }
  return timeline.document();
}

/// False if two things have it, at different ticks.
bool is_one_things_name(const sim::Document& document, const std::string& name) {
  sim::Timeline timeline(document);
  std::set<std::pair<int, int>> bearers;  // By their agent, and by how often the name has been free.
  int times_free = 0;
  for (; timeline.tick() <= 2 * length_of_run; timeline.step()) {
    const std::vector<sim::Thing> things = timeline.world().things(timeline.scratch());
    const auto bearer = std::ranges::find(things, name, &sim::Thing::name);
    if (bearer == things.end()) {
      ++times_free;
    } else {
      bearers.emplace(bearer->agent, times_free);
    }
  }
  // It may also pass from one to the next within a tick.
  const auto deletes_it = [&name](const auto& event) {
    return event->spec->name == "delete" && event->field("name") == Value(name);
  };
  const bool is_there_at_the_end = !timeline.world().properties(name, timeline.scratch()).specs.empty();
  return bearers.size() == 1 && !(is_there_at_the_end && std::ranges::any_of(document.events, deletes_it));
}

std::vector<std::uint64_t> hashes_of(const sim::Document& document) {
  std::vector<std::uint64_t> hashes;
  sim::Timeline timeline(document);
  for (sim::Tick tick = 0; tick <= length_of_run; ++tick) {
    timeline.seek(tick);
    hashes.push_back(timeline.world().hash());
  }
  return hashes;
}

TEST(RenamedRuns, AreTheOriginalButForTheNameAtEveryTick) {
  for_seeds(amount(25, 1000), [](Random& random) {
    sim::Timeline played(random_run(random));
    played.seek(static_cast<sim::Tick>(random.below(length_of_run)));
    const bool is_reopened = random.below(2) == 0;
    const sim::Document original = is_reopened ? reloaded(played.snapshot()) : played.document();
    Edited run(original);
    const auto tick = static_cast<sim::Tick>(random.below(length_of_run));
    run.go_to(tick);
    if (random.below(4) == 0) run.engine.fork();
    std::string name = one_of(random, run.things()).name;
    while (!is_one_things_name(original, name)) name = one_of(random, run.things()).name;
    const std::string new_name = R"(a "new" name\)";
    SCOPED_TRACE(cat(name, " at tick ", tick));

    run.rename_and_agree(name, new_name);
    EXPECT_EQ(run.timeline().tick(), tick);
    const sim::Document renamed = run.timeline().document();
    EXPECT_TRUE(runs_alike(original, renamed, length_of_run, {{name, new_name}}));
    EXPECT_EQ(hashes_of(reloaded(run.timeline().snapshot())), hashes_of(renamed));

    run.engine.undo();
    EXPECT_EQ(run.engine.frame({}).undo_label, "");
    EXPECT_EQ(run.timeline().tick(), tick);
    EXPECT_EQ(hashes_of(run.timeline().document()), hashes_of(original));
    run.engine.redo();
    EXPECT_EQ(hashes_of(run.timeline().document()), hashes_of(renamed));

    // Nothing of the detour is left, in any part of the state.
    run.rename_and_agree(new_name, "another");
    run.rename_and_agree("another", name);
    EXPECT_EQ(hashes_of(run.timeline().document()), hashes_of(original));
  });
}

TEST(RenamedRuns, TwoThingsCanSwapTheirNames) {
  const sim::Document original = level_of_every_reference().document();
  const Names placed{"round", "yard", "point 1", "point 2", "brass",   "coin",
                     "gate",  "ann",  "bob",     "agent 5", "crowd 1", "crowd 2"};
  for_seeds(amount(20, 200), [&](Random& random) {
    Names two = placed;
    random.shuffle(two);
    Edited run(original);
    run.go_to(static_cast<sim::Tick>(random.below(length_of_run)));
    run.rename_and_agree(two[0], "spare");
    run.rename_and_agree(two[1], two[0]);
    run.rename_and_agree("spare", two[1]);
    EXPECT_TRUE(
        runs_alike(original, run.timeline().document(), length_of_run, {{two[0], two[1]}, {two[1], two[0]}}))
        << two[0] << " and " << two[1];
  });
}

}  // namespace
}  // namespace sandpit::test
