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
  Status run(Visit& v, Contestant& hider) const {
    constexpr int ticks_between_tries = 20;
    constexpr int ticks_between_late_tries = 60;
    if (hider.c.tick < hider.player.next_plan) return Status::failure;
    plan_fort(hider);
    const bool is_late = hider.state.phase != Phase::preparation;
    if (!hider.player.job)
      hider.player.next_plan = hider.c.tick + (is_late ? ticks_between_late_tries : ticks_between_tries);
    return give(v, hider.player.job.tool);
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
  Status run(Visit& /*v*/, const Contestant& hider) const {
    return bt::status_of(hider.player.job.kind == job);
  }
};

struct Wedge : ReadsTool {
  static constexpr const char* name = "Wedge";
  static constexpr const char* help =
      "Jams a ramp that is within reach against the tool or wedge that it leans on. A seeker has to pry it "
      "loose.";
  Status run(Visit& v, Contestant& hider) const {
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
  Status run(Visit& v, const Contestant& hider) const { return give(v, tool_to_brace(hider)); }
};

struct IsBreached {
  static constexpr const char* name = "IsBreached";
  static constexpr const char* help = "Succeeds while a seeker is coming through a door of its room.";
  static constexpr bool is_condition = true;
  static Status run(Visit& /*v*/, const Contestant& hider) { return bt::status_of(is_breached(hider)); }
};

struct SlipOut {
  static constexpr const char* name = "SlipOut";
  static constexpr const char* help =
      "Leaves by another door, or waits beside the broken one and goes out behind the seeker's back. The "
      "fort is then given up.";
  static Status run(Visit& v, Contestant& hider) {
    hider.drop_job();
    const Status status = slip_out(hider, v.state().counter);
    if (status == Status::running) return status;
    hider.state.works.is_abandoned = true;
    hider.player.target = status == Status::success ? least_visible_place(hider) : hider.position();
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
  Status run(Visit& v, const Contestant& hider) const {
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
  static Status run(Visit& v, Contestant& hider) {
    constexpr int ticks_between_plans = 12;
    constexpr int ticks_after_finding_none = 6;
    Player& player = hider.player;
    if (v.has_just_entered() && hider.c.tick < player.next_escape) return Status::failure;

    if (v.state().counter++ % ticks_between_plans == 0) player.waypoints = way_into_cover(hider);
    if (player.waypoints.empty()) {
      player.next_escape = hider.c.tick + ticks_after_finding_none;
      if (!v.has_just_entered()) player.target = hider.position();
      return bt::status_of(!v.has_just_entered());
    }
    hider.drop_job();
    hider.does(Activity::duck);
    player.target = player.waypoints.back();
    const Progress progress = hider.follow_waypoints(1);
    if (progress != Progress::going) player.waypoints.clear();
    return status_of(progress);
  }
};

struct Hide {
  static constexpr const char* name = "Hide";
  static constexpr const char* help =
      "Goes to its place in the fort, or with no fort to a place that few cells see, and keeps still. It "
      "never ends.";
  static Status run(Visit& v, Contestant& hider) {
    constexpr double arrived_within = 0.2;
    constexpr double content_within = 0.4;
    Player& player = hider.player;
    hider.drop_job();
    hider.does(Activity::hide);
    if (hider.state.phase == Phase::preparation || hider.state.phase_ticks == 1) {
      const auto place = place_in_fort(hider.state, player);
      if (place || v.has_just_entered()) player.target = place ? *place : least_visible_place(hider);
    }
    if (!hider.driver.is_on_a_route() && distance(hider.position(), player.target) < content_within)
      return Status::running;
    const Progress progress = hider.driver.go_to(player.target, arrived_within);
    if (progress != Progress::going) hider.driver.stand();
    if (progress == Progress::blocked) player.target = hider.position();
    return Status::running;
  }
};

}  // namespace

void add_hiders(bt::Library& library) {
  add_only<Kind::hider, PlanFort, JobIs, Wedge, IsBesieged, IsBreached, SlipOut, IsSeen, Evade, Hide>(
      library);
}

}  // namespace sandpit::scenes::hide_and_seek::leaves
