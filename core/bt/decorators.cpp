#include "sandpit/core/bt/detail/kinds.hpp"

namespace sandpit::bt {
namespace {

using detail::Decorator;

template <Status OnSuccess, Status OnFailure, Status OnSkip = Status::skipped>
struct Rewrite : Decorator {
  static Status tick(Visit& v) {
    const Status status = v.run(0);
    if (status == Status::skipped) return OnSkip;
    return status == Status::running ? status : status == Status::success ? OnSuccess : OnFailure;
  }
};

struct Inverter : Rewrite<Status::failure, Status::success> {
  static constexpr const char* name = "Inverter";
  static constexpr const char* help =
      "Runs its child, and turns success into failure and failure into success.";
};

struct ForceSuccess : Rewrite<Status::success, Status::success> {
  static constexpr const char* name = "ForceSuccess";
  static constexpr const char* help = "Runs its child, and succeeds whether the child succeeds or fails.";
};

struct ForceFailure : Rewrite<Status::failure, Status::failure> {
  static constexpr const char* name = "ForceFailure";
  static constexpr const char* help = "Runs its child, and fails whether the child succeeds or fails.";
};

struct KeepRunningUntilFailure : Rewrite<Status::running, Status::failure, Status::running> {
  static constexpr const char* name = "KeepRunningUntilFailure";
  static constexpr const char* help =
      "Runs its child again and again, until the child fails. Each new run starts on the next tick.";
};

template <Status Again>
struct Loop : Decorator {
  In<int> times{1};

  void declare(Ports& port) {
    port(times, {.name = "times",
                 .help = "How many times the child runs at most. -1 means no limit.",
                 .min = -1,
                 .max = 1e9,
                 .logarithmic = true,
                 .required = true});
  }
  Status tick(Visit& v) const {
    const int wanted = v.get(times);
    for (int& count = v.state().counter; wanted < 0 || count < wanted;) {
      const bool fresh = !v.is_running(0);
      if (const Status status = v.run(0); status != Again) return status;
      if (wanted >= 0 && ++count == wanted) break;
      if (fresh) return Status::running;  // So that a loop of instant children cannot hang the tick.
    }
    return Again;
  }
};

struct Repeat : Loop<Status::success> {
  static constexpr const char* name = "Repeat";
  static constexpr const char* help =
      "Runs its child until the child has succeeded the given number of times. It fails as soon as the child "
      "fails. A child that finishes at once runs only once per tick.";
};

struct Retry : Loop<Status::failure> {
  static constexpr const char* name = "Retry";
  static constexpr const char* help =
      "Tries its child until the child succeeds, and fails after the given number of tries. A child that "
      "finishes at once runs only once per tick.";
};

/// The counter is how its child ended.
struct RunOnce : Decorator {
  static constexpr const char* name = "RunOnce";
  static constexpr const char* help =
      "Runs its child until the child has finished once. After that, this node is skipped, or returns the "
      "same result again.";
  static constexpr bool remembers = true;
  In<bool> skips{true};

  void declare(Ports& port) {
    port(skips, {.name = "then_skip",
                 .help = "If on, the node is skipped once its child has finished. If off, it returns the "
                         "child's result again."});
  }
  Status tick(Visit& v) const {
    int& ending = v.state().counter;
    if (ending != 0)
      return v.get(skips) ? Status::skipped : status_of(ending == static_cast<int>(Status::success));
    const Status status = v.run(0);
    if (status == Status::success || status == Status::failure) ending = static_cast<int>(status);
    return status;
  }
};

struct Timed {
  enum class Unit : std::uint8_t { s, ms };
  In<double> seconds{1};
  Unit unit = Unit::s;

  void declare(Ports& port) {
    port(seconds, {.name = "seconds",
                   .help = "The length of time. It is simulated time, rounded to whole ticks.",
                   .min = 0,
                   .max = 1e7,
                   .unit = "s",
                   .logarithmic = true,
                   .required = true});
    port(unit, {.name = "unit",
                .help = "The unit of that time. Choose ms for a key that holds milliseconds, as keys in "
                        "BehaviorTree.CPP do. A Timeout of 0 ms never runs out.",
                .choices = {"s", "ms"}});
  }
  bool is_up(const Visit& v) const {
    return v.has_passed(unit == Unit::ms ? v.get(seconds) / 1000 : v.get(seconds));
  }
};

struct Delay : Decorator, Timed {
  static constexpr const char* name = "Delay";
  static constexpr const char* help = "Waits for the given time, and then runs its child.";
  Status tick(Visit& v) const { return v.is_running(0) || is_up(v) ? v.run(0) : Status::running; }
};

struct Timeout : Decorator, Timed {
  static constexpr const char* name = "Timeout";
  static constexpr const char* help =
      "Runs its child. If the time runs out first, it halts the child and fails. With any time above 0, the "
      "child gets at least one tick.";
  Status tick(Visit& v) const {
    const bool spares_child = v.get(seconds) > 0 ? v.has_just_entered() : unit == Unit::ms;
    return !spares_child && is_up(v) ? Status::failure : v.run(0);
  }
};

struct Cooldown : Decorator, Timed {
  static constexpr const char* name = "Cooldown";
  static constexpr const char* help =
      "Runs its child. After the child succeeds, this node fails without running the child until the given "
      "time has passed.";
  static constexpr bool remembers = true;

  Status tick(Visit& v) const {
    NodeState& state = v.state();
    if (state.counter > 0 && !is_up(v)) return Status::failure;
    const Status status = v.run(0);
    state.counter = status == Status::success ? 1 : 0;
    state.since = v.time();
    return status;
  }
};

struct Wait : Timed {
  static constexpr const char* name = "Wait";
  static constexpr const char* help = "Waits for the given time, and then succeeds.";
  Status tick(Visit& v) const { return is_up(v) ? Status::success : Status::running; }
};

}  // namespace

void add_decorators(Library& library) {
  library.add<Inverter, ForceSuccess, ForceFailure, Repeat, Retry, KeepRunningUntilFailure, Delay, Timeout,
              Cooldown, Wait, RunOnce>();
}

}  // namespace sandpit::bt
