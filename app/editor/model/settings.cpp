#include "app/editor/model/settings.hpp"

#include <algorithm>

#include "app/editor/model/settings_migration.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::app::editor {
namespace {

constexpr std::string_view settings_format = "sandpit.settings";
constexpr std::size_t most_recent_files = 10;

void read_into(Settings& settings, const Value& file, Warnings& warnings) {
  const Value* version = file.find("version");
  settings.is_from_newer_release = version != nullptr && version->is_number() && version->as_number() > 1;
  io::check_header(file, settings_format);
  // Each setting stands or falls alone.
  const auto alone = [&warnings](const std::function<void()>& read) {
    try {
      read();
    } catch (const InputError& error) {
      warnings.push_back(cat(error.what(), "; the default is used"));
    }
  };
  const auto part = [&](const char* key, const auto& read) {
    if (file.find(key) != nullptr) alone([&] { file.read(key, read); });
  };
  part("preferences", [&](const Value& preferences) {
    for (const auto& member : preferences.as_object())
      alone([&] {
        read_params(Settings::preference_specs(), Value::Object{member}, settings.preferences, warnings);
      });
  });
  part("window_size", [&](const Value& value) {
    const Cell size = cell_from(value);
    settings.window_size = {std::clamp(size.x, 640, 8192), std::clamp(size.y, 400, 8192)};
  });
  part("last_open", [&](const Value& value) { settings.last_open = value.as_text(); });
  part("last_scene", [&](const Value& value) { settings.last_scene = value.as_text(); });
  alone([&] { settings.workspaces = workspaces_from_layouts(file); });
  part("workspaces", [&](const Value& value) { settings.workspaces = value.as_object(); });
  part("recent_files", [&](const Value& value) {
    for (const Value& path : value.as_array()) {
      if (settings.recent_files.size() < most_recent_files)
        alone([&] { settings.recent_files.push_back(path.as_text()); });
    }
  });
}

/// The fewest files that, remembered in this order, would give `before` the list `after`.
Names newly_remembered(const Settings& before, const Names& after) {
  Names files;
  for (const std::string& next : after) {
    Settings tried{.recent_files = before.recent_files};
    for (const std::string& path : files) tried.remember_file(path);
    if (tried.recent_files == after) break;
    files.insert(files.begin(), next);
  }
  return files;
}

}  // namespace

void Preferences::declare(Declarer& param) {
  param(light_theme, {.name = "light_theme", .help = "Dark text on a light ground."});
  param(interface_scale, {.name = "interface_scale",
                          .help = "Enlarges the interface, on top of the display's own scale.",
                          .min = 0.75,
                          .max = 3});
  param(volume, {.name = "volume", .help = "The volume of the scenes' sound.", .min = 0, .max = 1});
  param(muted, {.name = "muted", .help = "No sound, whatever the volume."});
  param(player_name, {.name = "player_name", .help = "Your name in matches and on the scoreboard."});
  param(png_threshold, {.name = "png_threshold",
                        .help = "When a PNG is opened as a map, a darker pixel is a wall.",
                        .min = 0,
                        .max = 256});
  param(wall_value, {.name = "wall_value",
                     .help = "When a grid of digits is opened, which of 0 and 1 is the wall.",
                     .min = 0,
                     .max = 1});
  param(unknown_is_wall,
        {.name = "unknown_is_wall", .help = "When a ROS map is opened, whether its unknown space is wall."});
  param(tree_folder,
        {.name = "tree_folder",
         .help = "When a tree is opened, missing subtrees and node types are looked for in this folder."});
  param(keyframe_budget,
        {.name = "keyframe_budget",
         .help = "Memory for rewinding, for each open scene. Less makes long rewinds slower.",
         .min = 1,
         .max = 16384,
         .unit = "MiB",
         .logarithmic = true});
  param(autosave_seconds, {.name = "autosave_seconds",
                           .help = "How often unsaved work is copied for recovery after a crash.",
                           .min = 1,
                           .max = 600,
                           .unit = "s",
                           .logarithmic = true});
}

io::ReadOptions Settings::reading(io::ReadOptions options) const {
  const auto chosen = Declarer::fill<Preferences>(preferences);
  if (!options.is_stated("--threshold")) options.threshold = chosen.png_threshold;
  if (!options.is_stated("--wall-value")) options.wall_value = chosen.wall_value;
  if (!options.is_stated("--unknown")) options.unknown_is_wall = chosen.unknown_is_wall;
  if (options.tree_folders.empty() && !chosen.tree_folder.empty() && io::file_exists(chosen.tree_folder))
    options.tree_folders = {chosen.tree_folder};
  return options;
}

const ParamSpecs& Settings::preference_specs() {
  static const ParamSpecs specs = Declarer::specs_of<Preferences>();
  return specs;
}

Settings Settings::load(const std::string& path, Warnings& warnings) {
  Settings settings;
  if (!io::file_exists(path)) return settings;
  try {
    std::string bytes = io::read_file(path);
    at_place(path, warnings,
             [&] { read_into(settings, io::parse_json(io::decode_text(std::move(bytes))), warnings); });
  } catch (const InputError& error) {
    warnings.push_back(cat(error.what(), "; the default settings are used"));
  }
  return settings;
}

std::string Settings::text() const {
  Value file = io::file_header(settings_format);
  file.set("preferences", params_object(preference_specs(), preferences));
  file.set("window_size", value_of(window_size));
  file.set("last_open", last_open);
  file.set("last_scene", last_scene);
  file.set("recent_files", Value(recent_files));
  file.set("workspaces", workspaces);
  return io::json_text(file);
}

void Settings::remember_file(const std::string& path) {
  std::erase(recent_files, path);
  recent_files.insert(recent_files.begin(), path);
  recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

void Settings::take_changes(const Settings& before, const Settings& after) {
  for (std::size_t i = 0; i < preferences.size(); ++i) {
    if (after.preferences[i] != before.preferences[i]) preferences[i] = after.preferences[i];
  }
  if (after.window_size != before.window_size) window_size = after.window_size;
  for (const auto& [name, layout] : after.workspaces.as_object()) {
    const Value* old = before.workspaces.find(name);
    if (old == nullptr || *old != layout) workspaces.set(name, layout);
  }
  for (const auto& [name, layout] : before.workspaces.as_object()) {
    if (after.workspaces.find(name) == nullptr) workspaces.erase(name);
  }
  if (after.last_open != before.last_open || after.last_scene != before.last_scene) {
    last_open = after.last_open;
    last_scene = after.last_scene;
  }
  for (const std::string& path : newly_remembered(before, after.recent_files)) remember_file(path);
}

}  // namespace sandpit::app::editor
