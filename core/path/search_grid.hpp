#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/link_graph.hpp"

namespace sandpit::path {

/// One bit a cell, set where it is open, with walls all round: a scan can read 56 cells at once from
/// any place without a bounds check.
class BitLines {
 public:
  static constexpr int window = 56;

  void reset(int line_count, int length);
  void set(int line, int place, bool open);
  /// Bit 0 is `place`, and the bits up to `window` follow it.
  std::uint64_t from(int line, int place) const {
    return load(line, place + margin) >> ((place + margin) & 7);
  }
  /// Bit 63 is `place`, and the `window` bits below precede it.
  std::uint64_t up_to(int line, int place) const {
    return load(line, place + margin - 56) << (7 - ((place + margin) & 7));
  }
  std::size_t bytes() const { return bits_.capacity(); }

 private:
  static constexpr int margin = 64;

  std::uint64_t load(int line, int bit) const {
    std::uint64_t word = 0;
    std::memcpy(&word, bits_.data() + (line + 1) * stride_ + (bit >> 3), sizeof word);
    return word;
  }

  std::vector<std::uint8_t> bits_;
  std::ptrdiff_t stride_ = 0;
};

/// A map laid out for searching: flat, with a border of walls, and with each cell's legal steps as a mask.
class SearchGrid {
 public:
  SearchGrid() = default;
  /// On a lattice of half cells there are two steps to a cell, which is what a link's cost is given in.
  explicit SearchGrid(int steps_a_cell) : steps_a_cell_(steps_a_cell) {}

  /// Follows `map`, touching only the cells that differ from the last one and their neighbours.
  /// Returns whether anything differed.
  bool sync(const Map& map);

  const Map& map() const { return map_; }
  int width() const { return map_.width(); }
  int height() const { return map_.height(); }
  bool has_costs() const { return costly_cells_ > 0; }
  const LinkGraph& links() const { return links_; }
  int steps_a_cell() const { return steps_a_cell_; }
  /// The length of arrays that `index_of` indexes.
  std::size_t size() const { return terrain_.size(); }
  /// For cells on the map or next to it.
  int index_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }
  Cell cell_of(int index) const { return {index % stride_ - 1, index / stride_ - 1}; }
  int offset(int direction) const { return offsets_[direction]; }

  Terrain terrain(int index) const { return terrain_[index]; }
  /// For cells on the map or next to it.
  bool is_open(Cell cell) const { return terrain_[index_of(cell)] != wall; }
  /// Bit d is set if a path may step in `directions[d]`. Corners are never cut.
  unsigned moves(int index) const { return moves_[index]; }
  void prefetch(int index) const { portable::prefetch(&moves_[index]); }
  const BitLines& rows() const { return rows_; }
  const BitLines& columns() const { return columns_; }
  std::size_t bytes() const {
    return terrain_.capacity() + moves_.capacity() + rows_.bytes() + columns_.bytes() + links_.bytes();
  }

 private:
  void reset(const Map& map);
  void copy_changes(const Map& map, CellBox box);
  void update_moves(CellBox box);

  Map map_;
  int stride_ = 0;
  std::array<int, 8> offsets_{};
  std::int64_t costly_cells_ = 0;
  std::vector<Terrain> terrain_;
  std::vector<std::uint8_t> moves_;
  BitLines rows_;
  BitLines columns_;
  int steps_a_cell_ = 1;
  LinkGraph links_;
};

/// The mask of the four straight steps.
inline constexpr unsigned straight_moves = 0x55;

/// Of the legal `moves`, those that a path arriving by step `arrival` needs: every other neighbour is
/// reached as cheaply by a path that takes its diagonal steps first. For uniform costs only.
constexpr unsigned canonical_moves(int arrival, unsigned moves) {
  const auto bit = [arrival](int turn) { return 1U << ((arrival + turn + 8) % 8); };
  if (arrival % 2 == 1) return moves & (bit(-1) | bit(0) | bit(1));
  unsigned wanted = bit(0);
  for (const int side : {-1, 1}) {
    const bool wall_just_ended = (moves & bit(2 * side)) != 0 && (moves & bit(3 * side)) == 0;
    if (wall_just_ended) wanted |= bit(side) | bit(2 * side);
  }
  return moves & wanted;
}

using MoveTable = std::array<std::array<std::uint8_t, 256>, 8>;

/// `canonical_moves`, by arrival and mask.
inline constexpr MoveTable canonical_move_table = [] {
  MoveTable table{};
  for (int arrival = 0; arrival < 8; ++arrival) {
    for (unsigned moves = 0; moves < 256; ++moves) table[arrival][moves] = canonical_moves(arrival, moves);
  }
  return table;
}();

}  // namespace sandpit::path
