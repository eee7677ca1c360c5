#pragma once

#include "app/editor/model/frame.hpp"
#include "app/editor/model/navigator.hpp"
#include "sandpit/core/lab/condition.hpp"

namespace sandpit::app::editor {

/// The document's breakpoints and its stop condition: whether they stop play at this tick.
class Stops {
 public:
  explicit Stops(sim::Timeline& timeline) : timeline_(timeline) {}

  bool condition_holds();
  /// After a step, before which the condition `held` or not. It tells the user why play must stop.
  bool must_stop(bool held);
  /// For the last tick before this one at which a breakpoint was hit, or the condition came true.
  Search search_back();
  void show(Frame& frame);

 private:
  /// Null if there is none, or it cannot be read.
  const lab::Condition* condition();
  std::optional<bt::Hit> breakpoint_hit() const;
  bool report_breakpoint();

  sim::Timeline& timeline_;
  bt::Hit hit_;
  std::uint64_t hit_count_ = 0;
  std::string condition_text_;
  Names metrics_;  ///< That it was read against.
  std::optional<lab::Condition> condition_;
  std::string problem_;
};

}  // namespace sandpit::app::editor
