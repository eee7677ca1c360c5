#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/vector_targets.hpp"
#include "sandpit/core/crowd/detail/flyers.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/detail/flight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::detail::HWY_NAMESPACE {

void add_outside_forces(Flyers& flyers, int i, const Flight& flight) {
  const Forces forces = flight.outside_forces(position_of(flyers.x[i], flyers.y[i]), flyers.id[i]);
  const Vec2 sum = forces.walls + forces.target + forces.lures;
  flyers.other_x[i] += static_cast<float>(sum.x);
  flyers.other_y[i] += static_cast<float>(sum.y);
}

void turn_at_random(Flyers& flyers, const Flight& flight) {
  constexpr double fastest = top_speed * units_per_cell;
  const double widest = flight.rules.noise * math::pi;
  for (int i = 0; i < flyers.size; ++i) {
    const Vec2 turn = math::direction(noise(flight.pulls.step_seed, flyers.id[i]).x * widest);
    const Vec2 turned = limited(rotated(centre_of({flyers.vx[i], flyers.vy[i]}), turn), fastest);
    flyers.vx[i] = static_cast<std::int32_t>(turned.x);
    flyers.vy[i] = static_cast<std::int32_t>(turned.y);
  }
}

/// Replaces the places and velocities by those of the next step.
HWY_NOINLINE void advance(Flyers& flyers, const Flight& flight) {
  constexpr double bounce = 0.5;
  struct NearWall {
    int index;
    std::int32_t x, y;
  };
  const Ground& ground = flight.ground;
  const Pulls& pulls = flight.pulls;
  Flyers::Column<NearWall> room;  // Each is stored before it is read.
  std::size_t found = 0;
  for (int i = 0; i < flyers.size; ++i) {
    if (ground.is_near_wall({flyers.x[i] >> unit_bits, flyers.y[i] >> unit_bits}))
      room[found++] = {i, flyers.x[i], flyers.y[i]};
  }
  const std::span near_walls(room.data(), found);

  wander(flyers, flight);
  if (!pulls.targets.empty() || !pulls.lures.empty() || pulls.roost.strength != 0) {
    for (int i = 0; i < flyers.size; ++i) add_outside_forces(flyers, i, flight);
  } else {
    for (const NearWall& agent : near_walls) add_outside_forces(flyers, agent.index, flight);
  }
  accelerate(flyers, flight);
  if (flight.rules.noise > 0) turn_at_random(flyers, flight);
  move_freely(flyers, ground.period().units());
  for (const auto& [i, x, y] : near_walls) {
    const Motion moved = ground.moved({x, y, flyers.vx[i], flyers.vy[i]}, bounce);
    flyers.x[i] = moved.x;
    flyers.y[i] = moved.y;
    flyers.vx[i] = moved.vx;
    flyers.vy[i] = moved.vy;
  }
}

void fly_batch(const Flight& flight, const Batch& batch, const Agents& before, Agents& after) {
  Flyers flyers;
  flyers.take(batch, before);
  advance(flyers, flight);
  for (int lane = 0; lane < batch.size; ++lane) {
    const int index = batch.index[lane];
    after.set_motion(index, {flyers.x[lane], flyers.y[lane], flyers.vx[lane], flyers.vy[lane]});
    after.id[index] = flyers.id[lane];
    after.tag[index] = before.tag[index];
  }
}

void fly_strip(const Flight& flight, const Strip& strip, const Agents& before, Agents& after) {
  const int first = strip.places.first;
  for (int i = first; i < strip.places.end; i += values_in_a_cache_line) {
    for (const auto column : Agents::columns()) __builtin_prefetch(&(after.*column)[i], 1);
    __builtin_prefetch(&before.tag[i]);
  }
  Flyers flyers;
  flyers.take(strip, before);
  advance(flyers, flight);
  std::copy_n(flyers.x.begin(), flyers.size, &after.x[first]);
  std::copy_n(flyers.y.begin(), flyers.size, &after.y[first]);
  std::copy_n(flyers.vx.begin(), flyers.size, &after.vx[first]);
  std::copy_n(flyers.vy.begin(), flyers.size, &after.vy[first]);
  std::copy_n(flyers.id.begin(), flyers.size, &after.id[first]);
  std::copy_n(&before.tag[first], flyers.size, &after.tag[first]);
}

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd::detail {

HWY_EXPORT(fly_batch);
HWY_EXPORT(fly_strip);

Flight::Flight(const Ground& under, const FlockRules& chosen, const Pulls& pulling)
    : ground(under), rules(chosen), pulls(pulling) {
  const Reach reach = rules.reach();
  gains.apart = static_cast<float>(-separation_gain * rules.separation * rules.speed /
                                   std::max(reach.push_weight(0) * reach.personal, 1));
  gains.along = static_cast<float>(alignment_rate * rules.alignment);
  gains.together = static_cast<float>(cohesion_gain * rules.cohesion * rules.speed / reach.radius);
  gains.hardest = hardest_push * static_cast<float>(rules.speed) + 1;
}

void Flight::fly(const Batch& batch, const Agents& before, Agents& after) const {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(fly_batch)(*this, batch, before, after);
  HWY_STATIC_DISPATCH(fly_batch)(*this, batch, before, after);
}

void Flight::fly(const Strip& strip, const Agents& before, Agents& after) const {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(fly_strip)(*this, strip, before, after);
  HWY_STATIC_DISPATCH(fly_strip)(*this, strip, before, after);
}

Forces Flight::outside_forces(Vec2 at, int id) const {
  return {.walls = ground.wall_push(at) * (wall_gain * rules.wall_avoidance * rules.speed) +
                   pulls.roost.pull(at) * rules.speed,
          .target = pulls.toward_target(at, id) * (target_gain * rules.target * rules.speed),
          .lures = pulls.lured(at) * (lure_gain * rules.speed)};
}

Forces Flight::forces_on_first(const Batch& batch, const Agents& agents) const {
  Flyers flyers;
  flyers.take(batch, agents);
  const auto [x, y] = steering_of(flyers, 0, gains);
  const int index = batch.index[0];
  Forces forces = outside_forces(agents.position(index), agents.id[index]);
  forces.separation = {x.separation, y.separation};
  forces.alignment = {x.alignment, y.alignment};
  forces.cohesion = {x.cohesion, y.cohesion};
  return forces;
}

}  // namespace sandpit::crowd::detail
#endif
