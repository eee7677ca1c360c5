#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::nav::detail {

/// Tests long segments against the walls, and strides over the blocks of the map that have none near them.
/// Each block is looked through when it is first met.
class OpenBlocks {
 public:
  /// `reach` is how near to a wall a segment may come, in cells.
  OpenBlocks(const Map& map, double reach);

  /// Whether `comes_near_wall` is false of it.
  bool is_clear(Vec2 from, Vec2 to);

 private:
  enum class Block : std::uint8_t { unknown, open, near_wall };

  bool is_far_from_walls(Vec2 point);

  Map map_;
  double reach_;
  int blocks_across_;
  std::vector<Block> blocks_;
};

}  // namespace sandpit::nav::detail
