#include "sandpit/core/io/detail/tiled_sheet.hpp"

#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::io::tiled {
namespace {

/// Each of its corners is a quarter of an ellipse with those radii.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radii) {
  constexpr int edges_a_corner = 16;
  const std::array centres{size - radii, Vec2{radii.x, size.y - radii.y}, radii,
                           Vec2{size.x - radii.x, radii.y}};
  std::vector<Vec2> points;
  for (int corner = 0; corner < 4; ++corner) {
    const bool has_straight_side = centres[corner] != centres[(corner + 1) % 4];
    for (int i = 0; i < edges_a_corner + (has_straight_side ? 1 : 0); ++i) {
      const Vec2 way = math::direction_degrees(90.0 * corner + 90.0 * i / edges_a_corner);
      points.push_back(centres[corner] + Vec2{radii.x * way.x, radii.y * way.y});
    }
  }
  return points;
}

/// The largest size of the same aspect that fits in `room`.
Vec2 fitted_in(Vec2 room, Vec2 size) { return size * std::min(room.x / size.x, room.y / size.y); }

}  // namespace

std::optional<bool> verdict_of(const Properties& properties) {
  std::optional<bool> verdict;
  for (const auto& [name, says_yes] : properties) {
    const std::optional<bool> meaning = detail::meaning_of_property(name);
    if (meaning) verdict = verdict.value_or(false) || *meaning == says_yes;
  }
  return verdict;
}

detail::Outline Object::outline(Vec2 corner) const {
  detail::Outline made{points, form != Form::line && form != Form::point};
  if (form == Form::point) made.points = {{}};
  if (form == Form::ellipse) made.points = rounded_box(size, size / 2);
  if (form == Form::capsule) made.points = rounded_box(size, Vec2{1, 1} * (std::min(size.x, size.y) / 2));
  if (made.points.empty()) made.points = {{}, {size.x, 0}, size, {0, size.y}};
  const Vec2 turn = math::direction_degrees(rotation);
  for (Vec2& point : made.points)
    point = at + rotated(point + Vec2{corner.x * size.x, corner.y * size.y}, turn);
  return made;
}

const Tileset* Sheet::tileset_of(std::uint32_t tile) const {
  const auto after = std::ranges::upper_bound(tilesets, tile & without_flips, {}, &Tileset::first);
  return after == tilesets.begin() ? nullptr : &*std::prev(after);
}

const Tile* Sheet::tile(std::uint32_t number) const {
  const Tileset* set = tileset_of(number);
  if (set == nullptr) return nullptr;
  const auto found = set->tiles.find((number & without_flips) - set->first);
  return found == set->tiles.end() ? nullptr : &found->second;
}

Vec2 Sheet::shift_of(const Layer& layer) const {
  constexpr double farthest = 4.0 * Map::max_side;
  const Vec2 shift =
      Bounds().grown(farthest).clamp({layer.offset.x / tile_size.x, layer.offset.y / tile_size.y});
  // An offset is on the screen, where an isometric map's axes lie aslant.
  return orientation == "isometric" ? Vec2{shift.y + shift.x, shift.y - shift.x} : shift;
}

detail::Outline Sheet::in_cells(detail::Outline outline, const Layer& layer) const {
  // An isometric map measures both ways by the height of its tiles.
  const Vec2 unit{orientation == "isometric" ? tile_size.y : tile_size.x, tile_size.y};
  for (Vec2& point : outline.points)
    point = Vec2{point.x / unit.x, point.y / unit.y} + shift_of(layer) - centre_of(box.min);
  return outline;
}

detail::Outline Sheet::outline_of(const Object& object, const Layer& layer) const {
  if (object.form != Object::Form::tile) return in_cells(object.outline(), layer);
  static const Tileset unknown;
  const Tileset& set = tileset_of(object.tile) != nullptr ? *tileset_of(object.tile) : unknown;
  Object sized = object;
  if (sized.size == Vec2()) sized.size = size_of_tile(object.tile);
  if (set.keeps_aspect && orientation != "isometric" && sized.size.x > 0 && sized.size.y > 0) {
    const Vec2 fitted = fitted_in(sized.size, size_of_tile(object.tile));
    const Vec2 spare = sized.size - fitted;
    const Vec2 shift{spare.x * (set.object_corner.x + 0.5), spare.y * (set.object_corner.y + 0.5)};
    sized.at += rotated(shift, math::direction_degrees(sized.rotation));
    sized.size = fitted;
  }
  // An isometric tile stands on the cell before its point, however tall its picture is.
  if (orientation == "isometric") sized.size = {tile_size.y, tile_size.y};
  return in_cells(sized.outline(orientation == "isometric" ? Vec2{-1, -1} : set.object_corner), layer);
}

Vec2 Sheet::size_of_tile(std::uint32_t number) const {
  const auto is_real = [](Vec2 size) { return size.x >= 1 && size.y >= 1; };
  if (const Tile* own = tile(number); own != nullptr && is_real(own->size)) return own->size;
  const Tileset* set = tileset_of(number);
  return set != nullptr && is_real(set->tile_size) ? set->tile_size : tile_size;
}

detail::Outline Sheet::frame_of_tile(Cell cell, std::uint32_t number, const Layer& layer) const {
  static const Tileset unknown;
  const Tileset& set = tileset_of(number) != nullptr ? *tileset_of(number) : unknown;
  Vec2 picture = size_of_tile(number);
  if ((number & flipped_diagonally) != 0) std::swap(picture.x, picture.y);
  const Vec2 room = set.is_drawn_at_grid_size ? tile_size : picture;
  const Vec2 size = set.keeps_aspect ? fitted_in(room, picture) : room;
  const Vec2 offset{set.offset.x * size.x / picture.x, set.offset.y * size.y / picture.y};
  // It stands on its cell's bottom left corner.
  const Vec2 foot{(cell.x + box.min.x) * tile_size.x, (cell.y + box.min.y + 1) * tile_size.y};
  const Object placed{.at = foot + offset - Vec2{0, room.y} + (room - size) / 2, .size = size};
  return in_cells(placed.outline(), layer);
}

void Sheet::each_tile(const Layer& layer, const std::function<void(Cell, std::uint32_t)>& visit) const {
  std::int64_t room = std::int64_t{Map::max_side} * Map::max_side;
  for (const Piece& piece : layer.pieces) {
    const std::size_t count = static_cast<std::size_t>(piece.box.width()) * piece.box.height();
    try {
      room -= static_cast<std::int64_t>(count);
      if (room < 0) throw InputError("the chunks hold more tiles than the largest map");
      if (piece.box.min.x < box.min.x || piece.box.min.y < box.min.y || piece.box.end.x > box.end.x ||
          piece.box.end.y > box.end.y)
        throw InputError(cat("it does not lie within the map's ", box.width(), "x", box.height(), " tiles"));
      const Tiles tiles = piece.tiles(count);
      if (tiles.size() != count)
        throw InputError(cat("the data is ", tiles.size() < count ? "shorter" : "longer",
                             " than its stated size of ", piece.box.width(), "x", piece.box.height(),
                             " tiles"));
      for (std::size_t i = 0; i < count; ++i) {
        const Cell in_piece{static_cast<int>(i % piece.box.width()), static_cast<int>(i / piece.box.width())};
        if ((tiles[i] & without_flips) != 0) visit(piece.box.min - box.min + in_piece, tiles[i]);
      }
    } catch (const InputError& error) {
      throw InputError(cat(piece.place(), ": layer ", quote(layer.path), ": ", error.what()));
    }
  }
}

/// Of all layers, so that whichever is picked, a cell has the same place.
CellBox box_of_chunks(const std::vector<Layer>& layers) {
  std::optional<CellBox> box;
  for (const Layer& layer : layers) {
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

}  // namespace sandpit::io::tiled
