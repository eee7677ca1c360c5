#include "sandpit/core/sim/document.hpp"

#include <algorithm>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {

namespace {

std::shared_ptr<const Value> trees_from(const std::vector<BuiltinFile>& files) {
  Value trees;
  Warnings none;
  for (const BuiltinFile& tree : files)
    trees.set(tree.name, io::parse_tree(std::string(tree.text), none).to_value());
  return trees.is_null() ? nullptr : std::make_shared<const Value>(std::move(trees));
}

}  // namespace

std::size_t count_through(const Events& events, Tick tick) {
  return std::ranges::partition_point(events, [tick](const auto& event) { return event->tick <= tick; }) -
         events.begin();
}

Document Document::of(const SceneType& scene) {
  const SceneInfo& info = scene.info;
  if (!info.start.preset.empty())
    return of_level(scene, *find_named("preset", info.start.preset, info.presets));
  return {&scene, {.params = defaults_of(info.params), .trees = trees_from(info.trees)}};
}

Document Document::of_level(const SceneType& scene, const Preset& preset) {
  Document document{&scene, {.params = defaults_of(scene.info.params), .trees = trees_from(preset.trees)}};
  for (const BuiltinFile& script : preset.scripts)
    document.setup.scripts = with_script(document.setup.scripts, script.name, script.text);
  Warnings none;
  const Value level = io::parse_json(preset.level);
  document.setup.map = io::map_from_value(level.at("map"), none);
  if (const Value* params = level.find("params"))
    read_params(scene.info.params, *params, document.setup.params, none);
  for (const Value& event : level.at("events").as_array())
    document.insert(scene.info.read_event(event, 0, none));
  return document;
}

std::shared_ptr<const SceneInfo> Document::info() const {
  return info_with(scene->info, newest_scripts(*this));
}

void Document::set_param(std::string_view name, const Value& value) {
  const ParamSpecs& own = scene->info.params;
  if (std::ranges::count(own, name, &ParamSpec::name) == 0) return setup.script_params.set(name, value);
  setup.params[index_of_param(own, name)] = value;
}

void Document::take_params_of(const World& world) {
  setup.params = world.params();
  setup.params.resize(scene->info.params.size());
  setup.script_params = world.script_params();
}

void Document::insert(Event event) {
  const auto place = events.begin() + static_cast<std::ptrdiff_t>(count_through(events, event.tick));
  events.insert(place, std::make_shared<const Event>(std::move(event)));
}

}  // namespace sandpit::sim
