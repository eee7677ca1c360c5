#include "sandpit/core/crowd/detail/give_way.hpp"

namespace sandpit::crowd::detail {

Vec2 urge_from(Vec2 offset, Vec2 closing) {
  if (dot(offset, closing) <= 0 || dot(offset, offset) >= give_way_range * give_way_range) return {};
  const double miss = cross(unit_or(closing), offset) / give_way_width;
  if (std::abs(miss) >= 1) return {};
  // From -1 to 1, and with no jump as the other changes sides, which would make the walker shudder.
  const double side = 4 * miss * (1 - std::abs(miss));
  const double nearness = 1 - length(offset) / give_way_range;
  return perpendicular(closing) * (-side * nearness);
}

Vec2 urge_to_give_way(const Partition& crowd, Period period, Cell place_in_units, int group, Vec2 heading,
                      double free_speed) {
  const Agents& others = crowd.sorted();
  Vec2 sum;
  crowd.around(place_in_units, to_units(give_way_range), period, [&](int other) {
    if (others.tag[other] == group) return;
    const Cell offset = period.short_way_in_units(Cell{others.x[other], others.y[other]} - place_in_units);
    sum += urge_from(centre_of(offset) / units_per_cell, heading - others.velocity(other) / free_speed);
  });
  return sum;
}

}  // namespace sandpit::crowd::detail
