#include <utility>

#include "sandpit/core/bt/detail/kinds.hpp"

namespace sandpit::bt {
namespace {

using detail::Chooser;
using detail::Composite;
using detail::Concurrent;
using detail::hand_over;
using detail::Serial;
using detail::unless_all_skipped;

/// Resumes at the running child, and goes on while children give `Onward`.
template <Status Onward>
struct InOrder : Serial {
  static Status tick(Visit& v) {
    for (int& child = v.state().counter; child < v.child_count(); ++child) {
      if (const Status status = v.run(child); status != Onward && status != Status::skipped) return status;
    }
    return unless_all_skipped(v, Onward);
  }
};

struct Sequence : InOrder<Status::success> {
  static constexpr const char* name = "Sequence";
  static constexpr const char* help =
      "Runs its children in order. It fails as soon as one child fails, and succeeds when all have "
      "succeeded. On the next tick, it continues with the child that was running.";
};

struct Fallback : InOrder<Status::failure> {
  static constexpr const char* name = "Fallback";
  static constexpr const char* help =
      "Tries its children in order. It succeeds as soon as one child succeeds, and fails when all have "
      "failed. On the next tick, it continues with the child that was running. Other engines call this node "
      "a selector.";
};

template <Status Onward>
struct Reactive : Serial {
  static Status tick(Visit& v) {
    for (int child = 0; child < v.child_count(); ++child) {
      const Status status = v.run(child);
      if (status == Status::running) hand_over(v, child);
      if (status != Onward && status != Status::skipped) return status;
    }
    return unless_all_skipped(v, Onward);
  }
};

struct ReactiveSequence : Reactive<Status::success> {
  static constexpr const char* name = "ReactiveSequence";
  static constexpr const char* help =
      "Works like a Sequence, but starts from its first child on every tick. A condition that stops being "
      "true therefore halts the action after it.";
};

struct ReactiveFallback : Reactive<Status::failure> {
  static constexpr const char* name = "ReactiveFallback";
  static constexpr const char* help =
      "Works like a Fallback, but starts from its first child on every tick. An earlier child can therefore "
      "interrupt a later child that is running.";
};

/// As `InOrder`, but it lets a tick go by after an instant child, so that it can be interrupted.
template <Status Onward>
struct OneATick : Serial {
  static Status tick(Visit& v) {
    for (int& child = v.state().counter; child < v.child_count();) {
      const bool fresh = !v.is_running(child);
      const Status status = v.run(child);
      if (status != Onward && status != Status::skipped) return status;
      const bool has_more = ++child < v.child_count() || v.ends_disabled();
      if (has_more && fresh && status == Onward) return Status::running;
    }
    v.state().counter = 0;
    return unless_all_skipped(v, Onward);
  }
};

struct AsyncSequence : OneATick<Status::success> {
  static constexpr const char* name = "AsyncSequence";
  static constexpr const char* help =
      "Works like a Sequence, but waits for the next tick after a child that succeeds at once.";
};

struct AsyncFallback : OneATick<Status::failure> {
  static constexpr const char* name = "AsyncFallback";
  static constexpr const char* help =
      "Works like a Fallback, but waits for the next tick after a child that fails at once.";
};

struct SequenceWithMemory : Serial {
  static constexpr const char* name = "SequenceWithMemory";
  static constexpr const char* help =
      "Works like an AsyncSequence, but remembers its progress. After a failure or a halt, it continues with "
      "the child that it had reached.";
  static constexpr bool remembers = true;

  /// The timer is 1 if it has taken up from after a child that was skipped, and so is not skipped itself.
  static void enter(Visit& v) {
    v.state().since = v.state().counter > 0 && v.child_state(0).status == Status::skipped ? 1 : 0;
  }
  static Status tick(Visit& v) {
    const Status status = OneATick<Status::success>::tick(v);
    return status == Status::skipped && v.state().since == 1 ? Status::success : status;
  }
};

/// The counter is the place of the child.
struct TryCatch : Composite {
  static constexpr const char* name = "TryCatch";
  static constexpr const char* help =
      "Runs all its children but the last, as a Sequence does. If one of them fails, it runs the last child "
      "to clean up, and then fails.";
  static constexpr int fewest_children = 2;
  static constexpr int most_children = std::numeric_limits<int>::max();
  static constexpr bool keeps_places = true;
  In<bool> catches_halt;

  void declare(Ports& port) {
    port(catches_halt, {.name = "catch_on_halt",
                        .help = "If on, the last child is also ticked once when this node is halted."});
  }
  static Status tick(Visit& v) {
    const int last = v.place_count() - 1;
    for (int& place = v.state().counter; place < last;) {
      const Status status = v.run_place(place);
      if (status == Status::running) return status;
      if (status != Status::failure && place + 1 == last)
        return are_skipped_before(v, last) ? Status::skipped : Status::success;
      place = status == Status::failure ? last : place + 1;
    }
    return v.run_place(last) == Status::running ? Status::running : Status::failure;
  }
  void exit(Visit& v, Exit reason) const {
    const int last = v.place_count() - 1;
    const bool was_halted = reason == Exit::halted && !are_skipped_before(v, last);
    if (!was_halted || !v.get(catches_halt) || v.state().counter >= last) return;
    v.run_place(last);
    v.stop_place(last);
  }
  static bool are_skipped_before(const Visit& v, int end) {
    for (int place = 0; place < end; ++place) {
      if (v.child_in(place) != Extras::disabled && v.child_state(v.child_in(place)).status != Status::skipped)
        return false;
    }
    return true;
  }
};

/// A condition, a branch for its success, and perhaps one for its failure. The counter holds the branch.
struct Branching : Composite {
  static constexpr int fewest_children = 2;
  static constexpr int most_children = 3;

  static constexpr bool keeps_places = true;

  static Status decide(Visit& v, bool is_left_failed = false) {
    const int asked = v.child_in(0);
    const Status condition = asked == Extras::disabled                 ? Status::skipped
                             : v.has_just_entered() && !is_left_failed ? v.run(asked)
                                                                       : v.run_again(asked);
    if (condition == Status::running) return condition;
    if (condition == Status::skipped) return v.fail("its condition was skipped, so it has no branch to take");
    const int branch = condition == Status::success ? 1 : 2;
    if (const int last = std::exchange(v.state().counter, branch); last != branch) v.stop_place(last);
    return follow(v);
  }
  static Status follow(Visit& v) {
    return v.state().counter < v.place_count() ? v.run_place(v.state().counter) : Status::failure;
  }
};

struct IfThenElse : Branching {
  static constexpr const char* name = "IfThenElse";
  static constexpr const char* help =
      "Runs its first child as a condition. If the condition succeeds, it runs the second child. Otherwise "
      "it runs the third child, or fails if there is no third.";
  static Status tick(Visit& v) {
    // With no third child, BehaviorTree.CPP's does not reset a condition that has failed.
    const bool is_left_failed = v.place_count() == 2 && v.child_in(0) != Extras::disabled &&
                                v.child_state(0).status == Status::failure;
    return v.state().counter == 0 ? decide(v, is_left_failed) : follow(v);
  }
};

struct WhileDoElse : Branching {
  static constexpr const char* name = "WhileDoElse";
  static constexpr const char* help =
      "Works like an IfThenElse, but tests its condition again on every tick. When the answer changes, it "
      "halts the branch that was running.";
  static Status tick(Visit& v) { return decide(v); }
};

ParamSpec count_of_children(const char* name, const char* help) {
  return {.name = name, .help = help, .min = -max_nodes, .max = max_nodes, .logarithmic = true};
}

/// A negative count is from the end: -1 is all of the children.
int of_children(const Visit& v, int count) { return count < 0 ? v.place_count() + count + 1 : count; }

/// A child that was skipped is asked again, and one that an edit has added or halted is started.
bool has_finished(const Visit& v, int child) {
  if (child == Extras::disabled) return false;
  const Status status = v.child_state(child).status;
  return status == Status::success || status == Status::failure;
}

/// Counts successes in the counter, from 1 once it has started, and failures in the timer. The first tick
/// starts every child, so from then on their own statuses say which are unfinished.
Status tick_together(Visit& v, int success_count, int failure_count) {
  const int successes_needed = of_children(v, success_count);
  const int failures_needed = of_children(v, failure_count);
  NodeState& state = v.state();
  const auto count = [&state](Status status) {
    if (status == Status::success) ++state.counter;
    if (status == Status::failure) ++state.since;
  };
  const bool starting = state.counter == 0;
  // Counted anew, since an edit may have removed a child that had finished.
  state.counter = 1;
  state.since = 0;
  for (int child = 0; child < v.child_count() && !starting; ++child) count(v.child_state(child).status);

  int skipped = 0;
  bool has_ticked = false;
  for (int place = 0; place < v.place_count(); ++place) {
    if (!starting && has_finished(v, v.child_in(place))) continue;
    const Status status = v.run_place(place);
    has_ticked = true;
    count(status);
    if (status == Status::skipped) ++skipped;
    const std::int64_t failures = state.since;
    if (state.counter - 1 + (success_count < 0 ? skipped : 0) >= successes_needed) return Status::success;
    if (failures >= failures_needed || v.place_count() - failures < successes_needed) return Status::failure;
  }
  if (!has_ticked) return status_of(state.counter - 1 >= successes_needed);  // The last one was removed.
  return skipped == v.place_count() ? Status::skipped : Status::running;
}

struct Parallel : Concurrent {
  static constexpr const char* name = "Parallel";
  static constexpr const char* help =
      "Runs all its children side by side, until enough of them have succeeded or failed. It then halts the "
      "children that are still running.";
  static constexpr bool keeps_places = true;
  In<int> success_count{-1};
  In<int> failure_count{1};

  void declare(Ports& port) {
    port(
        success_count,
        count_of_children("success_count",
                          "How many children must succeed. -1 means all of them, and -2 means all but one."));
    port(failure_count,
         count_of_children("failure_count",
                           "How many children must fail for this node to fail. -1 means all of them."));
  }
  Status tick(Visit& v) const { return tick_together(v, v.get(success_count), v.get(failure_count)); }
};

struct ParallelAll : Concurrent {
  static constexpr const char* name = "ParallelAll";
  static constexpr const char* help =
      "Runs all its children side by side, and waits until every child has finished.";
  static constexpr bool keeps_places = true;
  In<int> max_failures{1};

  void declare(Ports& port) {
    port(max_failures,
         count_of_children(
             "max_failures",
             "The node fails if at least this many children have failed. -1 means all of them."));
  }
  Status tick(Visit& v) const {
    const bool starting = std::exchange(v.state().counter, 1) == 0;
    bool is_running = false;
    int failures = 0;
    for (int child = 0; child < v.child_count(); ++child) {
      const Status status = !starting && has_finished(v, child) ? v.child_state(child).status : v.run(child);
      is_running = is_running || status == Status::running;
      failures += status == Status::failure ? 1 : 0;
    }
    return is_running ? Status::running
                      : unless_all_skipped(v, status_of(failures < of_children(v, v.get(max_failures))));
  }
};

struct ParallelSequence : Concurrent {
  static constexpr const char* name = "ParallelSequence";
  static constexpr const char* help =
      "Runs all its children side by side, and succeeds when all have succeeded. If one child fails, the "
      "children that are still running end with failure too, in order.";

  static Status tick(Visit& v) {
    const Status status = tick_together(v, -1, 1);
    for (int child = 0; child < v.child_count() && status == Status::failure; ++child)
      v.stop(child, Exit::failure);
    return status;
  }
};

struct RandomFallback : Chooser {
  static constexpr const char* name = "RandomFallback";
  static constexpr const char* help =
      "Works like a Fallback, but tries its children in a new random order each time it starts.";

  static Status tick(Visit& v) {
    return try_chosen(v, [&v] {
      int chosen = running_child(v);
      if (chosen >= 0) return chosen;
      for (int child = 0, seen = 0; child < v.child_count(); ++child) {
        if (is_untried(v, child) && v.random().below(++seen) == 0) chosen = child;
      }
      return chosen;
    });
  }
};

}  // namespace

void add_composites(Library& library) {
  library.add<Sequence, Fallback, ReactiveSequence, ReactiveFallback, SequenceWithMemory, IfThenElse,
              WhileDoElse, Parallel, ParallelAll, ParallelSequence, RandomFallback, AsyncSequence,
              AsyncFallback, TryCatch>();
}

}  // namespace sandpit::bt
