#include "scenes/hide_and_seek/survey.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

/// Of its top speed, over a route with bends.
constexpr double mean_pace = 0.9;
/// How much longer a way takes with a tool in tow, and how much longer it is than a straight line.
constexpr double hauling_factor = 1.2;
constexpr double winding_factor = 1.35;
/// The nearest are enough, and each costs a table of distances.
constexpr std::size_t most_tools_surveyed = 12;

/// On top of the walking.
double seconds_of_handling(Job::Kind kind) {
  constexpr double to_lock = 0.1;
  constexpr double to_turn_and_drop = 0.7;
  constexpr double to_seat = 1.9;
  return kind == Job::Kind::lock ? to_lock : kind == Job::Kind::stash ? to_turn_and_drop : to_seat;
}

Vec2 drop_point_of(const Job& job) {
  return job.kind == Job::Kind::stash ? job.piece.face : job.piece.approach();
}

}  // namespace

Survey::Survey(Scene::Context c, const Player& asker)
    : state_(c.state),
      arena_(c.scratch.arena(c.map)),
      speed_(std::max(mean_pace * c.params.hider_speed, 1e-3)) {
  const Vec2 here = state_.position_of(asker.body);
  own_ways_ = arena_.distances(here, walking_clearance, lasting_obstacles(state_, asker));
  for (const int tool : state_.tools()) {
    const bool is_spent = std::ranges::count(state_.works.mishaps, tool) >= Works::most_tries;
    if (!is_fastened(state_, tool) && !state_.is_claimed(tool, asker) && !is_spent)
      free_tools_.push_back(tool);
  }
  std::ranges::stable_sort(free_tools_, {},
                           [&](int tool) { return distance(state_.position_of(tool), here); });
  while (free_tools_.size() > most_tools_surveyed) free_tools_.pop_back();
  for (const int tool : free_tools_) {
    const Body& body = state_.bodies[tool];
    std::vector<Box> others = lasting_obstacles(state_, asker, tool);
    Reach& reach = reaches_[tool];
    reach.walking = arena_.distances(body.shape.centre, walking_clearance, others);
    const bool is_slim = hauling_clearance(body) == walking_clearance;
    reach.hauling =
        is_slim ? reach.walking : arena_.distances(body.shape.centre, hauling_clearance(body), others);
  }
}

double Survey::to_walk(Vec2 from, Vec2 to) const { return winding_factor * distance(from, to) / speed_; }

double Survey::to_do(const Job& job, Vec2 from) const {
  constexpr int past_a_tool = 3;  // It may start from the middle of one.
  const Reach& reach = reaches_.at(job.tool);
  const double to_tool = reach.walking.to(from, past_a_tool);
  const double with_tool = job.kind == Job::Kind::lock ? 0 : reach.hauling.to(drop_point_of(job));
  if (to_tool >= no_way || with_tool >= no_way) return no_way;
  return (to_tool + hauling_factor * with_tool) / speed_ + seconds_of_handling(job.kind);
}

double Survey::to_finish(const Player& mate) const {
  const Vec2 here = state_.position_of(mate.body);
  const Vec2 tool = mate.legs.held == mate.job.tool ? here : state_.position_of(mate.job.tool);
  return to_walk(here, tool) + to_walk(tool, end_of(mate.job)) + seconds_of_handling(mate.job.kind);
}

bool Survey::suits(int tool, const Piece& piece) const {
  constexpr double graze = -0.01;
  constexpr double room_to_swing = 0.5;
  const Vec2 half = state_.bodies[tool].shape.half;
  if (state_.kinds[tool] == Kind::ramp || !piece.takes(half)) return false;
  const Box seat = piece.seat(half);
  const auto is_on_wall = [&seat](const Box& box) { return seat.separation(box) < graze; };
  // A loose tool is shoved out of the way, and the other pieces of a fence are meant to touch.
  const auto is_in_the_way = [&](int other) {
    const Box& shape = state_.bodies[other].shape;
    const bool is_of_fence = state_.kinds[other] != Kind::ramp && piece.slide != Vec2();
    return other != tool && !is_of_fence && is_fastened(state_, other) &&
           seat.separation(shape) < room_to_swing;
  };
  return std::ranges::none_of(arena_.walls, is_on_wall) &&
         std::ranges::none_of(state_.tools(), is_in_the_way);
}

Vec2 Survey::end_of(const Job& job) const {
  if (job.kind == Job::Kind::lock) return state_.position_of(job.tool);
  return job.kind == Job::Kind::close ? job.piece.inside() : drop_point_of(job);
}

}  // namespace sandpit::scenes::hide_and_seek
