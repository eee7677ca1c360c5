#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

// The control nodes and decorators of Nav2 that need no robot.
namespace sandpit::bt::detail {
namespace {

/// The counter is the child, and the timer counts the retries.
struct RecoveryNode : Composite {
  static constexpr const char* name = "RecoveryNode";
  static constexpr const char* help =
      "Nav2: runs its first child. When that fails it runs the second, and if that succeeds, tries the first "
      "again.";
  static constexpr int fewest_children = 2;
  static constexpr int most_children = 2;
  static constexpr bool keeps_places = true;
  In<int> retries{1};

  void declare(Ports& port) {
    port(retries, {.name = "number_of_retries",
                   .help = "After the first try.",
                   .min = 0,
                   .max = 1e9,
                   .logarithmic = true});
  }
  static void enter(Visit& v) { v.state().since = 0; }
  Status tick(Visit& v) const {
    NodeState& state = v.state();
    while (v.may_repeat()) {
      const Status status = v.run_place(std::min(state.counter, 1));
      const bool is_recovering = state.counter > 0;
      if (is_recovering && status == Status::skipped) return Status::failure;
      if (status != (is_recovering ? Status::success : Status::failure)) return status;
      if (!is_recovering && state.since >= static_cast<Stamp>(v.get(retries))) return Status::failure;
      state.since += is_recovering ? 1 : 0;
      state.counter = is_recovering ? 0 : 1;
    }
    return Status::running;
  }
};

/// The counter is the farthest child that has run on.
struct PipelineSequence : Serial {
  static constexpr const char* name = "PipelineSequence";
  static constexpr const char* help =
      "Nav2: a Sequence that also ticks, on each tick, all the children before the one that it has reached.";

  static Status tick(Visit& v) {
    int& reached = v.state().counter;
    const int ticked_before = v.has_just_entered() ? -1 : reached;
    for (int child = 0; child < v.child_count(); ++child) {
      const Status status = child <= ticked_before ? v.run_again(child) : v.run(child);
      if (status == Status::failure) return status;
      if (status != Status::running || child < reached) continue;
      reached = child;
      return status;
    }
    return unless_all_skipped(v, Status::success);
  }
};

struct NonblockingSequence : Concurrent {
  static constexpr const char* name = "NonblockingSequence";
  static constexpr const char* help =
      "Nav2: ticks all its children on each tick, until one fails or all succeed at once.";

  static Status tick(Visit& v) {
    Status result = Status::success;
    for (int child = 0; child < v.child_count(); ++child) {
      const Status status = v.has_just_entered() ? v.run(child) : v.run_again(child);
      if (status == Status::failure) return status;
      if (status == Status::running) result = status;
    }
    return unless_all_skipped(v, result);
  }
};

/// The counter is the next child, and the timer counts those that have not succeeded since one did.
struct RoundRobin : Serial {
  static constexpr const char* name = "RoundRobin";
  static constexpr const char* help =
      "Nav2: a Fallback that starts, each time, after the child that last succeeded. A halt puts it back to "
      "the first.";
  static constexpr bool remembers = true;
  In<bool> wraps{false};

  void declare(Ports& port) {
    port(wraps, {.name = "wrap_around",
                 .help = "Off, it fails once its last child has ended, however that was.  Older versions of "
                         "Nav2 always wrap."});
  }
  Status tick(Visit& v) const {
    NodeState& state = v.state();
    while (state.since < static_cast<Stamp>(v.child_count())) {
      const Status status = v.run(state.counter %= v.child_count());
      if (status == Status::running) return status;
      ++state.counter;
      ++state.since;
      if (state.counter == v.child_count() && !v.get(wraps)) return Status::failure;
      if (status == Status::success) return status;
    }
    return unless_all_skipped(v, Status::failure);
  }
  static void exit(Visit& v, Exit reason) {
    v.state().since = 0;
    if (reason != Exit::success) v.state().counter = 0;
  }
};

struct PersistentSequence : Composite {
  static constexpr const char* name = "PersistentSequence";
  static constexpr const char* help =
      "Nav2: a Sequence that keeps its place in a key, so that it survives a halt, and others can change it.";
  static constexpr bool keeps_places = true;
  Key index{.default_name = "current_child_idx"};

  void declare(Ports& port) {
    port(index, {.name = "current_child_idx", .help = "The key. It counts from 0."});
  }
  Status tick(Visit& v) const {
    const double* kept = std::get_if<double>(&v.read(index.slot));
    int place = kept != nullptr ? static_cast<int>(std::clamp<double>(*kept, 0, v.place_count())) : 0;
    Status status = Status::success;
    for (; place < v.place_count(); ++place) {
      status = v.run_place(place);
      if (status == Status::running) return status;
      if (status == Status::failure) break;
      v.write(index.slot, place + 1.0);
    }
    v.write(index.slot, 0.0);
    return status_of(status != Status::failure);
  }
};

struct RateController : Decorator {
  static constexpr const char* name = "RateController";
  static constexpr const char* help =
      "Nav2: runs its child at once. While a PipelineSequence then goes on ticking it, it runs the child "
      "again only so often, and is running in between.";
  static constexpr bool remembers = true;
  In<double> rate{10};

  void declare(Ports& port) {
    port(rate, {.name = "hz",
                .help = "From the child's last success.",
                .min = 1e-6,
                .max = 1e6,
                .unit = "Hz",
                .logarithmic = true});
  }
  Status tick(Visit& v) const {
    if (v.was_reset()) v.state().since = v.time();
    if (!v.was_reset() && !v.is_running(0) && !v.has_passed(1 / v.get(rate))) return Status::running;
    const Status status = v.run(0);
    if (status == Status::success) v.state().since = v.time();
    return status;
  }
};

/// The counter is 1 once its child has ended.
struct SingleTrigger : Decorator {
  static constexpr const char* name = "SingleTrigger";
  static constexpr const char* help =
      "Nav2: runs its child once. While a PipelineSequence then goes on ticking it, it fails.";
  static constexpr bool remembers = true;

  static Status tick(Visit& v) {
    if (!v.was_reset() && v.state().counter > 0) return Status::failure;
    const Status status = v.run(0);
    v.state().counter = status == Status::success || status == Status::failure ? 1 : 0;
    return status;
  }
};

/// The timer is the tick of the last change that it has seen.
struct GoalUpdatedController : Decorator {
  static constexpr const char* name = "GoalUpdatedController";
  static constexpr const char* help =
      "Nav2: as RateController, but it runs its child again only when a goal's key has changed.";
  static constexpr bool remembers = true;
  Key goal{.default_name = "goal"};
  Key goals{.default_name = "goals"};

  void declare(Ports& port) {
    port(goal, {.name = "goal", .help = "A key."});
    port(goals, {.name = "goals", .help = "Another."});
  }
  Status tick(Visit& v) const {
    const Stamp latest = std::max(v.entry(goal.slot).changed, v.entry(goals.slot).changed);
    const bool has_changed = std::exchange(v.state().since, latest) != latest;
    return v.was_reset() || has_changed || v.is_running(0) ? v.run(0) : Status::running;
  }
};

}  // namespace

void add_nav2_nodes(Library& library) {
  library.add<RecoveryNode, PipelineSequence, NonblockingSequence, RoundRobin, PersistentSequence,
              RateController, SingleTrigger, GoalUpdatedController>();
}

}  // namespace sandpit::bt::detail
