#include "scenes/hide_and_seek/driver.hpp"

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr int ticks_per_plan = 30;
constexpr double grabbing_reach = agent_radius + 0.45;
constexpr double longest_reach = 2.4;  // From the agent's centre to the tool's edge; farther, it slips.
constexpr double response = 9;         // The share of a velocity error that is made up in a second.
constexpr double turn_per_tick = 0.09;
// Ticks without headway: it wriggles at each multiple of the first, and gives up at the second.
constexpr int ticks_to_wriggle = 50;
constexpr int ticks_to_give_up = 170;

/// To the nearer end of the axis, since a tool is the same both ways round.
double turn_needed(const Box& tool, Vec2 axis) {
  const double along = dot(tool.axis, axis);
  return math::angle_of({std::abs(along), cross(tool.axis, axis) * (along < 0 ? -1 : 1)});
}

}  // namespace

Driver::Driver(Scene::Context c, int agent, Legs& legs, std::function<std::vector<Box>(int)> obstacles)
    : c_(c),
      body_(c.state.bodies[agent]),
      legs_(legs),
      obstacles_(std::move(obstacles)),
      speed_(agent == hider_body ? c.params.hider_speed : c.params.seeker_speed) {}

Driver::Progress Driver::go_to(Vec2 goal, double within) {
  std::vector<Vec2>& route = legs_.route;
  if (legs_.ticks_to_replan == 0 || distance(goal, legs_.goal) > 0.4) {
    // Until the tool has fallen in behind, it is in the way like any other.
    const bool trailing = legs_.held >= 0 && legs_.trail.size() > 6;
    const double clearance = trailing ? hauling_clearance(c_.state.bodies[legs_.held]) : walking_clearance;
    Arena& arena = c_.scratch.arena(c_.map);
    Arena::Route plan = arena.route(position(), goal, clearance, obstacles_(trailing ? legs_.held : -1));
    if (!plan.arrives && legs_.held >= 0)
      plan = arena.route(position(), goal, walking_clearance, obstacles_(legs_.held));
    route = std::move(plan.points);
    legs_.arrives = plan.arrives;
    legs_.goal = goal;
    legs_.ticks_to_replan = ticks_per_plan;
  }
  --legs_.ticks_to_replan;
  while (route.size() > 1 && distance(position(), route[0]) < 0.25) route.erase(route.begin());
  if (legs_.held >= 0) trail_tool();
  if (route.empty() ||
      (route.size() == 1 && distance(position(), route[0]) < (legs_.arrives ? within : 0.25))) {
    return legs_.arrives ? Progress::arrived : Progress::blocked;
  }
  // It slows for a bend by how sharp that is.
  const Vec2 ahead = route[0] - position();
  const double straightness =
      route.size() > 1 ? std::max(dot(unit_or(ahead), unit_or(route[1] - route[0])), 0.3) : 0.1;
  drive(unit_or(ahead) * std::min(speed_, speed_ * straightness * straightness + 3 * length(ahead)));
  return Progress::going;
}

Driver::Progress Driver::go_to_tool(const Box& where) {
  if (where.distance_to(position()) < grabbing_reach) return Progress::arrived;
  const Vec2 edge = where.closest_to(position());
  const bool last_step =
      distance(edge, position()) < grabbing_reach + 0.4 && segment_is_clear(c_.map, position(), edge);
  if (!last_step) return go_to(where.centre) == Progress::going ? Progress::going : Progress::blocked;
  step_to(edge);
  return Progress::going;
}

void Driver::step_to(Vec2 goal) {
  stand();
  drive(limited((goal - position()) * 4, speed_));
}

void Driver::stand() {
  legs_.route.clear();
  legs_.ticks_to_replan = 0;
}

void Driver::face(Vec2 point) { gaze_ = point - position(); }

void Driver::drive(Vec2 velocity) {
  wanted_ = velocity;
  if (legs_.held < 0) return;
  const Box& tool = c_.state.bodies[legs_.held].shape;
  // It waits for a tool that lags.
  if (dot(velocity, tool.centre - position()) < 0)
    wanted_ = velocity * std::clamp(1.7 - tool.distance_to(position()), 0.0, 0.85);
}

void Driver::grab(int tool) {
  stand();
  legs_.held = tool;
  legs_.trail = {c_.state.bodies[tool].shape.centre, position()};
}

void Driver::release() {
  stand();
  legs_.held = -1;
  legs_.trail.clear();
}

void Driver::trail_tool() {
  std::vector<Vec2>& trail = legs_.trail;
  if (trail.empty() || distance(trail.back(), position()) > 0.25) trail.push_back(position());
  if (trail.size() > 24) trail.erase(trail.begin());
  const Box& tool = c_.state.bodies[legs_.held].shape;
  const auto behind = [&](double back) {
    Vec2 at = position();
    for (std::size_t i = trail.size(); i-- > 0 && back > 0;) {
      const Vec2 step = limited(trail[i] - at, back);
      back -= length(step) + 1e-9;
      at += step;
    }
    return at;
  };
  const double gap = agent_radius + 0.2;
  const Vec2 front = behind(gap);
  const Vec2 rear = behind(gap + 2 * tool.half.x);
  if (trail.size() > 4) work_tool({behind(gap + tool.half.x), tool.half, unit_or(front - rear, tool.axis)});
}

bool Driver::work_tool(const Box& pose) {
  if (legs_.held < 0) return false;
  Body& tool = c_.state.bodies[legs_.held];
  const Vec2 now = tool.shape.centre - position();
  Vec2 aim = pose.centre;
  if (dot(unit_or(now), unit_or(aim - position())) < 0.6) {
    const Vec2 way = math::turn_toward(unit_or(now, {1, 0}), aim - position(), 0.7);
    aim = position() + way * (agent_radius + tool.shape.reach(way) + 0.25);
  }
  const double strength = c_.params.strength * 0.7;
  const double turn = turn_needed(tool.shape, pose.axis);
  const Vec2 velocity = limited((aim - tool.shape.centre) * 9, speed_ + 1);
  tool.force = limited((velocity - tool.velocity) * (tool.mass * 30), strength);
  tool.torque =
      std::clamp((std::clamp(turn * 7, -4.0, 4.0) - tool.spin) * tool.inertia() * 30, -strength, strength);
  reaction_ = -tool.force;
  return distance(tool.shape.centre, pose.centre) < 0.13 && std::abs(turn) < 0.07;
}

bool Driver::finish() {
  const bool means_to_move =
      speed_ > 0 && (length(wanted_) > 0.6 || (legs_.held >= 0 && !legs_.route.empty()));
  if (!means_to_move || distance(position(), legs_.anchor) > 0.5) {
    legs_.anchor = position();
    legs_.stuck_ticks = 0;
  } else if (++legs_.stuck_ticks % ticks_to_wriggle == 0) {
    legs_.wriggle = rotated(unit_or(wanted_, body_.shape.axis),
                            math::direction(legs_.random.uniform(1.2, 2 * math::pi - 1.2)));
    legs_.ticks_to_replan = 0;
  }
  if (legs_.stuck_ticks >= ticks_to_wriggle && legs_.stuck_ticks % ticks_to_wriggle < 22)
    wanted_ = legs_.wriggle * speed_;
  c_.state.longest_stuck = std::max(c_.state.longest_stuck, legs_.stuck_ticks);

  body_.force =
      limited((wanted_ - body_.velocity) * (body_.mass * response) - reaction_, c_.params.strength) +
      reaction_;
  if (gaze_ || length(body_.velocity) > 0.4)
    body_.shape.axis = math::turn_toward(body_.shape.axis, gaze_.value_or(body_.velocity), turn_per_tick);
  const bool slipped =
      legs_.held >= 0 && c_.state.bodies[legs_.held].shape.distance_to(position()) > longest_reach;
  return slipped || (legs_.stuck_ticks > 0 && legs_.stuck_ticks % ticks_to_give_up == 0);
}

}  // namespace sandpit::scenes::hide_and_seek
