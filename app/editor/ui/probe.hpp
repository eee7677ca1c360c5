#pragma once

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/math/vec2.hpp"

/// With --probe, the editor says where its widgets are, so that UI tests can click them by name.
namespace sandpit::app::editor::probe {

void enable();
bool is_enabled();
void place(const std::string& name, Bounds bounds);
/// Names the widget that was just drawn, if it can be seen.
void item(std::string_view kind, std::string_view name);
/// Notes what a widget says.
void text(const std::string& name, std::string_view words);
/// Those since the last call, as {name: text}.
Value take_texts();
/// The places since the last call, as {name: [left, top, right, bottom]}.
Value take_places();

}  // namespace sandpit::app::editor::probe
