#include "app/editor/tree/panels.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

/// Numbers are shortened to fit; what is typed over them is taken exactly.
Value shown_value(const bt::Datum& datum) {
  const auto rounded = [](double number) { return parse_number(brief_text(number)).value_or(0); };
  if (const auto* point = std::get_if<Vec2>(&datum))
    return value_of(Vec2{rounded(point->x), rounded(point->y)});
  if (const auto* number = std::get_if<double>(&datum)) return rounded(*number);
  return bt::datum_value(datum);
}

void draw_keys(Workspace& work, const bt::Keys& keys, const bt::Blackboard& board, int agent) {
  const bt::Stamp now = bt::stamp_of(work.frame->world->tick());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string& key = keys[i].name;
    const bt::Stamp age = now - board[i].changed;
    const bool fresh = board[i].changed != 0 && age < sim::ticks_per_second;
    if (fresh) ui::mark_row(theme().warning);
    ui::field_label(key, board[i].changed == 0 ? "Not changed yet." : cat("Changed ", age, " ticks ago."),
                    fresh ? theme().warning : theme().text, ui::row_button_room());
    Value value = shown_value(board[i].value);
    const ParamType type = value.is_bool()                                          ? ParamType::boolean
                           : keys[i].type == bt::DatumType::text && value.is_text() ? ParamType::text
                                                                                    : ParamType::any;
    if (ui::edit_value({.name = key, .type = type}, value))
      work.edit(sim::command("blackboard", {{"key", key}, {"value", value}, {"agent", agent}}));
    ui::place_row_button();
    if (ui::icon_button(icon::pause, "watch " + key, "Break when it changes",
                        work.trees.has_breakpoint(key, bt::Breakpoint::On::change)))
      work.trees.toggle_breakpoint(key, bt::Breakpoint::On::change);
  }
}

void draw_breakpoints(Workspace& work) {
  ui::heading("Breakpoints");
  std::vector<bt::Breakpoint> all = work.frame->marks.breakpoints;
  if (all.empty()) ui::hint("Right-click a node, or press the button beside a key.");
  const int agent = work.trees.mind() != nullptr ? work.trees.mind()->agent : -1;
  for (std::size_t i = 0; i < all.size(); ++i) {
    bt::Breakpoint& point = all[i];
    const bool remove = ui::icon_button(icon::close, cat("remove breakpoint ", i), "Remove");
    ImGui::SameLine(0, px(3));
    const bool narrowed = point.agent >= 0;
    if (ui::icon_button("\uf007", cat("narrow breakpoint ", i), "Only for the selected agent", narrowed,
                        narrowed || agent >= 0))
      point.agent = narrowed ? -1 : agent;
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const bool alive = point.has_target(*work.frame->world->forest());
    ui::wrapped(point.summary() + (alive ? "" : " (no longer in the tree)"),
                alive ? theme().text : theme().muted);
    ui::tooltip(point.target, point.tree);
    if (remove) all.erase(all.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (all != work.frame->marks.breakpoints) work.trees.set_breakpoints(std::move(all));
}

void draw_blackboard_panel(Editor& /*editor*/, Workspace& work) {
  const sim::World& world = *work.frame->world;
  if (const bt::Mind* mind = work.trees.mind()) {
    ui::heading(cat("Agent ", mind->agent));
    if (mind->board.empty()) ui::hint("Its tree uses no keys of its own.");
    ImGui::PushID(mind->agent);
    draw_keys(work, work.trees.compiled().keys, mind->board, mind->agent);
    ImGui::PopID();
  } else {
    ui::hint("Select an agent to see its keys.");
  }
  ui::heading("Shared");
  draw_keys(work, world.forest()->shared_keys, world.population()->shared, -1);
  draw_breakpoints(work);
}

}  // namespace

Panel blackboard_panel() { return {"blackboard", "\uf1c0", draw_blackboard_panel, has_trees}; }

}  // namespace sandpit::app::editor
