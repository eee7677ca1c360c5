#include "sandpit/core/path/distances.hpp"

#include "sandpit/core/path/open_lists.hpp"

namespace sandpit::path {

std::vector<Cost> distances(const SearchGrid& grid, Cell centre, Travel travel, bool diagonals) {
  std::vector<Cost> costs(grid.size(), infinite_cost);
  BucketList<false> open;  // Exact here: a bucket is narrower than any step.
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
  }
  return costs;
}

}  // namespace sandpit::path
