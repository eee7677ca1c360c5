#include "scenes/hide_and_seek/detail/leaves.hpp"
#include "scenes/hide_and_seek/evasion.hpp"
#include "scenes/hide_and_seek/planner.hpp"
#include "scenes/hide_and_seek/siege.hpp"

namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

struct PlanFort : WritesTool {
  static constexpr const char* name = "PlanFort";
  static constexpr const char* help =
      "Chooses the safest fort that the hiders can finish in time, and takes its next job. It fails if there "
      "is "
      "none for this hider.";
  Status run(Visit& v, Actor& hider) const {
    constexpr int ticks_between_tries = 20;
    constexpr int ticks_between_late_tries = 60;
    if (hider.c.tick < hider.self.next_plan) return Status::failure;
    plan_fort(hider);
    const bool is_late = hider.state.phase != Phase::preparation;
    if (!hider.self.job)
      hider.self.next_plan = hider.c.tick + (is_late ? ticks_between_late_tries : ticks_between_tries);
    return give(v, hider.self.job.tool);
  }
};

struct JobIs {
  static constexpr const char* name = "JobIs";
  static constexpr const char* help =
      "Succeeds if its job is to lock a tool, stash a ramp in the fort, close the fort, shut a decoy room, "
      "or wedge "
      "a door.";
  static constexpr bool is_condition = true;
  Job::Kind job = Job::Kind::lock;
  void declare(Ports& port) { port(job, {.name = "job", .help = "Which.", .choices = enum_names(job)}); }
  Status run(Visit& /*v*/, const Actor& hider) const { return bt::status_of(hider.self.job.kind == job); }
};

struct Lock : ReadsTool {
  static constexpr const char* name = "Lock";
  static constexpr const char* help =
      "Walks to a tool and locks it. It fails without locks, or if that one has been pried off.";
  Status run(Visit& v, Actor& hider) const {
    return with_tool(v, [&hider](int number) {
      const Status status = hider.lock(number);
      return hider.self.job.kind == Job::Kind::lock ? hider.noting_failure(status, number) : status;
    });
  }
};

struct Wedge : ReadsTool {
  static constexpr const char* name = "Wedge";
  static constexpr const char* help =
      "Jams a ramp that is within reach against the tool or wedge that it leans on. A seeker has to pry it "
      "loose.";
  Status run(Visit& v, Actor& hider) const {
    return with_tool(v, [&hider](int ramp) {
      constexpr double long_reach = 2 * arms_reach;  // It has stood back to swing the ramp round.
      const bool is_near = hider.state.has_tool(ramp) &&
                           hider.state.bodies[ramp].shape.distance_to(hider.position()) < long_reach;
      return hider.noting_failure(bt::status_of(is_near && wedge(hider.state, ramp)), ramp);
    });
  }
};

struct IsBesieged : WritesTool {
  static constexpr const char* name = "IsBesieged";
  static constexpr const char* help =
      "Succeeds while a seeker is near a piece of the fort that it could soon pull away, and this hider "
      "should hold it.";
  static constexpr bool is_condition = true;
  Status run(Visit& v, const Actor& hider) const { return give(v, tool_to_brace(hider)); }
};

struct Brace : ReadsTool {
  static constexpr const char* name = "Brace";
  static constexpr const char* help =
      "Holds a tool in place with its body. It fails once a seeker has heaved for brace_time.";
  Status run(Visit& v, Actor& hider) const {
    hider.drop_job();
    return with_tool(v, [&hider](int number) { return hider.brace(number); });
  }
};

struct IsBreached {
  static constexpr const char* name = "IsBreached";
  static constexpr const char* help = "Succeeds while a seeker is coming through a door of its room.";
  static constexpr bool is_condition = true;
  static Status run(Visit& /*v*/, const Actor& hider) { return bt::status_of(is_breached(hider)); }
};

struct SlipOut {
  static constexpr const char* name = "SlipOut";
  static constexpr const char* help =
      "Leaves by another door, or waits beside the broken one and goes out behind the seeker's back. The "
      "fort is then given up.";
  static Status run(Visit& v, Actor& hider) {
    hider.drop_job();
    const Status status = slip_out(hider, v.state().counter);
    if (status == Status::running) return status;
    hider.state.works.is_abandoned = true;
    hider.self.target = status == Status::success ? least_visible_place(hider) : hider.position();
    return status;
  }
};

struct IsSeen {
  static constexpr const char* name = "IsSeen";
  static constexpr const char* help =
      "Succeeds while any of its body is in a seeker's cone, or soon could be.";
  static constexpr bool is_condition = true;
  In<double> foresight{0};
  void declare(Ports& port) {
    port(foresight, {.name = "foresight",
                     .help = "Above 0, a near seeker is taken to walk on for so long, and to turn its head.",
                     .min = 0,
                     .max = 3,
                     .unit = "s"});
  }
  Status run(Visit& v, const Actor& hider) const {
    constexpr int ticks_between_forecasts = 10;
    const bool forecasts = hider.c.tick % ticks_between_forecasts == 0;
    return bt::status_of(is_in_sight(hider, forecasts ? v.get(foresight) : 0));
  }
};

struct Evade {
  static constexpr const char* name = "Evade";
  static constexpr const char* help =
      "Takes the least seen way to a place that will stay out of sight, and hides there from then on. It "
      "fails if it is "
      "best off where it is.";
  static Status run(Visit& v, Actor& hider) {
    constexpr int ticks_between_plans = 12;
    constexpr int ticks_after_finding_none = 6;
    Player& self = hider.self;
    if (v.has_just_entered() && hider.c.tick < self.next_escape) return Status::failure;

    if (v.state().counter++ % ticks_between_plans == 0) self.waypoints = way_into_cover(hider);
    if (self.waypoints.empty()) {
      self.next_escape = hider.c.tick + ticks_after_finding_none;
      if (!v.has_just_entered()) self.target = hider.position();
      return bt::status_of(!v.has_just_entered());
    }
    hider.drop_job();
    hider.does(Activity::duck);
    self.target = self.waypoints.back();
    const Progress progress = hider.follow_waypoints(1);
    if (progress != Progress::going) self.waypoints.clear();
    return status_of(progress);
  }
};

struct Hide {
  static constexpr const char* name = "Hide";
  static constexpr const char* help =
      "Goes to its place in the fort, or with no fort to a place that few cells see, and keeps still. It "
      "never ends.";
  static Status run(Visit& v, Actor& hider) {
    constexpr double arrived_within = 0.2;
    constexpr double content_within = 0.4;
    Player& self = hider.self;
    hider.drop_job();
    hider.does(Activity::hide);
    if (hider.state.phase == Phase::preparation || hider.state.phase_ticks == 1) {
      const auto place = place_in_fort(hider.state, self);
      if (place || v.has_just_entered()) self.target = place ? *place : least_visible_place(hider);
    }
    const bool is_walking = !self.legs.route.empty();
    if (!is_walking && distance(hider.position(), self.target) < content_within) return Status::running;
    const Progress progress = hider.driver.go_to(self.target, arrived_within);
    if (progress != Progress::going) hider.driver.stand();
    if (progress == Progress::blocked) self.target = hider.position();
    return Status::running;
  }
};

}  // namespace

void add_hiders(bt::Library& library) {
  add_only<Kind::hider, PlanFort, JobIs, Lock, Wedge, IsBesieged, Brace, IsBreached, SlipOut, IsSeen, Evade,
           Hide>(library);
}

}  // namespace sandpit::scenes::hide_and_seek::leaves
