#pragma once

/// How much of the processor the algorithms may use. No result depends on either setting.
namespace sandpit::compute {

/// 0, the default, is one for each core.
void set_threads(int count);
int threads();

/// While it lives, `threads()` is 1 on this thread: for work that is already spread over the cores.
class OneThread {
 public:
  OneThread();
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;
  ~OneThread();
};

void set_simd(bool enabled);
bool simd();

}  // namespace sandpit::compute
