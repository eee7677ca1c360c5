#pragma once

#include <span>

#include "sandpit/core/base/archive.hpp"

namespace sandpit::agents {

/// One of the rectangles of cells that make up a zone of another shape.
struct AreaPart {
  Cell first;  ///< Its top left cell.
  Cell last;

  bool operator==(const AreaPart&) const = default;
  Bounds bounds() const { return Bounds{centre_of(first), centre_of(last)}.grown(0.5); }
  void fields(Archive& a);
};

/// The floor that a zone covers. It is a view, which lasts as long as its parts do.
struct Area {
  Bounds box;
  std::span<const AreaPart> parts;  ///< With none, it is all of the box.

  bool contains(Vec2 point) const;
  /// Whether the point is at least `depth` cells inside, for a depth of at most half a cell.
  bool contains(Vec2 point, double depth) const;
  /// Its nearest point.
  Vec2 clamp(Vec2 point) const;
  /// The middle of its box, or the centre of its nearest cell if that middle lies outside it.
  Vec2 centre() const;
  /// In square cells.
  double extent() const;
};

}  // namespace sandpit::agents
