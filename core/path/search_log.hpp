#pragma once

#include <map>
#include <vector>

#include "sandpit/core/path/open_lists.hpp"

namespace sandpit::path {

/// Everything that one search did, which can be played forward and back an expansion at a time.
class SearchLog {
 public:
  /// Recording stops here, at about 200 MB; the search itself goes on.
  static constexpr std::size_t max_entries = 8'000'000;

  /// A change to one cell.
  struct Entry {
    PackedCell where;
    PackedCell parent;
    float g = 0;
    float f = 0;
    std::int32_t previous = -1;  ///< The entry that this replaced.
    bool closed = false;
    bool reopened = false;  ///< It had been closed before.
  };

  void begin(int width, int height);
  void opened(Cell cell, Cell parent, Cost g, Cost f);
  void expanded(Cell cell);
  /// Ends recording, and leaves the log shown at its end.
  void end() {
    shown_ = entries_.size();
    shown_expansions_ = expansions();
  }

  std::int64_t expansions() const { return std::ssize(expansion_starts_); }
  bool is_complete() const { return entries_.size() < max_entries; }

  /// Shows the lists as they were after `count` expansions, in time proportional to the distance moved.
  void show(std::int64_t count);
  std::int64_t shown() const { return shown_expansions_; }
  /// Null if the cell had not been reached. It must be on the map.
  const Entry* at(Cell cell) const {
    const std::int32_t entry = latest_[index_of(cell)];
    return entry < 0 ? nullptr : &entries_[entry];
  }
  /// The cell that was expanded last, or null.
  const Entry* current() const {
    return shown_expansions_ == 0 ? nullptr : &entries_[expansion_starts_[shown_expansions_ - 1]];
  }
  std::int64_t open_count() const { return open_count_; }
  /// How many open cells each bucket of f holds, by the bucket's number.
  const std::map<int, int>& buckets() const { return buckets_; }
  /// In cells.
  static double bucket_width() { return to_cells(Cost{1} << bucket_shift); }

 private:
  std::size_t index_of(Cell cell) const { return static_cast<std::size_t>(cell.y) * width_ + cell.x; }
  void append(Entry entry);
  void count(std::int32_t entry, int change);
  void replace(Cell cell, std::int32_t entry);

  int width_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::int32_t> expansion_starts_;
  std::vector<std::int32_t> latest_;
  std::size_t shown_ = 0;
  std::int64_t shown_expansions_ = 0;
  std::int64_t open_count_ = 0;
  std::map<int, int> buckets_;
};

}  // namespace sandpit::path
