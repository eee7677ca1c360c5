#pragma once

#include <functional>

namespace sandpit::crowd {

/// Calls `work(first, end)` on pieces of the range from 0 to `count`, on up to `compute::threads()` threads.
/// A range of at most `grain` is not worth sharing. How the range is cut varies, so no result may depend on
/// it.
void parallel_for(int count, int grain, const std::function<void(int, int)>& work);

}  // namespace sandpit::crowd
