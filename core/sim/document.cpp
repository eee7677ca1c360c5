#include "sandpit/core/sim/document.hpp"

#include <algorithm>

#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::sim {

std::size_t count_through(const Events& events, Tick tick) {
  return std::ranges::partition_point(events, [tick](const auto& event) { return event->tick <= tick; }) -
         events.begin();
}

Document Document::of(const SceneType& scene) {
  Document document{&scene, {.params = defaults_of(scene.info.params)}};
  Value trees;
  Warnings none;
  for (const BuiltinFile& tree : scene.info.trees)
    trees.set(tree.name, io::parse_tree(std::string(tree.text), none).to_value());
  if (!trees.is_null()) document.setup.trees = std::make_shared<const Value>(std::move(trees));
  return document;
}

void Document::insert(Event event) {
  const auto place = events.begin() + static_cast<std::ptrdiff_t>(count_through(events, event.tick));
  events.insert(place, std::make_shared<const Event>(std::move(event)));
}

void Document::drop_first_events(std::string_view type, std::string_view subject) {
  std::erase_if(events, [&](const auto& event) {
    return event->tick == 0 && event->spec->name == type &&
           event->field(event->spec->subject_field) == Value(subject);
  });
}

}  // namespace sandpit::sim
