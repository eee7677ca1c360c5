#include "sandpit/core/sim/scene_info.hpp"

#include "sandpit/core/draw/link_drawing.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/policies.hpp"
#include "sandpit/core/sim/scripts.hpp"

namespace sandpit::sim {
namespace {

std::vector<ToolSpec> map_tools() {
  return {{"brush", "Drag to paint. The right button erases.", "\uf1fc", Stroke::name, Gesture::stroke},
          {"eraser",
           "Drag to turn cells back into ground.",
           "\uf12d",
           Stroke::name,
           Gesture::stroke,
           {{"value", "."}}},
          {"line", "Drag to paint a straight line.", "\uf068", Stroke::name, Gesture::span},
          {"rectangle", "Drag from corner to corner to paint a rectangle.", "\uf096", Rectangle::name,
           Gesture::span},
          {"fill", "Click to flood-fill an area of one terrain.", "\uf043", Fill::name, Gesture::click}};
}

template <class Items, class Describe>
Value list_of(const Items& items, Describe describe) {
  Value::Array list;
  for (const auto& item : items) list.emplace_back(std::invoke(describe, item));
  return list;
}

}  // namespace

SceneInfo complete(SceneInfo info, ParamSpecs params, const std::vector<EventSpec>& commands) {
  const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
  info.params = std::move(params);
  info.events = CommandSet<std::variant<SetParam>>::specs();
  if (info.has_map) {
    std::vector<EventSpec> map_edits = CommandSet<MapCommand>::specs();
    for (EventSpec& edit : map_edits) edit.edits_map = true;
    std::erase_if(map_edits, [&info](const EventSpec& edit) {
      return !info.takes_links && (edit.name == AddLink::name || edit.name == RemoveLinks::name);
    });
    append(info.events, map_edits);
    append(info.tools, map_tools());
  }
  if (info.takes_links) {
    info.tools.push_back(
        {"link", "Drag from the start of a link to its end. Right-click either end to remove the link.",
         "\uf0c1", AddLink::name, Gesture::span});
    info.layers.insert(info.layers.begin(),
                       {link_layer, "The map's jumps, ladders and other links, with an arrow for each way."});
  }
  if (!info.trees.empty()) append(info.events, CommandSet<TreeCommand>::specs());
  if (info.scripting) info.events.push_back(spec_of_command<SetScript>());
  append(info.events, commands);
  if (info.learning) append(info.events, CommandSet<std::variant<Act, SetNetwork>>::specs());

  if (info.has_agents && info.subject == Subject::viewport) {
    info.trails_layer = info.layers.size();
    info.layers.push_back(
        {"trails", "Where the agents have been in the last three seconds, coloured by team.", false});
  }
  return info;
}

const ActionSpec* SceneInfo::direction_action() const {
  const auto found = std::ranges::find(actions, false, &ActionSpec::is_button);
  return found == actions.end() ? nullptr : &*found;
}

const ActionSpec* SceneInfo::button_action(int button) const {
  int buttons_before = 0;
  for (const ActionSpec& action : actions) {
    if (!action.is_button()) continue;
    if (buttons_before == button) return &action;
    ++buttons_before;
  }
  return nullptr;
}

void blank_missing(std::span<const MetricSpec> metrics, std::span<double> values) {
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (!metrics[i].can_be_missing()) continue;
    const auto needed = std::ranges::find(metrics, metrics[i].needs, &MetricSpec::name);
    const double need = needed != metrics.end() ? values[needed - metrics.begin()] : 1;
    const bool lacks_its_need = need == 0 || std::isnan(need);
    if (lacks_its_need || metrics[i].none == values[i]) values[i] = no_value;
  }
}

Names SceneInfo::action_names() const {
  Names names = move_names;
  for (const ActionSpec& action : actions) {
    if (action.is_button()) names.push_back(action.event);
  }
  names.insert(names.end(), learning.task_actions.begin(), learning.task_actions.end());
  return names;
}

int SceneInfo::action_from(std::string_view text) const {
  const std::vector<std::string_view> words = split_blanks(text);
  if (words.size() != 3 || words[0] != "steer")
    return static_cast<int>(index_of_name("action", text, action_names()));
  const std::optional<double> x = parse_number(words[1]);
  const std::optional<double> y = parse_number(words[2]);
  if (!x || !y) throw InputError(cat("action: expected two numbers after steer, but found ", quote(text)));
  return steering_action({*x, *y});
}

std::string SceneInfo::action_text(int action) const {
  if (action < first_steering_action) return action_names().at(action);
  const Vec2 velocity = steering_of(action);
  return cat("steer ", velocity.x, " ", velocity.y);
}

const ActionSpec* SceneInfo::action_of(std::string_view event) const {
  const auto found = std::ranges::find(actions, event, &ActionSpec::event);
  return found == actions.end() ? nullptr : &*found;
}

Value action_command(const ActionSpec& action, int player, Vec2 direction) {
  Value sent = command(action.event);
  if (!action.is_button()) sent.set(action.direction_field, value_of(direction));
  if (!action.player_field.empty()) sent.set(action.player_field, player);
  return sent;
}

Value command(std::string_view type, Value::Object fields) {
  fields.emplace(fields.begin(), "type", type);
  return fields;
}

Value set_command(std::string_view parameter, Value value) {
  return command(SetParam::name, {{"name", parameter}, {"value", std::move(value)}});
}

Event SceneInfo::read_event(const Value& value, Tick default_tick, Warnings& warnings) const {
  Event event{.tick = value.find("tick") != nullptr ? value.integer_at("tick", 0, max_tick) : default_tick,
              .spec = find_named("event type", value.text_at("type"), own().events)};
  const ParamSpecs& fields = event.spec->fields;
  Names known = names_of(fields);
  known.insert(known.end(), {"tick", "type"});
  value.warn_of_unknown_keys(known, warnings);
  event.values = defaults_of(fields);
  Warnings already_given;
  read_params(fields, value, event.values, already_given);
  if (const auto set = command_of<SetParam>(event))
    event.field("value") = find_named("parameter", set->parameter, params)->checked(set->value);
  if (const auto edit = trees.empty() ? std::nullopt : command_of<SetTree>(event)) {
    if (!names_own_trees) find_named("tree", edit->tree_name, trees);
    if (trim(edit->tree_name).empty()) throw InputError("a tree needs a name");
    const bool removes = names_own_trees && edit->tree.is_null();
    if (!removes)
      event.field("tree") =
          at_place("tree", warnings, [&] { return read_tree(edit->tree, edit->draft, warnings); });
  }
  if (const auto act = learning ? command_of<Act>(event) : std::nullopt) action_from(act->action);
  if (const auto edit = learning ? command_of<SetNetwork>(event) : std::nullopt;
      edit && !edit->network.is_null())
    at_place("network", warnings, [&] { Network::from_value(edit->network, warnings); });
  if (const auto edit = scripting ? command_of<SetScript>(event) : std::nullopt)
    at_place("source", [&] { with_script(nullptr, edit->script_name, edit->source); });
  return event;
}

std::string ScriptWord::usage() const {
  constexpr std::string_view keyword = "fun";
  if (owner.empty()) return cat(name, " = ", type);
  const std::string whole = cat(owner, is_method() ? ":" : ".", name == "*" ? "NAME" : name);
  return is_function() ? cat(whole, type.substr(keyword.size())) : cat(whole, ": ", type);
}

Value SceneInfo::read_tree(const Value& value, bool draft, Warnings& warnings) const {
  if (value.find("format") != nullptr) io::check_header(value, io::tree_format);
  Value migrated = value;
  if (imports.migrate_tree != nullptr) imports.migrate_tree(migrated);
  const bt::Source source = bt::Source::from_value(migrated, warnings);
  if (!draft) io::check_tree(source, *nodes, warnings);
  return source.to_value();
}

std::size_t SceneInfo::metric_index(std::string_view metric) const {
  return find_named("metric", metric, metrics) - metrics.data();
}

Value SceneInfo::describe() const {
  Names action_events;
  for (const ActionSpec& action : actions) action_events.push_back(action.event);
  const auto describe_observation = [](const ObservationSpec& part) {
    return Value::Object{{"name", part.name}, {"size", part.size}, {"help", part.help}};
  };
  const auto describe_event = [](const EventSpec& event) {
    return Value::Object{
        {"name", event.name}, {"help", event.help}, {"fields", list_of(event.fields, &ParamSpec::describe)}};
  };
  return Value::Object{{"name", name},
                       {"title", title},
                       {"summary", summary},
                       {"params", list_of(params, &ParamSpec::describe)},
                       {"presets", Value(names_of(presets))},
                       {"layers", Value(names_of(layers))},
                       {"metrics", Value(names_of(metrics))},
                       {"events", Value(names_of(events))},
                       {"trees", Value(names_of(trees))},
                       {"event_details", list_of(events, describe_event)},
                       {"has_agents", has_agents},
                       {"actions", Value(action_events)},
                       {"end_metric", end_metric.empty() ? Value() : Value(end_metric)},
                       {"state_version", state_version()},
                       {"takes_scripts", static_cast<bool>(scripting)},
                       {"usual_ticks", usual_ticks},
                       {"observations", list_of(learning.observations, describe_observation)},
                       {"learner_actions", Value(learning ? action_names() : Names())},
                       {"reward", learning.reward}};
}

}  // namespace sandpit::sim
