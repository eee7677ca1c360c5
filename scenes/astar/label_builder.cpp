#include "scenes/astar/label_builder.hpp"

#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::scenes::astar {

LabelBuilder::Status LabelBuilder::ask(const Map& map, std::size_t most_bytes, bool waits) {
  // Enough for a small map, whose tables then never flicker under the brush.
  constexpr std::chrono::milliseconds first_wait(8);
  if (!labels_.valid() || map != map_ || most_bytes != most_bytes_) {
    stop();
    map_ = map;
    most_bytes_ = most_bytes;
    share_ = 0;
    is_wanted_ = true;
    // Without threads the window stands still meanwhile, so it gives up on a large map.
    constexpr double longest_standstill_seconds = 2;
    const bool has_deadline = !portable::has_threads && !waits;
    labels_ = std::async(portable::has_threads ? std::launch::async : std::launch::deferred, [this,
                                                                                              has_deadline] {
      return path::Labels::build(map_, most_bytes_, [this, has_deadline, watch = Stopwatch()](double share) {
        share_ = share;
        return is_wanted_.load() && !(has_deadline && watch.seconds() > longest_standstill_seconds);
      });
    });
    portable::has_threads ? void(labels_.wait_for(first_wait)) : labels_.wait();
  }
  if (!waits && labels_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return {.share = share_};
  return {true, 1, labels_.get()};
}

void LabelBuilder::stop() {
  is_wanted_ = false;
  if (labels_.valid()) labels_.wait();
  labels_ = {};
}

}  // namespace sandpit::scenes::astar
