#include "scenes/hide_and_seek/detail/leaves.hpp"
#include "scenes/hide_and_seek/evasion.hpp"
#include "scenes/hide_and_seek/planner.hpp"
#include "scenes/hide_and_seek/siege.hpp"

namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

struct PlanFort : WritesTool {
  static constexpr const char* name = "PlanFort";
  static constexpr const char* help =
      "Chooses the safest fort that the hiders can finish in time, and takes the next job in building it. It "
      "fails if there is no job for this hider, and for a short time after Evade.";
  Status run(Visit& v, Contestant& hider) const {
    constexpr int ticks_between_tries = 20;
    constexpr int ticks_between_late_tries = 60;
    if (hider.c.tick < std::max(hider.player.next_plan, hider.player.lies_low_until)) return Status::failure;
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
      "Succeeds if the hider's job is of the given kind: to lock a tool, to stash a ramp in the fort, to "
      "close the fort, to shut a decoy room, or to wedge a door.";
  static constexpr bool is_condition = true;
  Job::Kind job = Job::Kind::lock;
  void declare(Ports& port) {
    port(job, {.name = "job", .help = "The kind of job.", .choices = enum_names(job)});
  }
  Status run(Visit& /*v*/, const Contestant& hider) const {
    return bt::status_of(hider.player.job.kind == job);
  }
};

struct Wedge : ReadsTool {
  static constexpr const char* name = "Wedge";
  static constexpr const char* help =
      "Jams a ramp against the tool or wedge that it leans on, so that a seeker has to pry it loose. The "
      "ramp must be within reach.";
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
      "Succeeds while a seeker is about to pull away a piece of the fort, and this hider should brace that "
      "piece.";
  static constexpr bool is_condition = true;
  Status run(Visit& v, const Contestant& hider) const { return give(v, tool_to_brace(hider)); }
};

struct IsBreached {
  static constexpr const char* name = "IsBreached";
  static constexpr const char* help = "Succeeds while the hider is in a fort that a seeker has opened.";
  static constexpr bool is_condition = true;
  static Status run(Visit& /*v*/, const Contestant& hider) { return bt::status_of(is_breached(hider)); }
};

struct SlipOut {
  static constexpr const char* name = "SlipOut";
  static constexpr const char* help =
      "Leaves the fort by another door, or runs past a stunned seeker. Otherwise the hider waits beside the "
      "open door, and leaves behind the seeker's back. The hiders then give up that fort.";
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
      "Succeeds while any part of the hider is in a seeker's cone. Just before the search begins, it also "
      "succeeds for a hider that is in the open and will not reach its place in time.";
  static constexpr bool is_condition = true;
  In<double> foresight{0};
  void declare(Ports& port) {
    port(foresight, {.name = "foresight",
                     .help = "Above 0, the node also succeeds if a nearby seeker could see the hider after "
                             "walking on for this long and turning its head.",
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
      "Runs to a place that will stay out of sight, along the path that the seekers see least. It fails if "
      "the hider is safest where it stands.";
  static Status run(Visit& v, Contestant& hider) {
    constexpr int ticks_between_plans = 12;
    constexpr int ticks_after_finding_none = 6;
    constexpr int ticks_of_lying_low = 90;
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
    player.lies_low_until = hider.c.tick + ticks_of_lying_low;
    player.target = player.waypoints.back();
    const Progress progress = hider.follow_waypoints(1);
    if (progress != Progress::going) player.waypoints.clear();
    return status_of(progress);
  }
};

struct Hide {
  static constexpr const char* name = "Hide";
  static constexpr const char* help =
      "Walks to the hider's place in the fort and keeps still. Without a fort, the hider picks a well-hidden "
      "cell that the seekers need a long walk to see. The node never finishes.";
  static Status run(Visit& v, Contestant& hider) {
    constexpr double arrived_within = 0.2;
    constexpr double content_within = 0.4;
    Player& player = hider.player;
    hider.drop_job();
    hider.does(Activity::hide);
    const bool is_early = hider.state.phase == Phase::preparation || hider.state.phase_ticks == 1;
    if (is_early && hider.c.tick >= player.lies_low_until) {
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
