#pragma once

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/nav/detail/tile.hpp"

/// Sight through a mesh, polygon by polygon. A view is bounded by rays through vertices, never by computed
/// points, so each test is of whole numbers or 256ths, and exact in doubles.
namespace sandpit::nav::detail {

struct SideRef {
  std::uint16_t tile = 0;
  std::uint16_t side = 0;

  bool operator==(const SideRef&) const = default;
};

/// The directions from `right` round to `left`, turning from +X toward +Y: more than none, less than half a
/// turn, and both included.
struct Cone {
  Vec2 right;
  Vec2 left;

  bool holds(Vec2 direction) const { return cross(right, direction) >= 0 && cross(direction, left) >= 0; }
};

/// A point of the mesh, and the first side of a polygon that holds it.
struct Place {
  Vec2 at;
  SideRef polygon;
};

inline SideRef ref_of(const Mesh& mesh, int tile, const Side& side) {
  return {static_cast<std::uint16_t>(tile), static_cast<std::uint16_t>(&side - mesh.tile(tile).sides.data())};
}

/// The same side, as the polygon beyond it has it. That must be no wall.
inline SideRef across(const Mesh& mesh, int tile, const Side& side) {
  if (!side.is_on_border()) return {static_cast<std::uint16_t>(tile), side.twin};
  const int border = static_cast<int>(side.beyond);
  const Cell step = directions[std::size_t{2} * border];
  const int other = tile + step.x + step.y * mesh.tiles_across();
  return {static_cast<std::uint16_t>(other), mesh.tile(other).borders[border ^ 2][side.twin]};
}

/// For a point in an open cell, given in cells. It is moved to a 256th that is strictly inside that cell.
Place place_of(const Mesh& mesh, Vec2 point);

// A visitor has `corner(tile, side)`, for each side whose start is a wall's corner that is in view;
// `through(tile, side, cone)`, for each side that is no wall and has a stretch in view; and `polygon(ref,
// cone)`, for each polygon that the root itself is in.

/// Having come in by the side `entry`, which `root` is strictly outside of. The ends of that are left out.
template <class Visitor>
SANDPIT_ALWAYS_INLINE inline void look_beyond(const Mesh& mesh, SideRef entry, Vec2 root, const Cone& cone,
                                              Visitor& visitor) {
  const Side* sides = mesh.tile(entry.tile).sides.data();
  const Side* side = &sides[sides[entry.side].next];
  Vec2 near = side->start() - root;
  // The far sides come from right to left.
  for (bool has_begun = false, has_ended = false;;) {
    const int next = side->next;
    const Vec2 far = sides[next].start() - root;
    const double past_right = cross(cone.right, far);
    const double short_of_left = cross(far, cone.left);
    if (past_right > 0 && !has_ended) {
      if (side->beyond != Side::Beyond::wall)
        visitor.through(entry.tile, *side,
                        Cone{has_begun ? near : cone.right, short_of_left > 0 ? far : cone.left});
      has_begun = true;
    }
    if (next == entry.side) return;
    if (sides[next].wall_x != 0 && past_right >= 0 && short_of_left >= 0)
      visitor.corner(entry.tile, sides[next]);
    if (short_of_left < 0) return;
    has_ended = short_of_left == 0;  // Nearer corners may yet lie on the left ray.
    side = &sides[next];
    near = far;
  }
}

/// From a root that is in the polygon, or on its rim.
template <class Visitor>
void look_within(const Mesh& mesh, SideRef any_side, Vec2 root, const Cone& cone, Visitor& visitor) {
  const Side* sides = mesh.tile(any_side.tile).sides.data();
  visitor.polygon(SideRef{any_side.tile, sides[any_side.side].polygon}, cone);
  int number = any_side.side;
  do {
    const Side& side = sides[number];
    number = side.next;
    const Vec2 near = side.start() - root;
    const Vec2 far = sides[number].start() - root;
    if (side.wall_x != 0 && near != Vec2() && cone.holds(near)) visitor.corner(any_side.tile, side);
    if (side.beyond == Side::Beyond::wall || cross(near, far) <= 0) continue;
    const bool starts_on_it = cross(near, cone.right) >= 0 && cross(cone.right, far) > 0;
    const bool starts_in_view = cross(cone.right, near) >= 0 && cross(near, cone.left) > 0;
    if (starts_on_it || starts_in_view)
      visitor.through(any_side.tile, side,
                      Cone{starts_on_it ? cone.right : near, cross(cone.left, far) >= 0 ? cone.left : far});
  } while (number != any_side.side);
}

/// All round a place.
template <class Visitor>
void look_round(const Mesh& mesh, const Place& place, Visitor& visitor) {
  constexpr std::array<Cone, 3> thirds{{{{1, 0}, {-1, 1}}, {{-1, 1}, {-1, -1}}, {{-1, -1}, {1, 0}}}};
  const Side* sides = mesh.tile(place.polygon.tile).sides.data();
  for (const Cone& cone : thirds) {
    look_within(mesh, place.polygon, place.at, cone, visitor);
    int number = place.polygon.side;
    do {
      const Side& side = sides[number];
      number = side.next;
      // On a side, it is in the polygon beyond as well.
      const Vec2 near = side.start() - place.at;
      const Vec2 far = sides[number].start() - place.at;
      if (cross(near, far) == 0 && dot(near, far) < 0)
        look_within(mesh, across(mesh, place.polygon.tile, side), place.at, cone, visitor);
    } while (number != place.polygon.side);
  }
}

/// From the corner at the start of `first`, through its polygon and the next ones round it until the wall:
/// those toward +Y from +X if `turns_left`.
template <class Visitor>
void look_from_corner(const Mesh& mesh, SideRef first, bool turns_left, const Cone& cone, Visitor& visitor) {
  const Vec2 root = mesh.tile(first.tile).sides[first.side].start();
  for (SideRef leaving = first;;) {
    look_within(mesh, leaving, root, cone, visitor);
    const Side* sides = mesh.tile(leaving.tile).sides.data();
    int crossed = leaving.side;
    while (turns_left && sides[crossed].next != leaving.side) crossed = sides[crossed].next;
    if (sides[crossed].beyond == Side::Beyond::wall) return;
    leaving = across(mesh, leaving.tile, sides[crossed]);
    if (!turns_left) leaving.side = mesh.tile(leaving.tile).sides[leaving.side].next;
  }
}

/// Where a ray from `root` meets the line through `a` and `b`.
inline Vec2 meeting_of(Vec2 root, Vec2 ray, Vec2 a, Vec2 b) {
  return root + ray * (cross(a - root, b - a) / cross(ray, b - a));
}

}  // namespace sandpit::nav::detail
