#include "sandpit/core/sim/detail/conventions.hpp"

#include <algorithm>

#include "sandpit/core/sim/game.hpp"

namespace sandpit::sim::detail {
namespace {

template <class Items>
bool has_named(const Items& items, std::string_view name) {
  return std::ranges::any_of(items, [name](const auto& item) { return item.name == name; });
}

std::vector<ActionSpec> conventional_actions(const SceneInfo& info) {
  std::vector<ActionSpec> actions;
  const std::string player = info.is_game ? "player" : "";
  if (has_named(info.events, Steer::name)) actions.push_back({Steer::name, "direction", player});
  if (info.is_game && has_named(info.events, Dash::name)) actions.push_back({Dash::name, "", player});
  return actions;
}

}  // namespace

void apply_conventions(SceneInfo& info) {
  if (info.end_metric.empty() && has_named(info.metrics, "over")) info.end_metric = "over";
  if (info.actions.empty()) info.actions = conventional_actions(info);
  const PathRequestSpec request;
  if (!info.path_request && has_named(info.events, request.event) &&
      has_named(info.metrics, request.found_metric) && has_named(info.metrics, request.cost_metric))
    info.path_request = request;
  for (EventSpec& event : info.events) {
    if (event.subject_field.empty() && !event.fields.empty() && event.fields[0].name == "name")
      event.subject_field = "name";
  }
}

}  // namespace sandpit::sim::detail
