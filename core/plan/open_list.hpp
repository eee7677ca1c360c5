#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "sandpit/core/plan/domain.hpp"

namespace sandpit::plan {

/// A radix heap: the lowest total comes first, and the latest among equals. Nothing may be pushed that is
/// lower than the last `top`, which a consistent estimate ensures. A push then compares nothing.
class OpenList {
 public:
  struct Item {
    Cost total;
    int node;
  };

  bool empty() const { return filled_ == 0; }
  void clear() {
    for (; filled_ != 0; filled_ &= filled_ - 1) buckets_[std::countr_zero(filled_)].clear();
    lowest_ = 0;
  }
  void push(Item item) {
    const auto bucket = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(item.total ^ lowest_)));
    buckets_[bucket].push_back(item);
    filled_ |= std::uint64_t{1} << bucket;
  }
  const Item& top() {
    if ((filled_ & 1) == 0) spread_nearest_bucket();
    return buckets_[0].back();
  }
  /// After `top`.
  void pop() {
    buckets_[0].pop_back();
    filled_ -= buckets_[0].empty() ? 1 : 0;
  }
  /// In the order in which they would be taken.
  std::vector<Item> items() const {
    std::vector<Item> all;
    for (const std::vector<Item>& bucket : buckets_) all.insert(all.end(), bucket.rbegin(), bucket.rend());
    std::ranges::stable_sort(all, {}, &Item::total);
    return all;
  }

 private:
  void spread_nearest_bucket() {
    std::vector<Item>& nearest = buckets_[std::countr_zero(filled_)];
    filled_ &= filled_ - 1;
    lowest_ = never;
    for (const Item& item : nearest) lowest_ = std::min(lowest_, item.total);
    for (const Item& item : nearest) push(item);
    nearest.clear();
  }

  std::array<std::vector<Item>, 64>
      buckets_;               ///< By the highest bit in which a total differs from `lowest_`.
  std::uint64_t filled_ = 0;  ///< A bit for each that is not empty.
  Cost lowest_ = 0;
};

}  // namespace sandpit::plan
