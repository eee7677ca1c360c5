#pragma once

#include <imgui.h>

#include "sandpit/core/draw/palette.hpp"

namespace sandpit::app::editor {

inline constexpr double title_points = 24;

/// The editor's own colours, its fonts and its scale.
struct Theme {
  bool light = false;
  float scale = 0;    ///< ImGui units for each point.
  float density = 1;  ///< Pixels for each ImGui unit.
  ImU32 ground = 0, panel = 0, raised = 0, line = 0, text = 0, muted = 0, accent = 0, good = 0, warning = 0,
        error = 0;
  ImFont* bold = nullptr;
  ImFont* title = nullptr;
  ImFont* code = nullptr;

  const sim::Palette& palette() const { return sim::Palette::of(light); }
};

const Theme& theme();
/// Call between frames. It does nothing unless something differs.
void apply_theme(bool light, double scale, double density = 1);
/// Each ImGui context has a theme of its own, so whoever switches the one must switch the other.
void swap_theme(Theme& other);

ImU32 packed(sim::Rgba color);
inline ImU32 packed(sim::Color color) { return packed(theme().palette().color(color)); }
ImU32 faded(ImU32 color, float alpha);
/// Points to ImGui units.
inline float px(double points) { return static_cast<float>(points) * theme().scale; }

/// Font Awesome 4 characters.
namespace icon {
inline constexpr const char *play = "\uf04b", *pause = "\uf04c", *step_back = "\uf048",
                            *step_forward = "\uf051", *restart = "\uf01e", *undo = "\uf0e2",
                            *close = "\uf00d", *pointer = "\uf245", *fit = "\uf0b2", *folder = "\uf07b",
                            *file = "\uf016", *up = "\uf062", *home = "\uf015", *warning = "\uf071",
                            *check = "\uf00c", *shown = "\uf06e", *hidden = "\uf070", *dice = "\uf074",
                            *busy = "\uf252", *previous = "\uf053", *next = "\uf054", *to_start = "\uf049",
                            *to_end = "\uf050", *opened = "\uf0d7", *closed = "\uf0da";
}

}  // namespace sandpit::app::editor
