#include "app/editor/shell/top_bar.hpp"

#include <algorithm>

#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

// In points.
constexpr double scene_picker_width = 132;
constexpr double preset_picker_width = 146;
constexpr double speed_picker_width = 78;
constexpr double perspective_width = 70;
constexpr double button_gap = 3;
constexpr double group_gap = 14;
constexpr double row_padding = 5;

void next_control() { ImGui::SameLine(0, px(button_gap)); }

void draw_scene_row(Editor& editor, const Workspace& work, const sim::SceneType& scene) {
  const auto open = editor.documents.find(scene);
  const bool is_unsaved = open && open->is_unsaved();
  if (ui::selectable(short_title(scene.info), &scene == &work.scene)) {
    editor.documents.switch_to(scene);
    if (scene.info.is_game) editor.show("viewport");
  }
  ui::tooltip(scene.info.summary, scene.info.title);
  if (is_unsaved)
    ui::draw_text({ui::item_bounds().max.x - px(6), ui::item_bounds().centre().y}, "unsaved", theme().warning,
                  {1, 0.5});
}

void draw_scene_picker(Editor& editor, const Workspace& work) {
  ImGui::SetNextItemWidth(px(scene_picker_width));
  if (!ui::begin_combo("scene", short_title(work.info), px(200)))
    return ui::tooltip("Each scene keeps its work.", "Scene");
  std::vector<const sim::SceneType*> scenes = editor.catalog.scenes;
  for (const auto& open : editor.documents.all()) {
    if (open->info.is_recording) scenes.push_back(&open->scene);
  }
  for (const sim::SceneType* scene : scenes) draw_scene_row(editor, work, *scene);
  ImGui::Separator();
  for (const sim::SceneType* scene : editor.catalog.scenes) {
    if (scene->info.start.blank_preset.empty()) continue;
    if (ui::selectable(cat("New ", scene->info.name), false))
      editor.opener.start_preset(*scene, scene->info.start.blank_preset);
    ui::tooltip("Start from a bare floor, and build your own AI on it.");
  }
  ui::end_combo();
}

void draw_pickers(Editor& editor, Workspace& work) {
  draw_scene_picker(editor, work);
  if (work.info.presets.empty()) return;
  next_control();
  ImGui::BeginDisabled(!work.frame || work.frame->in_match());
  ImGui::SetNextItemWidth(px(preset_picker_width));
  if (ui::begin_combo("preset", work.preset.name.empty() ? "Presets" : work.preset.name, px(170))) {
    for (const sim::Preset& preset : work.info.presets) {
      if (ui::selectable(preset.name, preset.name == work.preset.name))
        editor.opener.start_preset(work.scene, preset.name);
      ui::tooltip(preset.help);
    }
    ui::end_combo();
  }
  ImGui::EndDisabled();
}

void draw_perspectives(Editor& editor, Workspace& work) {
  constexpr std::array symbols{"\uf279", "\uf0e8", "\uf121", "\uf0c3"};
  constexpr std::array helps{"The map, with the selected agent's running branch.", "The tree as a graph.",
                             "The Lua scripts.", "Experiments, metrics and reports."};
  for (const Perspective perspective : all_perspectives) {
    const auto index = static_cast<int>(perspective);
    const std::string& name = perspective_names[index];
    const bool applies = Perspectives::applies(perspective, work.declared());
    const bool is_shown = editor.perspectives.shown_for(work.declared()) == perspective;
    if (index > 0) ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(name.c_str(), {px(perspective_width), ImGui::GetFrameHeight()}) && applies)
      editor.perspectives.choose(work.info, perspective);
    probe::item("workspace", name);
    const bool is_pointed = applies && ImGui::IsItemHovered();
    if (is_shown || is_pointed)
      ui::fill(ui::item_bounds(), is_shown ? faded(theme().accent, 0.3F) : theme().raised, px(4));
    const ImU32 usual = applies ? theme().muted : faded(theme().muted, 0.45F);
    ui::draw_text(ui::item_bounds().centre(), cat(symbols[index], " ", title_of(name)),
                  is_shown || is_pointed ? theme().text : usual, {0.5, 0.5});
    ui::tooltip(applies ? helps[index]
                        : cat("This scene has no ", perspective == Perspective::brain ? "tree." : "script."));
  }
}

std::string speed_text(double speed) { return speed == flat_out ? "Flat out" : cat(speed, "×"); }

void draw_speed_picker(Workspace& work) {
  Names choices;
  for (const double speed : speeds) choices.push_back(speed_text(speed));
  std::string chosen = speed_text(work.speed);
  ImGui::SetNextItemWidth(px(speed_picker_width));
  if (ui::combo("playback speed", chosen, choices))
    work.set_speed(speeds[index_of_name("speed", chosen, choices)]);
}

/// Controls that stay together.
struct Group {
  void (*draw)(Editor&, Workspace&);
  float width;
};

float transport_width(const Workspace& work) {
  const int buttons = work.info.sounds.empty() ? 6 : 7;
  return static_cast<float>(buttons) * (ui::icon_button_width() + px(button_gap)) + px(speed_picker_width);
}

/// The first row follows the menus. Where it cannot hold all, the workspaces stay in it, and the others go
/// below.
std::vector<std::vector<Group>> rows_of(const Workspace& work, float menus_end) {
  const Group pickers{draw_pickers, px(scene_picker_width + button_gap + preset_picker_width)};
  const Group transport{draw_transport, transport_width(work)};
  const Group perspectives{draw_perspectives, px(perspective_width * all_perspectives.size())};
  const float room = ImGui::GetIO().DisplaySize.x - px(row_padding);
  const float gap = px(group_gap);
  if (menus_end + pickers.width + transport.width + perspectives.width + 3 * gap <= room)
    return {{pickers, transport, perspectives}};
  std::vector<std::vector<Group>> rows(1);
  float used = menus_end;
  for (const Group& group : {perspectives, pickers, transport}) {
    const bool follows_perspectives = rows.size() == 1 && !rows.back().empty();
    if (follows_perspectives || used + gap + group.width > room) {
      rows.emplace_back();
      used = 0;
    }
    rows.back().push_back(group);
    used += gap + group.width;
  }
  return rows;
}

void draw_row(Editor& editor, const std::vector<Group>& groups, Vec2 corner) {
  for (const Group& group : groups) {
    const bool keeps_right = group.draw == draw_perspectives && &group == &groups.back();
    if (keeps_right) corner.x = ImGui::GetIO().DisplaySize.x - px(row_padding) - group.width;
    ImGui::SetCursorScreenPos(ui::im(corner));
    group.draw(editor, editor.documents.current());
    corner.x += group.width + px(group_gap);
  }
}

}  // namespace

void draw_transport(Editor& editor, Workspace& work) {
  if (!work.frame) return;
  const Frame& frame = *work.frame;
  const sim::Tick tick = frame.world->tick();
  const auto button = [&work](const char* symbol, const char* name, const char* help, const Session::Job& job,
                              bool is_enabled, bool is_active = false) {
    if (ui::icon_button(symbol, name, help, is_active, is_enabled)) work.session.post(job);
    next_control();
  };
  const auto step_button = [&button](const char* symbol, const char* name, const char* help, sim::Tick ticks,
                                     bool is_enabled) {
    ImGui::PushButtonRepeat(true);
    button(symbol, name, help, [ticks](Engine& engine) { engine.step_by(ticks); }, is_enabled);
    ImGui::PopButtonRepeat();
  };
  ImGui::BeginDisabled(frame.in_match());
  if (!frame.recording)
    button(icon::restart, "restart",
           "Restart (R): from tick 0, keeping the map, the parameters and the newest trees.",
           &Engine::start_over, true);
  button(
      icon::to_start, "to start", "Go to the start (Home), keeping every event.",
      [](Engine& engine) { engine.seek(0); }, tick > frame.first_tick);
  step_button(icon::step_back, "step back", "Step back (Left)", -1, tick > frame.first_tick);
  button(
      frame.playing ? icon::pause : icon::play, "play", "Play or pause (Space)",
      [](Engine& engine) { engine.play(!engine.is_playing()); }, true, true);
  step_button(icon::step_forward, "step forward", "Step forward (Right)", 1, true);
  button(icon::to_end, "to end",
         frame.recording ? "Go to the present, and follow it (End)" : "Go to the end (End)",
         &Engine::go_to_end, tick < frame.end_tick || frame.recording);
  draw_speed_picker(work);
  ImGui::EndDisabled();
  if (work.info.sounds.empty()) return;
  next_control();
  Value& muted = editor.settings.preference("muted");
  if (ui::icon_button(muted.as_bool() ? "\uf026" : "\uf028", "mute",
                      "Mute (M). The volume is in Edit > Preferences.", muted.as_bool()))
    muted = !muted.as_bool();
}

float draw_top_bar(Editor& editor, const std::vector<Action>& actions) {
  const float padding = std::round(px(row_padding));
  const float pitch = ImGui::GetFrameHeight() + padding;
  const float width = ImGui::GetIO().DisplaySize.x;
  const float menus_end = draw_menus(editor, actions, pitch + padding);
  float bottom = 0;
  for (const std::vector<Group>& row : rows_of(editor.documents.current(), menus_end)) {
    const bool is_first = bottom == 0;
    const Vec2 corner{is_first ? menus_end + px(group_gap) : padding, is_first ? padding : bottom};
    bottom = static_cast<float>(corner.y) + pitch;
    ui::begin_bare_window(cat("##top bar to ", bottom).c_str(), {corner, {width, bottom}});
    draw_row(editor, row, corner);
    ImGui::End();
  }
  return bottom;
}

}  // namespace sandpit::app::editor
