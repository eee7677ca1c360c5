#pragma once

#include "app/editor/model/follower.hpp"
#include "app/editor/model/frame.hpp"
#include "app/editor/model/navigator.hpp"
#include "app/editor/model/plot.hpp"
#include "sandpit/core/sim/trails.hpp"

namespace sandpit::app::editor {

/// The run that a fork left behind, or a second recording. It goes along beside the fork, and nothing edits
/// it.
class Original {
 public:
  Original(sim::Timeline& fork, Plot plot);
  /// `other` is a second recording, or the original of a fork that was recovered.
  Original(sim::Timeline& run, const sim::Document& other);

  sim::Document snapshot() const { return timeline_.snapshot(); }
  bool lags() const;
  void catch_up(const sim::Interrupt& interrupt);
  /// For a recording, as in `Follower`. Returns whether there is news.
  bool keep_up(const sim::Interrupt& interrupt);
  std::optional<double> seconds_until_due() const { return follower_.seconds_until_due(); }
  /// After a step of the fork.
  void step();
  /// Looks until a minute past `end`. Nothing if the fork has not been changed.
  std::optional<Search> search_first_difference(sim::Tick end);
  OriginalFrame frame(const sim::View& view, const sim::Interrupt& interrupt);

 private:
  sim::Timeline& fork_;
  sim::Timeline timeline_;
  Follower follower_{timeline_};
  Plot plot_;
  sim::Trails trails_;
};

}  // namespace sandpit::app::editor
