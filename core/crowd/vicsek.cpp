#include "sandpit/core/crowd/vicsek.hpp"

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::crowd {
namespace {

/// All have one speed, so the sum of the `velocities` within reach lies along their mean heading.
Vec2 next_heading(Vec2 velocities, Vec2 at, int id, const VicsekRules& rules, const Pulls& pulls) {
  constexpr double pull_gain = 0.1;  // In radians a step, roughly, for a pull from the side.
  const Vec2 chance = noise(pulls.step_seed, id);
  // With no mean heading, as after a standstill, no direction may be favoured.
  const Vec2 mean = velocities == Vec2() ? math::direction(chance.y * math::pi) : unit_or(velocities);
  const Vec2 pull = pulls.toward_target(at, id) * rules.target + pulls.lured(at);
  return rotated(unit_or(mean + pull * pull_gain, mean), math::direction(chance.x * rules.noise * math::pi));
}

}  // namespace

Census Vicsek::step(Agents& agents, const Ground& ground, const VicsekRules& rules, const Pulls& pulls,
                    const Search& search) {
  constexpr double bounce = 1;
  const double speed = std::min(rules.speed, top_speed);
  return neighbours_.visit_on(ground, agents, rules.reach(), search, [&](const Batch& batch) {
    const Agents& before = neighbours_.sorted();
    for (int lane = 0; lane < batch.size; ++lane) {
      const int i = batch.index[lane];
      const Vec2 velocities{static_cast<double>(batch.sums[Batch::velocity_x][lane]),
                            static_cast<double>(batch.sums[Batch::velocity_y][lane])};
      const Motion moved = ground.moved(before.motion(i), bounce);
      Vec2 heading = next_heading(velocities, before.position(i), before.id[i], rules, pulls);
      // Along an axis on which it has hit a wall, the agent heads away from that wall.
      if (moved.vx != before.vx[i]) heading.x = std::copysign(heading.x, moved.vx);
      if (moved.vy != before.vy[i]) heading.y = std::copysign(heading.y, moved.vy);
      agents.copy(i, before, i);
      agents.set_motion(i, moved);
      agents.set_velocity(i, heading * speed);
    }
  });
}

}  // namespace sandpit::crowd
