#pragma once

#include <map>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/detail/outline.hpp"
#include "sandpit/core/io/read_options.hpp"

/// A Tiled map, whichever of its two formats it came in.
namespace sandpit::io::tiled {

using Tiles = std::vector<std::uint32_t>;

inline constexpr std::uint32_t flipped_x = 0x80000000;
inline constexpr std::uint32_t flipped_y = 0x40000000;
inline constexpr std::uint32_t flipped_diagonally = 0x20000000;
inline constexpr std::uint32_t without_flips = 0x0FFFFFFF;  ///< Above it are those three and a turn.

/// Whether each says yes or no; `CustomTypes::properties_of` tells how.
using Properties = std::map<std::string, bool>;

/// True if one of them says that its owner blocks, such as a true "solid" or a false "walkable". False if
/// they only say that it does not, and nothing if none is about that.
std::optional<bool> verdict_of(const Properties& properties);

struct Object {
  enum class Form : std::uint8_t { rectangle, ellipse, capsule, polygon, line, point, tile, text };

  Form form = Form::rectangle;
  double id = 0;
  std::string name;
  std::string kind;  ///< Its class or type.
  Properties properties;
  bool is_visible = true;
  std::uint32_t tile = 0;
  // In pixels and degrees.
  Vec2 at;
  Vec2 size;
  double rotation = 0;
  std::vector<Vec2> points;  ///< From `at`.

  /// `corner` is where a tile's top left lies from `at`, as a share of its size.
  detail::Outline outline(Vec2 corner = {}) const;
};

/// An object that stands for a link: a line, or anything whose property `to` names another object.
struct LinkObject {
  Object object;
  Value settings;  ///< Its properties, by name.
};

struct Tile {
  Properties properties;
  std::vector<Object> shapes;
  std::string image;  ///< A path, in a collection of images.
  Vec2 size;          ///< Of its part of that image, in pixels.
  Vec2 corner;        ///< Of that part.
  std::string kind;   ///< Its class, which the objects that show it inherit.
};

struct Tileset {
  std::uint32_t first = 1;
  std::string unread;  ///< Why, if its file could not be read.
  std::string image;   ///< A path.
  std::optional<std::uint32_t> clear_colour;
  Vec2 tile_size;
  Vec2 offset;
  Vec2 object_corner{0, -1};  ///< For `Object::outline`.
  bool is_own = false;        ///< It is the one that our exports have.
  bool is_drawn_at_grid_size = false;
  bool keeps_aspect = false;  ///< When it is drawn at another size than its own.
  int columns = 0;
  int margin = 0;
  int spacing = 0;
  std::map<std::uint32_t, Tile> tiles;  ///< Those that have anything of their own, by their local numbers.
};

/// All of a finite layer, or a chunk of an infinite one.
struct Piece {
  CellBox box;
  /// Called only for the layers that are used, and only once the sizes are known to be within the limits.
  std::function<Tiles(std::size_t count)> tiles;
  std::function<std::string()> place;
};

struct Layer {
  enum class Kind : std::uint8_t { tiles, objects, image };

  Kind kind = Kind::tiles;
  std::string name;
  std::string path;        ///< With its groups: "Level/Walls".
  std::string class_name;  ///< Its own, or else its group's.
  // With its groups', as are the next three.
  Vec2 offset;  ///< In pixels.
  double opacity = 1;
  bool is_visible = true;
  Properties properties;

  std::vector<Piece> pieces;
  std::vector<Object> objects;
  std::vector<LinkObject> links;  ///< They are not among the objects.
  std::string image;
};

/// What the designer would call it.
inline const std::string& name_of(const Object& object, const Layer& layer) {
  if (!object.name.empty()) return object.name;
  return object.kind.empty() ? layer.name : object.kind;
}

struct Sheet {
  std::string orientation;
  Vec2 tile_size;  ///< In pixels.
  CellBox box;     ///< Of an infinite map, over the chunks of all its layers.
  std::vector<Layer> layers;
  std::vector<Tileset> tilesets;  ///< In the order of their first tiles.

  /// Both are null if there is none.
  const Tileset* tileset_of(std::uint32_t tile) const;
  const Tile* tile(std::uint32_t number) const;
  Cell size() const { return {box.width(), box.height()}; }
  /// A layer's offset in cells.
  Vec2 shift_of(const Layer& layer) const;
  /// From pixels on that layer to cells of the map.
  detail::Outline in_cells(detail::Outline outline, const Layer& layer) const;
  detail::Outline outline_of(const Object& object, const Layer& layer) const;
  /// Of its picture, in pixels, which is what its collision shapes are measured in.
  Vec2 size_of_tile(std::uint32_t number) const;
  /// The corners of a tile as it is drawn on a cell of an orthogonal map, from its top left and clockwise.
  detail::Outline frame_of_tile(Cell cell, std::uint32_t number, const Layer& layer) const;
  /// Calls `visit` with each cell that has a tile, before the layer's offset, and the tile with its flips.
  void each_tile(const Layer& layer, const std::function<void(Cell, std::uint32_t)>& visit) const;
};

/// Throws InputError for sizes past the limits.
CellBox box_of(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height);
/// Of an infinite map. Throws InputError.
CellBox box_of_chunks(const std::vector<Layer>& layers);
std::uint32_t tile_from(std::string_view text);
Tiles csv_tiles(std::string_view text, std::size_t count);
Tiles base64_tiles(std::string_view text, std::string_view compression, std::size_t count);

Map map_of(const Sheet& sheet, const ReadOptions& options, Warnings& warnings);
/// Throws InputError, naming the object, for one that the map cannot have.
void add_links(const Sheet& sheet, Map& map);
/// `is_wall` says which objects have become walls, and so are no marks.
Decor decor_of(const Sheet& sheet, const std::function<bool(const Layer&, const Object&)>& is_wall,
               bool wants_art, Warnings& warnings);

}  // namespace sandpit::io::tiled
