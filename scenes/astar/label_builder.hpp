#pragma once

#include <atomic>
#include <future>

#include "sandpit/core/path/labels.hpp"

namespace sandpit::scenes::astar {

/// Builds the labels of one map at a time, on a thread of its own. Nothing in a state may depend on it, since
/// when it ends is a matter of chance.
class LabelBuilder {
 public:
  struct Status {
    bool is_done = false;
    double share = 0;                            ///< From 0 to 1.
    std::shared_ptr<const path::Labels> labels;  ///< Null until it is done, and if they do not fit.
  };

  LabelBuilder() = default;
  LabelBuilder(const LabelBuilder&) = delete;
  LabelBuilder& operator=(const LabelBuilder&) = delete;
  ~LabelBuilder() { stop(); }

  /// Begins, and drops any other work, unless it is at this already.
  Status ask(const Map& map, std::size_t most_bytes, bool waits);
  /// Frees the tables, too.
  void stop();

 private:
  Map map_;
  std::size_t most_bytes_ = 0;
  std::atomic<bool> is_wanted_ = false;
  std::atomic<double> share_ = 0;
  std::shared_future<std::shared_ptr<const path::Labels>> labels_;
};

}  // namespace sandpit::scenes::astar
