#include "app/editor/model/engine.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/base/portable.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {
namespace {

// Without threads, the window waits for each slice.
constexpr double seek_slice_seconds = portable::has_threads ? 0.2 : 0.03;
constexpr double draw_slice_seconds = portable::has_threads ? 0.1 : 0.02;
constexpr double match_poll_seconds = 0.003;

/// A file may ask to open at a far tick without a state. That replay is left to a seek, which can be stopped.
sim::Document at_first_known_tick(sim::Document document) {
  if (!document.saved.world) document.tick = 0;
  return document;
}

void add_names_given(const sim::Event& event, Names& names) {
  for (const Value& value : event.values) {
    for (const Value& item : value.is_array() ? value.as_array() : Value::Array{value}) {
      if (item.is_text() && !event.spec->is_code) names.push_back(item.as_text());
    }
  }
}

void show_document(const sim::Timeline& timeline, Frame& frame) {
  const sim::Document& document = timeline.document();
  const auto& request = document.scene->info.path_request;
  frame.setup = document.setup;
  frame.marks = document.marks;
  frame.scripts = sim::newest_scripts(document);
  for (const auto& event : document.events) {
    if (event->spec->edits_map) frame.has_map_edits = true;
    if (event->spec->is_code) frame.has_code_edits = true;
    if (event->tick > timeline.tick() && document.scene->info.has_things)
      add_names_given(*event, frame.later_names);
    if (request && event->tick <= timeline.tick() && event->spec->name == request->event)
      frame.path_request = event;
  }
}

}  // namespace

Engine::Engine(const sim::Document& document, std::size_t keyframe_budget)
    : timeline_(at_first_known_tick(document), log::warning, keyframe_budget),
      is_left_alone_(document.tick == 0),
      journal_(timeline_, document.tick) {
  if (document.tick != timeline_.tick()) navigator_.seek(document.tick);
  if (document.tick > 0 || !document.events.empty()) game_.referee().note_rewind();
  log::printed(timeline_.tick(), timeline_.world().printed());
}

void Engine::refuse_changes() const {
  game_.refuse_in_match();
  if (follower_.extent()) sim::refuse_to_change_recording();
}

void Engine::after_edit() {
  navigator_.cancel();
  journal_.forget_the_future();
  if (!original_) journal_.end_here();
}

void Engine::go_before_fault() {
  const sim::World& world = timeline_.world();
  if (world.fault() == nullptr || (world.scripts() != nullptr && world.scripts()->problem)) return;
  timeline_.seek(world.fault()->tick - 1);
  code_.note_rewind();
}

void Engine::stop_for(const Fault& fault) {
  const bool was_playing = is_playing();
  playback_.play(false);
  if (std::exchange(reported_fault_, fault) != fault || was_playing) log::error("Error in " + fault.text());
}

void Engine::edit(const Value& command, sim::History::Gesture gesture) {
  if (game_.take_action(command)) return;
  refuse_changes();
  navigator_.cancel_search();
  const sim::EventSpec& kind =
      *find_named("event", command.text_at("type"), timeline_.world().info().own().events);
  if (kind.role != sim::EventRole::play) go_before_fault();
  const std::uint64_t before = revision();
  const std::size_t printed_before = timeline_.world().printed().size();
  history_.edit(command, gesture);
  const std::span<const std::string> printed = timeline_.world().printed();
  log::printed(timeline_.tick(), printed.subspan(std::min(printed_before, printed.size())));
  if (revision() != before) after_edit();
  if (kind.is_code) code_.use_newest();
  if (timeline_.tick() == 0 && timeline_.events().empty()) game_.referee() = {};
}

void Engine::restart(std::string label, const std::function<void(sim::Document&)>& change,
                     sim::History::Gesture gesture) {
  refuse_changes();
  navigator_.cancel_search();
  sim::Document document = history_.restarted();
  if (!change && document.events == timeline_.events() && timeline_.first_tick() == 0) {
    navigator_.seek(0);  // Nothing would be dropped, so there is nothing to undo or to save.
  } else {
    const bool moves_code = !change && !sim::newest_code_after(timeline_.events(), 0).empty();
    if (change) change(document);
    history_.replace(std::move(document), std::move(label), gesture);
    after_edit();
    if (moves_code) code_.note_move();
  }
  code_.use_newest();
  game_.reset();
}

void Engine::revise(std::string label, sim::Document document, bool keeps_the_run) {
  refuse_changes();
  navigator_.cancel_search();
  const sim::Tick tick = navigator_.destination().value_or(timeline_.tick());
  document.tick = document.saved.position.tick;
  history_.replace(std::move(document), std::move(label));
  if (!keeps_the_run) journal_.forget_the_future();
  navigator_.seek(tick);
}

void Engine::start_over() {
  if (timeline_.world().info().is_game) return play_again();
  restart("restart");
  const sim::Events& events = timeline_.events();
  const auto ahead = std::span(events).subspan(sim::count_through(events, 0));
  if (ahead.empty()) return;
  log::info(cat("Edits that you made later come back at their own ticks, the first at tick ",
                ahead.front()->tick, "."));
}

void Engine::replay_anew() {
  game_.refuse_in_match();
  navigator_.cancel_search();
  const sim::Tick tick = timeline_.tick();
  sim::Document document = timeline_.document();
  document.saved = {};
  history_.replace(at_first_known_tick(std::move(document)), "replay anew");
  after_edit();
  navigator_.seek(tick);
}

void Engine::change_marks(const std::string& label, const std::function<void(sim::Marks&)>& change) {
  sim::Marks marks = timeline_.document().marks;
  change(marks);
  if (marks != timeline_.document().marks) history_.set_marks(std::move(marks), label);
}

void Engine::move_breakpoints(const std::string& tree, const std::map<std::string, std::string>& paths) {
  sim::Marks marks = timeline_.document().marks;
  for (bt::Breakpoint& point : marks.breakpoints) {
    if (point.tree == tree && point.on != bt::Breakpoint::On::change && paths.contains(point.target))
      point.target = paths.at(point.target);
  }
  std::erase_if(marks.breakpoints, [](const bt::Breakpoint& point) { return point.target.empty(); });
  if (marks != timeline_.document().marks) history_.amend_marks(std::move(marks));
}

void Engine::add_bookmark() {
  change_marks("bookmark", [tick = timeline_.tick()](sim::Marks& marks) {
    std::vector<sim::Bookmark>& all = marks.bookmarks;
    all.insert(std::ranges::upper_bound(all, tick, {}, &sim::Bookmark::tick),
               {tick, cat("Bookmark ", all.size() + 1)});
  });
}

void Engine::travel(void (sim::History::*direction)()) {
  game_.refuse_in_match();
  game_.referee().note_rewind();
  play(false);
  const sim::Events events = timeline_.events();
  const sim::Marks marks = timeline_.document().marks;
  (history_.*direction)();
  const bool changed_only_marks = events == timeline_.events() && marks != timeline_.document().marks;
  if (changed_only_marks) return;
  after_edit();
  code_.note_rewind();
  journal_.forget_trails();
  journal_.restore_length();
}

void Engine::undo() {
  if (!history_.undo_label().empty()) travel(&sim::History::undo);
}

void Engine::redo() {
  if (!history_.redo_label().empty()) travel(&sim::History::redo);
}

void Engine::play(bool playing) {
  if (game_.in_match()) return;
  is_left_alone_ = false;
  playing ? navigator_.cancel_search() : navigator_.cancel();
  if (!playing) game_.stop_watching();
  playback_.play(playing);
}

void Engine::seek(sim::Tick tick) {
  game_.refuse_in_match();
  if (tick < timeline_.tick()) {
    game_.referee().note_rewind();
    code_.note_rewind();
  }
  is_left_alone_ = false;
  if (playback_.is_following()) playback_.play(false);
  navigator_.seek(tick);
}

void Engine::go_to_end() {
  seek(follower_.extent() ? sim::max_tick : journal_.end_tick());
  if (follower_.extent()) playback_.follow();
}

void Engine::step_by(sim::Tick ticks) {
  game_.refuse_in_match();
  is_left_alone_ = false;
  playback_.play(false);
  // A step that is broken off goes on as a seek, which a pause ends.
  if (ticks == 1 && !navigator_.is_busy() && step()) return;
  if (ticks > 0 && !navigator_.is_busy()) prepare_to_play();
  seek(navigator_.destination().value_or(timeline_.tick()) + ticks);
}

void Engine::run_back() {
  game_.refuse_in_match();
  play(false);
  game_.referee().note_rewind();
  code_.note_rewind();
  navigator_.start(stops_.search_back());
}

void Engine::run_on() {
  play(true);
  if (is_playing()) playback_.run_on();
}

void Engine::play_as_recorded() {
  if (const std::optional<sim::Tick> from = code_.undoable_move()) {
    undo();
    seek(*from);
  }
  code_.use_recorded();
  play(true);
}

void Engine::use_newest_code() {
  game_.refuse_in_match();
  navigator_.cancel();
  code_.use_newest();
  prepare_to_play();
}

void Engine::prepare_to_play() {
  if (code_.prepare_to_play()) journal_.forget_the_future();
}

void Engine::fork() {
  refuse_changes();
  navigator_.cancel_search();
  original_.emplace(timeline_, journal_.plot());
  history_.keep_later_events(true);
}

void Engine::resume_fork(const sim::Document& original) {
  compare_with(original);
  history_.keep_later_events(true);
}

void Engine::compare_with(const sim::Document& other) {
  navigator_.cancel_search();
  original_.emplace(timeline_, other);
}

void Engine::end_fork() {
  navigator_.cancel_search();
  original_.reset();
  history_.keep_later_events(false);
}

std::optional<sim::Document> Engine::original() const {
  return original_ ? std::optional(original_->snapshot()) : std::nullopt;
}

void Engine::find_first_difference() {
  if (!original_) return;
  play(false);
  std::optional<Search> search = original_->search_first_difference(journal_.end_tick());
  if (!search) return log::info("Nothing has been changed in the fork yet.");
  code_.note_rewind();
  navigator_.start(std::move(*search));
}

void Engine::play_again() {
  const sim::SceneInfo& info = timeline_.world().info();
  if (game_.in_lobby()) return begin_match();
  if (game_.in_match()) {
    const sim::ActionSpec* comeback = info.button_action(0);
    if (comeback != nullptr && game_.is_out()) edit(sim::action_command(*comeback, game_.player()), 0);
    return;
  }
  restart("new game",
          [](sim::Document& document) { document.setup.seed = (document.setup.seed + 1) % sim::max_seed; });
  // Standing still is the user's first move: it is their game, not the autopilot's.
  if (const sim::ActionSpec* steering = info.direction_action()) edit(sim::action_command(*steering, 0), 0);
  play(true);
}

void Engine::watch(int player, sim::Tick from) {
  seek(from);
  game_.watch(player);
  code_.use_recorded();
  playback_.play(true);
}

void Engine::start_match(const net::MatchOptions& options) {
  if (original_) throw InputError("End the fork before you start a match.");
  // The game so far, and whatever lay ahead of it, can be had back by an undo.
  restart("match",
          [](sim::Document& document) { document.events.resize(sim::count_through(document.events, 0)); });
  playback_.play(false);
  game_.start_match(options);
}

void Engine::begin_match() {
  if (game_.in_lobby()) game_.begin_match();
}

void Engine::leave_match() {
  if (!game_.in_match()) return;
  game_.leave_match();
  advance_match();
}

bool Engine::advance_match() {
  const sim::Tick before = timeline_.tick();
  const bool has_news = game_.advance_match();
  journal_.count_ticks(std::clamp<sim::Tick>(timeline_.tick() - before, 0, sim::ticks_per_second));
  if (game_.in_match()) return has_news;
  history_.touch();
  after_edit();
  journal_.forget_length();
  return true;
}

std::optional<double> Engine::seconds_until_due() const {
  if (game_.in_match()) return match_poll_seconds;
  if (navigator_.is_busy() || original_lags() || journal_.lanes_lag()) return 0;
  if (!follower_.extent()) return playback_.seconds_until_due();
  if (playback_.is_following() && timeline_.tick() < follower_.extent()->last()) return 0;
  const double reading = *follower_.seconds_until_due();
  return std::min({reading, playback_.seconds_until_due().value_or(reading),
                   original_ ? original_->seconds_until_due().value_or(reading) : reading});
}

bool Engine::step() {
  if (follower_.is_at_end()) {
    if (playback_.is_playing()) playback_.follow();
    return true;
  }
  prepare_to_play();
  if (const Fault* fault = timeline_.world().fault()) {
    stop_for(*fault);
    return true;
  }
  const bool held = stops_.condition_holds();
  const Stopwatch watch;
  try {
    timeline_.step();
  } catch (const Interrupted&) {
    return false;
  }
  journal_.record_step(watch.seconds());
  if (stops_.must_stop(held)) playback_.play(false);
  log::printed(timeline_.tick(), timeline_.world().printed());
  if (const Fault* fault = timeline_.world().fault()) stop_for(*fault);
  if (const std::optional<Fault>& fault = journal_.plot().fault()) stop_for(*fault);
  if (original_) original_->step();
  if (playback_.is_slow()) game_.referee().note_slow_motion();
  game_.record_score();
  return true;
}

bool Engine::follow_recordings(const sim::Interrupt& interrupt) {
  constexpr double slice_seconds = 0.014;
  if (!follower_.extent() || navigator_.is_searching()) return false;
  const bool other_has_news = original_ && original_->keep_up(interrupt);
  const Follower::News news = follower_.keep_up(interrupt);
  if (news == Follower::News::restart) {
    journal_.forget_recording();
    navigator_.cancel();
    playback_.follow();
  }
  if (is_left_alone_ && follower_.is_live()) go_to_end();
  // Frame by frame, so that a breakpoint stops it.
  const sim::Tick before = timeline_.tick();
  const Stopwatch slice;
  const auto is_behind = [this] {
    return playback_.is_following() && !navigator_.is_busy() && timeline_.tick() < follower_.extent()->last();
  };
  while (is_behind() && slice.seconds() < slice_seconds) step();
  const sim::Marks& marks = timeline_.document().marks;
  if (is_behind() && marks.breakpoints.empty() && marks.stop_when.empty()) go_to_end();
  return news != Follower::News::none || other_has_news || timeline_.tick() != before;
}

bool Engine::advance(const sim::Interrupt& interrupt) {
  if (game_.in_match()) return advance_match();
  const bool has_news = follow_recordings(interrupt);
  if (navigator_.is_busy() || original_lags()) {
    const Stopwatch slice;
    const auto is_slice_over = [&] { return slice.seconds() > seek_slice_seconds || interrupt(); };
    navigator_.advance(is_slice_over);
    if (!navigator_.is_busy() && original_lags()) original_->catch_up(is_slice_over);
    playback_.skip_time();
    return true;
  }
  const sim::Tick before = timeline_.tick();
  const bool was_playing = playback_.is_playing();
  playback_.catch_up([this] { step(); }, [this] { return follower_.tick_length(); });
  const bool has_filled = journal_.fill_lanes(interrupt);
  return has_news || has_filled || timeline_.tick() != before || playback_.is_playing() != was_playing;
}

std::vector<bool> Engine::milestones_in_effect() const {
  std::vector<bool> in_effect(milestones_.size());
  for (std::size_t i = 0; i < milestones_.size(); ++i) in_effect[i] = history_.is_in_effect(milestones_[i]);
  return in_effect;
}

Frame Engine::frame(sim::View view) {
  view.player = game_.player();
  const sim::World& world = timeline_.world();
  const Stopwatch watch;
  const auto is_slice_over = [&watch] { return watch.seconds() > draw_slice_seconds; };
  Frame frame{.world = world.clone(),
              .inspection = world.inspect(view, timeline_.scratch()),
              .revision = revision(),
              .undo_label = history_.undo_label(),
              .redo_label = history_.redo_label(),
              .milestones_in_effect = milestones_in_effect(),
              .keyframe_bytes = timeline_.keyframes().bytes(),
              .seek_target = navigator_.destination(),
              .is_catching_up = original_lags()};
  show_document(timeline_, frame);
  journal_.show(frame, view, is_slice_over);
  if (frame.fault && !navigator_.is_busy()) stop_for(*frame.fault);
  if (!frame.fault) reported_fault_.reset();
  frame.playing = is_playing();
  frame.recording = follower_.extent();
  frame.is_following = playback_.is_following();
  frame.things = world.things(timeline_.scratch());
  frame.properties = world.properties(view.thing, timeline_.scratch());
  code_.show(frame);
  stops_.show(frame);
  game_.show(frame);
  if (original_) frame.original = original_->frame(view, is_slice_over);
  if (original_ && frame.original->picture.unfinished) frame.picture.unfinished = true;
  frame.draw_seconds = watch.seconds();
  return frame;
}

}  // namespace sandpit::app::editor
