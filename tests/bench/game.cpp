#include <numeric>

#include "app/editor/model/engine.hpp"
#include "app/render/camera.hpp"
#include "sandpit/core/base/compute.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {

void game() {
  const sim::Catalog catalog = scenes::catalog();
  const sim::Document document = catalog.preset(catalog.scene("space-monster"), "horde");
  std::vector<Names> rows{{"View", "Fewest bots", "Mean ms", "Worst ms in a hundred"}};
  compute::set_threads(1);
  for (const bool follows : {true, false}) {
    app::editor::Engine engine(document, sim::default_keyframe_budget);
    app::render::Camera camera{.size = {1920, 1080}};
    sim::View view;
    for (const sim::LayerSpec& layer : document.scene->info.layers) view.layers.push_back(layer.shown);
    std::vector<double> times;
    double fewest = std::numeric_limits<double>::infinity();
    for (int tick = 0; tick < (is_quick() ? 3 : 1800); ++tick) {
      const Stopwatch watch;
      engine.step_by(1);
      const app::editor::Frame frame = engine.frame(view);
      times.push_back(watch.seconds() * 1e3);
      follows ? camera.frame(frame.picture) : camera.fit(frame.picture.bounds, 0);
      view.visible = camera.visible();
      view.points_per_cell = camera.zoom;
      fewest = std::min(fewest, frame.metrics[document.scene->info.metric_index("bots")]);
    }
    std::ranges::sort(times);
    rows.push_back(
        {follows ? "Following the monster" : "The whole arena", cat(fewest),
         fixed_text(std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()), 1),
         fixed_text(times[times.size() * 99 / 100], 1)});
  }
  compute::set_threads(0);
  print_table(
      "Space Monster's horde at 1920x1080, one core: a tick, its keyframes and its picture, with metaballs",
      rows);
}

}  // namespace sandpit::bench
