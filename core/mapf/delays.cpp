#include "sandpit/core/mapf/delays.hpp"

#include <algorithm>

namespace sandpit::mapf {
namespace {

constexpr std::array<Cell, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

class Inquiry {
 public:
  Inquiry(const Map& map, const Paths& paths, int agent)
      : map_(map), paths_(paths), agent_(agent), distances_(map.cell_count(), -1) {
    std::vector<Cell> queue{goal()};
    distances_[map.index_of(goal())] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Cell way : four_ways) {
        const Cell cell = queue[next] + way;
        if (!map.is_open(cell) || distance_at(cell) >= 0) continue;
        distances_[map.index_of(cell)] = distance_at(queue[next]) + 1;
        queue.push_back(cell);
      }
    }
  }

  /// In the step from `time`.
  int loss_at(int time) const {
    return 1 + distance_at(paths_[agent_][time + 1]) - distance_at(paths_[agent_][time]);
  }

  /// Follows all its shortest ways at once, until the others have shut them.
  void blame(Holdup& holdup) const {
    std::vector<Cell> reached{paths_[agent_][holdup.time]};
    int time = holdup.time;
    for (; !reached.empty() && reached.front() != goal(); ++time) reached = step_on(reached, time, holdup);
    if (reached.empty()) return;
    holdup.blocker = Holdup::nobody;
    for (int other = 0; other < std::ssize(paths_); ++other) {
      for (int later = time; other != agent_ && later < std::ssize(paths_[other]); ++later) {
        const bool is_latest = holdup.blocker == Holdup::nobody || later > holdup.when;
        if (paths_[other][later] == goal() && is_latest) note(holdup, other, goal(), later);
      }
    }
  }

 private:
  Cell goal() const { return paths_[agent_].back(); }
  int distance_at(Cell cell) const { return map_.is_open(cell) ? distances_[map_.index_of(cell)] : -1; }

  static void note(Holdup& holdup, int blocker, Cell where, int when) {
    holdup.blocker = blocker;
    holdup.where = where;
    holdup.when = when;
  }

  std::vector<Cell> step_on(const std::vector<Cell>& reached, int time, Holdup& holdup) const {
    // All that is reached is equally far from the goal, so few others can matter.
    const int distance = distance_at(reached.front());
    std::vector<int> near;
    for (int other = 0; other < std::ssize(paths_); ++other) {
      const int apart = distance - distance_at(cell_at(paths_[other], time + 1));
      if (other != agent_ && (apart == 0 || apart == 1)) near.push_back(other);
    }
    std::vector<Cell> next;
    for (const Cell from : reached) {
      for (const Cell way : four_ways) {
        const Cell to = from + way;
        if (distance_at(to) != distance - 1 || std::ranges::count(next, to) > 0) continue;
        const auto met = std::ranges::find_if(near, [&](int other) {
          const Cell there = cell_at(paths_[other], time + 1);
          return there == to || (there == from && cell_at(paths_[other], time) == to);
        });
        if (met == near.end()) {
          next.push_back(to);
        } else {
          note(holdup, *met, to, time + 1);
        }
      }
    }
    return next;
  }

  const Map& map_;
  const Paths& paths_;
  int agent_;
  std::vector<int> distances_;  ///< To its goal; -1 where there is no way.
};

}  // namespace

std::vector<Holdup> holdups_of(const Map& map, const Paths& paths, int agent, std::size_t most) {
  const Inquiry inquiry(map, paths, agent);
  const int arrival = static_cast<int>(paths[agent].size()) - 1;
  std::vector<Holdup> holdups;
  for (int time = 0; time < arrival && holdups.size() < most; ++time) {
    if (inquiry.loss_at(time) == 0) continue;
    Holdup& holdup = holdups.emplace_back(Holdup{.time = time});
    for (; time < arrival && inquiry.loss_at(time) > 0; ++time) holdup.steps += inquiry.loss_at(time);
    inquiry.blame(holdup);
  }
  return holdups;
}

}  // namespace sandpit::mapf
