#pragma once

#include "sandpit/core/agents/detour.hpp"

/// Walkers on links. A link holds one at a time, whichever way that goes.
namespace sandpit::agents::detail {

/// Lets those on links go on for a tick. It returns those whose time is up, who are then at their exits, or
/// still at their entrances if the other side has filled up.
std::vector<Walker*> advance_on_links(Walkers& walkers, Router& router);
/// Puts those at an entrance on its link, and has those who find it taken wait.
void enter_links(Walkers& walkers, Router& router, int ticks_per_second);
/// For a map that has changed: whoever's link has gone stays where it is.
void leave_lost_links(Walkers& walkers, const Map& map);
/// For each link that others are on, or are nearer to than that walker.
std::vector<DetourSearch::LinkWait> link_waits_for(const Walker& walker, const Walkers& walkers);
/// The one that is on the link which `waiter` wants, or null.
const Walker* user_of_link(const Walker& waiter, const Walkers& walkers);

}  // namespace sandpit::agents::detail
