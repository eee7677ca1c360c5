#pragma once

#include <span>

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/path/cost.hpp"

namespace sandpit::path {

/// A map's links in the form that searches read.
class LinkGraph {
 public:
  /// One way over a link.
  struct Arc {
    Cell from;
    Cell to;
    Cost cost = 0;
    int link = 0;  ///< Its index among the map's.
  };

  LinkGraph() = default;
  /// A link's cost is in cells, and each of those is `steps_a_cell` straight steps of the grid.
  LinkGraph(const std::vector<MapLink>& links, int steps_a_cell);

  bool empty() const { return by_start_.empty(); }
  std::span<const Arc> arcs() const { return by_start_; }
  std::span<const Arc> leaving(Cell cell) const;
  std::span<const Arc> arriving(Cell cell) const;
  std::size_t bytes() const { return (by_start_.capacity() + by_end_.capacity()) * sizeof(Arc); }

 private:
  std::vector<Arc> by_start_;
  std::vector<Arc> by_end_;
};

}  // namespace sandpit::path
