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

/// In seconds, one after the other.
struct StrokeTimes {
  double mesh = 0;
  double query = 0;
  double tangents = 0;
};

/// The worst of a few strokes of a brush 5 cells wide. Each crosses the point at which four tiles meet.
StrokeTimes time_strokes(const nav::Mesh& mesh, nav::Search& search, const nav::Request& request) {
  constexpr int reach = 20;
  StrokeTimes worst;
  for (int middle = nav::Mesh::tile_side; middle < mesh.map().width(); middle += nav::Mesh::tile_side) {
    Map edited = mesh.map();
    for (int along = middle - reach; along < middle + reach; ++along) {
      for (int across = -2; across <= 2; ++across) edited.paint(Cell{along + across, along}, wall);
    }
    nav::Mesh after;
    search.prepare(mesh, request.radius, false);
    worst.mesh = std::max(worst.mesh, best_seconds(3, [&] { after = mesh.updated(edited); }));
    worst.query = std::max(worst.query, best_seconds(1, [&] { search.find(after, request); }));
    worst.tangents =
        std::max(worst.tangents, best_seconds(1, [&] { search.prepare(after, request.radius, false); }));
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
  constexpr double radius = 0.4;
  std::vector<Names> rows{{"Map", "Detour", "A point", "Speed", "Radius 0.4", "Speed",
                           "No landmarks: a point", "radius 0.4", "Detour's excess: mean", "worst"}};
  std::vector<Names> builds{{"Map", "Recast", "The mesh", "Polygons", "Tangents and landmarks", "MB",
                             "A stroke: the mesh", "the first query", "all tangents"}};
  Speedups for_points;
  Speedups for_discs;
  for (const Workload& work : path_workloads(true)) {
    std::optional<RecastPeer> peer;
    nav::Mesh mesh;
    nav::Search search;
    const double peer_build = best_seconds(1, [&] { peer.emplace(work.map); });
    const double build = best_seconds(1, [&] { mesh = nav::Mesh(work.map); });
    const double set_up = best_seconds(1, [&] { search.prepare(mesh, radius); });
    const std::size_t bytes = search.bytes();
    search.prepare(mesh, 0);

    const auto time = [&](std::vector<double>& lengths, double body, bool uses_landmarks) {
      return query_seconds(work, uses_landmarks ? 5 : 2, lengths, [&](Cell start, Cell goal) {
        return search.find(mesh, {centre_of(start), centre_of(goal), body, uses_landmarks}).length;
      });
    };
    std::vector<double> shortest, wide, unguided, unguided_wide, theirs;
    const double point = time(shortest, 0, true);
    const double disc = time(wide, radius, true);
    const double unguided_point = time(unguided, 0, false);
    const double unguided_disc = time(unguided_wide, radius, false);
    const double detour = query_seconds(
        work, 3, theirs, [&](Cell start, Cell goal) { return peer->length_of_path(start, goal); });
    double excess = 0;
    double worst = 0;
    for (std::size_t i = 0; i < shortest.size(); ++i) {
      check(shortest[i] > 0 && shortest[i] <= wide[i] + 1e-6 && wide[i] <= work.costs[i] * 1.001,
            "a point's path is no longer than a disc's, nor that than the grid's, on " + work.name);
      check(std::abs(shortest[i] - unguided[i]) < 1e-6 && std::abs(wide[i] - unguided_wide[i]) < 1e-2,
            "landmarks change no length on " + work.name);
      check(theirs[i] >= 0, "Detour finds every path on " + work.name);
      excess += theirs[i] / shortest[i] - 1;
      worst = std::max(worst, theirs[i] / shortest[i] - 1);
    }
    const auto micro = [](double seconds) { return fixed_text(seconds * 1e6, 1); };
    const auto milli = [](double seconds) { return fixed_text(seconds * 1e3, 1); };
    rows.push_back({work.name, micro(detour), micro(point), for_points.add(detour / point), micro(disc),
                    for_discs.add(detour / disc), micro(unguided_point), micro(unguided_disc),
                    fixed_text(100 * excess / static_cast<double>(shortest.size()), 1) + "%",
                    fixed_text(100 * worst, 1) + "%"});
    const StrokeTimes stroke = time_strokes(
        mesh, search, {centre_of(work.queries[0].first), centre_of(work.queries[0].second), radius});
    builds.push_back({work.name, milli(peer_build), milli(build), cat(mesh.polygon_count()), milli(set_up),
                      fixed_text(static_cast<double>(bytes) / 1e6, 1), milli(stroke.mesh),
                      milli(stroke.query), milli(stroke.tangents)});
  }
  rows.push_back({"Geometric mean", "", "", for_points.mean(), "", for_discs.mean(), "", "", "", ""});
  print_table("The navmesh: microseconds a query", rows);
  print_table("Building it, in milliseconds", builds);
}

}  // namespace sandpit::bench
