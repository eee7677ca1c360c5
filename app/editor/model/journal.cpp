#include "app/editor/model/journal.hpp"

#include <utility>

namespace sandpit::app::editor {

Journal::Journal(sim::Timeline& timeline, sim::Tick end_tick) : timeline_(timeline), end_tick_(end_tick) {
  timeline_.on_tick([this](const sim::World& world) { activity_.hear(world); });
}

void Journal::record_step(double seconds) {
  step_seconds_ = seconds;
  count_ticks(1);
  trails_.record(timeline_);
  if (plot_.log.wants(timeline_.tick())) plot_.log.record(timeline_.tick(), metrics());
}

void Journal::forget_the_future() {
  plot_.log.forget_from(timeline_.tick());
  trails_.forget_from(timeline_.tick());
}

void Journal::forget_recording() {
  forget_trails();
  activity_.forget_all();
}

std::vector<double> Journal::metrics() {
  return plot_.read(timeline_, timeline_.world().info(), step_seconds_ * 1e3);
}

std::vector<Marker> Journal::markers() const {
  constexpr sim::Tick most_markers = 300;
  const sim::SceneInfo& info = timeline_.world().info();
  const sim::ActionSpec* steering = info.is_game ? info.direction_action() : nullptr;
  std::vector<Marker> all;
  for (const auto& event : timeline_.events()) {
    if (steering != nullptr && event->spec->name == steering->event) continue;  // They would be a solid band.
    if (!all.empty() && event->tick - all.back().tick <= end_tick_ / most_markers) {
      ++all.back().count;
    } else {
      all.push_back({event->tick, event->summary(), 1, event->spec->role == sim::EventRole::play});
    }
  }
  return all;
}

void Journal::stretch_to_fit() {
  const sim::Document& document = timeline_.document();
  end_tick_ = std::max(end_tick_, timeline_.tick());
  reached_tick_ = std::max(reached_tick_, timeline_.tick());
  if (!document.events.empty()) end_tick_ = std::max(end_tick_, document.events.back()->tick);
  if (!document.marks.bookmarks.empty())
    end_tick_ = std::max(end_tick_, document.marks.bookmarks.back().tick);
  furthest_tick_ = std::max(furthest_tick_, end_tick_);
}

sim::Tick Journal::last_known_tick() const {
  const std::shared_ptr<sim::Tape>& tape = timeline_.document().setup.tape;
  if (!tape) return std::max(std::min(reached_tick_, end_tick_), timeline_.tick());
  // How finely it is sampled depends on its length, which is not known while it is being indexed.
  const sim::Tape::Extent extent = tape->extent();
  return extent.frames > 0 && (extent.is_read || extent.is_live) ? extent.last() : -1;
}

bool Journal::fill_lanes(const sim::Interrupt& interrupt) {
  const bool lagged = lanes_lag();
  activity_.catch_up(last_known_tick(), interrupt);
  return lagged;
}

void Journal::show_recording(const sim::Tape& tape, Frame& frame) {
  const sim::Tape::Extent extent = tape.extent();
  const sim::SceneInfo& info = timeline_.world().info();
  frame.end_tick = end_tick_ = extent.last();
  frame.plot = plot_of_recording(tape, info, info);
  for (const sim::Tape::Note& note : tape.notes())
    frame.markers.push_back({note.tick, note.text, note.count, true});
  if (extent.frames == 0) frame.picture.notices.push_back({"There is no frame yet."});
  if (!extent.is_live && !extent.remark.empty())
    frame.picture.notices.push_back({cat("In the file, ", extent.remark, "."), sim::Tone::warning});
}

void Journal::show(Frame& frame, const sim::View& view, const sim::Interrupt& interrupt) {
  constexpr double rate_window_seconds = 0.5;
  stretch_to_fit();
  if (rate_window_.seconds() > rate_window_seconds) {
    ticks_per_second_ = static_cast<double>(std::exchange(ticks_in_window_, 0)) / rate_window_.seconds();
    rate_window_.restart();
  }
  frame.picture = trails_.draw(timeline_, view, interrupt);
  frame.metrics = metrics();
  plot_.log.record(timeline_.tick(), frame.metrics);
  frame.plot = plot_.log.samples();
  frame.fault = frame.picture.fault ? frame.picture.fault : plot_.fault();
  frame.markers = markers();
  frame.activity = activity_.activity(last_known_tick());
  frame.first_tick = timeline_.first_tick();
  frame.end_tick = end_tick_;
  frame.ticks_per_second = ticks_per_second_;
  if (const auto& tape = timeline_.document().setup.tape) show_recording(*tape, frame);
}

}  // namespace sandpit::app::editor
