#pragma once

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/map.hpp"

namespace sandpit::io {

/// A row on each line: of symbols, or of fields with commas, semicolons, tabs or single spaces between.
/// docs/formats.md lists what each means. Throws InputError, with the line.
Map parse_text_grid(std::string_view text, int wall_value, Warnings& warnings);
/// In the symbols of a map file, with `separator` between them.
std::string text_grid(const Map& map, std::string_view separator);

}  // namespace sandpit::io
