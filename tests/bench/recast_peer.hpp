#pragma once

#include <memory>
#include <vector>

#include "sandpit/core/base/map.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace sandpit::bench {

/// Recast and Detour at their best on a grid: a voxel a cell, tiles of 64, monotone regions, no detail mesh,
/// and no simplification, since the usual amount cuts through walls.
class RecastPeer {
 public:
  explicit RecastPeer(const Map& map);

  /// With point location and string pulling. Negative if it did not get all the way.
  double length_of_path(Cell start, Cell goal);

 private:
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> query_;
  std::vector<unsigned> corridor_;
  std::vector<float> corners_;
};

}  // namespace sandpit::bench
