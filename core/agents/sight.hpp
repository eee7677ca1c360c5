#pragma once

#include "sandpit/core/grid/box.hpp"

namespace sandpit::agents {

/// Where an agent looks from, and how well.
struct Eyes {
  Vec2 position;
  Vec2 facing{1, 0};  ///< A unit vector.
  double fov = 110;   ///< Degrees, from edge to edge.
  double range = 10;  ///< Cells.
  /// Whatever is this near is sensed all round, though not through a wall.
  double close_range = 1;
};

/// Whether the segment touches no wall's closed square: grazing a corner blocks it.
bool is_line_clear(const Map& map, Vec2 from, Vec2 to);
/// Whether the point is in the cone or at close range, with a clear line to it.
bool sees(const Map& map, const Eyes& eyes, Vec2 point);

/// What one pair of eyes can see among a map's walls and some boxes. It is the one test of sight for all
/// agents. The map must outlive it.
class Vision {
 public:
  /// The obstacles hide what is behind them, as walls do.
  Vision(const Map& map, const Eyes& eyes, std::vector<Box> obstacles = {});

  /// Where it looks from.
  Vec2 eye() const { return eyes_.position; }
  /// Whether the point is in the cone or at close range, with nothing in the way.
  bool sees(Vec2 point) const;
  /// Whether it sees any part of a round body.
  bool sees_body(Vec2 centre, double radius) const;
  /// Where the ray toward `point` ends: there, or at the first thing in its way.
  Vec2 cast(Vec2 point) const;
  /// The far edge of the cone, in order; with the eye it makes the polygon of what is seen. The range's arc
  /// is in chords of 1°.
  std::vector<Vec2> rim() const;

 private:
  /// Any wall or obstacle that the line to the point touches.
  std::optional<Box> blocker_before(Vec2 point) const;
  bool sweep_finds(Vec2 centre, double radius, double range, bool is_all_round) const;
  /// The obstacles, and then the walls in range that border on floor.
  std::vector<Box> boxes_in_range() const;
  /// Where the nearest side can change: corners, crossings of two sides, and crossings of the range's arc.
  std::vector<Vec2> turning_points() const;

  const Map* map_;
  Eyes eyes_;
  Vec2 edge_;  ///< The cosine and sine of half the cone.
  std::vector<Box> obstacles_;
};

}  // namespace sandpit::agents
