#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/components.hpp"
#include "sandpit/core/path/cost.hpp"
#include "sandpit/core/path/options.hpp"

namespace sandpit::path {

/// Exact distances to a few far-flung cells. By the triangle inequality they bound the distance between
/// any two cells from below, and unlike a geometric heuristic they know about walls.
class Landmarks {
  // Distances are whole numbers below 2^24 in floats: exact, and every x86-64 or ARM processor has a
  // vector maximum for floats.
  using Lanes = portable::FourFloats;
  static constexpr int lane_count = 4;

 public:
  /// Places them in the largest component. The map must have an open cell.
  Landmarks(const SearchGrid& grid, const Components& components, int count, bool diagonals);
  Landmarks(const Landmarks&) = delete;
  Landmarks& operator=(const Landmarks&) = delete;

  bool serves(const Options& options) const {
    return std::ssize(cells_) == options.landmarks && diagonals_ == options.diagonals;
  }
  const std::vector<Cell>& cells() const { return cells_; }
  std::size_t bytes() const { return storage_.capacity() * sizeof(Lanes); }

  void prefetch(int index) const { portable::prefetch(&table_[index * groups_]); }

  /// At most the cost of the cheapest path between two cells, given by their indices in the grid.
  Cost lower_bound(int from, int to) const {
    const Lanes* here = &table_[from * groups_];
    const Lanes* goal = &table_[to * groups_];
    using portable::larger;
    Lanes best{1, 1, 1, 1};
    for (std::size_t group = 0; group < groups_; ++group) {
      const Lanes ahead = goal[group] - here[group];
      best = larger(best, larger(ahead, ahead * reverse_sign_));
    }
    // Both distances were rounded down, so their difference may be one too high.
    return static_cast<Cost>(static_cast<std::int64_t>(portable::largest(best)) - 1) * unit_;
  }

 private:
  void store(int lane, const std::vector<Cost>& distances, float sign);

  std::vector<Cell> cells_;
  bool diagonals_;
  /// -1 where distances are the same both ways. With terrain costs they are not: it is then 1, and the
  /// distances toward each landmark have lanes of their own, negated.
  float reverse_sign_;
  std::size_t groups_;
  Cost unit_ = 1;
  std::vector<Lanes> storage_;
  Lanes* table_;  ///< Into the storage, from a cache line's start, so that no cell's distances straddle two.
};

}  // namespace sandpit::path
