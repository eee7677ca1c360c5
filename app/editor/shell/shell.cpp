#include "app/editor/shell/shell.hpp"

#include <utility>

#include "app/editor/shell/top_bar.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace

Shell::Shell(sim::Catalog catalog, SettingsFile settings_file, Settings settings,
             const LaunchOptions& options, const Furnishings& furnishings)
    : catalog_(std::move(catalog)),
      settings_file_(std::move(settings_file)),
      settings_(std::move(settings)),
      window_(settings_.window_size, options.scale),
      editor_(catalog_, settings_, window_, dialogs_, furnishings),
      group_opener_(editor_.services, editor_.opener, [this] { editor_.show("what-if"); }),
      probe_file_(options.probe_file) {
  if (!probe_file_.empty()) probe::enable();
}

void Shell::keep_work() {
  editor_.documents.refresh();
  editor_.autosaves.save_all_now();
  save_settings_for_next_start();
}

void Shell::finish() {
  window_.hide();
  save_settings_for_next_start();
  dialogs_.drop_all();
  editor_.shut_down();
}

std::optional<double> Shell::frame() {
  const Stopwatch own_work;
  const Preferences preferences = editor_.preferences();
  // Not in the middle of a drag: the scale's own slider would move under the mouse.
  if (!ImGui::IsAnyMouseDown()) {
    apply_theme(preferences.light_theme, editor_.window.scale() * preferences.interface_scale,
                editor_.window.pixel_density());
  }
  editor_.input = editor_.window.begin_frame();
  if (editor_.typing_until >= ImGui::GetFrameCount()) ImGui::GetIO().WantTextInput = true;
  editor_.mailbox.deliver();
  editor_.documents.refresh();
  for (const FileGroup& group : editor_.input.file_groups) group_opener_.open(group);
  if (!editor_.dialogs.is_open()) group_opener_.keep_up();
  if (editor_.input.close_requested && !editor_.dialogs.is_open()) editor_.quit();
  const bool had_dialog = editor_.dialogs.is_open();
  const bool enter = had_dialog && editor_.take_press({keys::enter});
  const bool escape = had_dialog && editor_.take_press({keys::escape});
  const bool had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ui::set_escape_pressed(had_popup && (escape || editor_.take_press({keys::escape})));
  const int rows = had_dialog ? static_cast<int>(editor_.take_press({keys::down})) -
                                    static_cast<int>(editor_.take_press({keys::up}))
                              : 0;
  if (had_dialog) editor_.input.presses.clear();
  bring_news_forward();

  const std::vector<Action> actions = actions_of(editor_);
  editor_.play_mode = editor_.play_mode && editor_.documents.current().info.is_game;
  std::optional<double> status_sleep;
  if (editor_.play_mode) {
    draw_viewport_alone();
  } else if (editor_.is_embedded) {
    draw_embedded();
  } else {
    status_sleep = draw_whole_editor(actions);
  }
  // A gamepad wakes nobody, so it has to be asked.
  if (editor_.documents.current().info.is_game && Window::gamepad().is_present) status_sleep = 0.05;
  editor_.dialogs.start_beside(editor_.documents.current().file());
  run_shortcuts(editor_.input, actions);
  editor_.dialogs.draw(enter, escape, rows);
  ImGui::Render();
  own_seconds_ = own_work.seconds();
  editor_.window.end_frame();

  const Workspace& work = editor_.documents.current();
  if (work.frame) {
    speaker_.follow(work.info.sounds, work.frame->picture.cues, work.frame->world->tick(),
                    work.frame->playing && work.speed <= 2, preferences.muted ? 0 : preferences.volume);
  }
  editor_.window.set_title(cat(work.is_unsaved() ? "* " : "", work.title(), " - sandpit"));
  if (!ImGui::IsAnyMouseDown()) save_settings();
  if (probe::is_enabled()) write_probe(work);
  if (editor_.dialogs.needs_frames()) return 0.001;
  const std::optional<double> cursor_blink = ImGui::GetIO().WantTextInput ? std::optional(0.4) : std::nullopt;
  // A page can go at any moment, and without asking.
  const double autosave_seconds = platform::is_in_browser ? 1 : preferences.autosave_seconds;
  return sooner(sooner(status_sleep, cursor_blink), editor_.autosaves.keep_up(autosave_seconds));
}

void Shell::bring_news_forward() {
  if (editor_.opener.has_experiment()) editor_.show("experiments");
  const auto& frame = editor_.documents.current().frame;
  const bool has_fault = frame && frame->fault;
  if (has_fault && !had_fault_) editor_.show("script");
  if (had_fault_ && !has_fault) status_bar_.dismiss_error();
  had_fault_ = has_fault;
  editor_.furnishings.ask_what_waits(editor_, editor_.documents.current());
  if (!frame || !frame->marks.scenario || frame->marks.scenario == scenario_) return;
  scenario_ = frame->marks.scenario;
  editor_.show("scenario");
}

void Shell::draw_viewport_alone() {
  ui::begin_whole_window("play mode");
  Workspace& work = editor_.documents.current();
  if (work.frame) find_named("panel", "viewport", editor_.panels)->draw(editor_, work);
  ImGui::End();
}

void Shell::draw_embedded() {
  Workspace& work = editor_.documents.current();
  if (!work.frame) return;
  const Panel& subject =
      *find_named("panel", work.info.subject == sim::Subject::tree ? "tree" : "viewport", editor_.panels);
  const Panel& timeline = *find_named("panel", "timeline", editor_.panels);
  const auto draw = [&](const Panel& panel, float height) {
    ImGui::BeginChild(panel.name.c_str(), {0, height}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    panel.draw(editor_, work);
    ImGui::EndChild();
  };
  ui::begin_whole_window("embedded");
  const float controls = static_cast<float>(timeline.least(work).y) + ImGui::GetFrameHeightWithSpacing();
  draw(subject, -controls - ImGui::GetStyle().ItemSpacing.y);
  ImGui::SetCursorPosX(px(8));
  draw_transport(editor_, work);
  draw(timeline, 0);
  ImGui::End();
}

std::optional<double> Shell::draw_whole_editor(const std::vector<Action>& actions) {
  const double top = draw_top_bar(editor_, actions);
  status_bar_.follow_log(editor_.documents.first_message());
  const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
  const double margin = std::round(px(4));
  draw_panels({{margin, top}, screen - Vec2{margin, status_bar_.height()}});
  return status_bar_.draw(editor_, own_seconds_);
}

void Shell::draw_panels(Bounds area) {
  // A panel may open another document while it is drawn.
  const std::shared_ptr<Workspace> work = editor_.documents.find(editor_.documents.current().scene);
  const Vec2 usual_least{px(160), px(84)};
  std::vector<dock::Tab> tabs;
  for (const Panel& panel : editor_.panels) {
    if (panel.applies != nullptr && !panel.applies(work->declared())) continue;
    const auto draw = [this, &panel, &work] {
      if (work->frame) panel.draw(editor_, *work);
    };
    tabs.push_back({panel.name, panel.icon, draw, panel.padded,
                    panel.least != nullptr ? panel.least(*work) : usual_least});
  }
  dock_view_.draw(editor_.layout(), area, tabs);
}

/// As soon as they change, so that a crash loses none.
void Shell::save_settings() {
  settings_.workspaces = editor_.perspectives.to_value();
  if (!editor_.is_visiting) {
    editor_.remember_document();
    Window::set_tab_note(cat(settings_.last_scene, "\n", settings_.last_open));
  }
  if (editor_.quitting) editor_.settings.window_size = editor_.window.size_in_points();
  settings_file_.save(editor_.settings);
  settings_file_.share_recent_files(editor_.settings);
}

/// Another editor may have noted its own document since this one did.
void Shell::save_settings_for_next_start() {
  if (!editor_.is_visiting) settings_file_.claim_last_open();
  save_settings();
}

void Shell::write_probe(const Workspace& work) {
  Value state = Value::Object{
      {"scene", work.info.name},
      {"path", work.file()},
      {"message", status_bar_.message()},
      {"unsaved", work.is_unsaved()},
      {"dialog", editor_.dialogs.title()},
      {"layout", editor_.layout().to_value()},
      {"workspace", perspective_names[static_cast<int>(editor_.perspectives.shown_for(work.declared()))]},
      {"frames", ImGui::GetFrameCount()},
      {"mouse", value_of(ui::mouse())},
      {"places", probe::take_places()},
      {"centre", value_of(work.camera.centre)},
      {"zoom", work.camera.zoom * theme().scale},
      {"idle", editor_.window.is_settled() && work.frame && work.session.is_current(*work.frame) &&
                   !work.frame->seek_target && !work.frame->is_catching_up &&
                   (work.frame->recording || !work.frame->activity.filled_to) && editor_.mailbox.is_idle() &&
                   (group_opener_.is_done() || editor_.dialogs.is_open())}};
  if (work.frame) {
    state.set("tick", work.frame->world->tick());
    Value::Object things;
    for (const sim::Thing& thing : work.frame->things) things.emplace_back(thing.name, value_of(thing.at));
    state.set("things", std::move(things));
    Names notices;
    for (const sim::Picture::Notice& notice : work.frame->picture.notices) notices.push_back(notice.text);
    state.set("notices", join(notices, "\n"));
    state.set("script", work.scripts.name().empty() ? "" : work.scripts.text());
    state.set("texts", probe::take_texts());
    state.set("playing", work.frame->playing);
    state.set("end_tick", work.frame->end_tick);
    state.set("in_match", work.frame->in_match());
    state.set("own_ms", (own_seconds_ + work.frame->draw_seconds) * 1e3 + work.frame->metrics.back());
    state.set("hash", hex_text(work.frame->world->hash()));
    for (std::size_t i = 0; i < work.declared().metrics.size(); ++i)
      state.set("metric:" + work.declared().metrics[i].name, work.frame->metrics[i]);
  }
  io::write_file(probe_file_, io::json_line(state));
}

}  // namespace sandpit::app::editor
