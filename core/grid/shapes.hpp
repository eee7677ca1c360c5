#pragma once

#include <vector>

#include "sandpit/core/base/map.hpp"

/// The cells that the drawing tools cover, ready for Map::paint.
namespace sandpit {

/// A round brush, `size` cells wide, swept from one cell to the other. It leaves no gap, even at size 1.
std::vector<Run> stroke_runs(Cell from, Cell to, int size);
std::vector<Run> rectangle_runs(Cell corner, Cell opposite, bool filled);
/// The cells of `seed`'s terrain that it reaches by straight steps.
std::vector<Run> flood_runs(const Map& map, Cell seed);

}  // namespace sandpit
