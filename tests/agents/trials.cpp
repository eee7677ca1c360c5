#include "tests/agents/trials.hpp"

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::test {
namespace {

constexpr int ticks_per_second = 60;

void send_new(Trial& trial, Vec2 from, Vec2 to, double radius, double speed) {
  trial.traffic.send(trial.traffic.add(from, radius, speed), to);
}

/// Each crosses to the opposite side. All are alike, so that nothing but the rules breaks the symmetry.
Trial circle(Random& random, int count) {
  const double radius = random.uniform(0.3, 0.5);
  const double speed = random.uniform(2, 4);
  const double ring = std::max(random.uniform(4, 8), count * radius * 0.45);
  const int side = 2 * static_cast<int>(ring) + 7;
  const Vec2 middle{side / 2.0 - 0.5, side / 2.0 - 0.5};
  const double turn = random.chance(0.5) ? 0 : random.uniform(0, 360);
  Trial trial{Map(side, side), {}, count > 10 ? 120.0 : 30.0};
  for (int i = 0; i < count; ++i) {
    const Vec2 spoke = math::direction_degrees(turn + 360.0 * i / count) * ring;
    send_new(trial, middle + spoke, middle - spoke, radius, speed);
  }
  return trial;
}

/// Two rooms, each 10 by 14, and a passage between them.
Map two_rooms(int passage_length, int passage_width) {
  Map map(20 + passage_length, 14);
  for (int y = 0; y < map.height(); ++y) {
    if (y >= 6 && y < 6 + passage_width) continue;
    for (int x = 10; x < 10 + passage_length; ++x) map.paint({x, y}, wall);
  }
  return map;
}

Trial swap_rooms(Random& random, int each_way, int passage_length, int passage_width) {
  Trial trial{two_rooms(passage_length, passage_width), {}, 120};
  const double radius = random.uniform(0.3, 0.5);
  const double speed = random.uniform(2, 4);
  std::vector<Vec2> places;
  for (int y = 1; y < 13; y += 2) {
    for (int x = 1; x < 8; x += 2) places.push_back(centre_of({x, y}));
  }
  const auto mirrored = [&trial](Vec2 place) { return Vec2{trial.map.width() - 1 - place.x, place.y}; };
  random.shuffle(places);
  for (int i = 0; i < each_way; ++i) {
    const Vec2 goal = places[each_way + i];
    send_new(trial, places[i], mirrored(goal), radius, speed);
    send_new(trial, mirrored(places[i]), goal, radius, speed);
  }
  return trial;
}

/// One stands in a blind alley, short of the other's goal.
Trial blind_alley(Random& random) {
  const int length = random.between(4, 12);
  Trial trial{two_rooms(length, 1).resized(10 + length, 14), {}, 60};
  const double radius = random.uniform(0.3, 0.5);
  const Vec2 stand{random.uniform(10, 8 + length), 6};
  send_new(trial, stand, stand, radius, 3);
  send_new(trial, {2, random.uniform(1, 12)}, {9.0 + length, 6}, radius, 3);
  return trial;
}

Trial mixed_in_rooms(Random& random) {
  Trial trial{generate_map({.width = 64, .height = 48, .seed = random.next()}), {}, 300};
  std::vector<agents::Body> starts;
  std::vector<agents::Body> goals;
  const auto free_place = [&](std::vector<agents::Body>& taken, double radius) {
    for (;;) {
      const Vec2 at{random.uniform(0, trial.map.width() - 1), random.uniform(0, trial.map.height() - 1)};
      const auto touches = [&](const auto& other) {
        return distance(at, other.position) < radius + other.radius;
      };
      if (depth_in_wall(trial.map, at, radius) > 0 || std::ranges::any_of(taken, touches)) continue;
      return taken.emplace_back(agents::Body{.position = at, .radius = radius}).position;
    }
  };
  for (int i = 0; i < 200; ++i) {
    const double radius = random.pick(std::array{0.25, 0.3, 0.4, 0.4, 0.5, 0.6, 0.8});
    const Vec2 start = free_place(starts, radius);
    const Vec2 goal = free_place(goals, radius);
    send_new(trial, start, goal, radius, random.uniform(2, 4));
  }
  return trial;
}

double worst_overlap(agents::Walkers::const_iterator walker, agents::Walkers::const_iterator end) {
  double worst = 0;
  for (auto other = walker + 1; other != end; ++other) {
    const double radii = walker->radius + other->radius;
    if (std::abs(walker->position.x - other->position.x) >= radii) continue;
    worst = std::max(worst, 1 - distance(walker->position, other->position) / radii);
  }
  return worst;
}

}  // namespace

const std::vector<TrialKind>& trial_kinds() {
  static const std::vector<TrialKind> kinds{
      {"four_crossing", [](Random& random) { return circle(random, 4); }},
      {"circle_of_8", [](Random& random) { return circle(random, 8); }},
      {"circle_of_100", [](Random& random) { return circle(random, 100); }, true},
      {"ten_each_way_through_a_door", [](Random& random) { return swap_rooms(random, 10, 1, 2); }},
      {"two_in_a_narrow_corridor",
       [](Random& random) { return swap_rooms(random, 1, random.between(4, 30), 1); }},
      {"five_each_way_in_a_narrow_corridor", [](Random& random) { return swap_rooms(random, 5, 8, 1); }},
      {"blind_alley", blind_alley},
      {"200_mixed_in_rooms", mixed_in_rooms, true}};
  return kinds;
}

double depth_in_wall(const Map& map, Vec2 at, double radius) {
  const int reach = static_cast<int>(radius) + 1;
  const Cell own = cell_at(at);
  double depth = 0;
  for (int y = own.y - reach; y <= own.y + reach; ++y) {
    for (int x = own.x - reach; x <= own.x + reach; ++x) {
      const Vec2 outside{std::max(std::abs(at.x - x) - 0.5, 0.0), std::max(std::abs(at.y - y) - 0.5, 0.0)};
      if (!map.is_open({x, y})) depth = std::max(depth, radius - length(outside));
    }
  }
  return depth;
}

TrialResult run_trial(Trial& trial, const agents::TrafficSettings& settings) {
  constexpr double a_pace = 0.3;  // Cells a second.
  const agents::Walkers& walkers = trial.traffic.walkers();
  agents::TrafficScratch scratch;
  TrialResult result{.latecomers = static_cast<int>(walkers.size())};
  std::vector<Vec2> last_velocities(walkers.size());
  double walker_minutes = 0;
  int reversals = 0;
  for (int tick = 1; tick <= trial.seconds * ticks_per_second && result.latecomers > 0; ++tick) {
    trial.traffic.step(trial.map, scratch, settings);
    result.seconds = static_cast<double>(tick) / ticks_per_second;
    result.latecomers = 0;
    for (auto walker = walkers.begin(); walker != walkers.end(); ++walker) {
      result.latecomers += walker->errand != agents::Errand::arrived ? 1 : 0;
      result.worst_overlap = std::max(result.worst_overlap, worst_overlap(walker, walkers.end()));
      result.deepest_in_wall =
          std::max(result.deepest_in_wall, depth_in_wall(trial.map, walker->position, walker->radius));
      const Vec2 last = std::exchange(last_velocities[walker - walkers.begin()], walker->velocity);
      const bool is_at_a_pace = std::min(length(last), length(walker->velocity)) > a_pace;
      reversals += is_at_a_pace && dot(last, walker->velocity) < 0 ? 1 : 0;
    }
    walker_minutes += result.latecomers / (60.0 * ticks_per_second);
  }
  result.reversals_a_minute = reversals / walker_minutes;
  return result;
}

}  // namespace sandpit::test
