#include "sandpit/core/agents/detail/rethinking.hpp"

#include "sandpit/core/agents/detail/crossing.hpp"
#include "sandpit/core/agents/detail/door_queues.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr int rounds_a_second = 4;
constexpr int seconds_between_tries = 1;
constexpr int seconds_to_give_up = 2;  ///< Of trying to slip past a body.
constexpr double hindrance_of_a_stop = 0.5;
/// Each round sees only those who have reached the other door, so too many at once would overshoot.
constexpr int most_leaving_queues = 2;
constexpr double shortest_wait_shunned = 8;  ///< Cells.
constexpr double share_of_wait_saved = 0.4;  ///< At least, or it stays: both figures are rough.

/// The nearest few, less any that stands at the goal, which no route could avoid.
std::vector<Body> bodies_heeded_by(const Walker& walker, Vec2 end, std::span<const Body> fixed) {
  constexpr std::size_t most = 16;
  std::vector<Body> bodies;
  std::ranges::copy_if(fixed, std::back_inserter(bodies), [&](const Body& body) {
    return distance(body.position, end) >= body.radius + walker.radius;
  });
  std::ranges::stable_sort(bodies, {},
                           [&walker](const Body& body) { return distance(body.position, walker.position); });
  bodies.resize(std::min(bodies.size(), most));
  return bodies;
}

bool has_one_ahead(const Walker& walker, std::span<const Body> fixed) {
  constexpr double cells_watched = 2;
  return std::ranges::any_of(fixed, [&walker](const Body& body) {
    const double gap = walker.radius + body.radius;
    return distance(body.position, walker.position) < gap + cells_watched &&
           walker.route.passes(walker.position, gap + cells_watched, body.position, gap + 2 * wall_slack);
  });
}

bool may_rethink(const Walker& walker) {
  return walker.errand == Errand::under_way && walker.yields && !walker.route.empty() &&
         !walker.is_giving_way() && !walker.wants_route;
}

void take_detour(Walker& walker, Router::Answer found) {
  walker.follow(std::move(found.points));
  walker.is_on_detour = true;
  if (!found.links.empty())
    walker.crossing = {.phase = Crossing::Phase::ahead, .link = found.links.front().link};
}

bool takes_other_link(Walker& walker, TrafficScratch& scratch, const TrafficSettings& settings,
                      std::int64_t& effort) {
  if (scratch.router.map().links().empty()) return false;
  const DetourSearch::Hindrances hindrances{bodies_heeded_by(walker, walker.goal, scratch.fixed_bodies)};
  Router::Answer found =
      scratch.detours.find_by_links(walker, hindrances, 0, scratch.router, settings.search_effort);
  effort += found.effort;
  if (found.points.empty() || (found.links.empty() && !walker.heads_for_link())) return false;
  take_detour(walker, std::move(found));
  return true;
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

void choose_links(Walkers& walkers, TrafficScratch& scratch, const TrafficSettings& settings,
                  std::int64_t tick) {
  constexpr std::int64_t ticks_between_phases = 10;
  constexpr double least_loyalty = 2;  // Cells. It keeps one from turning back and forth between two.
  std::int64_t effort = 0;
  for (Walker& walker : walkers) {
    if (effort >= settings.search_effort) return;
    const bool has_new_route = walker.headway.farthest_point < 0 && !walker.is_on_detour &&
                               !walker.is_blocked && walker.crossing.phase != Crossing::Phase::waiting;
    const std::int64_t period = std::int64_t{seconds_between_tries} * settings.ticks_per_second;
    const bool has_its_turn = (tick + walker.phase * ticks_between_phases) % period == 0;
    // One that has just taken a link to get round a body would otherwise head straight back.
    const bool is_due = walker.heads_for_link() ? has_new_route || has_its_turn
                                                : std::ranges::count(scratch.landed, walker.id) > 0;
    if (!is_due || !may_rethink(walker)) continue;
    const DetourSearch::Hindrances hindrances{
        .bodies = bodies_heeded_by(walker, walker.goal, scratch.fixed_bodies),
        .link_waits = link_waits_for(walker, walkers)};
    effort += std::ssize(walkers);
    if (hindrances.bodies.empty() && hindrances.link_waits.empty()) continue;
    Router::Answer found = scratch.detours.find_by_links(
        walker, hindrances, has_new_route ? 0 : least_loyalty, scratch.router, settings.search_effort);
    effort += found.effort;
    const bool is_the_same = found.links.empty()
                                 ? !walker.heads_for_link()
                                 : walker.heads_for_link() &&
                                       found.links.front().link.from == walker.crossing.link.from &&
                                       found.links.front().link.to == walker.crossing.link.to;
    if (!found.points.empty() && !is_the_same) take_detour(walker, std::move(found));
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
    const DetourSearch::Hindrances hindrances{
        bodies_heeded_by(walker, walker.route.points().back(), scratch.fixed_bodies),
        queues.tolls_for(walker)};
    Router::Answer found =
        scratch.detours.find(walker, hindrances, least_saving, scratch.router, settings.search_effort);
    effort += found.effort + std::ssize(hindrances.tolls) + std::ssize(scratch.fixed_bodies);
    if (found.points.empty()) return false;
    if (walker.heads_for_link())
      found.links = {{.link = walker.crossing.link}};  // It ends where the route did.
    take_detour(walker, std::move(found));
    return true;
  };

  std::vector<Walker*> queueing;
  for (Walker& walker : walkers) {
    if (effort >= settings.search_effort) return;
    walker.is_blocked = walker.is_blocked && has_one_ahead(walker, scratch.fixed_bodies);
    if (!may_rethink(walker) || tick < walker.rethinks_from || !(walker.is_moving() || walker.is_blocked))
      continue;
    const bool is_stopped = walker.is_blocked || (walker.headway.hindrance > hindrance_of_a_stop &&
                                                  has_one_ahead(walker, scratch.fixed_bodies));
    if (is_stopped) {
      if (takes_detour(walker, -HUGE_VAL) || takes_other_link(walker, scratch, settings, effort)) continue;
      if (walker.headway.stalled_ticks > seconds_to_give_up * settings.ticks_per_second)
        walker.is_blocked = true;
    } else if (queues.wait_of(walker) >= shortest_wait_shunned) {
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
