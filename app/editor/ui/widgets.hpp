#pragma once

#include "app/editor/ui/theme.hpp"
#include "sandpit/core/base/params.hpp"

/// ImGui widgets that take any text as it is: no "%" is a format, and no "##" hides the rest.
namespace sandpit::app::editor::ui {

inline ImVec2 im(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }
inline Vec2 mouse() { return vec(ImGui::GetIO().MousePos); }
inline Bounds item_bounds() { return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())}; }
Vec2 text_size(std::string_view text);

void text(std::string_view text, ImU32 color = theme().text);
void wrapped(std::string_view words, ImU32 color = theme().text);
void hint(std::string_view words);
void heading(std::string_view words);
/// For the widget that was just drawn.
void tooltip(std::string_view words, std::string_view title = {});
void show_tooltip(std::string_view words, std::string_view title = {});

/// Into the window's draw list. `anchor` is the part of the text's box that lies at `at`: (0.5, 0.5) centres
/// it.
void draw_text(Vec2 at, std::string_view words, ImU32 color, Vec2 anchor = {}, float size = 1);
void fill(Bounds bounds, ImU32 color, float rounding = 0);
/// Large, and centred on `at`.
void draw_title(Vec2 at, std::string_view words, ImU32 color);
void outline(Bounds bounds, ImU32 color, float rounding = 0, float thickness = 1);
/// Text on a rounded plate; returns the plate. A `wrap` above 0 is the widest that the text may be.
Bounds plate(Vec2 at, std::string_view words, ImU32 color, Vec2 anchor = {}, float wrap = 0);
/// Cut to `width`, with an ellipsis.
std::string shortened(std::string_view words, double width);

/// A line of text that can be clicked; `name` identifies it. Returns whether it was.
bool link(std::string_view words, const std::string& name, std::string_view help,
          ImU32 color = theme().accent);
/// `label` is ours, and names the button for UI tests.
bool button(const char* label, bool primary = false);
/// A square one; `name` identifies it.
bool icon_button(const char* icon, const std::string& name, std::string_view help, bool active = false,
                 bool enabled = true);
float icon_button_width();
/// The text leaves `reserved` free at the right.
bool selectable(const std::string& words, bool selected, ImGuiSelectableFlags flags = 0, double reserved = 0);
bool text_input(const char* id, std::string& words, const char* placeholder = "",
                ImGuiInputTextFlags flags = 0);
bool combo(const std::string& id, std::string& chosen, const Names& choices);
/// For one whose rows need more than a text. If it returns true, add them and call `end_combo`.
bool begin_combo(const std::string& id, const std::string& shown, float list_width);
void end_combo();
/// If it returns true, add rows and call ImGui::EndTable.
bool begin_table(const char* id, const Names& columns, ImGuiTableFlags flags = 0);
/// A row with a `name` can be clicked; returns whether it was.
bool table_row(const Names& cells, ImU32 color = theme().text, const std::string& name = {},
               std::string_view help = {});
/// An ImGui window that fills the display, with no padding. Call ImGui::End after it.
void begin_whole_window(const char* name);
/// The same for a part of the display, with no ground of its own.
void begin_bare_window(const char* name, Bounds area, ImGuiWindowFlags flags = 0);
/// Stays on this line if something `width` wide still fits.
void same_line_if_room(float width);

/// Inside a menu or list that is open. The shell says whether Esc was pressed for one.
void close_on_escape();
void set_escape_pressed(bool pressed);

/// A bar in the margin of the row that follows.
void mark_row(ImU32 color);
/// For an icon button at the end of a row: the room to reserve, and the move to it.
float row_button_room();
void place_row_button();
/// Starts a row: the name on the left, in that `share` of it, and the next widget filling the rest.
void field_label(std::string_view name, std::string_view help = {}, ImU32 color = theme().muted,
                 float reserved = 0, float share = 0.44F);
/// The widget for a declared value. Returns whether it changed.
bool edit_value(const ParamSpec& spec, Value& value);
/// A whole row for it.
bool edit_field(const ParamSpec& spec, Value& value);
std::string help_for(const ParamSpec& spec);

}  // namespace sandpit::app::editor::ui
