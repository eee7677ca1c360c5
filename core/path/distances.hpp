#pragma once

#include <vector>

#include "sandpit/core/path/cost.hpp"
#include "sandpit/core/path/search_grid.hpp"

namespace sandpit::path {

/// A step costs by the cell entered, and a link may lead one way, so the two can differ.
enum class Travel : std::uint8_t { outward, inward };

/// The cheapest cost between the open cell `centre` and every cell, by SearchGrid::index_of;
/// `infinite_cost` where there is no path.
std::vector<Cost> distances(const SearchGrid& grid, Cell centre, Travel travel = Travel::outward,
                            bool diagonals = true);

}  // namespace sandpit::path
