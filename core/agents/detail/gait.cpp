#include "sandpit/core/agents/detail/gait.hpp"

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr double seconds_to_full_speed = 0.12;
constexpr double braking_seconds = 0.12;
/// The tangent of the turn to the right of a walker that is wholly hindered. All turn the same way, so a
/// symmetric crossing becomes a roundabout, and a wide door gets two lanes.
constexpr double sidestep = 1;
/// The turn can itself hold a walker against a door post, so it fades in one that has stalled.
constexpr double sidestep_fading_seconds = 1.5;
constexpr double hindrance_memory_seconds = 0.3;
/// Coming nearer by so much of a walk counts as headway.
constexpr double headway_seconds = 0.08;
constexpr double hindrance_of_a_stall = 0.7;

Vec2 sidestepping_velocity(const Walker& walker, double seconds) {
  const double unfaded = std::max(1 - walker.headway.stalled_ticks * seconds / sidestep_fading_seconds, 0.0);
  return rotated(velocity_along_route(walker), unit_or({1, sidestep * walker.headway.hindrance * unfaded}));
}

void keep_hindrance(Walker& walker, Vec2 velocity, double seconds) {
  const Vec2 straight = velocity_along_route(walker);
  const double granted = dot(velocity, straight) / std::max(dot(straight, straight), 1e-9);
  const double denied = std::clamp(1 - granted, 0.0, 1.0);
  double& hindrance = walker.headway.hindrance;
  hindrance += (denied - hindrance) * std::min(seconds / hindrance_memory_seconds, 1.0);
}

void keep_headway(Walker& walker) {
  Headway& headway = walker.headway;
  const Route& route = walker.route;
  const bool is_new_route = headway.farthest_point < 0;
  const bool aims_farther = route.next() > headway.farthest_point;
  headway.farthest_point = std::max(headway.farthest_point, route.next());
  const bool has_fallen_back = route.next() < headway.farthest_point;
  const Vec2 mark = has_fallen_back ? route.points()[headway.farthest_point] : route.target();
  const double left = distance(walker.position, mark);
  const bool has_gained =
      aims_farther || left < headway.nearest - walker.speed * walker.pace * headway_seconds;
  if (has_gained) headway.nearest = left;
  // A new route, which a chaser gets on every tick, has nothing to measure against but the pace.
  const bool gets_on = is_new_route ? headway.hindrance < hindrance_of_a_stall : has_gained;
  headway.stalled_ticks = gets_on ? 0 : headway.stalled_ticks + 1;
}

void keep_progress(Walker& walker) {
  constexpr double seconds_of_a_stride = 0.5;
  constexpr double longest_stride = 1;  // Cells.
  Progress& progress = walker.progress;
  const double stride = std::min(walker.speed * walker.pace * seconds_of_a_stride, longest_stride);
  const Vec2 moved = walker.position - progress.mark;
  if (walker.errand != Errand::under_way) {
    progress = {};
  } else if (progress.ticks == 0 || dot(moved, moved) > stride * stride) {
    progress = {walker.position, 1};
  } else if (progress.ticks < std::numeric_limits<int>::max()) {
    ++progress.ticks;
  }
}

}  // namespace

Vec2 velocity_along_route(const Walker& walker) {
  const Vec2 way = walker.route.target() - walker.position;
  const double braked = walker.route.is_on_last_leg() ? length(way) / braking_seconds : walker.speed;
  return unit_or(way) * std::min(walker.speed * walker.pace, braked);
}

double next_speed(const Walker& walker, double seconds) {
  const Vec2 wanted = velocity_along_route(walker);
  const double kept = dot(walker.velocity, wanted) > 0 ? length(walker.velocity) : 0;
  return std::min(length(wanted), kept + walker.speed * seconds / seconds_to_full_speed);
}

Body body_of(const Walker& walker, double seconds) {
  const bool is_steered =
      walker.is_steered && !walker.is_giving_way() && !walker.is_on_link() && walker.steering != Vec2();
  if (!walker.is_moving() && !is_steered) {
    // A body that the game moves keeps its course, and leaves all the swerving to the others.
    const Vec2 course = walker.is_external ? walker.velocity : Vec2();
    return {.position = walker.position, .velocity = course, .radius = walker.radius, .speed = 0};
  }
  const Vec2 wanted =
      is_steered ? limited(walker.steering, walker.speed) : sidestepping_velocity(walker, seconds);
  const Vec2 change = limited(wanted - walker.velocity, walker.speed * seconds / seconds_to_full_speed);
  return {walker.position, walker.velocity, walker.velocity + change, walker.radius, walker.speed};
}

void move(Walker& walker, Vec2 velocity, const Map& map, double seconds) {
  // Avoidance heeds only the nearest few walls, and in single precision. This is what keeps the promise.
  const Vec2 next = walker.position + velocity * seconds;
  const bool moves = velocity != Vec2() && can_slide(map, walker.position, next, walker.radius);
  advance(walker, moves ? velocity : Vec2(), seconds);
}

void advance(Walker& walker, Vec2 velocity, double seconds) {
  const bool was_moving = walker.is_moving();
  if (was_moving) keep_hindrance(walker, velocity, seconds);
  walker.velocity = velocity;
  walker.position += velocity * seconds;
  keep_progress(walker);
  if (was_moving) {
    keep_headway(walker);
  } else {
    walker.headway = {};
  }
}

}  // namespace sandpit::agents::detail
