#include "sandpit/core/agents/walls.hpp"
#include "tests/agents/trials.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test::crossing {
namespace {

using agents::Errand;
using agents::Routing;
using agents::Traffic;
using agents::Walker;

bool is_under_way(const Walker& walker) { return walker.errand == Errand::under_way; }

/// Side by side, each so wide, with a wall between them.
Map two_floors(int width, int height, std::vector<MapLink> links) {
  Map map(2 * width + 1, height);
  for (int y = 0; y < height; ++y) map.paint({width, y}, wall);
  map.set_links(std::move(links));
  return map;
}

TEST(Crossing, ALoneWalkerArrivesWhereverAPathLeadsAndTakesAboutAsLong) {
  int crossings = 0;
  for_seeds(amount(2000, 30'000), [&crossings](Random& random) {
    const Map map = with_random_links(random, random_map(random, 24), 8);
    const double radius = random.pick(std::array{0.2, 0.4, 0.5, 0.8});
    const double speed = random.uniform(1, 8);
    const Cell start = random_cell(random, map);
    const Cell goal = random_cell(random, map);
    const std::string barred = random.chance(0.3) ? "ladder" : "";
    const path::Result path =
        path::Pathfinder(map).find(start, goal, {.radius = radius, .barred_links = barred});
    if (!path.found()) return;
    Traffic traffic;
    agents::TrafficScratch scratch;
    const agents::TrafficSettings settings{.routing = random.chance(0.5) ? Routing::grid : Routing::navmesh};
    const int id = traffic.add(centre_of(start), radius, speed);
    traffic.bar_links(id, barred);
    traffic.send(id, centre_of(goal));
    const double seconds = 1.3 * path.cost / speed + 1 + 0.3 * static_cast<double>(path.links.size());
    for (int tick = 0; tick < seconds * ticks_per_second && is_under_way(traffic.walker(id)); ++tick) {
      traffic.step(map, scratch, settings);
      const Walker& walker = traffic.walker(id);
      ASSERT_TRUE(agents::fits(map, walker.position, radius));
      ASSERT_FALSE(walker.is_on_link() && walker.crossing.link.kind == barred);
      crossings += static_cast<int>(scratch.landed.size());
    }
    EXPECT_EQ(traffic.walker(id).errand, Errand::arrived);
    EXPECT_LT(distance(traffic.walker(id).position, centre_of(goal)), 0.11);
  });
  EXPECT_GT(crossings, 100);
}

TEST(Crossing, ALinkTakesAsLongAsWalkingItsCostAndOneWayMeansOneWay) {
  const Map map = two_floors(3, 1, {{{2, 0}, {4, 0}, 6, "drop"}});
  Traffic traffic;
  agents::TrafficScratch scratch;
  const int id = traffic.add({0, 0}, 0.4, 3);
  traffic.send(id, {6, 0});
  int ticks_on_link = 0;
  for (int tick = 0; tick < 300; ++tick) {
    traffic.step(map, scratch);
    ticks_on_link += traffic.walker(id).is_on_link() ? 1 : 0;
    EXPECT_FALSE(traffic.walker(id).is_stuck(ticks_per_second));
  }
  EXPECT_EQ(ticks_on_link, 2 * ticks_per_second);
  EXPECT_EQ(traffic.walker(id).errand, Errand::arrived);
  traffic.send(id, {0, 0});
  traffic.step(map, scratch);
  EXPECT_EQ(traffic.walker(id).errand, Errand::no_route);
}

TEST(Crossing, CrowdsFromBothSidesTakeTurnsAndAllArrive) {
  for_seeds(amount(skips_slow_tests() ? 3 : 25, 1000), [](Random& random) {
    constexpr int width = 16;
    const int height = random.pick(std::array{1, 2, 3, 9});
    const int row = random.below(height);
    const MapLink ladder{{width - 1, row}, {width + 1, row}, random.uniform(0, 4), "ladder", true};
    const Map map = two_floors(width, height, {ladder});
    Traffic traffic;
    agents::TrafficScratch scratch;
    const int each_side = random.between(1, std::min(3 * height, 12));
    for (int i = 0; i < each_side; ++i) {
      const Cell place{4 + i / height * 2, i % height};
      for (const int x : {place.x, 2 * width - place.x}) {
        const int id = traffic.add(centre_of({x, place.y}), 0.4, 3);
        traffic.send(id, centre_of({x < width ? x + width + 1 : x - width - 1, place.y}), 0.3);
      }
    }
    const double seconds = 15 + 2 * each_side * (ladder.cost / 3 + 2);
    for (int tick = 0;
         tick < seconds * ticks_per_second && std::ranges::any_of(traffic.walkers(), is_under_way); ++tick) {
      traffic.step(map, scratch);
      // In a corridor of one cell, nobody could pass those who have arrived.
      const auto arrived = std::ranges::find(traffic.walkers(), Errand::arrived, &Walker::errand);
      if (height == 1 && arrived != traffic.walkers().end()) traffic.remove(arrived->id);
      ASSERT_LE(std::ranges::count_if(traffic.walkers(), &Walker::is_on_link), 1);
      for (const Walker& one : traffic.walkers()) {
        for (const Walker& other : traffic.walkers())
          ASSERT_TRUE(one.id == other.id || distance(one.position, other.position) > 0.79);
      }
    }
    EXPECT_EQ(std::ranges::count(traffic.walkers(), Errand::arrived, &Walker::errand),
              std::ssize(traffic.walkers()))
        << height << " high, for " << ladder.cost;
  });
}

/// Until nobody is under way, or a minute is up. It checks that no two overlap.
double seconds_to_settle(Traffic& traffic, const Map& map) {
  agents::TrafficScratch scratch;
  int ticks = 0;
  for (; ticks < 60 * ticks_per_second && std::ranges::any_of(traffic.walkers(), is_under_way); ++ticks) {
    traffic.step(map, scratch);
    for (const Walker& one : traffic.walkers()) {
      const auto touches = [&one](const Walker& other) {
        return one.id != other.id && distance(one.position, other.position) < 0.79;
      };
      if (std::ranges::any_of(traffic.walkers(), touches)) return HUGE_VAL;
    }
  }
  return static_cast<double>(ticks) / ticks_per_second;
}

/// In two columns at the left, each bound for the same place at the right.
Traffic crowd_across(const Map& map) {
  Traffic traffic;
  for (int i = 0; i < 2 * map.height(); ++i) {
    const Cell place{i % 2, i / 2};
    traffic.send(traffic.add(centre_of(place), 0.4, 3), centre_of({map.width() - 3 + 2 * place.x, place.y}),
                 0.3);
  }
  return traffic;
}

TEST(Crossing, ACrowdSharesTwoLinksAndWalksRatherThanQueueForAShortcut) {
  const auto seconds_on = [](const Map& map) {
    Traffic traffic = crowd_across(map);
    return seconds_to_settle(traffic, map);
  };
  const MapLink near{{9, 3}, {11, 3}, 6};
  const MapLink far{{9, 0}, {11, 0}, 9};
  EXPECT_LT(seconds_on(two_floors(10, 8, {near, far})), 0.8 * seconds_on(two_floors(10, 8, {near})));
  Map room(30, 10);
  const double on_foot = seconds_on(room);
  room.set_links({{{5, 5}, {23, 5}, 12}});
  EXPECT_LT(seconds_on(room), 1.3 * on_foot);
}

TEST(Crossing, OneWhomThePlayerBlocksTakesAnotherLinkEvenIfItMustGoBack) {
  const MapLink blocked{{2, 0}, {4, 0}, 1, "stairs", true};
  Map map = Map::from_rows({"...#.......", "...#######.", "...#######.", "...#......."});
  map.set_links({blocked, {{2, 3}, {4, 3}, 9, "lift"}});
  Traffic traffic;
  agents::TrafficScratch scratch;
  const int id = traffic.add({0, 0}, 0.4, 3);
  traffic.send(id, {9, 0});
  while (traffic.walker(id).position.x < 4) traffic.step(map, scratch);
  traffic.set_yielding(traffic.add({7, 0}, 0.4, 3), false);
  EXPECT_LT(seconds_to_settle(traffic, map), 15);
}

TEST(Crossing, NobodyIsPutOnALandingThatIsTaken) {
  for (const bool both_ways : {false, true}) {
    Map map = Map::from_rows({".....###.....", ".....#.#.....", ".....###....."});
    map.set_links({{{4, 1}, {6, 1}, 0.5, "jump", both_ways}, {{6, 1}, {8, 1}, 4, "jump", both_ways}});
    Traffic traffic = crowd_across(map);
    EXPECT_LT(seconds_to_settle(traffic, map), 30);
  }
}

TEST(Crossing, AWaiterKnowsWhoIsOnTheLinkAndALinkThatGoesLetsBothGo) {
  Map map = two_floors(5, 1, {{{4, 0}, {6, 0}, 30, "lift"}});
  Traffic traffic;
  agents::TrafficScratch scratch;
  const int first = traffic.add({3, 0}, 0.4, 3);
  const int second = traffic.add({0, 0}, 0.4, 3);
  for (const int id : {first, second}) traffic.send(id, {10, 0});
  for (int tick = 0; tick < 300; ++tick) traffic.step(map, scratch);
  EXPECT_EQ(traffic.walker(second).velocity, Vec2());
  EXPECT_EQ(traffic.holder_of(second), &traffic.walker(first));
  map.paint({6, 0}, wall);
  traffic.step(map, scratch);
  for (const Walker& walker : traffic.walkers()) {
    EXPECT_FALSE(walker.is_on_link());
    EXPECT_EQ(walker.errand, Errand::no_route);
  }
}

TEST(Crossing, APlayerWhoWalksIntoALinkTakesItOnce) {
  const Map map = two_floors(4, 1, {{{3, 0}, {8, 0}, 1, "stairs", true}});
  Traffic traffic;
  agents::TrafficScratch scratch;
  const int id = traffic.add({0, 0}, 0.4, 3);
  traffic.set_yielding(id, false);
  std::size_t crossings = 0;
  for (int tick = 0; tick < 300; ++tick) {
    traffic.steer(id, {3, 0});
    traffic.step(map, scratch);
    crossings += scratch.landed.size();
  }
  EXPECT_EQ(crossings, 1);
  EXPECT_EQ(cell_at(traffic.walker(id).position), Cell(8, 0));
}

}  // namespace
}  // namespace sandpit::test::crossing
