#include "app/editor/shell/launch.hpp"

#include <utility>

#include "app/audio/speaker.hpp"
#include "app/base/log.hpp"
#include "app/editor/model/settings_file.hpp"
#include "app/editor/shell/editor.hpp"
#include "app/editor/shell/status_bar.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/platform/folders.hpp"
#include "sandpit/core/platform/signals.hpp"

namespace sandpit::app::editor {
namespace {

std::optional<double> sooner(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

/// The loop of frames. It sleeps whenever nothing is changing.
class Shell {
 public:
  Shell(Editor& editor, SettingsFile& settings_file, std::string probe_file)
      : editor_(editor), settings_file_(settings_file), probe_file_(std::move(probe_file)) {
    if (!probe_file_.empty()) probe::enable();
  }

  void run() {
    while (!editor_.quitting) {
      const Stopwatch frame_time;
      const std::optional<double> sleep = frame();
      // Not every driver waits for the screen's refresh.
      std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 125 - frame_time.seconds()));
      if (!editor_.quitting) editor_.window.wait(sleep);
      if (end_request_.has_come()) end_on_request();
    }
    editor_.window.hide();
    save_settings();
    editor_.dialogs.drop_all();
    editor_.shut_down();
  }

 private:
  /// Nobody is there to be asked, so unsaved work is left for the next start to offer.
  [[noreturn]] void end_on_request() {
    editor_.documents.refresh();
    editor_.autosaves.save_all_now();
    editor_.quitting = true;
    save_settings();
    end_request_.grant();
  }

  /// Returns how long the window may sleep.
  std::optional<double> frame() {
    const Stopwatch own_work;
    const Preferences preferences = editor_.preferences();
    // Not in the middle of a drag: the scale's own slider would move under the mouse.
    if (!ImGui::IsAnyMouseDown()) {
      apply_theme(preferences.light_theme, editor_.window.scale() * preferences.interface_scale,
                  editor_.window.pixel_density());
    }
    editor_.input = editor_.window.begin_frame();
    editor_.mailbox.deliver();
    editor_.documents.refresh();
    for (const std::string& file : editor_.input.dropped_files) editor_.opener.open(file);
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
    } else {
      draw_menus(editor_, actions);
      draw_panels();
      status_sleep = status_bar_.draw(editor_, own_seconds_);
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
    const std::optional<double> cursor_blink =
        ImGui::GetIO().WantTextInput ? std::optional(0.4) : std::nullopt;
    return sooner(sooner(status_sleep, cursor_blink),
                  editor_.autosaves.keep_up(preferences.autosave_seconds));
  }

  void bring_news_forward() {
    if (editor_.opener.has_experiment()) editor_.layout.show("experiments");
    const auto& frame = editor_.documents.current().frame;
    const bool has_fault = frame && frame->fault;
    if (!std::exchange(had_fault_, has_fault) && has_fault) editor_.layout.show("script");
    if (!frame || !frame->marks.scenario || frame->marks.scenario == scenario_) return;
    scenario_ = frame->marks.scenario;
    editor_.layout.show("scenario");
  }

  void draw_viewport_alone() {
    ui::begin_whole_window("play mode");
    Workspace& work = editor_.documents.current();
    if (work.frame) find_named("panel", "viewport", editor_.panels)->draw(editor_, work);
    ImGui::End();
  }

  void draw_panels() {
    Workspace& work = editor_.documents.current();
    std::vector<dock::Tab> tabs;
    for (const Panel& panel : editor_.panels) {
      if (panel.applies != nullptr && !panel.applies(work.declared())) continue;
      const auto draw = [this, &panel, &work] {
        if (work.frame) panel.draw(editor_, work);
      };
      tabs.push_back({panel.name, panel.icon, draw, panel.padded});
    }
    if (work.info.subject != editor_.layout_subject) editor_.follow_subject();
    const Vec2 screen = ui::vec(ImGui::GetIO().DisplaySize);
    const double margin = std::round(px(4));
    dock_view_.draw(
        editor_.layout,
        {{margin, ImGui::GetFrameHeight() + margin / 2}, screen - Vec2{margin, StatusBar::height()}}, tabs);
  }

  /// As soon as they change, so that a crash loses none.
  void save_settings() {
    editor_.follow_subject();
    editor_.remember_document();
    if (editor_.quitting) editor_.settings.window_size = editor_.window.size_in_points();
    settings_file_.save(editor_.settings);
  }

  void write_probe(const Workspace& work) {
    Value state = Value::Object{
        {"scene", work.info.name},
        {"path", work.file()},
        {"message", status_bar_.message()},
        {"unsaved", work.is_unsaved()},
        {"dialog", editor_.dialogs.title()},
        {"layout", editor_.layout.to_value()},
        {"frames", ImGui::GetFrameCount()},
        {"mouse", value_of(ui::mouse())},
        {"places", probe::take_places()},
        {"centre", value_of(work.camera.centre)},
        {"zoom", work.camera.zoom * theme().scale},
        {"idle", editor_.window.is_settled() && work.frame && work.session.is_current(*work.frame) &&
                     !work.frame->seek_target && !work.frame->is_catching_up && editor_.mailbox.is_idle()}};
    if (work.frame) {
      state.set("tick", work.frame->world->tick());
      Value::Object things;
      for (const sim::Thing& thing : work.frame->things) things.emplace_back(thing.name, value_of(thing.at));
      state.set("things", std::move(things));
      Names notices;
      for (const sim::Picture::Notice& notice : work.frame->picture.notices) notices.push_back(notice.text);
      state.set("notices", join(notices, "\n"));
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

  Editor& editor_;
  SettingsFile& settings_file_;
  platform::EndRequest end_request_{Window::wake};
  dock::DockView dock_view_;
  StatusBar status_bar_;
  audio::Speaker speaker_;
  std::shared_ptr<const sim::Scenario> scenario_;  ///< Its panel comes forward when it changes.
  std::string probe_file_;
  bool had_fault_ = false;
  double own_seconds_ = 0;
};

}  // namespace

void launch(const sim::Catalog& catalog, const LaunchOptions& options, const Furnishings& furnishings) {
  Warnings warnings;
  SettingsFile settings_file(platform::config_folder());
  Settings settings = settings_file.load(warnings);
  std::optional<Opened> target;
  bool asks = false;  // It is then opened again, once there is a window to ask in.
  io::ReadOptions reading = settings.reading(options.reading);
  reading.on_question = [&asks](const io::Question&) { asks = true; };
  try {
    if (!options.target.empty()) target = open_anything(options.target, catalog, reading);
  } catch (const InputError&) {
    if (!asks) throw;
  }
  const auto* document = target ? std::get_if<sim::Document>(&*target) : nullptr;
  if (options.match && (document == nullptr || !document->scene->info.is_game))
    throw InputError("--host and --join need a game, such as: sandpit space-monster --host 7777");

  Window window(settings.window_size, options.scale);
  Dialogs dialogs;
  Editor editor(catalog, settings, window, dialogs, furnishings);
  Shell shell(editor, settings_file, options.probe_file);
  if (target) {
    editor.opener.adopt(*target, options.target);
  } else if (asks) {
    editor.documents.switch_to(catalog.scene(catalog.start_scene));
    editor.opener.open(options.target, options.reading);
  } else {
    editor.opener.reopen_last();
  }
  log::warnings(warnings);
  if (auto match = options.match) {
    if (match->name.empty()) match->name = editor.preferences().player_name;
    editor.documents.current().start_match(*match);
    editor.layout.show("multiplayer");
  }
  editor.autosaves.offer_recovery();
  shell.run();
}

}  // namespace sandpit::app::editor
