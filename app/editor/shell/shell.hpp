#pragma once

#include "app/audio/speaker.hpp"
#include "app/editor/model/group_opener.hpp"
#include "app/editor/model/settings_file.hpp"
#include "app/editor/shell/editor.hpp"
#include "app/editor/shell/launch.hpp"
#include "app/editor/shell/status_bar.hpp"

namespace sandpit::app::editor {

/// The editor in its window, a frame at a time.
class Shell {
 public:
  /// Throws NoDisplay.
  Shell(sim::Catalog catalog, SettingsFile settings_file, Settings settings, const LaunchOptions& options,
        const Furnishings& furnishings);

  Editor& editor() { return editor_; }
  /// Returns how long the window may sleep; nothing is until something happens.
  std::optional<double> frame();
  /// Of the last frame, without waiting for the screen.
  double own_seconds() const { return own_seconds_; }
  /// For when nobody is there to be asked: unsaved work is left for the next start.
  void keep_work();
  /// Once the user has chosen to quit.
  void finish();

 private:
  void bring_news_forward();
  void draw_viewport_alone();
  void draw_embedded();
  /// Returns how soon it will look different with no further input, if it will.
  std::optional<double> draw_whole_editor(const std::vector<Action>& actions);
  void draw_panels(Bounds area);
  void save_settings();
  void save_settings_for_next_start();
  void write_probe(const Workspace& work);

  const sim::Catalog catalog_;
  SettingsFile settings_file_;
  Settings settings_;
  Window window_;
  Dialogs dialogs_;
  Editor editor_;
  GroupOpener group_opener_;
  dock::DockView dock_view_;
  StatusBar status_bar_;
  audio::Speaker speaker_;
  std::shared_ptr<const sim::Scenario> scenario_;  ///< Its panel comes forward when it changes.
  std::string probe_file_;
  bool had_fault_ = false;
  double own_seconds_ = 0;
};

/// On the desktop it returns when the user quits. In a browser it returns at once, and the page draws the
/// frames.
void run_frames(std::unique_ptr<Shell> shell);

}  // namespace sandpit::app::editor
