#include "scenes/hide_and_seek/building.hpp"

#include "scenes/hide_and_seek/planner.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr std::int32_t hauling_stage = 0;
constexpr std::int32_t seating_stage = 1;

/// It lets go once the ramp is well clear of the doors, and before that would pen it in.
Status stash(Contestant& actor) {
  constexpr double clear_of_doors = 2.9;
  constexpr double short_of_the_corner = 1.4;
  const Fort& fort = actor.state.works.fort;
  const Vec2 ramp = actor.state.position_of(actor.player.job.tool);
  const auto is_near = [ramp](const Piece& door) { return distance(ramp, door.face) < clear_of_doors; };
  if (fort.contains(ramp) && std::ranges::none_of(fort.pieces, is_near)) return Status::success;
  const Progress progress = actor.driver.go_to(actor.player.job.piece.face, short_of_the_corner);
  return progress == Progress::going ? Status::running : bt::status_of(fort.contains(ramp));
}

/// For a piece of the fence that has to stand first, or for a mate who would be shut out.
bool has_to_wait(const Contestant& actor) {
  constexpr double seconds_to_shut = 1.5;
  const State& state = actor.state;
  const Fort& fort = state.works.fort;
  const std::vector<const Player*> hiders = state.side(Kind::hider);
  bool is_earlier = true;
  bool leaves_a_way_in = false;
  for (const Piece& piece : fort.pieces) {
    const bool is_own = piece.face == actor.player.job.piece.face;
    is_earlier = is_earlier && !is_own;
    if (is_own || state.tool_in(piece) != none) continue;
    const bool is_taken = std::ranges::any_of(hiders, [&piece](const Player* mate) {
      return mate->job.kind == Job::Kind::close && mate->job.piece.face == piece.face;
    });
    if (is_taken && is_earlier && fort.kind != Fort::Kind::room) return true;
    leaves_a_way_in = leaves_a_way_in || !is_taken;
  }
  const auto is_awaited = [&](const Player* mate) {
    const bool is_in = fort.contains(state.position_of(mate->body)) && mate->job.kind != Job::Kind::lock &&
                       mate->job.kind != Job::Kind::stash && mate->job.kind != Job::Kind::decoy;
    return mate != &actor.player && mate->job.kind != Job::Kind::close && !is_in &&
           place_in_fort(state, *mate);
  };
  const bool has_time =
      state.phase == Phase::preparation && seconds_left(actor.c.params, state) > seconds_to_shut;
  return has_time && !leaves_a_way_in && std::ranges::any_of(hiders, is_awaited);
}

/// It backs in through the gap, turns the tool while that is still clear of the wall, and pulls it shut.
Status pull_shut(Contestant& actor) {
  constexpr double most_slant_allowed_for = 0.4;
  constexpr double past_the_body = agent_radius + 0.1;
  constexpr double pressing = 0.03;
  constexpr double longest_arm = 2;
  constexpr double in_the_mouth = 0.3;
  constexpr double seated_within = 0.12;
  constexpr double flat_within = 0.06;
  const Piece& piece = actor.player.job.piece;
  const Box& tool = actor.state.bodies[actor.player.job.tool].shape;
  const Box seat = piece.seat(tool.half);
  const double builder_out = dot(actor.position() - seat.centre, piece.outward);
  const double sweep = tool.reach(piece.outward) - seat.half.y;
  const double aside = std::abs(cross(piece.outward, tool.centre - seat.centre));
  const double stand_off =
      sweep + std::max(std::min(aside, most_slant_allowed_for), builder_out + seat.half.y + past_the_body);
  // It waits in the mouth while the tool is still far out, so as not to lose its grip.
  const bool waits = tool.distance_to(piece.inside()) > longest_arm;
  actor.driver.step_to(waits ? piece.face - piece.outward * (in_the_mouth - seat.half.y) : piece.inside());
  actor.driver.face(tool.centre);
  actor.driver.work_tool({seat.centre + piece.outward * (stand_off - pressing), seat.half, seat.axis});
  const double off = distance(tool.centre, seat.centre);
  if (off < seated_within && sweep < flat_within && builder_out < 0) return Status::success;
  if (actor.driver.strive(seat.centre, off + sweep)) return Status::running;
  return bt::status_of(piece.is_closed_by(tool) && builder_out < 0);
}

/// For a tool that is set in front of the builder.
Box pose_of(const Contestant& actor) {
  constexpr double unpressed = 0.08;  // So as not to shove a loose door open.
  const Job& job = actor.player.job;
  const Vec2 half = actor.state.bodies[job.tool].shape.half;
  if (job.kind == Job::Kind::decoy) return job.piece.seat(half);
  Box pose = job.piece.prop(half);
  pose.centre += job.piece.outward * unpressed;
  return pose;
}

/// Far enough back to swing the tool round.
Vec2 foot_of(const Contestant& actor) {
  constexpr double in_the_open = agent_radius + 0.3;
  constexpr double before_a_doorway = 1.2;  // The ramp has to clear the frame.
  const double elbow_room = actor.player.job.kind == Job::Kind::wedge ? before_a_doorway : in_the_open;
  const Box pose = pose_of(actor);
  return pose.centre + actor.player.job.piece.outward * (pose.half.x + elbow_room);
}

Status push_into_place(Contestant& actor) {
  constexpr double placed_within = 0.15;
  constexpr double good_enough = 0.5;
  const Box pose = pose_of(actor);
  actor.driver.step_to(foot_of(actor));
  actor.driver.face(actor.state.position_of(actor.player.job.tool));
  const double off = actor.driver.work_tool(pose);
  if (off < placed_within) return Status::success;
  return actor.driver.strive(pose.centre, off) ? Status::running : bt::status_of(off < good_enough);
}

/// A tool that lay in the room has to come right out before it can be turned.
bool is_behind_the_door(const Contestant& actor) {
  const Fort& fort = actor.state.works.fort;
  const Piece& door = actor.player.job.piece;
  const Box& tool = actor.state.bodies[actor.player.job.tool].shape;
  const Vec2 offset = tool.centre - door.face;
  const bool is_in_the_doorway =
      std::abs(dot(offset, door.outward)) < tool.reach(door.outward) - tool.half.y &&
      std::abs(cross(door.outward, offset)) < door.least_half;
  return fort.kind == Fort::Kind::room && (fort.contains(tool.centre) || is_in_the_doorway ||
                                           tool.distance_to(door.face - door.outward) < door.least_half / 2);
}

Status haul(Contestant& actor) {
  constexpr double lined_up_within = 0.5;
  constexpr double waiting_distance = 4;  // Nearer, its tool would be in the others' way.
  const Job& job = actor.player.job;
  if (job.kind != Job::Kind::close) return status_of(actor.driver.go_to(foot_of(actor), lined_up_within));
  if (is_behind_the_door(actor)) {
    const double length = 2 * actor.state.bodies[job.tool].shape.half.x;
    if (actor.driver.go_to(job.piece.approach() + job.piece.outward * length) == Progress::going)
      return Status::running;
    return bt::status_of(!actor.state.works.fort.contains(actor.state.position_of(job.tool)));
  }
  if (distance(actor.position(), job.piece.approach()) < waiting_distance && has_to_wait(actor)) {
    actor.does(Activity::hold_door, job.tool);
    actor.driver.steer({});
    return Status::running;
  }
  return status_of(actor.driver.go_to(job.piece.approach(), lined_up_within));
}

}  // namespace

Status place_tool(Contestant& actor, std::int32_t& stage) {
  const Job& job = actor.player.job;
  if (!job || job.kind == Job::Kind::lock) return Status::failure;
  // The grip slips where the tool snags.
  if (actor.player.legs.held != job.tool) return Status::failure;
  actor.does(stage == hauling_stage ? Activity::haul : Activity::seat, job.tool);
  if (job.kind == Job::Kind::stash) return stash(actor);
  if (stage == seating_stage) return job.kind == Job::Kind::close ? pull_shut(actor) : push_into_place(actor);
  const Status status = haul(actor);
  if (status != Status::success) return status;
  stage = seating_stage;
  return Status::running;
}

}  // namespace sandpit::scenes::hide_and_seek
