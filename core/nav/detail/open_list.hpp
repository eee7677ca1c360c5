#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace sandpit::nav::detail {

/// A heap of numbered nodes by their estimates, which are 0 or more. Its order is the same in every library.
class OpenList {
 public:
  void clear() { entries_.clear(); }
  bool empty() const { return entries_.empty(); }

  void push(double estimate, std::uint32_t node) {
    entries_.emplace_back();
    rise(entries_.size() - 1, {std::bit_cast<std::uint64_t>(estimate), node});
  }

  std::uint32_t pop() {
    const std::uint32_t first = entries_[0].node;
    const Entry last = entries_.back();
    const std::size_t size = entries_.size() - 1;
    // The hole sinks to the bottom, with no branch that a processor would have to guess.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key);
      entries_[hole] = entries_[child];
      hole = child;
    }
    if (hole < size) rise(hole, last);
    entries_.pop_back();
    return first;
  }

 private:
  struct Entry {
    std::uint64_t key = 0;  ///< The bits of such a double are in its order.
    std::uint32_t node = 0;
  };

  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.key <= entries_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
      entries_[hole] = entries_[(hole - 1) / 2];
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace sandpit::nav::detail
