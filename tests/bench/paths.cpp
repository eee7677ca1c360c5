#include <cmath>

#include "sandpit/core/path/pathfinder.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/path_peers.hpp"
#include "tests/bench/workloads.hpp"
#include "tests/support/allocations.hpp"

namespace sandpit::bench {
namespace {

struct Contender {
  std::string name;
  std::function<Search(const Map&)> make;
  bool exact = true;
  int runs = 2;
};

Contender ours(std::string name, const path::Options& options) {
  const auto make = [options](const Map& map) -> Search {
    auto finder = std::make_shared<path::Pathfinder>(map);
    finder->prepare(options);
    return [finder, options](Cell start, Cell goal) { return finder->find(start, goal, options).cost; };
  };
  return {std::move(name), make};
}

struct Measure {
  double query_seconds;
  double setup_seconds;
};

Measure measure(const Contender& contender, const Workload& work) {
  Search search;
  const double setup = best_seconds(2, [&] { search = contender.make(work.map); });
  const double total = best_seconds(contender.runs, [&] {
    for (std::size_t i = 0; i < work.queries.size(); ++i) {
      const double cost = search(work.queries[i].first, work.queries[i].second);
      if (contender.exact && std::abs(cost - work.costs[i]) > 1e-5)
        check(false, contender.name + " on " + work.name);
    }
  });
  return {total / static_cast<double>(work.queries.size()), setup};
}

void print_memory(const std::vector<Workload>& workloads) {
  std::vector<Names> rows{{"Map", "Bytes a cell", "Allocations a query"}};
  for (const Workload& work : workloads) {
    path::Pathfinder finder(work.map);
    for (const auto& [start, goal] : work.queries) finder.find(start, goal);
    const std::size_t before = test::allocations();
    for (const auto& [start, goal] : work.queries) finder.find(start, goal);
    const double each =
        static_cast<double>(test::allocations() - before) / static_cast<double>(work.queries.size());
    rows.push_back(
        {work.name,
         fixed_text(static_cast<double>(finder.bytes()) / static_cast<double>(work.map.cell_count()), 1),
         cat(each)});
  }
  print_table("A*: memory", rows);
}

}  // namespace

void paths() {
  const std::vector<Workload> workloads = path_workloads();
  const std::vector<Contender> contenders{
      {"Boost.Graph", [](const Map& map) { return boost_search(map, false); }},
      {"Boost.Graph, ties broken", [](const Map& map) { return boost_search(map, true); }},
      {"Textbook A*", textbook_search},
      {"libtcod", libtcod_search, false, 1},
      ours("A*, heap, no pruning", {.open_list = path::OpenList::heap, .prune_symmetry = false}),
      ours("A*, no pruning", {.prune_symmetry = false}),
      ours("A*", {}),
      ours("A*, 8 landmarks", {.landmarks = 8}),
      ours("JPS", {.algorithm = path::Algorithm::jps}),
      ours("JPS+", {.algorithm = path::Algorithm::jps_plus})};

  std::vector<Names> times{{"Search"}};
  for (const Contender& contender : contenders) times.push_back({contender.name});
  std::vector<Names> setups = times;
  std::vector<double> log_speedups(contenders.size());
  for (const Workload& work : workloads) {
    std::vector<Measure> measures;
    measures.reserve(contenders.size());
    for (const Contender& contender : contenders) measures.push_back(measure(contender, work));
    const double boost = std::min(measures[0].query_seconds, measures[1].query_seconds);
    times[0].push_back(work.name);
    setups[0].push_back(work.name);
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      times[i + 1].push_back(fixed_text(measures[i].query_seconds * 1e6, 1));
      setups[i + 1].push_back(fixed_text(measures[i].setup_seconds * 1e3, 1));
      log_speedups[i] += std::log(boost / measures[i].query_seconds) / static_cast<double>(workloads.size());
    }
  }
  times[0].emplace_back("Speed");
  for (std::size_t i = 0; i < contenders.size(); ++i)
    times[i + 1].push_back(fixed_text(std::exp(log_speedups[i]), 1) + "x");
  print_table(
      "Microseconds a query, and the geometric mean of the speed against the faster Boost.Graph on each map",
      times);
  print_table("Set-up, in milliseconds", setups);
  print_memory(workloads);
}

}  // namespace sandpit::bench
