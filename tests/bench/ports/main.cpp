// Three workloads on one core, for tools/bench-web.sh to time in a native build and in the browser's. Each
// line has a name, seconds, and a result that must be the same in both.
#include <hwy/targets.h>

#include <cstdio>
#include <limits>

#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/bt/mind.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/math/random.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"

namespace sandpit {
namespace {

/// The fastest of a few runs. The first ones also let a JavaScript engine finish optimising.
template <class Work>
void report(const char* name, const Work& work) {
  double best = std::numeric_limits<double>::infinity();
  std::string result;
  for (int run = 0; run < 7; ++run) {
    const Stopwatch watch;
    result = work();
    best = std::min(best, watch.seconds());
  }
  std::puts(cat(name, "\t", best, "\t", result).c_str());
}

void time_astar() {
  const Map map = generate_map({.width = 512, .height = 512});
  path::Pathfinder finder(map);
  report("A*: 200 paths in 512 x 512 rooms", [&] {
    Random random(1);
    const auto any_cell = [&] { return Cell{random.below(512), random.below(512)}; };
    double total = 0;
    for (int found = 0; found < 200;) {
      const std::array ends{any_cell(), any_cell()};
      if (!map.is_open(ends[0]) || !map.is_open(ends[1])) continue;
      total += finder.find(ends[0], ends[1], {}).cost;
      ++found;
    }
    return cat(total);
  });
}

void time_trees() {
  const bt::Node failing{
      .type = "Sequence",
      .children = {{.type = "AlwaysSuccess"}, {.type = "Inverter", .children = {{.type = "AlwaysSuccess"}}}}};
  bt::Node root{.type = "ReactiveFallback", .children = std::vector(8, failing)};
  root.children.push_back({.type = "Wait", .params = {{"seconds", 0.1}}});
  bt::Keys shared_keys;
  const bt::Source source{root};
  const bt::Library library = bt::Library::standard();
  const bt::Tree tree = bt::compile(source, library, shared_keys);
  report("Trees: 1,000 agents with 34 nodes, 300 ticks", [&] {
    std::vector minds(1000, bt::Mind(tree));
    int successes = 0;
    for (bt::Surroundings now; now.tick < 300; ++now.tick) {
      for (bt::Mind& mind : minds) successes += bt::tick(tree, mind, now) == bt::Status::success ? 1 : 0;
    }
    return cat(successes);
  });
}

void time_flock() {
  const sim::Catalog& catalog = scenes::catalog();
  const sim::Document document = catalog.preset(catalog.scene("swarm"), "100k");
  report("The flock: 100,000 boids, 20 ticks", [&] {
    sim::Timeline timeline(document, {}, 0);
    timeline.seek(20);
    return hex_text(timeline.world().hash());
  });
}

}  // namespace
}  // namespace sandpit

int main() {
  sandpit::compute::set_threads(1);
  hwy::DisableTargets(HWY_AVX2 | HWY_AVX3 | HWY_AVX3_DL);  // A browser's vectors have 128 bits.
  sandpit::time_astar();
  sandpit::time_trees();
  sandpit::time_flock();
}
