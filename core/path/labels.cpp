#include "sandpit/core/path/labels.hpp"

#include "sandpit/core/path/detail/label_arrays.hpp"

namespace sandpit::path {
namespace {

constexpr std::uint32_t no_corner = ~0U;
/// Of the grid, the jumps, and the corners' numbers.
constexpr std::size_t bytes_a_cell = 23;

}  // namespace

std::shared_ptr<const Labels> Labels::build(const Map& map, std::size_t most_bytes, const Watcher& watcher) {
  constexpr double share_of_contraction = 0.6;  // Of the time, roughly.
  constexpr std::size_t most_countable = std::numeric_limits<std::uint32_t>::max();
  const std::size_t cell_bytes = map.cell_count() * bytes_a_cell;
  if (map.empty() || map.has_costs() || cell_bytes > most_bytes) return nullptr;
  const std::size_t spare = std::min(most_bytes - cell_bytes, most_countable - 1);
  const auto allowance = [&](double first, double width) {
    return detail::Allowance{
        spare, [=, &watcher](double share) { return !watcher || watcher(first + width * share); }};
  };
  SearchGrid grid;
  grid.sync(map);
  const auto graph = detail::join_subgoals(grid, std::size_t{1} << detail::LabelEntry::hub_bits,
                                           spare / detail::Hierarchy::bytes_an_edge);
  if (!graph) return nullptr;
  const auto hierarchy = detail::contract(*graph, allowance(0, share_of_contraction));
  if (!hierarchy) return nullptr;
  auto arrays = detail::derive_labels(*hierarchy, allowance(share_of_contraction, 1 - share_of_contraction));
  if (!arrays) return nullptr;
  const auto labels = std::make_shared<const Labels>(std::move(grid), std::move(*arrays));
  return labels->bytes() <= most_bytes ? labels : nullptr;  // Until now, its size was an estimate.
}

Labels::Labels(SearchGrid grid, detail::LabelArrays arrays)
    : grid_(std::move(grid)),
      jumps_(grid_),
      nodes_(grid_.size(), no_corner),
      arrays_(std::make_unique<detail::LabelArrays>(std::move(arrays))) {
  for (int node = 0; node < corner_count(); ++node) nodes_[grid_.index_of(corner(node))] = node;
}

Labels::~Labels() = default;

std::size_t Labels::bytes() const {
  return grid_.bytes() + jumps_.bytes() + nodes_.size() * sizeof nodes_[0] + arrays_->bytes();
}

int Labels::corner_count() const { return static_cast<int>(arrays_->nodes.size()) - 1; }
Cell Labels::corner(int node) const { return arrays_->nodes[node].cell; }
int Labels::corner_at(Cell cell) const {
  return map().contains(cell) ? static_cast<int>(nodes_[grid_.index_of(cell)]) : -1;
}
int Labels::end_of_link(std::uint32_t link) const { return static_cast<int>(arrays_->links[link].to); }
std::size_t Labels::entry_count() const { return arrays_->entries.size(); }

std::vector<int> Labels::links_of(int node) const {
  std::vector<int> ends;
  for (std::uint32_t link = arrays_->nodes[node].first_link; link < arrays_->nodes[node + 1].first_link;
       ++link)
    ends.push_back(end_of_link(link));
  return ends;
}

std::vector<int> Labels::hubs_of(int node) const {
  std::vector<int> hubs;
  for (const detail::LabelEntry entry : arrays_->label(node)) hubs.push_back(static_cast<int>(entry.hub()));
  return hubs;
}

}  // namespace sandpit::path
