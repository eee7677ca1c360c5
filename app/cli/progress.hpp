#pragma once

#include <cstdint>

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::app::cli {

/// A bar on stderr. It shows only on a terminal, and only once the work has taken a second.
class Progress {
 public:
  explicit Progress(std::int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::int64_t finished);

 private:
  std::int64_t total_;
  bool on_terminal_;
  bool shown_ = false;
  double next_seconds_ = 1;
  Stopwatch watch_;
};

}  // namespace sandpit::app::cli
