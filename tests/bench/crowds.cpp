#include <nanoflann.hpp>

#include <numeric>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/metaballs.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

using namespace crowd;

struct World {
  Ground ground;
  Agents agents;
};

/// 16 neighbours each if spread evenly; `clumped` of them stand in a hundredth of the area.
World flock_of(int count, double clumped) {
  const double radius = FlockRules().radius;
  const auto side = static_cast<int>(std::sqrt(count * math::pi * radius * radius / 16));
  World world{Ground(Map(side, side))};
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const double spread = i < clumped * count ? 0.1 : 0.999;
    world.agents.add(world.ground.bounds().centre() + noise(1, i) * (spread * side / 2),
                     math::direction(random.uniform(0, 2 * math::pi)) * 6);
  }
  Flock().step(world.agents, world.ground, {});  // Sorts them in space, which helps the peer as much as us.
  return world;
}

/// The same rules over a k-d tree that is built anew for each tick. Neighbours are summed as the tree finds
/// them, with no list and no sort, and the steering is our own code.
class NanoflannFlock {
 public:
  void step(const World& world, Agents& after, const FlockRules& rules) {
    const Agents& agents = world.agents;
    cloud_.points.resize(agents.size());
    for (int i = 0; i < agents.size(); ++i)
      cloud_.points[i] = {static_cast<float>(agents.x[i]), static_cast<float>(agents.y[i])};
    const Tree tree(2, cloud_, nanoflann::KDTreeSingleIndexAdaptorParams(32));
    const Reach reach = rules.reach();
    for (int first = 0; first < agents.size(); first += batch_size) {
      Batch batch = Batch::of(agents, {first, std::min(first + batch_size, agents.size())});
      for (int lane = 0; lane < batch.size; ++lane) {
        Adder adder{agents, reach, batch.x[lane], batch.y[lane],
                    static_cast<float>(reach.radius * reach.radius)};
        tree.findNeighbors(adder, cloud_.points[first + lane].data(), nanoflann::SearchParams(0, 0, false));
        for (int sum = 0; sum < Batch::sum_count; ++sum) batch.sums[sum][lane] = adder.sums[sum];
      }
      fly(batch, agents, after, world.ground, rules, {});
    }
  }

 private:
  struct Cloud {
    std::vector<std::array<float, 2>> points;
    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t i, std::size_t axis) const { return points[i][axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
      return false;
    }
  };
  struct Adder {
    const Agents& agents;
    Reach reach;
    int x, y;
    float limit;
    std::array<std::int64_t, Batch::sum_count> sums{};

    bool addPoint(float squared, std::uint32_t i) {
      const int dx = agents.x[i] - x;
      const int dy = agents.y[i] - y;
      const int weight = reach.push_weight(static_cast<int>(squared));
      const std::array parts{1, dx, dy, agents.vx[i], agents.vy[i], weight * dx, weight * dy};
      for (int sum = 0; sum < Batch::sum_count; ++sum) sums[sum] += parts[sum];
      return true;
    }
    float worstDist() const { return limit; }
    static bool full() { return true; }
  };
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 2>;

  Cloud cloud_;
};

/// Each agent's new state, by id.
std::vector<std::array<int, 4>> outcome(const Agents& agents) {
  std::vector<std::array<int, 4>> states(agents.size());
  for (int i = 0; i < agents.size(); ++i)
    states[agents.id[i]] = {agents.x[i], agents.y[i], agents.vx[i], agents.vy[i]};
  return states;
}

/// Of one tick from the same state. Copying that state back is not timed.
template <class Step>
double tick_seconds(const Agents& before, Agents& after, int runs, Step step) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < (is_quick() ? 1 : runs); ++run) {
    after = before;
    best = std::min(best, best_seconds(1, step));
  }
  return best;
}

std::string milliseconds(double seconds) { return fixed_text(seconds * 1e3, seconds < 0.1 ? 2 : 0); }

void compare_flocks(int count) {
  std::vector<Names> rows{{"Spread", "Neighbours", "Search", "ms a tick", "Against nanoflann"}};
  for (const double clumped : {0.0, 0.9}) {
    const World world = flock_of(count, clumped);
    const int runs = clumped > 0 ? 4 : 120;
    Agents expected;
    NanoflannFlock peer;
    const double peer_seconds =
        tick_seconds(world.agents, expected, runs / 2, [&] { peer.step(world, expected, {}); });
    Flock flock;
    const auto add_row = [&, neighbours = flock.census(world.agents, world.ground, {}).neighbours](
                             const char* name, double seconds) {
      rows.push_back({clumped > 0 ? "Clumped" : "Even",
                      fixed_text(static_cast<double>(neighbours) / count, 0), name, milliseconds(seconds),
                      fixed_text(peer_seconds / seconds, 1)});
    };
    const auto measure = [&](const char* name, Structure structure, int threads, bool simd) {
      compute::set_threads(threads);
      compute::set_simd(simd);
      Agents agents;
      add_row(name, tick_seconds(world.agents, agents, runs,
                                 [&] { flock.step(agents, world.ground, {}, {}, {structure}); }));
      check(outcome(agents) == outcome(expected), cat(name, " moves every agent as the peer does"));
    };
    add_row("nanoflann", peer_seconds);
    measure("grid, no SIMD", Structure::grid, 1, false);
    measure("grid", Structure::grid, 1, true);
    measure("grid, 2 cores", Structure::grid, 2, true);
    measure("quadtree", Structure::quadtree, 1, true);
    measure("quadtree, 2 cores", Structure::quadtree, 2, true);
  }
  print_table(cat("A whole flock tick, ", count, " agents"), rows);
}

void scale_flock(int count) {
  std::vector<Names> rows{{"Agents", "ms a tick", "ns an agent"}};
  for (const int agents_count : {count, 10 * count}) {
    const World world = flock_of(agents_count, 0);
    Flock flock;
    Agents agents;
    const double seconds =
        tick_seconds(world.agents, agents, 10, [&] { flock.step(agents, world.ground, {}); });
    rows.push_back({cat(agents_count), milliseconds(seconds), fixed_text(seconds * 1e9 / agents_count, 1)});
  }
  print_table("The grid at equal density, one core", rows);
}

void time_continuum() {
  constexpr int side = 128;
  const Ground ground(Map(side, side));
  Continuum::Goals goals;
  for (int y = 0; y < side; ++y) {
    goals[0].push_back({side - 1, y});
    goals[1].push_back({0, y});
  }
  Agents agents;
  for (int i = 0; i < 10'000; ++i)
    agents.add(ground.bounds().centre() + noise(2, i) * (side / 2.0 - 1), {}, i % 2);
  Continuum continuum;
  const int ticks = is_quick() ? 3 : 120;
  const double seconds = best_seconds(3, [&] {
    for (int tick = 0; tick < ticks; ++tick) continuum.step(agents, ground, goals, {});
  });
  check(ground.holds(agents), "the crowd stays on the map");

  const Cell centre{side / 2, side / 2};
  continuum.survey({}, ground, {{{centre}}}, {.length_weight = 1, .time_weight = 0});
  double worst = 0;
  for (const Cell cell : ground.cells_in({centre_of(centre), side})) {
    const double exact = distance(centre_of(cell), centre_of(centre));
    if (exact >= 20) worst = std::max(worst, std::abs(continuum.potential(0).at(cell) / exact - 1));
  }
  print_table("Continuum Crowds: 10,000 agents, two groups, 128x128 cells, one core",
              {{"ms a tick", "Worst potential from 20 cells out"},
               {milliseconds(seconds / ticks), fixed_text(100 * worst, 2) + "%"}});
}

void compare_metaballs() {
  std::vector<Ball> balls;
  for (int i = 0; i < (is_quick() ? 50 : 2000); ++i)
    balls.emplace_back(Vec2{48, 32} + noise(3, i % 8) * 26 + noise(4, i) * 5, 0.55);
  const Lattice lattice{{}, 0.2, {480, 320}};
  std::vector<float> expected;
  Metaballs found;
  const double everywhere = best_seconds(3, [&] { expected = metaballs_everywhere(balls, lattice); });
  const double skipping = best_seconds(20, [&] { found = metaballs(balls, lattice); });
  check(found.values == expected, "the metaballs are the same picture");
  print_table(cat("Metaballs: ", balls.size(), " in eight clumps, 480x320 samples"),
              {{"Everywhere, ms", "Quadtree, ms", "Ratio"},
               {milliseconds(everywhere), milliseconds(skipping), fixed_text(everywhere / skipping, 0)}});
}

}  // namespace

void crowds() {
  const int count = is_quick() ? 5000 : 100'000;
  compare_flocks(count);
  compute::set_threads(1);
  scale_flock(count);
  time_continuum();
  compare_metaballs();
  compute::set_threads(0);
}

}  // namespace sandpit::bench
