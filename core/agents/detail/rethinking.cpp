#include "sandpit/core/agents/detail/rethinking.hpp"

#include "sandpit/core/agents/detail/door_queues.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr int rounds_a_second = 4;
constexpr int seconds_between_tries = 1;
/// Each round sees only those who have reached the other door, so too many at once would overshoot.
constexpr int most_leaving_queues = 2;
constexpr double shortest_wait_shunned = 8;  ///< Cells.
constexpr double share_of_wait_saved = 0.4;  ///< At least, or it stays: both figures are rough.

/// The nearest few, less any that stands at the goal, which no route could avoid.
std::vector<Body> bodies_heeded_by(const Walker& walker, std::span<const Body> fixed) {
  constexpr std::size_t most = 16;
  std::vector<Body> bodies;
  std::ranges::copy_if(fixed, std::back_inserter(bodies), [&walker](const Body& body) {
    return distance(body.position, walker.route.points().back()) >= body.radius + walker.radius;
  });
  std::ranges::stable_sort(bodies, {},
                           [&walker](const Body& body) { return distance(body.position, walker.position); });
  bodies.resize(std::min(bodies.size(), most));
  return bodies;
}

bool is_stopped_by(const Body& body, const Walker& walker) {
  constexpr double hindrance_of_a_stop = 0.5;
  constexpr double cells_watched = 2;  // Cells.
  const double gap = walker.radius + body.radius;
  return walker.headway.hindrance > hindrance_of_a_stop &&
         distance(body.position, walker.position) < gap + cells_watched &&
         walker.route.passes(walker.position, gap + cells_watched, body.position, gap - 2 * wall_slack);
}

bool may_rethink(const Walker& walker, std::int64_t tick) {
  return walker.errand == Errand::under_way && walker.is_moving() && !walker.is_giving_way() &&
         !walker.wants_route && tick >= walker.rethinks_from;
}

}  // namespace

void list_fixed_bodies(const Walkers& walkers, std::vector<Body>& bodies) {
  bodies.clear();
  for (const Walker& walker : walkers) {
    const bool is_fixed = !walker.yields || (walker.is_external && walker.errand != Errand::under_way);
    if (is_fixed && walker.is_solid && !walker.is_on_link() && walker.velocity == Vec2())
      bodies.push_back({.position = walker.position, .radius = walker.radius, .speed = 0});
  }
}

void rethink_routes(Walkers& walkers, TrafficScratch& scratch, const TrafficSettings& settings,
                    std::int64_t tick) {
  const Map& map = scratch.router.map();
  if (map.empty() || tick % std::max(settings.ticks_per_second / rounds_a_second, 1) != 0) return;
  const DoorQueues queues(walkers, map);
  std::int64_t effort = 0;
  const auto takes_detour = [&](Walker& walker, double least_saving) {
    walker.rethinks_from = tick + std::int64_t{seconds_between_tries} * settings.ticks_per_second;
    const DetourSearch::Hindrances hindrances{bodies_heeded_by(walker, scratch.fixed_bodies),
                                              queues.tolls_for(walker)};
    Router::Answer found =
        scratch.detours.find(walker, hindrances, least_saving, scratch.router, settings.search_effort);
    effort += found.effort + std::ssize(hindrances.tolls) + std::ssize(scratch.fixed_bodies);
    if (found.points.empty()) return false;
    Crossing crossing = walker.crossing;  // The detour ends where the route did.
    walker.follow(std::move(found.points));
    walker.crossing = std::move(crossing);
    walker.is_on_detour = true;
    return true;
  };

  std::vector<Walker*> queueing;
  for (Walker& walker : walkers) {
    if (effort >= settings.search_effort) return;
    if (!may_rethink(walker, tick)) continue;
    const auto stops_it = [&walker](const Body& body) { return is_stopped_by(body, walker); };
    if (walker.yields && std::ranges::any_of(scratch.fixed_bodies, stops_it)) {
      takes_detour(walker, shortest_wait_shunned);
    } else if (walker.yields && queues.wait_of(walker) >= shortest_wait_shunned) {
      queueing.push_back(&walker);
    }
  }
  std::ranges::stable_sort(queueing, std::greater(),
                           [&queues](const Walker* walker) { return queues.wait_of(*walker); });
  int left = 0;
  for (Walker* walker : queueing) {
    if (effort >= settings.search_effort || left == most_leaving_queues) return;
    left += takes_detour(*walker, share_of_wait_saved * queues.wait_of(*walker)) ? 1 : 0;
  }
}

}  // namespace sandpit::agents::detail
