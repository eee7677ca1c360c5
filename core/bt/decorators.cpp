#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {
namespace {

struct Decorator {
  static constexpr Kind kind = Kind::decorator;
};

template <Status OnSuccess, Status OnFailure>
struct Rewrite : Decorator {
  static Status tick(Visit& v) {
    const Status status = v.run(0);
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

struct KeepRunningUntilFailure : Rewrite<Status::running, Status::failure> {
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

struct Timed {
  In<double> seconds{1};

  void declare(Ports& port) {
    port(seconds, {.name = "seconds",
                   .help = "Of simulated time, rounded to whole ticks.",
                   .min = 0,
                   .max = 1e7,
                   .unit = "s",
                   .logarithmic = true,
                   .required = true});
  }
};

struct Delay : Decorator, Timed {
  static constexpr const char* name = "Delay";
  static constexpr const char* help = "Waits, and then runs its child.";
  Status tick(Visit& v) const {
    return v.is_running(0) || v.has_passed(v.get(seconds)) ? v.run(0) : Status::running;
  }
};

struct Timeout : Decorator, Timed {
  static constexpr const char* name = "Timeout";
  static constexpr const char* help = "Runs its child, but halts it and fails once the time has passed.";
  Status tick(Visit& v) const { return v.has_passed(v.get(seconds)) ? Status::failure : v.run(0); }
};

struct Cooldown : Decorator, Timed {
  static constexpr const char* name = "Cooldown";
  static constexpr const char* help =
      "After its child succeeds, it fails without running it until the time has passed.";
  static constexpr bool remembers = true;

  Status tick(Visit& v) const {
    NodeState& state = v.state();
    if (state.counter > 0 && !v.has_passed(v.get(seconds))) return Status::failure;
    const Status status = v.run(0);
    state.counter = status == Status::success ? 1 : 0;
    state.since = v.now();
    return status;
  }
};

struct Wait : Timed {
  static constexpr const char* name = "Wait";
  static constexpr const char* help = "Succeeds once the time has passed.";
  Status tick(Visit& v) const { return v.has_passed(v.get(seconds)) ? Status::success : Status::running; }
};

}  // namespace

void add_decorators(Library& library) {
  library.add<Inverter, ForceSuccess, ForceFailure, Repeat, Retry, KeepRunningUntilFailure, Delay, Timeout,
              Cooldown, Wait>();
}

}  // namespace sandpit::bt
