#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "sandpit/core/base/compute.hpp"

namespace sandpit::lab::detail {

/// Works out each result on one of `compute::threads()` threads, and returns them in order. `work` must not
/// throw. `note_progress` hears how many are done, on one thread at a time.
template <class Result>
std::vector<Result> on_all_cores(std::size_t count, const std::function<Result(std::size_t)>& work,
                                 const std::function<void(std::int64_t)>& note_progress) {
  std::vector<Result> results(count);
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::int64_t done = 0;
  const auto take_turns = [&] {
    const compute::OneThread alone;
    for (std::size_t i = next++; i < count; i = next++) {
      results[i] = work(i);
      const std::scoped_lock lock(mutex);
      if (note_progress) note_progress(++done);
    }
  };
  {
    std::vector<std::jthread> helpers(compute::threads() - 1);
    for (std::jthread& helper : helpers) helper = std::jthread(take_turns);
    take_turns();
  }
  return results;
}

}  // namespace sandpit::lab::detail
