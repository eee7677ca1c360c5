#include "app/editor/panels/thing_inspector.hpp"

#include "app/editor/shell/fields.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {

void ThingInspector::draw_title(ThingEditing& editing) {
  constexpr int buttons = 3;
  const float buttons_width = buttons * (ui::icon_button_width() + px(3));
  const std::string title =
      editing.selection.size() > 1 ? cat(editing.selection.size(), " things") : editing.selection.front();
  ImGui::AlignTextToFramePadding();
  ImGui::PushFont(theme().bold);
  ui::text(ui::shortened(title, ImGui::GetContentRegionAvail().x - buttons_width));
  ImGui::PopFont();
  ImGui::SameLine(ImGui::GetContentRegionMax().x - buttons_width + px(3));
  if (ui::icon_button("\uf0c0", "select group",
                      "Select its group: all whose names differ only in their last number"))
    editing.select(editing.group_of_selection());
  ImGui::SameLine(0, px(3));
  if (ui::icon_button("\uf24d", "duplicate",
                      "Duplicate (Ctrl+D). Over the map, Ctrl+C copies and Ctrl+V pastes."))
    editing.duplicate();
  ImGui::SameLine(0, px(3));
  if (ui::icon_button("\uf1f8", "delete", "Delete (Del)")) editing.remove();
}

void ThingInspector::draw_properties(const Editor& editor, Workspace& work) {
  const sim::Properties& properties = work.frame->properties;
  const Names& selection = work.stage.selection;
  if (selection.empty() || properties.values.empty() || properties.values.front() != Value(selection.front()))
    return;
  if (selection.size() > 1)
    ui::hint(cat("As for ", quote(selection.front()),
                 ". A change goes to all of its kind, and a name is numbered."));
  if (work.session.is_current(*work.frame)) pending_.reset();
  ImGui::PushID(static_cast<int>(std::hash<std::string>()(selection.front())));
  std::string group;
  for (std::size_t i = 0; i < properties.specs.size(); ++i) {
    const ParamSpec& spec = properties.specs[i];
    if (spec.group != group) ui::heading(spec.group);
    group = spec.group;
    const auto take = [this, &editor, &work, name = spec.name](const Value& value) {
      pending_ = {name, value};
      work.stage.set_property(name, value, editor.input.gesture);
    };
    const bool is_pending = pending_ && pending_->first == spec.name;
    draw_scene_field(work, spec, is_pending ? pending_->second : properties.values[i], take);
  }
  ImGui::PopID();
}

}  // namespace sandpit::app::editor
