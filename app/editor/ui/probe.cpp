#include "app/editor/ui/probe.hpp"

#include <utility>

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor::probe {
namespace {

Value places;  // Null while the probe is off.
Value texts = Value::Object();

}  // namespace

void enable() { places = Value::Object(); }
bool is_enabled() { return !places.is_null(); }

void place(const std::string& name, Bounds bounds) {
  if (is_enabled()) places.set(name, Value::Array{bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y});
}

void item(std::string_view kind, std::string_view name) {
  if (!is_enabled() || !ImGui::IsItemVisible()) return;
  // The row of a wide table runs on past its panel, where no click would reach it.
  Bounds bounds = ui::item_bounds();
  if (kind == "row")
    bounds.max.x = std::min<double>(bounds.max.x, ImGui::GetWindowPos().x + ImGui::GetWindowWidth());
  place(cat(kind, ":", name), bounds);
}

void text(const std::string& name, std::string_view words) {
  if (is_enabled()) texts.set(name, words);
}

Value take_texts() { return std::exchange(texts, Value::Object()); }

Value take_places() { return std::exchange(places, Value::Object()); }

}  // namespace sandpit::app::editor::probe
