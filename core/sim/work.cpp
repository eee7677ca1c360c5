#include "sandpit/core/sim/work.hpp"

#include <algorithm>
#include <ranges>

#include "sandpit/core/sim/brains.hpp"
#include "sandpit/core/sim/common_commands.hpp"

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
  Setup newest{.trees = document.setup.trees};
  for (const auto& event : newest_code_after(document.events, -1)) {
    if (const auto edit = command_of<SetTree>(*event)) newest.set_tree(edit->tree_name, edit->tree);
  }
  return *newest.trees;
}

std::shared_ptr<const Value> newest_scripts(const Document& document) {
  std::shared_ptr<const Value> sources = document.setup.scripts;
  if (!document.scene->info.scripting) return sources;
  for (const auto& event : document.events) {
    if (const auto edit = command_of<SetScript>(*event))
      sources = with_script(sources, edit->script_name, edit->source);
  }
  return sources;
}

Names names_in(const Value& pieces) {
  Names names;
  if (pieces.is_null()) return names;
  for (const auto& piece : pieces.as_object()) names.push_back(piece.first);
  return names;
}

Names trees_asked_for(const Document& document) {
  Names names;
  for (const auto& event : document.events) {
    for (std::size_t i = 0; i < event->values.size(); ++i) {
      if (std::ranges::count(event->spec->fields[i].picks, "tree") == 0) continue;
      const std::string& name = event->values[i].as_text();
      if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

void check_trees_exist(const Document& document) {
  if (!document.scene->info.names_own_trees || document.saved.world) return;
  Names known = names_in(*document.setup.trees);
  for (const auto& event : document.events) {
    if (const auto edit = command_of<SetTree>(*event)) known.push_back(edit->tree_name);
  }
  for (const std::string& name : trees_asked_for(document))
    at_place("events: an agent's tree", [&] { index_of_name("tree", name, known); });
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
  if (!timeline.world().info().takes_links) map.take_links_of(timeline.document().setup.map);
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
  if (!warning && !info.takes_links && !document.setup.map.links().empty()) return unused_links_warning;
  return warning;
}

}  // namespace sandpit::sim
