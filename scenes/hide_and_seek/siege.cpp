#include "scenes/hide_and_seek/siege.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr double at_the_door = 3;
constexpr double coming_in = 6;  // It backs away with the tool first.

bool is_one_stunned(const State& state) {
  return std::ranges::any_of(state.side(Kind::seeker),
                             [](const Player* seeker) { return seeker->stunned_ticks > 0; });
}

bool has_intruder(const State& state) {
  return std::ranges::any_of(state.side(Kind::seeker), [&state](const Player* seeker) {
    return state.works.fort.contains(state.position_of(seeker->body));
  });
}

bool is_within(const Contestant& hider) {
  constexpr double in_a_doorway = 1.2;
  const Works& works = hider.state.works;
  const auto is_at = [&](const Piece& piece) {
    const Vec2 offset = hider.position() - piece.face;
    return length(offset) < piece.least_half + in_a_doorway && dot(offset, piece.outward) < 0;
  };
  return hider.state.phase == Phase::search && !works.fort.places.empty() &&
         (works.fort.contains(hider.position()) || std::ranges::any_of(works.fort.pieces, is_at));
}

/// Null if there is none.
const Piece* breach_in(const Contestant& hider) {
  const State& state = hider.state;
  for (const Piece& piece : state.works.fort.pieces) {
    const int tool = state.tool_in(piece);
    const bool gives =
        tool == none || (!state.bodies[tool].locked && hider.player.braced >= hider.c.params.brace_time);
    if (gives && (state.distance_to_seekers(piece.face) < coming_in || has_intruder(state))) return &piece;
  }
  return nullptr;
}

/// Flat against the inner wall, where a seeker that comes in looks straight past it.
std::optional<Vec2> place_beside(const Contestant& hider, const Piece& door) {
  constexpr double behind_the_wall = 1 + walking_clearance;
  constexpr double clear_of_the_frame = 0.9;
  std::optional<Vec2> best;
  for (const double side : {-1, 1}) {
    const Vec2 along = perpendicular(door.outward) * (side * (door.least_half + clear_of_the_frame));
    const Vec2 place = door.face - door.outward * behind_the_wall + along;
    if (!hider.state.works.fort.contains(place)) continue;
    if (!best || distance(place, hider.position()) < distance(*best, hider.position())) best = place;
  }
  return best;
}

/// It undoes its own lock, and shoves the tool ahead of it.
Status leave_by(Contestant& hider, const Piece& door) {
  constexpr double well_outside = 2.5;
  constexpr double out_of_the_frame = 1;
  constexpr double lining_up = 1.6;  // Behind the face, which is the outer side of a wall one cell thick.
  constexpr double lined_up_within = 0.35;
  State& state = hider.state;
  const int tool = state.tool_in(door);
  if (tool != none && is_fastened(state, tool)) {
    const Progress progress = hider.driver.go_to_tool(with_props(state, tool).back());
    if (progress != Progress::arrived) return status_of(progress);
    unfasten(state, tool);
  }
  const Vec2 outside = door.face + door.outward * well_outside;
  const Vec2 offset = hider.position() - door.face;
  if (dot(offset, door.outward) > out_of_the_frame) return Status::success;
  // Its own loosened wedges fill the doorway, so it runs over them.
  const auto is_ramp_at_hand = [&](int other) {
    return state.kinds[other] == Kind::ramp && can_reach(state, hider.player.body, other);
  };
  if (is_one_stunned(state) && std::ranges::any_of(state.tools(), is_ramp_at_hand)) {
    state.bodies[hider.player.body].climbs = true;
    hider.does(Activity::climb);
  }
  const double aside = std::abs(cross(door.outward, offset));
  const bool is_lined_up = aside < lined_up_within && length(offset) < well_outside + 1;
  const bool is_in_the_doorway = aside < door.least_half && length(offset) < lining_up;
  if (!is_lined_up && !is_in_the_doorway) {
    const Vec2 mouth = door.face - door.outward * lining_up;
    const bool has_a_way = hider.driver.go_to(mouth, 0) == Progress::going && hider.player.legs.arrives;
    if (has_a_way) return Status::running;
    // A loosened wedge lies there, and has to be shoved.
    hider.driver.step_to(mouth);
    return hider.driver.strive(mouth, distance(hider.position(), mouth)) ? Status::running : Status::failure;
  }
  // It keeps to the middle until it is clear of the frame. It meets a shut door off centre, to swing that
  // aside.
  constexpr double look_ahead = 0.6;
  constexpr double slant = 0.3;
  const double along = dot(offset, door.outward);
  const Vec2 ahead = door.face + door.outward * (along + look_ahead);
  const bool is_at_the_tool = tool != none && can_reach(state, hider.player.body, tool);
  hider.driver.steer(is_at_the_tool ? door.outward + perpendicular(door.outward) * slant
                                    : unit_or(ahead - hider.position()));
  return hider.driver.strive(outside, distance(hider.position(), outside)) ? Status::running
                                                                           : Status::failure;
}

}  // namespace

int tool_to_brace(const Contestant& hider) {
  constexpr double warning_distance = 7;
  constexpr double warning_seconds = 3;
  const State& state = hider.state;
  if (!is_within(hider) || hider.player.braced >= hider.c.params.brace_time || has_intruder(state))
    return none;
  int best = none;
  double nearest = warning_distance;
  for (const Piece& piece : state.works.fort.pieces) {
    const int tool = state.tool_in(piece);
    if (tool == none) return none;
    const auto holds_it = [&](const Player* mate) {
      const double strength_left = hider.c.params.brace_time - mate->braced;
      const bool is_relieved = strength_left < warning_seconds || hider.player.braced > 0;
      return mate != &hider.player && mate->activity == Activity::brace && mate->tool == tool && !is_relieved;
    };
    const double away = state.distance_to_seekers(piece.approach());
    // At the door it would be heard, so it stays back until the last lock or wedge is being pried.
    const double strength = strength_of(hider.c.params, state, tool);
    const bool is_safe = strength > warning_seconds || strength >= hider.c.params.pry_time;
    if (away >= nearest || is_safe || std::ranges::any_of(state.side(Kind::hider), holds_it)) continue;
    nearest = away;
    best = tool;
  }
  return best;
}

bool is_breached(const Contestant& hider) {
  const bool can_slip_out = hider.state.works.fort.kind == Fort::Kind::room || is_one_stunned(hider.state);
  return is_within(hider) && can_slip_out && breach_in(hider) != nullptr;
}

/// The stage is 0 until it has chosen a door, and then 1 more than that door's number.
Status slip_out(Contestant& hider, std::int32_t& stage) {
  const State& state = hider.state;
  const std::vector<Piece>& doors = state.works.fort.pieces;
  hider.does(Activity::slip_out);
  if (stage > 0) return stage <= std::ssize(doors) ? leave_by(hider, doors[stage - 1]) : Status::failure;
  const Piece* breach = breach_in(hider);
  if (breach == nullptr) return Status::failure;
  const auto is_way_out = [&](const Piece& door) {
    return &door != breach && state.distance_to_seekers(door.approach()) > at_the_door;
  };
  constexpr double gone_past = 2.2;
  const auto other_door = std::ranges::find_if(doors, is_way_out);
  const bool is_clear =
      is_one_stunned(state) || (has_intruder(state) && state.distance_to_seekers(breach->face) > gone_past);
  if (other_door != doors.end() || is_clear) {
    stage = static_cast<std::int32_t>((other_door != doors.end() ? &*other_door : breach) - doors.data()) + 1;
    return Status::running;
  }
  const auto place = place_beside(hider, *breach);
  if (!place || hider.player.sighting_ticks > 0) return Status::failure;
  constexpr double close_enough = 0.15;
  // As near as it can get will do.
  hider.driver.go_to(*place, close_enough);
  return Status::running;
}

}  // namespace sandpit::scenes::hide_and_seek
