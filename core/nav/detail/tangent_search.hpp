#pragma once

#include "sandpit/core/nav/detail/open_list.hpp"
#include "sandpit/core/nav/detail/tangent_landmarks.hpp"
#include "sandpit/core/nav/search.hpp"

namespace sandpit::nav::detail {

/// A* over a tangent graph. Both ends look round for the corners in sight, and their tangents to those are
/// tested against the walls only once they are due.
///
/// A node keeps one cost: that of the path, less the arc from the node's middle to where the path arrives. If
/// the cheapest by that measure arrives too late to take some edge, then cutting the corner off is shorter
/// than any other arrival that takes it. That holds where both tangents are longer than the radius, since
/// they then cross. A node that may have a shorter one is *tight*, and keeps each arrival unless another is
/// both as cheap and as early.
class TangentSearch {
 public:
  /// Both must last until it ends. The landmarks may be null.
  void start(TangentGraph& graph, const TangentLandmarks* landmarks, const Request& request,
             std::vector<Sighting>* log);
  void advance(std::int64_t expansions, Path& path);

  // As the visitor of a view from one end.
  void corner(int tile, const Side& side);
  void through(int tile, const Side& side, const Cone& cone);
  void polygon(SideRef polygon, const Cone& cone);

 private:
  using Node = TangentGraph::Node;
  static constexpr std::uint32_t none = ~0U;
  enum End : std::uint8_t { start_end, goal_end };

  /// A tangent that has been reached. The first of a path has no parent, and the last no node.
  struct Leg {
    double cost = 0;
    Node node = none;
    std::uint32_t parent = none;
    float arrives = 0;
    std::uint32_t rival = none;  ///< The arrival before it, at a tight node.
  };
  struct Label {
    double cost = HUGE_VAL;
    std::uint32_t search = 0;   ///< It counts only in that one.
    std::uint32_t leg = none;   ///< The cheapest arrival, or at a tight node the latest.
    double to_goal = HUGE_VAL;  ///< As an edge's weight, if it has a tangent to the goal.
    float leaves_for_goal = 0;
    bool is_seen_from_start = false;
    bool is_near_start = false;  ///< By less than the radius.
    bool is_near_goal = false;
  };

  /// A corner that an end may have a tangent to, as a path from that end would turn on it.
  struct Sighted {
    Node whole;
    bool may_go_on;  ///< By an edge. If not, it is of use only if the other end has a tangent to it too.
  };

  Label& label_of(Node node) {
    if (node >= labels_.size()) labels_.resize(graph_->node_count());
    Label& label = labels_[node];
    if (label.search != search_) label = {.search = search_};
    return label;
  }
  bool is_tight(const Label& label) const { return has_short_edges_ || label.is_near_goal; }
  void offer_at_tight_node(Label& label, Leg leg);
  bool is_outdone(std::uint32_t number) const;
  void push_straight_way();
  void look_round_from(End end);
  void attach(End end);
  void offer(const Leg& leg);
  void push(const Leg& leg, double estimate);
  void record(const Leg& leg);
  void expand(std::uint32_t number);
  Circle circle_of(std::uint32_t leg) const;
  Vec2 heading_of(const Leg& leg) const;
  bool is_clear(const Leg& leg) const;
  void write_path(std::uint32_t last, std::vector<Vec2>& points);

  TangentGraph* graph_ = nullptr;
  const TangentLandmarks* landmarks_ = nullptr;
  double radius_ = 0;
  bool has_short_edges_ = false;
  std::array<Place, 2> places_;
  std::array<Circle, 2> ends_;
  End looking_from_ = start_end;
  std::vector<std::pair<SideRef, Cone>> views_;
  std::array<std::vector<Sighted>, 2> sighted_;
  std::vector<std::array<std::uint32_t, 2>> sighted_in_;  ///< By node and end: the last search that did.
  bool is_straight_ = false;
  std::vector<std::uint32_t> chain_;  ///< The legs of the path that is being written.
  std::vector<TangentLandmarks::Bounds> bounds_;
  std::vector<Leg> legs_;
  std::vector<Label> labels_;
  OpenList open_;
  std::uint32_t search_ = 0;
  std::int64_t expanded_ = 0;
  std::vector<Sighting>* log_ = nullptr;  ///< One for each leg.
};

}  // namespace sandpit::nav::detail
