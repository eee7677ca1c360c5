#include "app/editor/panels/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

void draw_parameter(const Editor& editor, Workspace& work, std::size_t index) {
  const ParamSpec& spec = work.declared().params[index];
  Value value = work.param(index);
  const bool changed = value != spec.default_value;
  if (changed) ui::mark_row(theme().accent);
  constexpr double highlight_seconds = 2;
  if (work.sought_param == index) {
    const Vec2 corner = ui::vec(ImGui::GetCursorScreenPos());
    ui::fill(
        Bounds{corner, corner + Vec2{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}}.grown(px(2)),
        faded(theme().accent, 0.3F), px(3));
    if (work.since_seeking_param.seconds() < highlight_seconds / 4) ImGui::SetScrollHereY();
    if (work.since_seeking_param.seconds() > highlight_seconds) work.sought_param.reset();
  }
  ui::field_label(title_of(spec.name), ui::help_for(spec), changed ? theme().text : theme().muted,
                  ui::row_button_room());
  if (ui::edit_value(spec, value)) work.set_param(index, value, editor.input.gesture);
  if (spec.type != ParamType::choice) ui::tooltip(ui::help_for(spec), title_of(spec.name));
  if (!changed) return;
  ui::place_row_button();
  if (ui::icon_button(icon::undo, "reset " + spec.name, "Back to " + plain_text(spec.default_value)))
    work.set_param(index, spec.default_value, 0);
}

void draw_seed(Workspace& work) {
  const ParamSpec spec{.name = "seed", .type = ParamType::text};
  Value typed = cat(work.frame->setup.seed);
  std::optional<std::int64_t> seed;
  ui::field_label("Seed", "Where the scene's randomness starts. A change restarts the scene.", theme().muted,
                  ui::row_button_room());
  if (ui::edit_value(spec, typed)) seed = parse_integer(typed.as_text());
  ui::place_row_button();
  if (ui::icon_button(icon::dice, "next seed", "Restart with the next seed"))
    seed = static_cast<std::int64_t>(work.frame->setup.seed) + 1;
  if (!seed || *seed < 0 || *seed > sim::max_seed) return;
  work.restart(cat("seed ", *seed),
               [chosen = *seed](sim::Document& document) { document.setup.seed = chosen; });
}

void draw_parameters_panel(Editor& editor, Workspace& work) {
  const ParamSpecs& specs = work.declared().params;
  std::string group;
  ImGui::BeginDisabled(work.frame->in_match());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(3)});
  for (std::size_t i = 0; i < specs.size(); ++i) {
    if (!work.is_relevant(specs[i])) continue;
    if (specs[i].group != group) ui::heading(group = specs[i].group);
    draw_parameter(editor, work, i);
  }
  ImGui::PopStyleVar();
  ImGui::Separator();
  draw_seed(work);
  const bool resets = ui::button("Reset all");
  ImGui::EndDisabled();
  for (std::size_t i = 0; resets && i < specs.size(); ++i)
    work.set_param(i, specs[i].default_value, editor.input.gesture);
}

}  // namespace

Panel parameters_panel() { return {"parameters", "\uf1de", draw_parameters_panel, can_be_changed}; }

}  // namespace sandpit::app::editor
