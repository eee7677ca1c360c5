#pragma once

#include <string>
#include <vector>

#include "sandpit/core/base/map.hpp"

namespace sandpit::bench {

struct Workload {
  std::string name;
  Map map;
  std::vector<std::pair<Cell, Cell>> queries;  ///< Each has a path.
  std::vector<double> costs;                   ///< Along the grid.
};

/// The Moving AI maps in SANDPIT_MOVINGAI; or, without them, generated ones. A quick run gets only small maps
/// if it `builds_slowly`.
std::vector<Workload> path_workloads(bool builds_slowly = false);

}  // namespace sandpit::bench
