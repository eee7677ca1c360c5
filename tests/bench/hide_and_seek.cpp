#include "sandpit/core/sim/timeline.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {

void hide_and_seek() {
  const int seeds = is_quick() ? 2 : 200;
  sim::Document document = sim::Document::of(scenes::catalog().scene("hide-and-seek"));
  const sim::SceneInfo& info = document.scene->info;
  std::vector<Names> rows{
      {"Hider", "Sealed", "Hider wins", "Longest stuck", "Longest match", "Times real time"}};
  for (const bool builds : {true, false}) {
    document.setup.params[index_of_param(info.params, "hider_builds")] = builds;
    double sealed = 0;
    double won = 0;
    double stuck = 0;
    double ticks = 0;
    sim::Tick longest = 0;
    const Stopwatch watch;
    for (int seed = 1; seed <= seeds; ++seed) {
      document.setup.seed = seed;
      sim::Timeline line(document, {}, 0);
      const auto metric = [&](const char* name) { return line.world().metric(name, line.scratch()); };
      while (metric("over") == 0) line.step();
      sealed += metric("sealed");
      won += metric("hider_won");
      stuck = std::max(stuck, metric("longest_stuck"));
      ticks += static_cast<double>(line.tick());
      longest = std::max(longest, line.tick());
    }
    rows.push_back({builds ? "Builds" : "Only hides", fixed_text(100 * sealed / seeds, 1) + "%",
                    fixed_text(100 * won / seeds, 1) + "%", fixed_text(stuck, 1) + " s",
                    cat(longest, " ticks"), fixed_text(ticks * sim::tick_seconds / watch.seconds(), 0)});
  }
  print_table(cat("Hide-and-seek over ", seeds, " generated arenas"), rows);
}

}  // namespace sandpit::bench
