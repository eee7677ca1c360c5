#include "sandpit/core/path/jump_table.hpp"

namespace sandpit::path::detail {

/// A jump is one step longer than the next cell's, unless that cell is where it ends.
template <int Direction>
void JumpTable::extend(const SearchGrid& grid, int index) {
  if ((grid.moves(index) >> Direction & 1) == 0) return;
  const int next = index + grid.offset(Direction);
  const bool turns = Direction % 2 == 0
                         ? (canonical_move_table[Direction][grid.moves(next)] & ~(1U << Direction)) != 0
                         : at(next, (Direction + 7) % 8).turns || at(next, (Direction + 1) % 8).turns;
  jumps_[index][Direction] = turns ? 3 : jumps_[next][Direction] + 2;
}

JumpTable::JumpTable(const SearchGrid& grid) : jumps_(grid.size()) {
  // Each pass meets a jump's next cell before its first. Diagonals need the straight jumps on both sides.
  const int size = static_cast<int>(grid.size());
  for (int index = 0; index < size; ++index) {
    extend<4>(grid, index);
    extend<6>(grid, index);
    extend<5>(grid, index);
  }
  for (int index = size - 1; index >= 0; --index) {
    extend<0>(grid, index);
    extend<2>(grid, index);
    extend<1>(grid, index);
    extend<3>(grid, index);
  }
  for (int index = 0; index < size; ++index) extend<7>(grid, index);
}

}  // namespace sandpit::path::detail
