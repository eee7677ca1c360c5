#include "sandpit/core/path/compare.hpp"

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::path {

Timing time_search(Pathfinder& finder, Cell start, Cell goal, const Options& options, double budget_seconds) {
  constexpr double longest_interruption = 0.05;  // Seconds.
  Timing timing;
  Stopwatch watch;
  finder.prepare(options);
  timing.setup_seconds = watch.seconds();
  watch.restart();
  do {
    const Stopwatch run;
    timing.result = finder.find(start, goal, options);
    timing.seconds = timing.runs++ == 0 ? run.seconds() : std::min(timing.seconds, run.seconds());
  } while (watch.seconds() < budget_seconds || (timing.runs < 3 && timing.seconds < longest_interruption));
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
  }
  return contenders;
}

}  // namespace sandpit::path
