#include "sandpit/core/agents/detour.hpp"

#include <numbers>
#include <queue>

#include "sandpit/core/agents/walls.hpp"
#include "sandpit/core/path/link_bound.hpp"
#include "sandpit/core/path/search_grid.hpp"

namespace sandpit::agents {

namespace {

bool presses_on(const Walker& walker, const Body& body) {
  constexpr double near = 0.05;  // Cells.
  const bool has_stalled = walker.headway.stalled_ticks > 0 || walker.is_blocked;
  return has_stalled && distance(walker.position, body.position) < walker.radius + body.radius + near;
}

}  // namespace

class DetourSearch::Run {
 public:
  Run(DetourSearch& buffers, const Walker& walker, const Hindrances& hindrances, Router& router, Vec2 end)
      : own_(buffers),
        walker_(walker),
        hindrances_(hindrances),
        map_(router.map()),
        lattice_(router.lattice(walker.radius)),
        end_(end),
        is_wedged_(std::ranges::any_of(hindrances.bodies,
                                       [&walker](const Body& body) { return presses_on(walker, body); })) {
    own_.nodes_.resize(std::max(own_.nodes_.size(), lattice_.nodes().cell_count()));
    own_.tolls_.resize(map_.cell_count());
    for (const Toll& toll : hindrances.tolls)
      own_.tolls_[map_.index_of(toll.cell)] += static_cast<float>(toll.cost);
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    for (const Toll& toll : hindrances_.tolls) own_.tolls_[map_.index_of(toll.cell)] = 0;
    for (const int index : own_.reached_) own_.nodes_[index] = {};
    own_.reached_.clear();
  }

  void allow_links(const path::LinkGraph& links, double loyalty) {
    links_ = &links;
    loyalty_ = loyalty;
    bound_.emplace(links, lattice_.node_at(end_), true);
  }

  double cost_of_present_route() const {
    double cost = 0;
    Vec2 from = walker_.position;
    for (const Vec2 point : walker_.route.ahead()) {
      cost += cost_of(from, point);
      from = point;
    }
    return cost;
  }

  Router::Answer find(double most_cost, std::int64_t most_effort) {
    Router::Answer answer;
    const std::optional<Cell> goal = lattice_.node_near(end_);
    if (!goal) return answer;
    set_out();
    while (!open_.empty() && open_.top().first < most_cost && answer.effort < most_effort) {
      const auto [estimate, index] = open_.top();
      open_.pop();
      const Cell node = node_at(index);
      if (estimate > own_.nodes_[index].cost + least_way_left(node)) continue;
      if (node == *goal) return way_to(index, answer.effort);
      ++answer.effort;
      expand(node);
    }
    return answer;
  }

 private:
  using Entry = std::pair<double, int>;

  Cell node_at(int index) const {
    return {index % lattice_.nodes().width(), index / lattice_.nodes().width()};
  }
  int index_of(Cell node) const { return static_cast<int>(lattice_.nodes().index_of(node)); }

  double least_way_left(Cell node) const {
    const Vec2 way = end_ - lattice_.point_of(node);
    const auto [shorter, longer] = std::minmax({std::abs(way.x), std::abs(way.y)});
    const double on_foot = longer + (std::numbers::sqrt2 - 1) * shorter;
    return bound_ ? std::min(on_foot, path::to_cells(bound_->from(node)) / lattice_.nodes_a_cell()) : on_foot;
  }

  double cost_of(Vec2 from, Vec2 to) const {
    if (meets_any(hindrances_.bodies, from, to, walker_.radius)) return HUGE_VAL;
    const Cell cell = cell_at(to);
    const bool enters = cell != cell_at(from) && map_.contains(cell);
    return distance(from, to) * std::max(map_.at(cell), ground) +
           (enters ? own_.tolls_[map_.index_of(cell)] : 0);
  }

  void reach(Cell node, double cost, int parent, int link = -1) {
    const int index = index_of(node);
    Node& known = own_.nodes_[index];
    if (cost >= known.cost) return;
    if (known.cost == HUGE_VAL) own_.reached_.push_back(index);
    known = {cost, parent, link};
    open_.emplace(cost + least_way_left(node), index);
  }

  /// By any node near it, since a body may stand on the nearest, and the way out of a wedge is a shallow one.
  void set_out() {
    constexpr int farthest = 3;  // Nodes.
    const auto try_node = [this](Cell node) {
      const Vec2 point = lattice_.point_of(node);
      if (!lattice_.nodes().is_open(node) || !can_slide(map_, walker_.position, point, walker_.radius))
        return;
      // One that is wedged backs out. Any other takes a single step, since a stride could dodge a door's
      // toll.
      const bool is_allowed =
          is_wedged_ ? dot(point - walker_.position, walker_.route.target() - walker_.position) < 0
                     : squared_distance(node, lattice_.node_at(walker_.position)) <= 2;
      if (is_allowed) reach(node, cost_of(walker_.position, point), -1);
    };
    const Cell nearest = lattice_.node_at(walker_.position);
    for (int y = -farthest; y <= farthest; ++y) {
      for (int x = -farthest; x <= farthest; ++x) try_node(nearest + Cell{x, y});
    }
  }

  void expand(Cell node) {
    const Map& nodes = lattice_.nodes();
    const int index = index_of(node);
    for (const Cell step : directions) {
      const Cell next = node + step;
      if (!nodes.is_open(next) || !nodes.is_open({next.x, node.y}) || !nodes.is_open({node.x, next.y}))
        continue;
      reach(next, own_.nodes_[index].cost + cost_of(lattice_.point_of(node), lattice_.point_of(next)), index);
    }
    if (links_ == nullptr) return;
    const double here = own_.nodes_[index].cost;
    for (const path::LinkGraph::Arc& arc : links_->leaving(node)) {
      const MapLink link = link_from(node, arc.link);
      if (!link.is_among(walker_.barred_links)) reach(arc.to, here + cost_of(link, here), index, arc.link);
    }
  }

  /// In cells.
  MapLink link_from(Cell node, int number) const {
    MapLink link = lattice_.nodes().links()[number].taken_from(node);
    for (Cell* end : {&link.from, &link.to}) *end = cell_at(lattice_.point_of(*end));
    return link;
  }

  /// For one who gets there after walking `arrival` cells, by when a part of the queue has gone.
  double cost_of(const MapLink& link, double arrival) const {
    constexpr double least = 0.001;
    double cost = link.cost;
    for (const LinkWait& wait : hindrances_.link_waits) {
      if (MapLink{wait.from, wait.to, 0, {}, true}.leads(link.from, link.to))
        cost += std::max(wait.cells - arrival, 0.0);
    }
    const bool is_its_own = walker_.heads_for_link() && walker_.crossing.link.from == link.from &&
                            walker_.crossing.link.to == link.to;
    return std::max(cost - (is_its_own ? loyalty_ : 0), least);
  }

  Router::Answer way_to(int index, std::int64_t effort) const {
    Router::Answer way{.effort = effort};
    if (lattice_.point_of(node_at(index)) != end_) way.points.push_back(end_);
    for (; index >= 0; index = own_.nodes_[index].parent) {
      const Node& node = own_.nodes_[index];
      way.points.push_back(lattice_.point_of(node_at(index)));
      if (node.link < 0) continue;
      way.points.clear();
      way.links = {{.link = link_from(node_at(node.parent), node.link)}};
    }
    std::ranges::reverse(way.points);
    return way;
  }

  DetourSearch& own_;
  const Walker& walker_;
  const Hindrances& hindrances_;
  const Map& map_;
  const Lattice& lattice_;
  Vec2 end_;
  bool is_wedged_;
  const path::LinkGraph* links_ = nullptr;  ///< Null if it only walks.
  std::optional<path::LinkBound> bound_;
  double loyalty_ = 0;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

Router::Answer DetourSearch::find(const Walker& walker, const Hindrances& hindrances, double least_saving,
                                  Router& router, std::int64_t most_effort) {
  Run run(*this, walker, hindrances, router, walker.route.points().back());
  return run.find(run.cost_of_present_route() - least_saving, most_effort);
}

Router::Answer DetourSearch::find_by_links(const Walker& walker, const Hindrances& hindrances, double loyalty,
                                           Router& router, std::int64_t most_effort) {
  Run run(*this, walker, hindrances, router, router.end_for(walker.goal, walker.radius, walker.tolerance));
  run.allow_links(router.finder(walker.radius).grid().links(), loyalty);
  return run.find(HUGE_VAL, most_effort);
}

}  // namespace sandpit::agents
