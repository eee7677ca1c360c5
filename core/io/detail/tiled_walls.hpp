#pragma once

#include <set>

#include "sandpit/core/io/detail/tiled_sheet.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"

/// The parts of a Tiled map that can make walls, and the map that some of them make.
namespace sandpit::io::tiled {

/// One kind of thing that makes walls, or floor.
struct Source {
  enum class Kind : std::uint8_t {
    layer,
    property,
    tile_shapes,
    tile_numbers,
    object_class,     ///< The objects whose class is a word for a wall.
    blocking_object,  ///< Those, and the objects with a property that says that they block.
  };

  Kind kind = Kind::layer;
  const Layer* layer = nullptr;  ///< Null is all of them.
  std::string property;
  bool is_floor = false;  ///< It says where one can walk. If any source does, all else is wall.

  bool operator==(const Source&) const = default;
};
using Sources = std::vector<Source>;

/// By its name, its class, its groups' names and its properties.
detail::WallSign sign_of(const Layer& layer);
bool is_cost_layer(const Layer& layer);
bool has_blocking_class(const Object& object);
/// Whether the property of that name makes its owner a wall: a true one does, and so does a false "walkable".
bool blocks_by(const Properties& properties, const std::string& name);

class WallBuilder {
 public:
  WallBuilder(const Sheet& sheet, const ReadOptions& options) : sheet_(sheet), options_(options) {}

  bool takes(const Source& source, const Layer& layer, const Object& object) const;
  /// Whether any tile or object of the map is of that source.
  bool finds_any(const Source& source) const;
  Map map_of(const Sources& sources);

  std::set<std::string> remarks;  ///< Warnings about the maps that it has made.

 private:
  bool takes(const Source& source, std::uint32_t tile) const;
  void add(const Source& source, detail::Cells& cells);
  void add_object(const Source& source, const Layer& layer, const Object& object, detail::Cells& cells) const;
  void add_tiles(const Source& source, const Layer& layer, detail::Cells& cells);
  void add_costs(detail::Cells& cells) const;
  /// The tile's collision shapes, where `frame` has its corners, from its top left and clockwise.
  std::vector<detail::Outline> shapes_in(const detail::Outline& frame, std::uint32_t tile) const;
  /// Whether it lies within its cell when it is drawn, and whether a shape of it holds its middle.
  struct Fit {
    bool is_small = true;
    bool is_solid = true;
  };
  Fit fit_of(std::uint32_t tile, const Layer& layer);

  const Sheet& sheet_;
  const ReadOptions& options_;
  std::map<std::uint32_t, Fit> fits_;
};

}  // namespace sandpit::io::tiled
