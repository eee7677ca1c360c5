#include "scenes/astar/walker.hpp"

#include "sandpit/core/grid/line.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::astar {

bool Walker::is_sound() const {
  const auto is_near = [](Vec2 point) { return length(point) < 1e5; };
  return next >= 0 && next <= std::ssize(*route) && is_near(position) && is_near(heading) &&
         std::ranges::all_of(*route, is_near);
}

void Walker::follow(const Map& map, std::vector<Vec2> points, const std::vector<path::TakenLink>& links) {
  next = 0;
  exits.clear();
  for (int point = 1; point < std::ssize(points) && exits.size() < links.size(); ++point) {
    const MapLink& link = links[exits.size()].link;
    if (points[point - 1] == centre_of(link.from) && points[point] == centre_of(link.to))
      exits.push_back(point);
  }
  // Without this, every new plan would begin with a step back to the cell's centre.
  while (next + 1 < std::ssize(points) && !is_exit(next + 1) && distance(position, points[next]) < 0.75 &&
         segment_is_clear(map, position, points[next + 1])) {
    ++next;
  }
  route = std::make_shared<const std::vector<Vec2>>(std::move(points));
}

Vec2 Walker::course() const {
  for (const Vec2 point : std::span(*route).subspan(std::min<std::size_t>(next, route->size()))) {
    if (point != position) return unit_or(point - position);
  }
  return {};
}

void Walker::stop() {
  route = std::make_shared<const std::vector<Vec2>>();
  next = 0;
  exits.clear();
}

double Walker::walk(double distance, double turn) {
  Vec2 before = position;
  double left = distance;
  for (; is_walking(); ++next) {
    if (is_exit(next)) before = position = (*route)[next];
    const Vec2 ahead = (*route)[next] - position;
    if (length(ahead) > left) {
      position += ahead * (left / length(ahead));
      left = 0;
      break;
    }
    left -= length(ahead);
    position = (*route)[next];
  }
  if (position != before) heading = math::turn_toward(heading, position - before, turn);
  return distance - left;
}

bool Walker::is_blocked(const Map& map) const {
  Vec2 from = position;
  for (int point = next; point < std::ssize(*route); ++point) {
    const Vec2 to = (*route)[point];
    const auto leads_there = [&](const MapLink& link) { return link.leads(cell_at(from), cell_at(to)); };
    const bool is_open =
        is_exit(point) ? std::ranges::any_of(map.links(), leads_there) : segment_is_clear(map, from, to);
    if (!is_open) return true;
    from = to;
  }
  return false;
}

bool Walker::escape_walls(const Map& map) {
  if (map.is_open(cell_at(position))) return false;
  if (const auto open = map.nearest_open(cell_at(position))) position = centre_of(*open);
  stop();
  return true;
}

std::vector<Vec2> Walker::remaining() const {
  std::vector<Vec2> points{position};
  points.insert(points.end(), route->begin() + next, route->end());
  return points;
}

}  // namespace sandpit::scenes::astar
