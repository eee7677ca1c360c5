#pragma once

#include <functional>

#include "sandpit/core/agents/earshot.hpp"
#include "sandpit/core/terrain/influence.hpp"
#include "sandpit/core/terrain/sight.hpp"

/// Choosing where to stand.
namespace sandpit::agents {

/// A square of a map as a map of its own, so that the work on it does not grow with the level.
struct Window {
  static constexpr int reach = 20;  ///< From its middle to its edge.
  static constexpr int side = 2 * reach + 1;

  static Cell origin_round(Vec2 middle) { return cell_at(middle) - Cell{reach, reach}; }
  Window(const Map& whole, Cell top_left);

  Cell origin;
  Map map;
};

/// Layers that depend on the map alone. It is a cache.
class Atlas {
 public:
  enum class Kind : std::uint8_t { openness, visibility, chokepoints };
  static inline const Names names{"openness", "visibility", "chokepoints"};

  /// As in the terrain scene; 0 in a wall.
  double value(const Map& map, Kind kind, Cell cell);

 private:
  Map map_;
  std::array<terrain::Layer, 3> layers_;
  std::optional<terrain::Sight> sight_;
};

/// How much a cell is liked, given the walk to it, in cells; nothing rules it out.
using Liking = std::function<std::optional<double>(Cell cell, double walk)>;
/// Among those that a body fits in, within a walk of `range`. Of equals, the nearest and then the first.
std::optional<Cell> best_cell_near(const Map& map, Vec2 from, double radius, double range,
                                   const Liking& liking);

}  // namespace sandpit::agents
