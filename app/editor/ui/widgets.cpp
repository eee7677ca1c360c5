#include "app/editor/ui/widgets.hpp"

#include <cfloat>

#include "app/base/log.hpp"
#include "app/editor/ui/probe.hpp"

namespace sandpit::app::editor::ui {
namespace {

bool escape_pressed = false;

/// ImGui takes a null end for "up to the zero byte", which an empty view may not have.
const char* begin_of(std::string_view text) { return text.empty() ? "" : text.data(); }
const char* end_of(std::string_view text) { return begin_of(text) + text.size(); }

int decimals_of(const ParamSpec& spec) {
  if (spec.type == ParamType::integer) return 0;
  const double span = spec.max - spec.min;
  if (span <= 0.2) return 4;
  if (span < 1) return 3;
  return span <= 200 || spec.logarithmic ? 2 : 1;
}

/// How far along its slider ImGui puts `number`, from 0 to 1.
double slider_share(const ParamSpec& spec, double number) {
  if (!spec.logarithmic || spec.min < 0) return (number - spec.min) / (spec.max - spec.min);
  const double low =
      std::max(spec.min, std::pow(0.1, std::max(decimals_of(spec), 1)));  // Its stand-in for 0.
  return std::log(std::max(number, low) / low) / std::log(spec.max / low);
}

/// In place of the handle of the slider that was just drawn: a bar under its digits.
void draw_slider_bar(const ParamSpec& spec, double number) {
  if (spec.max <= spec.min || (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput)) return;
  const Bounds frame = item_bounds();
  const double left = frame.min.x + px(3);
  const double right =
      left + px(3) + (frame.size().x - px(9)) * std::clamp(slider_share(spec, number), 0.0, 1.0);
  const float strength = ImGui::IsItemHovered() || ImGui::IsItemActive() ? 1 : 0.7F;
  fill({{left, frame.max.y - std::round(px(2))}, {right, frame.max.y}},
       faded(theme().accent, strength * ImGui::GetStyle().Alpha));
}

bool edit_number(const ParamSpec& spec, Value& value) {
  const ImGuiSliderFlags flags =
      ImGuiSliderFlags_AlwaysClamp | (spec.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  std::string unit = spec.unit.empty() || spec.unit == "°" ? "" : " ";
  for (const char letter : spec.unit) unit.append(letter == '%' ? 2 : 1, letter);
  if (spec.unit == "cells" && value.as_number() == 1) unit = " cell";
  bool changed = false;
  if (spec.type == ParamType::integer) {
    int number = static_cast<int>(value.as_integer());
    changed = ImGui::SliderInt("##value", &number, static_cast<int>(spec.min), static_cast<int>(spec.max),
                               ("%d" + unit).c_str(), flags);
    if (changed) value = number;
  } else {
    double number = value.as_number();
    const std::string format = cat("%.", decimals_of(spec), "f", unit);
    changed = ImGui::SliderScalar("##value", ImGuiDataType_Double, &number, &spec.min, &spec.max,
                                  format.c_str(), flags);
    if (changed) value = std::clamp(number, spec.min, spec.max);
  }
  draw_slider_bar(spec, value.as_number());
  return changed;
}

/// Typed text counts once the user leaves the box, and only if it is valid.
bool edit_as_text(const ParamSpec& spec, Value& value) {
  static std::string typed;
  std::string shown = value.is_null() ? "" : plain_text(value);
  if (text_input("##value", shown)) typed = shown;
  if (!ImGui::IsItemDeactivatedAfterEdit()) return false;
  try {
    value = spec.parse(typed);
    return true;
  } catch (const InputError& error) {
    log::error(error.what());
    return false;
  }
}

void begin_window_in(const char* name, Bounds area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(area.min));
  ImGui::SetNextWindowSize(im(area.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(
      name, nullptr,
      flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(4);
}

}  // namespace

Vec2 text_size(std::string_view text) { return vec(ImGui::CalcTextSize(begin_of(text), end_of(text))); }

void text(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(begin_of(text), end_of(text));
  ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos(0);
  text(words, color);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view words) { wrapped(words, theme().muted); }

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > ImGui::GetFrameHeight()) ImGui::Dummy({0, px(1)});
  ImGui::PushFont(theme().bold);
  wrapped(words);
  ImGui::PopFont();
}

void show_tooltip(std::string_view words, std::string_view title) {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(320));
  if (!title.empty()) {
    ImGui::PushFont(theme().bold);
    text(title);
    ImGui::PopFont();
  }
  if (!words.empty()) text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void tooltip(std::string_view words, std::string_view title) {
  const bool resting = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyMouseDown();
  if (resting && !(words.empty() && title.empty())) show_tooltip(words, title);
}

void draw_text(Vec2 at, std::string_view words, ImU32 color, Vec2 anchor, float size) {
  const Vec2 extent = text_size(words) * size;
  const Vec2 corner{std::round(at.x - extent.x * anchor.x), std::round(at.y - extent.y * anchor.y)};
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize() * size, im(corner), color,
                                      begin_of(words), end_of(words));
}

void draw_title(Vec2 at, std::string_view words, ImU32 color) {
  const float size = std::round(px(title_points));
  const Vec2 corner =
      at - vec(theme().title->CalcTextSizeA(size, FLT_MAX, 0, begin_of(words), end_of(words))) / 2;
  ImGui::GetWindowDrawList()->AddText(theme().title, size, im({std::round(corner.x), std::round(corner.y)}),
                                      color, begin_of(words), end_of(words));
}

void fill(Bounds bounds, ImU32 color, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(im(bounds.min), im(bounds.max), color, rounding);
}

void outline(Bounds bounds, ImU32 color, float rounding, float thickness) {
  ImGui::GetWindowDrawList()->AddRect(im(bounds.min), im(bounds.max), color, rounding, 0, px(thickness));
}

Bounds plate(Vec2 at, std::string_view words, ImU32 color, Vec2 anchor, float wrap) {
  const Vec2 padding{px(7), px(2)};
  const Vec2 size =
      vec(ImGui::CalcTextSize(begin_of(words), end_of(words), false, wrap > 0 ? wrap : -1)) + padding * 2;
  const Vec2 corner{std::round(at.x - size.x * anchor.x), std::round(at.y - size.y * anchor.y)};
  fill({corner, corner + size}, faded(theme().panel, 0.9F), px(4));
  ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), im(corner + padding), color,
                                      begin_of(words), end_of(words), wrap);
  return {corner, corner + size};
}

std::string shortened(std::string_view words, double width) {
  if (text_size(words).x <= width) return std::string(words);
  const char* rest = begin_of(words);
  const auto room = static_cast<float>(std::max(width - text_size("…").x, 1.0));
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), room, 0, begin_of(words), end_of(words), &rest);
  return std::string(begin_of(words), rest) + "…";
}

bool link(std::string_view words, const std::string& name, std::string_view help, ImU32 color) {
  wrapped(words, color);
  probe::item("link", name);
  if (!ImGui::IsItemHovered()) return false;
  const Bounds bounds = item_bounds();
  fill(bounds.grown(px(1)), faded(theme().accent, 0.14F), px(2));
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  tooltip(help);
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

float icon_button_width() { return ImGui::GetFrameHeight() * 1.2F; }

bool button(const char* label, bool primary) {
  if (primary) ImGui::PushStyleColor(ImGuiCol_Button, faded(theme().accent, 0.35F));
  const bool pressed = ImGui::Button(label);
  if (primary) ImGui::PopStyleColor();
  probe::item("button", label);
  return pressed;
}

bool icon_button(const char* icon, const std::string& name, std::string_view help, bool active,
                 bool enabled) {
  ImGui::PushID(name.c_str());
  const bool pressed = ImGui::InvisibleButton("##icon", {icon_button_width(), ImGui::GetFrameHeight()});
  ImGui::PopID();
  const Theme& t = theme();
  fill(item_bounds(),
       active                              ? faded(t.accent, 0.35F)
       : enabled && ImGui::IsItemHovered() ? t.line
                                           : t.raised,
       px(4));
  draw_text(item_bounds().centre(), icon, enabled ? t.text : faded(t.muted, 0.5F), {0.5, 0.5});
  probe::item("button", name);
  tooltip(help);
  return pressed && enabled;
}

bool selectable(const std::string& words, bool selected, ImGuiSelectableFlags flags, double reserved) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(static_cast<int>(std::hash<std::string>()(words)));
  const bool pressed = ImGui::Selectable("##row", selected, flags);
  ImGui::PopID();
  draw_text(corner, shortened(words, room - reserved), theme().text);
  probe::item("row", words);
  return pressed;
}

void begin_bare_window(const char* name, Bounds area, ImGuiWindowFlags flags) {
  begin_window_in(name, area,
                  flags | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing |
                      ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void begin_whole_window(const char* name) { begin_window_in(name, {{}, vec(ImGui::GetIO().DisplaySize)}, 0); }

bool begin_table(const char* id, const Names& columns, ImGuiTableFlags flags) {
  const ImGuiTableFlags sizing = (flags & ImGuiTableFlags_ScrollX) != 0 ? ImGuiTableFlags_SizingFixedFit
                                                                        : ImGuiTableFlags_SizingStretchProp;
  if (!ImGui::BeginTable(id, static_cast<int>(columns.size()),
                         flags | sizing | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const std::string& column : columns) ImGui::TableSetupColumn(column.c_str());
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const std::string& column : columns) {
    ImGui::TableNextColumn();
    ImGui::TableHeader(column.c_str());
    probe::item("column", column);
  }
  return true;
}

bool table_row(const Names& cells, ImU32 color, const std::string& name, std::string_view help) {
  bool clicked = false;
  ImGui::TableNextRow();
  for (const std::string& cell : cells) {
    ImGui::TableNextColumn();
    if (&cell == cells.data() && !name.empty()) {
      clicked = ImGui::Selectable(("##" + name).c_str(), false, ImGuiSelectableFlags_SpanAllColumns);
      probe::item("row", name);
      if (!help.empty()) tooltip(help);
      ImGui::SameLine(0, 0);
    }
    text(shortened(cell, px(160)), color);
  }
  return clicked;
}

bool text_input(const char* id, std::string& words, const char* placeholder, ImGuiInputTextFlags flags) {
  std::string buffer = words;
  buffer.resize(words.size() + 4096);
  const bool result = ImGui::InputTextWithHint(id, placeholder, buffer.data(), buffer.size(), flags);
  words = buffer.substr(0, buffer.find('\0'));
  probe::item("input", id + 2);
  return result;
}

bool begin_combo(const std::string& id, const std::string& shown, float list_width) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const Vec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // The list scrolls where it would otherwise cover its own button.
  const double room = std::max(corner.y, ImGui::GetIO().DisplaySize.y - corner.y - size.y) - px(6);
  const float width = std::max(list_width, static_cast<float>(size.x));
  ImGui::SetNextWindowSizeConstraints({width, 0}, im({width, std::min<double>(room, px(440))}));
  const bool is_open = ImGui::BeginCombo(("##" + id).c_str(), nullptr, ImGuiComboFlags_NoArrowButton);
  const double top = std::round(corner.y + ImGui::GetStyle().FramePadding.y);
  const std::string text = shortened(shown, size.x - px(24));
  list.AddText(im({std::round(corner.x + px(7)), top}), theme().text, begin_of(text), end_of(text));
  list.AddText(im({std::round(corner.x + size.x - px(18)), top}), theme().muted, "\uf107");
  probe::place("combo:" + id, {corner, corner + size});
  return is_open;
}

void end_combo() {
  close_on_escape();
  ImGui::EndCombo();
}

bool combo(const std::string& id, std::string& chosen, const Names& choices) {
  double widest = 0;
  const bool may_be_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  for (const std::string& choice : may_be_open ? std::span(choices) : std::span<const std::string>())
    widest = std::max(widest, text_size(choice).x);
  if (!begin_combo(id, chosen, std::min(static_cast<float>(widest) + px(32), px(480)))) return false;
  bool changed = false;
  for (const std::string& choice : choices) {
    if (!selectable(choice, choice == chosen)) continue;
    changed = choice != chosen;
    chosen = choice;
  }
  end_combo();
  return changed;
}

void same_line_if_room(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void set_escape_pressed(bool pressed) { escape_pressed = pressed; }

void close_on_escape() {
  if (escape_pressed) ImGui::CloseCurrentPopup();
}

void mark_row(ImU32 color) {
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  fill({corner + Vec2{-px(5), px(3)}, corner + Vec2{-px(2.5), ImGui::GetFrameHeight() - px(3)}}, color,
       px(1));
}

float row_button_room() { return icon_button_width() + px(4); }
void place_row_button() { ImGui::SameLine(ImGui::GetContentRegionMax().x - row_button_room() + px(4)); }

void field_label(std::string_view name, std::string_view help, ImU32 color, float reserved, float share) {
  const float start = ImGui::GetCursorPosX();
  const float room = ImGui::GetContentRegionAvail().x;
  const float width = std::round(std::min(room, px(430)) * share);
  constexpr double narrowest_field = 64;  // Points. Any less, and the field goes under its name.
  const bool is_beside = room - width - reserved >= px(narrowest_field);
  if (is_beside) ImGui::AlignTextToFramePadding();
  text(shortened(name, is_beside ? width - px(4) : room), color);
  if (!help.empty()) tooltip(help, name);
  if (is_beside) ImGui::SameLine(start + width);
  ImGui::SetNextItemWidth(std::max(room - (is_beside ? width : 0) - reserved, px(20)));
}

std::string help_for(const ParamSpec& spec) {
  std::string help = cat(spec.help, "\n\n", spec.name, ": ", plain_text(spec.default_value), " by default");
  if (spec.type == ParamType::integer || spec.type == ParamType::number) {
    help += cat(", from ", spec.min, " to ", spec.max, ". Ctrl+click to type");
  }
  return help + (spec.restarts ? ". A change restarts the scene." : ".");
}

bool edit_value(const ParamSpec& spec, Value& value) {
  ImGui::PushID(static_cast<int>(std::hash<std::string>()(spec.name)));
  bool changed = false;
  if (spec.type == ParamType::boolean) {
    bool flag = value.as_bool();
    changed = ImGui::Checkbox("##value", &flag);
    value = flag;
  } else if (spec.type == ParamType::choice) {
    std::string chosen = value.as_text();
    changed = combo(spec.name, chosen, spec.choices);
    value = chosen;
  } else {
    changed = spec.type == ParamType::integer || spec.type == ParamType::number ? edit_number(spec, value)
                                                                                : edit_as_text(spec, value);
  }
  if (spec.type != ParamType::choice) probe::item("value", spec.name);
  ImGui::PopID();
  return changed;
}

bool edit_field(const ParamSpec& spec, Value& value) {
  field_label(title_of(spec.name), help_for(spec));
  return edit_value(spec, value);
}

}  // namespace sandpit::app::editor::ui
