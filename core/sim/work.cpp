#include "sandpit/core/sim/work.hpp"

#include <algorithm>
#include <ranges>

#include "sandpit/core/sim/common_commands.hpp"
#include "sandpit/core/sim/tree_commands.hpp"

namespace sandpit::sim {

bool have_one_subject(const Event& a, const Event& b) {
  const std::string& subject = a.spec->subject_field;
  return a.spec == b.spec && (subject.empty() || a.field(subject) == b.field(subject));
}

std::shared_ptr<const Event> restamped(const std::shared_ptr<const Event>& event, Tick tick) {
  return event->tick == tick ? event : std::make_shared<const Event>(Event{tick, event->spec, event->values});
}

Events newest_code_after(const Events& events, Tick tick) {
  Events newest;
  for (const auto& event : std::span(events).subspan(count_through(events, tick))) {
    if (!event->spec->is_code) continue;
    std::erase_if(newest, [&event](const auto& older) { return have_one_subject(*older, *event); });
    newest.push_back(event);
  }
  return newest;
}

Value newest_trees(const Document& document) {
  if (!document.setup.trees) return {};
  Value trees = *document.setup.trees;
  for (const auto& event : newest_code_after(document.events, -1)) {
    if (const auto edit = command_of<SetTree>(*event)) trees.set(edit->tree_name, edit->tree);
  }
  return trees;
}

Map newest_map(const Timeline& timeline) {
  Map map = timeline.world().map();
  const Events& events = timeline.events();
  for (const auto& event : std::span(events).subspan(count_through(events, timeline.tick()))) {
    if (!event->spec->edits_map) continue;
    try {
      CommandSet<MapCommand>::dispatch(*event, [&map](const auto& command) { command.apply(map); });
    } catch (const InputError&) {
      continue;  // A replay would skip it too.
    }
  }
  return map;
}

std::optional<std::string> partial_map_warning(const SceneInfo& info, Cell map_size) {
  if (std::max(map_size.x, map_size.y) <= info.largest_map_side) return std::nullopt;
  return cat("The map is ", map_size.x, " x ", map_size.y, ", but ", info.name,
             " plays only on its top left ", std::min(map_size.x, info.largest_map_side), " x ",
             std::min(map_size.y, info.largest_map_side), " cells.");
}

std::optional<std::string> partial_map_warning(const Document& document) {
  const SceneInfo& info = document.scene->info;
  auto warning = partial_map_warning(info, {document.setup.map.width(), document.setup.map.height()});
  for (const auto& event : document.events) {
    if (warning || !event->spec->edits_map) continue;
    if (const auto resize = command_of<Resize>(*event))
      warning = partial_map_warning(info, {resize->width, resize->height});
  }
  return warning;
}

}  // namespace sandpit::sim
