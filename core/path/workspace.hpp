#pragma once

#include <vector>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/open_lists.hpp"

namespace sandpit::path {

/// A search's view of the cells: for each, g, the step that arrived and a closed flag, in one word.
/// Words are stored above a floor that rises past them after every search. Older words then wrap round to
/// huge values, which read as "not reached": no clearing and no separate generation stamp.
class Nodes {
 public:
  Nodes(std::uint64_t* words, std::uint64_t floor) : words_(words), floor_(floor) {}

  /// Huge when the cell has not been reached.
  Cost g(int index) const { return (words_[index] - floor_) >> flag_bits; }
  int arrival(int index) const { return static_cast<int>(words_[index] & 7); }
  bool is_closed(int index) const { return (words_[index] & closed) != 0 && words_[index] >= floor_; }
  void prefetch(int index) const { portable::prefetch(&words_[index]); }
  void close(int index) { words_[index] |= closed; }
  void open(int index, Cost g, int arrival) { words_[index] = floor_ + (g << flag_bits) + arrival; }

  static constexpr int flag_bits = 4;

 private:
  static constexpr std::uint64_t closed = 8;

  std::uint64_t* words_;
  std::uint64_t floor_;
};

/// The memory that searches reuse. Nothing in it carries over to the next result.
class Workspace {
 public:
  /// Every cell reads as not reached. Call `finish` before the next `begin`.
  Nodes begin(std::size_t size) {
    // A g takes up to 63 bits with its flags, so words stay clear of wrapping while the floor is below 2^62.
    if (words_.size() != size || floor_ >= std::uint64_t{1} << 62 || !finished_) {
      if (words_.size() != size) *this = {};  // Gives back what a larger map needed.
      words_.assign(size, 0);
      floor_ = 1 << Nodes::flag_bits;
    }
    finished_ = false;
    return {words_.data(), floor_};
  }

  /// `highest_g` is at least every g that was stored.
  void finish(Cost highest_g) {
    floor_ += (highest_g + 1) << Nodes::flag_bits;
    finished_ = true;
  }

  /// For searches whose parents are not neighbours.
  PackedCell* parents() {
    parents_.resize(words_.size());
    return parents_.data();
  }

  std::size_t bytes() const {
    return words_.capacity() * 8 + parents_.capacity() * 4 + buckets.bytes() + sorted_buckets.bytes() +
           heap.bytes() + trail.capacity() * sizeof(Cell);
  }

  BucketList<false> buckets;
  BucketList<true> sorted_buckets;
  HeapList heap;
  std::vector<Cell> trail;  ///< The path from the goal back.

 private:
  std::vector<std::uint64_t> words_;
  std::vector<PackedCell> parents_;
  std::uint64_t floor_ = 0;
  bool finished_ = true;
};

}  // namespace sandpit::path
