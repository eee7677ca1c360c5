#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/vector_targets.hpp"
#include "sandpit/core/crowd/detail/flight_lanes.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sandpit/core/crowd/detail/flight.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandpit::crowd::detail::HWY_NAMESPACE {

void fly_batch(const Flight& flight, const Batch& batch, const Agents& before, Agents& after) {
  fly_in_lanes(flight, batch, before, after);
}

}  // namespace sandpit::crowd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandpit::crowd::detail {

HWY_EXPORT(fly_batch);

Flight::Flight(const Ground& under, const FlockRules& chosen, const Pulls& pulling)
    : ground(under), rules(chosen), pulls(pulling) {
  const Reach reach = rules.reach();
  apart = static_cast<float>(-separation_gain * rules.separation * rules.speed /
                             std::max(reach.push_weight(0) * reach.personal, 1));
  along = static_cast<float>(alignment_rate * rules.alignment);
  together = static_cast<float>(cohesion_gain * rules.cohesion * rules.speed / reach.radius);
  hardest = hardest_push * static_cast<float>(rules.speed) + 1;
}

void Flight::fly(const Batch& batch, const Agents& before, Agents& after) const {
  if (compute::simd()) return HWY_DYNAMIC_DISPATCH(fly_batch)(*this, batch, before, after);
  HWY_STATIC_DISPATCH(fly_batch)(*this, batch, before, after);
}

Forces Flight::forces_on_first(const Batch& batch, const Agents& agents) const {
  Axis x = social_axis(*this, batch, 0, lanes_of(agents.vx, batch, false));
  Axis y = social_axis(*this, batch, 1, lanes_of(agents.vy, batch, false));
  limit_separation(x, y, hardest);
  const int index = batch.index[0];
  Forces forces = outside_forces(agents.position(index), agents.id[index], ground, rules, pulls);
  forces.separation = {x.separation[0], y.separation[0]};
  forces.alignment = {x.alignment[0], y.alignment[0]};
  forces.cohesion = {x.cohesion[0], y.cohesion[0]};
  return forces;
}

}  // namespace sandpit::crowd::detail
#endif
