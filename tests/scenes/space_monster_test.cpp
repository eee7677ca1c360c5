#include "scenes/space_monster/space_monster.hpp"

#include <set>

#include "tests/scenes/monster_players.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace scenes::space_monster;

const State& state_of(const sim::Timeline& line) {
  return static_cast<const sim::WorldOf<Scene>&>(line.world()).state();
}
void send(sim::Timeline& line, const std::string& json) { line.append(event_of(line.world().info(), json)); }

TEST(SpaceMonster, ABotOfAnyPackCanBeSaved) {
  using scenes::space_monster::Appetite;
  for (int pack = -1; pack < scenes::space_monster::most_packs; ++pack) {
    crowd::Agents bots;
    bots.add({}, {}, Appetite{1'000'000, sim::max_players - 1, pack, 3}.tag());
    EXPECT_TRUE(bots.is_sound()) << pack;
    EXPECT_EQ(Appetite::of(bots.tag[0]).pack, pack);
  }
}

TEST(SpaceMonster, MatterIsConstantAsBotsAreBornAndStarve) {
  SKIP_UNDER_SANITIZERS();
  double starved = 0;
  for (int seed = 1; seed <= 50; ++seed) {
    const char* drive = seed % 25 == 0 ? "continuum" : seed % 10 == 0 ? "vector-map" : "flock";
    sim::Timeline line(document_of("space-monster",
                                   {{"swarm", drive},
                                    {"wave_time", 8},
                                    {"width", 50},
                                    {"height", 40},
                                    {"dots", 200},
                                    {"starve_time", 2},
                                    {"bot_speed", 9}},
                                   seed),
                       {}, 0);
    const auto counted = [&line] {
      const State& state = state_of(line);
      int sum = state.reserve + state.bots.size() + static_cast<int>(state.dots.size());
      for (const Monster& monster : state.monsters) sum += monster.mass;
      for (const Bait& bait : state.baits) sum += bait.mass;
      return sum;
    };
    const int matter = counted();
    double born = 0;
    for (int tick = 0; tick < amount(1800, 14'400); ++tick) {
      if (tick == 900) send(line, R"({"type":"steer","direction":[0,0]})");  // So that it is surely bitten.
      if (tick == 700) send(line, R"({"type":"bait"})");
      if (seed % 3 == 0 && tick % 400 == 100) send(line, R"({"type":"join","player":5})");
      if (seed % 3 == 0 && tick % 400 == 300) send(line, R"({"type":"leave","player":5})");
      const double bots = metric(line, "bots");
      const int next_id = state_of(line).bots.next_id;
      line.step();
      ASSERT_EQ(counted(), matter) << "seed " << seed;
      ASSERT_EQ(metric(line, "matter"), matter);
      const int gained = state_of(line).bots.next_id - next_id;
      born += gained;
      starved += bots + gained - metric(line, "bots");
    }
    EXPECT_GT(born, 0) << "seed " << seed;
  }
  EXPECT_GT(starved, 0);  // In some games, packs breed and keep them all.
}

TEST(SpaceMonster, TheAutopilotsGameLastsOneToThreeMinutes) {
  SKIP_UNDER_SANITIZERS();
  std::vector<sim::Tick> lengths;
  for (int seed = 1; seed <= amount(5, 51); ++seed) {
    sim::Timeline line(document_of("space-monster", {}, seed), {}, 0);
    while (metric(line, "over") == 0 && line.tick() < 20'000) line.step();
    EXPECT_EQ(metric(line, "over"), 1);
    EXPECT_GT(metric(line, "score"), 100);
    lengths.push_back(line.tick());
  }
  std::ranges::sort(lengths);
  EXPECT_GT(lengths[lengths.size() / 2], 3600);
  EXPECT_LT(lengths[lengths.size() / 2], 10'800);
}

TEST(SpaceMonster, BiggerIsSlower) {
  const auto travel = [](int mass) {
    sim::Timeline line(document_of("space-monster", {{"start_mass", mass}, {"bots", 0}, {"dots", 0}}));
    const Vec2 start = state_of(line).monsters[0].at;
    send(line, R"({"type":"steer","direction":[1,0]})");
    line.seek(120);
    return distance(state_of(line).monsters[0].at, start);
  };
  EXPECT_NEAR(travel(960) / travel(60), 0.5, 0.01);
}

TEST(SpaceMonster, ADashShedsMassAndScattersTheSwarm) {
  sim::Timeline line(document_of(
      "space-monster", {{"start_mass", 400}, {"dots", 0}, {"bite_time", 10}, {"monster_speed", 0}}));
  send(line, R"({"type":"steer","direction":[0,0]})");
  line.seek(720);
  const auto touching = [&line] {
    const State& state = state_of(line);
    int count = 0;
    for (int i = 0; i < state.bots.size(); ++i)
      count += distance(state.bots.position(i), state.monsters[0].at) < 7 ? 1 : 0;
    return count;
  };
  const double mass = metric(line, "mass");
  ASSERT_GT(touching(), 30);
  send(line, R"({"type":"dash"})");
  send(line, R"({"type":"dash"})");  // Not ready yet.
  EXPECT_EQ(metric(line, "mass"), mass - std::ceil(mass * 0.08));
  line.seek(750);
  EXPECT_LT(touching(), 5);
}

TEST(SpaceMonster, TheAutopilotLastsOverTwiceAsLongAsAnyCircler) {
  SKIP_UNDER_SANITIZERS();
  const auto median_seconds = [](const monster::Player& player) {
    std::vector<double> seconds;
    for (int seed = 1; seed <= amount(5, 41); ++seed)
      seconds.push_back(monster::play(document_of("space-monster", {}, seed), player).seconds);
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
  };
  const double autopilot = median_seconds(monster::planning());
  for (const monster::Player& circler : {monster::circling_pointer(2), monster::circling_pointer(6),
                                         monster::circling_pointer(12), monster::orbiting(34)})
    EXPECT_LT(median_seconds(circler), autopilot / 2);
}

TEST(SpaceMonster, TheAutopilotIsFlankedAndCutOffBySeparatePacksWhileOthersGraze) {
  SKIP_UNDER_SANITIZERS();
  std::set<Role> roles;
  int looks = 0;
  int looks_at_one_lump = 0;
  int looks_with_a_hunter_ahead = 0;
  monster::play(document_of("space-monster"), monster::planning(), [&](Scene::ConstContext c) {
    const Monster& prey = c.state.monsters.front();
    bool is_one_ahead = false;
    for (const Pack& pack : c.state.packs) {
      if (!pack.exists()) continue;
      roles.insert(pack.role);
      is_one_ahead = is_one_ahead || (pack.is_after_prey() && dot(pack.centre - prey.at, prey.velocity) > 0);
    }
    Vec2 middle;
    for (int i = 0; i < c.state.bots.size(); ++i) middle += c.state.bots.position(i) / c.state.bots.size();
    int near = 0;
    for (int i = 0; i < c.state.bots.size(); ++i)
      near += distance(c.state.bots.position(i), middle) < 10 ? 1 : 0;
    ++looks;
    looks_at_one_lump += near > 0.8 * c.state.bots.size() ? 1 : 0;
    looks_with_a_hunter_ahead += is_one_ahead ? 1 : 0;
  });
  for (const Role role : {Role::grazing, Role::hunting, Role::flanking, Role::cutting_off})
    EXPECT_TRUE(roles.contains(role)) << name_of(role);
  EXPECT_LT(looks_at_one_lump, looks / 10);
  EXPECT_GT(looks_with_a_hunter_ahead, looks / 4);
}

TEST(SpaceMonster, BaitDrawsTheHuntersOff) {
  sim::Timeline line(document_of("space-monster", {{"start_mass", 400}, {"bite_time", 10}}));
  send(line, R"({"type":"steer","direction":[0,0]})");
  line.seek(420);
  const auto count = [&line](Role role) {
    return std::ranges::count_if(state_of(line).packs,
                                 [role](const Pack& pack) { return pack.exists() && pack.role == role; });
  };
  ASSERT_EQ(count(Role::feasting), 0);
  const double mass = metric(line, "mass");
  send(line, R"({"type":"bait"})");
  send(line, R"({"type":"bait"})");  // Not ready yet.
  EXPECT_EQ(metric(line, "mass"), mass - std::ceil(mass * 0.2));
  line.seek(430);
  EXPECT_GT(count(Role::feasting), 0);
  EXPECT_EQ(count(Role::hunting), 0);
}

TEST(SpaceMonster, ASaveInMidHuntGoesOnAlike) {
  sim::Timeline line(document_of("space-monster"));
  line.seek(1900);
  sim::Timeline again(reloaded(line.snapshot()));
  line.seek(2300);
  again.seek(2300);
  EXPECT_EQ(again.world().hash(), line.world().hash());
}

TEST(SpaceMonster, AForecastFollowsASteadyCircle) {
  constexpr double radius = 15;
  constexpr double turn = 0.7;  // Radians a second.
  const auto place_at = [](double seconds) {
    return Vec2{50, 50} + math::direction(turn * seconds) * radius;
  };
  Course course;
  constexpr int seconds_watched = 10;
  for (int tick = 0; tick < seconds_watched * sim::ticks_per_second; ++tick)
    course.observe((place_at((tick + 1) * sim::tick_seconds) - place_at(tick * sim::tick_seconds)) /
                   sim::tick_seconds);
  EXPECT_TRUE(course.is_steady());
  const Forecast forecast(place_at(seconds_watched), course, {{0, 0}, {100, 100}});
  ASSERT_GT(forecast.places.size(), 12U);
  for (int step = 0; step <= 12; ++step)
    EXPECT_LT(distance(forecast.places[step], place_at(seconds_watched + step * Forecast::interval)), 3);
}

}  // namespace
}  // namespace sandpit::test
