#include "sandpit/core/sim/altering.hpp"

#include <utility>

#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/tree_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

void change_start(Document& document) {
  if (document.saved.world && document.tick > 0)
    throw InputError(cat("it changes how a scene starts, but this one was saved at tick ", document.tick,
                         " and continues from there"));
  document.saved = {};
}

void add_event(Document& document, const Value& event) {
  Warnings given_before;
  document.insert(document.info()->read_event(event, document.tick, given_before));
}

/// Its first events would undo a new starting value, and its state is what they led to.
void clear_the_way(Document& document, std::string_view event, std::string_view subject) {
  document.saved = {};
  document.drop_first_events(event, subject);
}

}  // namespace

void use_preset(Document& document, const Document& preset, std::string_view name) {
  change_start(document);
  const SceneInfo& info = document.scene->info;
  if (!find_named("preset", name, info.presets)->level.empty()) {
    document = preset;
    return;
  }
  if (preset.setup.scripts) document.setup.scripts = preset.setup.scripts;
  const ParamValues defaults = defaults_of(info.params);
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    if (preset.setup.params[i] != defaults[i]) document.setup.params[i] = preset.setup.params[i];
  }
  if (!preset.setup.map.empty()) document.setup.map = preset.setup.map;
  for (const auto& event : std::exchange(document.events, preset.events)) document.insert(*event);
}

void use_seed(Document& document, std::uint64_t seed) {
  change_start(document);
  document.setup.seed = seed;
}

void use_map(Document& document, Map map) {
  change_start(document);
  if (!document.scene->info.has_map)
    throw InputError(cat("the scene ", document.scene->info.name, " has no map"));
  document.setup.map = std::move(map);
}

void use_param(Document& document, std::string_view name, const Value& value) {
  if (document.tick > 0) return add_event(document, set_command(name, value));
  const Value checked = find_named("parameter", name, document.info()->params)->checked(value);
  clear_the_way(document, SetParam::name, name);
  document.set_param(name, checked);
}

void use_script(Document& document, std::string_view name, const Value& text) {
  const SceneInfo& info = document.scene->info;
  if (!info.scripting) throw InputError(cat("the scene ", info.name, " takes no scripts"));
  if (document.tick > 0)
    return add_event(document, command(SetScript::name, {{"name", name}, {"source", text}}));
  clear_the_way(document, SetScript::name, name);
  document.setup.scripts = with_script(document.setup.scripts, name, text);
}

void use_tree(Document& document, std::string_view name, const Value& tree) {
  const SceneInfo& info = document.scene->info;
  if (info.trees.empty()) throw InputError(cat("the scene ", info.name, " has no trees"));
  if (!info.names_own_trees) find_named("tree", name, info.trees);
  if (document.tick > 0) return add_event(document, command(SetTree::name, {{"name", name}, {"tree", tree}}));
  clear_the_way(document, SetTree::name, name);
  document.setup.set_tree(name, tree);
}

void use_network(Document& document, std::string_view name, const Value& network, std::string_view drives) {
  const SceneInfo& info = document.scene->info;
  if (!info.learning) throw InputError(cat("the scene ", info.name, " has no agent that can learn"));
  if (document.tick == 0) clear_the_way(document, SetNetwork::name, name);
  Warnings given_before;
  check_fits(Network::from_value(network, given_before), *document.info());
  add_event(document, command(SetNetwork::name, {{"name", name}, {"network", network}, {"drives", drives}}));
}

void check_code(const Document& document) {
  const std::shared_ptr<const Scripts> scripts = load_scripts(document.scene->info, newest_scripts(document));
  if (!scripts) return;
  if (scripts->problem) throw InputError(scripts->problem->text());
  const Value trees = newest_trees(document);
  for (const std::string& name : names_in(trees)) {
    Warnings given_before;
    at_place(cat("the tree ", quote(name)),
             [&] { scripts->info.read_tree(trees.at(name), false, given_before); });
  }
}

}  // namespace sandpit::sim
