#include <utility>

#include "app/editor/shell/editor.hpp"
#include "app/editor/shell/open_options.hpp"
#include "app/editor/ui/probe.hpp"
#include "app/editor/ui/widgets.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::editor {
namespace {

const Names recording_extensions{".jsonl", ".ndjson", ".gz", ".zst", ".btlog", ".db3", ".btdb"};

class ActionList {
 public:
  explicit ActionList(Editor& editor) : editor_(editor), work_(editor.documents.current()) {
    file();
    edit();
    timeline();
    tools();
    view();
  }

  std::vector<Action> actions;

 private:
  bool is_forked() const { return work_.frame && work_.frame->original; }

  Action& add(std::string label, Chord chord, std::function<void()> run) {
    return actions.emplace_back(Action{.menu = menu_,
                                       .label = std::move(label),
                                       .chord = chord,
                                       .run = std::move(run),
                                       .starts_group = std::exchange(new_group_, false)});
  }

  Action& add_job(std::string label, Chord chord, Session::Job job) {
    return add(std::move(label), chord, [&work = work_, job = std::move(job)] { work.session.post(job); });
  }

  void file() {
    Editor& editor = editor_;
    Workspace& work = work_;
    menu_ = "File";
    add("Gallery…", {}, [&] { editor.furnishings.show_gallery(editor); });
    // A browser keeps Ctrl+N for itself.
    add("New", {platform::is_in_browser ? 0 : 'N', true}, [&] {
      editor.opener.start_preset(work.scene, "");
    }).enabled = !work.info.is_recording;
    add("Open…", {'O', true}, [&] { browse_for_anything(editor); });
    add("Open with options…", {}, [&] { open_with_options(editor); });
    new_group_ = true;
    add("Save", {'S', true}, [&] { editor.saver.save(work); }).works_while_typing = true;
    add("Save as…", {'S', true, true}, [&] { editor.saver.save_as(work); });
    if (is_forked() && !work.info.is_recording)
      add("Save the original of the fork…", {}, [&] { editor.saver.save_original(work); });
    if (platform::is_in_browser) {
      const bool can_share = work.frame && !work.info.is_recording;
      add("Copy a link", {}, [&] { share_as_link(editor, false); }).enabled = can_share;
      add("Copy a link for embedding", {}, [&] { share_as_link(editor, true); }).enabled = can_share;
    }
    maps();
    new_group_ = true;
    for (const Action& action : editor.furnishings.picture_actions(editor, work))
      add(action.label, action.chord, action.run).enabled = action.enabled;
    if (platform::is_in_browser) return;
    new_group_ = true;
    add("Quit", {'Q', true}, [&] { editor.quit(); }).works_while_typing = true;
  }

  void maps() {
    Editor& editor = editor_;
    const bool has_map = work_.info.has_map && work_.frame;
    new_group_ = true;
    add("Import map…", {'I', true}, [&editor] {
      editor.dialogs.choose_file({"Import map", io::readable_map_extensions},
                                 [&editor](const std::string& path) { editor.opener.import_map(path); });
    });
    add("Export map…", {'E', true}, [&editor, &work = work_] { editor.saver.export_map(work); }).enabled =
        has_map;
    add("Export navmesh…", {}, [&editor, &work = work_] { editor.saver.export_navmesh(work); }).enabled =
        has_map;
    for (const sim::SceneType* scene : editor.catalog.scenes) {
      if (has_map && scene->info.has_map && scene != &work_.scene)
        add("Take the map to " + short_title(scene->info), {},
            [&editor, scene] { editor.opener.take_map_to(*scene); });
    }
  }

  void edit() {
    menu_ = "Edit";
    const auto add_travel = [this](const char* verb, const std::string& what, Chord chord,
                                   void (Engine::*travel)()) {
      Action& action =
          add_job(cat(verb, what.empty() ? "" : " ", ui::shortened(what, px(200))), chord, travel);
      action.enabled = !what.empty() || (work_.frame && !work_.session.is_current(*work_.frame));
      action.repeats = true;
    };
    add_travel("Undo", work_.frame ? work_.frame->undo_label : "", {'Z', true}, &Engine::undo);
    add_travel("Redo", work_.frame ? work_.frame->redo_label : "", {'Z', true, true}, &Engine::redo);
    actions.push_back({.chord = {'Y', true}, .run = actions.back().run, .repeats = true});
    new_group_ = true;
    add("Find anything…", {'P', true}, [&editor = editor_] { show_palette(editor); }).works_while_typing =
        true;
    actions.push_back({.chord = {'K', true}, .run = actions.back().run});
    add("Preferences…", {',', true}, [&editor = editor_] { show_preferences(editor); });
  }

  void timeline() {
    menu_ = "Timeline";
    add_job("Play or pause", {keys::space}, [](Engine& engine) { engine.play(!engine.is_playing()); });
    const auto add_step = [this](const char* label, Chord chord, sim::Tick ticks) {
      Action& action = add_job(label, chord, [ticks](Engine& engine) { engine.step_by(ticks); });
      action.repeats = true;
      action.enabled = !editor_.play_mode;  // There, the arrows steer.
    };
    add_step("Step forward", {keys::right}, 1);
    add_step("Step back", {keys::left}, -1);
    const bool is_recording = work_.info.is_recording;
    add_step(is_recording ? "Forward 60 frames" : "Forward a second", {keys::right, false, true},
             sim::ticks_per_second);
    add_step(is_recording ? "Back 60 frames" : "Back a second", {keys::left, false, true},
             -sim::ticks_per_second);
    add_job("Go to the start", {keys::home}, [](Engine& engine) { engine.seek(0); });
    add_job(is_recording ? "Go to the present" : "Go to the end", {keys::end}, &Engine::go_to_end);
    const bool has_stops =
        work_.frame && !(work_.frame->marks.breakpoints.empty() && work_.frame->marks.stop_when.empty());
    add_job("Run back to a breakpoint or stop", {keys::left, true}, &Engine::run_back).enabled = has_stops;
    add_job("Run on to a breakpoint or stop", {keys::right, true}, &Engine::run_on).enabled = has_stops;
    new_group_ = true;
    const auto add_shown = [this](const char* label, Chord chord, const char* panel,
                                  Session::Job job) -> Action& {
      return add(label, chord, [&editor = editor_, &work = work_, panel, job = std::move(job)] {
        editor.show(panel);
        work.session.post(job);
      });
    };
    add_shown("Add a bookmark", {'B'}, "bookmarks", &Engine::add_bookmark);
    if (is_forked()) {
      add(is_recording ? "End the comparison" : "End the fork", {},
          [&editor = editor_, &work = work_] { editor.saver.end_fork(work); });
    } else if (is_recording) {
      add("Compare with…", {}, [&editor = editor_] { browse_and_compare(editor); });
    } else {
      add_shown("Fork here", {}, "what-if", &Engine::fork);
    }
    add_shown("Go to the first difference", {}, "what-if", &Engine::find_first_difference).enabled =
        is_forked();
    if (is_forked())
      add(work_.shows_ghost ? "Show the original side by side" : "Show the original as a ghost", {},
          [&work = work_] { work.shows_ghost = !work.shows_ghost; });
    new_group_ = true;
    add("Slower", {'['}, [&work = work_] { work.change_speed(-1); });
    add("Faster", {']'}, [&work = work_] { work.change_speed(1); });
    if (!is_recording) restarts();
  }

  void restarts() {
    new_group_ = true;
    add_job("Restart", {'R'}, &Engine::start_over);
    if (!work_.frame) return;
    if (!work_.info.trees.empty() || work_.frame->scripts) {
      const bool has_newer = !work_.frame->newer_code.empty();
      add_job("Play as recorded", {keys::space, false, true}, &Engine::play_as_recorded).enabled =
          has_newer || work_.frame->has_moved_code;
      add_job("Use the newest trees from here", {}, &Engine::use_newest_code).enabled = has_newer;
    }
    if (work_.frame->first_tick > 0) add_job("Replay anew, under today's rules", {}, &Engine::replay_anew);
  }

  void tools() {
    menu_ = "Tools";
    add("Select", {editor_.play_mode ? 0 : keys::escape}, [&work = work_] { work.tool = nullptr; }).checked =
        work_.tool == nullptr;
    for (const sim::ToolSpec& tool : work_.info.tools) {
      if (!work_.holds(tool.when)) continue;
      add(title_of(tool.name), tool_chord(work_, tool), [&work = work_, &tool] {
        work.tool = &tool;
      }).checked = work_.tool == &tool;
    }
  }

  void perspectives() {
    for (const Perspective perspective : all_perspectives) {
      const auto index = static_cast<int>(perspective);
      // A browser keeps Ctrl and a digit for its tabs.
      Action& action = add(title_of(perspective_names[index]) + " workspace",
                           {platform::is_in_browser ? 0 : '1' + index, true},
                           [&editor = editor_, &work = work_, perspective] {
                             editor.perspectives.choose(work.info, perspective);
                           });
      action.enabled = Perspectives::applies(perspective, work_.declared());
      action.checked = editor_.perspectives.shown_for(work_.declared()) == perspective;
      action.works_while_typing = true;
    }
  }

  void view() {
    Editor& editor = editor_;
    menu_ = "View";
    perspectives();
    new_group_ = true;
    for (const Panel& panel : editor.panels) {
      if (panel.applies != nullptr && !panel.applies(work_.declared())) continue;
      const bool open = editor.layout().is_open(panel.name);
      add(title_of(panel.name), {}, [&editor, &panel, open] {
        if (open) return editor.layout().close(panel.name);
        editor.layout().show(panel.name);
      }).checked = open;
      actions.back().panel = panel.name;
    }
    new_group_ = true;
    if (work_.info.is_game)
      add("Play mode", {'P'}, [&editor] { editor.set_play_mode(!editor.play_mode); }).checked =
          editor.play_mode;
    if (editor.play_mode) actions.push_back({.chord = {keys::escape}, .run = actions.back().run});
    add("Reset layout", {}, [&editor, &work = work_] { editor.perspectives.reset(work.declared()); });
    add("Fit to view", {'F'}, [&work = work_] { work.keeps_fitted = true; });
    Value& light = editor.settings.preference("light_theme");
    add("Light theme", {}, [&light] { light = !light.as_bool(); }).checked = light.as_bool();
    Value& muted = editor.settings.preference("muted");
    add("Mute", {'M'}, [&muted] { muted = !muted.as_bool(); }).checked = muted.as_bool();
    menu_ = "Help";
    add("This scene, and shortcuts", {keys::f1}, [&editor] { editor.show("help"); });
  }

  Editor& editor_;
  Workspace& work_;
  std::string menu_;
  bool new_group_ = false;
};

void draw_file_list(Editor& editor, const char* title, const Names& files) {
  const bool open = ImGui::BeginMenu(title, !files.empty());
  if (!open) return probe::item("item", title);
  double widest = 0;
  for (const std::string& file : files) {
    ImGui::PushID(&file);
    const std::string name(io::file_name_of(file));
    widest = std::max(widest, ui::text_size(name).x);
    if (ui::selectable(name, false)) editor.opener.open(file);
    ui::tooltip(file);
    ImGui::PopID();
  }
  ImGui::Dummy({std::min(static_cast<float>(widest) + 1, px(400)), 0});
  ImGui::EndMenu();
}

void draw_menu(Editor& editor, const std::string& menu, const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    if (action.menu != menu) continue;
    draw_menu_item(action);
    if (action.label != "Open…") continue;
    draw_file_list(editor, "Open recent", editor.settings.recent_files);
    draw_file_list(editor, "Open example", names_of(editor.catalog.examples));
  }
}

}  // namespace

void draw_menu_item(const Action& action) {
  if (action.starts_group) ImGui::Separator();
  // An undo label can hold "#", which ImGui reads as the start of an id when doubled.
  std::string label = action.label;
  for (std::size_t at = 0; (at = label.find("##", at)) != std::string::npos;) label.insert(++at, " ");
  if (ImGui::MenuItem(label.c_str(), action.chord.text().c_str(), action.checked, action.enabled))
    attempt(action.run);
  probe::item("item", action.label);
}

std::vector<Action> actions_of(Editor& editor) { return ActionList(editor).actions; }

float draw_menus(Editor& editor, const std::vector<Action>& actions, float height) {
  Names menus;
  float width = px(8);
  for (const Action& action : actions) {
    if (action.menu.empty() || (!menus.empty() && menus.back() == action.menu)) continue;
    menus.push_back(action.menu);
    width += static_cast<float>(ui::text_size(action.menu).x) + px(16);
  }
  const float top = std::round((height - ImGui::GetFrameHeight()) / 2);
  ui::begin_bare_window("##menus", {{0, top}, {width, height}}, ImGuiWindowFlags_MenuBar);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(8), px(6)});
  if (ImGui::BeginMenuBar()) {
    for (const std::string& menu : menus) {
      // A menu that is too long scrolls. ImGui would move it up, under the very click that opened it.
      const ImVec2 screen = ImGui::GetIO().DisplaySize;
      ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, screen.y - height - px(4)});
      if (ImGui::BeginMenu(menu.c_str())) {
        probe::place("open menu", {ui::vec(ImGui::GetWindowPos()),
                                   ui::vec(ImGui::GetWindowPos()) + ui::vec(ImGui::GetWindowSize())});
        draw_menu(editor, menu, actions);
        ui::close_on_escape();
        ImGui::EndMenu();
      } else {
        probe::item("menu", menu);
      }
    }
    ImGui::EndMenuBar();
  }
  ImGui::PopStyleVar();
  ImGui::End();
  return width;
}

void run_shortcuts(const Input& input, const std::vector<Action>& actions) {
  const bool is_typing = ImGui::GetIO().WantTextInput;
  for (const Input::Press& press : input.presses) {
    const auto action = std::ranges::find(actions, press.chord, &Action::chord);
    if (action == actions.end() || !action->enabled || (is_typing && !action->works_while_typing)) continue;
    if (action->repeats || !press.repeated) attempt(action->run);
  }
}

void browse_and_open(Editor& editor, FileRequest request) {
  editor.dialogs.choose_file(std::move(request),
                             [&editor](const std::string& path) { editor.opener.open(path); });
}

Names openable_extensions() {
  Names readable = io::readable_map_extensions;
  readable.insert(readable.end(), {".xml", ".scen", ".lua"});
  readable.insert(readable.end(), recording_extensions.begin(), recording_extensions.end());
  return readable;
}

void browse_for_anything(Editor& editor) { browse_and_open(editor, {"Open", openable_extensions()}); }

void browse_and_compare(Editor& editor) {
  editor.dialogs.choose_file({"Compare with", recording_extensions}, [&editor](const std::string& path) {
    editor.show("what-if");
    editor.opener.compare_with(path);
  });
}

void show_preferences(Editor& editor) {
  editor.dialogs.show("Preferences", [&editor] {
    const ParamSpecs& specs = Settings::preference_specs();
    ImGui::BeginChild("fields",
                      {px(400), ImGui::GetFrameHeightWithSpacing() * static_cast<float>(specs.size())});
    for (std::size_t i = 0; i < specs.size(); ++i) ui::edit_field(specs[i], editor.settings.preferences[i]);
    ImGui::EndChild();
    if (!ui::button("Close", true) && !editor.dialogs.escape_pressed()) return false;
    for (const sim::SceneType* scene : editor.catalog.scenes) {
      const auto work = editor.documents.find(*scene);
      if (work)
        work->session.post([bytes = editor.preferences().keyframe_bytes()](Engine& engine) {
          engine.timeline().keyframes().set_budget(bytes);
        });
    }
    return true;
  });
}

}  // namespace sandpit::app::editor
