#include "scenes/hide_and_seek/forts.hpp"

#include <algorithm>
#include <map>

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int widest_gap = 3;
constexpr std::size_t most_gaps = 4;
constexpr std::size_t largest_fort = 150;  // Cells.
constexpr std::size_t most_places = 3;
/// Between a tool and what it lies against.
constexpr double hair = 0.04;

/// A short run of open cells from wall to wall, that opens out on the side `outward`.
struct Door {
  Cell first;
  Cell along;
  int width;
  Cell outward;

  Piece piece() const {
    constexpr double overlap = 0.1;  // At each end.
    const Vec2 middle = centre_of(first) + centre_of(along) * ((width - 1) / 2.0);
    return {.face = middle + centre_of(outward) / 2,
            .outward = centre_of(outward),
            .least_half = width / 2.0 + overlap};
  }
};

/// Room for a tool to lie across it, and for the builder to line up.
bool has_apron(const Map& map, const Door& door) {
  for (int out = 1; out <= 2; ++out) {
    for (int i = -1; i <= door.width; ++i) {
      if (!map.is_open(door.first + door.along * i + door.outward * out)) return false;
    }
  }
  return true;
}

std::vector<Door> doors_of(const Map& map) {
  std::vector<Door> doors;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      for (const Cell along : {Cell{1, 0}, Cell{0, 1}}) {
        if (map.is_open(cell - along)) continue;
        int width = 0;
        while (width <= widest_gap && map.is_open(cell + along * width)) ++width;
        for (const int side : {-1, 1}) {
          const Door door{cell, along, width, Cell{along.y, along.x} * side};
          if (width > 0 && width <= widest_gap && has_apron(map, door)) doors.push_back(door);
        }
      }
    }
  }
  return doors;
}

/// Floods from inside `seed`, stopping at every door that leads out. Nothing if that does not enclose a small
/// place.
std::optional<Fort> room_behind(const Map& map, const std::vector<Door>& doors,
                                const std::multimap<std::size_t, std::size_t>& doors_at, std::size_t seed) {
  Fort fort{.cells = {doors[seed].first - doors[seed].outward}};
  if (!map.is_open(fort.cells[0])) return std::nullopt;
  std::vector<std::size_t> used;
  for (std::size_t next = 0; next < fort.cells.size(); ++next) {
    for (int d = 0; d < 8; d += 2) {
      const Cell cell = fort.cells[next] + directions[d];
      if (!map.is_open(cell) || std::ranges::count(fort.cells, cell) > 0) continue;
      const auto [first, last] = doors_at.equal_range(map.index_of(cell));
      const auto exit = std::find_if(
          first, last, [&](const auto& entry) { return doors[entry.second].outward == directions[d]; });
      if (exit == last) fort.cells.push_back(cell);
      if (exit != last && std::ranges::count(used, exit->second) == 0) used.push_back(exit->second);
    }
    if (fort.cells.size() > largest_fort || used.size() > most_gaps) return std::nullopt;
  }
  // A door with the flood on both its sides closes nothing.
  std::erase_if(used, [&](std::size_t door) {
    return std::ranges::count(fort.cells, doors[door].first + doors[door].outward) > 0;
  });
  if (used.empty() || std::ranges::min(used) != seed) return std::nullopt;  // Each room once.
  for (const std::size_t door : used) fort.pieces.push_back(doors[door].piece());
  return fort;
}

/// The cells that see least, apart from each other and from the doors.
void find_places(Fort& room, const terrain::Sight& sight) {
  constexpr std::size_t cells_a_hider = 3;
  std::vector<std::pair<int, std::size_t>> by_view;
  by_view.reserve(room.cells.size());
  for (std::size_t i = 0; i < room.cells.size(); ++i) by_view.emplace_back(sight.count(room.cells[i]), i);
  std::ranges::sort(by_view);
  by_view.resize(std::clamp<std::size_t>(room.cells.size() / cells_a_hider, 1, most_places));
  for (const auto& [view, index] : by_view) room.places.push_back(centre_of(room.cells[index]));
}

/// The point where two walls meet, and the ways along them.
struct Corner {
  Cell cell;
  Cell first;
  Cell second;

  Vec2 at(double along_first, double along_second) const {
    return centre_of(cell) + centre_of(first) * (along_first - 0.5) +
           centre_of(second) * (along_second - 0.5);
  }
  /// Two solid walls, and a clear square between them.
  bool is_roomy(const Map& map, int side) const {
    constexpr int wall_length = 3;
    for (int i = 0; i < side * side; ++i) {
      if (!map.is_open(cell + first * (i % side) + second * (i / side))) return false;
    }
    for (int i = 0; i < wall_length; ++i) {
      if (map.is_open(cell + first * i - second) || map.is_open(cell + second * i - first)) return false;
    }
    return true;
  }
};

Fort nook_in(const Corner& corner, double half) {
  constexpr double hider_from_corner = 0.62;
  const Vec2 outward = unit_or(corner.at(1, 1) - corner.at(0, 0));
  const Piece piece{corner.at(0, 0) + outward * half, outward, half, half, half - hider_from_corner};
  return {Fort::Kind::nook, {piece}, {corner.cell}, {piece.inside()}};
}

/// One plank stands out from a wall, and the other lies from the second wall across its end.
Fort pen_in(const Corner& corner) {
  constexpr double width = 2.3;
  constexpr double middle = short_half + hair;
  const Piece side{corner.at(width, middle), centre_of(corner.first), short_half, short_half};
  const Piece front{.face = corner.at(middle, 2 * middle),
                    .outward = centre_of(corner.second),
                    .least_half = short_half,
                    .slide = centre_of(corner.first)};
  Fort pen{Fort::Kind::pen,
           {side, front},
           {},
           {corner.at(0.45, 0.45), corner.at(1.5, 0.45), corner.at(0.45, 1.25)}};
  for (int i = 0; i < 2 * 3; ++i)
    pen.cells.push_back(corner.cell + corner.first * (i % 2) + corner.second * (i / 2));
  return pen;
}

}  // namespace

Box Piece::seat(Vec2 half) const {
  return {face + outward * (half.y + hair) + slide * (half.x - short_half), half, perpendicular(outward)};
}

Box Piece::prop(Vec2 half) const { return {face + outward * (half.x + hair), half, outward}; }

Vec2 Piece::approach() const {
  constexpr double room_to_line_up = 1.2;
  return face + outward * room_to_line_up;
}

bool Piece::is_closed_by(const Box& tool) const {
  constexpr double slit = 0.25;
  const Vec2 offset = tool.centre - seat(tool.half).centre;
  const double overhang = slide == Vec2() ? tool.half.x - least_half : 0;
  return takes(tool.half) && std::abs(dot(offset, outward)) + tool.reach(outward) - tool.half.y < slit &&
         std::abs(cross(outward, offset)) < overhang + slit;
}

void Piece::fields(Archive& a) {
  a("face", face);
  a("outward", outward);
  a("least_half", least_half);
  a("most_half", most_half);
  a("depth", depth);
  a("slide", slide);
}

void Fort::fields(Archive& a) {
  a("kind", kind);
  a("pieces", pieces);
  a("cells", cells);
  a("places", places);
}

/// A pinwheel: each plank butts against the one before it, and reaches past the end of the next.
std::optional<Fort> ring_at(const Map& map, Cell centre) {
  constexpr int clear = 4;
  constexpr double inner_radius = 0.72;
  constexpr double shift = 0.25;
  for (Cell step{-clear, -clear}; step.y <= clear; ++step.y) {
    for (step.x = -clear; step.x <= clear; ++step.x) {
      if (!map.is_open(centre + step)) return std::nullopt;
    }
  }
  Fort ring{Fort::Kind::ring, {}, {centre}, {centre_of(centre)}};
  for (const double degrees : {0, 120, 240}) {
    const Vec2 outward = math::direction_degrees(degrees);
    const Vec2 along = perpendicular(outward);
    ring.pieces.push_back({centre_of(centre) + outward * inner_radius + along * shift, outward, short_half,
                           long_half, inner_radius, along});
  }
  return ring;
}

bool is_corner(const Map& map, Cell cell) {
  const auto walled = [&](Cell step) { return !map.is_open(cell + step) || !map.is_open(cell - step); };
  return map.is_open(cell) && walled({1, 0}) && walled({0, 1});
}

std::vector<Cell> corner_cells(const Map& map) {
  std::vector<Cell> corners;
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) {
      if (is_corner(map, cell)) corners.push_back(cell);
    }
  }
  return corners;
}

std::vector<Fort> find_forts(const Map& map) {
  const std::vector<Door> doors = doors_of(map);
  std::multimap<std::size_t, std::size_t> doors_at;
  for (std::size_t i = 0; i < doors.size(); ++i) {
    for (int k = 0; k < doors[i].width; ++k)
      doors_at.emplace(map.index_of(doors[i].first + doors[i].along * k), i);
  }
  std::vector<Fort> forts;
  const terrain::Sight sight(map);
  for (std::size_t seed = 0; seed < doors.size(); ++seed) {
    auto room = room_behind(map, doors, doors_at, seed);
    if (!room) continue;
    find_places(*room, sight);
    forts.push_back(std::move(*room));
  }
  for (const Cell cell : corner_cells(map)) {
    const Cell out{map.is_open(cell + Cell{1, 0}) ? 1 : -1, map.is_open(cell + Cell{0, 1}) ? 1 : -1};
    const Corner corner{cell, {out.x, 0}, {0, out.y}};
    constexpr int side_for_a_nook = 4;
    constexpr int side_for_a_pen = 5;
    if (corner.is_roomy(map, side_for_a_nook))
      forts.insert(forts.end(), {nook_in(corner, short_half), nook_in(corner, long_half)});
    if (corner.is_roomy(map, side_for_a_pen))
      forts.insert(forts.end(), {pen_in(corner), pen_in({cell, corner.second, corner.first})});
  }
  return forts;
}

}  // namespace sandpit::scenes::hide_and_seek
