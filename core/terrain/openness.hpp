#pragma once

#include "sandpit/core/terrain/layer.hpp"

namespace sandpit::terrain {

/// 1 / d², where d runs from a cell's centre to the nearest wall's, and beyond the map is wall. High means
/// enclosed. Exact, in time proportional to the number of cells.
Layer openness(const Map& map);

}  // namespace sandpit::terrain
