#pragma once

#include <functional>

#include "sandpit/core/base/map.hpp"

/// Other people's searches, and the textbook's, on maps of uniform cost. Making one is its set-up.
namespace sandpit::bench {

/// Builds the path and returns its cost.
using Search = std::function<double(Cell, Cell)>;

Search textbook_search(const Map& map);
/// `break_ties` inflates the heuristic by a billionth, which helps on some maps and hurts on others.
Search boost_search(const Map& map, bool break_ties);
Search libtcod_search(const Map& map);

}  // namespace sandpit::bench
