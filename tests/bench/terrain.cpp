#include <libtcod/fov.h>

#include <numeric>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/sim/timeline.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/visibility.hpp"
#include "scenes/scenes.hpp"
#include "tests/bench/bench.hpp"

namespace sandpit::bench {
namespace {

/// It only casts; counting the cells that it lit would cost it more again.
double libtcod_seconds(const Map& map) {
  const std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)> grid(TCOD_map_new(map.width(), map.height()),
                                                            TCOD_map_delete);
  std::vector<Cell> open;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      TCOD_map_set_properties(grid.get(), cell.x, cell.y, map.is_open(cell), map.is_open(cell));
      if (map.is_open(cell)) open.push_back(cell);
    }
  }
  return best_seconds(2, [&] {
    for (const Cell cell : open)
      check(TCOD_map_compute_fov(grid.get(), cell.x, cell.y, 0, false, FOV_SHADOW) == TCOD_E_OK,
            "libtcod casts");
  });
}

void all_pairs() {
  const int side = is_quick() ? 48 : 256;
  const auto ours = [](const Map& map) {
    return best_seconds(3, [&] { check(terrain::visibility(map).peak() > 1, "cells see each other"); });
  };
  std::vector<Names> rows{{"Map", "sandpit", "libtcod FOV_SHADOW", "Speed"}};
  for (const int room : {6, 12, 24}) {
    const Map map = generate_map({.width = side, .height = side, .room_size = room});
    const double seconds = ours(map);
    const double peer = libtcod_seconds(map);
    rows.push_back({cat("Rooms from ", room, " cells"), fixed_text(seconds, 3), fixed_text(peer, 3),
                    fixed_text(peer / seconds, 1) + "x"});
  }
  rows.push_back({"Empty", fixed_text(ours(Map(side, side)), 3), "", ""});
  rows.push_back(
      {"0.1% walls",
       fixed_text(
           ours(generate_map({.kind = Generator::scatter, .width = side, .height = side, .density = 0.001})),
           3),
       "", ""});
  print_table(cat("All-pairs visibility on ", side, " x ", side, ", in seconds"), rows);
}

void large_layers() {
  const int side = is_quick() ? 128 : 1024;
  std::vector<Names> rows{{"Map", "Openness", "Influence step", "Two-team step"}};
  for (const Generator kind : {Generator::rooms, Generator::caves, Generator::scatter}) {
    const Map map = generate_map({.kind = kind, .width = side, .height = side});
    terrain::Layer layer;
    Names row{generator_names[static_cast<int>(kind)],
              fixed_text(best_seconds(9, [&] { layer = terrain::openness(map); }) * 1e3, 1)};
    terrain::Spreader spreader;
    for (const bool two_teams : {false, true})
      row.push_back(fixed_text(
          best_seconds(20, [&] { spreader.step(map, layer, {.two_teams = two_teams}); }) * 1e3, 1));
    rows.push_back(row);
  }
  print_table(cat("Layers on ", side, " x ", side, ", in milliseconds"), rows);
}

}  // namespace

void layers() {
  all_pairs();
  large_layers();
}

void tag() {
  const int seeds = is_quick() ? 2 : 200;
  constexpr sim::Tick limit = 3600;
  const sim::Catalog catalog = scenes::catalog();
  const std::vector<Value> enemies{Value::Object{{"belief", false}}, Value::Object{{"heading_bias", 0}},
                                   Value::Object()};
  std::vector<Names> rows{{"Map", "Patrol only", "Belief", "Belief with heading"}};
  for (const char* map : {"village", "corridors", "pillars"}) {
    rows.push_back({map});
    for (const Value& enemy : enemies) {
      sim::Document document = sim::Document::of(catalog.scene("terrain"));
      Warnings none;
      read_params(document.scene->info.params, enemy, document.setup.params, none);
      document.setup.map = catalog.builtin_map(map);
      std::vector<double> times;
      for (int seed = 1; seed <= seeds; ++seed) {
        document.setup.seed = seed;
        sim::Timeline line(document, {}, 0);
        line.seek(limit);
        const double caught_tick = line.world().metrics(line.scratch())[1];
        if (caught_tick >= 0) times.push_back(caught_tick * sim::tick_seconds);
      }
      const auto caught = static_cast<double>(times.size());
      rows.back().push_back(
          cat(fixed_text(100 * caught / seeds, 1), "% in ",
              fixed_text(std::accumulate(times.begin(), times.end(), 0.0) / std::max(caught, 1.0), 1), " s"));
    }
  }
  print_table(cat("Tag: players caught within a minute, and their mean time, over ", seeds, " seeds"), rows);
}

}  // namespace sandpit::bench
