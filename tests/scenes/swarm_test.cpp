#include "scenes/swarm/swarm.hpp"

#include <set>

#include "sandpit/core/base/compute.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {
namespace {

using namespace scenes::swarm;

sim::Timeline swarm_on_seed(const char* preset, int seed, const Value::Object& params,
                            std::size_t budget = 0) {
  sim::Document document = catalog().preset(catalog().scene("swarm"), preset);
  document.setup.seed = seed;
  for (const auto& [name, value] : params)
    document.setup.params[index_of_param(document.scene->info.params, name)] = value;
  return sim::Timeline(document, {}, budget);
}

sim::Timeline swarm(const char* preset, Random& random, const Value::Object& params = {},
                    std::size_t budget = 0) {
  return swarm_on_seed(preset, random.below(1000), params, budget);
}

const State& state_of(const sim::Timeline& line) {
  return static_cast<const sim::WorldOf<Scene>&>(line.world()).state();
}
void send(sim::Timeline& line, const std::string& json) { line.append(event_of(line.world().info(), json)); }
void play(sim::Timeline& line, double seconds) {
  line.seek(line.tick() + std::llround(seconds * sim::ticks_per_second));
}

/// On the doors layout at 72x48: agents in the doorway, or loaded ants only, as a mean over some seconds.
struct Traffic {
  double near = 0, far = 0;
};
Traffic traffic(sim::Timeline& line, int seconds, bool loaded_only) {
  Traffic seen;
  for (int sample = 0; sample < seconds * 10; ++sample) {
    play(line, 0.1);
    const Agents& agents = state_of(line).agents;
    for (int i = 0; i < agents.size(); ++i) {
      if (std::abs(agents.position(i).x - 35.5) > 1 || (loaded_only && !Colony::carries(agents.tag[i])))
        continue;
      (agents.cell(i).y > 15 ? seen.near : seen.far) += 0.1 / seconds;
    }
  }
  return seen;
}

TEST(Swarm, OneHashForEveryStructureThreadCountAndSimd) {
  for (const char* preset : {"clustered", "flock", "vicsek", "vector-map", "pheromones", "continuum"}) {
    std::set<std::uint64_t> hashes;
    std::set<double> checks;
    for (const auto& [structure, threads, simd] :
         {std::tuple{"grid", 1, true}, {"grid", 2, false}, {"quadtree", 2, true}, {"brute", 3, true}}) {
      compute::set_threads(threads);
      compute::set_simd(simd);
      Random random(1);
      sim::Timeline line =
          swarm(preset, random,
                {{"neighbours", structure}, {"agents", preset[0] == 'f' ? 9000 : 2500}, {"width", 80}});
      line.seek(6);
      hashes.insert(line.world().hash());
      checks.insert(metric(line, "pair_checks"));
    }
    EXPECT_EQ(hashes.size(), 1U) << preset;
    const bool has_neighbours = std::set<std::string>{"clustered", "flock", "vicsek"}.contains(preset);
    EXPECT_EQ(checks.size(), has_neighbours ? 3U : 1U) << preset;
  }
  compute::set_threads(0);
}

TEST(Swarm, NobodyEndsATickInAWall) {
  for (const char* preset : {"flock", "vicsek", "vector-map", "pheromones", "continuum"}) {
    for_seeds(amount(2, 40), [preset](Random& random) {
      sim::Timeline line =
          swarm(preset, random, {{"agents", 200}, {"width", 30}, {"height", 30}, {"speed", 20}});
      const auto place = [&random] { return cat("[", random.below(30), ",", random.below(30), "]"); };
      for (int tick = 0; tick < 300; ++tick) {
        line.step();
        if (tick % 20 == 0)
          send(line, cat(R"({"type":"stroke","from":)", place(), R"(,"to":)", place(), "}"));
        if (tick % 30 == 0) send(line, cat(R"({"type":"obstacle","seconds":1,"at":)", place(), "}"));
        if (tick % 40 == 0) send(line, cat(R"({"type":"attract","at":)", place(), "}"));
        const State& state = state_of(line);
        ASSERT_EQ(state.agents.size(), 200);
        for (int i = 0; i < 200; ++i) {
          const Cell cell = cell_at(state.agents.position(i));
          ASSERT_TRUE(line.world().map().is_open(cell)) << preset << " at tick " << tick;
          for (const Passing& obstacle : state.obstacles)
            ASSERT_FALSE(obstacle.disc.contains(centre_of(cell)));
        }
      }
    });
  }
}

TEST(Swarm, ABlockedEntranceLosesNobody) {
  SKIP_UNDER_SANITIZERS();
  Random random(1);
  sim::Timeline line = swarm("counterflow", random, {{"agents", 100}, {"width", 30}, {"height", 20}});
  for (int x = 0; x < 4; ++x) send(line, cat(R"({"type":"stroke","from":[)", x, R"(,0],"to":[)", x, ",19]}"));
  play(line, 15);
  EXPECT_GT(metric(line, "arrived"), 10);
  EXPECT_EQ(metric(line, "agents"), 100);
}

TEST(Swarm, AlignmentRisesFromDisorder) {
  SKIP_UNDER_SANITIZERS();
  // About one run in seven stays under 0.6, so beyond the first seeds that bound is on the mean.
  constexpr int seeds_bounded_alone = 3;
  const int seeds = amount(6, 50);
  int runs = 0;
  double with_rule = 0;
  double without = 0;
  for_seeds(seeds, [&](Random& random) {
    const auto best_alignment = [&random](double weight) {
      sim::Timeline line = swarm("flock", random,
                                 {{"layout", "open"},
                                  {"predator", false},
                                  {"roost", 0},
                                  {"radius", 2},
                                  {"cohesion", 1},
                                  {"agents", 400},
                                  {"width", 40},
                                  {"height", 40},
                                  {"alignment", weight}});
      EXPECT_LT(metric(line, "alignment"), 0.15);
      double best = 0;
      for (int second = 0; second < 30; ++second) {
        play(line, 1);
        best = std::max(best, metric(line, "alignment"));
      }
      return best;
    };
    const double aligned = best_alignment(1);
    const double control = best_alignment(0);
    if (++runs <= seeds_bounded_alone) {
      EXPECT_GT(aligned, 0.6);
    }
    EXPECT_LT(control, 0.4);
    with_rule += aligned / seeds;
    without += control / seeds;
  });
  EXPECT_GT(with_rule, 0.6);
  EXPECT_LT(without, 0.25);
}

TEST(Swarm, TheLargePresetStartsWithSixteenNeighboursAndRewindsWithinItsBudget) {
  constexpr std::size_t budget = 16 << 20;
  Random random(1);
  sim::Timeline line = swarm("100k", random, {}, budget);
  EXPECT_EQ(metric(line, "agents"), 100'000);
  EXPECT_NEAR(metric(line, "mean_neighbours"), 16, 0.5);
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 12; ++tick) {
    line.seek(tick);
    line.mark();
    hashes.push_back(line.world().hash());
    EXPECT_LE(line.keyframes().bytes(), budget);
  }
  line.seek(3);
  EXPECT_EQ(line.world().hash(), hashes[3]);
}

/// How many times as many pair checks the grid makes as the quadtree, which is in use.
double saving_of_quadtree(sim::Timeline& line) {
  const double quadtree = metric(line, "pair_checks");
  send(line, R"({"type":"set","name":"neighbours","value":"grid"})");
  line.step();
  return metric(line, "pair_checks") / quadtree;
}

TEST(Swarm, TheQuadtreeOutdoesTheGridInACluster) {
  Random random(1);
  sim::Timeline line = swarm("clustered", random,
                             {{"agents", 3000},
                              {"width", 96},
                              {"height", 64},
                              {"clumped", 0.9},
                              {"separation", 1},
                              {"alignment", 0.3},
                              {"cohesion", 2},
                              {"speed", 2},
                              {"leaf_capacity", 48}});
  play(line, 2);
  EXPECT_GT(saving_of_quadtree(line), 4);
}

TEST(Swarm, TheClusteredPresetFormsSeveralClustersThatFavourTheQuadtree) {
  SKIP_UNDER_SANITIZERS();
  Random random(1);
  sim::Timeline line = swarm("clustered", random);
  play(line, 10);
  EXPECT_GT(metric(line, "mean_neighbours"), 500);
  EXPECT_LT(metric(line, "mean_neighbours"), metric(line, "agents") / 2);
  EXPECT_GT(saving_of_quadtree(line), 3);
}

TEST(Swarm, APileShowsItsCountUnlessItWouldLastForHours) {
  for (const auto& [preset, label] : {std::pair{"two-doors", "food"}, {"pheromones", "food: 4000"}}) {
    Random random(1);
    sim::Timeline line = swarm(preset, random);
    std::set<std::string> labels;
    for (const sim::Layer& layer : line.world().draw({}, line.scratch()).layers) {
      for (const auto& drawn : layer.labels) labels.insert(drawn.text);
    }
    EXPECT_EQ(labels, (std::set<std::string>{"nest", label}));
  }
}

TEST(Swarm, TheVectorMapCutsOverlapsAndAlignsNeighbours) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(2, 40), [](Random& random) {
    const auto run = [&random](Value::Object params) {
      params.emplace_back("roost", 0);  // It would steer the blind alike, too.
      sim::Timeline line = swarm("vector-map", random, params);
      play(line, 5);
      std::pair<double, double> overlaps_and_order;
      for (int sample = 0; sample < 10; ++sample) {
        play(line, 0.3);
        overlaps_and_order.first += metric(line, "overlaps");
      }
      const Agents& agents = state_of(line).agents;
      double pairs = 0;
      for (int a = 0; a < agents.size(); ++a) {
        for (int b = 0; b < a; ++b) {
          if (distance(agents.position(a), agents.position(b)) > 2) continue;
          overlaps_and_order.second +=
              (dot(unit_or(agents.velocity(a)), unit_or(agents.velocity(b))) - overlaps_and_order.second) /
              ++pairs;
        }
      }
      return overlaps_and_order;
    };
    const auto with_field = run({});
    const auto blind = run({{"avoidance", 0}, {"following", 0}, {"gathering", 0}});
    EXPECT_LT(with_field.first, run({{"avoidance", 0}}).first / 4);
    EXPECT_LT(with_field.first, blind.first / 2);
    EXPECT_GT(with_field.second, blind.second + 0.4);
  });
}

sim::Timeline with_trail_through_near_door(Random& random) {
  sim::Timeline line = swarm("two-doors", random);
  play(line, 60);
  const Traffic before = traffic(line, 5, true);
  EXPECT_GT(before.near, 4 * before.far + 2);
  return line;
}

TEST(Swarm, ANewTrailTakesOverFromOneThatIsBlockedForGood) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(2, 40), [](Random& random) {
    sim::Timeline line = with_trail_through_near_door(random);
    const auto old_trail = [&line] {
      float strongest = 0;
      for (int y = 21; y < 27; ++y)
        strongest =
            std::max(strongest, std::get<Foraging>(state_of(line).model).colony.scent(Colony::food, {32, y}));
      return strongest;
    };
    const float scent = old_trail();
    send(line, R"({"type":"rectangle","from":[35,18],"to":[36,30]})");
    play(line, 120);
    const double delivered = metric(line, "delivered");
    EXPECT_GT(traffic(line, 10, true).far, 1.5);
    EXPECT_GT(metric(line, "delivered"), delivered + 50);
    EXPECT_LT(old_trail(), scent / 2);
  });
}

TEST(Swarm, ATrailThatIsBlockedBrieflyIsTakenUpAgain) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(2, 40), [](Random& random) {
    sim::Timeline line = with_trail_through_near_door(random);
    send(line, R"({"type":"obstacle","at":[35.5,23.5],"radius":4,"seconds":4})");
    EXPECT_EQ(traffic(line, 3, true).near, 0);
    play(line, 3);
    const Traffic after = traffic(line, 10, true);
    EXPECT_GT(after.near, 4 * after.far + 2);
  });
}

TEST(Swarm, LanesFormInCounterflow) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(1, 20), [](Random& random) {
    sim::Timeline line = swarm("counterflow", random);
    // 0 when each row holds both groups equally, and 1 when it holds one.
    const auto lane_order = [&line] {
      std::array<std::array<double, 2>, 32> rows{};
      const Agents& agents = state_of(line).agents;
      for (int i = 0; i < agents.size(); ++i)
        rows[agents.cell(i).y][agents.tag[i]] += std::abs(agents.cell(i).x - 40) < 25 ? 1 : 0;
      double order = 0;
      for (const auto& [right, left] : rows)
        order += std::pow((right - left) / std::max(right + left, 1.0), 2) / rows.size();
      return order;
    };
    EXPECT_LT(lane_order(), 0.15);
    play(line, 25);
    EXPECT_GT(lane_order(), 0.5);
    EXPECT_GT(metric(line, "arrived"), 800);
    EXPECT_LT(metric(line, "overlaps"), 20);
  });
}

TEST(Swarm, ACrowdTakesTheFarDoorWhenTheNearOneJams) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(1, 20), [](Random& random) {
    const auto at_doors = [&random](int agents) {
      sim::Timeline line = swarm("bottleneck", random, {{"agents", agents}});
      return traffic(line, 20, false);
    };
    const Traffic few = at_doors(40);
    EXPECT_LT(few.far, few.near / 10);
    const Traffic many = at_doors(900);
    EXPECT_GT(many.far, many.near / 5);
  });
}

/// A metric's mean over the next few seconds.
double mean_over(sim::Timeline& line, int seconds, const char* name) {
  double sum = 0;
  for (int sample = 0; sample < 2 * seconds; ++sample) {
    play(line, 0.5);
    sum += metric(line, name);
  }
  return sum / (2 * seconds);
}

TEST(Swarm, AVortexFormsWhereFourGroupsMeet) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(1, 20), [](Random& random) {
    sim::Timeline line = swarm("vortex", random);
    play(line, 8);
    EXPECT_GT(mean_over(line, 10, "rotation"), 0.3);
    EXPECT_GT(metric(line, "arrived"), 100);
  });
}

TEST(Swarm, KeepingRightFormsTheVortexWhereChanceWouldPickOpposedSides) {
  SKIP_UNDER_SANITIZERS();
  const auto rotation = [](Value::Object params) {
    params.insert(params.end(), {{"agents", 200}, {"oncoming_weight", 6}});
    sim::Timeline line = swarm_on_seed("vortex", 81001, params);
    play(line, 7);
    return mean_over(line, 2, "rotation");
  };
  EXPECT_LT(rotation({{"keep_right", 0}}), 0.15);
  EXPECT_GT(rotation({}), 0.3);
}

TEST(Swarm, ACrossingIsMadeInStripesAndCarriesNobodyOff) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(1, 20), [](Random& random) {
    sim::Timeline line = swarm("crossing", random);
    EXPECT_LT(metric(line, "lane_order"), 0.15);
    play(line, 8);
    EXPECT_GT(mean_over(line, 6, "lane_order"), 0.6);
    const Agents& agents = state_of(line).agents;
    for (int i = 0; i < agents.size(); ++i) {
      const Vec2 out = agents.position(i) - line.world().map().bounds().centre();
      ASSERT_LT(std::abs(agents.tag[i] == 0 ? out.y : out.x), 16) << "a stream is 22 cells wide";
    }
  });
}

TEST(Swarm, ARoostKeepsAFlockOffTheWalls) {
  SKIP_UNDER_SANITIZERS();
  for_seeds(amount(1, 20), [](Random& random) {
    sim::Timeline line = swarm("flock", random);
    play(line, 5);
    const Bounds inland = line.world().map().bounds().grown(-3);
    int at_edge = 0;
    for (int second = 0; second < 10; ++second) {
      play(line, 1);
      const Agents& agents = state_of(line).agents;
      for (int i = 0; i < agents.size(); ++i) at_edge += inland.contains(agents.position(i)) ? 0 : 1;
    }
    EXPECT_LT(at_edge / (10 * metric(line, "agents")), 0.04) << "that strip is 15% of the world";
  });
}

TEST(Swarm, NoiseUndoesTheOrderOfAWrappingFlock) {
  for_seeds(amount(2, 40), [](Random& random) {
    const auto order_at = [&random](double noise) {
      sim::Timeline line(document_of("swarm",
                                     {{"wrap", true},
                                      {"layout", "open"},
                                      {"width", 16},
                                      {"height", 16},
                                      {"agents", 200},
                                      {"alignment", 5},
                                      {"separation", 0},
                                      {"cohesion", 0},
                                      {"noise", noise}},
                                     random.below(1000)));
      play(line, 8);
      return mean_over(line, 3, "alignment");
    };
    EXPECT_GT(order_at(0.05), 0.85);
    EXPECT_LT(order_at(0.6), 0.2);
  });
}

TEST(Swarm, InEveryModelAgentsCrossAnEdgeOnlyWhileItWraps) {
  for (const char* model : {"flock", "vicsek", "vector-map", "pheromones", "continuum"}) {
    sim::Timeline line(document_of(
        "swarm", {{"model", model}, {"agents", 60}, {"width", 20}, {"height", 20}, {"wrap", true}}));
    const auto crossings = [&line] {
      int count = 0;
      for (int tick = 0; tick < 240; ++tick) {
        const Agents before = state_of(line).agents;
        line.step();
        const Agents& after = state_of(line).agents;
        for (int i = 0; i < after.size(); ++i) {
          const Vec2 moved = after.position(i) - before.position(before.index_of(after.id[i]));
          EXPECT_TRUE(line.world().map().is_open(after.cell(i)));
          count += length(moved) > 1 && length(Period{{20, 20}}.short_way(moved)) < 0.5 ? 1 : 0;
        }
      }
      return count;
    };
    EXPECT_GT(crossings(), 10) << model;
    send(line, R"({"type":"set","name":"wrap","value":false})");
    EXPECT_EQ(crossings(), 0) << model;
  }
}

TEST(Swarm, OneHashForEveryStructureOnAWorldThatWraps) {
  std::set<std::uint64_t> hashes;
  for (const char* structure : {"grid", "quadtree", "brute"}) {
    Random random(1);
    sim::Timeline line =
        swarm("flock", random,
              {{"neighbours", structure}, {"wrap", true}, {"noise", 0.1}, {"agents", 300}, {"width", 30}});
    line.seek(60);
    hashes.insert(line.world().hash());
  }
  EXPECT_EQ(hashes.size(), 1U);
}

sim::Timeline corridor(Value::Object params) {
  params.insert(params.end(), {{"model", "continuum"},
                               {"flows", "one-way"},
                               {"layout", "open"},
                               {"width", 20},
                               {"height", 10},
                               {"speed", 4}});
  return sim::Timeline(document_of("swarm", params));
}

TEST(Swarm, TravelTimeIsTheWayOverTheSpeed) {
  // A lap is 20 cells. From the middle of the entrance to the goal is 17.
  for (const auto& [wrap, cells] : {std::pair{true, 20.0}, {false, 17.0}}) {
    sim::Timeline line =
        corridor({{"agents", 30}, {"wrap", wrap}, {"foresight", 0}, {"min_density", 3}, {"max_density", 4}});
    EXPECT_TRUE(std::isnan(metric(line, "travel_time")));
    play(line, 30);
    EXPECT_NEAR(metric(line, "travel_time"), cells / 4, 0.1);
    EXPECT_NEAR(metric(line, "arrived"), 30 * 30 * 4 / cells, 15);
    EXPECT_NEAR(metric(line, "mean_speed"), 4, 0.05);
  }
}

TEST(Swarm, TripsOutlastAddingRemovingAndSaving) {
  sim::Timeline line = corridor({{"agents", 30}, {"inflow", 3}});
  play(line, 3);
  send(line, R"({"type":"remove","at":[8,5]})");
  send(line, R"({"type":"add","at":[15,5],"count":4})");
  sim::Timeline copy(reloaded(line.snapshot()));
  play(line, 4);
  copy.seek(line.tick());
  EXPECT_EQ(copy.world().hash(), line.world().hash());
  EXPECT_GT(metric(copy, "travel_time"), 1);
}

TEST(Swarm, NewcomersKeepTheirRateUntilTheEntranceIsFull) {
  sim::Timeline line = corridor({{"agents", 0}, {"inflow", 2.5}, {"reenter", false}});
  play(line, 10);
  EXPECT_EQ(metric(line, "agents") + metric(line, "arrived"), 25);
  send(line, R"({"type":"rectangle","from":[2,0],"to":[2,9]})");
  play(line, 20);
  EXPECT_EQ(metric(line, "agents"), 20);
}

}  // namespace
}  // namespace sandpit::test
