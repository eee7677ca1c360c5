#include <cmath>

#include "sandpit/core/nav/search.hpp"
#include "sandpit/core/path/labels.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/recast_peer.hpp"
#include "tests/bench/workloads.hpp"

namespace sandpit::bench {
namespace {

/// Of a mean query. `lengths` gets each answer.
template <class Ask>
double query_seconds(const Workload& work, int runs, std::vector<double>& lengths, Ask ask) {
  lengths.resize(work.queries.size());
  const double total = best_seconds(runs, [&] {
    for (std::size_t i = 0; i < lengths.size(); ++i)
      lengths[i] = ask(work.queries[i].first, work.queries[i].second);
  });
  return total / static_cast<double>(lengths.size());
}

/// A geometric mean.
class Speedups {
 public:
  std::string add(double ratio) {
    log_sum_ += std::log(ratio);
    ++count_;
    return text_of(ratio);
  }
  std::string mean() const { return text_of(std::exp(log_sum_ / count_)); }

 private:
  static std::string text_of(double ratio) { return fixed_text(ratio, 1) + "x"; }

  double log_sum_ = 0;
  int count_ = 0;
};

/// The worst of a few strokes of a brush 5 cells wide. Each crosses the point at which four tiles meet.
double stroke_seconds(const nav::Mesh& mesh) {
  constexpr int reach = 20;
  double worst = 0;
  for (int middle = nav::Mesh::tile_side; middle < mesh.map().width(); middle += nav::Mesh::tile_side) {
    Map edited = mesh.map();
    for (int along = middle - reach; along < middle + reach; ++along) {
      for (int across = -2; across <= 2; ++across) edited.paint(Cell{along + across, along}, wall);
    }
    worst = std::max(worst, best_seconds(3, [&] { mesh.updated(edited); }));
  }
  return worst;
}

}  // namespace

void labels() {
  std::vector<Names> rows{{"Map", "JPS+", "Labels", "Speed", "Set-up, s", "MB", "Hubs a corner"}};
  Speedups speedups;
  for (const Workload& work : path_workloads(true)) {
    path::Pathfinder finder(work.map);
    const path::Options by_labels{.algorithm = path::Algorithm::labels};
    const double set_up = best_seconds(1, [&] { finder.prepare(by_labels); });
    check(finder.labels() != nullptr, "the labels of " + work.name + " fit");
    const auto time = [&](const path::Options& options) {
      finder.prepare(options);
      std::vector<double> costs;
      const double seconds = query_seconds(
          work, 5, costs, [&](Cell start, Cell goal) { return finder.find(start, goal, options).cost; });
      check(std::ranges::equal(costs, work.costs, [](double a, double b) { return std::abs(a - b) < 1e-5; }),
            "costs on " + work.name);
      return seconds;
    };
    const double ours = time(by_labels);
    const double peer = time({.algorithm = path::Algorithm::jps_plus});
    const path::Labels& tables = *finder.labels();
    rows.push_back(
        {work.name, fixed_text(peer * 1e6, 2), fixed_text(ours * 1e6, 2), speedups.add(peer / ours),
         fixed_text(set_up, 2), fixed_text(static_cast<double>(tables.bytes()) / 1e6, 1),
         fixed_text(static_cast<double>(tables.entry_count()) / std::max(tables.corner_count(), 1), 0)});
  }
  rows.push_back({"Geometric mean", "", "", speedups.mean(), "", "", ""});
  print_table("Labels: microseconds a query, with the full path", rows);
}

void navmesh() {
  std::vector<Names> rows{
      {"Map", "Detour", "sandpit", "Speed", "Radius 0.4", "Detour's excess: mean", "worst", "failed"}};
  std::vector<Names> builds{{"Map", "Recast", "sandpit", "A stroke", "Polygons"}};
  Speedups speedups;
  for (const Workload& work : path_workloads(true)) {
    std::optional<RecastPeer> peer;
    nav::Mesh mesh;
    const double peer_build = best_seconds(1, [&] { peer.emplace(work.map); });
    const double build = best_seconds(1, [&] { mesh = nav::Mesh(work.map); });
    builds.push_back({work.name, fixed_text(peer_build * 1e3, 1), fixed_text(build * 1e3, 1),
                      fixed_text(stroke_seconds(mesh) * 1e3, 2), cat(mesh.polygon_count())});

    nav::Search search;
    const auto with_radius = [&](double radius) {
      return [&, radius](Cell start, Cell goal) {
        return search.find(mesh, {centre_of(start), centre_of(goal), radius}).length;
      };
    };
    std::vector<double> shortest, theirs, wide;
    const double ours = query_seconds(work, 3, shortest, with_radius(0));
    const double disc = query_seconds(work, 1, wide, with_radius(0.4));
    const double detour = query_seconds(
        work, 3, theirs, [&](Cell start, Cell goal) { return peer->length_of_path(start, goal); });
    double excess = 0;
    double worst = 0;
    int failed = 0;
    for (std::size_t i = 0; i < shortest.size(); ++i) {
      check(shortest[i] > 0 && shortest[i] <= wide[i] + 1e-6 && wide[i] <= work.costs[i] * 1.001,
            "a point's path is no longer than a disc's, nor that than the grid's, on " + work.name);
      failed += theirs[i] < 0 ? 1 : 0;
      if (theirs[i] < 0) continue;
      excess += theirs[i] / shortest[i] - 1;
      worst = std::max(worst, theirs[i] / shortest[i] - 1);
    }
    const double answered = std::max(static_cast<int>(shortest.size()) - failed, 1);
    rows.push_back({work.name, fixed_text(detour * 1e6, 1), fixed_text(ours * 1e6, 1),
                    speedups.add(detour / ours), fixed_text(disc * 1e6, 0),
                    fixed_text(100 * excess / answered, 1) + "%", fixed_text(100 * worst, 1) + "%",
                    cat(failed)});
  }
  rows.push_back({"Geometric mean", "", "", speedups.mean(), "", "", "", ""});
  print_table("The navmesh: microseconds a query", rows);
  print_table("Building it, in milliseconds", builds);
}

}  // namespace sandpit::bench
