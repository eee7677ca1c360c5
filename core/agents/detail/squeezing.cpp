#include "sandpit/core/agents/detail/squeezing.hpp"

#include "sandpit/core/agents/detail/gait.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

bool is_near_a_wall(const Body& body, const Map& map) {
  constexpr double near = 0.3;  // Cells, besides those in which it brakes.
  return comes_near_wall(map, body.position, body.position, body.radius + body.speed * wall_seconds + near);
}

bool is_hindered(const Walker& walker, Vec2 wish, Vec2 granted) {
  constexpr double share_denied = 0.9;
  constexpr double least_hindrance = 0.15;
  return walker.headway.hindrance > least_hindrance ||
         dot(wish - granted, wish - granted) > share_denied * share_denied * dot(wish, wish);
}

bool is_in_the_way(const Walker& walker, const Body& other) {
  constexpr double cells_watched = 3;  // Cells.
  constexpr double berth = 0.1;
  const Vec2 wish = velocity_along_route(walker);
  const bool keeps_ahead = dot(other.velocity, wish) >= 0.5 * dot(wish, wish);
  return !keeps_ahead && dot(other.position - walker.position, wish) > 0 &&
         walker.route.passes(walker.position, cells_watched, other.position,
                             walker.radius + other.radius + berth);
}

/// As avoidance has it: each closes at most half the gap.
bool could_touch(const Body& own, Vec2 step, const Body& other) {
  const Vec2 offset = other.position - own.position;
  return dot(step, unit_or(offset)) > std::max(length(offset) - own.radius - other.radius, 0.0) / 2;
}

}  // namespace

std::optional<Vec2> squeeze_along(Walker& walker, const Body& own, Vec2 granted, std::span<const Body> bodies,
                                  const BodyGrid& grid, const Map& map, double seconds) {
  if (!walker.is_moving() || map.empty() || !is_hindered(walker, own.wish, granted) ||
      !is_near_a_wall(own, map))
    return std::nullopt;

  int next = walker.route.next();
  const Vec2 step =
      walker.route.point_after(map, own, next_speed(walker, seconds) * seconds, next) - own.position;
  // Turning about is left to avoidance, which brakes first. The two would otherwise shake the body to and
  // fro.
  bool is_free = step != Vec2() && dot(step, own.velocity) >= 0;
  grid.for_each_near(own.position, [&](int index) {
    const Body& other = bodies[index];
    is_free =
        is_free && (&other == &own || (!could_touch(own, step, other) && !is_in_the_way(walker, other)));
  });
  if (!is_free) return std::nullopt;
  walker.route.head_for(next);
  return step / seconds;
}

}  // namespace sandpit::agents::detail
