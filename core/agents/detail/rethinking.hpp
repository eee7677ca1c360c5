#pragma once

#include "sandpit/core/agents/traffic.hpp"

/// When walkers give up their routes for detours.
namespace sandpit::agents::detail {

/// Those that stand, and will not step aside: a person or the game moves them.
void list_fixed_bodies(const Walkers& walkers, std::vector<Body>& bodies);

/// Gives detours to walkers that a fixed body stops, and to the last few in the longest queues. It spends
/// about `search_effort`, on a few ticks of each second.
void rethink_routes(Walkers& walkers, TrafficScratch& scratch, const TrafficSettings& settings,
                    std::int64_t tick);

/// Has those who head for a link take another, or walk, if a queue or a body that stays put makes that
/// quicker.
void choose_links(Walkers& walkers, TrafficScratch& scratch, const TrafficSettings& settings,
                  std::int64_t tick);

}  // namespace sandpit::agents::detail
