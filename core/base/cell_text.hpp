#pragma once

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/math/cell.hpp"

namespace sandpit {

/// As panels show a cell.
inline std::string cell_text(Cell cell) { return cat(cell.x, ", ", cell.y); }

}  // namespace sandpit
