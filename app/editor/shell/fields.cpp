#include "app/editor/shell/fields.hpp"

#include <utility>

#include "app/editor/shell/dialogs.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::editor {
namespace {

std::string datum_text(const Workspace& work, const Value& value) {
  if (value.is_null()) return "";
  const Value* agent = value.find("agent");
  for (const sim::Thing& thing : work.frame->things) {
    if (agent != nullptr && *agent == Value(thing.agent)) return thing.name;
  }
  const bool is_point = value.is_array() && value.as_array().size() == 2 &&
                        std::ranges::all_of(value.as_array(), &Value::is_number);
  return is_point || !(value.is_array() || value.is_object()) ? plain_text(value) : io::json_line(value);
}

void draw_tree_choice(const Workspace& work, const ParamSpec& spec, const Value& value,
                      const std::function<void(const Value&)>& take) {
  const std::string none = "(none)";
  Names choices = work.trees.names();
  choices.push_back(none);
  std::string chosen = value.as_text().empty() ? none : value.as_text();
  if (ui::combo("field " + spec.name, chosen, choices)) take(chosen == none ? "" : chosen);
}

}  // namespace

void draw_pick_button(Workspace& work, const std::string& field, const Names& kinds,
                      std::function<void(const Value&)> take) {
  std::optional<ThingEditing::Pick>& pick = work.stage.pick;
  const bool is_on = pick && pick->field == field;
  if (!ui::icon_button("\uf05b", "pick " + field, "Pick it on the map", is_on)) return;
  work.tool = nullptr;
  pick = is_on ? std::nullopt : std::optional(ThingEditing::Pick{field, kinds, std::move(take)});
}

bool edit_datum(const Workspace& work, const std::string& name, Value& value) {
  Value text = datum_text(work, value);
  if (!ui::edit_value({.name = name, .type = ParamType::text}, text)) return false;
  return attempt([&] {
    const std::string_view typed = trim(text.as_text());
    const bool is_json = typed.starts_with('[') || typed.starts_with('"') || typed.starts_with("{\"");
    const Value read = typed.empty() ? Value()
                       : is_json     ? io::parse_json(typed)
                                     : ParamSpec{.name = name, .type = ParamType::any}.parse(typed);
    at_place(name, [&read] { bt::datum_from(read); });
    value = read;
  });
}

void draw_scene_field(Workspace& work, const ParamSpec& spec, Value value,
                      const std::function<void(const Value&)>& take) {
  const bool is_tree = std::ranges::count(spec.picks, "tree") > 0;
  const bool is_picked = !is_tree && !spec.picks.empty();
  const bool is_key = spec.type == ParamType::any;
  ui::field_label(is_key ? spec.name : title_of(spec.name), is_key ? spec.help : ui::help_for(spec),
                  theme().muted, is_picked ? ui::row_button_room() : 0);
  if (is_tree) return draw_tree_choice(work, spec, value, take);
  if (is_key ? edit_datum(work, spec.name, value) : ui::edit_value(spec, value)) take(value);
  if (!is_picked) return;
  ui::place_row_button();
  draw_pick_button(work, spec.name, spec.picks, take);
}

std::function<bool()> name_dialog(const Dialogs& dialogs, std::string suggested, Names taken,
                                  std::function<void(const std::string&)> take) {
  for (int number = 2; std::ranges::count(taken, suggested) > 0; ++number)
    suggested = cat(suggested.substr(0, suggested.find_last_not_of("0123456789") + 1), number);
  return [&dialogs, typed = std::move(suggested), taken = std::move(taken), take = std::move(take),
          is_fresh = true]() mutable {
    if (std::exchange(is_fresh, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(300));
    ui::text_input("##new-name", typed, "Its name", ImGuiInputTextFlags_AutoSelectAll);
    const std::string name(trim(typed));
    const bool is_taken = std::ranges::count(taken, name) > 0;
    if (is_taken) ui::text("That name is taken.", theme().warning);
    const bool is_made = (ui::button("OK", true) || dialogs.enter_pressed()) && !is_taken && !name.empty();
    ImGui::SameLine();
    if (is_made) take(name);
    return ui::button("Cancel") || dialogs.escape_pressed() || is_made;
  };
}

}  // namespace sandpit::app::editor
