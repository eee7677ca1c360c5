#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

/// What the three versions of one scene share.
template <class S>
struct Farm {
  struct Scratch {};
  struct Feed {
    static constexpr const char* name = "feed";
    static constexpr const char* help = "";
    static constexpr sim::EventRole role = sim::EventRole::play;
    static void declare(Declarer& /*field*/) {}
  };
  using Command = std::variant<Feed>;

  static void create(sim::Context<S> /*c*/) {}
  static void react(sim::Context<S> /*c*/, sim::Change /*change*/) {}
  static void validate(sim::ConstContext<S> /*c*/) {}
  static void draw(sim::ConstContext<S> /*c*/, sim::Canvas& /*canvas*/) {}
  static void inspect(sim::ConstContext<S> /*c*/, const sim::View& /*view*/, sim::Inspection& /*out*/) {}
  static std::vector<double> metrics(sim::ConstContext<S> /*c*/) { return {}; }

 private:
  Farm() = default;
  friend S;
};

struct FirstFarm : Farm<FirstFarm> {
  enum class Mood : std::uint8_t { calm, hungry, fed };
  friend const Names& enum_names(Mood /*any*/) {
    static const Names names{"calm", "hungry", "fed"};
    return names;
  }
  struct Params {
    static void declare(Declarer& /*param*/) {}
  };
  struct State {
    int eggs = 0;
    int fleas = 7;
    Mood mood = Mood::calm;
    void fields(Archive& a) {
      a("eggs", eggs);
      a("fleas", fleas);
      a("mood", mood);
    }
  };

  static sim::SceneInfo describe() { return {.name = "farm"}; }
  static void apply(sim::Context<FirstFarm> c, const Feed& /*feed*/) { c.state.mood = Mood::fed; }
  static void step(sim::Context<FirstFarm> c) { c.state.eggs += 1; }
};

/// Version 2 added `age` and renamed `eggs`. Version 3 removed `fleas`, reordered the enum, and let hens lay
/// more.
struct ThirdFarm : Farm<ThirdFarm> {
  enum class Mood : std::uint8_t { fed, broody, calm, hungry };
  friend const Names& enum_names(Mood /*any*/) {
    static const Names names{"fed", "broody", "calm", "hungry"};
    return names;
  }
  struct Params {
    int eggs_a_tick = 2;
    void declare(Declarer& param) { param(eggs_a_tick, {.name = "eggs_a_tick", .max = 9}); }
  };
  struct State {
    int laid = 0;
    int age = 0;
    Mood mood = Mood::calm;
    void fields(Archive& a) {
      a("mood", mood);
      a("laid", laid);
      a("age", age);
    }
  };

  static sim::SceneInfo describe() {
    const auto to_version_2 = [](Value& state) {
      state.set("age", state.at("eggs"));
      sim::rename_member(state, "eggs", "laid");
    };
    const auto to_version_3 = [](Value& state) {
      state.erase("fleas");
      sim::name_enum_member(state, "mood", {"calm", "hungry", "fed"});
    };
    const auto keep_laying = [](Value& file) { sim::add_params(file, R"({"eggs_a_tick": 1})"); };
    return {.name = "farm", .upgrades = {{to_version_2}, {to_version_3, keep_laying}}};
  }
  static void apply(sim::Context<ThirdFarm> c, const Feed& /*feed*/) { c.state.mood = Mood::fed; }
  static void step(sim::Context<ThirdFarm> c) {
    c.state.laid += c.params.eggs_a_tick;
    ++c.state.age;
  }
};

template <class S>
sim::Document opened_as(const Value& file) {
  Warnings warnings;
  sim::Document document =
      sim::read_scene(io::parse_json(io::json_text(file)), {.scenes = {&sim::WorldOf<S>::type()}}, warnings);
  EXPECT_EQ(warnings, Warnings());
  return document;
}

const ThirdFarm::State& third_state(const sim::Timeline& timeline) {
  return static_cast<const sim::WorldOf<ThirdFarm>&>(timeline.world()).state();
}

Value first_farms_save() {
  sim::Timeline timeline(sim::Document::of(sim::WorldOf<FirstFarm>::type()));
  timeline.insert(event_of(timeline.world().info(), R"({"tick": 4, "type": "feed"})"));
  timeline.seek(10);
  return sim::scene_value(timeline.snapshot());
}

/// As release 1 wrote it: no checksum, no state version, and the enum as a number.
Value in_format_1(Value file) {
  file.set("version", 1);
  file.erase("checksum");
  file.erase("as_saved");
  sim::member_of(file, "state").erase("state_version");
  sim::member_of(file, "state").set("mood", 2);
  return file;
}

TEST(Upgrades, AnOldSaveSurvivesAddedRenamedAndRemovedFieldsAndAReorderedEnum) {
  EXPECT_EQ(first_farms_save().at("state").text_at("mood"), "fed");
  for (const Value& file : {first_farms_save(), in_format_1(first_farms_save())}) {
    sim::Timeline timeline(opened_as<ThirdFarm>(file));
    EXPECT_EQ(third_state(timeline).laid, 10);
    EXPECT_EQ(third_state(timeline).age, 10);
    EXPECT_EQ(third_state(timeline).mood, ThirdFarm::Mood::fed);
    timeline.seek(15);
    EXPECT_EQ(third_state(timeline).laid, 15) << "it keeps its old behaviour";
    timeline.seek(2);  // This throws unless its events still lead to the upgraded state.
    EXPECT_EQ(third_state(timeline).mood, ThirdFarm::Mood::calm);
    EXPECT_EQ(opened_as<ThirdFarm>(sim::scene_value(timeline.snapshot())).saved.world->hash(),
              timeline.world().hash());
  }
  sim::Timeline fresh(sim::Document::of(sim::WorldOf<ThirdFarm>::type()));
  fresh.seek(10);
  EXPECT_EQ(third_state(fresh).laid, 20);
}

/// Its rules are the third farm's, but version 4 renamed `eggs_a_tick`.
struct FourthFarm : Farm<FourthFarm> {
  struct Params {
    int laying = 2;
    void declare(Declarer& param) { param(laying, {.name = "laying", .max = 9}); }
  };
  using State = ThirdFarm::State;

  static sim::SceneInfo describe() {
    sim::SceneInfo info = ThirdFarm::describe();
    info.upgrades.push_back(
        {.migrate_file = [](Value& file) { sim::rename_param(file, "eggs_a_tick", "laying"); }});
    return info;
  }
  static void apply(sim::Context<FourthFarm> c, const Feed& /*feed*/) { c.state.mood = ThirdFarm::Mood::fed; }
  static void step(sim::Context<FourthFarm> c) {
    c.state.laid += c.params.laying;
    ++c.state.age;
  }
};

TEST(Upgrades, AMigrationReachesParametersAndEventsWithOrWithoutAState) {
  sim::Timeline old(
      sim::Document::of(sim::WorldOf<ThirdFarm>::type()).with({.params = {{"eggs_a_tick", 3}}}));
  for (const sim::Tick tick : {4, 12})
    old.insert(event_of(old.world().info(), cat(R"({"type": "set", "name": "eggs_a_tick", "tick": )", tick,
                                                R"(, "value": )", tick / 2 - 1, "}")));
  old.seek(10);
  for (const sim::Document& document : {old.snapshot(), old.document()}) {
    sim::Timeline timeline(opened_as<FourthFarm>(sim::scene_value(document)));
    for (const auto& [tick, laid] : {std::pair(15, 4 * 3 + 8 * 1 + 3 * 5), std::pair(2, 2 * 3)}) {
      timeline.seek(tick);
      EXPECT_EQ(static_cast<const sim::WorldOf<FourthFarm>&>(timeline.world()).state().laid, laid);
    }
  }

  Value file = sim::scene_value(old.snapshot());
  sim::remove_param(file, "eggs_a_tick");
  EXPECT_FALSE(has_text(io::json_line(file), "eggs_a_tick"));
}

TEST(Upgrades, DamageIsStillFoundAndANewerStateIsNamed) {
  Value damaged = first_farms_save();
  sim::member_of(damaged, "state").set("fleas", 8);  // Even in a field that the upgrade drops.
  EXPECT_TRUE(has_text(error_of([&] { opened_as<ThirdFarm>(damaged); }), "does not match its checksum"));
  damaged = in_format_1(damaged);
  EXPECT_TRUE(has_text(error_of([&] { opened_as<FirstFarm>(damaged); }), "does not match its hash"));
  sim::member_of(damaged, "state").erase("eggs");
  EXPECT_TRUE(has_text(error_of([&] { opened_as<ThirdFarm>(damaged); }),
                       "as version 1: the key \"eggs\" is missing"));

  const Value newer =
      sim::scene_value(sim::Timeline(sim::Document::of(sim::WorldOf<ThirdFarm>::type())).snapshot());
  EXPECT_TRUE(has_text(error_of([&] { opened_as<FirstFarm>(newer); }), "version 3 of farm's state is newer"));
}

TEST(Upgrades, AToolThatReordersKeysOrRespellsNumbersDoesNoDamage) {
  Value file = first_farms_save();
  Value& state = sim::member_of(file, "state");
  std::ranges::reverse(state.as_object());
  state.set("eggs", 10.0);
  EXPECT_EQ(hex_text(opened_as<FirstFarm>(file).saved.world->hash()), file.text_at("hash"));
}

}  // namespace
}  // namespace sandpit::test
