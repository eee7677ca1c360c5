#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/detail/leaves.hpp"
#include "scenes/hide_and_seek/hunting.hpp"

// A seeker's leaves for places that tools shut off.
namespace sandpit::scenes::hide_and_seek::leaves {
namespace {

/// Of the ramp that it has set against a tool and climbed; null if it is on none.
const Job* ramp_under(const Contestant& seeker) {
  const Job& job = seeker.player.job;
  return job.kind == Job::Kind::lean && seeker.state.bodies[seeker.player.body].climbs ? &job : nullptr;
}

struct FindBarrier : ReadsPlace, WritesTool {
  static constexpr const char* name = "FindBarrier";
  static constexpr const char* help =
      "Finds a tool that blocks the way to a place. It prefers a tool that is not known to be locked.";
  void declare(Ports& port) {
    ReadsPlace::declare(port);
    WritesTool::declare(port);
  }
  Status run(Visit& v, Contestant& seeker) const { return give(v, barrier_before(seeker, place_in(v))); }
};

struct Heave {
  static constexpr const char* name = "Heave";
  static constexpr const char* help =
      "Pulls the tool that the seeker holds out of the way. It fails if a hider braces the tool for longer "
      "than patience.";
  In<double> patience{2};
  void declare(Ports& port) {
    port(patience, {.name = "patience",
                    .help = "How long the seeker keeps pulling against a hider.",
                    .min = 0,
                    .max = 600,
                    .unit = "s"});
  }
  Status run(Visit& v, Contestant& seeker) const {
    constexpr int ticks_to_clear = 70;
    constexpr double arms_length = 0.9;
    constexpr double pull = 0.3;
    const int tool = seeker.player.legs.held;
    if (tool == none) return Status::failure;
    const Body& body = seeker.state.bodies[tool];
    const Vec2 outward =
        unit_or(seeker.position() - body.shape.closest_to(seeker.position()), body.shape.axis);
    seeker.does(Activity::shove, tool);
    seeker.driver.face(body.shape.centre);
    if (body.locked) {
      // Only a hider can be holding it.
      seeker.state.search.clue = body.shape.centre;
      seeker.state.search.clue_tick = seeker.c.tick;
      if (!v.has_passed(v.get(patience))) return Status::running;
      seeker.driver.release();
      return Status::failure;
    }
    // It keeps the line that it began on, while the tool turns.
    std::vector<Vec2>& line = seeker.player.waypoints;
    if (v.state().counter++ == 0) line = {body.shape.centre, body.shape.centre + outward};
    const Vec2 way = line.size() == 2 ? line[1] - line[0] : outward;
    seeker.driver.step_to(body.shape.centre + way * (body.shape.reach(way) + arms_length));
    seeker.driver.work_tool({body.shape.centre + way * pull, body.shape.half, way});
    if (v.state().counter < ticks_to_clear) return Status::running;
    seeker.driver.release();
    return Status::success;
  }
};

struct FindRamp : ReadsTool {
  static constexpr const char* name = "FindRamp";
  static constexpr const char* help =
      "Finds the nearest ramp that no teammate has taken, and chooses where Place will lean it against a "
      "tool.";
  In<bool> locked{false};
  Key into{.default_name = "ramp"};
  void declare(Ports& port) {
    ReadsTool::declare(port);
    port(locked, {.name = "locked",
                  .help = "Find a ramp that is known to be locked, instead of a ramp that may be free."});
    port(into, {.name = "into", .help = "The key that receives the ramp's number."});
  }
  Status run(Visit& v, Contestant& seeker) const {
    return with_tool(v, [&](int barrier) {
      seeker.drop_job();
      const int ramp = nearest_ramp(seeker, v.get(locked), barrier);
      const auto side = ramp != none ? side_to_climb(seeker, barrier) : std::nullopt;
      if (!side) return Status::failure;
      seeker.player.job = {Job::Kind::lean, ramp, *side};
      return bt::status_of(v.write(into.slot, static_cast<double>(ramp)));
    });
  }
};

struct Peek {
  static constexpr const char* name = "Peek";
  static constexpr const char* help =
      "Looks left and right from the top of the seeker's ramp. It keeps looking for as long as part of a "
      "hider is in sight.";
  In<double> seconds{2.5};
  void declare(Ports& port) {
    port(seconds, {.name = "seconds",
                   .help = "The seeker looks for at least this long.",
                   .min = 0,
                   .max = 60,
                   .unit = "s"});
  }
  Status run(Visit& v, Contestant& seeker) const {
    constexpr double radians_a_tick = 0.04;
    const Job* ramp = ramp_under(seeker);
    if (ramp == nullptr) return Status::failure;
    const Vec2 outward = ramp->piece.outward;
    const double swing = math::direction(v.state().counter++ * radians_a_tick).y;
    seeker.does(Activity::peek, ramp->tool);
    seeker.driver.step_to(ramp->piece.face + outward * agent_radius);
    seeker.driver.face(seeker.position() - rotated(outward, math::direction(swing)));
    return seeker.glimpse || !v.has_passed(v.get(seconds)) ? Status::running : Status::success;
  }
};

/// To a point on the line through its ramp, until it is off all tools or there.
Status walk_off(Contestant& seeker, double outward, Activity activity) {
  constexpr double arrived_within = 0.3;
  const Job& job = seeker.player.job;
  const Vec2 goal = job.piece.face + job.piece.outward * outward;
  const double away = distance(seeker.position(), goal);
  if (ramp_under(seeker) == nullptr || away < arrived_within) return Status::success;
  seeker.does(activity, job.tool);
  seeker.driver.step_to(goal);
  return seeker.driver.strive(goal, away) ? Status::running : Status::failure;
}

struct Vault : ReadsPlace {
  static constexpr const char* name = "Vault";
  static constexpr const char* help =
      "Steps from the seeker's ramp over the tool that the ramp leans on. It fails if the seekers have "
      "already seen every cell near the place.";
  Status run(Visit& v, Contestant& seeker) const {
    constexpr double past_a_box_and_a_door = -2.8;
    constexpr double radius = 4;
    if (v.has_just_entered()) {
      bool is_all_seen = true;
      seeker.arena.around(place_in(v), radius, [&](Cell cell) {
        is_all_seen = is_all_seen && seeker.state.search.searched[cell] == Search::seen;
      });
      if (is_all_seen || ramp_under(seeker) == nullptr) return Status::failure;
    }
    return walk_off(seeker, past_a_box_and_a_door, Activity::vault);
  }
};

struct ClimbDown {
  static constexpr const char* name = "ClimbDown";
  static constexpr const char* help = "Walks back down the ramp that the seeker has climbed.";
  static Status run(Visit& /*v*/, Contestant& seeker) {
    constexpr double past_the_ramp = 2;
    return walk_off(seeker, past_the_ramp, Activity::walk);
  }
};

struct IsLikely : ReadsPlace {
  static constexpr const char* name = "IsLikely";
  static constexpr const char* help =
      "Succeeds if a hider has recently been noticed near the place, or if the seekers have looked "
      "everywhere else.";
  static constexpr bool is_condition = true;
  Status run(Visit& v, const Contestant& seeker) const {
    return bt::status_of(is_likely(seeker, place_in(v)));
  }
};

}  // namespace

void add_breaking(bt::Library& library) {
  add_only<Kind::seeker, FindBarrier, Heave, FindRamp, Peek, Vault, ClimbDown, IsLikely>(library);
}

}  // namespace sandpit::scenes::hide_and_seek::leaves
