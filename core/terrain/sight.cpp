#include "sandpit/core/terrain/sight.hpp"

#include <algorithm>

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::terrain {
namespace {

struct Slope {
  int rise;
  int run;

  bool operator<(Slope other) const { return rise * other.run < other.rise * run; }
};

/// An open interval of slopes that is still in sight past `column`, where it holds the rows `first` to
/// `last`.
struct Beam {
  Slope low;
  Slope high;
  int column;
  int first;
  int last;
};

/// How many cells lie beyond `from` in that straight direction.
int room(const Map& map, Cell from, Cell step) {
  if (step.x != 0) return step.x > 0 ? map.width() - 1 - from.x : from.x;
  return step.y > 0 ? map.height() - 1 - from.y : from.y;
}

/// One eighth of the view, without its axis and diagonal. Columns count outward, and rows across.
template <class Emit>
struct Octant {
  const std::int8_t* runs;  ///< At the viewer's cell, in the direction of the rows.
  std::ptrdiff_t column_step;
  std::ptrdiff_t row_step;
  int last_column;
  int last_row;
  Emit emit;

  /// Recursion is only as deep as the beams are nested, since each hands its last part on to its own loop.
  void follow(Beam beam) const {
    while (++beam.column <= last_column) {
      beam.first += static_cast<int>(beam.first * beam.low.run <= beam.low.rise * beam.column);
      beam.last += static_cast<int>((beam.last + 1) * beam.high.run < beam.high.rise * beam.column);
      if (beam.first > last_row) return;
      // A wall one row outside the beam can still clip it.
      const int end = std::min(beam.last + 1, last_row);
      const std::int8_t* column = runs + beam.column * column_step;
      if (column[(beam.first - 1) * row_step] > end - beam.first + 1) {
        emit(beam.column, beam.first, std::min(beam.last, last_row));
      } else if (!split(beam, column, end)) {
        return;
      }
    }
  }

  /// Leaves the last of the beams that get through this column in `beam`, and returns whether there is one.
  bool split(Beam& beam, const std::int8_t* column, int end) const {
    const Beam whole = beam;
    const int c = whole.column;
    bool found = false;
    for (int row = whole.first - 1; row <= end;) {
      const int top = row;
      while (row <= end && column[row * row_step] > 0) row += column[row * row_step];
      if (row == top) {
        row -= column[row * row_step];
        continue;
      }
      Beam part = whole;
      part.first = std::max(top, whole.first);
      part.last = std::min(row - 1, whole.last);
      emit(c, part.first, std::min(part.last, last_row));
      if (top >= whole.first) part.low = std::max(whole.low, Slope{2 * top - 1, 2 * c - 1});
      if (row <= end) {
        part.high = std::min(whole.high, Slope{2 * row - 1, 2 * c + 1});
      } else {
        part.last = whole.last;
      }
      if (!(part.low < part.high)) continue;
      if (found) follow(beam);
      beam = part;
      found = true;
    }
    return found;
  }
};

}  // namespace

Sight::Sight(const Map& map) : map_(map) {
  const std::vector<Terrain> cells = map.cells();
  for (int side = 0; side < 4; ++side) {
    const Cell step = directions[2 * side];
    std::vector<std::int8_t>& runs = runs_[side];
    runs.resize(cells.size());
    const bool backward = step.x + step.y > 0;  // So that the next cell's run is known first.
    for (int j = 0; j < map.height(); ++j) {
      for (int i = 0; i < map.width(); ++i) {
        const Cell cell = backward ? Cell{map.width() - 1 - i, map.height() - 1 - j} : Cell{i, j};
        const int next = map.contains(cell + step) ? runs[map.index_of(cell + step)] : 0;
        runs[map.index_of(cell)] =
            static_cast<std::int8_t>(cells[map.index_of(cell)] != wall ? std::clamp(next + 1, 1, 127)
                                                                       : std::clamp(next - 1, -127, -1));
      }
    }
  }
}

template <class Emit>
void Sight::cast_octant(Cell from, Cell out, int across, int reach, Emit& emit) const {
  const Cell along = directions[2 * across];
  const auto emit_rows = [&](int column, int first, int last) {
    emit(from + out * column + along * first, along, last - first + 1);
  };
  const auto stride = [this](Cell step) { return std::ptrdiff_t{step.y} * map_.width() + step.x; };
  const Octant<decltype(emit_rows)> octant{&runs_[across][map_.index_of(from)],
                                           stride(out),
                                           stride(along),
                                           std::min(room(map_, from, out), reach),
                                           room(map_, from, along),
                                           emit_rows};
  octant.follow({{0, 1}, {1, 1}, 0, 1, -1});
}

/// Calls `emit(first cell, step, count)` for stretches that together hold each cell in sight once.
template <class Emit>
void Sight::cast(Cell from, int reach, Emit emit) const {
  if (!map_.is_open(from)) return;
  emit(from, Cell(), 1);
  for (int side = 0; side < 4; ++side) {
    const Cell out = directions[2 * side];
    const int next_side = (side + 1) % 4;
    const Cell beside = directions[2 * next_side];
    const auto open_run = [&](int which, Cell cell) { return runs_[which][map_.index_of(cell)]; };

    const int limit = std::min(room(map_, from, out), reach);
    int straight = 0;
    while (straight <= limit && open_run(side, from + out * straight) > 0)
      straight += open_run(side, from + out * straight);
    emit(from + out, out, std::min(straight - 1, limit));

    // A diagonal passes through corners, so it needs both cells beside each.
    const int diagonal_limit = std::min(limit, room(map_, from, beside));
    int diagonal = 0;
    for (Cell cell = from;
         diagonal < diagonal_limit && open_run(side, cell) > 1 && open_run(side, cell + beside) > 1;
         cell = cell + out + beside)
      ++diagonal;
    emit(from + out + beside, out + beside, diagonal);

    cast_octant(from, out, next_side, reach, emit);
    cast_octant(from, out, (side + 3) % 4, reach, emit);
  }
}

std::vector<Cell> Sight::cells(Cell from, int reach) const {
  std::vector<Cell> seen;
  cast(from, reach, [&seen](Cell first, Cell step, int count) {
    for (int i = 0; i < count; ++i) seen.push_back(first + step * i);
  });
  return seen;
}

int Sight::count(Cell from) const {
  int total = 0;
  cast(from, Map::max_side,
       [&total](Cell /*first*/, Cell /*step*/, int count) { total += std::max(count, 0); });
  return total;
}

double least_cosine_of(double fov) {
  // Cells exactly on the edge are in, whichever way their cosine was rounded.
  return math::direction_degrees(std::min(fov, 360.0) / 2).x - 1e-12;
}

std::vector<Cell> Sight::cone(Cell from, const Cone& cone) const {
  const double least_cosine = least_cosine_of(cone.fov);
  std::vector<Cell> seen = cells(
      from, cone.range > 0 ? static_cast<int>(std::min<double>(cone.range, Map::max_side)) : Map::max_side);
  std::erase_if(seen, [&](Cell cell) {
    const Vec2 offset = centre_of(cell - from);
    return (cone.range > 0 && length(offset) > cone.range) ||
           dot(offset, cone.facing) < least_cosine * length(offset);
  });
  return seen;
}

Layer layer_of(const Map& map, const std::vector<Cell>& cells) {
  Layer layer(map);
  for (const Cell cell : cells) layer[cell] = 1;
  return layer;
}

void add_fringe(Layer& sight, const Map& map, const std::vector<Cell>& seen) {
  for (const Cell cell : seen) {
    for (const Cell step : directions) {
      if (sight.at(cell + step) == 0 && map.is_open(cell + step)) sight[cell + step] = 0.5;
    }
  }
}

std::optional<Obstruction> probe(const Map& map, Cell from, Cell to) {
  Cell last;
  if (walk_line(from, to, [&](Cell cell) { return map.is_open(last = cell); })) return std::nullopt;
  std::array<Vec2, 4> corners;
  for (int i = 0; i < 4; ++i) corners[i] = centre_of(last) + centre_of(directions[2 * i + 1]) / 2;
  const auto rank = [&](Vec2 corner) {
    return std::pair(std::abs(cross(centre_of(to - from), corner - centre_of(from))),
                     distance(corner, centre_of(from)));
  };
  return Obstruction{last, std::ranges::min(corners, {}, rank)};
}

}  // namespace sandpit::terrain
