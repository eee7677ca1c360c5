#include "app/editor/model/engine.hpp"

#include <utility>

#include "app/log.hpp"

namespace sandpit::app::editor {
namespace {

constexpr double play_slice_seconds = 0.014;
constexpr double seek_slice_seconds = 0.2;

/// A file may ask to open at a far tick without a state. That replay is left to a seek, which can be stopped.
sim::Document at_first_known_tick(sim::Document document) {
  if (!document.saved.world) document.tick = 0;
  return document;
}

}  // namespace

Engine::Engine(sim::Document document, std::size_t keyframe_budget)
    : timeline_(at_first_known_tick(document), log::warning, keyframe_budget), end_tick_(document.tick) {
  if (document.tick != timeline_.tick()) seek(document.tick);
}

void Engine::after_edit() {
  seek_target_.reset();
  plot_.forget_from(timeline_.tick());
  end_tick_ = timeline_.tick();
}

void Engine::edit(const Value& command, sim::History::Gesture gesture) {
  const std::uint64_t before = revision();
  history_.edit(command, gesture);
  if (revision() != before) after_edit();
}

void Engine::restart(std::string label, const std::function<void(sim::Document&)>& change,
                     sim::History::Gesture gesture) {
  sim::Document document = history_.restarted();
  if (!change && document.events == timeline_.events() && timeline_.first_tick() == 0) {
    return seek(0);  // Nothing would be dropped, so there is nothing to undo or to save.
  }
  if (change) change(document);
  history_.replace(std::move(document), std::move(label), gesture);
  after_edit();
}

void Engine::undo() {
  if (history_.undo_label().empty()) return;
  playing_ = false;
  history_.undo();
  after_edit();
}

void Engine::redo() {
  if (history_.redo_label().empty()) return;
  playing_ = false;
  history_.redo();
  after_edit();
}

void Engine::play(bool playing) {
  if (!playing) seek_target_.reset();
  playing_ = playing;
  ticks_due_ = 0;
  since_advance_.restart();
}

void Engine::seek(sim::Tick tick) { seek_target_ = std::max(tick, timeline_.first_tick()); }

void Engine::step_by(sim::Tick ticks) {
  playing_ = false;
  if (ticks == 1 && !seek_target_) return step();
  seek(seek_target_.value_or(timeline_.tick()) + ticks);
}

std::optional<double> Engine::seconds_until_due() const {
  if (seek_target_) return 0;
  if (!playing_) return std::nullopt;
  return (1 - ticks_due_) / (speed_ * sim::ticks_per_second) - since_advance_.seconds();
}

void Engine::step() {
  const Stopwatch watch;
  timeline_.step();
  step_seconds_ = watch.seconds();
  ++ticks_in_window_;
  if (plot_.wants(timeline_.tick())) plot_.record(timeline_.tick(), metrics());
}

bool Engine::advance(const sim::Timeline::Interrupt& interrupt) {
  const Stopwatch slice;
  if (seek_target_) {
    if (timeline_.seek(*seek_target_, [&] { return slice.seconds() > seek_slice_seconds || interrupt(); }))
      seek_target_.reset();
    since_advance_.restart();
    return true;
  }
  if (!playing_) return false;
  ticks_due_ += since_advance_.seconds() * speed_ * sim::ticks_per_second;
  since_advance_.restart();
  const sim::Tick before = timeline_.tick();
  while (ticks_due_ >= 1 && slice.seconds() < play_slice_seconds) {
    step();
    ticks_due_ -= 1;
  }
  ticks_due_ = std::min(ticks_due_, 1.0);  // A slow scene runs slowly; it never races to catch up.
  return timeline_.tick() != before;
}

std::vector<double> Engine::metrics() {
  std::vector<double> values = timeline_.world().metrics(timeline_.scratch());
  values.push_back(step_seconds_ * 1e3);
  return values;
}

std::vector<Marker> Engine::markers() const {
  const sim::Tick closest = end_tick_ / 300;
  std::vector<Marker> all;
  for (const auto& event : timeline_.events()) {
    if (!all.empty() && event->tick - all.back().tick <= closest) {
      ++all.back().count;
    } else {
      all.push_back({event->tick, event->summary(), 1, event->spec->role == sim::EventRole::play});
    }
  }
  return all;
}

Frame Engine::frame(const sim::View& view) {
  const sim::World& world = timeline_.world();
  end_tick_ =
      std::max({end_tick_, world.tick(), timeline_.events().empty() ? 0 : timeline_.events().back()->tick});
  if (rate_window_.seconds() > 0.5) {
    ticks_per_second_ = std::exchange(ticks_in_window_, 0) / rate_window_.seconds();
    rate_window_.restart();
  }
  const Stopwatch watch;
  Frame frame{.world = world.clone(),
              .picture = world.draw(view, timeline_.scratch()),
              .inspection = world.inspect(view, timeline_.scratch()),
              .metrics = metrics(),
              .markers = markers(),
              .first_tick = timeline_.first_tick(),
              .end_tick = end_tick_,
              .seed = timeline_.document().setup.seed,
              .revision = revision(),
              .undo_label = history_.undo_label(),
              .redo_label = history_.redo_label(),
              .keyframe_bytes = timeline_.keyframes().bytes(),
              .playing = playing_,
              .seek_target = seek_target_,
              .ticks_per_second = ticks_per_second_};
  plot_.record(world.tick(), frame.metrics);
  frame.plot = plot_.samples();
  frame.draw_seconds = watch.seconds();
  return frame;
}

}  // namespace sandpit::app::editor
