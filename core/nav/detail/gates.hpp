#pragma once

#include "sandpit/core/nav/detail/sight.hpp"

namespace sandpit::nav::detail {

/// Which polygons each side can be on a shortest way to. A side that is the only way between two parts of the
/// mesh is of no use to a search whose goal is on the near part: that leaves out blind alleys of any length.
class Gates {
 public:
  /// They are worked out for the whole mesh after each edit, so a mesh with more sides has none.
  static constexpr std::size_t most_sides = 100'000;

  explicit Gates(const Mesh& mesh);

  /// Its place in a depth-first walk of the polygons.
  std::uint32_t rank_of(SideRef polygon) const { return ranks_.empty() ? 0 : ranks_[index_of(polygon)]; }
  bool may_lead_to(SideRef side, std::uint32_t rank) const {
    if (gates_.empty()) return true;
    const Gate gate = gates_[index_of(side)];
    return rank - gate.first < gate.count;
  }
  std::size_t bytes() const { return gates_.size() * sizeof(Gate) + ranks_.size() * sizeof ranks_[0]; }

 private:
  /// A run of ranks, which may wrap round.
  struct Gate {
    std::uint32_t first = 0;
    std::uint32_t count = ~0U;
  };

  std::size_t index_of(SideRef side) const { return first_sides_[side.tile] + side.side; }
  void walk_from(const Mesh& mesh, SideRef root);

  std::vector<std::size_t> first_sides_;  ///< By tile.
  std::vector<Gate> gates_;               ///< By side.
  std::vector<std::uint32_t> ranks_;      ///< By a polygon's first side, from 1.
  std::uint32_t last_rank_ = 0;
};

}  // namespace sandpit::nav::detail
