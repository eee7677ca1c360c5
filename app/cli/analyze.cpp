#include <thread>

#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "app/cli/progress.hpp"
#include "sandpit/core/base/compute.hpp"
#include "sandpit/core/io/grid_csv.hpp"
#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/tactics.hpp"
#include "sandpit/core/terrain/visibility.hpp"

namespace sandpit::app::cli {
namespace {

using terrain::Layer;

Layer openness(const Arguments& /*arguments*/, const Map& map) { return terrain::openness(map); }

Layer visibility(const Arguments& /*arguments*/, const Map& map) {
  Layer layer(map);
  terrain::VisibilityJob job(map, compute::threads());
  Progress progress(map.height());
  for (double share = 0; share < 1; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    share = job.collect(layer);
    progress.show(std::llround(share * map.height()));
  }
  return layer;
}

Layer sight(const Arguments& arguments, const Map& map) {
  return terrain::layer_of(map, terrain::Sight(map).cells(arguments.cell("--at", map)));
}

Layer cone(const Arguments& arguments, const Map& map) {
  const terrain::Cone shape{math::direction_degrees(arguments.number("--facing", 0, -1e6, 1e6)),
                            arguments.number("--fov", 90, 0, 360), arguments.number("--range", 0, 0, 1e6)};
  return terrain::layer_of(map, terrain::Sight(map).cone(arguments.cell("--at", map), shape));
}

Layer influence(const Arguments& arguments, const Map& map) {
  const terrain::Spread usual;
  const terrain::Spread spread{arguments.number("--decay", usual.decay, 0, 1000),
                               arguments.number("--growth", usual.growth, 0, 1)};
  const std::int64_t steps = arguments.integer("--steps", 1, 0, 1'000'000'000);
  const Cell source = arguments.cell("--at", map);
  Layer layer(map);
  layer[source] = map.is_open(source) ? 1 : 0;
  terrain::Spreader spreader;
  Progress progress(steps);
  for (std::int64_t step = 1; step <= steps; ++step) {
    spreader.step(map, layer, spread);
    progress.show(step);
  }
  return layer;
}

Layer cover(const Arguments& arguments, const Map& map) {
  return terrain::cover(terrain::Sight(map), arguments.cell("--at", map));
}

Layer chokepoints(const Arguments& arguments, const Map& map) {
  return terrain::chokepoints(map, static_cast<int>(arguments.integer("--width", 3, 1, Map::max_side)));
}

struct Analysis {
  std::string name;
  Layer (*make)(const Arguments&, const Map&);
  Names options;
};

std::vector<Analysis> analyses() {
  return {{"openness", openness},
          {"visibility", visibility},
          {"sight", sight, {"--at"}},
          {"cone", cone, {"--at", "--facing", "--fov", "--range"}},
          {"influence", influence, {"--at", "--steps", "--decay", "--growth"}},
          {"cover", cover, {"--at"}},
          {"chokepoints", chokepoints, {"--width"}}};
}

int analyze(const Arguments& arguments, const sim::Catalog& catalog) {
  const Analysis analysis = analyses()[arguments.choice("--layer", names_of(analyses()))];
  for (const auto& [option, values] : arguments.given) {
    const bool used =
        option == "MAP" || option == "--layer" || std::ranges::count(analysis.options, option) > 0;
    if (!used) log::warning(cat(option, " has no effect on the layer ", analysis.name));
  }
  const Layer layer = analysis.make(arguments, load_map(catalog, arguments, "MAP"));
  print(io::grid_csv(layer.values, layer.width));
  return done;
}

}  // namespace

Command analyze_command() {
  return {
      "analyze",
      "Print a terrain analysis layer as CSV, with one row for each row of the map. Walls are 0.",
      {{"MAP", "", "A map file, or a built-in map's name.", true},
       {"--layer", "NAME", "The layer to compute: " + join(names_of(analyses())) + ".", true},
       {"--at", "X,Y", "The cell of the viewer (sight, cone), the source (influence) or the threat (cover)."},
       {"--facing", "DEG",
        "The direction of the vision cone, in degrees: 0 is right, and 90 is down. Default: 0."},
       {"--fov", "DEG", "The full width of the vision cone, in degrees. Default: 90."},
       {"--range", "CELLS", "How far the vision cone reaches. Default: no limit."},
       {"--steps", "N", "How many steps the influence spreads for. Default: 1."},
       {"--decay", "D",
        "How fast influence fades with distance: by a factor of exp(-D) for each cell. Default: 0.05."},
       {"--growth", "G",
        "How far a cell's influence moves toward its strongest neighbour's in one step, from 0 to 1. "
        "Default: 0.15."},
       {"--width", "CELLS", "The widest passage that counts as a chokepoint. Default: 3."}},
      analyze,
      true};
}

}  // namespace sandpit::app::cli
