#include "sandpit/core/crowd/parallel.hpp"

#ifndef SANDPIT_NO_TBB
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

#include "sandpit/core/base/compute.hpp"

namespace sandpit::crowd {

#ifdef SANDPIT_NO_TBB

void parallel_for(int count, int /*grain*/, const std::function<void(int, int)>& work) { work(0, count); }

#else

void parallel_for(int count, int grain, const std::function<void(int, int)>& work) {
  if (count <= grain || compute::threads() == 1) return work(0, count);
  static const int cores = tbb::info::default_concurrency();
  const int threads = std::min(compute::threads(), cores);
  thread_local tbb::task_arena arena(threads);
  if (arena.max_concurrency() != threads) {
    arena.terminate();
    arena.initialize(threads);
  }
  arena.execute([&] {
    tbb::parallel_for(tbb::blocked_range<int>(0, count, std::max(grain, 1)),
                      [&work](const auto& piece) { work(piece.begin(), piece.end()); });
  });
}

#endif

}  // namespace sandpit::crowd
