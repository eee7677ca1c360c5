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
    : end_tick_(document.tick),
      timeline_(at_first_known_tick(std::move(document)), log::warning, keyframe_budget) {
  timeline_.on_tick([this](const sim::World& world) { leaves_.record(world); });
  if (end_tick_ != timeline_.tick()) seek(end_tick_);
  if (end_tick_ > 0 || !timeline_.events().empty()) referee_.note_rewind();
}

void Engine::after_edit() {
  seek_target_.reset();
  search_.reset();
  difference_search_.reset();
  plot_.forget_from(timeline_.tick());
  leaves_.forget_after(timeline_.tick());
  if (!original_) end_tick_ = timeline_.tick();
}

void Engine::edit(const Value& command, sim::History::Gesture gesture) {
  if (take_as_game_input(command)) return;
  refuse_in_match();
  const std::uint64_t before = revision();
  history_.edit(command, gesture);
  if (revision() != before) after_edit();
  if (timeline_.tick() == 0 && timeline_.events().empty()) referee_ = {};
}

void Engine::restart(std::string label, const std::function<void(sim::Document&)>& change,
                     sim::History::Gesture gesture) {
  refuse_in_match();
  player_ = 0;
  is_replay_ = false;
  match_status_.reset();
  sim::Document document = history_.restarted();
  if (!change && document.events == timeline_.events() && timeline_.first_tick() == 0) {
    seek(0);  // Nothing would be dropped, so there is nothing to undo or to save.
  } else {
    if (change) change(document);
    history_.replace(std::move(document), std::move(label), gesture);
    after_edit();
  }
  referee_ = {};
}

void Engine::start_over() { timeline_.world().info().is_game ? play_again() : restart("restart"); }

void Engine::travel(void (sim::History::*direction)()) {
  refuse_in_match();
  referee_.note_rewind();
  playing_ = false;
  const sim::Events events = timeline_.events();
  const sim::Marks marks = timeline_.document().marks;
  const sim::Tick end = furthest_tick_;
  (history_.*direction)();
  if (events != timeline_.events() || marks == timeline_.document().marks) after_edit();
  end_tick_ = std::max(end_tick_, end);
}

void Engine::undo() {
  if (history_.undo_label().empty()) return;
  travel(&sim::History::undo);
}

void Engine::redo() {
  if (history_.redo_label().empty()) return;
  travel(&sim::History::redo);
}

void Engine::play(bool playing) {
  if (match_) return;
  if (!playing) seek_target_.reset();
  search_.reset();
  difference_search_.reset();
  playing_ = playing;
  runs_on_ = false;
  is_replay_ = is_replay_ && playing;
  ticks_due_ = 0;
  since_advance_.restart();
}

void Engine::seek(sim::Tick tick) {
  refuse_in_match();
  if (tick < timeline_.tick()) referee_.note_rewind();
  seek_target_ = std::max(tick, timeline_.first_tick());
  search_.reset();
  difference_search_.reset();
  lands_on_hit_ = false;
}

std::optional<bt::Hit> Engine::breakpoint_hit(const sim::World& world) const {
  if (world.forest() == nullptr) return std::nullopt;
  return bt::first_hit(timeline_.document().marks.breakpoints, *world.forest(), *world.population(),
                       world.tick());
}

void Engine::stop_at_breakpoint() {
  const auto hit = breakpoint_hit(timeline_.world());
  if (!hit) return;
  playing_ = false;
  hit_ = *hit;
  ++hit_count_;
  log::info(cat("Breakpoint at tick ", timeline_.tick(), ": ", hit->breakpoint.summary()));
}

void Engine::run_back() {
  refuse_in_match();
  play(false);
  search_.emplace(timeline_.tick(), [this, held_at = sim::Tick{-1},
                                     looked_at = sim::Tick{-2}](const sim::World& world) mutable {
    const bool follows_on = std::exchange(looked_at, world.tick()) == world.tick() - 1;
    const bool comes_true = stop_condition_holds() &&
                            std::exchange(held_at, world.tick()) != world.tick() - 1 &&
                            (follows_on || world.tick() == timeline_.first_tick());
    return comes_true || breakpoint_hit(world).has_value();
  });
}

void Engine::search_back(const sim::Timeline::Interrupt& interrupt) {
  if (!search_->advance(timeline_, interrupt)) return;
  const std::optional<sim::Tick> found = search_->found();
  if (!found) log::warning("There was no breakpoint or stop before this tick.");
  seek(found.value_or(search_->origin()));
  lands_on_hit_ = found.has_value();
}

void Engine::step_by(sim::Tick ticks) {
  refuse_in_match();
  playing_ = false;
  if (ticks == 1 && !seek_target_) return step();
  seek(seek_target_.value_or(timeline_.tick()) + ticks);
}

std::optional<double> Engine::seconds_until_due() const {
  if (match_) return 0.003;
  if (seek_target_ || search_ || difference_search_ || original_lags() || (runs_on_ && playing_)) return 0;
  if (!playing_) return std::nullopt;
  return (1 - ticks_due_) / (speed_ * sim::ticks_per_second) - since_advance_.seconds();
}

void Engine::step() {
  const bool held = stop_condition_holds();
  const Stopwatch watch;
  timeline_.step();
  step_seconds_ = watch.seconds();
  ++ticks_in_window_;
  stop_at_breakpoint();
  if (!held && stop_condition_holds()) {
    playing_ = false;
    log::info(cat("Stopped at tick ", timeline_.tick(), ": ", stop_text_));
  }
  step_original();
  if (speed_ < 1 || !playing_) referee_.note_slow_motion();
  record_score(sim::max_tick);
  if (plot_.wants(timeline_.tick())) plot_.record(timeline_.tick(), metrics());
}

bool Engine::advance(const sim::Timeline::Interrupt& interrupt) {
  if (match_) return advance_match();
  const Stopwatch slice;
  if (seek_target_ || search_ || difference_search_ || original_lags()) {
    const auto slice_over = [&] { return slice.seconds() > seek_slice_seconds || interrupt(); };
    if (difference_search_) search_difference(slice_over);
    if (search_) search_back(slice_over);
    if (seek_target_ && timeline_.seek(*seek_target_, slice_over)) {
      seek_target_.reset();
      if (lands_on_hit_) stop_at_breakpoint();
    }
    if (original_lags() && !seek_target_ && !difference_search_)
      original_->timeline.seek(timeline_.tick(), slice_over);
    since_advance_.restart();
    return true;
  }
  if (!playing_) return false;
  ticks_due_ += since_advance_.seconds() * (runs_on_ ? flat_out : speed_) * sim::ticks_per_second;
  since_advance_.restart();
  const sim::Tick before = timeline_.tick();
  while (playing_ && ticks_due_ >= 1 && slice.seconds() < play_slice_seconds) {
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
  const bool is_game = timeline_.world().info().is_game;
  const sim::Tick closest = end_tick_ / 300;
  std::vector<Marker> all;
  for (const auto& event : timeline_.events()) {
    if (is_game && event->spec->name == sim::Steer::name) continue;  // They would be a solid band.
    if (!all.empty() && event->tick - all.back().tick <= closest) {
      ++all.back().count;
    } else {
      all.push_back({event->tick, event->summary(), 1, event->spec->role == sim::EventRole::play});
    }
  }
  return all;
}

Frame Engine::frame(sim::View view) {
  view.player = player_;
  const sim::World& world = timeline_.world();
  end_tick_ =
      std::max({end_tick_, world.tick(), timeline_.events().empty() ? 0 : timeline_.events().back()->tick});
  if (const auto& bookmarks = timeline_.document().marks.bookmarks; !bookmarks.empty())
    end_tick_ = std::max(end_tick_, bookmarks.back().tick);
  furthest_tick_ = std::max(furthest_tick_, end_tick_);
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
              .seek_target = search_              ? search_->origin()
                             : difference_search_ ? search_origin_
                                                  : seek_target_,
              .ticks_per_second = ticks_per_second_,
              .marks = timeline_.document().marks,
              .leaves = leaves_.spans_of(view.selected_agent()),
              .hit = hit_,
              .hit_count = hit_count_,
              .standings = world.standings(timeline_.scratch()),
              .player = player_,
              .is_on_scoreboard = scored_revision_ != 0 && scored_revision_ == revision(),
              .match = match_status_,
              .is_replay = is_replay_,
              .original = original_frame(view),
              .is_catching_up = original_lags(),
              .stop_problem = stop_condition() == nullptr ? stop_problem_ : ""};
  std::ranges::stable_sort(frame.standings, std::greater(), &sim::Standing::score);
  plot_.record(world.tick(), frame.metrics);
  frame.plot = plot_.samples();
  frame.draw_seconds = watch.seconds();
  return frame;
}

}  // namespace sandpit::app::editor
