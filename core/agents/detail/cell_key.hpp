#pragma once

#include <cstdint>
#include <limits>

#include "sandpit/core/math/cell.hpp"

namespace sandpit::agents::detail {

/// For hash tables of cells, which may lie off any map.
inline std::int64_t key_of(Cell cell) {
  return std::int64_t{cell.y} * std::numeric_limits<int>::max() + cell.x;
}

}  // namespace sandpit::agents::detail
