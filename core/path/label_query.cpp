#include <numbers>
#include <ranges>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/path/detail/label_arrays.hpp"
#include "sandpit/core/path/labels.hpp"

namespace sandpit::path {
namespace {

using detail::Dogleg;
using detail::Stride;

/// For each direction, the offsets after 1 to `Stride::longest` steps.
constexpr auto stride_offsets = [] {
  std::array<Cell, 8 * Stride::longest> offsets{};
  for (int i = 0; i < std::ssize(offsets); ++i) {
    const Cell step = directions[i / Stride::longest];
    offsets[i] = {step.x * (i % Stride::longest + 1), step.y * (i % Stride::longest + 1)};
  }
  return offsets;
}();

/// Writes the cells of a path. Each stride writes as many as the longest has, which is quicker than a loop
/// whose end cannot be guessed, so the buffer needs that many to spare.
class CellWriter {
 public:
  CellWriter(Cell* first, Cell start) : out_(first + 1), at_(start) { *first = start; }

  void stride(Stride stride) {
    const Cell* offsets = &stride_offsets[static_cast<std::size_t>(stride.direction()) * Stride::longest];
    std::array<Cell, Stride::longest> cells;
    for (int i = 0; i < Stride::longest; ++i) cells[i] = at_ + offsets[i];
    std::memcpy(static_cast<void*>(out_), cells.data(), sizeof cells);
    out_ += stride.steps();
    at_ = at_ + stride_offsets[stride.bits];
  }
  void stride_back(Stride forth) {
    constexpr int half_a_turn = 4 * Stride::longest;
    stride({static_cast<std::uint8_t>(forth.bits ^ half_a_turn)});
  }
  void line(int direction, int steps) {
    for (; steps > 0; steps -= Stride::longest)
      stride(Stride::of(direction, std::min(steps, Stride::longest)));
  }

 private:
  Cell* out_;
  Cell at_;
};

/// What the start's labels offer for a hub, in a word: from the low bits up, the foothold, the cost and the
/// round. Rounds count down, so that any offer is less than those of earlier queries, and none is cleared.
constexpr int foothold_bits = 16;
constexpr int offer_cost_bits = detail::LabelEntry::cost_bits + 2;
constexpr int round_bits = 63 - foothold_bits - offer_cost_bits;
constexpr std::uint64_t no_way = std::uint64_t{1} << offer_cost_bits;

}  // namespace

class Labels::Query {
 public:
  Query(const Labels& labels, Cell start, Cell goal, Workspace& workspace)
      : labels_(labels), arrays_(*labels.arrays_), start_(start), goal_(goal), workspace_(workspace) {}

  bool run(Result& result) {
    for (std::vector<std::uint32_t>& climb : workspace_.climbs) climb.clear();
    workspace_.footholds[1].clear();
    if (is_direct(start_, goal_, scan(start_, workspace_.footholds[0]))) {
      write(goal_, goal_, result);
      return true;
    }
    const Extents from_goal = scan(goal_, workspace_.footholds[1]);
    result.expanded = std::ssize(workspace_.footholds[0]) + std::ssize(workspace_.footholds[1]);
    // A path with one bend need not have it at a jump point of both ends.
    const Foothold* only_bend = nullptr;
    for (const Foothold& foothold : workspace_.footholds[0]) {
      const std::uint64_t cost = foothold.cost + detail::coarse_cost(foothold.cell - goal_);
      if (cost >= best_cost_ || !is_direct(goal_, foothold.cell, from_goal)) continue;
      best_cost_ = cost;
      only_bend = &foothold;
    }
    offer_hubs();
    if (const Foothold* last = choose_hub()) {
      const Foothold& first = workspace_.footholds[0][workspace_.offers_[hub_] & ((1U << foothold_bits) - 1)];
      climb(first.node, last->node);
      write(first.cell, last->cell, result);
    } else if (only_bend != nullptr) {
      write(only_bend->cell, only_bend->cell, result);
    }
    return best_cost_ < no_way;
  }

 private:
  /// How many steps each diagonal is open for.
  using Extents = std::array<int, 4>;

  /// One expansion of JPS+.
  Extents scan(Cell end, std::vector<Foothold>& footholds) const {
    const SearchGrid& grid = labels_.grid_;
    footholds.clear();
    const auto look = [&](Cell cell, int index, int diagonals, int direction) {
      const detail::Jump jump = labels_.jumps_.at(index, direction);
      if (!jump.turns) return;
      const std::uint32_t node = labels_.nodes_[index + grid.offset(direction) * jump.steps];
      portable::prefetch(arrays_.label(node).data());
      footholds.push_back({cell + directions[direction] * jump.steps, node,
                           detail::coarse_cost(diagonals + jump.steps, diagonals)});
    };
    const int own = grid.index_of(end);
    Extents extents{};
    for (int diagonal = 1; diagonal < 8; diagonal += 2) {
      look(end, own, 0, diagonal - 1);
      int& steps = extents[diagonal / 2];
      for (int index = own;;) {
        const detail::Jump jump = labels_.jumps_.at(index, diagonal);
        steps += jump.steps;
        if (!jump.turns) break;
        index += grid.offset(diagonal) * jump.steps;
        const Cell cell = end + directions[diagonal] * steps;
        look(cell, index, steps, diagonal - 1);
        look(cell, index, steps, (diagonal + 1) % 8);
      }
    }
    return extents;
  }

  /// Whether the dogleg is clear, with no jump point on it.
  bool is_direct(Cell from, Cell to, const Extents& extents) const {
    const Dogleg leg(to - from);
    if (leg.diagonals > extents[leg.diagonal / 2]) return false;
    const int bend = labels_.grid_.index_of(from) + labels_.grid_.offset(leg.diagonal) * leg.diagonals;
    return labels_.jumps_.at(bend, leg.straight).steps >= leg.straights;
  }

  void offer_hubs() {
    std::vector<std::uint64_t>& offers = workspace_.offers_;
    if (workspace_.round_ == 0 || offers.size() != arrays_.nodes.size()) {
      workspace_.round_ = 1U << round_bits;
      offers.assign(arrays_.nodes.size(), workspace_.round_ << (foothold_bits + offer_cost_bits));
    }
    const std::uint64_t floor = --workspace_.round_ << offer_cost_bits;
    std::uint64_t* by_hub = offers.data();
    for (std::uint64_t number = 0; const Foothold& foothold : workspace_.footholds[0]) {
      const std::uint64_t base = (floor + foothold.cost) << foothold_bits | number++;
      for (const detail::LabelEntry entry : arrays_.label(foothold.node))
        by_hub[entry.hub()] = std::min(by_hub[entry.hub()], base + (entry.cost() << foothold_bits));
    }
  }

  /// Returns the goal's foothold, or null if no hub improves on the cost so far.
  const Foothold* choose_hub() {
    const std::uint64_t floor = workspace_.round_ << offer_cost_bits;
    const std::uint64_t* by_hub = workspace_.offers_.data();
    const Foothold* chosen = nullptr;
    for (const Foothold& foothold : workspace_.footholds[1]) {
      // With the hub in the low bits, the least is found without a branch.
      std::uint64_t least = ~std::uint64_t{0};
      for (const detail::LabelEntry entry : arrays_.label(foothold.node)) {
        const std::uint64_t cost =
            std::min((by_hub[entry.hub()] >> foothold_bits) - floor, no_way) + entry.cost();
        least = std::min(least, cost << detail::LabelEntry::hub_bits | entry.hub());
      }
      const std::uint64_t cost = (least >> detail::LabelEntry::hub_bits) + foothold.cost;
      if (cost >= best_cost_) continue;
      best_cost_ = cost;
      hub_ = detail::LabelEntry{least}.hub();
      chosen = &foothold;
    }
    return chosen;
  }

  /// The link from a node toward the hub, which is in its label.
  std::uint32_t link_from(std::uint32_t node) const {
    const std::span<const detail::LabelEntry> label = arrays_.label(node);
    const detail::LabelEntry* entry = label.data();
    for (std::size_t size = label.size(); size > 1; size -= size / 2)
      entry += entry[size / 2].hub() <= hub_ ? size / 2 : 0;
    return arrays_.nodes[node].first_link + entry->link();
  }

  /// Both in turn, so that each waits for memory while the other does.
  void climb(std::uint32_t first, std::uint32_t last) {
    std::array nodes{first, last};
    while (nodes[0] != hub_ || nodes[1] != hub_) {
      for (const int side : {0, 1}) {
        if (nodes[side] == hub_) continue;
        const std::uint32_t link = link_from(nodes[side]);
        workspace_.climbs[side].push_back(link);
        portable::prefetch(arrays_.strides_of(link).data());
        nodes[side] = arrays_.links[link].to;
      }
    }
  }

  /// From the start to `first`, over the climbs to `last`, and on to the goal.
  void write(Cell first, Cell last, Result& result) const {
    const Dogleg opening(first - start_);
    const Dogleg closing(goal_ - last);
    std::size_t diagonals = opening.diagonals + closing.diagonals;
    std::size_t steps = diagonals + opening.straights + closing.straights;
    for (const std::vector<std::uint32_t>& climb : workspace_.climbs) {
      for (const std::uint32_t link : climb) {
        steps += arrays_.links[link].steps;
        diagonals += arrays_.links[link].diagonals;
      }
    }
    result.cost =
        static_cast<double>(steps - diagonals) + static_cast<double>(diagonals) * std::numbers::sqrt2;
    result.cells.resize(steps + Stride::longest);
    CellWriter writer(result.cells.data(), start_);
    writer.line(opening.diagonal, opening.diagonals);
    writer.line(opening.straight, opening.straights);
    for (const std::uint32_t link : workspace_.climbs[0]) {
      for (const Stride stride : arrays_.strides_of(link)) writer.stride(stride);
    }
    for (const std::uint32_t link : std::views::reverse(workspace_.climbs[1])) {
      for (const Stride stride : std::views::reverse(arrays_.strides_of(link))) writer.stride_back(stride);
    }
    writer.line(closing.straight, closing.straights);
    writer.line(closing.diagonal, closing.diagonals);
    result.cells.resize(steps + 1);
  }

  const Labels& labels_;
  const detail::LabelArrays& arrays_;
  Cell start_;
  Cell goal_;
  Workspace& workspace_;
  std::uint64_t best_cost_ = no_way;
  std::uint32_t hub_ = 0;
};

bool Labels::find(Cell start, Cell goal, Workspace& workspace, Result& result) const {
  return Query(*this, start, goal, workspace).run(result);
}

}  // namespace sandpit::path
