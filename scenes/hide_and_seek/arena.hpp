#pragma once

#include <map>

#include "sandpit/core/path/pathfinder.hpp"
#include "sandpit/core/physics/bodies.hpp"

namespace sandpit::scenes::hide_and_seek {

using physics::Body;
using physics::Box;

inline constexpr double agent_radius = 0.3;
/// From a planned path to anything solid.
inline constexpr double walking_clearance = 0.38;
/// The match is played in this much of a larger map's top left corner, since planning is nine times as fine.
inline constexpr int largest_arena = 512;

/// Somewhere that one tool would close.
struct Gap {
  Vec2 centre;
  Vec2 outward;
  double width = 0;  ///< 0 for an open corner, at `centre`, which a plank closes by lying across it.

  bool is_closed_by(Vec2 half) const {
    return width > 0 ? half.x >= width / 2 + 0.1 : half.x > 1.3 && half.y < 0.3;
  }
  /// Where such a tool then lies: against the outside.
  Box seat(Vec2 half) const;
  /// Where the builder stands to pull it shut.
  Vec2 inside() const { return centre + outward * (width > 0 ? -0.5 : 0.62); }
  /// Where the builder lines up.
  Vec2 approach() const { return centre + outward * (width > 0 ? 1.7 : 2.2); }

  void fields(Archive& a) {
    a("centre", centre);
    a("outward", outward);
    a("width", width);
  }
};

/// A room or corner, and the gaps that would close it off.
struct Fort {
  std::vector<Gap> gaps;
  std::vector<Cell> cells;
  Vec2 hiding_place;
};

/// What follows from the map alone, and route planning on it.
class Arena {
 public:
  explicit Arena(const Map& whole);

  std::uint64_t made_from;
  Map map;
  std::vector<Box> walls;
  std::vector<Fort> forts;
  std::vector<Cell> landmarks;  ///< Corners, and the middles of open spaces.

  struct Route {
    std::vector<Vec2> points;
    bool arrives = false;  ///< Otherwise it ends as near as it can.
  };
  /// For a disc of radius `clearance`, round the walls and `obstacles`.
  Route route(Vec2 from, Vec2 to, double clearance, std::span<const Box> obstacles);

  /// How far it is from one place to every other, for such a disc.
  struct Distances {
    Cell size;
    std::vector<float> lengths;
    /// To anywhere within `slack` thirds of a cell of the point; `no_way` if there is none.
    double to(Vec2 point, int slack = 1) const;
  };
  Distances distances(Vec2 from, double clearance, std::span<const Box> obstacles);

  /// The nearest place to `shape` where it touches neither a wall nor `others`.
  std::optional<Vec2> free_place(Box shape, std::span<const Box> others = {}) const;

 private:
  struct Level {
    Map walls_only;
    path::Pathfinder finder;
  };
  path::Pathfinder& finder(double clearance, std::span<const Box> obstacles);

  std::map<double, Level> levels_;
};

inline constexpr double no_way = 1e6;

/// Rooms in the corners, with doors, and loose walls between them.
Map generate_arena(Random& random);
std::vector<Fort> find_forts(const Map& map);
/// The open cells with walls on two sides that meet.
std::vector<Cell> corner_cells(const Map& map);

}  // namespace sandpit::scenes::hide_and_seek
