#include "sandpit/core/edit/references.hpp"

#include "sandpit/core/edit/detail/name_spans.hpp"
#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::sim {
namespace {

using Certainty = Reference::Certainty;

bool takes_a_thing(const ParamSpec& spec) { return !spec.picks.empty() && spec.picks != Names{"tree"}; }

/// The field that a `property` event sets: one of an event that places things, or a key.
ParamSpec field_set_by(const SetProperty& command, const SceneInfo& info) {
  if (bt::key_in(command.property)) return {.name = command.property, .picks = {"place"}};
  for (const EventSpec& event : info.events) {
    const auto found = std::ranges::find(event.fields, command.property, &ParamSpec::name);
    if (found != event.fields.end() && found->name != "name" && takes_a_thing(*found)) return *found;
  }
  return {};
}

/// Says which thing an event is about, or else when it happens.
std::string owner_of(const Event& event) {
  const Value* name = detail::field_of(event, "name");
  return name != nullptr && name->is_text() && !name->as_text().empty()
             ? "Thing " + name->as_text()
             : cat(title_of(event.spec->name), " at tick ", event.tick);
}

}  // namespace

bool is_chosen(const Reference& reference, const Choices& choices) {
  const auto choice = choices.find(reference.id);
  if (reference.certainty == Certainty::fixed) return false;
  return choice != choices.end() ? choice->second : reference.is_changed_by_default();
}

bool mentions(const Value& value, const NameSet& names) {
  if (value.is_text()) return names.contains(value.as_text());
  const auto does = [&names](const Value& part) { return mentions(part, names); };
  if (value.is_array()) return std::ranges::any_of(value.as_array(), does);
  return value.is_object() &&
         std::ranges::any_of(value.as_object(), does, &Value::Object::value_type::second);
}

ReferenceFinder::ReferenceFinder(Timeline& timeline, NameSet names, ScriptRedirector scripts,
                                 Redirect redirect)
    : info_(timeline.document().info()),
      names_(std::move(names)),
      scripts_(scripts),
      redirect_(std::move(redirect)) {
  for (const auto& event : timeline.events()) {
    const std::optional<SetProperty> set = command_of<SetProperty>(*event);
    const Value* kind = set && set->property == "kind" ? &set->value : detail::field_of(*event, "kind");
    if (kind != nullptr && kind->is_text()) kinds_.insert(kind->as_text());
  }
  for (const std::string& name : kinds_) {
    const Properties all = timeline.world().properties(name, timeline.scratch());
    const auto kind = std::ranges::find(all.specs, "kind", &ParamSpec::name);
    if (kind != all.specs.end() && all.values[kind - all.specs.begin()] == Value(name))
      own_kinds_.insert(name);
  }
}

bool ReferenceFinder::in_value(Value& value, const Site& site) const {
  if (value.is_text()) {
    const std::string name = value.as_text();
    if (!names_.contains(name) || (site.takes_only_items && own_kinds_.contains(name))) return false;
    const std::optional<Value> answer = redirect_(
        {.name = name,
         .certainty = std::max(site.certainty, kinds_.contains(name) ? Certainty::likely : Certainty::sure),
         .place = site.place,
         .text = cat(site.label, ": ", name),
         .id = cat(site.place, "\n", site.label, "\n", name)});
    if (answer) value = *answer;
    return answer.has_value();
  }
  bool has_changed = false;
  if (value.is_array()) {
    for (Value& item : value.as_array()) has_changed = in_value(item, site) || has_changed;
    if (has_changed) std::erase(value.as_array(), Value());
  } else if (value.is_object()) {
    for (auto& member : value.as_object()) has_changed = in_value(member.second, site) || has_changed;
  }
  return has_changed;
}

bool ReferenceFinder::in_expression(Value& script, const Site& site) const {
  if (!script.is_text()) return false;
  // The language has no escapes, so every second piece between quotes is a text.
  const std::vector<std::string_view> pieces = split(script.as_text(), '\'');
  Names changed(pieces.begin(), pieces.end());
  for (std::size_t i = 1; i + 1 < pieces.size(); i += 2) {
    Value text = pieces[i];
    if (!in_value(text, site) || text.is_null()) continue;
    if (text.as_text().find('\'') != std::string::npos)
      throw InputError(cat(site.place, ": its script cannot spell ", quote(text.as_text()),
                           ", which has a single quote in it"));
    changed[i] = text.as_text();
  }
  const Value before = script;
  script = join(changed, "'");
  return script != before;
}

bool ReferenceFinder::in_port(Value& value, const bt::Node& node, Site site, const Value& tree) const {
  const bt::NodeType* type = node.placeholder.empty() ? info_->nodes->find(node.type) : nullptr;
  if (type == nullptr) {
    site.certainty = Certainty::likely;
    return in_value(value, site);
  }
  const auto spec = std::ranges::find(type->params, site.label, &ParamSpec::name);
  if (spec == type->params.end()) return type->name == bt::subtree_type && in_value(value, site);
  if (spec->is_script) return in_expression(value, site);
  site.takes_only_items = spec->picks == Names{"item"};
  // What takes anything goes into a key, or is compared with one, so it has to change as the keys do.
  if (takes_a_thing(*spec) || spec->type == ParamType::any) return in_value(value, site);
  if (!type->definition || !value.is_text()) return false;
  // Only a script knows what its leaf does with a text.
  const bool is_a_key = mentions(tree, {cat("{", value.as_text(), "}")});
  site.certainty = is_a_key ? Certainty::unlikely : Certainty::likely;
  return in_value(value, site);
}

bool ReferenceFinder::in_node(bt::Node& node, const std::string& place, const Value& tree) const {
  bool has_changed = false;
  for (auto& [port, value] : node.params) {
    Value changed = value;
    if (!in_port(changed, node, {place, port}, tree)) continue;
    has_changed = true;
    if (changed.is_null()) {
      node.disabled = true;
    } else {
      value = std::move(changed);
    }
  }
  for (auto& [condition, script] : node.conditions)
    has_changed = in_expression(script, {place, condition}) || has_changed;
  const Names steps = bt::child_steps(node);
  for (std::size_t i = 0; i < steps.size(); ++i)
    has_changed = in_node(node.children[i], cat(place, "/", steps[i]), tree) || has_changed;
  return has_changed;
}

bool ReferenceFinder::in_tree(Value& tree, const std::string& tree_name) const {
  if (tree.is_null()) return false;
  Warnings already_given;
  bt::Source source = bt::Source::from_value(tree, already_given);
  const std::string place = cat("Tree ", tree_name);
  bool has_changed = false;
  for (auto& [key, value] : source.blackboard)
    has_changed = in_value(value, {place + ", blackboard", cat("{", key, "}")}) || has_changed;
  has_changed = in_node(source.root, place + ", root", tree) || has_changed;
  for (bt::Subtree& subtree : source.subtrees)
    has_changed = in_node(subtree.root, cat(place, ", ", subtree.name), tree) || has_changed;
  if (has_changed) tree = source.to_value();
  return has_changed;
}

bool ReferenceFinder::in_script(Value& source, const std::string& script_name) const {
  if (scripts_ == nullptr || source.is_null()) return false;
  const Value before = source;
  source = scripts_(script_name, before.as_text(), names_, redirect_);
  return source != before;
}

bool ReferenceFinder::in_script_param(Value& value, const std::string& parameter) const {
  if (std::ranges::count(info_->own().params, parameter, &ParamSpec::name) > 0) return false;
  return in_value(value, {"Parameters", parameter, Certainty::likely});
}

bool ReferenceFinder::in_field(Value& value, const ParamSpec& field, const std::string& owner) const {
  if (takes_a_thing(field))
    return in_value(value,
                    {.place = owner, .label = field.name, .takes_only_items = field.picks == Names{"item"}});
  if (field.name != "keys" || !value.is_object()) return false;
  bool has_changed = false;
  for (auto& [key, held] : value.as_object())
    has_changed = in_value(held, {owner, cat("{", key, "}")}) || has_changed;
  return has_changed;
}

bool ReferenceFinder::in_event(Event& event) const {
  const std::string& type = event.spec->name;
  if (type == SetTree::name) return in_tree(event.field("tree"), event.field("name").as_text());
  if (type == SetScript::name) return in_script(event.field("source"), event.field("name").as_text());
  if (type == SetParam::name) return in_script_param(event.field("value"), event.field("name").as_text());
  if (type == SetNetwork::name)
    return in_value(event.field("drives"), {"Network " + event.field("name").as_text(), "drives"});
  if (type == SetKey::name)
    return in_value(event.field("value"), {owner_of(event), cat("{", event.field("key").as_text(), "}")});
  if (const auto set = command_of<SetProperty>(event))
    return in_field(event.field("value"), field_set_by(*set, *info_), owner_of(event));
  bool has_changed = false;
  for (std::size_t i = 0; i < event.values.size(); ++i) {
    const ParamSpec& field = event.spec->fields[i];
    if (field.name != "name") has_changed = in_field(event.values[i], field, owner_of(event)) || has_changed;
  }
  return has_changed;
}

}  // namespace sandpit::sim
