#pragma once

#include "app/editor/model/activity_log.hpp"
#include "app/editor/model/frame.hpp"
#include "app/editor/model/plot.hpp"
#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/sim/trails.hpp"

namespace sandpit::app::editor {

/// What has been seen of a run: its metrics, lanes and trails, how far it goes, and how fast.
class Journal {
 public:
  Journal(sim::Timeline& timeline, sim::Tick end_tick);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// After a tick of play that took so long.
  void record_step(double seconds);
  /// For ticks that a match has played.
  void count_ticks(sim::Tick ticks) { ticks_in_window_ += ticks; }
  /// After an edit at the timeline's tick.
  void forget_the_future();
  /// After another document has taken its place.
  void forget_trails() { trails_.forget_from(0); }
  /// After its file has been started anew.
  void forget_recording();

  sim::Tick end_tick() const { return end_tick_; }
  void end_here() { end_tick_ = timeline_.tick(); }
  /// For an undo: the scrubber gets back the greatest length that it has had.
  void restore_length() { end_tick_ = std::max(end_tick_, furthest_tick_); }
  void forget_length() { furthest_tick_ = end_tick_; }

  void watch(Watch wanted) { activity_.watch(std::move(wanted)); }
  /// Whether the lanes lack a part of the run.
  bool lanes_lag() const { return activity_.lags(last_known_tick()); }
  /// For a slice of time. Returns whether there was anything to do.
  bool fill_lanes(const sim::Interrupt& interrupt);

  const Plot& plot() const { return plot_; }
  /// Also draws the picture.
  void show(Frame& frame, const sim::View& view, const sim::Interrupt& interrupt);

 private:
  void stretch_to_fit();
  /// The scrubber may reach further, to an event or a bookmark that no run has come to.
  sim::Tick last_known_tick() const;
  /// A recording is known as a whole, without being played.
  void show_recording(const sim::Tape& tape, Frame& frame);
  std::vector<double> metrics();
  std::vector<Marker> markers() const;

  sim::Timeline& timeline_;
  Plot plot_;
  ActivityLog activity_{timeline_};
  sim::Trails trails_;
  sim::Tick end_tick_;
  sim::Tick furthest_tick_ = 0;
  sim::Tick reached_tick_ = 0;  ///< The latest that the timeline has stood at.
  double step_seconds_ = 0;
  Stopwatch rate_window_;
  sim::Tick ticks_in_window_ = 0;
  double ticks_per_second_ = 0;
};

}  // namespace sandpit::app::editor
