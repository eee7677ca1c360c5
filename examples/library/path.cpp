// Finds a path round a wall, and draws it.
#include <sandpit/core/path/pathfinder.hpp>

#include <iostream>

int main() {
  using namespace sandpit;
  const Map map = Map::from_rows({"........", "...#....", "...#.99.", "...#...."});
  path::Pathfinder finder(map);  // Keep it: it reuses its tables and buffers.
  const path::Result result = finder.find({0, 3}, {7, 3});

  for (int y = 0; y < map.height(); ++y) {
    std::string row = map.row_text(y);
    for (const Cell cell : result.cells) {
      if (cell.y == y) row[cell.x] = 'o';
    }
    std::cout << row << '\n';
  }
  std::cout << "cost " << result.cost << '\n';
  return result.found() ? 0 : 1;
}
