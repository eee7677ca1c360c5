#include "sandpit/core/crowd/continuum.hpp"

#include "sandpit/core/crowd/detail/give_way.hpp"
#include "sandpit/core/crowd/parallel.hpp"

namespace sandpit::crowd {
namespace {

/// By square roots and products, which round alike everywhere; the C library's pow does not.
double power(double base, double exponent) {
  const double sixteenth = std::sqrt(std::sqrt(std::sqrt(std::sqrt(base))));
  double result = 1;
  for (long i = std::lround(exponent * 16); i > 0; --i) result *= sixteenth;
  return result;
}

}  // namespace

void Continuum::splat(const Agents& agents, const Ground& ground, const ContinuumRules& rules) {
  if (falloff_exponent_ != rules.density_exponent) {
    falloff_exponent_ = rules.density_exponent;
    falloff_.resize(units_per_cell + 1);
    for (int away = 0; away <= units_per_cell; ++away)
      falloff_[away] =
          static_cast<float>(power(1 - static_cast<double>(away) / units_per_cell, rules.density_exponent));
  }
  crowd_.reset(ground.size(), {});
  for (int i = 0; i < agents.size(); ++i) {
    const int x = agents.x[i] - units_per_cell / 2;
    const int y = agents.y[i] - units_per_cell / 2;
    const Vec2 velocity = agents.velocity(i);
    for (const Cell corner : {Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}}) {
      const Cell cell = Cell{x >> unit_bits, y >> unit_bits} + corner;
      const float share =
          falloff_[std::max(std::abs(cell.x * units_per_cell - x), std::abs(cell.y * units_per_cell - y))];
      Splat& sum = crowd_[ground.period().inside(cell)];
      sum.density += share;
      sum.vx += share * static_cast<float>(velocity.x);
      sum.vy += share * static_cast<float>(velocity.y);
    }
  }
  for (int slot = 0; slot <= crowd_.slot(ground.size()); ++slot) {
    Splat& sum = crowd_[slot];
    sum.vx /= std::max(sum.density, 1e-9F);
    sum.vy /= std::max(sum.density, 1e-9F);
  }
}

void Continuum::lay_discomfort(const Agents& agents, const Ground& ground, const ContinuumRules& rules,
                               const Pulls& pulls) {
  constexpr double look_ahead = 2.5;  // Cells: past those from which an agent takes its own heading.
  constexpr double hazard = 10;
  discomfort_.reset(ground.size(), 0);
  for (int i = 0; i < agents.size() && rules.foresight > 0; ++i) {
    const Vec2 velocity = agents.velocity(i);
    const Cell ahead = ground.period().inside(cell_at(agents.position(i) + unit_or(velocity) * look_ahead));
    if (ground.contains(ahead))
      discomfort_[ahead] += static_cast<float>(rules.foresight * std::min(length(velocity), 1.0));
  }
  for (const Lure& lure : pulls.lures) {
    if (lure.strength >= 0) continue;
    for (const Cell cell : ground.cells_in(lure.disc))
      discomfort_[cell] -=
          static_cast<float>(hazard * lure.strength *
                             std::max(1 - distance(centre_of(cell), lure.disc.at) / lure.disc.radius, 0.0));
  }
}

/// Each pass averages three cells along one axis, and nothing passes through a wall.
void Continuum::spread_flow(const Ground& ground) {
  constexpr int passes = 20;  // Ten along each axis: a standard deviation of 2.6 cells.
  const Cell size = ground.size();
  broad_flow_.reset(size, {});
  Sheet<std::array<float, 2>> next = broad_flow_;
  for (int slot = 0; slot <= crowd_.slot(size); ++slot)
    broad_flow_[slot] = {crowd_[slot].density * crowd_[slot].vx, crowd_[slot].density * crowd_[slot].vy};
  for (int pass = 0; pass < passes; ++pass) {
    const int step = broad_flow_.steps()[pass % 2];
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const int slot = next.slot({x, y});
        const float share = ground.terrain({x, y}) == wall ? 0 : 1.0F / 3;
        for (int axis = 0; axis < 2; ++axis)
          next[slot][axis] =
              (broad_flow_[slot - step][axis] + broad_flow_[slot + step][axis] + broad_flow_[slot][axis]) *
              share;
      }
    }
    std::swap(broad_flow_, next);
  }
}

/// Prices the four ways into an open cell, which are its neighbours' ways out.
void Continuum::price(Cell cell, const Ground& ground, const ContinuumRules& rules) {
  constexpr float standstill = 1e-4F;  // Cells a second. It keeps the cost of a way that is blocked finite.
  const Splat there = crowd_[cell];
  const auto thin = static_cast<float>(rules.min_density);
  const float crowding = std::clamp(
      (there.density - thin) / std::max(static_cast<float>(rules.max_density) - thin, 1e-3F), 0.0F, 1.0F);
  const float free =
      std::max(static_cast<float>(rules.speed), 1e-3F) / static_cast<float>(ground.terrain(cell));
  const float by_time =
      static_cast<float>(rules.time_weight) + static_cast<float>(rules.discomfort_weight) * discomfort_[cell];
  const Sides flow{there.vx, there.vy, -there.vx, -there.vy};
  const float slowest = free * static_cast<float>(rules.slowest);
  Sides speed, cost;
  for (int side = 0; side < 4; ++side) {
    speed[side] = free + (std::min(std::max(flow[side], slowest), free) - free) * crowding;
    cost[side] = std::max(
        static_cast<float>(rules.length_weight) + by_time / std::max(speed[side], standstill), 1e-3F);
  }
  if (rules.oncoming_weight > 0) {
    const float weight = static_cast<float>(rules.oncoming_weight) / free;
    for (int side = 0; side < 4; ++side) {
      const Cell right = directions[(2 * side + 2) % 8];
      Cell judged = cell;
      for (int i = 0; i < rules.keep_right && ground.is_open(judged + right); ++i) judged = judged + right;
      const auto [across, down] = broad_flow_[judged];
      const Sides against{-across, -down, across, down};
      cost[side] += weight * std::max(against[side], 0.0F);
    }
  }
  for (int side = 0; side < 4; ++side) {
    const Cell from = cell - directions[2 * side];
    if (ground.terrain(from) == wall) continue;
    speed_[ground.period().inside(from)][side] = speed[side];
    if (ground.contains(from)) cost_[from][side] = cost[side];
  }
}

void Continuum::survey(const Agents& agents, const Ground& ground, const Goals& goals,
                       const ContinuumRules& rules, const Pulls& pulls) {
  constexpr int cells_worth_sharing = 4096;
  const Cell size = ground.size();
  splat(agents, ground, rules);
  lay_discomfort(agents, ground, rules, pulls);
  if (rules.oncoming_weight > 0) spread_flow(ground);
  speed_.reset(size, {});
  cost_.reset(size, {unreachable, unreachable, unreachable, unreachable});
  parallel_for(size.y, cells_worth_sharing / size.x, [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      for (int x = 0; x < size.x; ++x) {
        if (ground.terrain({x, y}) != wall) price({x, y}, ground, rules);
      }
    }
  });
  parallel_for(max_groups, size.x * size.y > cells_worth_sharing ? 1 : max_groups, [&](int first, int end) {
    for (int group = first; group < end; ++group) {
      if (!goals[group].empty()) potentials_[group].march(ground, cost_, goals[group], rules.marching);
    }
  });
}

/// Each of a pair that is too close gives way by its share, all at once, so that the order does not matter.
void Continuum::keep_apart(Agents& agents, const Ground& ground, double min_distance) {
  constexpr double longest_shove = 0.12 * units_per_cell;
  const int reach = to_units(min_distance);
  partition_.sort(agents, ground.size(), reach);
  const Period period = ground.period();
  const Agents& before = partition_.sorted();
  parallel_for(before.size(), 1024, [&](int first, int end) {
    for (int i = first; i < end; ++i) {
      const Cell at{before.x[i], before.y[i]};
      Vec2 shove;
      partition_.around(at, reach, period, [&](int other) {
        const Vec2 away = centre_of(period.short_way_in_units(at - Cell{before.x[other], before.y[other]}));
        if (dot(away, away) >= reach * reach || other == i) return;
        shove += unit_or(away, {other < i ? 1.0 : -1.0, 0}) * ((reach - length(away)) * 0.4);
      });
      shove = limited(shove, longest_shove);
      agents.copy(i, before, i);
      agents.set_motion(
          i, ground.shifted(before.motion(i), static_cast<int>(shove.x), static_cast<int>(shove.y), 0.0));
    }
  });
}

Vec2 Continuum::wanted_velocity(const Agents& agents, int index, const Ground& ground,
                                const ContinuumRules& rules) const {
  constexpr double urge_gain = 0.08;     // What a weight of 1 stands for.
  constexpr double widest_swerve = 0.7;  // In free speeds.
  constexpr double greatest_haste = 1.15;
  const int group = agents.tag[index] % max_groups;
  const Cell cell = agents.cell(index);
  const bool walks_on = rules.onward[group] != Vec2() && potentials_[group].at(cell) == 0;
  const Vec2 way = walks_on ? rules.onward[group] : potentials_[group].heading(agents.position(index));
  // Toward a wall there is no speed, and a little is needed to slide round its corner.
  const auto along = [&](double part, int side) {
    return part * std::max<double>(speed_[cell][part > 0 ? side : side + 2],
                                   rules.speed * rules.slowest / ground.terrain(cell));
  };
  const Vec2 by_field{along(way.x, 0), along(way.y, 1)};
  if (rules.give_way == 0 || rules.speed == 0) return by_field;
  const double free = rules.speed / ground.terrain(cell);
  const Vec2 urge = detail::urge_to_give_way(partition_, ground.period(), {agents.x[index], agents.y[index]},
                                             agents.tag[index], way, free);
  const Vec2 swerve = limited(urge * (urge_gain * rules.give_way), widest_swerve);
  return limited(by_field + swerve * free, greatest_haste * free);
}

void Continuum::step(Agents& agents, const Ground& ground, const Goals& goals, const ContinuumRules& rules,
                     const Pulls& pulls) {
  survey(agents, ground, goals, rules, pulls);
  if (rules.give_way != 0) partition_.sort(agents, ground.size(), to_units(detail::give_way_range / 2));
  parallel_for(agents.size(), 1024, [&](int first, int end) {
    for (int i = first; i < end; ++i) {
      const bool has_goal = !goals[agents.tag[i] % max_groups].empty();
      const Vec2 own = has_goal ? wanted_velocity(agents, i, ground, rules) : Vec2();
      const Vec2 wanted = own + pulls.lured(agents.position(i)) * (rules.speed / 2);
      agents.set_velocity(i, lerp(agents.velocity(i), wanted, rules.response));
      ground.move(agents, i, 0);
    }
  });
  if (rules.min_distance > 0) keep_apart(agents, ground, rules.min_distance);
}

}  // namespace sandpit::crowd
