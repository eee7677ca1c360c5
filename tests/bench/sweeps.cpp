#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/lab/sweep.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {

void sweeps() {
  const sim::Catalog catalog = scenes::catalog();
  std::vector<Names> rows{{"Scene", "Runs", "Ticks", "One core, s", "Two cores, s", "Ratio"}};
  for (const auto& [scene, seeds, ticks] :
       {std::tuple{"hide-and-seek", 60, 9000}, {"swarm", 60, 300}, {"mingle", 20'000, 5}}) {
    const lab::Experiment experiment{
        .scene = sim::Document::of(catalog.scene(scene)), .seeds = is_quick() ? 2 : seeds, .ticks = ticks};
    std::array<double, 2> seconds{};
    std::array<std::vector<std::uint64_t>, 2> hashes;
    for (const int i : {0, 1}) {
      compute::set_threads(i + 1);
      seconds[i] = best_seconds(3, [&] {
        lab::run_sweep(experiment, [&](const lab::Row& row) { hashes[i].push_back(row.hash); });
      });
    }
    check(hashes[0] == hashes[1], "the rows do not depend on the threads");
    rows.push_back({scene, cat(experiment.seeds), cat(ticks), fixed_text(seconds[0], 2),
                    fixed_text(seconds[1], 2), fixed_text(seconds[0] / seconds[1], 2)});
  }
  compute::set_threads(0);
  print_table("Sweeps", rows);
}

}  // namespace sandpit::bench
