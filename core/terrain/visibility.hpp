#pragma once

#include <atomic>
#include <limits>
#include <mutex>
#include <thread>

#include "sandpit/core/terrain/sight.hpp"

namespace sandpit::terrain {

/// How many open cells each cell sees, itself included. It runs on the calling thread.
Layer visibility(const Map& map);

/// The same, row by row on threads of its own. Destroying it cancels what is left. Where there are no
/// threads, each `collect` does a little.
class VisibilityJob {
 public:
  VisibilityJob(const Map& map, int threads);

  const Map& map() const { return map_; }
  /// Copies the rows that have been finished since the last call into `layer`, which must fit the map.
  /// Returns the share of all rows copied so far; 1 is done.
  double collect(Layer& layer);
  void wait();

 private:
  void work(const std::stop_token& stop, double longest_seconds = std::numeric_limits<double>::infinity());

  Map map_;
  std::once_flag prepared_;
  Sight sight_;
  std::atomic<int> next_row_ = 0;
  std::mutex mutex_;
  std::vector<std::pair<int, std::vector<float>>> finished_;
  int collected_ = 0;
  std::vector<std::jthread> workers_;
};

}  // namespace sandpit::terrain
