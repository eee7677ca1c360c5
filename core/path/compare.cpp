#include "sandpit/core/path/compare.hpp"

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::path {

Timing time_search(Pathfinder& finder, Cell start, Cell goal, const Options& options, double budget_seconds) {
  constexpr double longest_interruption = 0.05;  // Seconds, as is the next.
  constexpr double shortest_batch = 0.002;       // A browser's clock moves in steps of 0.1 to 1 ms.
  constexpr int fewest_batches = 3;
  Timing timing;
  Stopwatch watch;
  finder.prepare(options);
  timing.setup_seconds = watch.seconds();
  watch.restart();
  int batches = 0;
  do {
    const Stopwatch batch;
    int runs = 0;
    // The clock is read ever more rarely, so that reading it is no part of the time.
    do {
      const int more = std::max(runs, 1);
      for (int i = 0; i < more; ++i) timing.result = finder.find(start, goal, options);
      runs += more;
    } while (batch.seconds() < shortest_batch);
    const double each = batch.seconds() / runs;
    timing.seconds = batches == 0 ? each : std::min(timing.seconds, each);
    timing.runs += runs;
    ++batches;
  } while (watch.seconds() < budget_seconds ||
           (batches < fewest_batches && timing.seconds < longest_interruption));
  return timing;
}

std::vector<Contender> standard_contenders(const Options& rules) {
  std::vector<Contender> contenders{{"A*", {}},
                                    {"A*, no pruning", {.prune_symmetry = false}},
                                    {"A*, sorted buckets", {.open_list = OpenList::sorted_buckets}},
                                    {"A*, heap", {.open_list = OpenList::heap}},
                                    {"A*, 8 landmarks", {.landmarks = 8}},
                                    {"Dijkstra", {.algorithm = Algorithm::dijkstra}},
                                    {"JPS", {.algorithm = Algorithm::jps}},
                                    {"JPS+", {.algorithm = Algorithm::jps_plus}},
                                    {"Labels", {.algorithm = Algorithm::labels}},
                                    {"Theta*", {.algorithm = Algorithm::theta}},
                                    {"Navmesh", {.algorithm = Algorithm::navmesh}}};
  for (Contender& contender : contenders) {
    contender.options.diagonals = rules.diagonals;
    contender.options.nearest = rules.nearest;
    contender.options.radius = rules.radius;
    contender.options.costs = rules.costs;
    contender.options.barred_links = rules.barred_links;
  }
  return contenders;
}

}  // namespace sandpit::path
