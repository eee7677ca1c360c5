#include "sandpit/core/terrain/layer.hpp"

#include <algorithm>
#include <bit>

namespace sandpit::terrain {

double Layer::sample(Vec2 point) const {
  const Cell corner = cell_at(point - Vec2{0.5, 0.5});
  const Vec2 part = point - centre_of(corner);
  const auto along_row = [&](int y) {
    return at({corner.x, y}) * (1 - part.x) + at({corner.x + 1, y}) * part.x;
  };
  return along_row(corner.y) * (1 - part.y) + along_row(corner.y + 1) * part.y;
}

float Layer::peak() const {
  // Magnitudes are ordered as their bits are, and a maximum of whole numbers can be taken in vectors.
  std::int32_t largest = 0;
  for (const float value : values) largest = std::max(largest, std::bit_cast<std::int32_t>(std::abs(value)));
  return std::bit_cast<float>(largest);
}

void Layer::conform(const Map& map) {
  Layer kept(map);
  const std::vector<Terrain> cells = map.cells();
  for (Cell cell; cell.y < kept.height; ++cell.y) {
    for (cell.x = 0; cell.x < kept.width; ++cell.x)
      kept[cell] = cells[map.index_of(cell)] == wall ? 0 : at(cell);
  }
  *this = std::move(kept);
}

}  // namespace sandpit::terrain
