#include "sandpit/core/path/detail/label_arrays.hpp"

#include <algorithm>

namespace sandpit::path::detail {
namespace {

/// Works from the most important corner down: a label is the best of those that the corner's arcs lead to.
class Labeller {
 public:
  explicit Labeller(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy),
        ranks_(hierarchy.order.size()),
        costs_(ranks_.size(), unoffered),
        arcs_(ranks_.size()) {
    for (std::uint32_t rank = 0; rank < ranks_.size(); ++rank) ranks_[hierarchy.order[rank]] = rank;
    made_.nodes.emplace_back();
  }

  std::optional<LabelArrays> run(const Allowance& allowance) {
    // Only pages that are written take memory, and growing by steps would need it twice over.
    made_.entries.reserve(std::min(allowance.bytes / sizeof(LabelEntry), ranks_.size() * usual_most_hubs));
    for (const std::uint32_t corner : hierarchy_.order) {
      const double share = static_cast<double>(ranks_[corner]) / static_cast<double>(ranks_.size());
      if (!add_node(corner) || made_.bytes() > allowance.bytes || !allowance.goes_on(share))
        return std::nullopt;
    }
    made_.links.push_back({.first_stride = static_cast<std::uint32_t>(made_.strides.size())});
    return std::move(made_);
  }

 private:
  static constexpr std::uint64_t unoffered = std::uint64_t{1} << 62;
  static constexpr std::size_t usual_most_hubs = 400;
  static constexpr std::uint32_t no_link = ~0U;

  void gather_hubs(std::span<const Hierarchy::Arc> arcs) {
    hubs_.clear();
    for (std::uint32_t arc = 0; arc < arcs.size(); ++arc) {
      for (const LabelEntry entry : made_.label(ranks_[arcs[arc].to])) {
        const std::uint64_t cost = entry.cost() + arcs[arc].cost;
        std::uint64_t& best = costs_[entry.hub()];
        if (best == unoffered) hubs_.push_back(entry.hub());
        // Of equals, the longest link, so that a path has few to follow.
        if (cost > best || (cost == best && arcs[arc].cost <= arcs[arcs_[entry.hub()]].cost)) continue;
        best = cost;
        arcs_[entry.hub()] = arc;
      }
    }
    std::ranges::sort(hubs_);
  }

  /// A way to it through a more important hub is as cheap, so that one serves wherever this would.
  bool is_needless(std::uint32_t hub) const {
    const std::span<const LabelEntry> label = made_.label(hub);
    const std::uint64_t cost = costs_[hub];
    return std::any_of(label.rbegin() + 1, label.rend(),
                       [&](LabelEntry entry) { return costs_[entry.hub()] + entry.cost() <= cost; });
  }

  bool add_node(std::uint32_t corner) {
    const std::vector<Hierarchy::Arc>& arcs = hierarchy_.upward[corner];
    gather_hubs(arcs);
    const std::size_t first_link = made_.links.size();
    links_.assign(arcs.size(), no_link);
    for (const std::uint32_t hub : hubs_) {
      if (is_needless(hub)) continue;
      std::uint32_t& link = links_[arcs_[hub]];
      if (link == no_link) {
        link = static_cast<std::uint32_t>(made_.links.size() - first_link);
        add_link(corner, arcs[arcs_[hub]]);
      }
      if (link >> LabelEntry::link_bits != 0 || costs_[hub] >> LabelEntry::cost_bits != 0) return false;
      made_.entries.push_back(LabelEntry::of(hub, link, costs_[hub]));
    }
    for (const std::uint32_t hub : hubs_) costs_[hub] = unoffered;
    made_.entries.push_back(LabelEntry::of(ranks_[corner], 0, 0));
    made_.nodes.back().cell = hierarchy_.cells[corner];
    made_.nodes.push_back(
        {static_cast<std::uint32_t>(made_.entries.size()), static_cast<std::uint32_t>(made_.links.size())});
    return true;
  }

  void add_link(std::uint32_t corner, const Hierarchy::Arc& arc) {
    made_.links.push_back({ranks_[arc.to], static_cast<std::uint32_t>(made_.strides.size())});
    // The edges that are left to walk, the next one last.
    std::vector<std::uint32_t> edges{arc.edge};
    for (std::uint32_t at = corner; !edges.empty();) {
      const Hierarchy::Edge& edge = hierarchy_.edges[edges.back()];
      edges.pop_back();
      const bool is_forward = edge.from == at;
      if (edge.first_half != Hierarchy::no_half) {
        edges.push_back(is_forward ? edge.second_half : edge.first_half);
        edges.push_back(is_forward ? edge.first_half : edge.second_half);
        continue;
      }
      const std::uint32_t next = is_forward ? edge.to : edge.from;
      const Dogleg leg(hierarchy_.cells[next] - hierarchy_.cells[at]);
      if (is_forward) add_steps(leg.diagonal, leg.diagonals);
      add_steps(leg.straight, leg.straights);
      if (!is_forward) add_steps(leg.diagonal, leg.diagonals);
      at = next;
    }
  }

  void add_steps(int direction, int steps) {
    HubLink& link = made_.links.back();
    std::vector<Stride>& strides = made_.strides;
    link.steps += steps;
    link.diagonals += direction % 2 * steps;
    if (strides.size() > link.first_stride && strides.back().direction() == direction) {
      steps += strides.back().steps();
      strides.pop_back();
    }
    for (; steps > 0; steps -= Stride::longest)
      strides.push_back(Stride::of(direction, std::min(steps, Stride::longest)));
  }

  const Hierarchy& hierarchy_;
  std::vector<std::uint32_t> ranks_;
  LabelArrays made_;
  // For the corner at hand.
  std::vector<std::uint64_t> costs_;  ///< By hub.
  std::vector<std::uint32_t> arcs_;   ///< By hub: the one that gave its cost.
  std::vector<std::uint32_t> hubs_;
  std::vector<std::uint32_t> links_;  ///< By arc.
};

}  // namespace

std::optional<LabelArrays> derive_labels(const Hierarchy& hierarchy, const Allowance& allowance) {
  return Labeller(hierarchy).run(allowance);
}

}  // namespace sandpit::path::detail
