#pragma once

#include <span>
#include <string>

namespace sandpit::io {

/// A row for each `width` values, with no header. Each reads back as the same float; one that is not a number
/// is 0.
std::string grid_csv(std::span<const float> values, int width);

}  // namespace sandpit::io
