#include "core/base/compute.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace sandpit::compute {
namespace {

std::atomic<int> thread_limit = 0;
std::atomic<bool> simd_enabled = true;

}  // namespace

void set_threads(int count) { thread_limit = count; }

int threads() {
  const int limit = thread_limit;
  return limit > 0 ? limit : std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void set_simd(bool enabled) { simd_enabled = enabled; }
bool simd() { return simd_enabled; }

}  // namespace sandpit::compute
