#pragma once

#include <vector>

#include "sandpit/core/path/search_grid.hpp"

namespace sandpit::path::detail {

/// How far a path gets in one direction before it has a choice to make.
struct Jump {
  int steps = 0;
  /// Straight: it ends beside the end of a wall. Diagonal: a straight jump from its end does.
  /// Otherwise it ends in front of a wall.
  bool turns = false;
};

/// For JPS+: the jump from every cell in every direction, 16 bytes a cell.
class JumpTable {
 public:
  explicit JumpTable(const SearchGrid& grid);

  Jump at(int index, int direction) const {
    const unsigned packed = jumps_[index][direction];
    return {static_cast<int>(packed >> 1), (packed & 1) != 0};
  }
  std::size_t bytes() const { return jumps_.capacity() * sizeof jumps_[0]; }

 private:
  template <int Direction>
  void extend(const SearchGrid& grid, int index);

  std::vector<std::array<std::uint16_t, 8>> jumps_;
};

}  // namespace sandpit::path::detail
