#pragma once

#include <functional>

namespace sandpit {

/// Work has been broken off, and what it was changing must be thrown away. It is no error, so it is no
/// `std::exception`.
struct Interrupted {};

/// While it lives, long work on this thread asks `is_wanted` now and then, and throws Interrupted if so.
class Interruption {
 public:
  /// An empty function lets work run to its end.
  explicit Interruption(std::function<bool()> is_wanted);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  /// By the newest on this thread.
  static bool is_wanted();

 private:
  std::function<bool()> is_wanted_;
  const Interruption* outer_;
};

}  // namespace sandpit
