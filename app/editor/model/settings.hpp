#pragma once

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/io/read_options.hpp"

namespace sandpit::app::editor {

struct Preferences {
  bool light_theme = false;
  double interface_scale = 1;
  int keyframe_budget = 256;
  int autosave_seconds = 10;
  double volume = 0.7;
  bool muted = false;
  std::string player_name;
  int png_threshold = 128;
  int wall_value = 1;
  bool unknown_is_wall = true;
  std::string tree_folder;

  void declare(Declarer& param);
  std::size_t keyframe_bytes() const { return static_cast<std::size_t>(keyframe_budget) << 20; }
};

/// What the editor remembers between runs.
struct Settings {
  ParamValues preferences = defaults_of(preference_specs());
  Cell window_size{1440, 860};         ///< In points.
  Value workspaces = Value::Object();  ///< {name: layout}, for those that the user has changed.
  Names recent_files;
  std::string last_open;               ///< A file, or a scene's name.
  std::string last_scene;              ///< Where that was open, since a map can be in many.
  bool is_from_newer_release = false;  ///< Its file is, and could not be read.

  static const ParamSpecs& preference_specs();
  /// Never throws: whatever cannot be read is left at its default, with a warning.
  static Settings load(const std::string& path, Warnings& warnings);
  Value& preference(std::string_view name) { return preferences[index_of_param(preference_specs(), name)]; }
  /// `options`, with the preferences in place of what it leaves at its defaults.
  io::ReadOptions reading(io::ReadOptions options = {}) const;
  std::string text() const;
  void remember_file(const std::string& path);
  /// Makes the changes that led from `before` to `after`, and leaves the rest as it is.
  void take_changes(const Settings& before, const Settings& after);
};

}  // namespace sandpit::app::editor
