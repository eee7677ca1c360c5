#include "app/editor/tree/foreign_fields.hpp"

#include "app/base/log.hpp"
#include "app/editor/tree/type_dialog.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {

void set_member(Value::Object& members, const std::string& name, const Value& value) {
  Value changed = members;
  value.is_null() ? changed.erase(name) : changed.set(name, value);
  members = changed.as_object();
}

void draw_placeholder_setting(bt::Node& node, bool has_children) {
  ui::hint(
      has_children
          ? "A placeholder: sandpit does not know this node, so how it runs its children is only a guess."
          : "A placeholder: sandpit does not know this node, so you say what it does.");
  std::vector<std::pair<const char*, const char*>> choices{{"Succeed", "S"}, {"Fail", "F"}, {"Run", "R"}};
  if (has_children) choices.insert(choices.end(), {{"As Sequence", "sequence"}, {"As Fallback", "fallback"}});
  for (const auto& [label, setting] : choices) {
    if (label != choices[0].first) ui::same_line_if_room(static_cast<float>(ui::text_size(label).x) + px(14));
    if (ui::button(label, node.placeholder == setting)) node.placeholder = setting;
  }
  Value letters = node.placeholder;
  ui::field_label("Results",
                  "One letter for each tick, and the last for ever: R is running, S success and F failure.",
                  theme().muted, ui::row_button_room());
  if (!ui::edit_value({.name = "results", .type = ParamType::text}, letters)) return;
  std::string typed(trim(letters.as_text()));
  if (!bt::is_placeholder_setting(typed))
    std::ranges::transform(typed, typed.begin(), [](unsigned char letter) { return std::toupper(letter); });
  if (bt::is_placeholder_setting(typed)) node.placeholder = typed;
  if (node.placeholder != typed) log::warning("Results are the letters R, S and F, such as RRS.");
}

void draw_declared_ports(Editor& editor, Workspace& work, bt::Node& node) {
  const std::shared_ptr<const bt::Source> source = work.trees.source();
  const bt::Model* model = source->model_of(node.type);
  for (const bt::Model::Port& port :
       model != nullptr ? std::span(model->ports) : std::span<const bt::Model::Port>()) {
    const Value* given = node.param(port.name);
    Value text = given != nullptr ? plain_text(*given) : port.default_text;
    const std::string help =
        cat(title_of(bt::Model::Port::direction_names[static_cast<int>(port.direction)]),
            port.type.empty() ? "" : ", ", port.type, ". ", port.help, " A key is written {key}.");
    ui::field_label(port.name, help, given != nullptr ? theme().text : theme().muted, ui::row_button_room());
    if (ui::edit_value({.name = port.name, .type = ParamType::text}, text))
      set_member(node.params, port.name, text.as_text().empty() ? Value() : text);
  }
  for (const std::string& misfit : model != nullptr ? model->misfits(node.params) : Warnings())
    ui::wrapped(cat(icon::warning, " ", misfit), theme().warning);
  if (model != nullptr && ui::button("Change its type's declaration…"))
    show_type_dialog(editor, work, *model, model->name);
  if (model == nullptr && ui::button("Declare its type…"))
    show_type_dialog(editor, work, bt::model_from_use(node.type, *source, work.trees.library()), "");
}

bool edit_script(const std::string& name, std::string_view help, Value& script) {
  ui::text(name, theme().muted);
  ui::tooltip(help);
  ImGui::SetNextItemWidth(-1);
  ImGui::PushFont(theme().code);
  const bool has_changed = ui::edit_value({.name = name, .type = ParamType::text}, script);
  ImGui::PopFont();
  return has_changed;
}

void draw_conditions(bt::Node& node) {
  struct About {
    const char* help;
    const char* harmless;  ///< For a new one.
  };
  // In the order of `condition_names`.
  constexpr std::array<About, 8> abouts{
      {{"If this is true when it would start, it fails instead.", "false"},
       {"If this is true when it would start, it succeeds instead.", "false"},
       {"If this is true when it would start, it is skipped.", "false"},
       {"It runs only while this is true; otherwise it is halted and skipped.", "true"},
       {"Runs when it succeeds.", "done := true"},
       {"Runs when it fails.", "done := false"},
       {"Runs when it succeeds or fails.", "ended := true"},
       {"Runs when it is halted.", "halted := true"}}};
  std::string chosen = "Add a condition or script";
  Names unused;
  for (std::size_t i = 0; i < abouts.size(); ++i) {
    const std::string& name = bt::condition_names[i];
    const Value present = node.conditions;
    if (present.find(name) == nullptr) {
      unused.push_back(name);
    } else if (Value script = present.at(name);
               edit_script(name, cat(abouts[i].help, " Empty removes it."), script)) {
      set_member(node.conditions, name, trim(script.as_text()).empty() ? Value() : script);
    }
  }
  ImGui::SetNextItemWidth(-1);
  if (ui::combo("condition", chosen, unused))
    set_member(node.conditions, chosen,
               abouts[index_of_name("condition", chosen, bt::condition_names)].harmless);
}

}  // namespace sandpit::app::editor
