#pragma once

#include "sandpit/core/base/archive.hpp"

namespace sandpit::terrain {

/// A number for each cell of a map; 0 in walls.
struct Layer {
  int width = 0;
  int height = 0;
  std::vector<float> values;  ///< In row order.

  Layer() = default;
  explicit Layer(const Map& map) : width(map.width()), height(map.height()), values(map.cell_count()) {}

  bool operator==(const Layer&) const = default;
  bool empty() const { return values.empty(); }
  bool fits(const Map& map) const {
    return width == map.width() && height == map.height() && values.size() == map.cell_count();
  }
  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height; }
  /// The cell must be on the map.
  float& operator[](Cell cell) { return values[static_cast<std::size_t>(cell.y) * width + cell.x]; }
  /// 0 beyond the edge.
  float at(Cell cell) const {
    return contains(cell) ? values[static_cast<std::size_t>(cell.y) * width + cell.x] : 0;
  }
  /// Blends the four cells round a point.
  double sample(Vec2 point) const;
  /// The largest magnitude.
  float peak() const;
  /// For an edited map: keeps what is still on it and open.
  void conform(const Map& map);

  void fields(Archive& a) {
    a("width", width);
    a("height", height);
    a("values", values);
  }
};

}  // namespace sandpit::terrain
