#pragma once

#include "sandpit/core/base/map.hpp"

namespace sandpit::agents {

/// How far one noise carries. It travels as a walker would, round walls and never through them, and is not
/// slowed by costly ground. Making it takes time and memory in proportion to the square of its loudness.
class Earshot {
 public:
  static constexpr double loudest = 128;

  /// `loudness` is the cells that it carries. Throws InputError unless that is from 0 to `loudest`.
  Earshot(const Map& map, Vec2 source, double loudness);

  /// The loudness that is left in that point's cell; nothing if it is not heard there.
  std::optional<double> strength_at(Vec2 point) const;

 private:
  std::optional<std::size_t> slot_of(Cell cell) const;

  Cell source_;
  double loudness_;
  int reach_ = 0;
  std::vector<double> travelled_;  ///< For the square of cells within `reach_` of the source.
};

}  // namespace sandpit::agents
