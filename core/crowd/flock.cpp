#include "sandpit/core/crowd/flock.hpp"

#include <tuple>

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::crowd {
namespace {

// What a weight of 1 stands for. Accelerations grow with the speed, so that turning circles keep their size.
constexpr double separation_gain = 14;
constexpr double alignment_rate = 4;  // A second.
constexpr double cohesion_gain = 3;
constexpr double wall_gain = 7;
constexpr double target_gain = 1.2;
constexpr double lure_gain = 3;
constexpr double wander_gain = 0.5;
constexpr float cruise_rate = 3;  // A second.
constexpr float hardest_push = 8;

/// One axis of a batch, in cells and seconds.
struct Axis {
  Lanes<float> velocity, separation, alignment, cohesion;
};

Lanes<float> floats_of(const Lanes<std::int64_t>& sums) {
  Lanes<float> floats;
  for (int lane = 0; lane < batch_size; ++lane) floats[lane] = static_cast<float>(sums[lane]);
  return floats;
}

/// These loops over lanes have no branches, so that the compiler vectorises them.
Axis social_forces(const Batch& batch, int axis, const Agents::Column& velocities, const FlockRules& rules,
                   const Reach& reach) {
  const Lanes<float> count = floats_of(batch.sums[Batch::count]);
  const Lanes<float> offset = floats_of(batch.sums[Batch::offset_x + axis]);
  const Lanes<float> velocity = floats_of(batch.sums[Batch::velocity_x + axis]);
  const Lanes<float> push = floats_of(batch.sums[Batch::push_x + axis]);
  const auto apart = static_cast<float>(-separation_gain * rules.separation * rules.speed /
                                        std::max(reach.push_weight(0) * reach.personal, 1));
  const auto along = static_cast<float>(alignment_rate * rules.alignment);
  const auto together = static_cast<float>(cohesion_gain * rules.cohesion * rules.speed / reach.radius);
  constexpr float cells = 1.0F / units_per_cell;
  Axis out;
  for (int lane = 0; lane < batch_size; ++lane)
    out.velocity[lane] = static_cast<float>(velocities[batch.index[lane]]) * cells;
  for (int lane = 0; lane < batch_size; ++lane) {
    const float share = 1 / std::max(count[lane] - 1, 1.0F);
    out.separation[lane] = push[lane] * apart;
    out.alignment[lane] = (velocity[lane] * cells - count[lane] * out.velocity[lane]) * share * along;
    out.cohesion[lane] = offset[lane] * share * together;
  }
  return out;
}

std::array<Axis, 2> social_forces(const Batch& batch, const Agents& agents, const FlockRules& rules) {
  const Reach reach = rules.reach();
  std::array axes{social_forces(batch, 0, agents.vx, rules, reach),
                  social_forces(batch, 1, agents.vy, rules, reach)};
  auto& [x, y] = axes;
  const float hardest =
      hardest_push * static_cast<float>(rules.speed) + 1;  // Or the rim of a crush would be shot out.
  for (int lane = 0; lane < batch_size; ++lane) {
    const float size =
        std::sqrt(x.separation[lane] * x.separation[lane] + y.separation[lane] * y.separation[lane]);
    const float scale = hardest / std::max(size, hardest);
    x.separation[lane] *= scale;
    y.separation[lane] *= scale;
  }
  return axes;
}

Forces outside_forces(Vec2 at, int id, const Ground& ground, const FlockRules& rules, const Pulls& pulls) {
  return {.walls = ground.wall_push(at) * (wall_gain * rules.wall_avoidance * rules.speed) +
                   pulls.roost.pull(at) * rules.speed,
          .target = pulls.toward_target(at, id) * (target_gain * rules.target * rules.speed),
          .lures = pulls.lured(at) * (lure_gain * rules.speed)};
}

void turn_at_random(Lanes<std::int32_t>& vx, Lanes<std::int32_t>& vy, const Lanes<std::int32_t>& ids,
                    double widest, std::uint64_t seed) {
  constexpr double fastest = top_speed * units_per_cell;
  for (int lane = 0; lane < batch_size; ++lane) {
    const Vec2 turn = math::direction(noise(seed, ids[lane]).x * widest);
    const Vec2 turned = limited(rotated(centre_of({vx[lane], vy[lane]}), turn), fastest);
    vx[lane] = static_cast<std::int32_t>(turned.x);
    vy[lane] = static_cast<std::int32_t>(turned.y);
  }
}

}  // namespace

void fly(const Batch& batch, const Agents& before, Agents& after, const Ground& ground,
         const FlockRules& rules, const Pulls& pulls) {
  auto [x, y] = social_forces(batch, before, rules);
  const bool is_pulled = !pulls.targets.empty() || !pulls.lures.empty() || pulls.roost.strength != 0;
  const double whim = wander_gain * rules.wander * rules.speed;
  Lanes<float> other_x, other_y;
  Lanes<std::int32_t> ids, tags;
  bool is_near_wall = false;
  for (int lane = 0; lane < batch_size; ++lane) {
    ids[lane] = before.id[batch.index[lane]];
    tags[lane] = before.tag[batch.index[lane]];
    is_near_wall |= ground.is_near_wall({batch.x[lane] >> unit_bits, batch.y[lane] >> unit_bits});
    const Vec2 wish = noise(pulls.seed, ids[lane]) * whim;
    other_x[lane] = static_cast<float>(wish.x);
    other_y[lane] = static_cast<float>(wish.y);
  }
  for (int lane = 0; lane < batch.size && (is_pulled || is_near_wall); ++lane) {
    const Forces forces =
        outside_forces(position_of(batch.x[lane], batch.y[lane]), ids[lane], ground, rules, pulls);
    const Vec2 sum = forces.walls + forces.target + forces.lures;
    other_x[lane] += static_cast<float>(sum.x);
    other_y[lane] += static_cast<float>(sum.y);
  }
  constexpr auto seconds = static_cast<float>(step_seconds);
  constexpr auto fastest = static_cast<float>(top_speed);
  const auto cruise = static_cast<float>(rules.speed);
  Lanes<std::int32_t> next_x, next_y;
  for (int lane = 0; lane < batch_size; ++lane) {
    const float vx = x.velocity[lane] +
                     (x.separation[lane] + x.alignment[lane] + x.cohesion[lane] + other_x[lane]) * seconds;
    const float vy = y.velocity[lane] +
                     (y.separation[lane] + y.alignment[lane] + y.cohesion[lane] + other_y[lane]) * seconds;
    const float speed = std::sqrt(vx * vx + vy * vy) + 1e-6F;
    const float scale =
        std::min(speed + (cruise - speed) * (cruise_rate * seconds), fastest) / speed * units_per_cell;
    next_x[lane] = static_cast<std::int32_t>(vx * scale);
    next_y[lane] = static_cast<std::int32_t>(vy * scale);
  }
  if (rules.noise > 0) turn_at_random(next_x, next_y, ids, rules.noise * math::pi, pulls.step_seed);
  Lanes<std::int32_t> xs, ys;
  for (int lane = 0; lane < batch_size; ++lane) {
    xs[lane] = batch.x[lane] + Ground::step_of(next_x[lane]);
    ys[lane] = batch.y[lane] + Ground::step_of(next_y[lane]);
  }
  const bool may_meet_something = is_near_wall || ground.period();
  for (int lane = 0; lane < batch.size && may_meet_something; ++lane) {
    const Motion moved = ground.moved({batch.x[lane], batch.y[lane], next_x[lane], next_y[lane]}, 0.5);
    std::tie(xs[lane], ys[lane], next_x[lane], next_y[lane]) = std::tie(moved.x, moved.y, moved.vx, moved.vy);
  }
  const auto store = [index = batch.index, size = batch.size](Agents::Column& column,
                                                              const Lanes<std::int32_t>& lanes) {
    std::int32_t* values = column.data();
    for (int lane = 0; lane < size; ++lane) values[index[lane]] = lanes[lane];
  };
  store(after.x, xs);
  store(after.y, ys);
  store(after.vx, next_x);
  store(after.vy, next_y);
  store(after.id, ids);
  store(after.tag, tags);
}

Census Flock::step(Agents& agents, const Ground& ground, const FlockRules& rules, const Pulls& pulls,
                   const Search& search) {
  return neighbours_.visit_on(ground, agents, rules.reach(), search, [&](const Batch& batch) {
    fly(batch, neighbours_.sorted(), agents, ground, rules, pulls);
  });
}

Forces forces_on(int index, const Agents& agents, const Ground& ground, const FlockRules& rules,
                 const Pulls& pulls) {
  Batch batch = Batch::of(agents, {index, index + 1});
  const Span all{0, agents.size()};
  add_neighbours(batch, agents, {&all, 1}, rules.reach(), {.period = ground.period()});
  const auto [x, y] = social_forces(batch, agents, rules);
  Forces forces = outside_forces(agents.position(index), agents.id[index], ground, rules, pulls);
  forces.separation = {x.separation[0], y.separation[0]};
  forces.alignment = {x.alignment[0], y.alignment[0]};
  forces.cohesion = {x.cohesion[0], y.cohesion[0]};
  return forces;
}

double alignment_of(const Agents& agents) {
  Vec2 sum;
  for (int i = 0; i < agents.size(); ++i) sum += unit_or(agents.velocity(i));
  return length(sum) / std::max(agents.size(), 1);
}

}  // namespace sandpit::crowd
