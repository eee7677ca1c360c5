#pragma once

#include <optional>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/io/read_options.hpp"

/// What reading Tiled's two formats has in common.
namespace sandpit::io::tiled {

using Tiles = std::vector<std::uint32_t>;

/// All of a finite layer, or a chunk of an infinite one.
struct Piece {
  CellBox box;
  /// Called only for the layers that are used, and only once the sizes are known to be within the limits.
  std::function<Tiles(std::size_t count)> tiles;
  std::function<std::string()> place;
};

struct Layer {
  std::string name;
  std::string path;  ///< With its groups: "Level/Walls".
  std::vector<Piece> pieces;
  bool is_shifted = false;  ///< By some pixels.
};

struct Sheet {
  std::string orientation;
  std::optional<CellBox> box;  ///< Nothing if it is infinite.
  std::vector<Layer> layers;
  Names other_layers;  ///< Of objects and images.
};

/// Throws InputError for sizes past the limits.
CellBox box_of(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height);
std::uint32_t tile_from(std::string_view text);
Tiles csv_tiles(std::string_view text, std::size_t count);
Tiles base64_tiles(std::string_view text, std::string_view compression, std::size_t count);
Map map_of(const Sheet& sheet, const ReadOptions& options, Warnings& warnings);

}  // namespace sandpit::io::tiled
