#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

// The control nodes and decorators of Nav2 that need no robot.
namespace sandpit::bt::detail {
namespace {

/// The counter is the child, and the timer counts the retries.
struct RecoveryNode : Composite {
  static constexpr const char* name = "RecoveryNode";
  static constexpr const char* help =
      "From Nav2. Runs its first child. If that child fails, it runs the second child as a recovery. If the "
      "recovery succeeds, it tries the first child again.";
  static constexpr int fewest_children = 2;
  static constexpr int most_children = 2;
  static constexpr bool keeps_places = true;
  In<int> retries{1};

  void declare(Ports& port) {
    port(retries, {.name = "number_of_retries",
                   .help = "How many more times the first child may be tried after its first try.",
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
      "From Nav2. Runs its children in order, as a Sequence does. On each tick, it also ticks again every "
      "child before the one that it has reached.";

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
      "From Nav2. Ticks all its children on every tick. It fails when one child fails, and succeeds when all "
      "succeed on the same tick.";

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
      "From Nav2. Tries its children in turn until one succeeds. The next time, it starts with the child "
      "after that one. After a halt or a failure, it starts with the first child.";
  static constexpr bool remembers = true;
  In<bool> wraps{true};

  void declare(Ports& port) {
    port(wraps,
         {.name = "wrap_around",
          .help = "If on, the first child follows the last, as it always does before Nav2 1.5. If off, the "
                  "node fails as soon as its last child has finished, even if that child succeeded."});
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
      "From Nav2. Runs its children in order, and keeps the number of the current child in a key. Its "
      "progress therefore survives a halt, and other nodes can change it.";
  static constexpr bool keeps_places = true;
  Key index{.default_name = "current_child_idx"};

  void declare(Ports& port) {
    port(index, {.name = "current_child_idx",
                 .help = "The key that holds the number of the current child, counted from 0."});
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
      "From Nav2. Runs its child at once. If a parent such as PipelineSequence keeps ticking this node, the "
      "child runs again only at the given rate. In between, this node returns running.";
  static constexpr bool remembers = true;
  In<double> rate{10};

  void declare(Ports& port) {
    port(rate, {.name = "hz",
                .help = "How many times a second the child runs. The wait begins when the child succeeds. At "
                        "0, the child does not run again.",
                .min = 0,
                .max = 1e6,
                .unit = "Hz",
                .logarithmic = true});
  }
  Status tick(Visit& v) const {
    if (v.was_reset()) v.state().since = v.time();
    const double hertz = v.get(rate);
    const bool is_due = hertz > 0 && v.has_passed(1 / hertz);
    if (!v.was_reset() && !v.is_running(0) && !is_due) return Status::running;
    const Status status = v.run(0);
    if (status == Status::success) v.state().since = v.time();
    return status;
  }
};

/// The counter is 1 once its child has ended.
struct SingleTrigger : Decorator {
  static constexpr const char* name = "SingleTrigger";
  static constexpr const char* help =
      "From Nav2. Runs its child once. If a parent such as PipelineSequence keeps ticking this node after "
      "that, this node fails.";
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
      "From Nav2. Runs its child at once. If a parent such as PipelineSequence keeps ticking this node, the "
      "child runs again only when the goal has changed.";
  static constexpr bool remembers = true;
  Key goal{.default_name = "goal"};
  Key goals{.default_name = "goals"};

  void declare(Ports& port) {
    port(goal, {.name = "goal", .help = "The key that holds the goal."});
    port(goals, {.name = "goals", .help = "The key that holds a list of goals."});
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
