#include "sandpit/core/nav/detail/open_blocks.hpp"

#include "sandpit/core/grid/clearance.hpp"

namespace sandpit::nav::detail {
namespace {

constexpr int block_side = 4;
/// The longest piece of a segment, along either axis, that the block at its middle vouches for.
constexpr double block_stride = 4;

}  // namespace

OpenBlocks::OpenBlocks(const Map& map, double reach)
    : map_(map),
      reach_(reach),
      blocks_across_(map.width() / block_side + 1),
      blocks_(static_cast<std::size_t>(blocks_across_) * (map.height() / block_side + 1)) {}

bool OpenBlocks::is_far_from_walls(Vec2 point) {
  const Vec2 from_corner = point + Vec2{0.5, 0.5};  // It is not below 0, so cutting it off rounds it down.
  const Cell cell{static_cast<int>(from_corner.x), static_cast<int>(from_corner.y)};
  if (!map_.contains(cell)) return false;
  const Cell index{cell.x / block_side, cell.y / block_side};
  Block& block = blocks_[static_cast<std::size_t>(index.y) * blocks_across_ + index.x];
  if (block != Block::unknown) return block == Block::open;
  const int margin = static_cast<int>(block_stride / 2 + reach_) + 1;
  const Cell first = index * block_side;
  block = Block::near_wall;
  for (int y = first.y - margin; y < first.y + block_side + margin; ++y) {
    for (int x = first.x - margin; x < first.x + block_side + margin; ++x) {
      if (!map_.is_open({x, y})) return false;
    }
  }
  block = Block::open;
  return true;
}

bool OpenBlocks::is_clear(Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const int pieces = static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)) / block_stride) + 1;
  const Vec2 step = way / pieces;
  for (int piece = 0; piece < pieces; ++piece) {
    if (is_far_from_walls(from + step * (piece + 0.5))) continue;
    if (comes_near_wall(map_, from + step * piece, from + step * (piece + 1), reach_)) return false;
  }
  return true;
}

}  // namespace sandpit::nav::detail
