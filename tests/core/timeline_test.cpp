#include "sandpit/core/edit/history.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/sim/metric_log.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// A scene in which every command and tick leaves a mark that depends on their order.
struct Mixer {
  struct Params {
    int salt = 0;
    int size = 1000;
    void declare(Declarer& param) {
      param(salt, {.name = "salt", .max = 99});
      param(size, {.name = "size", .min = 1, .max = 99'999, .restarts = true});
    }
  };
  struct State {
    std::vector<std::uint64_t> words;
    void fields(Archive& a) { a("words", words); }
  };
  struct Scratch {};
  struct Poke {
    static constexpr const char* name = "poke";
    static constexpr const char* help = "";
    static constexpr sim::EventRole role = sim::EventRole::play;
    int amount = 0;
    void declare(Declarer& field) { field(amount, {.name = "amount", .max = 99}); }
  };
  using Command = std::variant<Poke>;
  using Context = sim::Context<Mixer>;
  using ConstContext = sim::ConstContext<Mixer>;

  static void stir(Context c, std::uint64_t word) {
    c.state.words[0] = Random::mix(c.state.words[0] + word + 1);
  }
  static sim::SceneInfo describe() { return {.name = "mixer", .has_map = true}; }
  static void create(Context c) {
    if (c.map.empty()) c.map = Map(200, 200);
    c.state.words.assign(c.params.size, c.seed);
  }
  static void apply(Context c, const Poke& poke) { stir(c, poke.amount); }
  static void react(Context /*c*/, sim::Change /*change*/) {}
  static void step(Context c) { stir(c, c.params.salt + c.map.hash()); }
  static void validate(ConstContext c) { sim::require(!c.state.words.empty(), "there are words"); }
  static void draw(ConstContext /*c*/, sim::Canvas& /*canvas*/) {}
  static void inspect(ConstContext /*c*/, const sim::View& /*view*/, sim::Inspection& /*inspection*/) {}
  static std::vector<double> metrics(ConstContext /*c*/) { return {}; }
};

const sim::SceneType& mixer() { return sim::WorldOf<Mixer>::type(); }
sim::Document fresh() { return sim::Document::of(mixer()); }
Value poke(int amount) { return sim::command("poke", {{"amount", amount}}); }
Value dab(Cell cell) { return sim::command("paint", {{"cells", Value::Array{value_of(cell)}}}); }

sim::Event stamped(const Value& command, sim::Tick tick) {
  Warnings none;
  return mixer().info.read_event(command, tick, none);
}

sim::Document read(const Value& file) {
  Warnings none;
  return sim::read_scene(file, {.scenes = {&mixer()}}, none);
}

/// The oracle: a run from the start with no keyframes.
std::uint64_t replayed_hash(const sim::Document& document, sim::Tick tick) {
  sim::Scratch scratch;
  const auto world = document.scene->make(document.setup);
  world->start(scratch);
  for (const auto& event : document.events) {
    if (event->tick > tick) break;
    while (world->tick() < event->tick) world->step(scratch);
    world->apply(*event, scratch);
  }
  while (world->tick() < tick) world->step(scratch);
  return world->hash();
}

TEST(Timeline, AnyMixOfEditsSeeksAndUndoEqualsAPlainReplay) {
  for_seeds(amount(40, 1000), [](Random& random) {
    const std::size_t budget = random.pick(std::array{0, 50'000, 5'000'000});
    sim::Timeline timeline(fresh(), {}, budget);
    sim::History history(timeline);
    for (int i = 0; i < 150; ++i) {
      switch (random.below(9)) {
        case 0: history.edit(poke(random.below(99)), random.below(2) * (timeline.tick() + 1)); break;
        case 1: history.edit(sim::set_command("salt", random.below(99)), timeline.tick() + 1); break;
        case 2: history.edit(dab(random_cell(random, timeline.world().map()))); break;
        case 3: history.undo(); break;
        case 4: history.redo(); break;
        case 5: timeline.step(); break;
        case 6:
          history.edit(sim::set_command(
              "size", random.chance(0.2) ? random.between(1, 2000) : timeline.world().params()[1]));
          break;
        default: timeline.seek(timeline.tick() + random.between(-900, 1000));
      }
      ASSERT_EQ(timeline.world().hash(), replayed_hash(timeline.document(), timeline.tick())) << "move " << i;
      ASSERT_LE(timeline.keyframes().bytes(), budget);
    }
  });
}

TEST(Timeline, AnEditInThePastDropsLaterPlayUndoably) {
  sim::Timeline timeline(fresh());
  sim::History history(timeline);
  timeline.seek(50);
  history.edit(poke(1));
  timeline.seek(20);
  history.edit(poke(2));
  ASSERT_EQ(timeline.events().size(), 1U);
  EXPECT_EQ(timeline.events()[0]->tick, 20);
  history.undo();
  ASSERT_EQ(timeline.events().size(), 1U);
  EXPECT_EQ(timeline.events()[0]->tick, 50);
  history.undo();
  EXPECT_EQ(history.revision(), 0U);
}

TEST(Timeline, AGestureIsOneStepAndADragIsOneEvent) {
  sim::Timeline timeline(fresh());
  sim::History history(timeline);
  const std::uint64_t before = timeline.world().hash();
  for (int x = 0; x < 9; ++x) history.edit(dab({x, 0}), 1);
  for (int salt = 1; salt < 9; ++salt) history.edit(sim::set_command("salt", salt), 2);
  EXPECT_EQ(timeline.events().size(), 10U);
  history.undo();
  history.undo();
  EXPECT_EQ(timeline.world().hash(), before);
  EXPECT_EQ(history.undo_label(), "");
}

TEST(Timeline, ARejectedEditChangesNothing) {
  sim::Timeline timeline(fresh());
  sim::History history(timeline);
  timeline.insert(stamped(poke(1), 9));
  EXPECT_TRUE(has_text(error_of([&] { history.edit(dab({200, 0})); }), "off the map"));
  EXPECT_EQ(timeline.events().size(), 1U);
  EXPECT_EQ(history.undo_label(), "");
}

TEST(Timeline, InsertKeepsLaterEventsAndReplays) {
  sim::Timeline timeline(fresh());
  timeline.insert(stamped(poke(1), 900));
  timeline.seek(2000);
  timeline.insert(stamped(poke(2), 700));
  EXPECT_EQ(timeline.events().size(), 2U);
  EXPECT_EQ(timeline.world().hash(), replayed_hash(timeline.document(), 2000));
}

TEST(Timeline, RestartKeepsTheArrangementAndDropsThePlay) {
  sim::Timeline timeline(fresh());
  sim::History history(timeline);
  timeline.seek(5);
  for (const Value& command : {dab({1, 1}), poke(1), sim::set_command("salt", 4)}) history.edit(command);
  history.replace(history.restarted(), "restart");
  EXPECT_EQ(timeline.tick(), 0);
  EXPECT_EQ(timeline.events().size(), 1U);
  EXPECT_EQ(timeline.world().map().at({1, 1}), wall);
  EXPECT_EQ(timeline.world().params()[0].as_integer(), 4);
}

TEST(Timeline, ARestartDropsEventsThatNoLongerMakeSense) {
  sim::Timeline timeline(fresh());
  sim::History history(timeline);
  for (const Cell cell : {Cell{150, 1}, Cell{1, 1}}) history.edit(dab(cell));
  sim::Document smaller = history.restarted();
  smaller.setup.map = Map(9, 9);
  history.replace(smaller, "restart");
  EXPECT_EQ(timeline.events().size(), 1U);
  EXPECT_EQ(timeline.world().map().at({1, 1}), wall);
}

TEST(Keyframes, LieDenserNearTheCursorAndShareTheMap) {
  sim::Timeline timeline(fresh(), {}, 200'000);
  timeline.seek(300'000);
  const std::vector<sim::Tick> ticks = timeline.keyframes().ticks();
  ASSERT_GT(ticks.size(), 15U);  // Each has 8,000 bytes of its own; a map of its own would be 40,000 more.
  EXPECT_GT(ticks[1] - ticks[0], 10 * (ticks.back() - ticks[ticks.size() - 2]));
  timeline.keyframes().clear();
  EXPECT_EQ(timeline.keyframes().bytes(), 0U);
}

TEST(SceneFile, AnEventAtTheSavedTickIsNotAppliedAgain) {
  sim::Timeline timeline(fresh());
  timeline.insert(stamped(poke(1), 10));
  timeline.insert(stamped(poke(2), 15));
  timeline.seek(10);
  sim::Timeline again(read(sim::scene_value(timeline.snapshot())));
  for (const sim::Tick tick : {20, 3}) {
    again.seek(tick);
    EXPECT_EQ(again.world().hash(), replayed_hash(timeline.document(), tick));
  }
}

TEST(SceneFile, AStateThatTheEventsMissOpensWholeButRewindsOnlyThatFar) {
  sim::Timeline timeline(fresh());
  timeline.seek(40);
  sim::Document outdated = timeline.snapshot();
  outdated.setup.seed = 2;  // It stands for a change to the scene's rules.
  const Value file = sim::scene_value(outdated);
  Warnings heard;
  sim::Timeline again(read(file), [&](const std::string& text) { heard.push_back(text); });
  again.seek(60);
  EXPECT_EQ(again.world().hash(), replayed_hash(timeline.document(), 60));
  again.seek(0);
  EXPECT_EQ(again.world().hash(), timeline.world().hash());
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_TRUE(has_text(heard[0], "no longer replay"));
}

TEST(SceneFile, DamageIsRefusedByPlace) {
  const Value sound = sim::scene_value(sim::Timeline(fresh()).snapshot());
  const auto error_with = [&](const char* key, const Value& value) {
    Value file = sound;
    file.set("version", 1);  // Which has no checksum, so that the checks behind that are reached.
    file.set(key, value);
    return error_of([&] { read(file); });
  };
  Value moved = sound;
  moved.set("tick", 1);
  EXPECT_TRUE(has_text(error_of([&] { read(moved); }), "does not match its checksum"));
  Value state = sound.at("state");
  state.set("map", Value::Object{{"width", 2}, {"height", 1}, {"cells", to_base64("\x01\x0A")}});
  EXPECT_TRUE(has_text(error_with("state", state), "not those of a map of 2 x 1"));
  state = sound.at("state");
  state.set("words", "");
  EXPECT_TRUE(has_text(error_with("state", state), "there are words"));
  state.set("words", 7);
  EXPECT_TRUE(has_text(error_with("state", state), "state: words: expected text"));
  EXPECT_TRUE(has_text(error_with("tick", 1), "does not match its hash"));
  EXPECT_TRUE(
      has_text(error_with("events", Value::Array{poke(1), poke(100)}), "events[1]: amount: 100 is outside"));
  Value misspelt = sound;
  misspelt.set("events", Value::Array{sim::set_command("sald", 1)});
  EXPECT_TRUE(has_text(error_of([&] { read(misspelt); }), "did you mean \"salt\""));
}

TEST(MetricLog, StaysWithinItsCapacity) {
  sim::MetricLog log;
  for (sim::Tick tick = 0; tick < 100'000; ++tick) log.record(tick, {static_cast<double>(tick)});
  EXPECT_LE(log.samples().size(), sim::MetricLog::capacity);
  EXPECT_GT(log.samples().back().tick, 99'000);
  log.forget_from(500);
  EXPECT_LT(log.samples().back().tick, 500);
}

}  // namespace
}  // namespace sandpit::test
