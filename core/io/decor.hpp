#pragma once

#include <memory>

#include "sandpit/core/io/png.hpp"

/// What a level has besides its map.
namespace sandpit::io {

/// Its own picture.
struct Art {
  static constexpr int longest_side = 4096;  ///< In pixels.

  Cell cells;       ///< The size of the map that it covers.
  Image image;      ///< Red, green, blue and alpha.
  std::string png;  ///< The same, for saving.
};

struct LevelMark {
  enum class Kind : std::uint8_t { point, route, zone, polygon_zone };

  Kind kind = Kind::point;
  std::string name;  ///< No other mark of its level has it.
  /// On the map, with the centre of cell X,Y at X,Y. A zone has its first cell and its last. A polygon zone
  /// has its corners, which may lie off the map.
  std::vector<Vec2> points;
  bool loops = false;

  bool operator==(const LevelMark&) const = default;
};

struct Decor {
  std::vector<LevelMark> marks;
  std::shared_ptr<const Art> art;  ///< Null if it has none, or none of its images was found.
};

}  // namespace sandpit::io
