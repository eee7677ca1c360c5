#include "app/editor/model/control_names.hpp"

#include <array>

namespace sandpit::app::editor {
namespace {

struct Control {
  std::string_view option;
  std::string_view name;
};

/// The first that fits is taken, so whole phrases come before the options in them.
constexpr auto controls = std::to_array<Control>({
    {"--replay, or Replay anew on the editor's timeline,", "Replay anew on the timeline"},
    {", or give --network", ""},
    {"name a scene, and give the map with --map", "open it with File > Import map"},
    {"--unknown ground opens it", "turning off Unknown is wall (File > Open with options) opens it"},
    {"--unknown ground or --unknown wall", "Unknown is wall (File > Open with options)"},
    {"--unknown", "Unknown is wall (File > Open with options)"},
    {"--floor-layer NAME", "Floor layer (File > Open with options)"},
    {"--floor-layer", "Floor layer (File > Open with options)"},
    {"--wall-layer", "Wall layer (File > Open with options)"},
    {"--wall-property", "Wall property (File > Open with options)"},
    {"--wall-tiles", "Wall tiles (File > Open with options)"},
    {"--wall-value", "Wall value (File > Open with options)"},
    {"--threshold N", "Threshold (File > Open with options)"},
    {"--threshold", "Threshold (File > Open with options)"},
    {"--level", "Level (File > Open with options)"},
    {"--main-tree", "Main tree (File > Open with options)"},
    {"--session", "Session (File > Open with options)"},
    {"--tree-path", "Tree folder (Edit > Preferences)"},
});

const Control* control_at_start_of(std::string_view text) {
  for (const Control& control : controls) {
    if (text.starts_with(control.option)) return &control;
  }
  return nullptr;
}

}  // namespace

std::string naming_controls(const std::string& message) {
  std::string reworded;
  bool is_in_quotes = false;
  for (std::string_view rest = message; !rest.empty();) {
    const bool is_in_a_name =
        rest.starts_with("--") && !reworded.empty() && !reworded.ends_with(' ') && !reworded.ends_with('(');
    if (const Control* control = is_in_quotes || is_in_a_name ? nullptr : control_at_start_of(rest)) {
      reworded += control->name;
      rest.remove_prefix(control->option.size());
      continue;
    }
    const std::size_t length = is_in_quotes && rest.starts_with("\\\"") ? 2 : 1;
    if (rest[0] == '"') is_in_quotes = !is_in_quotes;
    reworded += rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return reworded;
}

}  // namespace sandpit::app::editor
