#include <cmath>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/lab/episode.hpp"
#include "sandpit/core/learn/network.hpp"
#include "tests/support/level.hpp"
#include "tests/support/process.hpp"

namespace sandpit::test {
namespace {

Value numbers(Random& random, int count) {
  Value::Array all;
  all.reserve(count);
  for (int i = 0; i < count; ++i) all.emplace_back(random.between(-64, 64) / 32.0);
  return all;
}

Value random_network(Random& random, const std::vector<int>& widths) {
  Value::Array layers;
  for (std::size_t i = 1; i < widths.size(); ++i) {
    Value::Array rows(widths[i]);
    for (Value& row : rows) row = numbers(random, widths[i - 1]);
    layers.emplace_back(Value::Object{{"weights", rows},
                                      {"biases", numbers(random, widths[i])},
                                      {"activation", random.pick(Names{"none", "tanh", "relu"})}});
  }
  return Value::Object{{"format", "sandpit.network"}, {"version", 1}, {"period", 3}, {"layers", layers}};
}

std::vector<double> shares_by_definition(const Value& file, std::vector<double> values) {
  for (const Value& layer : file.at("layers").as_array()) {
    std::vector<double> next;
    for (const Value& row : layer.at("weights").as_array()) {
      double sum = layer.at("biases").as_array()[next.size()].as_number();
      for (std::size_t i = 0; i < values.size(); ++i) sum += row.as_array()[i].as_number() * values[i];
      if (layer.text_at("activation") == "tanh") sum = std::tanh(sum);
      next.push_back(layer.text_at("activation") == "relu" ? std::max(sum, 0.0) : sum);
    }
    values = next;
  }
  double total = 0;
  for (const double value : values) total += std::exp(value);
  for (double& value : values) value = std::exp(value) / total;
  return values;
}

TEST(Network, GivesTheProbabilitiesOfItsDefinition) {
  for_seeds(amount(100, 5000), [](Random& random) {
    std::vector<int> widths(random.between(2, 4));
    for (int& width : widths) width = random.between(1, 7);
    const Value file = random_network(random, widths);
    std::vector<float> inputs(widths[0]);
    for (float& input : inputs) input = static_cast<float>(2 * random.unit() - 1);
    Warnings warnings;
    const std::vector<double> shares = sim::Network::from_value(file, warnings).probabilities(inputs);
    const std::vector<double> expected = shares_by_definition(file, {inputs.begin(), inputs.end()});
    ASSERT_EQ(shares.size(), expected.size());
    for (std::size_t i = 0; i < shares.size(); ++i) EXPECT_NEAR(shares[i], expected[i], 1e-9);
  });
}

TEST(Network, ItsFixtureOpensAndABadOneSaysWhere) {
  Warnings warnings;
  const sim::Network network = sim::Network::from_value(
      sim::load_network(source_path("tests/fixtures/network-v1.json"), warnings), warnings);
  EXPECT_EQ(network.period, 4);
  EXPECT_TRUE(network.samples);
  EXPECT_EQ(network.probabilities(std::vector<float>{1, 1}), (std::vector{0.5, 0.5}));

  const TemporaryFolder folder;
  const std::string ragged = folder.write(
      "ragged.json",
      R"({"format":"sandpit.network","version":1,"layers":[{"biases":[0,0],"weights":[[1,2],[3]]}]})");
  const std::string error = error_of([&] { sim::load_network(ragged, warnings); });
  for (const char* part : {"ragged.json", "layer 1", "row 2"}) EXPECT_TRUE(has_text(error, part));
  EXPECT_TRUE(has_text(sandpit({"run", "terrain", "--ticks", "1", "--policy",
                                "player=" + source_path("tests/fixtures/network-v1.json")})
                           .err,
                       "takes 2 numbers"));
}

/// It takes that action, whatever it observes.
Value stubborn_network(const sim::SceneInfo& info, const std::string& action) {
  Value::Array biases;
  Value::Array rows;
  for (const std::string& name : info.action_names()) {
    biases.emplace_back(name == action ? 1 : 0);
    rows.emplace_back(Value::Array(info.learning.observation_size(), Value(0)));
  }
  const Value layer = Value::Object{{"weights", rows}, {"biases", biases}};
  return Value::Object{{"format", "sandpit.network"}, {"version", 1}, {"layers", Value::Array{layer}}};
}

TEST(PolicyLeaf, SteersWhileItIsTickedAndShowsItsProbabilities) {
  sim::Document document =
      Level(Map(30, 5))
          .tree("Learned", R"({"type": "Sequence", "children": [{"type": "ForceSuccess", "children": [
                {"type": "Timeout", "params": {"seconds": 1}, "children": [{"type": "Policy"}]}]},
                {"type": "Wait", "params": {"seconds": 60}}]})")
          .agent("ann", {2, 2}, "Learned")
          .document();
  document = document.with({.networks = {{"policy", stubborn_network(document.scene->info, "east")}}});
  sim::Timeline timeline(document);
  timeline.seek(30);
  EXPECT_GT(agent_named(timeline, "ann").velocity.x, 1);
  const sim::Section shown = timeline.world().inspect({}, timeline.scratch()).sections.at(0);
  EXPECT_EQ(shown.title, "Policy of ann");
  EXPECT_NEAR(shown.shares.at(1).value, std::exp(1) / (std::exp(1) + 11), 1e-9);
  timeline.seek(120);
  EXPECT_EQ(agent_named(timeline, "ann").velocity, Vec2());
}

TEST(PolicyLeaf, RewindsAndSavesBitForBitAlsoWhenItSamples) {
  Random random(5);
  for (const auto& [scene, tree] : {std::pair("hide-and-seek", "Hider"), std::pair("playground", "Thief")}) {
    sim::Document document = document_of(scene);
    const sim::SceneInfo& info = document.scene->info;
    Value network = random_network(
        random, {info.learning.observation_size(), 8, static_cast<int>(info.action_names().size())});
    network.set("samples", true);
    document = document.with({.trees = {{tree, io::parse_json(R"({"root":{"type":"Policy"}})")}},
                              .networks = {{"policy", network}}});
    sim::Timeline timeline(document);
    timeline.seek(100);
    EXPECT_FALSE(timeline.world().inspect({}, timeline.scratch()).sections.at(0).shares.empty()) << scene;
    sim::Timeline saved(reloaded(timeline.snapshot()));
    timeline.seek(250);
    saved.seek(250);
    const std::uint64_t hash = timeline.world().hash();
    EXPECT_EQ(saved.world().hash(), hash) << scene;
    timeline.seek(7);
    timeline.seek(250);
    EXPECT_EQ(timeline.world().hash(), hash) << scene;
  }
}

TEST(Episode, InEverySceneWithLearnersItsLogReplaysToItsHash) {
  int scenes = 0;
  for (const std::string& name : catalog().scene_names()) {
    sim::Document start = document_of(name);
    if (!start.scene->info.learning) continue;
    ++scenes;
    if (name == "playground")
      start = start.with({.scripts = {{"task", "sandpit.task{reward = function() return 1 end}"}}});
    sim::Timeline trial(start);
    const sim::Task task(start, {trial.world().learners(trial.scratch()).at(0).name}, 3, 200);
    for_seeds(amount(2, 30), [&](Random& random) {
      sim::Episode episode(task);
      episode.restart(random.below(1000));
      std::vector<float> observation(task.observation_size);
      std::array<sim::Episode::Outcome, 1> outcome;
      while (!episode.is_over() && !episode.is_out_of_time()) {
        episode.step(std::array{random.below(task.action_count)}, outcome);
        episode.observe(observation);
      }
      sim::Timeline replay(reloaded(episode.log().document(task)));
      replay.seek(episode.world().tick());
      EXPECT_EQ(replay.world().hash(), episode.world().hash()) << name;
    });
  }
  EXPECT_EQ(scenes, 4);
}

TEST(TrainedPlayer, StaysFreeForLongerThanTheBot) {
  SKIP_UNDER_SANITIZERS();
  const std::string text = sandpit({"sweep", "terrain", "--vary", "preset=tag,learned", "--seed", "9001",
                                    "--seeds", "100", "--stop-when", "caught", "--compare"})
                               .out;
  const std::size_t line = text.find("learned,tick,100,");
  ASSERT_NE(line, std::string::npos) << text;
  const std::string_view interval_start = split(std::string_view(text).substr(line), ',').at(6);
  EXPECT_GT(parse_number(interval_start).value(), 2 * sim::ticks_per_second);
}

}  // namespace
}  // namespace sandpit::test
