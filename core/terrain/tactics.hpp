#pragma once

#include "sandpit/core/terrain/sight.hpp"

/// Layers that answer "where should I stand?".
namespace sandpit::terrain {

/// 0 where the threat can see, 0.5 where it cannot, and 1 where, besides, a neighbouring wall is nearer to
/// it.
Layer cover(const Sight& sight, Cell threat);

/// 1 / w for the cells of a passage that is w cells from wall to wall, along a row or a column, if w is at
/// most `widest` and the passage opens out by at least 2 at both its ends before it narrows or stops.
Layer chokepoints(const Map& map, int widest);

struct Ingredient {
  const Layer* layer;  ///< An empty one adds nothing.
  double weight;
};

/// The weighted sum, with each layer first scaled so that its peak is 1.
Layer mix(const Map& map, std::span<const Ingredient> ingredients);
/// The open cell of the highest value, the first in row order among equals.
std::optional<Cell> best_cell(const Map& map, const Layer& layer);
/// A map for path searches, whose terrain costs 1 where `liking` is highest and 9 where it is lowest, or its
/// own cost if that is more.
Map as_costs(const Map& map, const Layer& liking);

}  // namespace sandpit::terrain
