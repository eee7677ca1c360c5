#include "sandpit/core/path/distances.hpp"

#include "sandpit/core/path/open_lists.hpp"

namespace sandpit::path {
namespace {

template <class List>
std::vector<Cost> flood(const SearchGrid& grid, Cell centre, Travel travel, bool diagonals) {
  std::vector<Cost> costs(grid.size(), infinite_cost);
  List open;
  open.reset(0);
  open.push(0, PackedCell(centre));
  costs[grid.index_of(centre)] = 0;
  const unsigned allowed = diagonals ? 0xFF : straight_moves;
  for (OpenEntry entry; open.pop(entry);) {
    const Cell cell = entry.where.cell();
    const int index = grid.index_of(cell);
    if (entry.f > costs[index]) continue;
    for (unsigned moves = grid.moves(index) & allowed; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const int next = index + grid.offset(direction);
      const Cost cost =
          entry.f + step_cost(direction) * grid.terrain(travel == Travel::outward ? next : index);
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      open.push(cost, PackedCell(cell + directions[direction]));
    }
    if (grid.links().empty()) continue;
    const bool is_outward = travel == Travel::outward;
    for (const LinkGraph::Arc& arc : is_outward ? grid.links().leaving(cell) : grid.links().arriving(cell)) {
      const Cell other = is_outward ? arc.to : arc.from;
      Cost& known = costs[grid.index_of(other)];
      if (entry.f + arc.cost >= known) continue;
      known = entry.f + arc.cost;
      open.push(known, PackedCell(other));
    }
  }
  return costs;
}

}  // namespace

std::vector<Cost> distances(const SearchGrid& grid, Cell centre, Travel travel, bool diagonals) {
  // Buckets are exact while each is narrower than any step, which a link need not be.
  return grid.links().empty() ? flood<BucketList<false>>(grid, centre, travel, diagonals)
                              : flood<HeapList>(grid, centre, travel, diagonals);
}

}  // namespace sandpit::path
