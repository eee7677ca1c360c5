#pragma once

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/read_options.hpp"

namespace sandpit::io {

/// A row on each line: of symbols, or of fields with commas, semicolons, tabs or single spaces between.
/// docs/levels.md lists what each means. Throws InputError, with the line.
Map parse_grid(std::string_view text, const ReadOptions& options, Warnings& warnings);
/// From JSON: each row is a list of such fields, or a text of symbols.
Map map_from_matrix(const Value::Array& matrix, const ReadOptions& options, Warnings& warnings);
/// In the symbols of a map file, with `separator` between them.
std::string text_grid(const Map& map, std::string_view separator);

}  // namespace sandpit::io
