#include "sandpit/core/base/compute.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "sandpit/core/base/portable.hpp"

namespace sandpit::compute {
namespace {

std::atomic<int> thread_limit = 0;
std::atomic<bool> simd_enabled = true;
thread_local int one_thread_guards = 0;

}  // namespace

void set_threads(int count) { thread_limit = count; }

int threads() {
  if (!portable::has_threads) return 1;
  static const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  const int limit = one_thread_guards > 0 ? 1 : thread_limit.load();
  return limit > 0 ? limit : cores;
}

OneThread::OneThread() { ++one_thread_guards; }
OneThread::~OneThread() { --one_thread_guards; }

void set_simd(bool enabled) { simd_enabled = enabled; }
bool simd() { return simd_enabled; }

}  // namespace sandpit::compute
