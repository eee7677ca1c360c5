#include "sandpit/core/edit/detail/live_references.hpp"

#include "sandpit/core/edit/detail/name_spans.hpp"
#include "sandpit/core/sim/brains.hpp"

namespace sandpit::sim::detail {
namespace {

bool gives_keys_any_of(const Event& event, const NameSet& names) {
  const Value* keys = field_of(event, event.spec->name == SetProperty::name ? "value" : "keys");
  return keys != nullptr && mentions(*keys, names);
}

bool blackboard_holds_any_of(const World& world, int agent, const NameSet& names) {
  const bt::Mind* mind = world.population() != nullptr ? world.population()->find(agent) : nullptr;
  return mind != nullptr && std::ranges::any_of(mind->board, [&names](const bt::Entry& entry) {
           return mentions(bt::datum_value(entry.value), names);
         });
}

/// A group's members get one command between them.
void add_property_command(std::vector<Value>& commands, const std::string& thing, const std::string& property,
                          const Value& value) {
  const auto same = std::ranges::find_if(commands, [&](const Value& earlier) {
    return earlier.text_at("property") == property && earlier.at("value") == value;
  });
  if (same == commands.end()) {
    commands.push_back(command(SetProperty::name,
                               {{"name", Value::Array{thing}}, {"property", property}, {"value", value}}));
    return;
  }
  member_of(*same, "name").push(thing);
}

void add_network_commands(std::vector<Value>& commands, const World& world, const Events& events,
                          const ReferenceFinder& finder) {
  const auto past = std::span(events).first(count_through(events, world.tick()));
  for (const Policies::Entry& entry : world.policies().entries()) {
    const auto given = std::find_if(past.rbegin(), past.rend(), [&entry](const auto& event) {
      return event->spec->name == SetNetwork::name && event->field("name") == Value(entry.name);
    });
    if (given == past.rend()) continue;
    Event event = **given;
    event.field("drives") = entry.drives;
    if (!finder.in_event(event)) continue;
    const Value& drives = event.field("drives");
    commands.push_back(command(SetNetwork::name, {{"name", entry.name},
                                                  {"network", event.field("network")},
                                                  {"drives", drives.is_null() ? Value("") : drives}}));
  }
}

}  // namespace

std::vector<Value> redirect_properties(const World& world, Scratch& scratch, const Events& events,
                                       const ReferenceFinder& finder, const NameSet& skipped) {
  // Finding an agent's properties takes a look at each of the others, which is slow among thousands.
  const bool may_be_in_any_keys = std::ranges::any_of(
      events, [&finder](const auto& event) { return gives_keys_any_of(*event, finder.names()); });
  std::vector<Value> commands;
  for (const Thing& thing : world.things(scratch)) {
    if (skipped.contains(thing.name)) continue;
    if (thing.agent >= 0 && !may_be_in_any_keys &&
        !blackboard_holds_any_of(world, thing.agent, finder.names()))
      continue;
    Properties all = world.properties(thing.name, scratch);
    for (std::size_t i = 0; i < all.specs.size(); ++i) {
      if (!finder.in_field(all.values[i], all.specs[i], "Thing " + thing.name)) continue;
      add_property_command(commands, thing.name, all.specs[i].name,
                           all.values[i].is_null() ? all.specs[i].default_value : all.values[i]);
    }
  }
  add_network_commands(commands, world, events, finder);
  return commands;
}

std::vector<Value> redirect_code(const Value* trees, const Value* scripts, const Value& script_params,
                                 const ReferenceFinder& finder) {
  const auto members_of = [](const Value* object) {
    return object != nullptr && object->is_object() ? object->as_object() : Value::Object();
  };
  std::vector<Value> commands;
  for (auto& [name, source] : members_of(scripts)) {
    if (finder.in_script(source, name))
      commands.push_back(command(SetScript::name, {{"name", name}, {"source", source}}));
  }
  for (auto& [name, value] : members_of(&script_params)) {
    if (finder.in_script_param(value, name) && !value.is_null()) commands.push_back(set_command(name, value));
  }
  for (auto& [name, tree] : members_of(trees)) {
    if (finder.in_tree(tree, name))
      commands.push_back(command(SetTree::name, {{"name", name}, {"tree", tree}, {"draft", true}}));
  }
  return commands;
}

}  // namespace sandpit::sim::detail
