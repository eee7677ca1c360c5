#include "sandpit/core/io/detail/tiled_layers.hpp"

#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/tiled.hpp"

namespace sandpit::io::tiled {
namespace {

constexpr std::uint32_t without_flips = 0x0FFFFFFF;  // Above it are three flips and a turn.

const Layer& named_layer(const std::vector<const Layer*>& layers, const Sheet& sheet,
                         const ReadOptions& options) {
  Names paths;
  std::vector<const Layer*> found;
  for (const Layer* layer : layers) {
    paths.push_back(layer->path);
    if (layer->path == options.wall_layer) return *layer;
    if (layer->name == options.wall_layer) found.push_back(layer);
  }
  if (found.size() == 1) return *found[0];
  if (!found.empty())
    options.ask(
        {cat("Several layers are called ", quote(options.wall_layer), "."), paths, &ReadOptions::wall_layer},
        "--wall-layer");
  if (std::ranges::count(sheet.other_layers, options.wall_layer) > 0)
    throw InputError(cat("the layer ", quote(options.wall_layer), " holds objects or a picture, not tiles"));
  throw InputError(unknown_name("tile layer", options.wall_layer, paths));
}

const Layer& wall_layer(const Sheet& sheet, const ReadOptions& options) {
  std::vector<const Layer*> layers;
  for (const Layer& layer : sheet.layers) {
    if (layer.name != tiled_cost_layer || options.wall_layer == layer.name) layers.push_back(&layer);
  }
  if (layers.empty()) throw InputError("the map has no tile layer");
  if (!options.wall_layer.empty()) return named_layer(layers, sheet, options);
  if (layers.size() == 1) return *layers[0];
  const auto is_exactly = [](const std::string& name) {
    return name == "collision" || name == "collisions" || name == "wall" || name == "walls";
  };
  const auto is_like = [](const std::string& name) {
    return name.find("colli") != std::string::npos || name.find("wall") != std::string::npos;
  };
  for (const auto test : {+is_exactly, +is_like}) {
    const auto passes = [test](const Layer* layer) { return test(lower_case(trim(layer->name))); };
    if (std::ranges::count_if(layers, passes) == 1) return **std::ranges::find_if(layers, passes);
  }
  Names paths;
  for (const Layer* layer : layers) paths.push_back(layer->path);
  options.ask({"Which tile layer holds the walls?", paths, &ReadOptions::wall_layer}, "--wall-layer");
}

/// Over the chunks of all layers, so that whichever is picked, a cell has the same place.
CellBox extent_of(const Sheet& sheet) {
  std::optional<CellBox> box = sheet.box;
  for (const Layer& layer : sheet.box ? std::span<const Layer>() : sheet.layers) {
    for (const Piece& piece : layer.pieces) {
      const CellBox so_far = box.value_or(piece.box);
      box = {{std::min(so_far.min.x, piece.box.min.x), std::min(so_far.min.y, piece.box.min.y)},
             {std::max(so_far.end.x, piece.box.end.x), std::max(so_far.end.y, piece.box.end.y)}};
    }
  }
  if (!box) throw InputError("the infinite map has no chunks");
  Map::check_size(box->width(), box->height());
  return *box;
}

/// Calls `visit` with the index of each cell of `whole` that has a tile, and that tile's number.
template <class Visit>
void each_tile(const Layer& layer, CellBox whole, Visit visit) {
  std::int64_t room = std::int64_t{Map::max_side} * Map::max_side;
  for (const Piece& piece : layer.pieces) {
    const std::size_t count = static_cast<std::size_t>(piece.box.width()) * piece.box.height();
    try {
      room -= static_cast<std::int64_t>(count);
      if (room < 0) throw InputError("the chunks hold more tiles than the largest map");
      if (piece.box.min.x < whole.min.x || piece.box.min.y < whole.min.y || piece.box.end.x > whole.end.x ||
          piece.box.end.y > whole.end.y)
        throw InputError(
            cat("it does not lie within the map's ", whole.width(), "x", whole.height(), " tiles"));
      const Tiles tiles = piece.tiles(count);
      if (tiles.size() != count)
        throw InputError(cat("the data is ", tiles.size() < count ? "shorter" : "longer",
                             " than its stated size of ", piece.box.width(), "x", piece.box.height(),
                             " tiles"));
      for (std::size_t i = 0; i < count; ++i) {
        const Cell cell =
            piece.box.min - whole.min +
            Cell{static_cast<int>(i % piece.box.width()), static_cast<int>(i / piece.box.width())};
        if ((tiles[i] & without_flips) != 0)
          visit(static_cast<std::size_t>(cell.y) * whole.width() + cell.x, tiles[i] & without_flips);
      }
    } catch (const InputError& error) {
      throw InputError(cat(piece.place(), ": layer ", quote(layer.path), ": ", error.what()));
    }
  }
}

}  // namespace

CellBox box_of(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
  constexpr std::int64_t farthest = 100'000'000;
  Map::check_size(width, height);
  if (x < -farthest || x > farthest || y < -farthest || y > farthest)
    throw InputError(cat("the place ", x, ",", y, " is too far out"));
  const Cell corner{static_cast<int>(x), static_cast<int>(y)};
  return {corner, corner + Cell{static_cast<int>(width), static_cast<int>(height)}};
}

std::uint32_t tile_from(std::string_view text) {
  const auto number = parse_integer(trim(text));
  if (!number || *number < std::numeric_limits<std::int32_t>::min() || *number > 0xFFFFFFFF)
    throw InputError(cat(quote(trim(text)), " is not a tile's number"));
  return static_cast<std::uint32_t>(*number);  // Some tools write flipped tiles as negative numbers.
}

Tiles csv_tiles(std::string_view text, std::size_t count) {
  Tiles tiles;
  for (text = trim(text); !text.empty() && tiles.size() <= count;) {
    const std::size_t comma = std::min(text.find(','), text.size());
    tiles.push_back(tile_from(text.substr(0, comma)));
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return tiles;
}

Tiles base64_tiles(std::string_view text, std::string_view compression, std::size_t count) {
  std::string bytes = from_base64(text);
  if (!compression.empty()) {
    const bool is_zstd = index_of_name("compression", compression, {"zstd", "zlib", "gzip"}) == 0;
    bytes = is_zstd ? zstd_decompress(bytes, 4 * count) : zlib_decompress(bytes, 4 * count);
  }
  if (bytes.size() % 4 != 0) throw InputError("the data ends in the middle of a tile");
  Tiles tiles(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    tiles[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << i % 4 * 8;
  return tiles;
}

Map map_of(const Sheet& sheet, const ReadOptions& options, Warnings& warnings) {
  if (sheet.orientation == "hexagonal" || sheet.orientation == "staggered")
    throw InputError(
        cat("the map is ", sheet.orientation,
            ", and sandpit's cells are a square grid; only orthogonal and isometric maps can be read"));
  if (!sheet.orientation.empty())
    index_of_name("orientation", sheet.orientation, {"orthogonal", "isometric", "oblique"});
  const Layer& walls = wall_layer(sheet, options);
  const CellBox whole = extent_of(sheet);
  std::vector<Terrain> cells(static_cast<std::size_t>(whole.width()) * whole.height(), ground);
  Names unread = sheet.other_layers;
  for (const Layer& layer : sheet.layers) {
    if (&layer == &walls) continue;
    if (layer.name != tiled_cost_layer ||
        &layer != &*std::ranges::find(sheet.layers, layer.name, &Layer::name)) {
      unread.push_back(layer.path);
      continue;
    }
    each_tile(layer, whole, [&cells](std::size_t cell, std::uint32_t tile) {
      cells[cell] = static_cast<Terrain>(std::min<std::uint32_t>(tile, dearest_terrain));
    });
  }
  bool has_variety = false;
  each_tile(walls, whole, [&, first = std::uint32_t{0}](std::size_t cell, std::uint32_t tile) mutable {
    cells[cell] = wall;
    has_variety = has_variety || (first != 0 && tile != first);
    first = tile;
  });
  for (std::string& name : unread) name = quote(name);
  if (!unread.empty())
    warnings.push_back(cat("the walls are the layer ", quote(walls.path), "; left out: ", join(unread)));
  if (has_variety) warnings.emplace_back("every tile becomes the same wall, so which tile it was is lost");
  if (walls.is_shifted) warnings.push_back(cat("the offset of the layer ", quote(walls.path), " is ignored"));
  if (whole.min != Cell())
    warnings.push_back(cat("cell 0,0 is the infinite map's tile ", whole.min.x, ",", whole.min.y));
  return {whole.width(), whole.height(), cells};
}

}  // namespace sandpit::io::tiled
