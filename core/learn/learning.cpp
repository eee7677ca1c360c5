#include "sandpit/core/learn/learning.hpp"

#include <utility>

namespace sandpit::sim {

int LearningSpec::observation_size() const {
  int size = 0;
  for (const ObservationSpec& part : observations) size += part.size;
  return size;
}

namespace {

constexpr int steps_to_full_speed = 1000;
constexpr int steps_an_axis = 2 * steps_to_full_speed + 1;

}  // namespace

int steering_action(Vec2 velocity) {
  const auto step_of = [](double share) {
    return static_cast<int>(std::lround((std::clamp(share, -1.0, 1.0) + 1) * steps_to_full_speed));
  };
  return first_steering_action + step_of(velocity.y) * steps_an_axis + step_of(velocity.x);
}

Vec2 steering_of(int action) {
  const int steps = action - first_steering_action;
  return (centre_of({steps % steps_an_axis, steps / steps_an_axis}) - Vec2{1, 1} * steps_to_full_speed) /
         steps_to_full_speed;
}

std::optional<Vec2> direction_of(int action) {
  if (action >= first_steering_action) return limited(steering_of(action), 1);
  if (action >= move_count) return std::nullopt;
  return action == 0 ? Vec2() : unit_or(centre_of(directions[action - 1]));
}

void Observation::add_place(Vec2 at, Bounds within) {
  const Vec2 offset = at - within.centre();
  add(Vec2{offset.x / within.size().x, offset.y / within.size().y} * 2);
}

const std::array<double, 8>& Room::around(const Map& map, Cell cell) {
  constexpr int farthest = 8;
  const std::pair wanted{map.hash(), cell};
  if (std::exchange(measured_for_, wanted) == wanted) return shares_;
  for (std::size_t way = 0; way < directions.size(); ++way) {
    int open = 0;
    while (open < farthest && map.is_open(cell + directions[way] * (open + 1))) ++open;
    shares_[way] = static_cast<double>(open) / farthest;
  }
  return shares_;
}

void Observation::add_room(const Map& map, Vec2 at, Room& room) {
  const Cell here = cell_at(at);
  for (const double share : room.around(map, here)) add(share);
  add((at - centre_of(here)) * 2);
}

ObservationSpec place_observation() {
  return {"place", 2, "The agent's x and y, scaled from -1 at the top left corner to 1 at the bottom right."};
}

ObservationSpec room_observation() {
  return {"room", Observation::room_size,
          "The free distance in each of the eight directions, where 1 means 8 cells or more. Then the "
          "agent's x and y within its own cell."};
}

}  // namespace sandpit::sim
