#include "sandpit/core/grid/shapes.hpp"
#include "scenes/hide_and_seek/arena.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

Map walled_floor() {
  Map map(28, 20);
  map.paint(rectangle_runs({0, 0}, {map.width() - 1, map.height() - 1}, false), wall);
  return map;
}

void add_room(Map& map, Cell side, Random& random) {
  const auto turned = [&](Cell cell) {
    return Cell{side.x > 0 ? cell.x : map.width() - 1 - cell.x,
                side.y > 0 ? cell.y : map.height() - 1 - cell.y};
  };
  const auto paint = [&](Cell from, Cell to, Terrain terrain) {
    map.paint(rectangle_runs(turned(from), turned(to), true), terrain);
  };
  const Cell size{random.between(6, 8), random.between(5, 6)};
  paint({size.x, 0}, size, wall);
  paint({0, size.y}, size, wall);
  const int doors = random.between(1, 5);  // One in either wall, and now and then both.
  const Cell width{random.between(0, 1), random.between(0, 1)};
  const Cell at{random.between(2, size.x - 3), random.between(2, size.y - 3)};
  if (doors <= 3) paint({at.x, size.y}, {at.x + width.x, size.y}, ground);
  if (doors >= 3) paint({size.x, at.y}, {size.x, at.y + width.y}, ground);
}

/// Adds it only if the floor is clear for `margin` cells all round.
bool add_wall(Map& map, Cell from, Cell to, int margin) {
  Map cleared = map;
  cleared.paint(rectangle_runs(from - Cell{margin, margin}, to + Cell{margin, margin}, true), ground);
  if (cleared != map) return false;
  map.paint(rectangle_runs(from, to, true), wall);
  return true;
}

/// Each draw is a statement of its own, because compilers take operands in different orders.
void add_loose_walls(Map& map, int wanted, int margin, int tries, Random& random) {
  for (int placed = 0; tries > 0 && placed < wanted; --tries) {
    const Cell from{random.between(3, map.width() - 4), random.between(3, map.height() - 4)};
    const int reach = random.between(1, 3);
    const Cell to = from + directions[2 * random.below(2)] * reach;
    if (add_wall(map, from, to, margin)) ++placed;
  }
}

}  // namespace

Map generate_rooms(Random& random) {
  Map map = walled_floor();
  std::array<Cell, 4> corners{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  random.shuffle(corners);
  for (int i = random.between(2, 3); i > 0; --i) add_room(map, corners[i], random);
  add_loose_walls(map, 4, 3, 60, random);
  return map;
}

Map generate_cover(Random& random) {
  Map map = walled_floor();
  add_loose_walls(map, 20, 2, 600, random);
  return map;
}

}  // namespace sandpit::scenes::hide_and_seek
