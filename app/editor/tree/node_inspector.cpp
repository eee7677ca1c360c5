#include "app/editor/tree/node_inspector.hpp"

#include "app/editor/shell/fields.hpp"
#include "app/editor/tree/curve_editor.hpp"
#include "app/editor/tree/foreign_fields.hpp"
#include "app/editor/tree/node_status.hpp"
#include "app/editor/tree/node_table.hpp"
#include "app/editor/tree/recorded_node.hpp"
#include "app/editor/tree/shown_tree.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/bt/machine_chart.hpp"
#include "sandpit/core/bt/utility.hpp"

namespace sandpit::app::editor {
namespace {

void set_param(bt::Node& node, const std::string& name, const Value& value) {
  set_member(node.params, name, value);
}

bool fits(const ParamSpec& spec, const Value& value) {
  try {
    spec.checked(value);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool is_relevant(const bt::Node& node, const bt::NodeType& type, const ParamSpec& spec) {
  return when_holds(spec.when, [&](std::string_view name) {
    const Value* given = node.param(name);
    return given != nullptr ? *given : find_named("parameter", name, type.params)->default_value;
  });
}

void draw_node_pick(Workspace& work, const ParamSpec& spec) {
  TreeEditing& editing = work.trees;
  const auto take = [&editing, tree = editing.name(), address = editing.selection[0],
                     name = spec.name](const Value& picked) {
    if (editing.name() != tree || editing.selection != bt::Selection{address})
      throw InputError("Select the node again, and then pick.");
    editing.edit([&](bt::Source&, bt::Node& root) { set_param(*bt::node_at(root, address), name, picked); });
  };
  ImGui::SameLine(0, px(4));
  draw_pick_button(work, spec.name, spec.picks, take);
}

/// A transition's target is one of its machine's states.
void draw_target(const TreeEditing& editing, bt::Node& transition, const ParamSpec& spec) {
  const std::optional<bt::Address> machine = bt::machine_around(editing.root(), editing.selection[0]);
  const Names states =
      machine ? bt::MachineChart::of(*bt::node_at(editing.root(), *machine)).state_names() : Names();
  std::string target = bt::target_of(transition);
  ui::field_label("To", spec.help, theme().text, ui::row_button_room());
  if (ui::combo("target state", target, states)) set_param(transition, spec.name, target);
}

/// A row for each of the facts that a goal wants, or that an operator needs or gives.
void draw_fact_rows(bt::Node& node, const ParamSpec& spec, const Value& facts) {
  Value changed = facts;
  ImGui::PushID(spec.name.c_str());
  ui::text(title_of(spec.name), theme().text);
  ui::tooltip(spec.help);
  for (const auto& [key, value] : facts.as_object()) {
    Value typed = plain_text(value);
    ui::field_label(key, spec.help, theme().muted, ui::row_button_room());
    if (ui::edit_value({.name = cat(spec.name, " ", key), .type = ParamType::text}, typed)) {
      const std::string_view text = trim(typed.as_text());
      const bool is_change = spec.name == "gives" && (text.starts_with('+') || text.starts_with('-'));
      attempt([&, &name = key] {
        changed.set(name,
                    is_change ? Value(text) : ParamSpec{.name = name, .type = ParamType::any}.parse(text));
      });
    }
    ui::place_row_button();
    if (ui::icon_button(icon::close, cat("remove ", spec.name, " ", key), "Remove")) changed.erase(key);
  }
  Value name = "";
  ui::field_label("Add a key", "Type its name.", theme().muted, ui::row_button_room());
  if (ui::edit_value({.name = "new " + spec.name, .type = ParamType::text}, name)) {
    const std::string_view key = trim(name.as_text());
    if (!key.empty() && changed.find(key) == nullptr) changed.set(key, true);
  }
  ImGui::PopID();
  if (changed != facts) set_param(node, spec.name, changed);
}

void draw_node_curve(const TreeEditing& editing, const bt::Node& original, const bt::NodeType& type,
                     bt::Node& node) {
  const std::optional<bt::Curve> curve = bt::Curve::of(node, type);
  if (!curve || !is_relevant(node, type, *find_named("parameter", "curve", type.params))) return;
  const std::optional<bt::MindView> view = editing.mind_view();
  const int step = view ? editing.step_of(original) : bt::no_step;
  edit_curve(node, *curve, step != bt::no_step ? bt::input_of(*view, step) : std::nullopt);
}

/// Binding it to a new key adds the old value to `seeds`, so that the node goes on working.
void draw_param(Workspace& work, bt::Node& node, const ParamSpec& spec, Value::Object& seeds) {
  if (bt::is_transition(node) && spec.name == "to") return draw_target(work.trees, node, spec);
  const Value* given = node.param(spec.name);
  Value value = given != nullptr ? *given : spec.default_value;
  if (spec.default_value.is_object() && value.is_object()) return draw_fact_rows(node, spec, value);
  if (spec.is_script) {
    value = plain_text(value);
    if (!edit_script(spec.name, spec.help, value)) return;
    const std::optional<double> number =
        spec.type == ParamType::any ? parse_number(trim(value.as_text())) : std::nullopt;
    return set_param(node, spec.name, number ? Value(*number) : value);
  }
  const bool bound = bt::key_in(value).has_value();
  const bool can_bind =
      spec.type != ParamType::choice && !spec.is_constant && spec.name != "key" && spec.name != "tree";
  ui::field_label(title_of(spec.name), spec.help, given != nullptr ? theme().text : theme().muted,
                  ui::row_button_room() * (spec.picks.empty() ? 1.0F : 2.0F));
  // A key, or a value that is wrong, is edited as it is written.

  if (spec.type == ParamType::any
          ? edit_datum(work, spec.name, value)
          : ui::edit_value(
                bound || !fits(spec, value) ? ParamSpec{.name = spec.name, .type = ParamType::any} : spec,
                value))
    set_param(node, spec.name, value);
  if (!spec.picks.empty()) draw_node_pick(work, spec);
  if (!can_bind) return;
  ui::place_row_button();
  if (!ui::icon_button("\uf0c1", "bind " + spec.name, "Read it from a blackboard key", bound)) return;
  if (!bound && !value.is_null()) seeds.emplace_back(spec.name, value);
  const bool default_is_key = bt::key_in(spec.default_value).has_value();
  set_param(node, spec.name,
            !bound           ? Value(cat("{@", spec.name, "}"))
            : default_is_key ? value_of(Vec2())
                             : spec.default_value);
}

/// A SubTree's remappings, and whatever else the type does not declare.
void draw_other_params(bt::Node& node, const Names& declared) {
  for (auto [name, value] : Value::Object(node.params)) {
    if (std::ranges::count(declared, name) > 0) continue;
    ui::field_label(name, {}, theme().text, ui::row_button_room());
    if (ui::edit_value({.name = name, .type = ParamType::any}, value)) set_param(node, name, value);
    ui::place_row_button();
    if (ui::icon_button(icon::close, "remove " + name, "Remove")) set_param(node, name, {});
  }
  if (node.type != bt::subtree_type) return;
  Value key = "";
  ui::field_label("Remap a key", "Type the name that the subtree uses.");
  if (ui::edit_value({.name = "remap", .type = ParamType::text}, key) && !key.as_text().empty())
    set_param(node, key.as_text(), cat("{", key.as_text(), "}"));
}

/// Only what differs, because `target` may be a newer version of the node than the one that was shown.
void apply_changes(const bt::Node& before, const bt::Node& after, bt::Node& target) {
  if (after.name != before.name) target.name = after.name;
  if (after.placeholder != before.placeholder) target.placeholder = after.placeholder;
  if (after.conditions != before.conditions) target.conditions = after.conditions;
  Value params = target.params;
  for (const auto& [key, value] : before.params) {
    if (after.param(key) == nullptr) params.erase(key);
  }
  for (const auto& [key, value] : after.params) {
    if (before.param(key) == nullptr || *before.param(key) != value) params.set(key, value);
  }
  target.params = params.as_object();
}

void draw_kept_attributes(const Value& xml) {
  const Value* attributes = xml.find("attributes");
  if (attributes == nullptr || !attributes->is_object()) return;
  ui::heading("Kept, but not run");
  for (const auto& [key, value] : attributes->as_object()) ui::hint(cat(key, ": ", plain_text(value)));
}

}  // namespace

void draw_node_inspector(Editor& editor, Workspace& work) {
  if (work.info.is_recording) return draw_recorded_node(work);
  TreeEditing& editing = work.trees;
  if (editing.selection.size() != 1) return ui::hint(cat(editing.selection.size(), " nodes are selected."));
  const bt::Address address = editing.selection[0];
  const std::shared_ptr<const bt::Source> kept_source = editing.source();
  const bt::Node& original = *bt::node_at(editing.root(), editing.selection[0]);
  const bt::NodeType* type = original.placeholder.empty() ? editing.library().find(original) : nullptr;
  bt::Node node{.type = original.type,
                .name = original.name,
                .params = original.params,
                .placeholder = original.placeholder,
                .conditions = original.conditions};
  const bt::Node before = node;
  ImGui::PushID(editing.path_of(editing.selection[0]).c_str());
  ui::heading(node.label() == node.type ? node.type : cat(node.label(), " (", node.type, ")"));
  const ShownTree shown = ShownTree::of(editing);
  if (const std::string problem = shown.problem_of(original); !problem.empty()) {
    ui::wrapped(cat(icon::warning, " ", problem), theme().warning);
    probe::text("problem", problem);
  }
  if (const std::string error = shown.error_of(original); !error.empty())
    ui::wrapped(cat(icon::warning, " ", error), theme().error);
  // The curve comes first, so that it stays under the mouse while the text below it changes.
  if (type != nullptr) draw_node_curve(editing, original, *type, node);
  draw_node_status(work, address);
  // A part's own fields come before its parent's table.
  const bool has_own_table = type != nullptr && type->table != nullptr;
  if (has_own_table && editing.selection == bt::Selection{address}) draw_node_table(work, original);
  if (editing.selection != bt::Selection{address}) return ImGui::PopID();  // A link has led elsewhere.
  ImGui::Separator();
  const bt::Model* model = type == nullptr ? editing.source()->model_of(node.type) : nullptr;
  if (!node.placeholder.empty() || model != nullptr)
    draw_placeholder_setting(node, !original.children.empty());
  Value::Object seeds;
  Value name = node.name;
  ui::field_label("Name", "Shown in place of the type, and part of the node's path.", theme().muted,
                  ui::row_button_room());
  if (ui::edit_value({.name = "name", .type = ParamType::text}, name)) node.name = name.as_text();
  for (std::size_t i = 0; type != nullptr && i < type->params.size(); ++i) {
    if (is_relevant(node, *type, type->params[i])) draw_param(work, node, type->params[i], seeds);
  }
  if (type == nullptr) draw_declared_ports(editor, work, node);
  draw_other_params(node, type != nullptr    ? names_of(type->params)
                          : model != nullptr ? names_of(model->ports)
                                             : Names());
  if (type == nullptr || !type->is_passive || !node.conditions.empty()) draw_conditions(node);
  if (!has_own_table) draw_node_table(work, original);
  if (type != nullptr) ui::hint(type->help);
  draw_kept_attributes(original.xml);
  ImGui::PopID();
  if (node == before || editing.selection != bt::Selection{address}) return;
  editing.edit(
      [&](bt::Source& source, bt::Node& root) {
        for (const auto& seed : seeds) {
          if (Value(source.blackboard).find(seed.first) == nullptr) source.blackboard.push_back(seed);
        }

        bt::Node& target = *bt::node_at(root, editing.selection[0]);
        apply_changes(before, node, target);
      },
      editor.input.gesture);
}

}  // namespace sandpit::app::editor
