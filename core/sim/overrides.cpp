#include "sandpit/core/sim/overrides.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <utility>

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

using EventTest = std::function<bool(const Event&)>;

EventTest is_about(std::string_view type, std::string_view field, std::string_view subject) {
  return [=](const Event& event) { return event.spec->name == type && event.field(field) == Value(subject); };
}

/// Drops the events that would change what holds from the document's tick on. At tick 0 that includes the
/// first events, and so any state that they led to.
void drop_events(Document& document, const EventTest& would_change) {
  if (document.tick == 0) document.saved = {};
  std::erase_if(document.events, [&](const auto& event) {
    return (document.tick == 0 || event->tick > document.tick) && would_change(*event);
  });
}

void add_event(Document& document, const Value& event) {
  Warnings given_before;
  document.insert(document.info()->read_event(event, document.tick, given_before));
}

void change_start(Document& document) {
  if (document.saved.world && document.tick > 0)
    throw InputError(cat("it changes how a scene starts, but this one was saved at tick ", document.tick,
                         " and continues from there"));
  document.saved = {};
}

bool can_take(const ParamSpecs& specs, std::string_view name, const Value& value) {
  try {
    find_named("parameter", name, specs)->checked(value);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// An earlier version of a script may have had other parameters, or other ranges for them.
void drop_values_of_earlier_scripts(Document& document) {
  const std::shared_ptr<const SceneInfo> info = document.info();
  std::erase_if(document.setup.script_params.as_object(),
                [&info](const auto& param) { return !can_take(info->params, param.first, param.second); });
  drop_events(document, [&info](const Event& event) {
    const auto set = command_of<SetParam>(event);
    return set && !can_take(info->params, set->parameter, set->value);
  });
}

bool has_problems(const SceneInfo& info, const Value& tree) {
  try {
    Warnings given_before;
    if (!tree.is_null()) info.read_tree(tree, false, given_before);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

/// Makes an edit to code a part of how the document starts. False for a draft with problems, which only an
/// event can hold.
bool start_with(Document& document, const SceneInfo& newest, const Event& edit) {
  if (const auto script = command_of<SetScript>(edit)) {
    document.setup.scripts = with_script(document.setup.scripts, script->script_name, script->source);
    return true;
  }
  const auto tree = command_of<SetTree>(edit);
  if (!tree || has_problems(newest, tree->tree)) return false;
  document.setup.set_tree(tree->tree_name, tree->tree);
  return true;
}

void use_newest_code(Document& document) {
  const Events edits = newest_code_after(document.events, document.tick);
  if (edits.empty()) return;
  const std::shared_ptr<const SceneInfo> newest = document.info();
  for (const auto& edit : edits) {
    drop_events(document, [&edit](const Event& event) { return have_one_subject(event, *edit); });
    const bool is_in_setup = document.tick == 0 && start_with(document, *newest, *edit);
    if (!is_in_setup) document.insert(*restamped(edit, document.tick));
  }
  if (document.tick == 0) drop_values_of_earlier_scripts(document);
}

void use_map(Document& document, const Map& map) {
  document.setup.map = map;
  std::erase_if(document.events, [](const auto& event) { return event->spec->edits_map; });
}

void use_preset(Document& document, const Overrides::Preset& chosen) {
  change_start(document);
  const SceneInfo& info = document.scene->info;
  const Preset& declared = *find_named("preset", chosen.name, info.presets);
  const Document& preset = *chosen.document;
  if (!declared.level.empty()) {
    document = preset;
    return;
  }
  if (preset.setup.scripts) {
    document.setup.scripts = preset.setup.scripts;
    drop_events(document, [](const Event& event) { return event.spec->name == SetScript::name; });
  }
  for (const auto& [name, value] : declared.params) {
    const std::size_t index = index_of_param(info.params, name);
    if (preset.setup.params[index] == info.params[index].default_value) continue;
    document.setup.params[index] = preset.setup.params[index];
    drop_events(document, is_about(SetParam::name, "name", name));
  }
  if (!preset.setup.map.empty()) use_map(document, preset.setup.map);
  const Events own = std::exchange(document.events, preset.events);
  for (const auto& event : own) document.insert(*event);
}

void use_level(Document& document, const Level& level) {
  change_start(document);
  if (!document.scene->info.has_map)
    throw InputError(cat("the scene ", document.scene->info.name, " has no map"));
  use_map(document, level.map);
  decorate(document, level);
}

void use_script(Document& document, std::string_view name, const Value& text) {
  const SceneInfo& info = document.scene->info;
  if (!info.scripting) throw InputError(cat("the scene ", info.name, " takes no scripts"));
  drop_events(document, is_about(SetScript::name, "name", name));
  if (document.tick > 0)
    return add_event(document, command(SetScript::name, {{"name", name}, {"source", text}}));
  document.setup.scripts = with_script(document.setup.scripts, name, text);
}

void use_tree(Document& document, std::string_view name, const Value& tree) {
  const std::shared_ptr<const SceneInfo> info = document.info();
  if (info->trees.empty()) throw InputError(cat("the scene ", info->name, " has no trees"));
  Warnings given_before;
  Event edit =
      info->read_event(command(SetTree::name, {{"name", name}, {"tree", tree}}), document.tick, given_before);
  drop_events(document, is_about(SetTree::name, "name", name));
  drop_events(document, is_about(ForceNode::name, "tree", name));
  if (document.tick > 0) return document.insert(std::move(edit));
  document.setup.set_tree(name, edit.field("tree"));
}

/// With the names that its leaves and its team's keys have in the scene.
Value as_tree_of_player(const Value& tree, int team, const bt::Library& nodes) {
  Value own = io::parse_json(
      boost::replace_all_copy(io::json_line(tree), bt::team_prefix, team_prefix_of_player(team)));
  migrate_nodes(own, [&](Value& node) {
    const Value* type = node.find("type");
    if (type != nullptr && type->is_text() && nodes.find(leaf_of_player(type->as_text(), team)) != nullptr)
      node.set("type", leaf_of_player(type->as_text(), team));
  });
  return own;
}

void use_player(Document& document, const Overrides::Player& player) {
  if (!document.scene->info.takes_players)
    throw InputError(cat("the scene ", document.scene->info.name, " takes no players"));
  const std::string name = player_name(player.team);
  if (!team_of_player(name))
    throw InputError(cat("a team is from 0 to ", bt::team_count - 1, ", not ", player.team));
  if (!player.script.is_null()) use_script(document, name, player.script);
  const std::shared_ptr<const SceneInfo> info = document.info();
  // Its tree would then lack its leaves, and it forfeits anyway.
  const bool has_failed = std::ranges::any_of(
      info->contest.hand_ins, [&name](const HandIn& one) { return one.script == name && one.problem; });
  if (!player.tree.is_null() && !has_failed)
    use_tree(document, name, as_tree_of_player(player.tree, player.team, *info->nodes));
}

std::string agent_driven_by(const Document& document, std::string_view network) {
  const EventTest sets_it = is_about(SetNetwork::name, "name", network);
  std::string agent;
  for (const auto& event : document.events) {
    if (sets_it(*event)) agent = event->field("drives").as_text();
  }
  return agent;
}

void use_network(Document& document, const Overrides::Network& network) {
  const SceneInfo& info = document.scene->info;
  if (!info.learning) throw InputError(cat("the scene ", info.name, " has no agent that can learn"));
  Warnings given_before;
  check_fits(Network::from_value(network.content, given_before), *document.info());
  const std::string drives = network.drives ? *network.drives : agent_driven_by(document, network.name);
  drop_events(document, is_about(SetNetwork::name, "name", network.name));
  if (!drives.empty()) {
    // Each of these would take the agent away from the network.
    drop_events(document, is_about(SetNetwork::name, "drives", drives));
    drop_events(document, is_about(Act::name, "agent", drives));
    drop_events(document,
                [&info](const Event& event) { return info.action_of(event.spec->name) != nullptr; });
  }
  add_event(document, command(SetNetwork::name,
                              {{"name", network.name}, {"network", network.content}, {"drives", drives}}));
}

void use_param(Document& document, std::string_view name, const Value& value) {
  const Value checked = find_named("parameter", name, document.info()->params)->checked(value);
  drop_events(document, is_about(SetParam::name, "name", name));
  if (document.tick > 0) return add_event(document, set_command(name, checked));
  document.set_param(name, checked);
}

}  // namespace

Document Document::with(const Overrides& overrides) const {
  if (setup.tape) refuse_to_change_recording();
  Document variant = *this;
  if (overrides.restarts) {
    variant.tick = 0;
    variant.saved = {};
  }
  use_newest_code(variant);
  if (overrides.preset) use_preset(variant, *overrides.preset);
  if (overrides.seed) {
    change_start(variant);
    variant.setup.seed = *overrides.seed;
  }
  if (overrides.level) use_level(variant, *overrides.level);
  for (const auto& [name, text] : overrides.scripts) use_script(variant, name, text);
  for (const auto& [name, tree] : overrides.trees) use_tree(variant, name, tree);
  for (const Overrides::Player& player : overrides.players) use_player(variant, player);
  for (const Overrides::Network& network : overrides.networks) use_network(variant, network);
  for (const auto& [name, value] : overrides.params) use_param(variant, name, value);
  return variant;
}

void check_scripts_load(const Document& document) {
  const std::shared_ptr<const Scripts> scripts = load_scripts(document.scene->info, newest_scripts(document));
  if (!scripts) return;
  if (scripts->problem) throw ScriptError(*scripts->problem);
  for (const HandIn& hand_in : scripts->info.contest.hand_ins) {
    if (hand_in.problem && !team_of_player(hand_in.script)) throw ScriptError(*hand_in.problem);
  }
}

void check_code(const Document& document) {
  if (!newest_scripts(document)) return;
  check_scripts_load(document);
  const std::shared_ptr<const SceneInfo> info = document.info();
  const Value trees = newest_trees(document);
  for (const std::string& name : names_in(trees)) {
    Warnings given_before;
    at_place(cat("the tree ", quote(name)), [&] { info->read_tree(trees.at(name), false, given_before); });
  }
}

}  // namespace sandpit::sim
