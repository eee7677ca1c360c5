#pragma once

#include <vector>

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/math/vec2.hpp"

namespace sandpit::scenes::space_monster {

/// What the swarm has made of a monster's motion, from watching it: never from its controls.
struct Course {
  Vec2 heading{1, 0};
  double speed = 0;  ///< Cells a second, averaged over the recent past.
  double turn = 0;   ///< Radians a second, likewise.
  double doubt = 1;  ///< By how much the real turn has lately differed from that.

  /// Once a tick.
  void observe(Vec2 velocity);
  /// From 0 for a monster that jinks, to 1 for one that keeps to a line or a circle.
  double steadiness() const;
  bool is_steady() const { return steadiness() > 0.6; }
  void fields(Archive& a);
  bool is_sound() const;
};

/// Where a monster will be if it keeps its speed and its turn. The steadier it is, the further this reaches.
struct Forecast {
  struct Meeting {
    Vec2 at;
    double seconds = 0;   ///< Until the monster is there.
    double short_by = 0;  ///< Cells that the hunter still has to go by then.
  };

  static constexpr double interval = 0.25;  ///< Seconds between places.
  std::vector<Vec2> places;                 ///< The first is where it is now.

  Forecast(Vec2 from, const Course& course, Bounds room);
  /// At the first place that a hunter can reach in time, or else at the one that it is least late for.
  Meeting meeting(Vec2 hunter, double speed) const;
};

}  // namespace sandpit::scenes::space_monster
