#include "sandpit/core/agents/traffic.hpp"

#include "sandpit/core/agents/detail/gait.hpp"
#include "sandpit/core/agents/detail/placing.hpp"
#include "sandpit/core/agents/detail/right_of_way.hpp"

namespace sandpit::agents {
namespace {

/// A walker looks along its route on one tick in so many, or when it nears the point that it aims at.
constexpr int ticks_between_looks = 6;
constexpr double near_its_target = 1;
/// One that had arrived, and is kept from its old place for so long, stays where it is.
constexpr int seconds_to_give_up_return = 2;
constexpr double least_tolerance = 0.01;

void check_place(Vec2 point) {
  constexpr double farthest = 2.0 * Map::max_side;
  if (!(length(point) <= farthest)) throw InputError(cat(point.x, ", ", point.y, " is not on any map"));
}

void check_body(Vec2 position, double radius, double speed) {
  check_place(position);
  if (!(radius >= smallest_radius && radius <= largest_radius))
    throw InputError(
        cat("a radius must be from ", smallest_radius, " to ", largest_radius, ", not ", radius));
  if (!(speed > 0 && speed <= fastest_speed))
    throw InputError(cat("a speed must be above 0 and at most ", fastest_speed, ", not ", speed));
}

}  // namespace

int Traffic::add(Vec2 position, double radius, double speed) {
  check_body(position, radius, speed);
  walkers_.push_back({.id = next_id_, .position = position, .radius = radius, .speed = speed});
  stop(next_id_);
  return next_id_++;
}

const Walker& Traffic::walker(int id) const {
  const Walker* found = find_walker(walkers_, id);
  if (found == nullptr) throw InputError(cat("there is no walker ", id));
  return *found;
}

void Traffic::remove(int id) { walkers_.erase(walkers_.begin() + (&walker(id) - walkers_.data())); }

void Traffic::send(int id, Vec2 goal, double tolerance) {
  check_place(goal);
  Walker& sent = changeable(id);
  // One that is sent on before it arrives, as in a chase, keeps its place among those that wait their turn.
  if (sent.errand != Errand::under_way) sent.since = tick_;
  sent.errand = Errand::under_way;
  sent.goal = goal;
  sent.tolerance = std::max(least_tolerance, tolerance);
  queue_.ask(sent);
}

void Traffic::stop(int id) {
  Walker& stopped = changeable(id);
  stopped.errand = Errand::none;
  stopped.goal = stopped.position;
  stopped.tolerance = least_tolerance;
  stopped.wants_route = false;
  if (!stopped.is_giving_way()) stopped.follow({});
}

void Traffic::follow_map(Router& router) {
  const bool has_changed = map_hash_ != router.map().hash();
  if (!has_changed && first_unplaced_id_ == next_id_) return;
  detail::place_walkers(walkers_, std::exchange(first_unplaced_id_, next_id_), router);
  if (!has_changed) return;
  map_hash_ = router.map().hash();
  queue_.forget_fields();
  // Even a route that is still open may no longer be the best.
  for (Walker& walker : walkers_) {
    if (walker.errand == Errand::under_way) queue_.ask(walker);
  }
}

void Traffic::keep_to_route(Walker& walker, const Map& map, const TrafficSettings& settings) {
  if (walker.route.empty()) return;
  const bool looks = (tick_ + walker.id) % ticks_between_looks == 0 || walker.headway.farthest_point < 0 ||
                     distance(walker.position, walker.route.target()) < near_its_target;
  if (looks && !walker.route.aim(map, walker.position, walker.radius)) {
    walker.gives_way_to = Walker::nobody;
    walker.follow({});
    return queue_.ask(walker);
  }
  if (walker.is_giving_way() || walker.wants_route) return;
  const bool gives_up = !walker.has_business() &&
                        walker.headway.stalled_ticks > seconds_to_give_up_return * settings.ticks_per_second;
  if (!walker.is_at_routes_end() && !gives_up) return;
  if (walker.errand == Errand::under_way) walker.errand = Errand::arrived;
  walker.follow({});
}

void Traffic::take_turns(const Map& map, const BodyGrid& grid, const TrafficSettings& settings) {
  detail::RightOfWay rule(walkers_, queue_, grid, map, tick_, settings.ticks_per_second);
  for (Walker& walker : walkers_) {
    const bool looks = (tick_ + walker.id) % ticks_between_looks == 0;
    if (looks && walker.is_giving_way() && rule.may_go_on(walker)) {
      walker.gives_way_to = Walker::nobody;
      walker.follow({});
      queue_.ask(walker);
    }
    rule.clear_way_for(walker, settings.search_effort / 10 + 1);
  }
}

void Traffic::step(const Map& map, TrafficScratch& scratch, const TrafficSettings& settings) {
  const double seconds = 1.0 / settings.ticks_per_second;
  scratch.router.set_map(map);
  follow_map(scratch.router);
  scratch.searched = queue_.serve(walkers_, scratch.router, settings.search_effort);
  scratch.bodies.clear();
  for (Walker& walker : walkers_) {
    keep_to_route(walker, map, settings);
    scratch.bodies.push_back(detail::body_of(walker, seconds));
  }
  const std::vector<Vec2>& velocities = scratch.avoidance.solve(scratch.bodies, map, {.step = seconds});
  for (std::size_t i = 0; i < walkers_.size(); ++i) detail::move(walkers_[i], velocities[i], map, seconds);
  take_turns(map, scratch.avoidance.grid(), settings);
  ++tick_;
}

void Traffic::fields(Archive& a) {
  a("walkers", walkers_);
  a("queue", queue_);
  a("next_id", next_id_);
  a("first_unplaced_id", first_unplaced_id_);
  a("tick", tick_);
  a("map_hash", map_hash_);
  if (!a.is_loading()) return;
  int last_id = -1;
  for (const Walker& walker : walkers_) {
    check_body(walker.position, walker.radius, walker.speed);
    for (const Vec2 point : walker.route.points()) check_place(point);
    if (walker.id <= std::exchange(last_id, walker.id) || walker.id >= next_id_)
      throw InputError("the walkers' ids are out of order");
    if (walker.headway.farthest_point >= std::ssize(walker.route.points()))
      throw InputError(cat("walker ", walker.id, " is past the end of its route"));
  }
}

}  // namespace sandpit::agents
