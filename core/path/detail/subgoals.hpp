#pragma once

#include <functional>
#include <optional>

#include "sandpit/core/path/search_grid.hpp"

/// The subgoal graph (Uras, Koenig and Hernández, 2013): a cheapest path bends only at the corners of walls,
/// so those, and the direct ways between them, hold all distances.
namespace sandpit::path::detail {

/// A smaller convergent of the square root of 2 than `Cost` has, so that a label's entry fits a word. It
/// orders paths rightly up to 275,000 cells.
inline std::uint64_t coarse_cost(std::uint64_t steps, std::uint64_t diagonals) {
  constexpr std::uint64_t straight = 195'025;
  constexpr std::uint64_t diagonal = 275'807;
  return steps * straight + diagonals * (diagonal - straight);
}

inline std::uint64_t coarse_cost(Cell offset) {
  const int across = std::abs(offset.x);
  const int down = std::abs(offset.y);
  return coarse_cost(std::max(across, down), std::min(across, down));
}

/// Of a straight or diagonal step with these signs, which are not both 0.
inline int direction_of(int x, int y) {
  constexpr std::array<std::int8_t, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
  const auto sign = [](int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); };
  return by_signs[3 * sign(y) + sign(x) + 4];
}

/// An offset as diagonal steps and then straight ones.
struct Dogleg {
  explicit Dogleg(Cell offset)
      : diagonal(direction_of(offset.x, offset.y)),
        diagonals(std::min(std::abs(offset.x), std::abs(offset.y))),
        straight(std::abs(offset.x) > std::abs(offset.y) ? direction_of(offset.x, 0)
                                                         : direction_of(0, offset.y)),
        straights(std::max(std::abs(offset.x), std::abs(offset.y)) - diagonals) {}

  int diagonal;
  int diagonals;
  int straight;
  int straights;
};

/// What a stage of the building may use, and whom it reports to.
struct Allowance {
  std::size_t bytes = 0;
  std::function<bool(double share)> goes_on;
};

struct SubgoalGraph {
  /// The dogleg from the first to the second is clear.
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  std::vector<Cell> cells;
  std::vector<Edge> edges;
};

/// Whether a wall lies diagonally from it, with both cells between them open.
bool is_subgoal(const SearchGrid& grid, int index);
/// Nothing if there are more than that many corners or edges.
std::optional<SubgoalGraph> join_subgoals(const SearchGrid& grid, std::size_t most_cells,
                                          std::size_t most_edges);

}  // namespace sandpit::path::detail
