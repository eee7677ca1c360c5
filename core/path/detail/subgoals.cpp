#include "sandpit/core/path/detail/subgoals.hpp"

namespace sandpit::path::detail {
namespace {

class Joiner {
 public:
  Joiner(const SearchGrid& grid, const std::vector<Cell>& cells)
      : grid_(grid), nodes_(grid.size(), no_node), clearances_(grid.size()) {
    for (std::uint32_t node = 0; node < cells.size(); ++node) nodes_[grid.index_of(cells[node])] = node;
    const int size = static_cast<int>(grid.size());
    for (int index = 0; index < size; ++index) {
      measure(index, 4);
      measure(index, 6);
    }
    for (int index = size - 1; index >= 0; --index) {
      measure(index, 0);
      measure(index, 2);
    }
  }

  /// Adds the edges to later corners between which and this one no cheapest way meets another corner or a
  /// wall. Later ones lie in the same row or below.
  void join(int index, std::vector<SubgoalGraph::Edge>& edges) const {
    const std::uint32_t own = nodes_[index];
    const auto add = [&](std::uint32_t other) {
      if (other > own) edges.emplace_back(own, other);
    };
    for (const int straight : {0, 2}) {
      if (const std::uint32_t other = node_after(index, straight); other != no_node) add(other);
    }
    for (const int diagonal : {1, 3}) {
      const std::array sides{diagonal - 1, diagonal + 1};
      std::array limits{clearance(index, sides[0]), clearance(index, sides[1])};
      for (int at = index; can_step(at, diagonal);) {
        at += grid_.offset(diagonal);
        if (nodes_[at] != no_node) {
          add(nodes_[at]);
          break;
        }
        for (const int side : {0, 1}) {
          const int free = clearance(at, sides[side]);
          const std::uint32_t other = node_after(at, sides[side]);
          if (other != no_node && free < limits[side]) add(other);
          limits[side] = std::min(limits[side], free);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t no_node = ~0U;

  bool can_step(int index, int direction) const { return (grid_.moves(index) >> direction & 1) != 0; }
  /// The straight steps that it can take before the next would be into a wall or onto a corner.
  int clearance(int index, int direction) const { return clearances_[index][direction / 2]; }
  std::uint32_t node_after(int index, int direction) const {
    return nodes_[index + (clearance(index, direction) + 1) * grid_.offset(direction)];
  }
  void measure(int index, int direction) {
    if (!can_step(index, direction)) return;
    const int next = index + grid_.offset(direction);
    if (nodes_[next] == no_node) clearances_[index][direction / 2] = clearance(next, direction) + 1;
  }

  const SearchGrid& grid_;
  std::vector<std::uint32_t> nodes_;
  std::vector<std::array<std::uint16_t, 4>> clearances_;
};

}  // namespace

bool is_subgoal(const SearchGrid& grid, int index) {
  const unsigned moves = grid.moves(index);
  const unsigned both_sides_open = (moves << 1) & (moves >> 1 | moves << 7) & ~straight_moves & 0xFFU;
  return (both_sides_open & ~moves) != 0;
}

std::optional<SubgoalGraph> join_subgoals(const SearchGrid& grid, std::size_t most_cells,
                                          std::size_t most_edges) {
  SubgoalGraph graph;
  for (int index = 0; index < static_cast<int>(grid.size()); ++index) {
    if (is_subgoal(grid, index)) graph.cells.push_back(grid.cell_of(index));
    if (graph.cells.size() > most_cells) return std::nullopt;
  }
  const Joiner joiner(grid, graph.cells);
  for (const Cell cell : graph.cells) {
    joiner.join(grid.index_of(cell), graph.edges);
    if (graph.edges.size() > most_edges) return std::nullopt;
  }
  return graph;
}

}  // namespace sandpit::path::detail
