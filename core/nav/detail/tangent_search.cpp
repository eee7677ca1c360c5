#include "sandpit/core/nav/detail/tangent_search.hpp"

#include <algorithm>

#include "sandpit/core/nav/detail/arc.hpp"

namespace sandpit::nav::detail {
namespace {

/// Angles are kept as floats, so a path may bend backward by so many radians.
constexpr float straight_on = 3e-7F;
constexpr double same_cost = 1e-9;

}  // namespace

void TangentSearch::start(TangentGraph& graph, const TangentLandmarks* landmarks, const Request& request,
                          std::vector<Sighting>* log) {
  graph_ = &graph;
  landmarks_ = landmarks;
  radius_ = graph.radius();
  // The shortest edge passes between two corners that are a cell apart.
  has_short_edges_ = 1 - 4 * radius_ * radius_ < radius_ * radius_;
  log_ = log;
  if (++search_ == 0) {
    labels_.clear();
    sighted_in_.clear();
    search_ = 1;
  }
  const std::array asked{request.start, request.goal};
  for (const End end : {start_end, goal_end}) {
    places_[end] = place_of(graph.mesh(), asked[end]);
    // For a disc the mesh only lists what may be in sight, so its ends need not be moved to a 256th.
    ends_[end] = {radius_ > 0 ? asked[end] + Vec2{0.5, 0.5} : places_[end].at};
  }
  legs_.clear();
  open_.clear();
  bounds_.clear();
  expanded_ = 0;
  is_straight_ = graph.is_straight_way(ends_[start_end].centre, ends_[goal_end].centre);
  if (is_straight_) return push_straight_way();
  look_round_from(goal_end);
  look_round_from(start_end);
  sighted_in_.resize(std::max<std::size_t>(sighted_in_.size(), graph.node_count()));
  for (const End end : {start_end, goal_end}) {
    for (const Sighted& one : sighted_[end]) sighted_in_[one.whole][end] = search_;
  }
  attach(goal_end);
  attach(start_end);
}

void TangentSearch::push_straight_way() {
  const double length = distance(ends_[start_end].centre, ends_[goal_end].centre);
  push({.cost = length}, length);
}

void TangentSearch::look_round_from(End end) {
  const Mesh& mesh = graph_->mesh();
  looking_from_ = end;
  sighted_[end].clear();
  look_round(mesh, places_[end], *this);
  while (!views_.empty()) {
    const auto [entry, cone] = views_.back();
    views_.pop_back();

    if (end == start_end && entry.tile == places_[goal_end].polygon.tile)
      polygon({entry.tile, mesh.tile(entry.tile).sides[entry.side].polygon}, cone);
    look_beyond(mesh, entry, places_[end].at, cone, *this);
  }
}

SANDPIT_ALWAYS_INLINE inline void TangentSearch::through(int tile, const Side& side, const Cone& cone) {
  const Mesh& mesh = graph_->mesh();
  if (side.beyond != Side::Beyond::dead_end) {
    views_.emplace_back(across(mesh, tile, side), cone);
  } else if (tile == places_[goal_end].polygon.tile) {
    polygon({static_cast<std::uint16_t>(tile), mesh.tile(tile).sides[side.twin].polygon}, cone);
  }
}

/// Only a point can go straight and touch a wall on the way.
inline void TangentSearch::polygon(SideRef polygon, const Cone& cone) {
  if (polygon == places_[goal_end].polygon && looking_from_ == start_end && radius_ == 0 &&
      cone.holds(places_[goal_end].at - places_[start_end].at))
    push_straight_way();
}

/// Most corners face the end, and that shows before any root is taken.
SANDPIT_ALWAYS_INLINE inline void TangentSearch::corner(int tile, const Side& side) {
  constexpr double rounding = 1e-6;
  const Circle circle = TangentGraph::circle_at(side, 1);
  const Vec2 way = circle.centre - ends_[looking_from_].centre;
  const double inward = dot(way, circle.wall);
  const double across = cross(way, circle.wall);
  std::vector<Sighted>& sighted = sighted_[looking_from_];
  // An end that is on the arc, or in the angle between the arc's own two tangents, can turn either way.
  if (dot(way, way) <= 2 * radius_ * radius_ + rounding) {
    for (const int turn : {1, -1}) sighted.push_back({graph_->whole_at(tile, side, turn), true});
  } else if (std::abs(inward - 2 * radius_) <= std::abs(across) + rounding) {
    const Node whole = graph_->whole_at(tile, side, across > 0 ? 1 : -1);
    sighted.push_back({whole, landmarks_ == nullptr || graph_->has_cuts() ||
                                  landmarks_->may_have_way_on(whole, inward, std::abs(across))});
  }
}

void TangentSearch::attach(End end) {
  std::vector<Sighted>& sighted = sighted_[end];
  std::size_t useful = 0;
  for (const Sighted one : sighted) {
    sighted[useful] = one;  // With no branch that a processor would have to guess.
    useful +=
        static_cast<std::size_t>(std::max(one.may_go_on, sighted_in_[one.whole ^ 1][1 - end] == search_));
  }
  for (const Sighted& one : std::span(sighted).first(useful)) {
    const Circle to = graph_->circle_of(one.whole);
    const std::optional<Tangent> tangent = tangent_between(ends_[end], to, radius_);
    const std::optional<double> angle = tangent ? to.angle_at(tangent->heading) : std::nullopt;
    if (!tangent || !angle) continue;
    const Node node = graph_->piece_at(one.whole, tangent->heading);
    const double weight = tangent->length - radius_ * *angle;
    if (end == goal_end) {
      // The path takes this tangent backward, from the twin.
      Label& label = label_of(node ^ 1);
      if (landmarks_ != nullptr && label.to_goal == HUGE_VAL)
        landmarks_->add_way_to_goal(node ^ 1, tangent->length, -*angle, bounds_);
      label.to_goal = weight;
      label.is_near_goal = tangent->length < radius_;
      label.leaves_for_goal = static_cast<float>(-*angle);
    } else if (Label& label = label_of(node); !label.is_seen_from_start) {
      label.is_seen_from_start = true;
      label.is_near_start = tangent->length < radius_;
      offer({weight, node, none, static_cast<float>(*angle)});
    }
  }
}

SANDPIT_ALWAYS_INLINE inline void TangentSearch::offer(const Leg& leg) {
  const double so_far = leg.cost + radius_ * leg.arrives;
  double left = std::max(distance(graph_->circle_of(leg.node).centre, ends_[goal_end].centre) - radius_, 0.0);
  if (landmarks_ != nullptr) {
    if (!landmarks_->has_way_on(leg.node, leg.arrives) && labels_[leg.node].to_goal == HUGE_VAL) return;
    left = std::max(left, landmarks_->least_way_left(leg.node, leg.arrives, bounds_));
  }
  if (left != HUGE_VAL) push(leg, so_far + left);
}

SANDPIT_ALWAYS_INLINE inline void TangentSearch::push(const Leg& leg, double estimate) {
  open_.push(std::max(estimate, 0.0), static_cast<std::uint32_t>(legs_.size()));
  legs_.push_back(leg);
  if (log_ != nullptr && log_->size() < most_sightings) record(leg);
}

void TangentSearch::record(const Leg& leg) {
  const Vec2 heading = heading_of(leg);
  const Vec2 end =
      in_cells((leg.node != none ? graph_->circle_of(leg.node) : ends_[goal_end]).rim(heading, radius_));
  log_->push_back({in_cells(circle_of(leg.parent).rim(heading, radius_)), end, end, expanded_});
}

bool TangentSearch::is_outdone(std::uint32_t number) const {
  const Leg& leg = legs_[number];
  if (leg.node == none) return false;
  const Label& label = labels_[leg.node];
  if (!is_tight(label)) return leg.parent != none ? label.leg != number : label.cost <= leg.cost;
  for (std::uint32_t other = label.leg; other != none && other > number; other = legs_[other].rival) {
    if (legs_[other].cost <= leg.cost && legs_[other].arrives <= leg.arrives) return true;
  }
  return false;
}

void TangentSearch::offer_at_tight_node(Label& label, Leg leg) {
  for (std::uint32_t other = label.leg; other != none; other = legs_[other].rival) {
    if (legs_[other].cost <= leg.cost + same_cost && legs_[other].arrives <= leg.arrives) return;
  }
  leg.rival = label.leg;
  const std::size_t before = legs_.size();
  offer(leg);
  if (legs_.size() > before) label.leg = static_cast<std::uint32_t>(before);
}

void TangentSearch::advance(std::int64_t expansions, Path& path) {
  while (expansions > 0 && path.status == Status::searching) {
    if (open_.empty()) {
      path.status = Status::unreachable;
      return;
    }
    const std::uint32_t number = open_.pop();
    const Leg leg = legs_[number];
    const bool is_tested = leg.node != none && leg.parent != none;
    if (is_outdone(number)) continue;

    --expansions;
    path.expanded = ++expanded_;
    if (log_ != nullptr && number < log_->size()) (*log_)[number].expanded = expanded_;
    if (!is_tested && !is_clear(leg)) continue;
    if (leg.node != none) {
      expand(number);
    } else {
      path.status = Status::found;
      write_path(number, path.points);
    }
  }
}

void TangentSearch::expand(std::uint32_t number) {
  const Leg leg = legs_[number];
  Label& own = labels_[leg.node];
  if (leg.parent == none && !own.is_near_start && !is_tight(own)) {
    own.cost = leg.cost;
    own.leg = number;
  }
  const float earliest = leg.arrives - straight_on;
  if (own.to_goal != HUGE_VAL && own.leaves_for_goal >= earliest)
    push({.cost = leg.cost + own.to_goal, .parent = number}, leg.cost + own.to_goal);
  const double round_to_twin = std::numbers::pi * radius_ + same_cost;
  for (const TangentGraph::Edge& edge : graph_->edges_of(leg.node)) {
    if (edge.leaves < earliest) break;
    const double cost = leg.cost + edge.weight;
    // If the twin is much cheaper, a path that reverses there is shorter, and has a kink to cut off.
    if (cost > label_of(edge.target ^ 1).cost + round_to_twin) continue;
    Label& label = label_of(edge.target);
    if (is_tight(label)) {
      offer_at_tight_node(label, {cost, edge.target, number, edge.arrives});
      continue;
    }
    if (cost >= label.cost - same_cost) continue;
    label.cost = cost;
    const std::size_t before = legs_.size();
    offer({cost, edge.target, number, edge.arrives});
    label.leg = legs_.size() > before ? static_cast<std::uint32_t>(before) : none;
  }
}

Circle TangentSearch::circle_of(std::uint32_t leg) const {
  return leg != none ? graph_->circle_of(legs_[leg].node) : ends_[start_end];
}

Vec2 TangentSearch::heading_of(const Leg& leg) const {
  const Circle to = leg.node != none ? graph_->circle_of(leg.node) : ends_[goal_end];
  return tangent_between(circle_of(leg.parent), to, radius_).value_or(Tangent()).heading;
}

bool TangentSearch::is_clear(const Leg& leg) const {
  return radius_ == 0 || is_straight_ ||
         graph_->is_clear(circle_of(leg.parent),
                          leg.node != none ? graph_->circle_of(leg.node) : ends_[goal_end], heading_of(leg));
}

void TangentSearch::write_path(std::uint32_t last, std::vector<Vec2>& points) {
  constexpr double no_bend = 1e-9;
  chain_.clear();
  for (std::uint32_t number = last; number != none; number = legs_[number].parent) chain_.push_back(number);
  points.assign(1, in_cells(ends_[start_end].centre));
  Vec2 arriving = heading_of(legs_[chain_.back()]);
  for (std::size_t i = chain_.size() - 1; i > 0; --i) {
    const Circle circle = circle_of(chain_[i]);
    const Vec2 leaving = heading_of(legs_[chain_[i - 1]]);
    const bool bends = std::abs(cross(arriving, leaving)) > no_bend;
    if (bends && radius_ == 0) points.push_back(in_cells(circle.centre));
    if (bends && radius_ > 0) add_arc(circle, radius_, arriving, leaving, points);
    arriving = leaving;
  }
  if (ends_[start_end].centre != ends_[goal_end].centre) points.push_back(in_cells(ends_[goal_end].centre));
}

}  // namespace sandpit::nav::detail
