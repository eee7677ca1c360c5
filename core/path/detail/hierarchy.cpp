#include "sandpit/core/path/detail/hierarchy.hpp"

#include <algorithm>
#include <queue>

namespace sandpit::path::detail {
namespace {

using Arc = Hierarchy::Arc;
using Arcs = std::vector<Arc>;

template <class Item>
using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

/// Looks for ways that make a shortcut needless. One that it misses costs a shortcut, and never a wrong path.
class Witness {
 public:
  explicit Witness(const std::vector<Arcs>& graph) : graph_(graph), costs_(graph.size(), unreached) {}

  /// From `source`, round `avoided`, and no farther than `limit`.
  void search(std::uint32_t source, std::uint32_t avoided, std::uint64_t limit) {
    constexpr std::size_t most_arcs = 600;
    for (const std::uint32_t node : reached_) costs_[node] = unreached;
    reached_.assign({source, avoided});
    costs_[source] = costs_[avoided] = 0;
    open_.assign(1, {0, source});
    for (std::size_t arcs = 0; !open_.empty() && arcs < most_arcs;) {
      std::ranges::pop_heap(open_, std::greater());
      const auto [cost, node] = open_.back();
      open_.pop_back();
      if (cost > costs_[node]) continue;
      arcs += graph_[node].size();
      for (const Arc& arc : graph_[node]) {
        const std::uint64_t through = cost + arc.cost;
        if (through > limit || through >= costs_[arc.to]) continue;
        if (costs_[arc.to] == unreached) reached_.push_back(arc.to);
        costs_[arc.to] = through;
        open_.emplace_back(through, arc.to);
        std::ranges::push_heap(open_, std::greater());
      }
    }
  }

  /// By what the search reached, or one arc more.
  bool has_way(std::uint32_t target, std::uint32_t avoided, std::uint64_t limit) const {
    return costs_[target] <= limit || std::ranges::any_of(graph_[target], [&](const Arc& arc) {
             return costs_[arc.to] + arc.cost <= limit && arc.to != avoided;
           });
  }

 private:
  static constexpr std::uint64_t unreached = std::uint64_t{1} << 62;

  const std::vector<Arcs>& graph_;
  std::vector<std::uint64_t> costs_;
  std::vector<std::uint32_t> reached_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> open_;
};

class Contractor {
 public:
  explicit Contractor(const SubgoalGraph& graph)
      : made_{.cells = graph.cells, .upward = std::vector<Arcs>(graph.cells.size())},
        levels_(graph.cells.size()),
        witness_(made_.upward) {
    for (const auto& [from, to] : graph.edges)
      add({from, to}, coarse_cost(graph.cells[to] - graph.cells[from]), 1);
  }

  std::optional<Hierarchy> run(const Allowance& allowance) {
    const std::size_t count = made_.cells.size();
    LeastFirst<std::pair<double, std::uint32_t>> queue;
    // No priority is below 0, so each is worked out before any corner is taken.
    for (std::uint32_t node = 0; node < count; ++node) queue.emplace(0, node);
    while (!queue.empty()) {
      const double share = static_cast<double>(made_.order.size()) / static_cast<double>(count);
      if (made_.edges.size() * Hierarchy::bytes_an_edge > allowance.bytes || !allowance.goes_on(share))
        return std::nullopt;
      const std::uint32_t node = queue.top().second;
      queue.pop();
      // Its neighbours have changed since it was queued, so it may now have to wait.
      const double priority = plan_shortcuts(node);
      if (!queue.empty() && priority > queue.top().first) {
        queue.emplace(priority, node);
      } else {
        take_out(node);
      }
    }
    std::ranges::reverse(made_.order);
    return std::move(made_);
  }

 private:
  void add(const Hierarchy::Edge& edge, std::uint64_t cost, std::uint32_t hops) {
    const auto number = static_cast<std::uint32_t>(made_.edges.size());
    made_.edges.push_back(edge);
    hops_.push_back(hops);
    for (const auto& [from, to] : {std::pair(edge.from, edge.to), std::pair(edge.to, edge.from)}) {
      Arcs& arcs = made_.upward[from];
      const auto dearer =
          edge.first_half == Hierarchy::no_half ? arcs.end() : std::ranges::find(arcs, to, &Arc::to);
      (dearer != arcs.end() ? *dearer : arcs.emplace_back()) = {to, number, cost};
    }
  }

  /// Returns its priority: low for one that would add little, and that has few levels below it.
  double plan_shortcuts(std::uint32_t node) {
    Arcs& arcs = made_.upward[node];
    // Longest first, so that each search has to reach only as far as the next is long.
    std::ranges::sort(arcs, std::greater(), [](const Arc& arc) { return std::pair(arc.cost, arc.to); });
    shortcuts_.clear();
    double hops_removed = 1;
    double hops_added = 0;
    for (auto in = arcs.begin(); in != arcs.end(); ++in) {
      hops_removed += hops_[in->edge];
      if (in + 1 == arcs.end()) break;
      witness_.search(in->to, node, in->cost + in[1].cost);
      for (auto out = in + 1; out != arcs.end(); ++out) {
        if (witness_.has_way(out->to, node, in->cost + out->cost)) continue;
        shortcuts_.emplace_back(*in, *out);
        hops_added += hops_[in->edge] + hops_[out->edge];
      }
    }
    const double growth = static_cast<double>(shortcuts_.size()) / static_cast<double>(arcs.size() + 1);
    return 1 + levels_[node] + 2 * growth + hops_added / hops_removed;
  }

  void take_out(std::uint32_t node) {
    for (const Arc& arc : made_.upward[node]) {
      std::erase_if(made_.upward[arc.to], [node](const Arc& back) { return back.to == node; });
      levels_[arc.to] = std::max(levels_[arc.to], levels_[node] + 1);
    }
    for (const auto& [in, out] : shortcuts_)
      add({in.to, out.to, in.edge, out.edge}, in.cost + out.cost, hops_[in.edge] + hops_[out.edge]);
    made_.upward[node].shrink_to_fit();
    made_.order.push_back(node);
  }

  Hierarchy made_;  ///< Until a corner is taken out, `upward` has all its arcs to those that are left.
  std::vector<std::uint32_t> hops_;  ///< For each edge: how many of the subgoal graph's it stands for.
  std::vector<int> levels_;
  Witness witness_;
  std::vector<std::pair<Arc, Arc>> shortcuts_;
};

}  // namespace

std::optional<Hierarchy> contract(const SubgoalGraph& graph, const Allowance& allowance) {
  return Contractor(graph).run(allowance);
}

}  // namespace sandpit::path::detail
