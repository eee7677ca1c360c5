#pragma once

#include <span>

#include "sandpit/core/path/pathfinder.hpp"

namespace sandpit::path {

struct Request {
  Cell start;
  Cell goal;
};

/// Answers them all, in their order, on `compute::threads()` threads that share the finder's tables. Each
/// result is what `find` would give. An estimator of your own is called from all of those threads.
std::vector<Result> find_all(Pathfinder& finder, std::span<const Request> requests,
                             const Options& options = {});

}  // namespace sandpit::path
