#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/read_options.hpp"

namespace sandpit::io {

inline constexpr std::string_view map_format = "sandpit.map";

/// A list, as under a map's key "links".
Value links_value(const std::vector<MapLink>& links);
/// Gives the map those links. Throws InputError, naming a bad one.
void read_links(const Value& list, Map& map, Warnings& warnings);

/// `{"rows": [...]}`, with any links: a map inside another file.
Value map_value(const Map& map);
/// Reads that, or a whole map file.
Map map_from_value(const Value& value, Warnings& warnings);

/// Reads the bytes of a map file in any format, told by content.
Map parse_map(std::string bytes, Warnings& warnings, const ReadOptions& options = {});

/// The extensions that `map_file_bytes` knows.
inline const Names map_extensions{".json", ".map", ".tmx", ".tmj", ".png", ".txt", ".csv"};
/// Those, and the ones that are only read.
inline const Names readable_map_extensions{".json", ".map",  ".tmx",   ".tmj",  ".png", ".txt",
                                           ".csv",  ".ldtk", ".ldtkl", ".yaml", ".yml", ".pgm"};
/// In the format of that extension. What the format cannot hold is named in `warnings`.
std::string map_file_bytes(const Map& map, std::string_view extension, Warnings& warnings);
void save_map(const Map& map, const std::string& path, Warnings& warnings);

}  // namespace sandpit::io
