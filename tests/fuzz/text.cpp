#include "app/editor/model/scoreboard.hpp"
#include "app/editor/model/settings_migration.hpp"
#include "app/editor/ui/layout.hpp"
#include "app/net/link.hpp"
#include "sandpit/core/files/condition_text.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/lab/condition.hpp"
#include "sandpit/core/lab/expectation.hpp"
#include "sandpit/core/lab/results.hpp"
#include "scenes/scenes.hpp"
#include "tests/fuzz/fuzz.hpp"

/// The smaller parsers: conditions, axes, addresses, scenarios, a sweep's rows, experiments, scores and
/// layouts.
void sandpit::fuzz::try_input(const std::string& bytes) {
  static const sim::Catalog catalog = scenes::catalog();
  const sim::SceneInfo& info = catalog.scene("swarm").info;
  const std::string text = io::decode_text(bytes);
  accepts([&] { lab::Condition(text, info).holds(1, std::vector<double>(info.metrics.size())); });
  accepts([&] { lab::Condition(sim::migrate_condition(text, info), info); });
  accepts([&] { lab::Axis::parse(info, "speed", text); });
  accepts([&] { lab::parse_generator(text); });
  accepts([&] { lab::Expectation::parse(text, info); });
  accepts([&] { app::net::Address::parse(text); });
  accepts([&] { io::parse_scenario(text); });
  accepts([&] {
    const lab::Results results = lab::merge({lab::Results::parse(text)}, {"rows"}).results;
    lab::Summary summary(results.columns);
    for (const lab::Row& row : results.rows) summary.add(row);
    summary.text();
  });
  const Value file = io::parse_json(text);
  Warnings warnings;
  accepts([&] { lab::Experiment::from_value(file, catalog, warnings).fingerprint(); });
  accepts([&] { app::editor::Score::from_value(file); });
  accepts([&] { app::editor::workspaces_from_layouts(file); });
  using app::dock::Node;
  app::dock::Layout layout = app::dock::Layout::from_value(
      file.at("layout"),
      app::dock::Layout(Node::row(0.5, Node::group({"scenes", "tools"}), Node::group({"viewport"}))));
  layout.arrange(
      {{}, {800, 600}}, 4, [](const std::string&) { return true; },
      [](const std::string&) { return Vec2{70, 50}; });
}
