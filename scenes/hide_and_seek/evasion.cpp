#include "scenes/hide_and_seek/evasion.hpp"

#include <queue>

namespace sandpit::scenes::hide_and_seek {
namespace {

/// Farther off, a seeker that turns its head leaves time to duck.
constexpr double wary_distance = 7;

/// What a seeker would see in every direction, from where it will be in so many seconds if it keeps on, or
/// if it comes straight for the hider that it has lately had a clue of.
agents::Vision all_round(const Contestant& hider, const Player& seeker, double seconds) {
  constexpr double least_speed = 0.5;
  const Body& body = hider.state.bodies[seeker.body];
  const std::vector<Box> tools = body.climbs ? std::vector<Box>() : hider.state.tool_boxes();
  Vec2 eye = body.shape.centre;
  if (seconds > 0 && length(body.velocity) > least_speed) {
    double way_left = seconds * hider.c.params.seeker_speed;
    const Vec2 heading = eye + unit_or(body.velocity) * way_left;
    const bool is_after_it = seeker.activity == Activity::pursue || seeker.activity == Activity::circle;
    for (const Vec2 point :
         hider.arena.route(eye, is_after_it ? hider.position() : heading, walking_clearance, tools).points) {
      const Vec2 step = limited(point - eye, way_left);
      eye += step;
      way_left = std::max(way_left - length(step), 0.0);
    }
  }
  return {hider.arena.map, {eye, {1, 0}, 360, hider.c.params.range, 0}, tools};
}

/// What it costs to pass a place and to stay there, in cells of walking, by when the hider would be there.
class Danger {
 public:
  explicit Danger(const Contestant& hider) {
    for (const Player* seeker : hider.state.side(Kind::seeker)) {
      const agents::Vision cone = vision_of(Scene::ConstContext::of(hider.c), seeker->body);
      std::vector<agents::Vision>& outlooks = outlooks_.emplace_back(1, cone);
      for (int step = 1; step < steps; ++step)
        outlooks.push_back(all_round(hider, *seeker, step * step_seconds));
    }
  }

  /// For each cell of the way.
  double to_pass(Vec2 place, double seconds) const {
    constexpr double unseen = 0.6;
    constexpr double in_sight = 9;
    constexpr double within_reach = 25;
    constexpr double reach = 1;
    double cost = unseen;
    for (const std::vector<agents::Vision>& outlooks : outlooks_) {
      const agents::Vision& outlook = outlooks[step_of(seconds)];
      if (outlook.sees(place)) cost += in_sight;
      if (distance(outlook.eye(), place) < reach) cost += within_reach;
    }
    return cost;
  }

  double to_stay(Vec2 place, double seconds) const {
    constexpr std::array<std::pair<double, double>, 3> cost_by_delay{
        {{step_seconds, 30}, {0.8, 14}, {1.6, 7}}};
    constexpr double margin = agent_radius + 0.2;
    constexpr double for_each_cell_too_near = 1.5;
    double cost = 0;
    for (const std::vector<agents::Vision>& outlooks : outlooks_) {
      for (const auto& [delay, if_seen] : cost_by_delay) {
        if (outlooks[step_of(seconds + delay)].sees_body(place, margin)) cost += if_seen;
      }
      cost += for_each_cell_too_near *
              std::max(wary_distance - distance(outlooks[step_of(seconds)].eye(), place), 0.0);
    }
    return cost;
  }

 private:
  static constexpr int steps = 10;
  static constexpr double step_seconds = 0.3;
  static int step_of(double seconds) {
    return static_cast<int>(std::min(seconds / step_seconds + 0.5, steps - 1.0));
  }

  /// For each seeker: its cone now, and then what it would see at each step.
  std::vector<std::vector<agents::Vision>> outlooks_;
};

/// Points half a cell apart round the hider, with the middles of doors among them.
class Lattice {
 public:
  static constexpr int reach = 16;
  static constexpr int side = 2 * reach + 1;
  static constexpr int count = side * side;
  static constexpr double spacing = 0.5;

  explicit Lattice(const Contestant& hider)
      : middle_(centre_of(cell_at(hider.position() / spacing)) * spacing) {
    std::vector<Box> all = hider.state.tool_boxes();
    all.insert(all.end(), hider.arena.walls.begin(), hider.arena.walls.end());
    std::ranges::copy_if(all, std::back_inserter(solids_),
                         [this](const Box& box) { return box.distance_to(middle_) < 2 * reach * spacing; });
  }

  Vec2 place_of(int node) const {
    return middle_ + centre_of({node % side - reach, node / side - reach}) * spacing;
  }
  /// `none` off the edge.
  static int beside(int node, Cell step) {
    const Cell cell = Cell{node % side, node / side} + step;
    return std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= side ? none : cell.y * side + cell.x;
  }
  bool is_free(int node) const {
    const Vec2 place = place_of(node);
    return std::ranges::none_of(
        solids_, [place](const Box& box) { return box.distance_to(place) < walking_clearance; });
  }

 private:
  Vec2 middle_;
  std::vector<Box> solids_;
};

/// How far the seekers have to walk before they can see any part of a hider that stands at a place.
class HeadStart {
 public:
  static constexpr double longest = 14;  ///< Cells. A longer walk counts as this.

  explicit HeadStart(const Contestant& hider) : map_(hider.arena.map), range_(hider.c.params.range) {
    for (const Player* seeker : hider.state.side(Kind::seeker)) {
      const Vec2 start = hider.state.position_of(seeker->body);
      const Arena::Distances ways = hider.arena.distances(start, walking_clearance, hider.state.tool_boxes());
      hider.arena.around(start, longest, [&](Cell cell) {
        const double way = ways.to(centre_of(cell));
        if (way < longest) viewpoints_.emplace_back(way, centre_of(cell));
      });
    }
    std::ranges::stable_sort(viewpoints_, {}, &std::pair<double, Vec2>::first);
  }

  double at(Vec2 place) const {
    for (const auto& [way, eye] : viewpoints_) {
      if (distance(eye, place) > range_) continue;
      const Vec2 across = perpendicular(unit_or(place - eye)) * agent_radius;
      for (const Vec2 point : {place, place + across, place - across}) {
        if (agents::is_line_clear(map_, eye, point)) return way;
      }
    }
    return longest;
  }

 private:
  const Map& map_;
  double range_;
  std::vector<std::pair<double, Vec2>> viewpoints_;  ///< With the way to each, nearest first.
};

/// Whether it can expect to be in its fort or its hiding place about when the search begins.
bool will_be_in_place(const Contestant& hider) {
  constexpr double pace = 0.7;   // As a share of its top speed.
  constexpr double slack = 1.5;  // Cells.
  const Player& player = hider.player;
  const double reach = pace * hider.c.params.hider_speed * seconds_left(hider.c.params, hider.state) + slack;
  const auto is_near = [&](Vec2 place) { return distance(hider.position(), place) < reach; };
  if (player.job.kind == Job::Kind::close && player.legs.held != none)
    return is_near(player.job.piece.approach()) || is_near(player.job.piece.inside());
  const Works& works = hider.state.works;
  return (works.has_fort() && works.fort.contains(hider.position())) ||
         (!player.job && is_near(player.target));
}

}  // namespace

bool is_in_sight(const Contestant& hider, double foresight) {
  constexpr double seconds_to_take_cover = 1.2;
  const State& state = hider.state;
  const bool prepares = state.phase == Phase::preparation;
  if (prepares && seconds_left(hider.c.params, state) > seconds_to_take_cover) return false;
  if (prepares && will_be_in_place(hider)) return false;
  return std::ranges::any_of(state.side(Kind::seeker), [&](const Player* seeker) {
    const double away = distance(state.position_of(seeker->body), hider.position());
    if (away > hider.c.params.range + agent_radius) return false;
    if (prepares) return all_round(hider, *seeker, 0).sees_body(hider.position(), agent_radius);
    if (vision_of(Scene::ConstContext::of(hider.c), seeker->body).sees_body(hider.position(), agent_radius))
      return true;
    return foresight > 0 && away < wary_distance &&
           all_round(hider, *seeker, foresight).sees_body(hider.position(), agent_radius);
  });
}

std::vector<Vec2> way_into_cover(const Contestant& hider) {
  const Danger danger(hider);
  const Lattice lattice(hider);
  std::vector<double> costs(Lattice::count, no_way);
  std::vector<double> arrivals(Lattice::count);  // Seconds from now.
  std::vector<std::optional<bool>> frees(Lattice::count);
  const double speed = std::max(hider.c.params.hider_speed, 1e-3);
  std::vector<int> came_from(Lattice::count, none);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  const auto reach = [&](int node, int from, Vec2 from_place, double so_far) {
    if (node == none) return;
    if (!frees[node]) frees[node] = lattice.is_free(node);
    const double stride = std::max(distance(from_place, lattice.place_of(node)), 0.01);
    if (frees[node] != true || so_far >= costs[node]) return;
    const double arrival = (from == none ? 0 : arrivals[from]) + stride / speed;
    const double cost = so_far + danger.to_pass(lattice.place_of(node), arrival) * stride;
    if (cost >= costs[node]) return;
    arrivals[node] = arrival;
    costs[node] = cost;
    came_from[node] = from;
    open.emplace(cost, node);
  };
  constexpr int middle = Lattice::count / 2;
  reach(middle, none, hider.position(), 0);
  for (const Cell step : directions) reach(Lattice::beside(middle, step), none, hider.position(), 0);

  // A hider that is under way keeps to its goal unless another is clearly better.
  constexpr double reluctance = 1.5;
  const std::vector<Vec2>& old_way = hider.player.waypoints;
  int best = none;
  double lowest = danger.to_stay(hider.position(), 0) - (old_way.empty() ? reluctance : 0);
  while (!open.empty() && open.top().first < lowest + reluctance) {
    const auto [cost, node] = open.top();
    open.pop();
    if (cost > costs[node]) continue;
    const Vec2 place = lattice.place_of(node);
    const double total = cost + danger.to_stay(place, arrivals[node]) -
                         (!old_way.empty() && place == old_way.back() ? reluctance : 0);
    if (total < lowest) {
      lowest = total;
      best = node;
    }
    for (const Cell step : directions) reach(Lattice::beside(node, step), node, place, cost);
  }
  std::vector<Vec2> way;
  for (int node = best; node != none; node = came_from[node]) way.push_back(lattice.place_of(node));
  std::ranges::reverse(way);
  return way;
}

Vec2 least_visible_place(const Contestant& hider) {
  constexpr double nearest_limit = 6;
  constexpr double farthest_limit = 16;
  constexpr double pace = 0.8;
  // As factors on the cells that see it. Seekers look in corners first, and there is no way out of one.
  constexpr double in_a_corner = 2;
  constexpr double by_another_agent = 3;
  constexpr double for_each_cell_of_head_start = 100;  // In cells that see it.
  const State& state = hider.state;
  const double walk = seconds_left(hider.c.params, state) * pace * hider.c.params.hider_speed;
  const double farthest = std::clamp(walk, nearest_limit, farthest_limit);
  const Arena::Distances ways =
      hider.arena.distances(hider.position(), walking_clearance, state.tool_boxes());
  const HeadStart head_start(hider);
  Vec2 best = hider.position();
  double lowest = no_way * no_way;
  hider.arena.around(hider.position(), farthest, [&](Cell cell) {
    const Vec2 place = centre_of(cell);
    const double way = ways.to(place, 0);
    if (way > farthest) return;
    const auto is_near = [&](const Player& other) {
      const Vec2 its_place =
          state.kinds[other.body] == Kind::hider ? other.target : state.position_of(other.body);
      return &other != &hider.player && distance(its_place, place) < wary_distance;
    };
    double cost = hider.arena.sight.count(cell) + way;
    if (is_corner(hider.arena.map, cell)) cost *= in_a_corner;
    if (std::ranges::any_of(state.players, is_near)) cost *= by_another_agent;
    if (cost >= lowest) return;
    cost += for_each_cell_of_head_start * (HeadStart::longest - head_start.at(place));
    if (cost >= lowest) return;
    lowest = cost;
    best = place;
  });
  return best;
}

}  // namespace sandpit::scenes::hide_and_seek
