#include <numbers>

#include "sandpit/core/path/search.hpp"

namespace sandpit::path::detail {
namespace {

constexpr std::array<Cost, 8> step_costs{straight_cost, diagonal_cost, straight_cost, diagonal_cost,
                                         straight_cost, diagonal_cost, straight_cost, diagonal_cost};

/// Only the neighbours that the canonical ordering needs; the map has uniform costs.
struct CanonicalSteps {
  static constexpr int shift = bucket_shift;
  const SearchGrid& grid;

  template <class Offer>
  void expand(Nodes nodes, Cell cell, int index, Cost g, Offer& offer) const {
    unsigned moves =
        g == 0 ? grid.moves(index) : canonical_move_table[nodes.arrival(index)][grid.moves(index)];
    for (; moves != 0; moves &= moves - 1) {
      const int d = std::countr_zero(moves);
      offer(cell + directions[d], index + grid.offset(d), g + step_costs[d], d, cell);
    }
  }
};

struct AllSteps {
  static constexpr int shift = bucket_shift;
  const SearchGrid& grid;
  unsigned allowed;

  template <class Offer>
  void expand(Nodes /*nodes*/, Cell cell, int index, Cost g, Offer& offer) const {
    for (unsigned moves = grid.moves(index) & allowed; moves != 0; moves &= moves - 1) {
      const int d = std::countr_zero(moves);
      const int next = index + grid.offset(d);
      offer(cell + directions[d], next, g + step_costs[d] * grid.terrain(next), d, cell);
    }
  }
};

}  // namespace

void search_steps(const Query& query, Result& result) {
  const SearchGrid& grid = query.grid;
  const Options& options = query.plan.options;
  const Nodes nodes = query.nodes();
  result.expanded = options.prune_symmetry
                        ? run_search(query, nodes, CanonicalSteps{grid})
                        : run_search(query, nodes, AllSteps{grid, options.diagonals ? 0xFF : straight_moves});

  if (query.is_paused()) return;

  std::vector<Cell>& trail = query.workspace.trail;
  trail.assign(1, query.goal);
  std::array<std::int64_t, 2> paid{};  // For straight and for diagonal steps.
  for (Cell cell = query.goal; cell != query.start; trail.push_back(cell)) {
    const int index = grid.index_of(cell);
    paid[nodes.arrival(index) % 2] += grid.terrain(index);
    cell = cell - directions[nodes.arrival(index)];
  }
  result.cells.assign(trail.rbegin(), trail.rend());
  result.cost = static_cast<double>(paid[0]) + static_cast<double>(paid[1]) * std::numbers::sqrt2;
}

}  // namespace sandpit::path::detail
