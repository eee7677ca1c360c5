#pragma once

#include "sandpit/core/record/detail/frame.hpp"

namespace sandpit::record {

/// From the game's units to the viewport's, which are cells with Y pointing down.
class Projection {
 public:
  /// `spread` is where the game has been, which is what there is to show without a map.
  Projection(const Units& units, const Map& map, const std::optional<Bounds>& spread)
      : units_(units), last_row_(std::max(map.height() - 1, 0)), bounds_(map.bounds()) {
    if (!map.empty()) return;
    const Bounds own = spread.value_or(Bounds{units.origin, units.origin});
    // The camera has its limits, so a wider world is shrunk to fit them: in steps, so that it seldom changes.
    const double reach = std::max(length(own.min - units.origin), length(own.max - units.origin));
    while (reach / units_.cell_size > Map::max_side) units_.cell_size *= 2;
    const Vec2 a = drawn(own.min);
    const Vec2 b = drawn(own.max);
    const Bounds tight{{a.x, std::min(a.y, b.y)}, {b.x, std::max(a.y, b.y)}};
    bounds_ = tight.grown(2 + length(tight.size()) / 20);
  }

  Vec2 drawn(Vec2 own) const {
    constexpr Bounds drawable{{-1e6, -1e6}, {1e6, 1e6}};
    const Vec2 cells = (own - units_.origin) / units_.cell_size;
    return drawable.clamp(units_.y_is_up ? Vec2{cells.x, last_row_ - cells.y} : cells);
  }
  Vec2 drawn_direction(Vec2 own) const { return {own.x, units_.y_is_up ? -own.y : own.y}; }
  double drawn_length(double own) const { return std::min(own / units_.cell_size, 1e6); }
  Vec2 own(Vec2 drawn) const {
    return units_.origin + (units_.y_is_up ? Vec2{drawn.x, last_row_ - drawn.y} : drawn) * units_.cell_size;
  }
  Bounds bounds() const { return bounds_; }

 private:
  Units units_;
  double last_row_;
  Bounds bounds_;
};

}  // namespace sandpit::record
