#pragma once

#include "sandpit/core/physics/bodies.hpp"

/// Where tools can be laid so as to shut a place off.
namespace sandpit::scenes::hide_and_seek {

using physics::Body;

/// Half the lengths of the two planks.
inline constexpr double short_half = 1.4;
inline constexpr double long_half = 1.9;

/// The place of one tool: across a door, or as one side of a fence.
struct Piece {
  Vec2 face;  ///< The middle of the tool's inner side.
  Vec2 outward{1, 0};
  double least_half = 0;  ///< Of the length of a tool that will do.
  double most_half = long_half;
  double depth = 1;  ///< How far inside the face the builder stands.
  Vec2 slide;        ///< Which way a long plank sticks out, where one end has a set place.

  bool takes(Vec2 half) const { return half.x >= least_half && half.x <= most_half; }
  /// Where such a tool lies across it.
  Box seat(Vec2 half) const;
  /// Where one lies that has its end against the face.
  Box prop(Vec2 half) const;
  bool is_closed_by(const Box& tool) const;
  /// Where the builder stands to pull it shut.
  Vec2 inside() const { return face - outward * depth; }
  /// Where the builder lines up.
  Vec2 approach() const;
  /// As it is seen from within.
  Piece reversed() const { return {.face = face, .outward = -outward}; }

  void fields(Archive& a);
};

struct Fort {
  /// A pen is two planks in a corner, and a ring three in the open. A nook is one across a corner.
  enum class Kind : std::uint8_t { room, pen, ring, nook };
  friend const Names& enum_names(Kind /*any*/) {
    static const Names names{"room", "pen", "ring", "nook"};
    return names;
  }

  Kind kind = Kind::room;
  std::vector<Piece> pieces;  ///< Those of a fence, in the order of building.
  std::vector<Cell> cells;
  std::vector<Vec2> places;  ///< One for each hider that it can hold, the best first.

  bool contains(Vec2 point) const { return std::ranges::count(cells, cell_at(point)) > 0; }
  void fields(Archive& a);
};

/// The rooms, and the pens and nooks of each corner that has space for them.
std::vector<Fort> find_forts(const Map& map);
/// Nothing if a wall is too near.
std::optional<Fort> ring_at(const Map& map, Cell centre);
/// Whether it is open, with walls on two sides that meet.
bool is_corner(const Map& map, Cell cell);

std::vector<Cell> corner_cells(const Map& map);

}  // namespace sandpit::scenes::hide_and_seek
