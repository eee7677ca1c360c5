#pragma once

#include <map>

#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/terrain/sight.hpp"
#include "scenes/hide_and_seek/forts.hpp"

namespace sandpit::scenes::hide_and_seek {

inline constexpr double agent_radius = 0.3;
/// From a planned path to anything solid.
inline constexpr double walking_clearance = 0.38;
/// The match is played in this much of a larger map's top left corner, since planning is nine times as fine.
inline constexpr int largest_arena = 512;
inline constexpr double no_way = 1e6;

/// What follows from the map alone, and route planning on it.
class Arena {
 public:
  explicit Arena(const Map& whole);

  std::uint64_t made_from;
  Map map;
  std::vector<Box> walls;
  terrain::Sight sight;
  std::vector<Fort> forts;
  std::vector<Cell> landmarks;  ///< Corners, and the middles of open spaces.

  struct Route {
    std::vector<Vec2> points;
    bool arrives = false;  ///< Otherwise it ends as near as it can.
  };
  /// For a disc of radius `clearance`, round the walls and `obstacles`.
  Route route(Vec2 from, Vec2 to, double clearance, std::span<const Box> obstacles);

  /// How far it is from one place to others, for such a disc. It covers at least 32 cells each way.
  struct Distances {
    CellBox window;
    std::vector<float> lengths;
    bool leads_beyond = false;  ///< A way reaches an edge of the window that is not the map's.
    /// To anywhere within `slack` thirds of a cell of the point; `no_way` if there is none.
    double to(Vec2 point, int slack = 1) const;
    bool reaches(Vec2 point) const { return to(point) < no_way; }
  };
  Distances distances(Vec2 from, double clearance, std::span<const Box> obstacles);

  /// The nearest place to `shape` where it touches neither a wall nor `others`.
  std::optional<Vec2> free_place(Box shape, std::span<const Box> others = {}) const;

  /// Visits the open cells within `radius`.
  template <class Visit>
  void around(Vec2 centre, double radius, const Visit& visit) const {
    const Cell min = cell_at(map.bounds().clamp(centre - Vec2{radius, radius}));
    const Cell max = cell_at(map.bounds().clamp(centre + Vec2{radius, radius}));
    for (Cell cell = min; cell.y <= max.y; ++cell.y) {
      for (cell.x = min.x; cell.x <= max.x; ++cell.x) {
        if (distance(centre_of(cell), centre) <= radius && map.is_open(cell)) visit(cell);
      }
    }
  }

 private:
  /// A part of the map, as a disc of one radius finds it.
  struct Level {
    Map walls_only;
    path::Pathfinder finder;
  };
  CellBox window_round(Vec2 point) const;
  path::Pathfinder& finder(CellBox window, double clearance, std::span<const Box> obstacles);
  Route route_within(CellBox window, Vec2 from, Vec2 to, double clearance, std::span<const Box> obstacles);

  std::map<std::tuple<double, int, int, int, int>, Level> levels_;
};

/// Rooms in the corners, with doors, and loose walls between them.
Map generate_rooms(Random& random);
/// Short walls and blocks, with ways round each.
Map generate_cover(Random& random);

}  // namespace sandpit::scenes::hide_and_seek
