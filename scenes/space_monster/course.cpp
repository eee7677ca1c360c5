#include "scenes/space_monster/course.hpp"

#include <limits>

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr double sharpest_turn = 8;  // Radians a second. A reversal counts as no more.

}  // namespace

void Course::observe(Vec2 velocity) {
  constexpr double memory_seconds = 1;
  constexpr double doubt_seconds = 2;
  const Vec2 next = unit_or(velocity, heading);
  const double turned = std::clamp(cross(heading, next) / sim::tick_seconds, -sharpest_turn, sharpest_turn);
  heading = next;
  speed += (length(velocity) - speed) * (sim::tick_seconds / memory_seconds);
  turn += (turned - turn) * (sim::tick_seconds / memory_seconds);
  doubt += (std::abs(turned - turn) - doubt) * (sim::tick_seconds / doubt_seconds);
}

double Course::steadiness() const {
  constexpr double erratic = 0.8;  // The doubt at which nothing can be told.
  return std::max(1 - doubt / erratic, 0.0);
}

void Course::fields(Archive& a) {
  a("heading", heading);
  a("speed", speed);
  a("turn", turn);
  a("doubt", doubt);
}

bool Course::is_sound() const {
  return length(heading) < 1.01 && speed >= 0 && speed < 1e3 && std::abs(turn) <= sharpest_turn &&
         doubt >= 0 && doubt <= 2 * sharpest_turn;
}

Forecast::Forecast(Vec2 from, const Course& course, Bounds room) : places{room.clamp(from)} {
  constexpr double shortest = 2.5;  // Seconds.
  constexpr double longest = 12;
  const double seconds = shortest + (longest - shortest) * course.steadiness();
  const Vec2 half_turn = math::direction(course.turn * interval / 2);
  Vec2 heading = course.heading;
  for (int step = 1; step * interval <= seconds; ++step) {
    // A chord of an arc runs along the heading at its middle.
    heading = rotated(heading, half_turn);
    places.push_back(room.clamp(places.back() + heading * (course.speed * interval)));
    heading = rotated(heading, half_turn);
  }
}

Forecast::Meeting Forecast::meeting(Vec2 hunter, double speed) const {
  Meeting best{.short_by = std::numeric_limits<double>::infinity()};
  double seconds = 0;
  for (const Vec2 place : places) {
    const double short_by = distance(hunter, place) - speed * seconds;
    if (short_by <= 0) return {place, seconds};
    if (short_by < best.short_by) best = {place, seconds, short_by};
    seconds += interval;
  }
  return best;
}

}  // namespace sandpit::scenes::space_monster
