#pragma once

#include "python/native/bridge.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::python {

/// A document that has yet to run, and the changes that Python can make to it.
struct Draft {
  sim::Document document;
};

/// A timeline that Python's threads may share.
class Run {
 public:
  explicit Run(sim::Document document);

  /// Without the GIL. What scripts have printed meanwhile is then logged.
  template <class Work>
  auto use(const Work& work) {
    Names lines;
    auto result = turnstile_.pass([&] {
      auto done = work(timeline_);
      lines = std::exchange(printed_, {});
      return done;
    });
    log_printed(lines);
    return result;
  }

 private:
  Turnstile turnstile_;
  Names printed_;
  sim::Timeline timeline_;
};

void bind_drafts(nb::module_& module);

/// Rows of red, green and blue.
Array<std::uint8_t> picture_array(std::vector<std::uint8_t> pixels, Cell size);

}  // namespace sandpit::python
