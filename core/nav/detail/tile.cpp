#include "sandpit/core/nav/detail/tile.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sandpit/core/nav/detail/triangulation.hpp"

// A tile is made in three stages: the outlines of its walls are triangulated, triangles are merged while the
// result stays convex, and the polygons are written out.
namespace sandpit::nav::detail {
namespace {

constexpr int no_edge = Triangulation::none;

/// A tile's cells, and those that touch them. Cells and points count from its top left.
class Patch {
 public:
  Patch(const Map& map, Cell origin)
      : size{std::min(Mesh::tile_side, map.width() - origin.x),
             std::min(Mesh::tile_side, map.height() - origin.y)} {
    for (int y = -1; y <= size.y; ++y) {
      for (int x = -1; x <= size.x; ++x) walls_[y + 1][x + 1] = !map.is_open(origin + Cell{x, y});
    }
  }

  bool is_wall(Cell cell) const { return walls_[cell.y + 1][cell.x + 1]; }
  /// A bit for each cell round a point that is a wall: top left, top right, bottom left, bottom right.
  unsigned walls_round(Cell point) const {
    const auto bit = [&](int x, int y, int place) {
      return static_cast<unsigned>(is_wall(point + Cell{x, y})) << place;
    };
    return bit(-1, -1, 0) | bit(0, -1, 1) | bit(-1, 0, 2) | bit(0, 0, 3);
  }
  /// Where an outline bends, or meets the border. The tile across the border judges its points alike.
  bool is_vertex(Cell point) const {
    const unsigned walls = walls_round(point);
    const bool is_level = walls == 0b0011 || walls == 0b1100;
    const bool is_upright = walls == 0b0101 || walls == 0b1010;
    if (is_level) return point.x == 0 || point.x == size.x;
    if (is_upright) return point.y == 0 || point.y == size.y;
    return walls != 0 && walls != 0b1111;
  }

  Cell size;

 private:
  std::array<std::array<bool, Mesh::tile_side + 2>, Mesh::tile_side + 2> walls_{};
};

Triangulation triangulate(const Patch& patch) {
  const Cell size = patch.size;
  Triangulation triangles(size);
  std::array<std::array<int, Mesh::tile_side + 1>, Mesh::tile_side + 1> numbers;
  for (auto& row : numbers) row.fill(no_edge);
  numbers[0][0] = 0;
  numbers[0][size.x] = 1;
  numbers[size.y][size.x] = 2;
  numbers[size.y][0] = 3;
  // From a coarse lattice to the finest, since row after row would make long slivers to be flipped away.
  for (int step = Mesh::tile_side / 4; step > 0; step /= 2) {
    for (int y = 0; y <= size.y; y += step) {
      for (int along = 0; along <= size.x; along += step) {
        const int x = y / step % 2 == 0 ? along : size.x / step * step - along;
        if (numbers[y][x] == no_edge && patch.is_vertex({x, y})) numbers[y][x] = triangles.add({x, y});
      }
    }
  }
  for (const Cell way : {Cell{1, 0}, Cell{0, 1}}) {
    const Cell aside{way.y, way.x};
    for (Cell point = aside; point.y < size.y; ++point.y) {
      for (point.x = aside.x; point.x < size.x; ++point.x) {
        if (numbers[point.y][point.x] == no_edge || patch.is_wall(point) == patch.is_wall(point - aside))
          continue;
        Cell end = point + way;
        while (numbers[end.y][end.x] == no_edge) end = end + way;
        triangles.constrain(numbers[point.y][point.x], numbers[end.y][end.x]);
      }
    }
  }
  return triangles;
}

/// The floor's triangles, as rings of half-edges that grow as edges are taken out.
class Rings {
 public:
  Rings(const Triangulation& triangles, const Patch& patch)
      : triangles_(triangles), nexts_(triangles.edge_count(), no_edge), previouses_(nexts_) {
    for (int edge = 0; edge < triangles.edge_count(); ++edge) {
      const Cell sum =
          triangles.start(edge) + triangles.end(edge) + triangles.start(Triangulation::previous(edge));
      if (patch.is_wall({sum.x / 3, sum.y / 3})) continue;
      nexts_[edge] = Triangulation::next(edge);
      previouses_[edge] = Triangulation::previous(edge);
    }
  }

  bool has(int edge) const { return edge != no_edge && nexts_[edge] != no_edge; }
  int next(int edge) const { return nexts_[edge]; }

  /// The longest edges first, which leaves short ones across passages.
  void merge() {
    std::vector<std::pair<std::int64_t, int>> inner;
    for (int edge = 0; edge < triangles_.edge_count(); ++edge) {
      if (has(edge) && has(triangles_.twin(edge)) && edge < triangles_.twin(edge))
        inner.emplace_back(-squared_distance(triangles_.start(edge), triangles_.end(edge)), edge);
    }
    std::ranges::sort(inner);
    for (const auto& [length, edge] : inner) {
      const int twin = triangles_.twin(edge);
      if (!stays_convex(edge, twin) || !stays_convex(twin, edge)) continue;
      for (const auto& [one, other] : {std::pair(edge, twin), std::pair(twin, edge)}) {
        nexts_[previouses_[one]] = nexts_[other];
        previouses_[nexts_[other]] = previouses_[one];
      }
      nexts_[edge] = nexts_[twin] = no_edge;
    }
  }

 private:
  /// At the start of `edge`.
  bool stays_convex(int edge, int twin) const {
    return turn_of(triangles_.start(previouses_[edge]), triangles_.start(edge),
                   triangles_.end(nexts_[twin])) >= 0;
  }

  const Triangulation& triangles_;
  std::vector<int> nexts_;
  std::vector<int> previouses_;
};

class TileWriter {
 public:
  TileWriter(const Patch& patch, const Triangulation& triangles, const Rings& rings, Cell origin)
      : patch_(patch),
        triangles_(triangles),
        rings_(rings),
        origin_(origin),
        sides_of_edges_(triangles.edge_count(), no_edge),
        corners_(triangles.edge_count(), no_edge) {}

  Tile write() {
    for (int edge = 0; edge < triangles_.edge_count(); ++edge) {
      if (rings_.has(edge) && sides_of_edges_[edge] == no_edge) add_polygon(edge);
    }
    std::vector<int> ways_out(tile_.sides.size());  // By polygon.
    for (int edge = 0; edge < triangles_.edge_count(); ++edge) {
      if (!rings_.has(edge)) continue;
      Side& side = tile_.sides[sides_of_edges_[edge]];
      if (triangles_.twin(edge) == no_edge) {
        open_to_border(edge, side);
      } else if (rings_.has(triangles_.twin(edge))) {
        side.beyond = Side::Beyond::polygon;
        side.twin = sides_of_edges_[triangles_.twin(edge)];
      }
      if (side.beyond != Side::Beyond::wall) ++ways_out[side.polygon];
    }
    for (Side& side : tile_.sides) {
      if (side.beyond == Side::Beyond::polygon && ways_out[tile_.sides[side.twin].polygon] == 1)
        side.beyond = Side::Beyond::dead_end;
    }
    for (int edge = 0; edge < triangles_.edge_count(); ++edge) {
      if (rings_.has(edge) && tile_.sides[sides_of_edges_[edge]].polygon == sides_of_edges_[edge])
        claim_cells(edge);
    }
    find_wedges();
    tile_.sides.shrink_to_fit();
    return std::move(tile_);
  }

 private:
  void add_polygon(int first_edge) {
    const auto first = static_cast<std::uint16_t>(tile_.sides.size());
    for (int edge = first_edge; sides_of_edges_[edge] == no_edge; edge = rings_.next(edge)) {
      sides_of_edges_[edge] = static_cast<int>(tile_.sides.size());
      const Cell point = triangles_.start(edge);
      Side& side =
          tile_.sides.emplace_back(Side{.x = static_cast<std::int16_t>(origin_.x + point.x),
                                        .y = static_cast<std::int16_t>(origin_.y + point.y),
                                        .next = static_cast<std::uint16_t>(sides_of_edges_[edge] + 1),
                                        .polygon = first});
      const unsigned walls = patch_.walls_round(point);
      if (!std::has_single_bit(walls)) continue;
      int& corner = corners_[triangles_.start_of(edge)];
      if (corner == no_edge) corner = tile_.corner_count++;
      side.corner = corner;
      side.wall_x = (walls & 0b1010) != 0 ? 1 : -1;
      side.wall_y = (walls & 0b1100) != 0 ? 1 : -1;
    }
    tile_.sides.back().next = first;
    ++tile_.polygon_count;
  }

  void open_to_border(int edge, Side& side) {
    const Cell start = triangles_.start(edge);
    const Cell end = triangles_.end(edge);
    const Cell first{std::min(start.x, end.x), std::min(start.y, end.y)};
    const bool is_upright = start.x == end.x;
    const bool is_near = is_upright ? first.x == 0 : first.y == 0;
    const Cell outside = !is_near ? first : first - (is_upright ? Cell{1, 0} : Cell{0, 1});
    if (patch_.is_wall(outside)) return;
    const int border = (is_upright ? 0 : 1) + (is_near ? 2 : 0);
    side.beyond = static_cast<Side::Beyond>(border);
    side.twin = is_upright ? first.y : first.x;
    tile_.borders[border][side.twin] = sides_of_edges_[edge];
  }

  void find_wedges() {
    const std::vector<Side>& sides = tile_.sides;
    const auto is_mouth = [&sides](const Side& side) {
      const bool is_inner = side.beyond == Side::Beyond::polygon || side.beyond == Side::Beyond::dead_end;
      return is_inner && sides[side.twin].beyond == Side::Beyond::dead_end;
    };
    tile_.wedges.resize(tile_.corner_count);
    for (const Side& arriving : sides) {
      const Side& leaving = sides[arriving.next];
      const Cell at = Cell{leaving.x, leaving.y} - origin_;
      if (leaving.wall_x == 0 || at.x == 0 || at.y == 0 || at.x == patch_.size.x || at.y == patch_.size.y)
        continue;
      const auto way_to = [&leaving](const Side& side) {
        return std::array{static_cast<std::int8_t>(side.x - leaving.x),
                          static_cast<std::int8_t>(side.y - leaving.y)};
      };
      Wedge& wedge = tile_.wedges[leaving.corner];
      if (arriving.beyond == Side::Beyond::wall)
        wedge.first = way_to(is_mouth(leaving) ? sides[leaving.next] : arriving);
      if (leaving.beyond == Side::Beyond::wall)
        wedge.second = way_to(is_mouth(arriving) ? arriving : sides[leaving.next]);
    }
  }

  /// Row by row, between the side that runs up and the one that runs down.
  void claim_cells(int first_edge) {
    std::array<int, Mesh::tile_side> lefts, rights;  // Set for each row that is read.
    int top = Mesh::tile_side;
    int bottom = 0;
    int edge = first_edge;
    do {
      const bool runs_down = triangles_.start(edge).y < triangles_.end(edge).y;
      const Cell upper = runs_down ? triangles_.start(edge) : triangles_.end(edge);
      const Cell lower = runs_down ? triangles_.end(edge) : triangles_.start(edge);
      const int rise = lower.y - upper.y;
      top = std::min(top, upper.y);
      bottom = std::max(bottom, lower.y);
      for (int y = upper.y; y < lower.y; ++y) {
        // The first cell whose centre is on the side, or right of it.
        const int crossing = 2 * upper.x * rise + (2 * (y - upper.y) + 1) * (lower.x - upper.x);
        (runs_down ? rights : lefts)[y] = (crossing + rise - 1) / (2 * rise);
      }
      edge = rings_.next(edge);
    } while (edge != first_edge);
    for (int y = top; y < bottom; ++y) {
      for (int x = lefts[y]; x < rights[y]; ++x)
        tile_.polygons[y * Mesh::tile_side + x] = sides_of_edges_[first_edge];
    }
  }

  const Patch& patch_;
  const Triangulation& triangles_;
  const Rings& rings_;
  Cell origin_;
  Tile tile_;
  std::vector<int> sides_of_edges_;
  std::vector<int> corners_;  ///< By point.
};

}  // namespace

Tile build_tile(const Map& map, Cell origin) {
  const Patch patch(map, origin);
  const Triangulation triangles = triangulate(patch);
  Rings rings(triangles, patch);
  rings.merge();
  return TileWriter(patch, triangles, rings, origin).write();
}

}  // namespace sandpit::nav::detail
