#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/read_options.hpp"

/// The maps of the Tiled editor. docs/levels.md says how their walls are found.
namespace sandpit::io {

class Xml;

/// A layer of this name gives each cell its cost: its tile's number in its tileset, from 2 to 9.
inline constexpr const char* tiled_cost_layer = "Terrain costs";
/// The picture of an export's tiles, which belongs beside it.
inline constexpr const char* tiled_tileset_file = "sandpit-tiles.png";

Map read_tmx(const Xml& xml, const ReadOptions& options, Warnings& warnings);
/// As `parse_json`, for a file whose tiles may be more than `max_values`.
Value parse_tmj(std::string_view text);
bool looks_like_tmj(const Value& file);
Map read_tmj(const Value& file, const ReadOptions& options, Warnings& warnings);

std::string tmx_text(const Map& map);
std::string tmj_text(const Map& map);
std::string tiled_tileset_png();

}  // namespace sandpit::io
