#include "sandpit/core/record/detail/map_history.hpp"

#include <map>

namespace sandpit::record {

void MapHistory::spend(std::size_t bytes) {
  bytes_ += bytes;
  if (bytes_ > most_bytes)
    throw InputError(cat("the map's changes are past the limit of ", most_bytes >> 20, " MiB"));
}

void MapHistory::keep_copy(sim::Tick tick, const Map& map) {
  spend(sizeof(Copy) + map.changes_since(newest_copy()).size() * sizeof(Map::Chunk) +
        map.chunks()->size() * sizeof(Map::Chunks::value_type));
  copies_.push_back({tick, changes_.size(), map});
}

void MapHistory::replace(sim::Tick tick, const Map& map) {
  // A game may send its whole map in each frame.
  if (!map.same_size(newest_copy())) return keep_copy(tick, map);
  std::vector<CellChange> changes;
  for (const Cell cell : map.cells_changed_since(at(tick))) changes.push_back({cell, map.at(cell)});
  paint(tick, changes);
}

void MapHistory::paint(sim::Tick tick, const std::vector<CellChange>& cells) {
  constexpr std::size_t fewest_between_copies = 2048;
  constexpr std::size_t cells_a_change = 16;  // So copies take no more room than the changes.
  spend(cells.size() * sizeof(Change));
  for (const auto& [cell, terrain] : cells)
    changes_.push_back({tick, static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y), terrain});
  const std::size_t since_copy = changes_.size() - copies_.back().changes_held;
  if (since_copy > std::max(fewest_between_copies, newest_copy().cell_count() / cells_a_change))
    keep_copy(tick, at(tick));
}

Map MapHistory::at(sim::Tick tick) const {
  const Copy& copy = *std::prev(std::ranges::upper_bound(copies_, tick, {}, &Copy::tick));
  // Only a cell's last change counts, and a map is painted fastest with all the cells of a terrain at once.
  std::map<std::pair<int, int>, Terrain> latest;
  for (std::size_t i = copy.changes_held; i < changes_.size() && changes_[i].tick <= tick; ++i)
    latest[{changes_[i].y, changes_[i].x}] = changes_[i].terrain;
  std::map<Terrain, std::vector<Run>> runs;
  for (const auto& [place, terrain] : latest)
    runs[terrain].push_back({place.first, place.second, place.second});
  Map map = copy.map;
  for (const auto& [terrain, cells] : runs) map.paint(cells, terrain);
  return map;
}

}  // namespace sandpit::record
