#include "scenes/space_monster/space_monster.hpp"

#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace scenes::space_monster;

const State& state_of(const sim::Timeline& line) {
  return static_cast<const sim::WorldOf<Scene>&>(line.world()).state();
}
void send(sim::Timeline& line, const std::string& json) { line.append(event_of(line.world().info(), json)); }

TEST(SpaceMonster, MatterIsConstantAndBotsComeOnlyFromMonsters) {
  for (int seed = 1; seed <= 50; ++seed) {
    const char* drive = seed % 25 == 0 ? "continuum" : seed % 10 == 0 ? "vector-map" : "flock";
    sim::Timeline line(document_of("space-monster",
                                   {{"swarm", drive},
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
      return sum;
    };
    const int matter = counted();
    double born = 0;
    double starved = 0;
    for (int tick = 0; tick < amount(1800, 14'400); ++tick) {
      if (tick == 900) send(line, R"({"type":"steer","direction":[0,0]})");  // So that it is surely bitten.
      if (seed % 3 == 0 && tick % 400 == 100) send(line, R"({"type":"join","player":5})");
      if (seed % 3 == 0 && tick % 400 == 300) send(line, R"({"type":"leave","player":5})");
      const double bots = metric(line, "bots");
      const double mass = metric(line, "mass");
      line.step();
      ASSERT_EQ(counted(), matter) << "seed " << seed;
      ASSERT_EQ(metric(line, "matter"), matter);
      const double gained = metric(line, "bots") - bots;
      ASSERT_LE(gained, std::max(mass - metric(line, "mass"), 0.0)) << "seed " << seed << ", tick " << tick;
      (gained > 0 ? born : starved) += std::abs(gained);
    }
    EXPECT_GT(born, 0) << "seed " << seed;
    EXPECT_GT(starved, 0) << "seed " << seed;
  }
}

TEST(SpaceMonster, TheAutopilotsGameLastsOneToThreeMinutes) {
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

}  // namespace
}  // namespace sandpit::test
