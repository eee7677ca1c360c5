#pragma once

#include <functional>

#include "sandpit/core/math/random.hpp"
#include "sandpit/core/path/pathfinder.hpp"

/// The fleet's floors, and the choice of cells on them.
namespace sandpit::scenes::fleet {

enum class Layout : std::uint8_t { rooms, scatter, warehouse, corridor, siding };
inline const Names layout_names{"rooms", "scatter", "warehouse", "corridor", "siding"};

Map make_floor(Layout layout, int width, std::uint64_t seed);

using CellTest = std::function<bool(Cell)>;

/// An open cell that passes, in the smallest square round `centre` that has one.
std::optional<Cell> nearest_that(const Map& map, Cell centre, const CellTest& passes);
/// An open cell that passes, by choice beside a wall, as a shelf's face or a dock is. It gives up after a few
/// hundred tries.
std::optional<Cell> random_station(const Map& map, Random& random, const CellTest& passes);
/// Those of the largest region, in row order.
std::vector<Cell> main_floor(const path::Pathfinder& regions);

}  // namespace sandpit::scenes::fleet
