#include "sandpit/core/nav/mesh.hpp"

#include <map>
#include <ranges>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/nav/detail/gates.hpp"

namespace sandpit::nav {
namespace {

/// Calls `visit` with the number of each tile that has a cell of the box.
template <class Visit>
void for_each_tile_in(const Mesh& mesh, CellBox box, Visit visit) {
  const Cell last{std::min(box.end.x, mesh.map().width()) - 1, std::min(box.end.y, mesh.map().height()) - 1};
  if (last.x < 0 || last.y < 0) return;
  for (int y = std::max(box.min.y, 0) / Mesh::tile_side; y <= last.y / Mesh::tile_side; ++y) {
    for (int x = std::max(box.min.x, 0) / Mesh::tile_side; x <= last.x / Mesh::tile_side; ++x)
      visit(y * mesh.tiles_across() + x);
  }
}

/// Round the cells of `chunk` that are open in one map and not in the other, and one cell more each way.
CellBox box_round_changes(const Map& before, const Map& after, CellBox chunk) {
  CellBox changed{chunk.end + Cell{1, 1}, chunk.min - Cell{1, 1}};
  for (Cell cell = chunk.min; cell.y < chunk.end.y; ++cell.y) {
    for (cell.x = chunk.min.x; cell.x < chunk.end.x; ++cell.x) {
      if (before.is_open(cell) == after.is_open(cell)) continue;
      changed = {{std::min(changed.min.x, cell.x - 1), std::min(changed.min.y, cell.y - 1)},
                 {std::max(changed.end.x, cell.x + 2), cell.y + 2}};
    }
  }
  return changed;
}

}  // namespace

std::vector<CellBox> detail::boxes_round_changes(const Map& before, const Map& after) {
  std::vector<CellBox> boxes;
  for (const CellBox& chunk : after.changes_since(before)) {
    const CellBox changed = box_round_changes(before, after, chunk);
    if (!changed.empty()) boxes.push_back(changed);
  }
  return boxes;
}

Mesh::Mesh(const Map& map) : map_(map) {
  tiles_.resize(static_cast<std::size_t>(tiles_across()) * ((map.height() + tile_side - 1) / tile_side));
  build_missing_tiles();
}

Mesh Mesh::updated(const Map& map) const {
  if (!map.same_size(map_)) return Mesh(map);
  Mesh next = *this;
  next.map_ = map;
  for (const CellBox& changed : detail::boxes_round_changes(map_, map))
    for_each_tile_in(next, changed, [&next](int tile) { next.tiles_[tile].reset(); });
  next.build_missing_tiles();
  return next;
}

void Mesh::build_missing_tiles() {
  tiles_built_ = 0;
  first_corners_.assign(1, 0);
  for (int number = 0; number < std::ssize(tiles_); ++number) {
    if (!tiles_[number]) {
      const Cell origin = Cell{number % tiles_across(), number / tiles_across()} * tile_side;
      tiles_[number] = std::make_shared<detail::Tile>(detail::build_tile(map_, origin));
      ++tiles_built_;
    }
    first_corners_.push_back(first_corners_.back() + tiles_[number]->corner_count);
  }
  gates_ = std::make_shared<detail::Gates>(*this);
}

std::size_t Mesh::polygon_count() const {
  std::size_t count = 0;
  for (const auto& tile : tiles_) count += tile->polygon_count;
  return count;
}

std::size_t Mesh::bytes() const {
  std::size_t sum = gates_->bytes();
  for (const auto& tile : tiles_)
    sum += sizeof *tile + tile->sides.capacity() * sizeof(detail::Side) +
           tile->wedges.size() * sizeof(detail::Wedge);
  return sum;
}

std::vector<Mesh::Polygon> Mesh::polygons_in(Bounds area) const {
  std::vector<Polygon> polygons;
  for_each_tile_in(*this, {cell_at(area.min), cell_at(area.max) + Cell{1, 1}}, [&](int number) {
    const std::vector<detail::Side>& sides = tile(number).sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (sides[side].polygon == side) polygons.emplace_back();
      polygons.back().push_back(detail::in_cells(sides[side].start()));
    }
  });
  return polygons;
}

std::string Mesh::obj_text() const {
  std::map<std::pair<double, double>, std::size_t> numbers;  // From 1.
  std::string vertices;
  std::string faces;
  for (const Polygon& polygon : polygons_in(map_.bounds())) {
    faces += 'f';
    // Seen from above, with Z down the page, they turn clockwise, and a face's front is the other way.
    for (const Vec2 corner : std::views::reverse(polygon)) {
      const auto [known, is_new] = numbers.try_emplace({corner.x, corner.y}, numbers.size() + 1);
      if (is_new) vertices += cat("v ", corner.x, " 0 ", corner.y, "\n");
      faces += cat(" ", known->second);
    }
    faces += '\n';
  }
  return cat("o navmesh\n", vertices, faces);
}

}  // namespace sandpit::nav
