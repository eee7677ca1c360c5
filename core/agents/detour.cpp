#include "sandpit/core/agents/detour.hpp"

#include <numbers>
#include <queue>

#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents {

class DetourSearch::Run {
 public:
  Run(DetourSearch& buffers, const Walker& walker, const Hindrances& hindrances, Router& router)
      : own_(buffers),
        walker_(walker),
        bodies_(hindrances.bodies),
        map_(router.map()),
        lattice_(router.lattice(walker.radius)),
        end_(walker.route.points().back()) {}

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
      if (node == *goal) return {way_to(index), answer.effort};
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
    return longer + (std::numbers::sqrt2 - 1) * shorter;
  }

  double cost_of(Vec2 from, Vec2 to) const {
    if (meets_any(bodies_, from, to, walker_.radius)) return HUGE_VAL;
    const Cell cell = cell_at(to);
    const bool enters = cell != cell_at(from) && map_.contains(cell);
    return distance(from, to) * std::max(map_.at(cell), ground) +
           (enters ? own_.tolls_[map_.index_of(cell)] : 0);
  }

  void reach(Cell node, double cost, int parent) {
    const int index = index_of(node);
    Node& known = own_.nodes_[index];
    if (cost >= known.cost) return;
    if (known.cost == HUGE_VAL) own_.reached_.push_back(index);
    known = {cost, parent};
    open_.emplace(cost + least_way_left(node), index);
  }

  /// By any node near it, since a body may stand on the nearest.
  void set_out() {
    const auto try_node = [this](Cell node) {
      const Vec2 point = lattice_.point_of(node);
      if (lattice_.nodes().is_open(node) && can_slide(map_, walker_.position, point, walker_.radius))
        reach(node, cost_of(walker_.position, point), -1);
    };
    const Cell nearest = lattice_.node_at(walker_.position);
    try_node(nearest);
    for (const Cell step : directions) try_node(nearest + step);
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
  }

  std::vector<Vec2> way_to(int index) const {
    std::vector<Vec2> way;
    for (; index >= 0; index = own_.nodes_[index].parent) way.push_back(lattice_.point_of(node_at(index)));
    std::ranges::reverse(way);
    if (way.back() != end_) way.push_back(end_);
    return way;
  }

  DetourSearch& own_;
  const Walker& walker_;
  std::span<const Body> bodies_;
  const Map& map_;
  const Lattice& lattice_;
  Vec2 end_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

Router::Answer DetourSearch::find(const Walker& walker, const Hindrances& hindrances, double least_saving,
                                  Router& router, std::int64_t most_effort) {
  const Map& map = router.map();
  nodes_.resize(std::max(nodes_.size(), router.lattice(walker.radius).nodes().cell_count()));
  tolls_.resize(map.cell_count());
  for (const Toll& toll : hindrances.tolls) tolls_[map.index_of(toll.cell)] += static_cast<float>(toll.cost);
  Run run(*this, walker, hindrances, router);
  Router::Answer answer = run.find(run.cost_of_present_route() - least_saving, most_effort);
  for (const Toll& toll : hindrances.tolls) tolls_[map.index_of(toll.cell)] = 0;
  for (const int index : reached_) nodes_[index] = {};
  reached_.clear();
  return answer;
}

}  // namespace sandpit::agents
