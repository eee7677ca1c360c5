#include "app/cli/progress.hpp"

#include <algorithm>
#include <cstdio>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/platform/process.hpp"

namespace sandpit::app::cli {

Progress::Progress(std::int64_t total) : total_(total), on_terminal_(platform::is_stderr_a_terminal()) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::show(std::int64_t finished) {
  if (!on_terminal_ || finished <= 0 || watch_.seconds() < next_seconds_) return;
  constexpr std::size_t width = 30;
  const double share = std::min(static_cast<double>(finished) / static_cast<double>(total_), 1.0);
  const auto filled = static_cast<std::size_t>(share * width);
  const std::string bar =
      cat("\r[", std::string(filled, '#'), std::string(width - filled, '.'), "] ", finished, " of ", total_,
          ", ", fixed_text(watch_.seconds() * (1 / share - 1), 0), " s left\x1b[K");
  std::fputs(bar.c_str(), stderr);
  shown_ = true;
  next_seconds_ = watch_.seconds() + 0.1;
}

}  // namespace sandpit::app::cli
