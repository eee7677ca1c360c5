#pragma once

#include <optional>

#include "sandpit/core/path/detail/hierarchy.hpp"

/// How hub labels lie in memory, and in a file.
namespace sandpit::path::detail {

/// One hub of a label: from the low bits up, the hub's number, which of the node's links leads toward it, and
/// the cost.
struct LabelEntry {
  static constexpr int hub_bits = 20;
  static constexpr int link_bits = 10;
  static constexpr int cost_bits = 64 - hub_bits - link_bits;  ///< That is 88,000 cells.

  std::uint64_t bits = 0;

  static LabelEntry of(std::uint64_t hub, std::uint64_t link, std::uint64_t cost) {
    return {hub | link << hub_bits | cost << (hub_bits + link_bits)};
  }
  std::uint32_t hub() const { return bits & ((1U << hub_bits) - 1); }
  std::uint32_t link() const { return bits >> hub_bits & ((1U << link_bits) - 1); }
  std::uint64_t cost() const { return bits >> (hub_bits + link_bits); }
};

/// Steps in one direction, in a byte.
struct Stride {
  static constexpr int longest = 8;

  std::uint8_t bits = 0;

  static Stride of(int direction, int steps) {
    return {static_cast<std::uint8_t>(direction * longest + steps - 1)};
  }
  int direction() const { return bits / longest; }
  int steps() const { return bits % longest + 1; }
};

/// The way from a corner to a more important one.
struct HubLink {
  std::uint32_t to = 0;
  std::uint32_t first_stride = 0;  ///< They end where those of the next link begin.
  std::uint32_t steps = 0;
  std::uint32_t diagonals = 0;  ///< Of those steps.

  std::uint64_t cost() const { return coarse_cost(steps, diagonals); }
};

/// Where a corner's entries and links begin.
struct LabelNode {
  std::uint32_t first_entry = 0;
  std::uint32_t first_link = 0;
  Cell cell;
};

/// `nodes` and `links` end in one more, which only closes the ranges.
struct LabelArrays {
  std::vector<LabelNode> nodes;
  std::vector<LabelEntry> entries;  ///< A node's are in the order of their hubs, so its own comes last.
  std::vector<HubLink> links;
  std::vector<Stride> strides;

  std::span<const LabelEntry> label(std::uint32_t node) const {
    return {entries.data() + nodes[node].first_entry, entries.data() + nodes[node + 1].first_entry};
  }
  std::span<const Stride> strides_of(std::uint32_t link) const {
    return {strides.data() + links[link].first_stride, strides.data() + links[link + 1].first_stride};
  }
  std::size_t bytes() const {
    return nodes.size() * sizeof(LabelNode) + entries.size() * sizeof(LabelEntry) +
           links.size() * sizeof(HubLink) + strides.size();
  }
};

/// Nothing if the allowance runs out, or a number outgrows its bits.
std::optional<LabelArrays> derive_labels(const Hierarchy& hierarchy, const Allowance& allowance);

}  // namespace sandpit::path::detail
