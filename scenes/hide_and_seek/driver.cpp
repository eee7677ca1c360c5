#include "scenes/hide_and_seek/driver.hpp"

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

// Routes. Lengths are in cells.
constexpr int ticks_per_plan = 30;
constexpr double goal_slack = 0.4;  // A goal that moves farther gets a new route.
constexpr double waypoint_reach = 0.25;
constexpr double mate_range = 2.5;  // Farther ones will have moved by the time that it gets there.

// Walking.
constexpr double response = 9;           // The share of a velocity error that is made up in a second.
constexpr double turn_per_tick = 0.09;   // Radians.
constexpr double braking = 3;            // Speed for each cell before a bend.
constexpr double stepping = 4;           // The same before the end of a straight step.
constexpr double slowest_to_face = 0.4;  // Any slower, it keeps looking where it did.

// Dragging.
constexpr double longest_grip = 2.4;  // From the agent's centre to the tool's edge; farther, it slips.
constexpr double slack_grip = 1.7;    // Here it stands, and waits for a tool that lags.
constexpr double dragging_pace = 0.85;
constexpr double trail_spacing = 0.25;
constexpr std::size_t longest_trail = 24;
constexpr std::size_t trail_to_follow = 4;  // Points, before the tool is steered along it.
constexpr std::size_t trail_to_ignore = 6;  // The same, before the tool is no longer in its way.
constexpr double hand_gap = agent_radius + 0.2;
constexpr double arm_share = 0.7;  // Of its strength. The rest keeps it on its feet.

// Headway.
constexpr double least_gain = 0.2;
constexpr double crawl = 0.8;  // Cells a second.
constexpr double new_goal = 1;
constexpr double least_detour = 1.5;
constexpr int most_detours = 2;  // More, and it is going to and fro.
constexpr int ticks_to_wriggle = 50;
constexpr int ticks_of_wriggling = 22;
constexpr int ticks_to_give_up = 170;

/// A route to the middle of a tool never arrives, and has only to bring that within reach.
bool ends_at_its_tool(const State& state, const Arena::Route& route, Vec2 goal) {
  return !route.points.empty() && std::ranges::any_of(state.tool_boxes(), [&](const Box& tool) {
    return tool.distance_to(goal) == 0 && tool.distance_to(route.points.back()) < arms_reach;
  });
}

/// To the nearer end of the axis, since a tool is the same both ways round.
double turn_needed(const Box& tool, Vec2 axis) {
  const double along = dot(tool.axis, axis);
  return math::angle_of({std::abs(along), cross(tool.axis, axis) * (along < 0 ? -1 : 1)});
}

}  // namespace

std::vector<Box> waiting_seekers(const State& state, int tool) {
  constexpr double swinging_share = 0.55;  // Of half a tool's length: it swings out on a bend.
  std::vector<Box> boxes;
  if (state.phase != Phase::preparation) return boxes;
  const double berth = agent_radius + (tool == none ? 0 : swinging_share * state.bodies[tool].shape.half.x);
  for (const Player* seeker : state.side(Kind::seeker))
    boxes.push_back({state.position_of(seeker->body), {berth, berth}});
  return boxes;
}

std::vector<Box> lasting_obstacles(const State& state, const Player& hider, int except) {
  std::vector<Box> boxes;
  for (const int tool : state.tools()) {
    const auto is_shut_by_it = [&](const Piece& piece) { return state.tool_in(piece) == tool; };
    const bool can_be_shoved = can_reach(state, hider.body, tool) && !is_fastened(state, tool) &&
                               std::ranges::none_of(state.works.fort.pieces, is_shut_by_it);
    if (tool != except && !can_be_shoved && !state.is_held_by_mate(tool, hider))
      boxes.push_back(state.bodies[tool].shape);
  }
  return boxes;
}

Driver::Driver(Scene::Context c, Player& player)
    : c_(c),
      body_(c.state.bodies[player.body]),
      legs_(player.legs),
      route_(c.state.cast.traffic.changeable(player.body).route),
      random_(c.state.cast.characters()[*c.state.cast.index_of(player.body)].random),
      number_(player.body),
      is_seeker_(c.state.kinds[player.body] == Kind::seeker),
      speed_(is_seeker_ ? c.params.seeker_speed : c.params.hider_speed) {}

Box Driver::believed(int tool) const {
  return is_seeker_ ? c_.state.known_box(tool) : c_.state.bodies[tool].shape;
}

std::vector<Box> Driver::obstacles(int except) const {
  if (body_.climbs) return {};
  return is_seeker_ ? c_.state.known_boxes(except) : c_.state.tool_boxes(except);
}

/// It asks for less and less until a route arrives: first it keeps clear of other agents and of the tool that
/// has yet to fall in behind it, then of what is solid, and at last only of what it cannot shove.
void Driver::plan(Vec2 goal) {
  const State& state = c_.state;
  const bool trails = legs_.held != none && legs_.trail.size() > trail_to_ignore;
  std::vector<Box> boxes = obstacles(trails ? legs_.held : none);
  const std::size_t solid = boxes.size();
  for (const Player& other : state.players) {
    const Body& body = state.bodies[other.body];
    const bool is_known = !is_seeker_ || state.kinds[other.body] == Kind::seeker;
    if (other.body != number_ && body.present && is_known &&
        distance(body.shape.centre, position()) < mate_range)
      boxes.push_back(body.shape);
  }
  std::ranges::copy(waiting_seekers(state, legs_.held), std::back_inserter(boxes));

  Arena& arena = c_.scratch.arena(c_.map);
  const double clearance = trails ? hauling_clearance(state.bodies[legs_.held]) : walking_clearance;
  Arena::Route route = arena.route(position(), goal, clearance, boxes);
  const auto try_among = [&](std::vector<Box> fewer) {
    std::ranges::copy(waiting_seekers(state, none), std::back_inserter(fewer));
    route = arena.route(position(), goal, walking_clearance, fewer);
  };
  if (!route.arrives && (boxes.size() > solid || legs_.held != none)) try_among(obstacles(legs_.held));
  if (!route.arrives && !is_seeker_ && !ends_at_its_tool(state, route, goal))
    try_among(lasting_obstacles(state, *state.player_of(number_), legs_.held));
  route_ = agents::Route(std::move(route.points));
  legs_.arrives = route.arrives;
  legs_.goal = goal;
  legs_.ticks_to_replan = ticks_per_plan;
}

Driver::Progress Driver::go_to(Vec2 goal, double within, double pace) {
  is_driven_ = true;
  if (legs_.ticks_to_replan == 0 || distance(goal, legs_.goal) > goal_slack) plan(goal);
  --legs_.ticks_to_replan;
  route_.pass_points(position(), waypoint_reach);
  if (legs_.held != none) trail_tool(false);
  const double way_left = route_.length_from(position());
  if (way_left < (legs_.arrives ? within : waypoint_reach))
    return legs_.arrives ? Progress::arrived : Progress::blocked;

  // It slows for a bend by how sharp that is, and for the end as for a hairpin.
  constexpr double sharpest = 0.3;
  constexpr double at_the_end = 0.1;
  const std::span<const Vec2> route = route_.ahead();
  const Vec2 ahead = route[0] - position();
  const double straightness =
      route.size() > 1 ? std::max(dot(unit_or(ahead), unit_or(route[1] - route[0])), sharpest) : at_the_end;
  drive(unit_or(ahead) *
        std::min(speed_ * pace, speed_ * straightness * straightness + braking * length(ahead)));
  return strive(goal, way_left) ? Progress::going : Progress::blocked;
}

Driver::Progress Driver::go_to_tool(int tool) {
  constexpr double last_step = 0.4;
  const Box where = believed(tool);
  const Vec2 edge = where.closest_to(position());
  const double away = distance(edge, position());
  const bool is_clear = away < arms_reach + last_step && agents::is_line_clear(c_.map, position(), edge);
  if (is_clear && away < arms_reach) return Progress::arrived;
  if (!is_clear) return go_to(where.centre) == Progress::going ? Progress::going : Progress::blocked;
  step_to(edge);
  return strive(edge, away) ? Progress::going : Progress::blocked;
}

void Driver::step_to(Vec2 goal) {
  stand();
  drive(limited((goal - position()) * stepping, speed_));
}

void Driver::steer(Vec2 direction, bool is_crosswise) {
  stand();
  if (legs_.held != none) trail_tool(is_crosswise);
  drive(limited(direction, 1) * speed_);
}

void Driver::stand() {
  is_driven_ = true;
  if (!route_.empty()) route_ = {};
  legs_.ticks_to_replan = 0;
}

void Driver::face(Vec2 point) { gaze_ = point - position(); }

void Driver::drive(Vec2 velocity) {
  wanted_ = velocity;
  if (legs_.held == none) return;
  const Box& tool = c_.state.bodies[legs_.held].shape;
  if (dot(velocity, tool.centre - position()) < 0)
    wanted_ = velocity * std::clamp(slack_grip - tool.distance_to(position()), 0.0, dragging_pace);
}

void Driver::grab(int tool) {
  stand();
  legs_.held = tool;
  legs_.trail = {c_.state.position_of(tool), position()};
}

void Driver::release() {
  if (legs_.held == none) return;
  stand();
  legs_.held = none;
  legs_.trail.clear();
}

void Driver::trail_tool(bool is_crosswise) {
  std::vector<Vec2>& trail = legs_.trail;
  if (trail.empty() || distance(trail.back(), position()) > trail_spacing) trail.push_back(position());
  if (trail.size() > longest_trail) trail.erase(trail.begin());
  if (trail.size() <= trail_to_follow) return;
  const auto behind = [&](double back) {
    Vec2 at = position();
    for (std::size_t i = trail.size(); i-- > 0 && back > 0;) {
      const Vec2 step = limited(trail[i] - at, back);
      back -= length(step) + 1e-9;
      at += step;
    }
    return at;
  };
  const Box& tool = c_.state.bodies[legs_.held].shape;
  const double half = is_crosswise ? tool.half.y : tool.half.x;
  const Vec2 along = unit_or(behind(hand_gap) - behind(hand_gap + 2 * half), tool.axis);
  work_tool({behind(hand_gap + half), tool.half, is_crosswise ? perpendicular(along) : along});
}

double Driver::work_tool(const Box& pose) {
  // Gains: how fast an error in place, angle or speed is made up, each in shares a second.
  constexpr double pulling = 9;
  constexpr double twisting = 7;
  constexpr double stiffness = 30;
  constexpr double top_twist = 4;
  // It swings the tool round by so many radians at a time, while the pose is not on the tool's side of it.
  constexpr double swing = 0.7;
  constexpr double same_side = 0.6;
  constexpr double swinging_gap = agent_radius + 0.25;

  if (legs_.held == none) return no_way;
  Body& tool = c_.state.bodies[legs_.held];
  const Vec2 now = unit_or(tool.shape.centre - position(), {1, 0});
  Vec2 aim = pose.centre;
  if (dot(now, unit_or(aim - position())) < same_side) {
    const Vec2 way = math::turn_toward(now, aim - position(), swing);
    aim = position() + way * (tool.shape.reach(way) + swinging_gap);
  }
  const double strength = c_.params.strength * arm_share;
  const double turn = turn_needed(tool.shape, pose.axis);
  const Vec2 velocity = limited((aim - tool.shape.centre) * pulling, speed_ + 1);
  const double spin = std::clamp(turn * twisting, -top_twist, top_twist);
  const Vec2 force = limited((velocity - tool.velocity) * (tool.mass * stiffness), strength);
  tool.force += force + reaction_;  // In place of its own earlier pull in this tick, but not of another's.
  tool.torque = std::clamp((spin - tool.spin) * tool.inertia() * stiffness, -strength, strength);
  reaction_ = -force;
  return distance(tool.shape.centre, pose.centre) + std::abs(turn) * tool.shape.half.x;
}

bool Driver::strive(Vec2 goal, double way_left) {
  if (speed_ == 0 || c_.params.strength == 0) return true;
  Headway& headway = legs_.headway;
  has_striven_ = true;
  if (!headway.is_trying || distance(goal, headway.goal) > new_goal) {
    headway = {.goal = goal, .least = way_left, .is_trying = true};
  } else if (way_left < headway.least - least_gain) {
    // A crawl is no headway: each cell gained makes up for only so much of the time that was lost.
    const double ticks_a_cell = sim::ticks_per_second / std::min(crawl, speed_ / 3);
    const double made_up = std::min<double>((headway.least - way_left) * ticks_a_cell, headway.stuck_ticks);
    headway.stuck_ticks -= static_cast<int>(made_up);
    headway.least = way_left;
  } else if (way_left > headway.least + least_detour && headway.detours < most_detours) {
    headway.least = way_left;
    ++headway.detours;
  }
  return headway.stuck_ticks < ticks_to_give_up;
}

void Driver::wriggle() {
  constexpr double least_swerve = 1.2;  // Radians.
  const int stuck = legs_.headway.stuck_ticks;
  // One that is under way, on a detour, would only be put off its stride.
  const bool is_still = length(body_.velocity) < speed_ / 3;
  if (stuck % ticks_to_wriggle == 0) {
    const double swerve = random_.uniform(least_swerve, 2 * math::pi - least_swerve);
    legs_.wriggle = is_still ? rotated(unit_or(wanted_, body_.shape.axis), math::direction(swerve)) : Vec2();
    legs_.ticks_to_replan = 0;
  }
  if (legs_.wriggle != Vec2() && stuck % ticks_to_wriggle < ticks_of_wriggling)
    wanted_ = legs_.wriggle * speed_;
}

void Driver::finish() {
  Headway& headway = legs_.headway;
  if (!has_striven_ || headway.stuck_ticks >= ticks_to_give_up) {
    headway = {};
  } else {
    ++headway.stuck_ticks;
  }
  if (headway.stuck_ticks >= ticks_to_wriggle) wriggle();
  c_.state.longest_stuck = std::max(c_.state.longest_stuck, headway.stuck_ticks);

  const Vec2 push = (wanted_ - body_.velocity) * (body_.mass * response) - reaction_;
  body_.force = limited(push, c_.params.strength) + reaction_;
  if (gaze_ || length(body_.velocity) > slowest_to_face)
    body_.shape.axis = math::turn_toward(body_.shape.axis, gaze_.value_or(body_.velocity), turn_per_tick);
  if (legs_.held != none && c_.state.bodies[legs_.held].shape.distance_to(position()) > longest_grip)
    release();
}

}  // namespace sandpit::scenes::hide_and_seek
