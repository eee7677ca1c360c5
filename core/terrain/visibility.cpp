#include "sandpit/core/terrain/visibility.hpp"

#include <algorithm>

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::terrain {

Layer visibility(const Map& map) {
  const Sight sight(map);
  Layer layer(map);
  for (Cell cell; cell.y < map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < map.width(); ++cell.x) layer[cell] = static_cast<float>(sight.count(cell));
  }
  return layer;
}

VisibilityJob::VisibilityJob(const Map& map, int threads) : map_(map) {
  if (!portable::has_threads) return;
  for (int i = 0; i < std::clamp(threads, 1, map.height()); ++i)
    workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void VisibilityJob::work(const std::stop_token& stop, double longest_seconds) {
  const Stopwatch watch;
  std::call_once(prepared_, [this] { sight_ = Sight(map_); });
  for (int y = next_row_++; y < map_.height(); y = next_row_++) {
    std::vector<float> row(map_.width());
    for (int x = 0; x < map_.width(); ++x) {
      if (stop.stop_requested()) return;
      row[x] = static_cast<float>(sight_.count({x, y}));
    }
    const std::lock_guard lock(mutex_);
    finished_.emplace_back(y, std::move(row));
    if (watch.seconds() > longest_seconds) return;
  }
}

double VisibilityJob::collect(Layer& layer) {
  constexpr double slice_seconds = 0.02;
  if (!portable::has_threads) work({}, slice_seconds);
  const std::lock_guard lock(mutex_);
  for (const auto& [y, row] : finished_) std::ranges::copy(row, &layer[{0, y}]);
  collected_ += static_cast<int>(finished_.size());
  finished_.clear();
  return static_cast<double>(collected_) / map_.height();
}

void VisibilityJob::wait() {
  if (!portable::has_threads) work({});
  for (std::jthread& worker : workers_) {
    if (worker.joinable()) worker.join();
  }
}

}  // namespace sandpit::terrain
