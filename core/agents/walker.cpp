#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents {

bool Walker::is_at_routes_end() const {
  constexpr double aside_tolerance = 0.05;
  constexpr double entrance_tolerance = 0.2;
  if (!route.is_on_last_leg()) return false;
  const double allowed = is_giving_way()    ? aside_tolerance
                         : heads_for_link() ? entrance_tolerance
                                            : tolerance;
  return distance(position, route.target()) <= allowed;
}

bool Walker::is_stuck(int ticks_a_second) const {
  const int patience = 2 * ticks_a_second;
  return (is_moving() && headway.stalled_ticks > patience) ||
         (errand == Errand::under_way && progress.ticks > patience);
}

void Walker::arrive() {
  errand = Errand::arrived;
  wants_route = false;
  follow({});
}

void Walker::follow(std::vector<Vec2> points) {
  route = Route(std::move(points));
  headway.farthest_point = -1;
  is_clearing_out = false;
  is_on_detour = false;
  is_blocked = false;
  if (heads_for_link()) crossing = {};
}

void Walker::fields(Archive& a) {
  a("id", id);
  a("position", position);
  a("velocity", velocity);
  a("radius", radius);
  a("speed", speed);
  a("pace", pace);
  a("yields", yields);
  a("is_solid", is_solid);
  a("side", side);
  a("is_placed", is_placed);
  a("phase", phase);
  a("is_steered", is_steered);
  a("steering", steering);
  a.optional("ignores_others", ignores_others);
  const bool has_wish = a.has("wish", is_external);
  if (a.is_loading()) is_external = has_wish;
  if (has_wish) a("wish", wish);
  a("errand", errand);
  a("goal", goal);
  a("tolerance", tolerance);
  a("since", since);
  a("wants_route", wants_route);
  a("route", route);
  a("headway", headway);
  a("gives_way_to", gives_way_to);
  a("gives_way_until", gives_way_until);
  a("is_clearing_out", is_clearing_out);
  a.optional("is_on_detour", is_on_detour);
  a.optional("is_blocked", is_blocked);
  a.optional("rethinks_from", rethinks_from);
  if (a.has("progress", progress != Progress())) a.counter("progress", progress);  // It decides nothing.
  if (a.has("gathering", gathering != Gathering())) {
    // Until it has a spot, this only repeats its order, and is left out of the hash.
    gathering.has_spot ? a("gathering", gathering) : a.counter("gathering", gathering);
  }
  if (a.has("crossing", crossing.phase != Crossing::Phase::none)) a("crossing", crossing);
  a.optional("barred_links", barred_links);
}

void Crossing::fields(Archive& a) {
  a("phase", phase);
  a("ticks", ticks);
  a("ticks_done", ticks_done);
  a("link", link);
  if (!a.is_loading()) return;
  const auto is_on_a_map = [](Cell end) {
    return std::min(end.x, end.y) >= 0 && std::max(end.x, end.y) < Map::max_side;
  };
  const bool is_sound = is_on_a_map(link.from) && is_on_a_map(link.to) && link.cost >= 0 &&
                        link.cost <= MapLink::dearest && ticks_done >= 0 && ticks_done <= ticks;
  if (!is_sound) throw InputError("the way over a link is out of range");
}

void Gathering::fields(Archive& a) {
  a("min", area.min);
  a("max", area.max);
  a("is_wanted", is_wanted);
  a("has_spot", has_spot);
  a.optional("parts", parts);
}

const Walker* find_walker(const Walkers& walkers, int id) {
  // Unless an earlier one has been removed, its id says where it is.
  const auto guess = static_cast<std::size_t>(walkers.empty() ? 0 : std::int64_t{id} - walkers.front().id);
  if (guess < walkers.size() && walkers[guess].id == id) return &walkers[guess];
  const auto found = std::ranges::lower_bound(walkers, id, {}, &Walker::id);
  return found != walkers.end() && found->id == id ? &*found : nullptr;
}

}  // namespace sandpit::agents
