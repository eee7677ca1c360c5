#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/refine.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::arriving {
namespace {

using agents::Errand;
using agents::Routing;
using agents::Traffic;
using agents::Walker;

bool is_under_way(const Walker& walker) { return walker.errand == Errand::under_way; }

/// Until nobody is under way, or `most_seconds` are up.
double seconds_to_settle(Traffic& traffic, const Map& map, double most_seconds,
                         Routing routing = Routing::grid) {
  agents::TrafficScratch scratch;
  int ticks = 0;
  for (; ticks < most_seconds * ticks_per_second && std::ranges::any_of(traffic.walkers(), is_under_way);
       ++ticks)
    traffic.step(map, scratch, {.routing = routing});
  return static_cast<double>(ticks) / ticks_per_second;
}

int add_player(Traffic& traffic, Vec2 at) {
  const int id = traffic.add(at, 0.4, 3);
  traffic.set_yielding(id, false);
  return id;
}

/// Two rooms, with doors in the column between them, each from one row to another.
Map rooms_with_doors(int width, int height, std::initializer_list<std::pair<int, int>> doors) {
  Map map(width, height);
  for (int y = 0; y < height; ++y) map.paint({width / 2, y}, wall);
  for (const auto& [first, last] : doors) {
    for (int y = first; y <= last; ++y) map.paint({width / 2, y}, ground);
  }
  return map;
}

TEST(Arriving, ALoneWalkerIsNeverMuchSlowerThanItsPathIsLong) {
  int walks = 0;
  for_seeds(amount(1500, 100'000), [&walks](Random& random) {
    const Map map = random_map(random, 30);
    const double radius = random.chance(0.6)
                              ? random.pick(std::array{0.4, 0.5, 0.5, 0.6, std::numbers::sqrt2 / 2, 1.0, 1.5})
                              : random.uniform(agents::smallest_radius, 1.3);
    const double speed = random.chance(0.5) ? 3 : random.uniform(0.5, agents::fastest_speed);
    const Routing routing = random.chance(0.5) ? Routing::grid : Routing::navmesh;
    const auto place = [&] {
      const double off = random.chance(0.5) ? 0 : 0.49;
      return centre_of(random_cell(random, map)) + Vec2{random.uniform(-off, off), random.uniform(-off, off)};
    };
    const Vec2 start = place();
    const Vec2 goal = place();
    const nav::Path shortest = nav::Search().find(nav::Mesh(map), {start, goal, radius});
    if (shortest.status != nav::Status::found) return;
    Traffic traffic;
    const int id = traffic.add(start, radius, speed);
    traffic.send(id, goal);
    const double allowed = 1.3 * shortest.length / speed + 1;
    EXPECT_LT(seconds_to_settle(traffic, map, 2 * allowed, routing), allowed)
        << "radius " << radius << ", speed " << speed << ", "
        << agents::routing_names[static_cast<int>(routing)];
    EXPECT_EQ(traffic.walker(id).errand, Errand::arrived);
    EXPECT_LE(distance(traffic.walker(id).position, goal), 0.1 + 1e-9);
    ++walks;
  });
  EXPECT_GT(walks, 300);
}

TEST(Arriving, AWalkerGoesRoundAPlayerWhoStandsByAWall) {
  for_seeds(amount(40, 2000), [](Random& random) {
    const Map map(14, 6);
    Traffic traffic;
    const double row = random.chance(0.5) ? 0 : 5;
    const int id = traffic.add({1, row}, random.uniform(0.2, 0.5), 3);
    const Vec2 post{random.uniform(4, 9), std::abs(row - random.uniform(0, 0.9))};
    const int player = add_player(traffic, post);
    traffic.send(id, {12, row});
    EXPECT_LT(seconds_to_settle(traffic, map, 10, random.chance(0.5) ? Routing::grid : Routing::navmesh), 6);
    EXPECT_EQ(traffic.walker(player).position, post);
  });
}

TEST(Arriving, AWalkerTakesAnotherDoorOrElseIsStuckAndKnowsWhy) {
  for (const bool has_other_door : {true, false}) {
    const Map map =
        has_other_door ? rooms_with_doors(21, 40, {{3, 3}, {36, 36}}) : rooms_with_doors(21, 40, {{3, 3}});
    Traffic traffic;
    const int id = traffic.add({2, 3}, 0.4, 3);
    const int player = add_player(traffic, {10, 3});
    traffic.send(id, {18, 3});
    seconds_to_settle(traffic, map, 32);
    EXPECT_EQ(traffic.walker(id).errand, has_other_door ? Errand::arrived : Errand::under_way);
    EXPECT_EQ(traffic.walker(id).is_stuck(ticks_per_second), !has_other_door);
    EXPECT_EQ(traffic.holder_of(id), has_other_door ? nullptr : &traffic.walker(player));
    if (has_other_door) continue;
    EXPECT_EQ(traffic.walker(id).velocity, Vec2());
    traffic.put(player, {15, 20});
    EXPECT_LT(seconds_to_settle(traffic, map, 10), 5);
  }
}

/// In a block from the map's top left corner.
Traffic crowd_of(int count, int columns, Random& random, Vec2 goal, Bounds area) {
  Traffic traffic;
  for (int i = 0; i < count; ++i) {
    const Vec2 at =
        centre_of({i % columns, i / columns}) * 1.3 + Vec2{random.uniform(0, 0.2), random.uniform(0, 0.2)};
    const int id = traffic.add(at, 0.4, 3);
    traffic.send(id, goal, 0.25);
    traffic.gather(id, area);
  }
  return traffic;
}

TEST(Arriving, ACrowdGathersRoundAPoint) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(4, 100), [](Random& random) {
    const int count = random.between(4, 300);
    const Vec2 goal{random.uniform(30, 45), random.uniform(12, 38)};
    Traffic traffic = crowd_of(count, 10, random, goal, {goal, goal});
    EXPECT_LT(seconds_to_settle(traffic, Map(60, 50), 60), 35) << count;
    const double packed = std::sqrt(count / std::numbers::pi);
    for (const Walker& walker : traffic.walkers())
      ASSERT_LT(distance(walker.position, goal), 1.4 * packed + 1.5);
  });
}

TEST(Arriving, ACrowdSpreadsOverAZone) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(4, 100), [](Random& random) {
    const Bounds zone{{27.75, -0.25}, {40.25, 20.25}};
    Traffic traffic = crowd_of(random.between(20, 150), 10, random, zone.centre(), zone);
    EXPECT_LT(seconds_to_settle(traffic, Map(41, 21), 60), 20);
    for (const Walker& walker : traffic.walkers()) {
      ASSERT_TRUE(zone.contains(walker.goal));
      ASSERT_TRUE(
          zone.grown(1).contains(walker.position));  // One at the edge may have stepped aside for the last.
    }
  });
}

TEST(Arriving, ARoomIsFilledFromItsFarSideSoThatItsDoorStaysClear) {
  SKIP_UNDER_SANITIZERS();
  const Map map = rooms_with_doors(25, 13, {{6, 7}});
  const Bounds room{{12.75, -0.25}, {24.25, 12.25}};
  for_seeds(amount(2, 30), [&](Random& random) {
    Traffic traffic = crowd_of(80, 9, random, room.centre(), room);
    EXPECT_LT(seconds_to_settle(traffic, map, 120), 60);
    for (const Walker& walker : traffic.walkers()) ASSERT_TRUE(room.grown(0.25).contains(walker.position));
  });
}

TEST(Arriving, TheEndOfAQueueTakesTheDoorThatStandsFree) {
  SKIP_UNDER_SANITIZERS();
  const auto seconds_to_leave = [](const Map& map) {
    Random random(1);
    const Bounds outside{{32, 0}, {48, 39}};
    Traffic traffic = crowd_of(120, 12, random, {40, 6}, outside);
    return seconds_to_settle(traffic, map, 300);
  };
  EXPECT_LT(seconds_to_leave(rooms_with_doors(49, 40, {{6, 6}, {30, 33}})),
            0.6 * seconds_to_leave(rooms_with_doors(49, 40, {{6, 6}})));
}

}  // namespace
}  // namespace sandpit::test::arriving
