#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::agents {

/// `is_line_clear` from one point to many, several times as quickly. It counts the walls along each row once,
/// and then takes one step for each row that a line crosses. The map must outlive it.
class Sightlines {
 public:
  /// It is quick for points in `area`, and right for any.
  Sightlines(const Map& map, Vec2 eye, Bounds area);

  bool is_clear_to(Vec2 point) const;

 private:
  const Map* map_;
  Vec2 eye_;
  Bounds area_;
  Cell origin_;
  int stride_ = 0;
  std::vector<std::uint16_t> walls_before_;  ///< In each cell's row. Empty if the area is too large to pay.
};

}  // namespace sandpit::agents
