#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/references_dialog.hpp"
#include "app/editor/shell/fields.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

class StagePanel {
 public:
  void draw(Editor& editor, Workspace& work) {
    ask_about_references(editor, work);
    if (work.stage.selection.empty()) return draw_list(work);
    draw_buttons(work.stage);
    const sim::Properties& properties = work.frame->properties;
    const bool is_of_selection = !work.stage.selection.empty() && !properties.values.empty() &&
                                 properties.values.front() == Value(work.stage.selection.front());
    if (is_of_selection) draw_properties(editor, work, properties);
  }

 private:
  static void draw_list(Workspace& work) {
    const std::vector<sim::Thing>& things = work.frame->things;
    ui::hint(
        things.empty()
            ? "Place agents, routes, zones, doors and items with the tools."
            : "Click a thing, here or on the map, to change it. Ctrl+click or Shift+drag selects several.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(things.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        if (ui::selectable(things[i].name, false)) work.stage.select({things[i].name});
        ui::draw_text({ui::item_bounds().max.x - px(6), ui::item_bounds().centre().y}, things[i].kind,
                      theme().muted, {1, 0.5});
      }
    }
  }

  static void draw_buttons(ThingEditing& editing) {
    const sim::Thing* first = editing.find(editing.selection.front());
    const std::string title = editing.selection.size() > 1 ? cat(editing.selection.size(), " things")
                              : first != nullptr           ? title_of(first->kind)
                                                           : "";
    if (ui::icon_button(icon::previous, "all things", "Back to the list")) editing.selection.clear();
    ImGui::SameLine(0, px(3));
    if (ui::icon_button("\uf24d", "duplicate",
                        "Duplicate (Ctrl+D). Over the map, Ctrl+C copies and Ctrl+V pastes."))
      editing.duplicate();
    ImGui::SameLine(0, px(3));
    if (ui::icon_button("\uf1f8", "delete", "Delete (Del)")) editing.remove();
    ImGui::SameLine(0, px(3));
    if (ui::icon_button("\uf0c0", "select group",
                        "Select its group: all whose names differ only in their last number"))
      editing.select(editing.group_of_selection());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ui::text(title);
  }

  void draw_properties(const Editor& editor, Workspace& work, const sim::Properties& properties) {
    const bool is_one = work.stage.selection.size() == 1;
    if (!is_one)
      ui::hint(cat("As for ", quote(work.stage.selection.front()),
                   ". A change goes to all of its kind, and a name is numbered."));
    if (work.session.is_current(*work.frame)) pending_.reset();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
    ImGui::PushID(static_cast<int>(std::hash<std::string>()(work.stage.selection.front())));
    std::string group;
    for (std::size_t i = 0; i < properties.specs.size(); ++i) {
      const ParamSpec& spec = properties.specs[i];
      if (spec.group != group) ui::heading(group = spec.group);
      const auto take = [this, &editor, &work, name = spec.name](const Value& value) {
        pending_ = {name, value};
        work.stage.set_property(name, value, editor.input.gesture);
      };
      draw_scene_field(work, spec,
                       pending_ && pending_->first == spec.name ? pending_->second : properties.values[i],
                       take);
    }
    ImGui::PopID();
    ImGui::PopStyleVar();
  }

  /// What the user last set, until the scene has got round to it.
  std::optional<std::pair<std::string, Value>> pending_;
};

}  // namespace

Panel stage_panel() {
  return {"stage", "\uf1b3", with_state<StagePanel>(),
          [](const sim::SceneInfo& info) { return info.has_things; }};
}

}  // namespace sandpit::app::editor
