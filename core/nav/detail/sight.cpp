#include "sandpit/core/nav/detail/sight.hpp"

namespace sandpit::nav::detail {

Place place_of(const Mesh& mesh, Vec2 point) {
  constexpr double fineness = 256;
  const Cell cell = cell_at(point);
  const auto inside = [](double offset) {
    return std::clamp(std::floor((offset + 0.5) * fineness + 0.5), 1.0, fineness - 1) / fineness;
  };
  const Vec2 centre = centre_of(cell) + Vec2{0.5, 0.5};
  const Vec2 at = centre_of(cell) + Vec2{inside(point.x - cell.x), inside(point.y - cell.y)};
  const auto number =
      static_cast<std::uint16_t>(cell.y / Mesh::tile_side * mesh.tiles_across() + cell.x / Mesh::tile_side);
  const Tile& tile = mesh.tile(number);
  std::uint16_t polygon =
      tile.polygons[cell.y % Mesh::tile_side * Mesh::tile_side + cell.x % Mesh::tile_side];
  // Along the line from the centre. Inside a cell there is no vertex and no wall.
  for (int side = polygon; at != centre;) {
    const Side& own = tile.sides[side];
    const Vec2 start = own.start();
    const Vec2 end = tile.sides[own.next].start();
    const bool is_left_by = cross(end - start, at - start) < 0 && cross(at - centre, start - centre) < 0 &&
                            cross(at - centre, end - centre) > 0;
    if (!is_left_by && own.next == polygon) break;
    if (is_left_by) polygon = tile.sides[own.twin].polygon;
    side = is_left_by ? polygon : own.next;
  }
  return {at, {number, polygon}};
}

}  // namespace sandpit::nav::detail
