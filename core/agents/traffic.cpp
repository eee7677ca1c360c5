#include "sandpit/core/agents/traffic.hpp"

#include "sandpit/core/agents/detail/crossing.hpp"
#include "sandpit/core/agents/detail/external_bodies.hpp"
#include "sandpit/core/agents/detail/forces.hpp"
#include "sandpit/core/agents/detail/gait.hpp"
#include "sandpit/core/agents/detail/gathering.hpp"
#include "sandpit/core/agents/detail/placing.hpp"
#include "sandpit/core/agents/detail/rethinking.hpp"
#include "sandpit/core/agents/detail/right_of_way.hpp"
#include "sandpit/core/agents/detail/squeezing.hpp"

namespace sandpit::agents {
namespace {

/// A walker looks along its route on one tick in so many, or when it nears the point that it aims at.
constexpr int ticks_between_looks = 6;
constexpr int ticks_between_gatherings = 3;
constexpr double near_its_target = 1;
/// One that had arrived, and is kept from its old place for so long, stays where it is.
constexpr int seconds_to_give_up_return = 2;
constexpr double least_tolerance = 0.01;
constexpr double least_pace = 0.01;
constexpr double fastest_steering = 2 * fastest_speed;

void check_place(Vec2 point) {
  constexpr double farthest = 2.0 * Map::max_side;
  if (!(length(point) <= farthest)) throw InputError(cat(point.x, ", ", point.y, " is not on any map"));
}

void check_area(Bounds area) {
  check_place(area.min);
  check_place(area.max);
  if (!area.contains(area.min)) throw InputError("an area's corners are the wrong way round");
}

void check_body(Vec2 position, double radius, double speed) {
  check_place(position);
  if (!(radius >= smallest_radius && radius <= largest_radius))
    throw InputError(
        cat("a radius must be from ", smallest_radius, " to ", largest_radius, ", not ", radius));
  if (!(speed > 0 && speed <= fastest_speed))
    throw InputError(cat("a speed must be above 0 and at most ", fastest_speed, ", not ", speed));
}

/// For those of the coming walkers that will look along theirs.
void prefetch_routes(std::span<const Walker> coming, int phase) {
  constexpr std::size_t far = 24;
  if (coming.size() <= far) return;
  if (coming[far].phase == phase) coming[far].route.prefetch_line();
  if (coming[far / 2].phase == phase) coming[far / 2].route.prefetch_points();
}

}  // namespace

int Traffic::add(Vec2 position, double radius, double speed) {
  const int id = next_id_;
  insert(id, position, radius, speed);
  return id;
}

void Traffic::insert(int id, Vec2 position, double radius, double speed) {
  check_body(position, radius, speed);
  if (id < 0 || find_walker(walkers_, id) != nullptr) throw InputError(cat("the id ", id, " is not free"));
  const Cell cell = cell_at(position);
  const int phase = std::abs(cell.x + cell.y) % ticks_between_looks;
  walkers_.insert(std::ranges::lower_bound(walkers_, id, {}, &Walker::id),
                  {.id = id, .position = position, .radius = radius, .speed = speed, .phase = phase});
  has_unplaced_ = true;
  stop(id);
  next_id_ = std::max(next_id_, id + 1);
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
  const bool stands_on_its_spot =
      sent.gathering.is_at(sent.gathering.place()) && sent.errand != Errand::under_way;
  // One that is sent on before it arrives, as in a chase, keeps its place among those that wait their turn.
  if (sent.errand != Errand::under_way) sent.since = tick_;
  sent.errand = Errand::under_way;
  sent.is_steered = false;
  // It remembers that it stands on a spot, in case it is to gather at the same place again.
  if (!stands_on_its_spot) sent.gathering = {};
  sent.gathering.is_wanted = false;
  sent.goal = goal;
  sent.tolerance = std::max(least_tolerance, tolerance);
  queue_.ask(sent);
}

bool Traffic::gather(int id, Bounds area, std::span<const AreaPart> parts) {
  check_area(area);
  Walker& sent = changeable(id);
  Gathering& gathering = sent.gathering;
  if (sent.errand == Errand::under_way && !gathering.is_for({area, parts}))
    gathering = {.area = area, .parts = {parts.begin(), parts.end()}};
  const bool joins = sent.errand == Errand::under_way && !gathering.is_wanted;
  if (joins) gathering.is_wanted = true;
  if (joins && gathering.has_spot) {
    sent.goal = sent.position;
    sent.arrive();
  }
  return sent.errand == Errand::arrived && gathering.is_at({area, parts});
}

void Traffic::stop(int id) {
  constexpr double near_enough = 1;  // Cells.
  Walker& stopped = changeable(id);
  // One that has got there stays a part of the crowd, which then leaves it its place.
  Gathering& gathering = stopped.gathering;
  const bool is_there =
      distance(stopped.position, stopped.goal) < near_enough || gathering.place().contains(stopped.position);
  if (stopped.errand == Errand::under_way) gathering.has_spot = false;
  if (!gathering.is_wanted || !is_there) gathering = {};
  stopped.errand = Errand::none;
  stopped.is_steered = false;
  stopped.ignores_others = false;
  stopped.goal = stopped.position;
  stopped.tolerance = least_tolerance;
  stopped.wants_route = false;
  if (!stopped.is_giving_way()) stopped.follow({});
}

void Traffic::steer(int id, Vec2 velocity, double way_left, bool ignores_others) {
  stop(id);
  Walker& steered = changeable(id);
  steered.is_steered = true;
  steered.ignores_others = ignores_others;
  steered.gathering = {};
  steered.steering = limited(velocity, fastest_steering);
  steered.goal += unit_or(velocity) * way_left;
}

void Traffic::set_pace(int id, double pace) { changeable(id).pace = std::clamp(pace, least_pace, 1.0); }

void Traffic::bar_links(int id, std::string kinds) {
  Walker& barred = changeable(id);
  if (barred.barred_links == kinds) return;
  barred.barred_links = std::move(kinds);
  if (barred.errand == Errand::under_way) queue_.ask(barred);
}

void Traffic::put(int id, Vec2 position) {
  check_place(position);
  Walker& moved = changeable(id);
  moved.position = position;
  moved.velocity = {};
  if (moved.errand != Errand::under_way) moved.gathering = {};
  moved.gives_way_to = Walker::nobody;
  moved.crossing = {};
  moved.follow({});
  if (moved.errand != Errand::under_way) stop(id);
  unplace(moved);
}

void Traffic::reshape(int id, double radius, double speed) {
  Walker& changed = changeable(id);
  check_body(changed.position, radius, speed);
  changed.speed = speed;
  if (changed.radius != radius) unplace(changed);
  changed.radius = radius;
}

void Traffic::move_externally(int id, Vec2 position, Vec2 velocity) {
  constexpr double longest_stride = 1;  // Cells. After a longer one, another route may be better.
  check_place(position);
  Walker& moved = changeable(id);
  if (moved.errand == Errand::under_way && distance(moved.position, position) > longest_stride)
    queue_.ask(moved);
  if (!moved.is_external) moved.wish = moved.velocity;
  moved.is_external = true;
  moved.position = position;
  moved.velocity = limited(velocity, fastest_steering);
}

void Traffic::end_external_moves(int id) {
  Walker& freed = changeable(id);
  if (!freed.is_external) return;
  freed.is_external = false;
  freed.wish = {};
  freed.velocity = limited(freed.velocity, freed.speed);
  unplace(freed);
}

void Traffic::unplace(Walker& walker) {
  walker.is_placed = false;
  has_unplaced_ = true;
  if (walker.errand == Errand::under_way) queue_.ask(walker);
}

bool Traffic::can_reach(int id, Vec2 goal, double tolerance, const Map& map, TrafficScratch& scratch) const {
  const Walker& asking = walker(id);
  scratch.router.set_map(map);
  return scratch.router.connects({asking.position, scratch.router.end_for(goal, asking.radius, tolerance),
                                  asking.radius, asking.barred_links});
}

const Walker* Traffic::holder_of(int id) const {
  constexpr double way_watched = 2;  // Cells.
  constexpr double berth = 0.3;
  constexpr std::size_t points_of_a_course = 2;
  const Walker& own = walker(id);
  if (own.is_giving_way()) return find_walker(walkers_, own.gives_way_to);
  if (own.crossing.phase == Crossing::Phase::waiting) return detail::user_of_link(own, walkers_);
  if (own.route.empty()) return nullptr;
  // One that is pressed back may aim at a point beside it, so its course is taken from farther on.
  const std::span<const Vec2> ahead = own.route.ahead();
  const Vec2 course = ahead[std::min(points_of_a_course, ahead.size() - 1)] - own.position;
  const Walker* nearest = nullptr;
  for (const Walker& other : walkers_) {
    const Vec2 offset = other.position - own.position;
    const bool is_in_the_way =
        dot(offset, course) > 0 &&
        own.route.passes(own.position, way_watched, other.position, own.radius + other.radius + berth);
    if (is_in_the_way && (nearest == nullptr || length(offset) < distance(own.position, nearest->position)))
      nearest = &other;
  }
  return nearest;
}

void Traffic::settle(const Map& map, TrafficScratch& scratch) {
  Router& router = scratch.router;
  router.set_map(map);
  const bool has_changed = map_hash_ != map.hash();
  if (!has_unplaced_ && !has_changed) return;
  has_unplaced_ = false;
  detail::place_walkers(walkers_, router);
  if (!has_changed) return;
  map_hash_ = router.map().hash();
  queue_.forget_fields();
  detail::leave_lost_links(walkers_, map);
  // Even a route that is still open may no longer be the best.
  for (Walker& walker : walkers_) {
    if (walker.errand == Errand::under_way) queue_.ask(walker);
  }
}

void Traffic::land_from_links(const Map& map, TrafficScratch& scratch) {
  for (Walker* walker : detail::advance_on_links(walkers_, scratch.router)) {
    unplace(*walker);
    scratch.landed.push_back(walker->id);
  }
  settle(map, scratch);
}

void Traffic::keep_to_route(Walker& walker, const Map& map, const TrafficSettings& settings,
                            std::span<const Body> fixed_bodies) {
  if (walker.route.empty()) return;
  const bool looks = tick_ % ticks_between_looks == walker.phase || walker.headway.farthest_point < 0 ||
                     distance(walker.position, walker.route.target()) < near_its_target;
  const auto obstacles = walker.is_on_detour ? fixed_bodies : std::span<const Body>();
  if (looks && !walker.route.aim(map, walker.position, walker.radius, obstacles)) {
    walker.gives_way_to = Walker::nobody;
    walker.follow({});
    return queue_.ask(walker);
  }
  if (walker.is_giving_way() || walker.wants_route || walker.heads_for_link()) return;
  const bool gives_up = !walker.has_business() &&
                        walker.headway.stalled_ticks > seconds_to_give_up_return * settings.ticks_per_second;
  if (!walker.is_at_routes_end() && !gives_up) return;
  if (walker.errand == Errand::under_way) walker.errand = Errand::arrived;
  walker.follow({});
}

void Traffic::walk(const Map& map, TrafficScratch& scratch, double seconds) {
  for (std::size_t i = 0; i < walkers_.size(); ++i) {
    if (walkers_[i].ignores_others && walkers_[i].is_steered)
      scratch.velocities[i] =
          scratch.private_avoidance.solve_one(0, std::span(&scratch.bodies[i], 1), map, {.step = seconds});
    const std::optional<Vec2> exact =
        detail::squeeze_along(walkers_[i], scratch.bodies[i], scratch.velocities[i], scratch.bodies,
                              scratch.avoidance.grid(), map, seconds);
    if (exact) {
      detail::advance(walkers_[i], *exact, seconds);
    } else {
      detail::move(walkers_[i], scratch.velocities[i], map, seconds);
    }
  }
}

void Traffic::take_turns(const Map& map, const BodyGrid& grid, const TrafficSettings& settings) {
  detail::RightOfWay rule(walkers_, queue_, grid, map, tick_, settings.ticks_per_second);
  for (Walker& walker : walkers_) {
    const bool looks = tick_ % ticks_between_looks == walker.phase;
    if (looks && walker.is_giving_way() && rule.may_go_on(walker)) {
      walker.gives_way_to = Walker::nobody;
      walker.follow({});
      queue_.ask(walker);
    }
    rule.clear_way_for(walker, settings.search_effort / 10 + 1);
  }
}

/// It is rare, so each such walker is solved again with its own neighbours, and the main loop stays plain.
void Traffic::leave_out(std::span<const Unheeded> unheeded, const Map& map, TrafficScratch& scratch,
                        double seconds) const {
  std::vector<int> heeded;
  std::vector<Body> bodies;
  while (!unheeded.empty()) {
    const int id = unheeded.front().walker;
    const auto others = unheeded.first(
        std::ranges::find_if(unheeded, [id](Unheeded pair) { return pair.walker != id; }) - unheeded.begin());
    unheeded = unheeded.subspan(others.size());
    const Walker* own = find_walker(walkers_, id);
    if (own == nullptr || scratch.bodies[own - walkers_.data()].speed == 0) continue;
    heeded.clear();
    scratch.avoidance.grid().for_each_near(own->position, [&](int index) {
      if (std::ranges::count(others, walkers_[index].id, &Unheeded::other) == 0) heeded.push_back(index);
    });
    std::ranges::sort(heeded);
    bodies.clear();
    for (const int index : heeded) bodies.push_back(scratch.bodies[index]);
    const auto own_index = static_cast<int>(own - walkers_.data());
    const auto own_place = static_cast<int>(std::ranges::lower_bound(heeded, own_index) - heeded.begin());
    scratch.velocities[own_index] =
        scratch.private_avoidance.solve_one(own_place, bodies, map, {.step = seconds});
  }
}

void Traffic::step(const Map& map, TrafficScratch& scratch, const TrafficSettings& settings,
                   std::span<const Unheeded> unheeded) {
  const double seconds = 1.0 / settings.ticks_per_second;
  settle(map, scratch);
  const bool has_links = !map.links().empty();
  scratch.landed.clear();
  if (has_links) land_from_links(map, scratch);
  scratch.searched = queue_.serve(walkers_, scratch.router, settings.search_effort, settings.routing);
  const bool walks = settings.locomotion == Locomotion::walking;
  detail::ExternalBodies external;
  scratch.bodies.clear();
  if (walks) detail::list_fixed_bodies(walkers_, scratch.fixed_bodies);
  if (has_links && walks) detail::choose_links(walkers_, scratch, settings, tick_);
  if (has_links) detail::enter_links(walkers_, scratch.router, settings.ticks_per_second);
  for (Walker& walker : walkers_) {
    if (walker.is_external) external.rehearse(walker, scratch.router);
    prefetch_routes(std::span(walkers_).subspan(&walker - walkers_.data()),
                    static_cast<int>(tick_ % ticks_between_looks));
    keep_to_route(walker, map, settings, walks ? scratch.fixed_bodies : std::span<const Body>());
    if (walks) scratch.bodies.push_back(detail::body_of(walker, seconds));
  }
  if (walks) {
    scratch.velocities = scratch.avoidance.solve(scratch.bodies, map, {.step = seconds});
    leave_out(unheeded, map, scratch, seconds);
    walk(map, scratch, seconds);
    if (tick_ % ticks_between_gatherings == 0)
      detail::gather_crowds(walkers_, queue_, scratch.router, scratch.avoidance.grid(),
                            settings.ticks_per_second, settings.search_effort / 2 + 1);
    take_turns(map, scratch.avoidance.grid(), settings);
    detail::rethink_routes(walkers_, scratch, settings, tick_);
  } else {
    detail::move_by_forces(walkers_, map, scratch, seconds);
  }
  external.put_back();
  ++tick_;
}

void Traffic::fields(Archive& a) {
  a("walkers", walkers_);
  a("queue", queue_);
  a("next_id", next_id_);
  a("has_unplaced", has_unplaced_);
  a("tick", tick_);
  a("map_hash", map_hash_);
  if (!a.is_loading()) return;
  int last_id = -1;
  for (const Walker& walker : walkers_) {
    check_body(walker.position, walker.radius, walker.speed);
    for (const Vec2 vector : {walker.velocity, walker.steering, walker.goal, walker.wish})
      check_place(vector);
    check_area(walker.gathering.area);
    if (!(walker.pace >= least_pace && walker.pace <= 1)) throw InputError("a pace is out of range");
    for (const Vec2 point : walker.route.points()) check_place(point);
    if (walker.id <= last_id || walker.id >= next_id_) throw InputError("the walkers' ids are out of order");
    last_id = walker.id;
    if (walker.headway.farthest_point >= std::ssize(walker.route.points()))
      throw InputError(cat("walker ", walker.id, " is past the end of its route"));
  }
}

}  // namespace sandpit::agents
