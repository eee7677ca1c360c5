#include "sandpit/core/agents/avoidance.hpp"

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace agents;

Vec2 any_velocity(Random& random, double speed) {
  return math::direction_degrees(random.uniform(0, 360)) * random.uniform(0, speed);
}

/// None overlaps another.
std::vector<Body> scattered_bodies(Random& random, int tries, double side) {
  std::vector<Body> bodies;
  for (int i = 0; i < tries; ++i) {
    const double speed = random.chance(0.1) ? 0 : random.uniform(1, 4);
    const Body body{{random.uniform(1, 1 + side), random.uniform(1, 1 + side)},
                    any_velocity(random, speed),
                    any_velocity(random, speed),
                    random.uniform(0.2, 0.7),
                    speed};
    const auto touches = [&body](const Body& other) {
      return distance(body.position, other.position) < body.radius + other.radius;
    };
    if (std::ranges::none_of(bodies, touches)) bodies.push_back(body);
  }
  return bodies;
}

bool keeps_to(const std::vector<Limit>& limits, Vec2 velocity, double slack) {
  return std::ranges::all_of(limits,
                             [&](const Limit& one) { return dot(one.normal, velocity) <= one.most + slack; });
}

TEST(Avoidance, TakesTheAllowedVelocityThatIsNearestToTheWish) {
  for_seeds(amount(8, 200), [](Random& random) {
    const Map map(12, 12);
    const std::vector<Body> bodies = scattered_bodies(random, random.between(2, 80), 9);
    Avoidance avoidance;
    const std::vector<Vec2> velocities = avoidance.solve(bodies, map, {});
    for (int i = 0; i < std::ssize(bodies); ++i) {
      const Body& body = bodies[i];
      const std::vector<Limit> limits = avoidance.limits_on(i, bodies, map);
      ASSERT_LE(length(velocities[i]), body.speed + 1e-4);
      ASSERT_TRUE(keeps_to(limits, velocities[i], 1e-3));
      constexpr int steps = 30;
      for (int y = -steps; y <= steps; ++y) {
        for (int x = -steps; x <= steps; ++x) {
          const Vec2 other = centre_of({x, y}) * (body.speed / steps);
          if (length(other) > body.speed || !keeps_to(limits, other, 0)) continue;
          ASSERT_LE(distance(velocities[i], body.wish), distance(other, body.wish) + 1e-3);
        }
      }
    }
  });
}

TEST(Avoidance, TwoThatCanDodgeDoNotMeetWithinTheHorizon) {
  int dodged = 0;
  for_seeds(amount(500, 10'000), [&dodged](Random& random) {
    std::vector<Body> pair = scattered_bodies(random, 2, 2);
    if (pair.size() < 2) return;
    for (Body& body : pair) body.speed = body.speed > 0 ? 50 : 0;
    const AvoidanceSettings settings{.step = 1e-4, .horizon = random.uniform(0.5, 3)};
    const auto least_gap = [&](Vec2 closing) {
      double gap = 1e9;
      for (double share = 0; share <= 1; share += 1.0 / 1024)
        gap = std::min(gap,
                       distance(pair[0].position + closing * (share * settings.horizon), pair[1].position));
      return gap - pair[0].radius - pair[1].radius;
    };
    const std::vector<Vec2> velocities = Avoidance().solve(pair, {}, settings);
    if (pair[0].speed + pair[1].speed == 0) return;
    EXPECT_GT(least_gap(velocities[0] - velocities[1]), -1e-3);
    dodged += least_gap(pair[0].wish - pair[1].wish) < 0 ? 1 : 0;
  });
  EXPECT_GT(dodged, 20);
}

TEST(Avoidance, HeedsTheTenNearest) {
  for_seeds(amount(10, 200), [](Random& random) {
    const std::vector<Body> bodies = scattered_bodies(random, 150, random.uniform(6, 25));
    Avoidance avoidance;
    const std::vector<Vec2> among_all = avoidance.solve(bodies, {}, {});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto gap = [&](const Body& other) {
        return distance(other.position, bodies[i].position) - other.radius;
      };
      std::vector<Body> nearest = bodies;
      std::ranges::sort(nearest, {}, gap);
      nearest.resize(std::min<std::size_t>(nearest.size(), 12));
      // Distances are ranked in steps of 1/2046 of the range, and ties by the place in the grid.
      const auto are_tied = [&](const Body& a, const Body& b) { return gap(b) - gap(a) < 0.002; };
      if (std::ranges::adjacent_find(nearest, are_tied) != nearest.end()) continue;
      nearest.pop_back();
      EXPECT_EQ(avoidance.solve(nearest, {}, {})[0], among_all[i]) << i;
    }
  });
}

TEST(Avoidance, GivesTheSameBitsWithoutVectorInstructions) {
  for_seeds(amount(20, 500), [](Random& random) {
    const Map map(20, 20);
    const std::vector<Body> bodies = scattered_bodies(random, 600, 17);
    const std::vector<Vec2> wide = Avoidance().solve(bodies, map, {});
    compute::set_simd(false);
    const std::vector<Vec2> narrow = Avoidance().solve(bodies, map, {});
    compute::set_simd(true);
    EXPECT_EQ(std::memcmp(static_cast<const void*>(wide.data()), narrow.data(), wide.size() * sizeof(Vec2)),
              0);
  });
}

TEST(Avoidance, TwoOnOneSpotPart) {
  const std::vector<Body> twins(2, {.position = {5, 5}});
  const std::vector<Vec2> velocities = Avoidance().solve(twins, {}, {});
  EXPECT_LT(dot(velocities[0], velocities[1]), -1);
  EXPECT_TRUE(Avoidance().solve({}, {}, {}).empty());
}

}  // namespace
}  // namespace sandpit::test
