#include "sandpit/core/nav/detail/point_search.hpp"

#include <algorithm>
#include <tuple>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/nav/detail/gates.hpp"

namespace sandpit::nav::detail {
namespace {

/// The ends of a polygon's first side that is no wall. For a dead end, that is its only one.
std::pair<Vec2, Vec2> mouth_of(const Mesh& mesh, SideRef polygon) {
  const Side* sides = mesh.tile(polygon.tile).sides.data();
  const Side* side = &sides[polygon.side];
  while (side->beyond == Side::Beyond::wall && side->next != polygon.side) side = &sides[side->next];
  return {side->start(), sides[side->next].start()};
}

}  // namespace

void PointSearch::start(const Mesh& mesh, const Request& request, std::vector<Sighting>* log) {
  mesh_ = &mesh;
  log_ = log;
  if (++search_ == 0 || std::ssize(bests_) < mesh.corner_count()) {
    bests_.assign(mesh.corner_count(), {});
    search_ = 1;
  }
  goal_ = place_of(mesh, request.goal);
  goal_rank_ = mesh.gates().rank_of(goal_.polygon);
  const Place start = place_of(mesh, request.start);
  std::tie(mouths_[0], mouths_[1]) = mouth_of(mesh, start.polygon);
  std::tie(mouths_[2], mouths_[3]) = mouth_of(mesh, goal_.polygon);
  roots_.assign(1, {start.at});
  nodes_.clear();
  logged_.clear();
  open_.clear();
  successors_.clear();
  expanded_ = 0;
  stand_at(0);
  look_round(mesh, start, *this);
  for (const Node& node : successors_) push_interval(node);
}

void PointSearch::advance(std::int64_t expansions, Path& path) {
  for (; expansions > 0 && path.status == Status::searching; --expansions) {
    if (open_.empty()) {
      path.status = Status::unreachable;
      break;
    }
    const std::uint32_t number = open_.pop();
    const Node node = nodes_[number];
    if (node.kind == Node::Kind::goal) {
      path.status = Status::found;
      path.points.push_back(in_cells(goal_.at));
      for (std::uint32_t root = node.root; root != 0; root = roots_[root].parent)
        path.points.push_back(in_cells(roots_[root].at));
      if (roots_[0].at != goal_.at) path.points.push_back(in_cells(roots_[0].at));
      std::ranges::reverse(path.points);
      break;
    }
    path.expanded = ++expanded_;
    if (log_ != nullptr && logged_[number] < log_->size()) (*log_)[logged_[number]].expanded = expanded_;
    stand_at(node.root);
    node.kind == Node::Kind::interval ? expand_interval(node) : expand_corner(node);
  }
}

void PointSearch::stand_at(std::uint32_t root) {
  root_number_ = root;
  root_ = roots_[root];
}

void PointSearch::corner(int tile, const Side& side) {
  const Vec2 way = side.start() - root_.at;
  const double cost = root_.cost + length(way);
  Best& best = best_of(tile, side);
  if (best.search == search_ && best.cost <= cost) return;
  // Even a way that cannot go on from here shows that no longer one is part of a shortest path.
  best = {cost, search_};
  const bool heads_into_its_wall = way.x * side.wall_x > 0 && way.y * side.wall_y > 0;
  if (heads_into_its_wall) return;
  if (!mesh_->tile(tile).wedges[side.corner].is_passed_by(way) &&
      std::ranges::count(mouths_, side.start()) == 0)
    return;
  push(cost + distance(side.start(), goal_.at),
       {.root = root_number_, .side = ref_of(*mesh_, tile, side), .kind = Node::Kind::corner});
}

void PointSearch::through(int tile, const Side& side, const Cone& cone) {
  // The quicker test, and the only one on a mesh that is too large for gates.
  if (side.beyond == Side::Beyond::dead_end &&
      goal_.polygon != SideRef{static_cast<std::uint16_t>(tile), mesh_->tile(tile).sides[side.twin].polygon})
    return;
  if (!mesh_->gates().may_lead_to(ref_of(*mesh_, tile, side), goal_rank_)) return;
  successors_.push_back({cone, root_number_, across(*mesh_, tile, side)});
}

void PointSearch::polygon(SideRef polygon, const Cone& cone) {
  if (polygon == goal_.polygon && cone.holds(goal_.at - root_.at))
    push(root_.cost + distance(root_.at, goal_.at), {.root = root_number_, .kind = Node::Kind::goal});
}

void PointSearch::push(double estimate, const Node& node) {
  open_.push(estimate, static_cast<std::uint32_t>(nodes_.size()));
  nodes_.push_back(node);
  if (log_ == nullptr) return;
  logged_.push_back(log_->size());
  record(node, false);
}

/// By the shortest way from the root over the interval to the goal, as if there were no walls.
void PointSearch::push_interval(const Node& node) {
  const Side* sides = mesh_->tile(node.side.tile).sides.data();
  const Vec2 start = sides[node.side.side].start() - root_.at;
  const Vec2 along = sides[sides[node.side.side].next].start() - root_.at - start;
  Vec2 goal = goal_.at - root_.at;
  // A goal on the root's own side is as far as its mirror image.
  const double height = cross(along, goal - start);
  if (height < 0) goal = goal - perpendicular(along) * (2 * height / dot(along, along));
  const bool is_to_the_right = cross(node.cone.right, goal) < 0;
  if (!is_to_the_right && cross(goal, node.cone.left) >= 0) return push(root_.cost + length(goal), node);
  const Vec2 ray = is_to_the_right ? node.cone.right : node.cone.left;
  const Vec2 end = ray * (cross(start, along) / cross(ray, along));
  push(root_.cost + length(end) + distance(end, goal), node);
}

/// While an interval has just one successor, that is taken at once, and never queued.
SANDPIT_FLATTEN void PointSearch::expand_interval(Node node) {
  for (;;) {
    const SideRef entered{node.side.tile, mesh_->tile(node.side.tile).sides[node.side.side].polygon};
    if (entered == goal_.polygon) return polygon(entered, node.cone);
    successors_.clear();
    look_beyond(*mesh_, node.side, root_.at, node.cone, *this);
    if (successors_.size() != 1) break;
    node = successors_[0];
    if (log_ != nullptr) record(node, true);
  }
  for (const Node& successor : successors_) push_interval(successor);
}

SANDPIT_FLATTEN void PointSearch::expand_corner(const Node& node) {
  const Side& side = mesh_->tile(node.side.tile).sides[node.side.side];
  const Vec2 way = side.start() - root_.at;
  const double cost = root_.cost + length(way);
  if (cost > best_of(node.side.tile, side).cost) return;
  roots_.push_back({side.start(), cost, node.root});
  stand_at(static_cast<std::uint32_t>(roots_.size() - 1));

  // A shortest path goes straight on, or bends toward the wall as far as its other face.
  const Vec2 wall{static_cast<double>(side.wall_x), static_cast<double>(side.wall_y)};
  const bool is_face_level = way.x * wall.x > 0 || (way.y * wall.y <= 0 && way.x == 0);
  const Vec2 face = is_face_level ? Vec2{wall.x, 0} : Vec2{0, wall.y};
  // Along that face the cone would have no width, so it is opened by a hair away from the wall.
  const Vec2 onward = cross(way, face) != 0 ? way : face * (2 * Map::max_side) - wall;
  const bool turns_left = cross(onward, face) > 0;
  successors_.clear();
  look_from_corner(*mesh_, node.side, turns_left, turns_left ? Cone{onward, face} : Cone{face, onward},
                   *this);
  if (successors_.size() == 1) {
    if (log_ != nullptr) record(successors_[0], true);
    return expand_interval(successors_[0]);
  }
  for (const Node& successor : successors_) push_interval(successor);
}

SANDPIT_NOINLINE void PointSearch::record(const Node& node, bool is_expanded) {
  if (log_->size() >= most_sightings) return;
  Sighting sighting{root_.at, goal_.at, goal_.at, expanded_};
  if (node.kind != Node::Kind::goal) {
    const Side* sides = mesh_->tile(node.side.tile).sides.data();
    const Vec2 start = sides[node.side.side].start();
    const Vec2 end = sides[sides[node.side.side].next].start();
    const bool is_corner = node.kind == Node::Kind::corner;
    sighting.left = is_corner ? start : meeting_of(root_.at, node.cone.left, start, end);
    sighting.right = is_corner ? start : meeting_of(root_.at, node.cone.right, start, end);
  }
  for (Vec2* point : {&sighting.root, &sighting.left, &sighting.right}) *point = in_cells(*point);
  if (is_expanded) sighting.expanded = expanded_;
  log_->push_back(sighting);
}

}  // namespace sandpit::nav::detail
