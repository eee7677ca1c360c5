#pragma once

#include "sandpit/core/terrain/layer.hpp"

namespace sandpit::terrain {

struct Spread {
  double decay = 0.05;    ///< A neighbour counts for exp(-decay × its distance) of its value.
  double growth = 0.15;   ///< How far a cell moves toward its strongest neighbour in a step.
  bool normalise = true;  ///< Afterwards, scale the peak of each sign to 1.
  bool two_teams =
      false;  ///< Values have signs, and the strongest neighbour is the one of largest magnitude.
  /// Spreading against this direction decays by a further |drift| a cell, across it by half that, and along
  /// it not at all.
  Vec2 drift;
};

/// Spreads influence along the steps that a path could take. It holds buffers and the map's walls, and no
/// influence.
class Spreader {
 public:
  /// `layer` must fit the map, and be 0 in its walls. Values below 1e-30 become 0, since smaller floats are
  /// slow.
  void step(const Map& map, Layer& layer, const Spread& spread);

 private:
  void prepare(const Map& map);

  Map map_;
  std::vector<float> open_;    ///< 1 or 0, with a border of walls.
  std::vector<float> window_;  ///< Three rows of the old values, with borders.
};

/// The cell edges, as pairs of neighbours, across which the sign changes.
std::vector<std::pair<Cell, Cell>> front_line(const Layer& teams);

}  // namespace sandpit::terrain
