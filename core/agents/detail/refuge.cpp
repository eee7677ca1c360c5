#include "sandpit/core/agents/detail/refuge.hpp"

#include <queue>
#include <unordered_map>

#include "sandpit/core/agents/detail/cell_key.hpp"
#include "sandpit/core/agents/walls.hpp"

namespace sandpit::agents::detail {
namespace {

constexpr int most_places = 4000;
/// Cells. The finer is for a body in a tight spot, from which no step of the coarser leads.
constexpr std::array place_spacings{0.5, 0.125};
constexpr double elbow_room = 0.1;     ///< Cells to spare beside a leader's route.
constexpr double route_heeded = 100;   ///< Cells of it.
constexpr double cost_of_a_nudge = 4;  ///< For each cell along which a bystander would have to move too.

/// Dijkstra's search over a lattice of places, outward from the walker.
class RefugeSearch {
 public:
  RefugeSearch(const Map& map, const Walker& walker, const Company& company, double spacing)
      : map_(map), walker_(walker), company_(company), spacing_(spacing) {}

  std::vector<Vec2> run(std::int64_t& effort) {
    visits_.push_back({walker_.position});
    spread_from(0);
    for (int tried = 0; tried < most_places && !open_.empty(); ++tried, ++effort) {
      const int visit = open_.top().second;
      open_.pop();
      if (is_refuge(visits_[visit].point)) return way_to(visit);
      spread_from(visit);
    }
    return {};
  }

 private:
  struct Visit {
    Vec2 point;
    double cost = 0;
    int parent = -1;
  };
  using Entry = std::pair<double, int>;

  bool is_refuge(Vec2 point) const {
    return std::ranges::none_of(company_.leaders, [&](const Walker* leader) {
      const double gap = walker_.radius + leader->radius + company_.room + elbow_room;
      return leader->route.passes(leader->position, route_heeded, point, gap);
    });
  }

  bool is_barred(Vec2 from, Vec2 to) const {
    return std::ranges::any_of(company_.immovable, [&](const Walker* other) {
      const double gap = std::min(walker_.radius + other->radius, distance(from, other->position));
      return distance_to_segment(other->position, from, to) < gap - wall_slack;
    });
  }

  double crowding_at(Vec2 point) const {
    const auto is_there = [&](const Walker* other) {
      return distance(point, other->position) < walker_.radius + other->radius;
    };
    return cost_of_a_nudge * spacing_ *
           static_cast<double>(std::ranges::count_if(company_.bystanders, is_there));
  }

  /// A place keeps the first way found to it: nearly the cheapest, and good enough.
  void spread_from(int visit) {
    const Visit from = visits_[visit];
    const Cell middle = cell_at(from.point / spacing_);
    for (int y = middle.y - 1; y <= middle.y + 1; ++y) {
      for (int x = middle.x - 1; x <= middle.x + 1; ++x) {
        const Vec2 point = centre_of({x, y}) * spacing_;
        bool& is_reached = reached_[key_of({x, y})];
        if (is_reached || is_barred(from.point, point)) continue;
        if (!can_slide(map_, from.point, point, walker_.radius)) continue;
        is_reached = true;
        const double cost = from.cost + distance(from.point, point) + crowding_at(point);
        open_.emplace(cost, static_cast<int>(visits_.size()));
        visits_.push_back({point, cost, visit});
      }
    }
  }

  std::vector<Vec2> way_to(int visit) const {
    std::vector<Vec2> way;
    for (; visit >= 0; visit = visits_[visit].parent) way.push_back(visits_[visit].point);
    std::ranges::reverse(way);
    return way;
  }

  const Map& map_;
  const Walker& walker_;
  Company company_;
  double spacing_;
  std::vector<Visit> visits_;
  std::unordered_map<std::int64_t, bool> reached_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::vector<Vec2> way_aside(const Map& map, const Walker& walker, const Company& company,
                            std::int64_t& effort) {
  for (const double spacing : place_spacings) {
    std::vector<Vec2> way = RefugeSearch(map, walker, company, spacing).run(effort);
    if (!way.empty()) return way;
  }
  return {};
}

}  // namespace sandpit::agents::detail
