#include "sandpit/core/agents/detail/crossing.hpp"

#include <map>
#include <set>

#include "sandpit/core/agents/detail/cell_key.hpp"

namespace sandpit::agents::detail {
namespace {

using Phase = Crossing::Phase;
using LinkEnds = std::pair<std::int64_t, std::int64_t>;

/// The same for both ways.
LinkEnds ends_of(const MapLink& link) {
  return {std::min(key_of(link.from), key_of(link.to)), std::max(key_of(link.from), key_of(link.to))};
}

/// So near to the entrance, it waits without standing on it, or enters if another does stand there.
bool is_by_entrance(const Walker& walker) {
  constexpr double room = 0.7;  // Cells, besides two bodies' radii.
  const double reach = 2 * walker.radius + room;
  return distance(walker.position, centre_of(walker.crossing.link.from)) < reach &&
         walker.route.length_from(walker.position) < 2 * reach;
}

bool can_enter(const Walker& walker, int ticks_per_second) {
  constexpr double patience_seconds = 0.2;
  const bool has_stalled = walker.headway.stalled_ticks > patience_seconds * ticks_per_second;
  return walker.is_at_routes_end() || (has_stalled && is_by_entrance(walker));
}

/// It stands while the link is taken, so that a queue does not jostle.
bool should_wait(const Walker& walker) {
  constexpr double longest_queue = 12;  // Cells.
  constexpr double hindrance_of_a_queue = 0.5;
  const bool has_met_queue = walker.headway.hindrance > hindrance_of_a_queue &&
                             walker.route.length_from(walker.position) < longest_queue;
  return walker.crossing.phase == Phase::waiting || is_by_entrance(walker) || has_met_queue;
}

/// A person has no route, and takes a link by steering at the middle of its entrance.
std::optional<MapLink> link_steered_into(const Walker& player, const Map& map) {
  const Cell cell = cell_at(player.position);
  if (dot(player.steering, centre_of(cell) - player.position) <= 0) return std::nullopt;
  const auto found = std::ranges::find_if(map.links(), [&](const MapLink& link) {
    return (link.from == cell || (link.both_ways && link.to == cell)) && !link.is_among(player.barred_links);
  });
  return found != map.links().end() ? std::optional(found->taken_from(cell)) : std::nullopt;
}

/// False only where the exit opens on so small a floor that others can fill it.
bool has_room_at(Cell exit, const Walker& walker, const Walkers& walkers, Router& router) {
  constexpr std::size_t nodes_of_a_large_floor = 64;
  const Lattice& lattice = router.lattice(walker.radius);
  std::vector<Cell> flood{lattice.node_at(centre_of(exit))};
  for (std::size_t i = 0; i < flood.size(); ++i) {
    const auto is_in_the_way = [&, place = lattice.point_of(flood[i])](const Walker& other) {
      return other.id != walker.id && distance(other.position, place) < walker.radius + other.radius;
    };
    if (flood.size() >= nodes_of_a_large_floor || !walker.is_solid ||
        std::ranges::none_of(walkers, is_in_the_way))
      return true;
    for (int straight = 0; straight < 8; straight += 2) {
      const Cell next = flood[i] + directions[straight];
      if (lattice.nodes().is_open(next) && std::ranges::find(flood, next) == flood.end())
        flood.push_back(next);
    }
  }
  return false;
}

void enter(Walker& walker, MapLink link, int ticks_per_second) {
  const double ticks = std::round(link.cost / walker.speed * ticks_per_second);
  constexpr double most_ticks = std::numeric_limits<int>::max();
  walker.follow({});
  walker.velocity = {};
  walker.wish = {};
  walker.crossing = {Phase::on_link, static_cast<int>(std::clamp(ticks, 1.0, most_ticks)), 0,
                     std::move(link)};
}

}  // namespace

std::vector<Walker*> advance_on_links(Walkers& walkers, Router& router) {
  std::vector<Walker*> landed;
  for (Walker& walker : walkers) {
    if (!walker.is_on_link()) continue;
    Crossing& crossing = walker.crossing;
    walker.progress = {};
    if (crossing.ticks_done + 1 < crossing.ticks) {
      ++crossing.ticks_done;
      continue;
    }
    if (has_room_at(crossing.link.to, walker, walkers, router)) walker.position = centre_of(crossing.link.to);
    if (walker.errand != Errand::under_way) walker.goal = walker.position;
    crossing = {};
    landed.push_back(&walker);
  }
  return landed;
}

void enter_links(Walkers& walkers, Router& router, int ticks_per_second) {
  std::set<LinkEnds> taken;
  for (const Walker& walker : walkers) {
    if (walker.is_on_link()) taken.insert(ends_of(walker.crossing.link));
  }
  for (Walker& walker : walkers) {
    if (walker.heads_for_link()) {
      Crossing& crossing = walker.crossing;
      const bool is_taken = taken.contains(ends_of(crossing.link));
      crossing.phase = is_taken && should_wait(walker) ? Phase::waiting : Phase::ahead;
      // With a new order, it may no longer need the link.
      if (is_taken || walker.wants_route || !can_enter(walker, ticks_per_second)) continue;
      if (!has_room_at(crossing.link.to, walker, walkers, router)) continue;
      taken.insert(ends_of(crossing.link));
      enter(walker, crossing.link, ticks_per_second);
    } else if (!walker.yields && walker.is_steered && !walker.is_on_link()) {
      const std::optional<MapLink> link = link_steered_into(walker, router.map());
      if (link && taken.insert(ends_of(*link)).second) enter(walker, *link, ticks_per_second);
    }
  }
}

void leave_lost_links(Walkers& walkers, const Map& map) {
  for (Walker& walker : walkers) {
    if (walker.crossing.phase == Phase::none) continue;
    const MapLink& own = walker.crossing.link;
    if (std::ranges::any_of(map.links(),
                            [&own](const MapLink& link) { return link.leads(own.from, own.to); }))
      continue;
    walker.follow({});
    walker.crossing = {};
  }
}

std::vector<DetourSearch::LinkWait> link_waits_for(const Walker& walker, const Walkers& walkers) {
  constexpr double cells_to_step_up = 1.5;  // To the entrance, once the link is free.
  std::map<LinkEnds, DetourSearch::LinkWait> waits;
  for (const Walker& other : walkers) {
    const Crossing& crossing = other.crossing;
    if (crossing.phase == Phase::none || other.id == walker.id) continue;
    const MapLink& link = crossing.link;
    const auto distance_of = [&link](const Walker& one) {
      return std::min(distance(one.position, centre_of(link.from)),
                      distance(one.position, centre_of(link.to)));
    };
    if (!other.is_on_link() && distance_of(other) > distance_of(walker)) continue;
    DetourSearch::LinkWait& wait =
        waits.try_emplace(ends_of(link), DetourSearch::LinkWait{link.from, link.to}).first->second;
    wait.cells += (link.cost * (1 - crossing.progress()) + cells_to_step_up) * walker.speed / other.speed;
  }
  std::vector<DetourSearch::LinkWait> all;
  all.reserve(waits.size());
  for (const auto& [ends, wait] : waits) all.push_back(wait);
  return all;
}

const Walker* user_of_link(const Walker& waiter, const Walkers& walkers) {
  const auto found = std::ranges::find_if(walkers, [&waiter](const Walker& other) {
    return other.is_on_link() && ends_of(other.crossing.link) == ends_of(waiter.crossing.link);
  });
  return found != walkers.end() ? &*found : nullptr;
}

}  // namespace sandpit::agents::detail
