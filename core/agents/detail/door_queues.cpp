#include "sandpit/core/agents/detail/door_queues.hpp"

#include <map>
#include <utility>

namespace sandpit::agents::detail {
namespace {

constexpr int widest_door = 5;
constexpr double hindrance_of_queueing = 0.4;

int width_of(const CellBox& door) { return (door.end.x - door.min.x) * (door.end.y - door.min.y); }

/// The open cells in a row through `cell`, up to a few more than a door has.
CellBox span_through(const Map& map, Cell cell, Cell step) {
  CellBox span{cell, cell + Cell{1, 1}};
  for (int i = 1; i <= widest_door && map.is_open(cell - step * i); ++i) span.min = span.min - step;
  for (int i = 1; i <= widest_door && map.is_open(cell + step * i); ++i) span.end = span.end + step;
  return span;
}

std::optional<CellBox> door_ahead_of(const Walker& walker, const Map& map) {
  constexpr double cells_looked_along = 16;

  // It aims a few points ahead, so the door may lie before its target.
  constexpr int points_back = 3;
  const auto line = std::span(walker.route.points()).subspan(std::max(walker.route.next() - points_back, 0));
  std::optional<CellBox> narrowest;
  double along = 0;
  Vec2 last = walker.position;
  for (const Vec2 point : line) {
    along += distance(std::exchange(last, point), point);
    if (along > cells_looked_along) break;
    if (!map.is_open(cell_at(point))) continue;
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
      const CellBox span = span_through(map, cell_at(point), step);
      if (width_of(span) < (narrowest ? width_of(*narrowest) : widest_door + 1)) narrowest = span;
    }
  }
  return narrowest;
}

}  // namespace

DoorQueues::DoorQueues(const Walkers& walkers, const Map& map) : walkers_(walkers), places_(walkers.size()) {
  std::map<std::array<int, 4>, int> numbers;
  for (int index = 0; index < std::ssize(walkers); ++index) {
    const Walker& walker = walkers[index];
    if (walker.errand != Errand::under_way) continue;
    if (!walker.is_giving_way() && walker.headway.hindrance < hindrance_of_queueing) continue;
    // One that has stepped aside has no route to its goal, and most likely waits for its leader's door.
    const Walker* guide = walker.is_giving_way() ? find_walker(walkers, walker.gives_way_to) : &walker;
    const std::optional<CellBox> door = guide != nullptr ? door_ahead_of(*guide, map) : std::nullopt;
    if (!door) continue;
    const auto [known, is_new] = numbers.try_emplace({door->min.x, door->min.y, door->end.x, door->end.y},
                                                     static_cast<int>(queues_.size()));
    if (is_new) queues_.push_back({*door});
    places_[index].queue = known->second;
    const Vec2 middle = lerp(centre_of(door->min), centre_of(door->end - Cell{1, 1}), 0.5);
    queues_[known->second].waiting.emplace_back(distance(walker.position, middle), index);
  }
  for (Queue& queue : queues_) add_up(queue);
}

void DoorQueues::add_up(Queue& queue) {
  // In a door of one cell, each takes about as long as it takes to walk so many of its own widths.
  constexpr double widths_a_walker = 3;
  std::ranges::sort(queue.waiting);
  for (const auto& [away, index] : queue.waiting) {
    places_[index].wait = queue.wait;
    queue.wait += widths_a_walker * 2 * walkers_[index].radius / width_of(queue.door);
  }
}

std::vector<DetourSearch::Toll> DoorQueues::tolls_for(const Walker& walker) const {
  constexpr double farthest_door = 100;  // Cells. Such a queue has changed by the time that it gets there.
  const Place& place = places_[&walker - walkers_.data()];
  std::vector<DetourSearch::Toll> tolls;
  for (int number = 0; number < std::ssize(queues_); ++number) {
    const Queue& queue = queues_[number];
    if (distance(walker.position, centre_of(queue.door.min)) > farthest_door) continue;
    for (int y = queue.door.min.y; y < queue.door.end.y; ++y) {
      for (int x = queue.door.min.x; x < queue.door.end.x; ++x)
        tolls.push_back({{x, y}, number == place.queue ? place.wait : queue.wait});
    }
  }
  return tolls;
}

}  // namespace sandpit::agents::detail
