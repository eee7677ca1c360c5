#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/path/compare.hpp"
#include "scenes/astar/structures.hpp"

namespace sandpit::scenes::astar {
namespace {

std::string duration_text(double seconds) {
  return seconds < 1e-3 ? fixed_text(seconds * 1e6, 1) + " µs" : fixed_text(seconds * 1e3, 2) + " ms";
}

/// Labels can take long to build, and a report must not. Returns false if it has none to give the finder.
bool give_labels(Scene::ConstContext c, path::Pathfinder& finder, bool thorough) {
  const double most_seconds = thorough ? 20 : 0.1;
  if (finder.labels()) return true;
  if (c.params.search.radius > widest_for_labels) return false;
  const LabelAnswer* ready = thorough ? nullptr : label_answer(c, false);
  const Stopwatch watch;
  const auto has_time = [&](double /*share*/) { return watch.seconds() < most_seconds; };
  const auto labels = ready != nullptr
                          ? ready->labels
                          : path::Labels::build(c.map, question_of(c).options.label_bytes, has_time);
  if (labels) finder.use_labels(labels);
  return labels != nullptr;
}

Names row_for(Scene::ConstContext c, const path::Contender& contender, path::Pathfinder& finder,
              double cheapest, bool thorough) {
  const path::Algorithm planned =
      path::plan_search(contender.options, finder.grid().has_costs()).options.algorithm;
  const Stopwatch set_up;
  if (planned == path::Algorithm::labels && !give_labels(c, finder, thorough)) {
    Names row(thorough ? 4 : 5, "–");
    row[0] = contender.name + " (not built)";
    return row;
  }
  const double label_seconds = set_up.seconds();
  const path::Timing timing =
      path::time_search(finder, c.state.start, c.state.goal, contender.options, thorough ? 0.1 : 0.001);
  const path::Result& result = timing.result;
  const std::string name = contender.name + (planned != contender.options.algorithm ? " (as A*)" : "");
  if (thorough) {
    return {name, duration_text(timing.seconds), cat(timing.runs),
            duration_text(label_seconds + timing.setup_seconds)};
  }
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
  for (const path::Contender& contender : contenders) {
    if (thorough) finder = path::Pathfinder(c.map);
    table.rows.push_back(row_for(c, contender, finder, cheapest.cost, thorough));
  }
  return table;
}

}  // namespace sandpit::scenes::astar
