#pragma once

#include <span>
#include <vector>

#include "sandpit/core/math/cell.hpp"

namespace sandpit {

/// The cells of a grid of that size whose centres lie inside a polygon, by the even-odd rule. They come as
/// boxes that neither overlap nor touch side by side, from the top down. The centre of cell X,Y is at X,Y,
/// and a centre on the polygon's rim counts on its top and left sides only, so that polygons that touch share
/// no cell.
std::vector<CellBox> cells_in_polygon(std::span<const Vec2> corners, Cell grid_size);

}  // namespace sandpit
