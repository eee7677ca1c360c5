#include <libtcod/fov.h>

#include "sandpit/core/grid/generators.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/openness.hpp"
#include "sandpit/core/terrain/visibility.hpp"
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

}  // namespace sandpit::bench
