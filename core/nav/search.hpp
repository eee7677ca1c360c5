#pragma once

#include <limits>

#include "sandpit/core/nav/mesh.hpp"

namespace sandpit::nav {

inline constexpr double largest_radius = 64;

struct Request {
  Vec2 start;  ///< Without a radius, both are taken to the nearest 256th inside their cells.
  Vec2 goal;
  double radius = 0;  ///< From 0 to `largest_radius`.
  /// If `Search::prepare` has made them. They can change which of two equally short paths is found.
  bool uses_landmarks = true;
};

enum class Status : std::uint8_t {
  searching,
  found,
  unreachable,
  start_blocked,  ///< It is in a wall or off the map, or a wall is within the radius.
  goal_blocked,
  cancelled
};

struct Path {
  Status status = Status::cancelled;
  /// The start, the bends and the goal. Round a corner, a body with a radius follows a polygon that hugs the
  /// arc from outside, and is longer by less than a thousandth of it.
  std::vector<Vec2> points;
  double length = 0;  ///< Of those points.
  std::int64_t expanded = 0;
};

/// What a search saw, for watching it. A root, which is the start or a corner, sees an interval of a
/// polygon's side. For a corner that is reached, both ends are that corner.
struct Sighting {
  Vec2 root;
  Vec2 left;
  Vec2 right;
  std::int64_t opened = 0;  ///< The expansion in which it was found, from 1; 0 is the setting out.
  std::int64_t expanded = std::numeric_limits<std::int64_t>::max();
};
/// No more are recorded than this; the search itself goes on.
inline constexpr std::size_t most_sightings = 1'000'000;

/// Finds exactly shortest paths: for a point by Polyanya (Cui, Harabor and Grastien, 2017), and for a disc
/// along the tangents between the corners that the mesh shows to be in sight of each other. A path may touch
/// walls, but never passes between two that meet at a corner. It is one thread's workspace, for any mesh.
///
/// It keeps the tangents that it has found for each radius, and after an edit drops only those near it. That
/// changes nothing but its speed.
class Search {
 public:
  /// It keeps the tangents of so many.
  static constexpr std::size_t most_radii = 8;

  /// Its buffers grow with the first searches, and are then used again.
  Search();
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;
  ~Search();

  /// Finds all the tangents for that radius now, and landmarks on top of them, which guide searches far
  /// better than the distance to the goal does. An edit drops the landmarks, until this is called again.
  void prepare(const Mesh& mesh, double radius, bool with_landmarks = true);
  /// The clear tangents from the corners in `area`, as their two ends, for drawing.
  std::vector<std::array<Vec2, 2>> tangents_in(const Mesh& mesh, double radius, Bounds area,
                                               std::size_t most);
  /// Of the tangents and landmarks that it keeps.
  std::size_t bytes() const;

  /// Searches to the end. The path lasts until the next search; `log` records it for watching.
  const Path& find(const Mesh& mesh, const Request& request, std::vector<Sighting>* log = nullptr);

  /// Drops any search that is under way. The mesh and the log must last until this one ends.
  void start(const Mesh& mesh, const Request& request, std::vector<Sighting>* log = nullptr);
  /// Makes at most so many expansions. However they are cut up, the path is the same.
  const Path& advance(std::int64_t expansions);
  /// Ends the search that is under way, whose status becomes `cancelled`.
  void cancel();

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace sandpit::nav
