#include <map>

#include "tests/scenes/random_commands.hpp"

/// What every scene owes the timeline, checked for every registered scene and preset.
namespace sandpit::test {
namespace {

using Type = ParamType;  // A GoogleTest fixture has a ParamType of its own.

struct Subject {
  std::string scene;
  std::string preset;
};

/// Large presets, which reach no code that a smaller one of their scene does not.
bool is_slow(const Subject& subject) {
  static const std::map<std::string, Names> large{
      {"swarm",
       {"flock", "clustered", "100k", "vicsek", "goop", "continuum", "crossing", "bottleneck", "two-doors",
        "vortex"}},
      {"space-monster", {"classic", "horde", "continuum"}},
      {"fleet", {"rooms", "crowded", "thousand"}},
      {"playground", {"stealth", "capture-the-flag", "predators"}}};
  const auto presets = large.find(subject.scene);
  return presets != large.end() &&
         std::ranges::find(presets->second, subject.preset) != presets->second.end();
}

std::ostream& operator<<(std::ostream& out, const Subject& subject) {
  return out << subject.scene << " " << subject.preset;
}

std::vector<Subject> subjects() {
  std::vector<Subject> all;
  for (const sim::SceneType* scene : catalog().scenes) {
    all.push_back({scene->info.name, ""});
    for (const sim::Preset& preset : scene->info.presets) all.push_back({scene->info.name, preset.name});
  }
  return all;
}

/// Looks at everything, as the editor would, and checks that it is finite.
Bounds look_at(sim::Timeline& timeline) {
  const sim::View view{.points_per_cell = 70,
                       .cursor = Vec2{3, 3},
                       .selection = sim::Selection{{4, 4}, static_cast<int>(timeline.tick() % 3) - 1}};
  const sim::Picture picture = timeline.world().draw(view, timeline.scratch());
  for (const sim::Layer& layer : picture.layers) {
    EXPECT_TRUE(std::ranges::all_of(
        layer.shapes, [](const sim::Shape& s) { return std::isfinite(s.x + s.y + s.u + s.v + s.size); }));
  }
  timeline.world().inspect(view, timeline.scratch());
  timeline.world().visit_agents(timeline.scratch(), [](const sim::Agent& agent) {
    EXPECT_TRUE(std::isfinite(length(agent.position) + length(agent.velocity))) << agent.id;
  });
  const std::vector<double> metrics = timeline.world().metrics(timeline.scratch());
  EXPECT_EQ(metrics.size(), timeline.world().info().metrics.size());
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const sim::MetricSpec& spec = timeline.world().info().metrics[i];
    EXPECT_TRUE(std::isfinite(metrics[i]) || (std::isnan(metrics[i]) && spec.can_be_missing())) << spec.name;
  }
  return picture.bounds;
}

class Conformance : public testing::TestWithParam<Subject> {
 protected:
  static constexpr sim::Tick length = 240;

  /// Under a sanitizer, the random commands alone take a preset through all of its code, drawing and saving
  /// too.
  void SetUp() override {
    const std::string_view test = testing::UnitTest::GetInstance()->current_test_info()->name();
    const bool is_small_default = GetParam().preset.empty() && GetParam().scene != "swarm";
    if (is_slow(GetParam()) || !(is_small_default || test.starts_with("RandomCommands"))) {
      SKIP_UNDER_SANITIZERS();
    }
  }

  static sim::Document document() {
    const sim::SceneType& scene = catalog().scene(GetParam().scene);
    sim::Document start =
        GetParam().preset.empty() ? sim::Document::of(scene) : catalog().preset(scene, GetParam().preset);
    return capped(start);
  }

  /// Plays with random commands, and returns the hash at each tick.
  std::vector<std::uint64_t> play(sim::Timeline& timeline, Random& random, double command_rate,
                                  sim::Tick ticks = length) {
    std::vector<std::uint64_t> hashes;
    const Bounds bounds = look_at(timeline);
    for (sim::Tick tick = 0; tick <= ticks; ++tick) {
      timeline.seek(tick);
      while (random.chance(command_rate)) {
        Warnings none;
        // A refusal is a fair answer to a random command.
        ++commands_;
        error_of([&] {
          timeline.append(timeline.world().info().read_event(
              random_command(random, timeline.world(), timeline.scratch(), bounds), tick, none));
          ++accepted_;
        });
      }
      hashes.push_back(timeline.world().hash());
    }
    return hashes;
  }

  int commands_ = 0;
  int accepted_ = 0;
};

TEST_P(Conformance, RepeatsRewindsAndReplays) {
  Random random(1);
  sim::Timeline timeline(document());
  const auto hashes = play(timeline, random, 0.02);
  sim::Timeline second(timeline.document());
  for (const sim::Tick tick : {length, length - 1, sim::Tick{0}, length / 2, length / 3, length}) {
    timeline.seek(tick);
    second.seek(tick);
    EXPECT_EQ(timeline.world().hash(), hashes[tick]) << tick;
    EXPECT_EQ(second.world().hash(), hashes[tick]) << tick;
  }
}

TEST_P(Conformance, SavesReloadsAndContinues) {
  Random random(2);
  sim::Timeline timeline(document());
  const auto hashes = play(timeline, random, 0.01);
  for (const sim::Tick saved_at : {sim::Tick{0}, length / 2}) {
    timeline.seek(saved_at);
    sim::Timeline again(reloaded(timeline.snapshot()));
    EXPECT_EQ(metric_texts(again), metric_texts(timeline));
    again.seek(length);
    EXPECT_EQ(again.world().hash(), hashes[length]);
    again.seek(7);
    EXPECT_EQ(again.world().hash(), hashes[7]);
  }
}

TEST_P(Conformance, DrawingAndDroppingScratchChangeNothing) {
  Random random(3);
  sim::Timeline timeline(document());
  const auto hashes = play(timeline, random, 0.01);
  for (sim::Tick tick = 0; tick <= length; ++tick) {
    timeline.seek(tick);
    if (tick % 23 == 0) look_at(timeline);
    if (tick % 7 == 0) timeline.scratch().reset();
    ASSERT_EQ(timeline.world().hash(), hashes[tick]) << tick;
  }
}

TEST_P(Conformance, EachParameterStaysFiniteAtItsEnds) {
  const ParamSpecs& specs = document().scene->info.params;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!GetParam().preset.empty() && !when_holds(specs[i].when, specs, document().setup.params)) continue;
    Value::Array ends(specs[i].choices.begin(), specs[i].choices.end());
    if (specs[i].type == Type::boolean) ends = {false, true};
    if (specs[i].type == Type::integer || specs[i].type == Type::number)
      ends = {specs[i].min, capped_max(specs[i])};
    for (const Value& end : ends) {
      SCOPED_TRACE(specs[i].name + "=" + end.describe());
      sim::Document changed = document();
      changed.setup.params[i] = specs[i].checked(end);
      sim::Timeline timeline(changed);
      timeline.seek(amount(40, 600));
      look_at(timeline);
      reloaded(timeline.snapshot());  // Refuses a state that is not finite, or not sound.
    }
  }
}

TEST_P(Conformance, RandomCommandsNeverCrashOrSpoilTheState) {
  for_seeds(amount(3, 60), [this](Random& random) {
    // With a listener, a script that misses a deleted thing stops the scene, as in the editor, and does not
    // throw.
    sim::Timeline timeline(document(), [](const std::string& complaint) { ADD_FAILURE() << complaint; });
    const auto hashes = play(timeline, random, 0.3, 120);
    for (sim::Tick tick = 0; tick <= 120; tick += 20) {
      timeline.seek(tick);
      look_at(timeline);
      EXPECT_EQ(reloaded(timeline.snapshot()).saved.world->hash(), hashes[tick]);
    }
  });
  EXPECT_GT(accepted_, 0.7 * commands_) << "a command that is refused tests little";
}

INSTANTIATE_TEST_SUITE_P(Scenes, Conformance, testing::ValuesIn(subjects()), [](const auto& instance) {
  std::string name = instance.param.scene + "_" + instance.param.preset;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Declarations, AreCompleteAndConsistent) {
  for (const sim::SceneType* scene : catalog().scenes) {
    const sim::SceneInfo& info = scene->info;
    for (const ParamSpec& spec : info.params) {
      EXPECT_FALSE(spec.help.empty()) << spec.name;
      EXPECT_NO_THROW(spec.checked(spec.default_value));
      EXPECT_TRUE(spec.when.empty() || find_named("parameter", split(spec.when, '=')[0], info.params));
    }
    for (const sim::ToolSpec& tool : info.tools)
      EXPECT_NO_THROW(find_named("event", tool.event, info.events));
    for (const sim::Preset& preset : info.presets) {
      for (const std::string& layer : preset.layers) EXPECT_NO_THROW(find_named("layer", layer, info.layers));
    }
    EXPECT_TRUE(info.end_metric.empty() || find_named("metric", info.end_metric, info.metrics));
    for (const sim::ActionSpec& action : info.actions) {
      Warnings warnings;
      info.read_event(sim::action_command(action, 0), 0, warnings);
      EXPECT_EQ(warnings, Warnings());
    }
    sim::Timeline timeline(sim::Document::of(*scene));
    for (const sim::ReportSpec& report : info.reports) {
      const sim::Table table = timeline.world().report(report.name, timeline.scratch());
      EXPECT_EQ(table.rows.at(0).size(), table.columns.size());
    }
  }
}

TEST(Builtins, AllOpenWithoutWarnings) {
  Warnings warnings;
  EXPECT_GE(catalog().maps.size(), 6U);
  for (const auto& map : catalog().maps) catalog().load_map(std::string(map.name), warnings);
  for (const auto& example : catalog().examples)
    sim::Timeline(catalog().load_document(std::string(example.name), warnings)).seek(200);
  EXPECT_EQ(warnings, Warnings());
}

}  // namespace
}  // namespace sandpit::test
