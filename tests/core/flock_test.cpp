#include "sandpit/core/crowd/flock.hpp"

#include <hwy/targets.h>

#include <cmath>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/vicsek.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace crowd;

Agents scattered_on(const Ground& land, int count, double speed, Random& random) {
  Agents agents;
  while (agents.size() < count) {
    const Cell cell{random.below(land.size().x), random.below(land.size().y)};
    const Vec2 at = centre_of(cell) + noise(random.next(), 0) * 0.499;
    const Vec2 heading = math::direction(random.uniform(0, 2 * math::pi));
    if (land.is_open(cell)) agents.add(at, heading * speed, random.below(100));
  }
  return agents;
}

/// Without SIMD the grid makes no strips, and sums each batch in the plain way.
TEST(Flock, StripsMoveEveryAgentAsBatchesDoAtEveryVectorWidth) {
  constexpr std::int64_t wider_than_256 = HWY_AVX2 - 1;  // The wider an instruction set, the lower its bit.
  for_seeds(amount(4, 60), [](Random& random) {
    Map map(random.between(60, 140), random.between(60, 140));
    for (int i = 0; i < 40; ++i) map.paint(random_cell(random, map), wall);
    const Ground land(map, {}, random.chance(0.5) ? Edges::wrapping : Edges::walled);
    // More than are shortened at a time.
    const Agents start = scattered_on(land, 30'000, random.uniform(0, top_speed), random);
    const FlockRules rules{.radius = random.uniform(0.25, 3),
                           .personal_space = random.unit(),
                           .noise = random.pick(std::array{0.0, 0.2})};
    Pulls pulls{.seed = random.next(), .step_seed = random.next(), .period = land.period()};
    if (random.chance(0.5)) pulls.targets = {{{30, 30}}};
    const auto outcome = [&](bool simd, std::int64_t disabled, int threads) {
      compute::set_simd(simd);
      compute::set_threads(threads);
      hwy::DisableTargets(disabled);
      Agents agents = start;
      Flock flock;
      flock.step(agents, land, rules, pulls);
      const Census census = flock.step(agents, land, rules, pulls);
      return std::tuple{census.neighbours, agents.x, agents.y, agents.vx, agents.vy, agents.id, agents.tag};
    };
    const auto expected = outcome(false, 0, 1);
    EXPECT_TRUE(outcome(true, wider_than_256 | HWY_AVX2, 1) == expected) << "128 bits";
    EXPECT_TRUE(outcome(true, wider_than_256, 2) == expected) << "256 bits";
    EXPECT_TRUE(outcome(true, 0, 1) == expected) << "the widest";
  });
  compute::set_threads(0);
}

/// A particle of Vicsek's model, as the paper has it: in real numbers, with an angle.
struct PlainParticle {
  Vec2 at;
  double angle = 0;
  double agreement = 1;  ///< The length of the mean heading that gave the angle.
};

/// `turns` has a number from -1 to 1 for each particle.
std::vector<PlainParticle> plain_vicsek_step(const std::vector<PlainParticle>& before, double side,
                                             const VicsekRules& rules, const std::vector<double>& turns) {
  const auto short_way = [side](double offset) { return offset - side * std::round(offset / side); };
  std::vector<Vec2> headings;
  headings.reserve(before.size());
  for (const PlainParticle& one : before) headings.push_back({std::cos(one.angle), std::sin(one.angle)});
  std::vector<PlainParticle> after;
  for (std::size_t i = 0; i < before.size(); ++i) {
    Vec2 sum;
    int count = 0;
    for (std::size_t other = 0; other < before.size(); ++other) {
      const Vec2 offset{short_way(before[other].at.x - before[i].at.x),
                        short_way(before[other].at.y - before[i].at.y)};
      if (dot(offset, offset) >= rules.radius * rules.radius) continue;
      sum += headings[other];
      ++count;
    }
    const double angle = std::atan2(sum.y, sum.x) + turns[i] * rules.noise * math::pi;
    after.push_back({before[i].at + headings[i] * (rules.speed * step_seconds), angle, length(sum) / count});
  }
  return after;
}

std::vector<PlainParticle> particles_by_id(const Agents& agents) {
  std::vector<PlainParticle> particles(agents.size());
  for (int i = 0; i < agents.size(); ++i)
    particles[agents.id[i]] = {agents.position(i), std::atan2(agents.vy[i], agents.vx[i])};
  return particles;
}

TEST(Vicsek, EachStepIsThatOfAPlainImplementation) {
  for_seeds(amount(20, 500), [](Random& random) {
    const int side = random.between(3, 24);
    const Ground land(Map(side, side), {}, Edges::wrapping);
    const VicsekRules rules{
        .speed = random.uniform(4, 20), .radius = random.between(2, 12) / 4.0, .noise = random.unit()};
    Agents agents = scattered_on(land, random.between(1, 200), rules.speed, random);
    for (const Structure structure : {Structure::brute, Structure::grid, Structure::quadtree}) {
      const Pulls pulls{.step_seed = random.next()};
      std::vector<double> turns(agents.size());
      for (int id = 0; id < agents.size(); ++id) turns[id] = noise(pulls.step_seed, id).x;
      const auto expected = plain_vicsek_step(particles_by_id(agents), side, rules, turns);
      Vicsek().step(agents, land, rules, pulls, {structure});
      for (int i = 0; i < agents.size(); ++i) {
        const auto [at, angle, agreement] = expected[agents.id[i]];
        // Velocities are rounded to whole units, which turns a mean the more, the more its headings cancel.
        const double rounding = 1.5 / (rules.speed * units_per_cell);
        ASSERT_LT(distance(unit_or(agents.velocity(i)), math::direction(angle)),
                  rounding + rounding / agreement);
        ASSERT_NEAR(length(agents.velocity(i)), rules.speed, 0.002);
        ASSERT_LT(length(land.period().short_way(agents.position(i) - at)), 0.001);
      }
    }
  });
}

/// The plain run draws its own random numbers, so this also checks that ours are uniform and independent.
TEST(Vicsek, OrderFallsWithNoiseAsInAPlainImplementation) {
  SKIP_UNDER_SANITIZERS();
  constexpr int side = 8;
  constexpr int count = 60;
  constexpr int settling = 200;
  constexpr int measured = 1500;
  const Ground land(Map(side, side), {}, Edges::wrapping);
  Random random(1);
  for (const double noise_share : {0.1, 0.4, 0.6, 1.0}) {
    const VicsekRules rules{.noise = noise_share};
    Agents agents = scattered_on(land, count, rules.speed, random);
    std::vector<PlainParticle> plain = particles_by_id(agents);
    Vicsek model;
    double order = 0;
    double plain_order = 0;
    for (int step = -settling; step < measured; ++step) {
      std::vector<double> turns(count);
      for (double& turn : turns) turn = random.uniform(-1, 1);
      plain = plain_vicsek_step(plain, side, rules, turns);
      model.step(agents, land, rules, {.step_seed = random.next()});
      if (step < 0) continue;
      Vec2 sum;
      for (const PlainParticle& one : plain) sum += Vec2{std::cos(one.angle), std::sin(one.angle)};
      plain_order += length(sum) / (count * measured);
      order += alignment_of(agents) / measured;
    }
    EXPECT_NEAR(order, plain_order, 0.04) << noise_share;
  }
}

TEST(Vicsek, KeepsItsSpeedAmongWallsAndLuresAndFromAStandstill) {
  Random random(1);
  Map map(12, 12);
  for (int i = 0; i < 20; ++i) map.paint(random_cell(random, map), wall);
  const Ground land(map);
  Agents agents = scattered_on(land, 300, 0, random);
  for (int step = 0; step < 60; ++step) {
    Vicsek().step(agents, land, {}, {.lures = {{{{6, 6}, 3}}}, .step_seed = random.next()});
    ASSERT_TRUE(step > 0 || alignment_of(agents) < 0.2) << "they set off in all directions";
    ASSERT_TRUE(land.holds(agents));
    for (int i = 0; i < agents.size(); ++i)
      ASSERT_NEAR(length(agents.velocity(i)), VicsekRules().speed, 0.002);
  }
}

}  // namespace
}  // namespace sandpit::test
