#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/path/compare.hpp"
#include "scenes/astar/astar.hpp"

namespace sandpit::scenes::astar {
namespace {

constexpr double quick_seconds = 0.1;

std::string duration_text(double seconds) {
  return seconds < 1e-3 ? fixed_text(seconds * 1e6, seconds < 1e-6 ? 2 : 1) + " µs"
                        : fixed_text(seconds * 1e3, 2) + " ms";
}

/// Labels can take long to build, and a report that follows edits must not.
struct TimedLabels {
  std::shared_ptr<const path::Labels> labels;  ///< Null if they took too long, or cannot be had.
  double seconds = 0;

  TimedLabels(Scene::ConstContext c, bool thorough) {
    const bool is_chosen = c.params.search.algorithm == path::Algorithm::labels;
    const double most_seconds = thorough ? 30 : is_chosen ? 4 : quick_seconds;
    if (c.params.search.radius > path::widest_on_cells || !c.params.search.diagonals) return;
    const Stopwatch watch;
    labels = path::Labels::build(c.map, question_of(c).options.label_bytes,
                                 [&](double /*share*/) { return watch.seconds() < most_seconds; });
    seconds = watch.seconds();
  }
};

Names row_for(Scene::ConstContext c, const path::Contender& contender, path::Pathfinder& finder,
              const TimedLabels& built, double cheapest, bool thorough) {
  const path::Algorithm planned = finder.algorithm_for(contender.options);
  const bool uses_labels = planned == path::Algorithm::labels;
  if (uses_labels && !built.labels) {
    Names row(thorough ? 4 : 5, "–");
    row[0] = contender.name + " (not built)";
    return row;
  }
  if (uses_labels) finder.use_labels(built.labels);
  const double label_seconds = uses_labels ? built.seconds : 0;
  const path::Timing timing =
      path::time_search(finder, c.state.start, c.state.goal, contender.options, thorough ? 0.1 : 0.001);
  const path::Result& result = timing.result;
  const std::string name = contender.name + (planned != contender.options.algorithm ? " (as A*)" : "");
  if (thorough) {
    return {name, duration_text(timing.seconds), cat(timing.runs),
            duration_text(label_seconds + timing.setup_seconds)};
  }
  if (result.cells.empty()) return {name, "–", "–", cat(result.expanded), duration_text(timing.seconds)};
  return {name, fixed_text(result.cost, 2), excess_text(result.cost, cheapest), cat(result.expanded),
          duration_text(timing.seconds)};
}

}  // namespace

std::string excess_text(double cost, double cheapest) {
  const double excess = cheapest > 0 ? std::round((cost / cheapest - 1) * 1e4) / 100 : 0;
  return fixed_text(excess + 0.0, 2) + "%";  // Never "-0.00".
}

sim::Table Scene::report(ConstContext c, std::string_view name) {
  const bool thorough = name == "speed-test";
  const path::Options own = question_of(c).options;
  std::vector<path::Contender> contenders = path::standard_contenders(own);
  contenders.push_back({"Your settings", own});
  sim::Table table{{"Algorithm", "Cost", "Excess", "Expanded", "Time"}};
  if (thorough) table.columns = {"Algorithm", "Time", "Runs", "Set-up"};

  path::Pathfinder finder(c.map);
  const path::Result cheapest = finder.find(c.state.start, c.state.goal, contenders[0].options);
  table.note =
      cheapest.found() ? "Excess is over the cheapest path along the grid." : path::explain(cheapest.outcome);
  const TimedLabels built(c, thorough);
  if (!built.labels && built.seconds > quick_seconds && !thorough)
    table.note += " The speed test gives labels longer to build.";
  for (const path::Contender& contender : contenders) {
    if (thorough) finder = path::Pathfinder(c.map);
    table.rows.push_back(row_for(c, contender, finder, built, cheapest.cost, thorough));
  }
  return table;
}

}  // namespace sandpit::scenes::astar
