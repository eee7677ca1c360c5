#include <algorithm>

#include "sandpit/core/base/stopwatch.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::sim {
namespace {

// A step back replays from the last keyframe, so one is kept whenever that would take this long.
constexpr double longest_replay_seconds = 0.004;
constexpr Tick longest_replay_ticks = 600;
/// A shorter tick is finished, whatever is waiting.
constexpr double long_tick_seconds = 0.1;

/// Steps a scene and applies its events. It reaches any tick by restoring a keyframe and replaying.
class Simulation final : public WorldSource {
 public:
  explicit Simulation(Run& run)
      : run_(run), trust_(run.document.saved.world ? Trust::unchecked : Trust::replays) {}

  const World& world() const override { return *cursor_.world; }
  Tick first_tick() const override { return trust_ == Trust::broken ? run_.document.saved.position.tick : 0; }
  Keyframe saved_state() const override { return {cursor_.position(), world().clone()}; }
  void step() override;
  bool seek(Tick target, const Interrupt& interrupt) override;
  bool revisit(std::span<const Tick> ticks, const WorldListener& look, const Interrupt& interrupt) override;
  void append(Event&& event) override;
  void rewrite(std::size_t kept, const Events& tail, Tick target) override;
  void mark() override { keep(cursor_); }

 private:
  /// Whether the events lead to the saved state. Finding out means a replay, so it waits until the first
  /// rewind past that state.
  enum class Trust : std::uint8_t { unchecked, replays, broken };

  struct Cursor {
    std::unique_ptr<World> world;
    std::size_t events_applied = 0;
    double seconds_since_keyframe = 0;
    Tick ticks_since_keyframe = 0;

    Position position() const { return {world->tick(), events_applied}; }
  };

  Tick tick() const { return world().tick(); }
  const Events& events() const { return run_.document.events; }
  Cursor at_start();
  Cursor restore(Position target);
  bool run(Cursor& cursor, Position target, const Interrupt& interrupt);
  /// Both return false if the tick was broken off.
  bool advance(Cursor& cursor, bool may_break_off);
  bool step_world(Cursor& cursor, bool may_break_off);
  void keep(Cursor& cursor);
  /// Before going to `tick`. False if it was interrupted.
  bool prepare_to_reach(Tick tick, const Interrupt& interrupt);
  bool go_to(Cursor& cursor, Tick tick, const Interrupt& interrupt);
  bool check_saved_state(const Interrupt& interrupt);

  Run& run_;
  Cursor cursor_;
  Cursor proof_;  ///< The replay that checks the saved state, between interruptions.
  Trust trust_;
  double keyframe_seconds_ = 0;  ///< What the latest keyframe took to make.
};

Simulation::Cursor Simulation::at_start() {
  Cursor cursor{run_.document.scene->make(run_.document.setup)};
  cursor.world->start(run_.scratch);
  keep(cursor);
  return cursor;
}

Simulation::Cursor Simulation::restore(Position target) {
  Keyframe best = run_.keyframes.before(target);
  const Keyframe& saved = run_.document.saved;
  if (saved.world && saved.position <= target && (!best.world || best.position <= saved.position))
    best = saved;
  return best.world ? Cursor{best.world->clone(), best.position.events_applied} : at_start();
}

void Simulation::keep(Cursor& cursor) {
  cursor.seconds_since_keyframe = 0;
  cursor.ticks_since_keyframe = 0;
  if (run_.keyframes.budget() == 0) return;
  const Stopwatch watch;
  run_.keyframes.add(cursor.position(), *cursor.world);
  keyframe_seconds_ = watch.seconds();
}

bool Simulation::step_world(Cursor& cursor, bool may_break_off) {
  if (!may_break_off || !run_.breaks_off_tick) {
    cursor.world->step(run_.scratch);
    return true;
  }
  const Position before = cursor.position();
  try {
    const Stopwatch watch;
    const Interruption interruption(
        [&] { return watch.seconds() > long_tick_seconds && run_.breaks_off_tick(); });
    cursor.world->step(run_.scratch);
    return true;
  } catch (const Interrupted&) {
    run_.scratch.reset();
    cursor = restore(before);
  }
  while (cursor.position() < before) advance(cursor, false);
  return false;
}

/// Applies the next event if it is due, and otherwise steps.
bool Simulation::advance(Cursor& cursor, bool may_break_off) {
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
      cursor.world->apply(*events()[next], run_.scratch);
    } catch (const InputError& error) {
      const std::string message = cat("the ", events()[next]->spec->name, " event at tick ",
                                      cursor.world->tick(), ": ", error.what());
      if (!run_.complain) throw InputError(message);
      run_.complain("Skipped " + message);
    }
  } else {
    if (!step_world(cursor, may_break_off)) return false;
    ++cursor.ticks_since_keyframe;
  }
  cursor.seconds_since_keyframe += watch.seconds();
  return true;
}

void Simulation::step() {
  if (!run(cursor_, {tick() + 1, count_through(events(), tick() + 1)}, [] { return false; }))
    throw Interrupted();
}

bool Simulation::run(Cursor& cursor, Position target, const Interrupt& interrupt) {
  while (cursor.position() < target) {
    if (!advance(cursor, interrupt != nullptr)) return false;
    const std::size_t next = cursor.events_applied;
    if (next < events().size() && events()[next]->tick <= cursor.world->tick()) continue;
    if (run_.listener && &cursor == &cursor_) run_.listener(*cursor.world);
    if (interrupt && cursor.position() < target && interrupt()) return false;
  }
  if (!run_.complain && cursor.world->fault() != nullptr) throw ScriptError(*cursor.world->fault());
  return true;
}

bool Simulation::check_saved_state(const Interrupt& interrupt) {
  const Keyframe& saved = run_.document.saved;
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
  if (!run_.complain) throw InputError("the " + message);
  run_.complain(cat("The ", message, "."));
  return true;
}

bool Simulation::prepare_to_reach(Tick tick, const Interrupt& interrupt) {
  return trust_ != Trust::unchecked || tick >= run_.document.saved.position.tick ||
         check_saved_state(interrupt);
}

bool Simulation::go_to(Cursor& cursor, Tick tick, const Interrupt& interrupt) {
  const Position goal{tick, count_through(events(), tick)};
  if (!cursor.world || goal < cursor.position() || cursor.position() < run_.keyframes.before(goal).position)
    cursor = restore(goal);
  return run(cursor, goal, interrupt);
}

bool Simulation::seek(Tick target, const Interrupt& interrupt) {
  if (!prepare_to_reach(target, interrupt)) return false;
  return go_to(cursor_, std::max(target, first_tick()), interrupt);
}

bool Simulation::revisit(std::span<const Tick> ticks, const WorldListener& look, const Interrupt& interrupt) {
  Cursor visitor;
  for (const Tick tick : ticks) {
    if (!prepare_to_reach(tick, interrupt)) return false;
    if (tick < first_tick()) continue;
    if (!go_to(visitor, tick, interrupt)) {
      keep(visitor);  // So that the next call gets further.
      return false;
    }
    look(*visitor.world);
  }
  return true;
}

void Simulation::append(Event&& event) {
  event.tick = tick();
  if (cursor_.seconds_since_keyframe > longest_replay_seconds) mark();
  const Stopwatch watch;
  cursor_.world->apply(event, run_.scratch);
  cursor_.seconds_since_keyframe += watch.seconds();
  const std::size_t index = cursor_.events_applied++;
  if (run_.document.saved.position > Position{tick(), index}) run_.document.saved = {};
  run_.keyframes.invalidate(index, tick());
  run_.document.events.resize(index);
  run_.document.events.push_back(std::make_shared<const Event>(std::move(event)));
}

void Simulation::rewrite(std::size_t kept, const Events& tail, Tick target) {
  const Tick first_new = tail.empty() ? max_tick : tail.front()->tick;
  const auto is_outdated = [&](Position position) {
    return position.events_applied > kept || position.tick > first_new;
  };
  if (run_.document.saved.world && is_outdated(run_.document.saved.position)) {
    if (trust_ == Trust::unchecked) check_saved_state({});
    if (trust_ == Trust::broken)
      throw InputError(cat("nothing before the saved state at tick ", first_tick(), " can be changed"));
    run_.document.saved = {};
  }
  run_.keyframes.invalidate(kept, first_new);
  if (is_outdated(cursor_.position())) cursor_ = {};
  run_.document.events.resize(kept);
  run_.document.events.insert(run_.document.events.end(), tail.begin(), tail.end());
  seek(std::max<Tick>(target, 0), {});
}

}  // namespace

std::unique_ptr<WorldSource> simulation_of(WorldSource::Run& run) {
  return std::make_unique<Simulation>(run);
}

}  // namespace sandpit::sim
