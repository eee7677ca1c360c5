#pragma once

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "sandpit/core/mapf/problem.hpp"

namespace sandpit::mapf::detail {

using Distance = std::uint16_t;
inline constexpr Distance unreached = 0xFFFF;
inline constexpr Distance in_wall = 0xFFFE;
inline constexpr Distance too_far = 0xFFFD;  ///< Stands for every distance from there up.
inline constexpr int nobody = -1;

/// A Path, as indices of the Floor.
using Route = std::vector<int>;

/// One agent's task, and its part of the plan.
struct Trip {
  int goal = 0;
  const Distance* distances = nullptr;  ///< To the goal, from every cell. The Floor keeps them.
  Route route;                          ///< Before there is a plan, only the start.

  int start() const { return route.front(); }
  int cost() const { return static_cast<int>(route.size()) - 1; }
  int distance() const { return distances[start()]; }
  int at(int time) const { return route[std::min(time, cost())]; }
};

inline int makespan_of(std::span<const Trip> trips) {
  int longest = 0;
  for (const Trip& trip : trips) longest = std::max(longest, trip.cost());
  return longest;
}

/// Up to five cells: where an agent can be after one step.
struct Choices {
  std::array<int, 5> cells{};
  int count = 0;

  const int* begin() const { return cells.data(); }
  const int* end() const { return cells.data() + count; }
};

/// The map, numbered in row order with walls all round it. A row is a whole number of bytes of a bitset.
class Floor {
 public:
  explicit Floor(const Map& map);

  const Map& map() const { return map_; }
  int stride() const { return stride_; }
  std::size_t size() const { return blank_.size(); }
  int index_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x; }
  Cell cell_of(int index) const { return {index % stride_, index / stride_ - 1}; }
  bool is_open(int index) const { return blank_[index] == unreached; }
  std::array<int, 4> steps() const { return {1, -1, stride_, -stride_}; }

  /// The open cells beside one.
  Choices beside(int index) const {
    Choices found;
    for (const int step : steps()) {
      found.cells[found.count] = index + step;
      found.count += static_cast<int>(is_open(index + step));
    }
    return found;
  }
  /// Those, and the cell itself.
  Choices choices_at(int index) const {
    Choices found = beside(index);
    found.cells[found.count++] = index;
    return found;
  }

  /// Between open cells. The goal's distances are worked out once, and last until `keep_only` leaves it out.
  Trip trip(const Task& task);
  void keep_only(std::vector<int> goals);

 private:
  std::vector<Distance> distances_to(int goal);

  Map map_;
  int stride_;
  std::vector<Distance> blank_;
  std::vector<int> queue_;
  std::unordered_map<int, std::vector<Distance>> tables_;
};

}  // namespace sandpit::mapf::detail
