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
  static constexpr const char* help = "Swaps success and failure.";
};

struct ForceSuccess : Rewrite<Status::success, Status::success> {
  static constexpr const char* name = "ForceSuccess";
  static constexpr const char* help = "Succeeds however its child ends.";
};

struct ForceFailure : Rewrite<Status::failure, Status::failure> {
  static constexpr const char* name = "ForceFailure";
  static constexpr const char* help = "Fails however its child ends.";
};

struct KeepRunningUntilFailure : Rewrite<Status::running, Status::failure, Status::running> {
  static constexpr const char* name = "KeepRunningUntilFailure";
  static constexpr const char* help = "Runs its child again, on the next tick, until it fails.";
};

template <Status Again>
struct Loop : Decorator {
  In<int> times{1};

  void declare(Ports& port) {
    port(times, {.name = "times",
                 .help = "-1 is for ever.",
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
      "Runs its child until it has succeeded that many times, and fails when it does. An instant child runs "
      "once a tick.";
};

struct Retry : Loop<Status::failure> {
  static constexpr const char* name = "Retry";
  static constexpr const char* help =
      "Tries its child up to that many times in all, until it succeeds. An instant child runs once a tick.";
};

/// The counter is how its child ended.
struct RunOnce : Decorator {
  static constexpr const char* name = "RunOnce";
  static constexpr const char* help =
      "Runs its child until that has ended once. From then on it is skipped, or repeats that result.";
  static constexpr bool remembers = true;
  In<bool> skips{true};

  void declare(Ports& port) { port(skips, {.name = "then_skip", .help = "Off, it repeats the result."}); }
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
                   .help = "Of simulated time, rounded to whole ticks.",
                   .min = 0,
                   .max = 1e7,
                   .unit = "s",
                   .logarithmic = true,
                   .required = true});
    port(
        unit,
        {.name = "unit",
         .help = "For a key that holds milliseconds, as BehaviorTree.CPP's do. A Timeout of 0 ms never ends.",
         .choices = {"s", "ms"}});
  }
  bool is_up(const Visit& v) const {
    return v.has_passed(unit == Unit::ms ? v.get(seconds) / 1000 : v.get(seconds));
  }
};

struct Delay : Decorator, Timed {
  static constexpr const char* name = "Delay";
  static constexpr const char* help = "Waits, and then runs its child.";
  Status tick(Visit& v) const { return v.is_running(0) || is_up(v) ? v.run(0) : Status::running; }
};

struct Timeout : Decorator, Timed {
  static constexpr const char* name = "Timeout";
  static constexpr const char* help =
      "Runs its child, but halts it and fails once the time has passed. Above 0, the child gets at least one "
      "tick.";
  Status tick(Visit& v) const {
    const bool spares_child = v.get(seconds) > 0 ? v.has_just_entered() : unit == Unit::ms;
    return !spares_child && is_up(v) ? Status::failure : v.run(0);
  }
};

struct Cooldown : Decorator, Timed {
  static constexpr const char* name = "Cooldown";
  static constexpr const char* help =
      "After its child succeeds, it fails without running it until the time has passed.";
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
  static constexpr const char* help = "Succeeds once the time has passed.";
  Status tick(Visit& v) const { return is_up(v) ? Status::success : Status::running; }
};

}  // namespace

void add_decorators(Library& library) {
  library.add<Inverter, ForceSuccess, ForceFailure, Repeat, Retry, KeepRunningUntilFailure, Delay, Timeout,
              Cooldown, Wait, RunOnce>();
}

}  // namespace sandpit::bt
