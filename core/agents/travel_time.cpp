#include "sandpit/core/agents/travel_time.hpp"

#include "sandpit/core/agents/detail/door_queues.hpp"

namespace sandpit::agents {

TravelTime travel_time(const Walker& walker, Vec2 goal, const Walkers& walkers, Router& router) {
  const Map& map = router.map();
  if (map.empty()) return {distance(walker.position, goal) / walker.speed};
  const Router::Answer route = router.search({walker.position, goal, walker.radius, walker.barred_links});
  if (route.points.empty()) return {.effort = route.effort};
  const std::vector<DetourSearch::Toll> tolls = detail::DoorQueues(walkers, map).tolls_for(walker);
  double cells = 0;
  auto link = route.links.begin();
  for (int step = 0; step + 1 < std::ssize(route.points); ++step) {
    const Vec2 from = route.points[step];
    const Vec2 to = route.points[step + 1];
    if (link != route.links.end() && link->step == step) {
      cells += link->link.cost;
      ++link;
      continue;
    }
    cells += distance(from, to) * std::max(map.at(cell_at(to)), ground);
    const auto toll = std::ranges::find(tolls, cell_at(to), &DetourSearch::Toll::cell);
    if (toll != tolls.end() && cell_at(from) != cell_at(to)) cells += toll->cost;
  }
  return {cells / walker.speed, route.effort + std::ssize(route.points) + std::ssize(walkers)};
}

}  // namespace sandpit::agents
