#include "sandpit/core/crowd/potential.hpp"

#include <bit>

#include "sandpit/core/grid/line.hpp"

namespace sandpit::crowd {
namespace {

/// A way out of a cell: the neighbour's potential, and the cost of the step.
struct Upwind {
  float potential;
  float cost;
};

/// Solves ((p - x.potential) / x.cost)² + ((p - y.potential) / y.cost)² = 1.
float solve(Upwind x, Upwind y) {
  const float straight = std::min(x.potential + x.cost, y.potential + y.cost);
  if (straight <= std::max(x.potential, y.potential) || x.cost + y.cost == unreachable) return straight;
  const float xx = x.cost * x.cost;
  const float yy = y.cost * y.cost;
  const float gap = y.potential - x.potential;
  return x.potential +
         (gap * xx + x.cost * y.cost * std::sqrt(std::max(xx + yy - gap * gap, 0.0F))) / (xx + yy);
}

}  // namespace

void Potential::offer(int slot, float value) {
  if (value >= offered_[slot]) return;
  offered_[slot] = value;
  const std::uint64_t entry =
      std::uint64_t{std::bit_cast<std::uint32_t>(value)} << 32 | static_cast<std::uint32_t>(slot);
  heap_.push_back(entry);
  std::ranges::push_heap(heap_, std::greater());
}

/// As std::pop_heap, but with no branch on which child is the smaller.
int Potential::take_least() {
  std::uint64_t* heap = heap_.data();
  const std::uint64_t least = heap[0];
  const std::uint64_t last = heap_.back();
  const std::size_t size = heap_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < size; hole = child, child = 2 * child + 1) {
    child += static_cast<std::size_t>(heap[child + 1] < heap[child]);
    heap[hole] = heap[child];
  }
  for (; hole > 0 && heap[(hole - 1) / 2] > last; hole = (hole - 1) / 2) heap[hole] = heap[(hole - 1) / 2];
  heap[hole] = last;
  heap_.pop_back();
  return static_cast<int>(least & 0xFFFFFFFF);
}

/// Marching makes nearly all its error where the front is sharply curved: from a point, it is 4% out at 20
/// cells. So the cells round a goal's corner start from the cost of the straight line.
void Potential::seed_round(Cell corner, const Ground& ground, const Sheet<Sides>& cost) {
  constexpr double radius = 6.5;
  for (const Cell cell : ground.cells_in({centre_of(corner), radius})) {
    if (offered_[cell] == 0) continue;
    const Vec2 way = centre_of(corner - cell);
    double sum = 0;
    int crossed = 0;
    const bool is_clear = walk_line(cell, corner, [&](Cell on) {
      if (on == corner || !ground.is_open(on)) return on == corner;
      const float across = cost[on][way.x > 0 ? 0 : 2];
      const float down = cost[on][way.y > 0 ? 1 : 3];
      // Along a wall, one of the two ways is shut, and the line is about to take the other.
      sum += length(
          {way.x * (across == unreachable ? down : across), way.y * (down == unreachable ? across : down)});
      ++crossed;
      return true;
    });
    if (is_clear && std::isfinite(sum)) offer(offered_.slot(cell), static_cast<float>(sum / crossed));
  }
}

void Potential::seed_corners(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals) {
  for (const Cell goal : goals) {
    const auto is_beyond = [&](Cell step) {
      return ground.is_open(goal + step) && offered_[goal + step] > 0;
    };
    const bool is_corner =
        (is_beyond({1, 0}) || is_beyond({-1, 0})) && (is_beyond({0, 1}) || is_beyond({0, -1}));
    if (is_corner && ground.is_open(goal)) seed_round(goal, ground, cost);
  }
}

void Potential::find_heading(int slot, const Sides& cost) {
  std::array<float, 2> down{};
  for (int axis = 0; axis < 2; ++axis) {
    const auto slope = [&](int side) {
      return std::max(settled_[slot] - settled_[slot + settled_.steps()[side]], 0.0F) / cost[side];
    };
    const float forward = slope(axis);
    const float backward = slope(axis + 2);
    // Over the cost again: where a direction is dear, the best way leans from the steepest one.
    const std::array both{forward / cost[axis], -backward / cost[axis + 2]};
    down[axis] = both[backward > forward];  // By index, because a branch would be a coin's toss.
  }
  const float size = std::sqrt(down[0] * down[0] + down[1] * down[1]);
  if (size > 0) heading_[slot] = {down[0] / size, down[1] / size};
}

void Potential::march(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals) {
  march(ground, cost, goals, {});
}

void Potential::march(const Ground& ground, const Sheet<Sides>& cost, const std::vector<Cell>& goals,
                      MarchRules rules) {
  settled_.reset(ground.size(), unreachable);
  offered_.reset(ground.size(), unreachable);
  heading_.reset(ground.size(), {});
  for (const Cell goal : goals) {
    if (ground.is_open(goal)) offer(offered_.slot(goal), 0);
  }
  if (rules.seeds_corners) seed_corners(ground, cost, goals);
  while (!heap_.empty()) {
    const int slot = take_least();
    if (settled_[slot] != unreachable) continue;
    settled_[slot] = offered_[slot];

    for (int side = 0; side < 4; ++side) {
      const int next = slot + settled_.steps()[side];
      if (cost[slot][side] == unreachable || settled_[next] != unreachable) continue;
      const auto way = [&](int out) {
        return Upwind{settled_[next + settled_.steps()[out]], cost[next][out]};
      };
      const Upwind back = way(side ^ 2);
      const std::array across{way(side ^ 1), way(side ^ 3)};
      if (!rules.tries_both_sides) {
        const bool second_is_cheaper =
            across[1].potential + across[1].cost < across[0].potential + across[0].cost;
        offer(next, solve(back, across[second_is_cheaper ? 1 : 0]));
        continue;
      }
      const auto lower = static_cast<std::size_t>(across[1].potential < across[0].potential);
      offer(next, solve(back, across[lower]));
      // On a ridge both are settled, and as their costs differ, either may give the least.
      if (across[1 - lower].potential != unreachable) offer(next, solve(back, across[1 - lower]));
    }
  }
  for (int slot = settled_.slot({}); slot < settled_.slot(ground.size() - Cell{0, 1}); ++slot) {
    if (settled_[slot] != unreachable) find_heading(slot, cost[slot]);
  }
}

Vec2 Potential::heading(Vec2 place) const {
  const Cell corner = cell_at(place - Vec2{0.5, 0.5});
  const Vec2 t = place - centre_of(corner);
  const Vec2 blend = lerp(lerp(heading(corner), heading(corner + Cell{1, 0}), t.x),
                          lerp(heading(corner + Cell{0, 1}), heading(corner + Cell{1, 1}), t.x), t.y);
  // On a ridge the four cancel, and the agent's own cell decides.
  return unit_or(blend + heading(cell_at(place)) * 0.25);
}

}  // namespace sandpit::crowd
