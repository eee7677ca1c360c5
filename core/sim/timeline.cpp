#include "sandpit/core/sim/timeline.hpp"

#include <algorithm>

#include "sandpit/core/base/stopwatch.hpp"

namespace sandpit::sim {
namespace {

// A step back replays from the last keyframe, so one is kept whenever that would take this long.
constexpr double longest_replay_seconds = 0.004;
constexpr Tick longest_replay_ticks = 600;

}  // namespace

Timeline::Timeline(Document document, Complaint complain, std::size_t keyframe_budget)
    : complain_(std::move(complain)) {
  keyframes_.set_budget(keyframe_budget);
  replace(std::move(document));
}

void Timeline::replace(Document document) {
  if (document.scene != document_.scene) scratch_.reset();
  document_ = std::move(document);
  keyframes_.clear();
  proof_ = {};
  cursor_ = {};
  trust_ = document_.saved.world ? Trust::unchecked : Trust::replays;
  seek(document_.tick);
}

Document Timeline::snapshot() const {
  Document saved = document_;
  saved.tick = tick();
  if (!document_.setup.tape) saved.saved = {cursor_.position(), world().clone()};
  return saved;
}

Timeline::Cursor Timeline::at_start() {
  Cursor cursor{document_.scene->make(document_.setup)};
  cursor.world->start(scratch_);
  keep(cursor);
  return cursor;
}

Timeline::Cursor Timeline::restore(Position target) {
  Keyframe best = keyframes_.before(target);
  const Keyframe& saved = document_.saved;
  if (saved.world && saved.position <= target && (!best.world || best.position <= saved.position))
    best = saved;
  return best.world ? Cursor{best.world->clone(), best.position.events_applied} : at_start();
}

void Timeline::keep(Cursor& cursor) {
  cursor.seconds_since_keyframe = 0;
  cursor.ticks_since_keyframe = 0;
  if (keyframes_.budget() == 0) return;
  const Stopwatch watch;
  keyframes_.add(cursor.position(), *cursor.world);
  keyframe_seconds_ = watch.seconds();
}

void Timeline::mark() { keep(cursor_); }

/// Applies the next event if it is due, and otherwise steps.
void Timeline::advance(Cursor& cursor) {
  // The clock only decides where keyframes lie, which no result depends on. Copying is held to a fifth of the
  // time.
  if (cursor.ticks_since_keyframe >= longest_replay_ticks ||
      cursor.seconds_since_keyframe > std::max(longest_replay_seconds, 4 * keyframe_seconds_)) {
    keep(cursor);
  }
  const Stopwatch watch;
  const std::size_t next = cursor.events_applied;
  if (next < events().size() && events()[next]->tick <= cursor.world->tick()) {
    ++cursor.events_applied;
    try {
      cursor.world->apply(*events()[next], scratch_);
    } catch (const InputError& error) {
      const std::string message = cat("the ", events()[next]->spec->name, " event at tick ",
                                      cursor.world->tick(), ": ", error.what());
      if (!complain_) throw InputError(message);
      complain_("Skipped " + message);
    }
  } else {
    cursor.world->step(scratch_);
    ++cursor.ticks_since_keyframe;
  }
  cursor.seconds_since_keyframe += watch.seconds();
}

bool Timeline::run(Cursor& cursor, Position target, const Interrupt& interrupt) {
  while (cursor.position() < target) {
    advance(cursor);
    const std::size_t next = cursor.events_applied;
    if (next < events().size() && events()[next]->tick <= cursor.world->tick()) continue;
    if (listener_ && &cursor == &cursor_) listener_(*cursor.world);
    if (interrupt && cursor.position() < target && interrupt()) return false;
  }
  if (!complain_ && cursor.world->fault() != nullptr) throw ScriptError(*cursor.world->fault());
  return true;
}

bool Timeline::check_saved_state(const Interrupt& interrupt) {
  const Keyframe& saved = document_.saved;
  if (!proof_.world) proof_ = at_start();
  if (!run(proof_, saved.position, interrupt)) return false;
  const bool same =
      proof_.world->hash() == saved.world->hash() && proof_.world->params() == saved.world->params();
  proof_ = {};
  trust_ = same ? Trust::replays : Trust::broken;
  if (same) return true;
  const std::string message = cat("events no longer replay to the state saved at tick ", saved.position.tick,
                                  ", so the scene rewinds only that far; --replay, or Replay anew on the "
                                  "editor's timeline, runs them under today's rules");
  if (!complain_) throw InputError("the " + message);
  complain_(cat("The ", message, "."));
  return true;
}

void Timeline::step() {
  if (document_.setup.tape) {
    wind_to(cursor_, tick() + 1, {});
  } else {
    run(cursor_, {tick() + 1, count_through(events(), tick() + 1)}, {});
  }
}

bool Timeline::wind_to(Cursor& cursor, Tick tick, const Interrupt& interrupt) {
  Tape& tape = *document_.setup.tape;
  const bool is_there = tape.read_to(tick, interrupt);
  if (complain_) std::ranges::for_each(tape.take_warnings(), complain_);
  if (is_there) cursor.world = tape.world_at(tick);
  return is_there;
}

bool Timeline::prepare_to_reach(Tick tick, const Interrupt& interrupt) {
  return trust_ != Trust::unchecked || tick >= document_.saved.position.tick || check_saved_state(interrupt);
}

bool Timeline::go_to(Cursor& cursor, Tick tick, const Interrupt& interrupt) {
  if (document_.setup.tape) return wind_to(cursor, tick, interrupt);
  const Position goal{tick, count_through(events(), tick)};
  if (!cursor.world || goal < cursor.position() || cursor.position() < keyframes_.before(goal).position)
    cursor = restore(goal);
  return run(cursor, goal, interrupt);
}

bool Timeline::seek(Tick target, const Interrupt& interrupt) {
  target = std::max<Tick>(target, 0);
  if (!prepare_to_reach(target, interrupt)) return false;
  return go_to(cursor_, std::max(target, first_tick()), interrupt);
}

bool Timeline::revisit(std::span<const Tick> ticks, const std::function<void(const World&)>& look,
                       const Interrupt& interrupt) {
  Cursor visitor;
  for (const Tick tick : ticks) {
    if (!prepare_to_reach(tick, interrupt)) return false;
    if (tick < first_tick()) continue;
    if (!go_to(visitor, tick, interrupt)) {
      if (!document_.setup.tape) keep(visitor);  // So that the next call gets further.
      return false;
    }
    look(*visitor.world);
    if (document_.setup.tape && tick != ticks.back() && interrupt && interrupt()) return false;
  }
  return true;
}

void Timeline::append(Event event) {
  if (document_.setup.tape) refuse_to_change_recording();
  event.tick = tick();
  if (cursor_.seconds_since_keyframe > longest_replay_seconds) mark();
  const Stopwatch watch;
  cursor_.world->apply(event, scratch_);
  cursor_.seconds_since_keyframe += watch.seconds();
  const std::size_t index = cursor_.events_applied++;
  if (document_.saved.position > Position{tick(), index}) document_.saved = {};
  keyframes_.invalidate(index, tick());
  document_.events.resize(index);
  document_.events.push_back(std::make_shared<const Event>(std::move(event)));
}

void Timeline::insert(Event event) {
  const std::size_t index = count_through(events(), event.tick);
  Events tail{std::make_shared<const Event>(std::move(event))};
  tail.insert(tail.end(), events().begin() + static_cast<std::ptrdiff_t>(index), events().end());
  rewrite(index, tail, tick());
}

void Timeline::rewrite(std::size_t kept, const Events& tail, Tick target) {
  if (document_.setup.tape) refuse_to_change_recording();
  const Tick first_new = tail.empty() ? max_tick : tail.front()->tick;
  const auto is_outdated = [&](Position position) {
    return position.events_applied > kept || position.tick > first_new;
  };
  if (document_.saved.world && is_outdated(document_.saved.position)) {
    if (trust_ == Trust::unchecked) check_saved_state({});
    if (trust_ == Trust::broken)
      throw InputError(cat("nothing before the saved state at tick ", first_tick(), " can be changed"));
    document_.saved = {};
  }
  keyframes_.invalidate(kept, first_new);
  if (is_outdated(cursor_.position())) cursor_ = {};
  document_.events.resize(kept);
  document_.events.insert(document_.events.end(), tail.begin(), tail.end());
  seek(target);
}

}  // namespace sandpit::sim
