#pragma once

#include <memory>

#include "sandpit/core/base/archive.hpp"
#include "sandpit/core/path/options.hpp"

namespace sandpit::scenes::astar {

/// Something that walks along a polyline at a steady pace. Copies share the line.
struct Walker {
  Vec2 position;
  Vec2 heading{1, 0};
  std::shared_ptr<const std::vector<Vec2>> route = std::make_shared<std::vector<Vec2>>();
  int next = 0;            ///< The point of the route that it is walking toward.
  std::vector<int> exits;  ///< The points that it reaches by a link, and so at once.

  bool is_walking() const { return next < std::ssize(*route); }
  /// The way that it is about to walk, of length 1; zero if it stands. The heading lags behind this.
  Vec2 course() const;
  /// For checking a loaded state.
  bool is_sound() const;
  /// `points` start at the centre of the walker's cell, which it cuts past when it can.
  void follow(const Map& map, std::vector<Vec2> points, const std::vector<path::TakenLink>& links);
  void stop();
  /// Returns the distance covered, which is less than `distance` at the route's end. The heading turns
  /// toward the motion by at most `turn` radians.
  double walk(double distance, double turn);
  bool is_blocked(const Map& map) const;
  /// Moves it to the nearest open cell if a wall, or the map's edge, has swallowed it. Returns whether it
  /// did.
  bool escape_walls(const Map& map);
  /// From its position to the end.
  std::vector<Vec2> remaining() const;

  void fields(Archive& a) {
    a("position", position);
    a("heading", heading);
    a("route", route);
    a("next", next);
    a.optional("exits", exits);
  }
  bool is_exit(int point) const { return std::ranges::count(exits, point) > 0; }
};

}  // namespace sandpit::scenes::astar
