#include "core/sim/document.hpp"

#include <algorithm>

namespace sandpit::sim {

std::size_t count_through(const Events& events, Tick tick) {
  return std::ranges::partition_point(events, [tick](const auto& event) { return event->tick <= tick; }) -
         events.begin();
}

void Document::insert(Event event) {
  const auto place = events.begin() + static_cast<std::ptrdiff_t>(count_through(events, event.tick));
  events.insert(place, std::make_shared<const Event>(std::move(event)));
}

}  // namespace sandpit::sim
