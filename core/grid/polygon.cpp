#include "sandpit/core/grid/polygon.hpp"

#include <algorithm>

namespace sandpit {
namespace {

int first_centre_from(double place, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(place), 0, count));
}

/// Where the polygon's edges cross the centres of row `y`, from left to right.
void find_crossings(std::span<const Vec2> corners, int y, std::vector<double>& crossings) {
  crossings.clear();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[(i + 1) % corners.size()];
    if ((a.y <= y) != (b.y <= y)) crossings.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
  }
  std::ranges::sort(crossings);
}

}  // namespace

std::vector<CellBox> cells_in_polygon(std::span<const Vec2> corners, Cell grid_size) {
  std::vector<CellBox> boxes;
  if (corners.empty()) return boxes;
  const int first_row = first_centre_from(std::ranges::min(corners, {}, &Vec2::y).y, grid_size.y);
  const int end_row = first_centre_from(std::ranges::max(corners, {}, &Vec2::y).y, grid_size.y);
  std::vector<double> crossings;
  std::vector<std::size_t> in_row_above;  // Indices of boxes, from left to right.
  std::vector<std::size_t> in_row;
  for (int y = first_row; y < end_row; ++y) {
    find_crossings(corners, y, crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const int first = first_centre_from(crossings[i], grid_size.x);
      // A gap that holds no centre does not end the run.
      while (i + 3 < crossings.size() && std::ceil(crossings[i + 1]) == std::ceil(crossings[i + 2])) i += 2;
      const CellBox run{{first, y}, {first_centre_from(crossings[i + 1], grid_size.x), y + 1}};
      if (run.empty()) continue;
      const auto above = std::ranges::lower_bound(in_row_above, run.min.x, {},
                                                  [&boxes](std::size_t box) { return boxes[box].min.x; });
      const bool goes_on =
          above != in_row_above.end() && boxes[*above].min.x == run.min.x && boxes[*above].end.x == run.end.x;
      in_row.push_back(goes_on ? *above : boxes.size());
      if (goes_on) {
        boxes[*above].end.y = run.end.y;
      } else {
        boxes.push_back(run);
      }
    }
    in_row_above.swap(in_row);
    in_row.clear();
  }
  return boxes;
}

}  // namespace sandpit
