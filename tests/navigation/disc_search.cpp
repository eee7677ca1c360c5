#include "tests/navigation/disc_search.hpp"

#include <algorithm>
#include <utility>

#include "sandpit/core/grid/clearance.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::nav::detail {
namespace {

constexpr double rounding = 1e-9;

/// In radians, the way that `turn` says; negative if it would have to go back.
double bend_between(Vec2 heading, Vec2 next, int turn) {
  return math::angle_of({dot(heading, next), turn * cross(heading, next)});
}

}  // namespace

void DiscSearch::start(const Mesh& mesh, const Request& request) {
  mesh_ = &mesh;
  radius_ = request.radius;

  const std::size_t circles = std::size_t{2} * mesh.corner_count();
  if (++search_ == 0 || settled_.size() < circles) {
    settled_.assign(circles, {});
    search_ = 1;
  }
  goal_ = place_of(mesh, request.goal);
  const Place start = place_of(mesh, request.start);
  // The mesh only lists what may be in sight, so the ends themselves need not be moved to a 256th.
  ends_ = {request.start + Vec2{0.5, 0.5}, request.goal + Vec2{0.5, 0.5}};
  legs_.assign(1, {.centre = ends_[0]});
  open_.clear();
  expanded_ = 0;
  from_ = 0;
  eye_ = start.at;
  look_round(mesh, start, *this);
  look_on();
}

void DiscSearch::advance(std::int64_t expansions, Path& path) {
  while (expansions > 0 && path.status == Status::searching) {
    if (open_.empty()) {
      path.status = Status::unreachable;
      return;
    }
    const std::uint32_t number = open_.pop();
    const Leg& leg = legs_[number];
    if (leg.turn != 0 && is_outdone(leg)) continue;
    --expansions;
    path.expanded = ++expanded_;

    if (!is_clear(leg)) continue;
    if (leg.turn != 0) {
      expand(number);
    } else {
      path.status = Status::found;
      path.points = points_to(number);
    }
  }
}

void DiscSearch::corner(int tile, const Side& side) {
  const SideRef ref = ref_of(*mesh_, tile, side);
  for (const int turn : {1, -1}) offer({.centre = side.start(), .turn = turn, .side = ref});
}

void DiscSearch::through(int tile, const Side& side, const Cone& cone) {
  views_.emplace_back(across(*mesh_, tile, side), cone);
}

void DiscSearch::polygon(SideRef polygon, const Cone& cone) {
  if (polygon == goal_.polygon && cone.holds(goal_.at - eye_)) offer({.centre = ends_[1]});
}

void DiscSearch::look_on() {
  while (!views_.empty()) {
    const auto [entry, cone] = views_.back();
    views_.pop_back();
    polygon({entry.tile, mesh_->tile(entry.tile).sides[entry.side].polygon}, cone);
    look_beyond(*mesh_, entry, eye_, cone, *this);
  }
}

/// `leg` has its circle, and gets its tangent from that of `from_`.
void DiscSearch::offer(Leg leg) {
  const Leg& from = legs_[from_];
  const Vec2 way = leg.centre - from.centre;
  const double aside = (leg.turn - from.turn) * radius_;
  const double squared = dot(way, way);
  if (std::sqrt(squared) < std::abs(aside) - graze) return;
  const double stretch = std::sqrt(std::max(squared - aside * aside, 0.0));
  leg.heading = squared > 0 ? unit_or(way * stretch - perpendicular(way) * aside) : Vec2{1, 0};
  if (leg.turn != 0) {
    // It must meet the quarter of the circle that faces away from the wall.
    const Side& side = mesh_->tile(leg.side.tile).sides[leg.side.side];
    const Vec2 inward = perpendicular(leg.heading) * leg.turn;
    if (inward.x * side.wall_x < -rounding || inward.y * side.wall_y < -rounding) return;
  }
  const double bend = from.turn == 0 ? 0 : bend_between(from.heading, leg.heading, from.turn);
  if (bend < -rounding || bend > math::pi / 2 + rounding) return;
  leg.cost = from.cost + std::max(bend, 0.0) * radius_ + stretch;
  leg.parent = from_;
  if (leg.turn != 0 && is_outdone(leg)) return;
  const Vec2 end = rim(leg, leg.heading);

  open_.push(leg.cost + distance(end, ends_[1]), static_cast<std::uint32_t>(legs_.size()));
  legs_.push_back(leg);
}

DiscSearch::Settled& DiscSearch::settled_at(const Leg& leg) {
  const int corner =
      mesh_->first_corner(leg.side.tile) + mesh_->tile(leg.side.tile).sides[leg.side.side].corner;
  Settled& settled = settled_[2 * corner + (leg.turn > 0 ? 1 : 0)];
  if (settled.search != search_) settled = {no_leg, search_};
  return settled;
}

/// Whether a leg that was settled gets to the same point of the circle as cheaply, along it either way. Going
/// back makes a kink, so that this leg is then on no shortest path at all.
bool DiscSearch::is_outdone(const Leg& leg) {
  for (std::uint32_t number = settled_at(leg).last; number != no_leg; number = legs_[number].earlier) {
    const Leg& other = legs_[number];
    if (other.cost > leg.cost + rounding) continue;
    const double bend = bend_between(other.heading, leg.heading, leg.turn);
    const double margin = bend < -rounding ? -rounding : rounding;
    if (other.cost + std::abs(bend) * radius_ > leg.cost + margin) continue;
    if (bend >= 0 ? is_arc_clear(other, leg.heading) : is_arc_clear(leg, other.heading)) return true;
  }
  return false;
}

/// Between its ends, which are clear. A wall cuts the circle in one piece, which holds the point that faces
/// it.
bool DiscSearch::is_arc_clear(const Leg& circle, Vec2 leaving) const {
  const double diameter = 2 * radius_ - graze;
  if (diameter < 1) return true;  // No other wall that it faces is so near.
  const Vec2 centre = in_cells(circle.centre);
  const Vec2 first = rim(circle, circle.heading) - circle.centre;
  const Vec2 last = rim(circle, leaving) - circle.centre;
  const Vec2 far =
      centre + Vec2{std::copysign(diameter, first.x + last.x), std::copysign(diameter, first.y + last.y)};
  const Cell low = cell_at({std::min(centre.x, far.x), std::min(centre.y, far.y)});
  const Cell high = cell_at({std::max(centre.x, far.x), std::max(centre.y, far.y)});
  for (Cell cell = low; cell.y <= high.y; ++cell.y) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      if (mesh_->map().is_open(cell)) continue;
      const Vec2 way = nearest_in(cell, centre) - centre;
      const bool is_faced = cross(first, way) * circle.turn > 0 && cross(way, last) * circle.turn > 0;
      if (is_faced && length(way) < diameter) return false;
    }
  }
  return true;
}

bool DiscSearch::is_clear(const Leg& leg) const {
  const Leg& from = legs_[leg.parent];
  const Vec2 start = in_cells(rim(from, leg.heading));
  if (comes_near_wall(mesh_->map(), start, in_cells(rim(leg, leg.heading)), radius_ - graze)) return false;
  return from.turn == 0 || is_arc_clear(from, leg.heading);
}

void DiscSearch::expand(std::uint32_t number) {
  const Leg leg = legs_[number];
  legs_[number].earlier = std::exchange(settled_at(leg).last, number);
  from_ = number;
  eye_ = leg.centre;
  // What it can go on to lies between the wall's face that it turns toward, and the way straight out from the
  // other face, or beside that by up to a diameter.
  const Side& side = mesh_->tile(leg.side.tile).sides[leg.side.side];
  const Vec2 wall{static_cast<double>(side.wall_x), static_cast<double>(side.wall_y)};
  const Vec2 face = (wall - perpendicular(wall) * leg.turn) / 2;
  const Vec2 outward = -perpendicular(face) * leg.turn;
  const bool turns_left = leg.turn > 0;
  for (const auto& [from, to] : {std::pair(-face, outward), std::pair(outward, face)}) {
    const Cone cone = turns_left ? Cone{from, to} : Cone{to, from};
    look_from_corner(*mesh_, leg.side, true, cone, *this);
    look_from_corner(*mesh_, leg.side, false, cone, *this);
  }
  look_on();
}

std::vector<Vec2> DiscSearch::points_to(std::uint32_t goal) const {
  constexpr double widest_piece = math::pi / 32;
  std::vector<Vec2> points{in_cells(ends_[1])};
  for (std::uint32_t number = goal; legs_[number].parent != 0; number = legs_[number].parent) {
    const Leg& circle = legs_[legs_[number].parent];
    const double bend = bend_between(circle.heading, legs_[number].heading, circle.turn);
    const auto pieces = static_cast<int>(std::ceil((bend - rounding) / widest_piece));
    for (int piece = pieces - 1; piece >= 0; --piece) {
      const Vec2 heading =
          rotated(circle.heading, math::direction(circle.turn * bend * (piece + 0.5) / pieces));
      points.push_back(in_cells(rim(circle, heading / math::direction(bend / pieces / 2).x)));
    }
  }
  if (ends_[0] != ends_[1]) points.push_back(in_cells(ends_[0]));
  std::ranges::reverse(points);
  return points;
}

}  // namespace sandpit::nav::detail
