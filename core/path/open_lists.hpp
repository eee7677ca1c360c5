#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/cost.hpp"

/// The open lists. All have `reset`, `push`, `pop` and `exhausted_below`, and keep their memory between
/// searches.
namespace sandpit::path {

/// A cell in four bytes.
struct PackedCell {
  std::uint32_t bits = 0;

  PackedCell() = default;
  explicit PackedCell(Cell cell) : bits(static_cast<std::uint32_t>(cell.y) << 16 | cell.x) {}
  Cell cell() const { return {static_cast<int>(bits & 0xFFFF), static_cast<int>(bits >> 16)}; }
};

struct OpenEntry {
  Cost f = 0;
  PackedCell where;
  std::uint32_t link = 0;  ///< Buckets: the next entry, or 0. Heap: the order of arrival.
};

/// Buckets of f are 2^28 wide, which is 0.49 of a step.
inline constexpr int bucket_shift = 28;

/// A ring of buckets, each a stack. Unsorted, it pops the newest entry of the lowest bucket: among the
/// many ties of a grid that dives toward the goal, and costs no comparison. The order is then only right
/// to within a bucket, so a search must reopen cells and finish the goal's bucket to be exact.
template <bool Sorted>
class BucketList {
 public:
  SANDPIT_NOINLINE void reset(Cost first_f, int shift = bucket_shift) {
    for (std::size_t word = 0; word < occupied_.size(); ++word) {
      for (std::uint64_t& bits = occupied_[word]; bits != 0; bits &= bits - 1) {
        heads_[word * 64 + std::countr_zero(bits)] = 0;
      }
    }
    shift_ = shift;
    lowest_ = highest_ = first_f >> shift;
    used_ = 1;
    free_ = 0;
  }

  void push(Cost f, PackedCell where) {
    const Cost bucket = f >> shift_;
    if (bucket - lowest_ > mask_) [[unlikely]]
      make_room(bucket);
    highest_ = std::max(highest_, bucket);
    std::uint32_t slot = free_;
    if (slot != 0) {
      free_ = entries_[slot].link;
    } else {
      if (used_ == entries_.size()) [[unlikely]]
        grow();
      slot = used_++;
    }
    const std::size_t place = bucket & mask_;
    entries_[slot] = {f, where, heads_[place]};
    heads_[place] = slot;
    occupied_[place / 64] |= std::uint64_t{1} << (place % 64);
  }

  bool pop(OpenEntry& entry) {
    if (heads_[lowest_ & mask_] == 0 && !advance()) return false;
    std::uint32_t* link = &heads_[lowest_ & mask_];
    if constexpr (Sorted) {
      for (std::uint32_t* other = link; *other != 0; other = &entries_[*other].link) {
        if (entries_[*other].f < entries_[*link].f) link = other;
      }
    }
    const std::uint32_t slot = *link;
    entry = entries_[slot];
    *link = entry.link;
    entries_[slot].link = free_;
    free_ = slot;
    return true;
  }

  /// Whether an entry pushed now would be a right one to pop next, as far as that is known for free.
  bool would_pop_next(Cost f) const { return !Sorted && f >> shift_ == lowest_; }
  /// After popping an entry at or above `limit`: is nothing below `limit` left?
  bool exhausted_below(Cost limit) const { return Sorted || lowest_ << shift_ >= limit; }
  std::size_t bytes() const { return entries_.capacity() * sizeof(OpenEntry) + heads_.capacity() * 4; }

 private:
  SANDPIT_NOINLINE void grow() { entries_.resize(entries_.size() * 2); }

  /// Moves `lowest_` from an empty bucket to the next that is not.
  SANDPIT_NOINLINE bool advance() {
    const std::size_t emptied = lowest_ & mask_;
    occupied_[emptied / 64] &= ~(std::uint64_t{1} << (emptied % 64));
    for (Cost bucket = lowest_; bucket <= highest_; bucket = (bucket | 63) + 1) {
      const std::uint64_t ahead = occupied_[(bucket & mask_) / 64] >> (bucket % 64);
      if (ahead == 0) continue;
      lowest_ = bucket + std::countr_zero(ahead);
      return heads_[lowest_ & mask_] != 0 || advance();
    }
    return false;
  }

  /// For a bucket below the lowest (an inconsistent or weighted heuristic) or beyond the ring.
  SANDPIT_NOINLINE void make_room(Cost bucket) {
    const Cost low = std::min(lowest_, bucket);
    const Cost span = std::max(highest_, bucket) - low;
    if (span > mask_) {
      std::vector<std::uint32_t> heads(std::bit_ceil(span + 1));
      occupied_.assign(heads.size() / 64, 0);
      for (Cost moved = lowest_; moved <= highest_; ++moved) {
        const std::size_t place = moved & (heads.size() - 1);
        heads[place] = heads_[moved & mask_];
        if (heads[place] != 0) occupied_[place / 64] |= std::uint64_t{1} << (place % 64);
      }
      heads_ = std::move(heads);
      mask_ = heads_.size() - 1;
    }
    lowest_ = low;
  }

  std::vector<OpenEntry> entries_ = std::vector<OpenEntry>(256);  // Slot 0 stands for "none".
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(256);
  std::vector<std::uint64_t> occupied_ = std::vector<std::uint64_t>(256 / 64);
  Cost mask_ = 255;
  Cost lowest_ = 0;
  Cost highest_ = 0;
  std::size_t used_ = 1;
  std::size_t free_ = 0;
  std::int64_t shift_ = bucket_shift;
};

/// A binary heap. The newest of equal entries goes first: a total order, the same in every library.
class HeapList {
 public:
  void reset(Cost /*first_f*/, int /*shift*/ = 0) {
    entries_.clear();
    arrivals_ = 0;
  }

  void push(Cost f, PackedCell where) {
    entries_.push_back({f, where, arrivals_++});
    std::push_heap(entries_.begin(), entries_.end(), Later());
  }

  bool pop(OpenEntry& entry) {
    if (entries_.empty()) return false;
    std::pop_heap(entries_.begin(), entries_.end(), Later());
    entry = entries_.back();
    entries_.pop_back();
    return true;
  }

  static bool would_pop_next(Cost /*f*/) { return false; }
  static bool exhausted_below(Cost /*limit*/) { return true; }
  std::size_t bytes() const { return entries_.capacity() * sizeof(OpenEntry); }

 private:
  struct Later {
    bool operator()(const OpenEntry& a, const OpenEntry& b) const {
      return a.f != b.f ? a.f > b.f : a.link < b.link;
    }
  };

  std::vector<OpenEntry> entries_;
  std::uint32_t arrivals_ = 0;
};

}  // namespace sandpit::path
