#include <numeric>

#include "sandpit/core/edit/history.hpp"
#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/path/pathfinder.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

template <class Work>
Names row(std::string name, int count, Work work) {
  std::vector<double> seconds(is_quick() ? 3 : count);
  for (double& taken : seconds) taken = best_seconds(1, work);
  const double mean =
      std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size());
  return {std::move(name), fixed_text(mean * 1e3, 3), fixed_text(std::ranges::max(seconds) * 1e3, 3)};
}

}  // namespace

void timeline() {
  constexpr int side = 1024;
  sim::Document document = sim::Document::of(scenes::catalog().scene("astar"));
  document.setup.map = generate_map({.width = side, .height = side, .room_size = 12, .corridor_width = 3});
  sim::Timeline line(document);
  sim::History history(line);
  path::Pathfinder finder(document.setup.map);
  Random random(1);
  const sim::View view{.visible = document.setup.map.bounds(), .points_per_cell = 0.6};
  const auto back_and_draw = [&] {
    line.seek(line.tick() - 1);
    check(!line.world().draw(view, line.scratch()).notices.empty(), "the scene is drawn");
  };

  std::vector<Names> rows{{"Action", "Mean", "Worst"}};
  line.seek(10);
  rows.push_back(row("Paint one cell: undo step, keyframe and neighbour masks", 1000, [&] {
    const Cell cell{random.below(side), random.below(side)};
    history.edit(sim::command("paint", {{"cells", Value::Array{value_of(cell)}}}));
    finder.set_map(line.world().map());
  }));
  line.seek(3000);
  line.world().draw(view, line.scratch());
  rows.push_back(row("Step back while the agent walks", 1000, [&] { line.seek(line.tick() - 1); }));
  rows.push_back(row("The same, and draw the whole map", 200, back_and_draw));
  history.edit(sim::set_command("watch", true));
  history.edit(sim::set_command("expansions_per_tick", 100));
  line.seek(line.tick() + 1000);
  line.world().draw(view, line.scratch());
  rows.push_back(row("Step a watched search back by 100 expansions, and draw", 200, back_and_draw));
  print_table("The A* scene on 1024 x 1024 rooms, in milliseconds", rows);
}

}  // namespace sandpit::bench
