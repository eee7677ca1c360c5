#include "sandpit/core/grid/generators.hpp"
#include "tests/agents/trials.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

/// The tests, with which the rules were tuned, start at 1.
constexpr int first_fresh_seed = 7001;

Names row_for(const test::TrialKind& kind) {
  const int seeds = is_quick() ? 1 : 100;
  int finished = 0;
  test::TrialResult mean;
  test::TrialResult worst;
  for (int seed = first_fresh_seed; seed < first_fresh_seed + seeds; ++seed) {
    Random random(seed);
    test::Trial trial = kind.make(random);
    const test::TrialResult result = test::run_trial(trial);
    finished += result.latecomers == 0 ? 1 : 0;
    mean.seconds += result.seconds / seeds;
    mean.reversals_a_minute += result.reversals_a_minute / seeds;
    worst.seconds = std::max(worst.seconds, result.seconds);
    worst.worst_overlap = std::max(worst.worst_overlap, result.worst_overlap);
  }
  std::string name = kind.name;
  std::ranges::replace(name, '_', ' ');
  return {name,
          cat(finished, " of ", seeds),
          fixed_text(mean.seconds, 1),
          fixed_text(worst.seconds, 1),
          fixed_text(100 * worst.worst_overlap, 2) + "%",
          fixed_text(mean.reversals_a_minute, 1)};
}

/// Each is sent to a new place nearby whenever it has arrived. All ask for a route on the first tick.
Names roaming_row(int count, int side) {
  constexpr int farthest_errand = 30;
  const int ticks = is_quick() ? 10 : 1200;
  const Map map = generate_map({.width = side, .height = side});
  Random random(1);
  agents::Traffic traffic;
  std::vector<Cell> floor;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (map.is_open({x, y})) floor.push_back({x, y});
    }
  }
  random.shuffle(floor);
  for (int i = 0; i < count; ++i) traffic.add(centre_of(floor[i]), 0.4, 3);
  const auto stray = [&random] { return random.between(-farthest_errand, farthest_errand); };
  agents::TrafficScratch scratch;
  double total = 0;
  double worst = 0;
  double moving = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    for (const agents::Walker& walker : traffic.walkers()) {
      moving += walker.is_moving() ? 100.0 / count / ticks : 0;
      if (walker.errand != agents::Errand::under_way)
        traffic.send(walker.id, centre_of(cell_at(walker.position) + Cell{stray(), stray()}));
    }
    const Stopwatch watch;
    traffic.step(map, scratch);
    total += watch.seconds();
    worst = std::max(worst, watch.seconds());
  }
  return {cat(count),
          cat(side, " x ", side),
          fixed_text(moving, 0) + "%",
          fixed_text(total * 1000 / ticks, 2),
          fixed_text(worst * 1000, 2),
          fixed_text(total * 1e9 / ticks / count, 0)};
}

}  // namespace

void traffic() {
  print_table("Walkers that roam room maps, on one core",
              {{"Walkers", "Map", "Moving", "Mean ms a tick", "Worst", "ns a walker"},
               roaming_row(2000, 256),
               roaming_row(20'000, 810)});
  std::vector<Names> rows{
      {"Trial", "All arrived", "Mean s", "Longest s", "Worst overlap", "Reversals a minute"}};
  for (const test::TrialKind& kind : test::trial_kinds()) rows.push_back(row_for(kind));
  print_table("Deadlock trials", rows);
}

}  // namespace sandpit::bench
