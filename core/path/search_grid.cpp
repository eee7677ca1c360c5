#include "sandpit/core/path/search_grid.hpp"

#include <algorithm>

namespace sandpit::path {

void BitLines::reset(int line_count, int length) {
  stride_ = (length + 2 * margin + 7) / 8;
  bits_.assign((line_count + 2) * stride_ + sizeof(std::uint64_t), 0);
}

void BitLines::set(int line, int place, bool open) {
  std::uint8_t& byte = bits_[(line + 1) * stride_ + (place + margin) / 8];
  const unsigned bit = 1U << (place % 8);
  byte = open ? byte | bit : byte & ~bit;
}

bool SearchGrid::sync(const Map& map) {
  if (map == map_) return false;
  if (!map.same_size(map_)) reset(map);
  for (const CellBox& box : map.changes_since(map_)) copy_changes(map, box);
  if (map.links() != map_.links()) links_ = LinkGraph(map.links(), steps_a_cell_);
  map_ = map;
  return true;
}

void SearchGrid::reset(const Map& map) {
  stride_ = map.width() + 2;
  for (int d = 0; d < 8; ++d) offsets_[d] = directions[d].y * stride_ + directions[d].x;
  costly_cells_ = 0;
  terrain_ = std::vector<Terrain>(static_cast<std::size_t>(stride_) * (map.height() + 2), wall);
  moves_ = std::vector<std::uint8_t>(terrain_.size());
  rows_.reset(map.height(), map.width());
  columns_.reset(map.width(), map.height());
}

void SearchGrid::copy_changes(const Map& map, CellBox box) {
  CellBox changed{box.end, box.min};
  std::array<Terrain, Map::chunk_side> row{};
  for (int y = box.min.y; y < box.end.y; ++y) {
    map.read({y, box.min.x, box.end.x - 1}, row.data());
    for (int x = box.min.x; x < box.end.x; ++x) {
      Terrain& held = terrain_[index_of({x, y})];
      const Terrain wanted = row[x - box.min.x];
      if (held == wanted) continue;
      costly_cells_ += static_cast<int>(wanted > ground) - static_cast<int>(held > ground);
      held = wanted;
      rows_.set(y, x, wanted != wall);
      columns_.set(x, y, wanted != wall);
      changed = {{std::min(changed.min.x, x), std::min(changed.min.y, y)},
                 {std::max(changed.end.x, x + 1), y + 1}};
    }
  }
  if (changed.empty()) return;
  update_moves({{std::max(changed.min.x - 1, 0), std::max(changed.min.y - 1, 0)},
                {std::min(changed.end.x + 1, map.width()), std::min(changed.end.y + 1, map.height())}});
}

void SearchGrid::update_moves(CellBox box) {
  const std::array<int, 8> offsets = offsets_;
  for (int y = box.min.y; y < box.end.y; ++y) {
    const Terrain* terrain = &terrain_[index_of({box.min.x, y})];
    std::uint8_t* moves = &moves_[index_of({box.min.x, y})];
    for (int x = 0; x < box.width(); ++x) {
      unsigned open = 0;
      for (int d = 0; d < 8; ++d) open |= static_cast<unsigned>(terrain[x + offsets[d]] != wall) << d;
      const unsigned both_sides_open = (open << 1) & (open >> 1 | open << 7);
      moves[x] = terrain[x] == wall ? 0 : open & (straight_moves | both_sides_open);
    }
  }
}

}  // namespace sandpit::path
