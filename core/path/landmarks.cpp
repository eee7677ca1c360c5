#include "sandpit/core/path/landmarks.hpp"

#include "sandpit/core/path/distances.hpp"

namespace sandpit::path {
namespace {

/// The index of the largest finite distance; the first among equals.
int farthest(const std::vector<Cost>& distances) {
  // Adding 1 wraps the infinite ones round to 0.
  return static_cast<int>(std::ranges::max_element(distances, {}, [](Cost cost) { return cost + 1; }) -
                          distances.begin());
}

}  // namespace

Landmarks::Landmarks(const SearchGrid& grid, const Components& components, int count, bool diagonals)
    : diagonals_(diagonals),
      reverse_sign_(grid.has_costs() ? 1 : -1),
      groups_((count * (grid.has_costs() ? 2 : 1) + lane_count - 1) / lane_count),
      storage_(grid.size() * groups_ + 4),
      table_(storage_.data() +
             (64 - reinterpret_cast<std::uintptr_t>(storage_.data()) % 64) / sizeof(Lanes)) {
  const Cell seed = components.in_largest();
  std::vector<Cost> to_nearest = distances(grid, seed, Travel::outward, diagonals);
  // No two cells are farther apart than by way of the seed.
  const Cost outward = to_nearest[farthest(to_nearest)];
  Cost inward = outward;
  if (grid.has_costs()) {
    const std::vector<Cost> back = distances(grid, seed, Travel::inward, diagonals);
    inward = back[farthest(back)];
  }
  unit_ = ((outward + inward) >> 24) + 1;

  for (int i = 0; i < count; ++i) {
    cells_.push_back(grid.cell_of(farthest(to_nearest)));
    const std::vector<Cost> from_landmark = distances(grid, cells_.back(), Travel::outward, diagonals);
    store(i, from_landmark, 1);
    if (grid.has_costs()) store(count + i, distances(grid, cells_.back(), Travel::inward, diagonals), -1);
    for (std::size_t cell = 0; cell < to_nearest.size(); ++cell) {
      to_nearest[cell] = i == 0 ? from_landmark[cell] : std::min(to_nearest[cell], from_landmark[cell]);
    }
  }
}

void Landmarks::store(int lane, const std::vector<Cost>& distances, float sign) {
  for (std::size_t cell = 0; cell < distances.size(); ++cell) {
    const Cost units = distances[cell] == infinite_cost ? 0 : distances[cell] / unit_;
    table_[cell * groups_ + lane / lane_count][lane % lane_count] = sign * static_cast<float>(units);
  }
}

}  // namespace sandpit::path
