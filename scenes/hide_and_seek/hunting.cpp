#include "scenes/hide_and_seek/hunting.hpp"

#include "sandpit/core/math/elementary.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

Arena::Distances ways_of(Contestant& seeker) {
  return seeker.arena.distances(seeker.position(), walking_clearance, seeker.driver.obstacles());
}

/// To where it could touch the box.
double way_to_touch(const Arena::Distances& ways, const Box& box) {
  const Box grown{box.centre, box.half + Vec2{walking_clearance, walking_clearance}, box.axis};
  double least = no_way;
  for (const Cell side : directions)
    least = std::min(least, ways.to(grown.to_world({side.x * grown.half.x, side.y * grown.half.y})));
  return least;
}

/// In cells of walking.
double cost_of_crowding(const Contestant& seeker, Vec2 place) {
  constexpr double own_ground = 9;
  constexpr double for_each_cell_within = 4;
  double cost = 0;
  for (const Player* mate : seeker.state.side(Kind::seeker)) {
    if (mate != &seeker.player)
      cost += for_each_cell_within * std::max(own_ground - distance(mate->target, place), 0.0);
  }
  return cost;
}

std::optional<Vec2> best_unseen(Contestant& seeker) {
  constexpr double for_a_landmark = 1e4;
  constexpr double for_any_cell = 2e4;
  constexpr double for_a_barrier = 15;
  const Search& search = seeker.state.search;
  const Arena::Distances ways = ways_of(seeker);
  const Arena::Distances without_tools = seeker.arena.distances(seeker.position(), walking_clearance, {});
  std::optional<Vec2> best;
  double lowest = no_way;
  const auto consider = [&](Cell cell, double cost) {
    const Vec2 place = centre_of(cell);
    const double away = distance(place, seeker.position());
    if (search.searched.at(cell) > 0 || cost + away >= lowest) return;
    if (!without_tools.reaches(place) && !without_tools.leads_beyond) return;
    cost += (ways.reaches(place) ? ways.to(place) : for_a_barrier + away) + cost_of_crowding(seeker, place);
    if (cost >= lowest) return;
    lowest = cost;
    best = place;
  };
  for (const Cell cell : seeker.arena.landmarks) consider(cell, for_a_landmark);
  seeker.arena.around(seeker.position(), 2 * largest_arena, [&](Cell cell) {
    consider(cell, search.suspicion.at(cell) >= worth_a_look ? 0 : for_any_cell);
  });
  return best;
}

/// The last box that the line from the seeker to the place runs into.
std::optional<Box> box_before(const Contestant& seeker, Vec2 place) {
  std::vector<Box> boxes = seeker.driver.obstacles();
  boxes.insert(boxes.end(), seeker.arena.walls.begin(), seeker.arena.walls.end());
  std::optional<Box> last;
  double farthest = -1;
  for (const Box& box : boxes) {
    const double share = box.hit(seeker.position(), place).value_or(-1);
    if (share <= farthest) continue;
    farthest = share;
    last = box;
  }
  return last;
}

}  // namespace

std::optional<Vec2> choose_target(Contestant& seeker) {
  // Going back to what was put off again and again would never find a hider that has slipped past.
  constexpr int rounds_between_fresh_starts = 4;
  Search& search = seeker.state.search;
  if (const auto target = best_unseen(seeker)) return target;
  ++search.rounds;
  std::vector<float>& searched = search.searched.values;
  std::ranges::replace(searched, Search::put_off, 0.0F);
  const auto target = best_unseen(seeker);
  if (target && search.rounds % rounds_between_fresh_starts != 0) return target;
  std::ranges::fill(searched, 0.0F);
  return best_unseen(seeker);
}

void put_off(Contestant& seeker, Vec2 place, double radius) {
  Search& search = seeker.state.search;
  const Arena::Distances ways = ways_of(seeker);
  seeker.arena.around(place, radius, [&](Cell cell) {
    if (cell != cell_at(place) && ways.reaches(centre_of(cell))) return;
    search.searched[cell] = std::max(search.searched[cell], Search::put_off);
    search.suspicion[cell] = 0;
  });
}

bool is_likely(const Contestant& seeker, Vec2 place) {
  constexpr sim::Tick fresh_for = 10 * sim::ticks_per_second;
  constexpr double near = 7;
  const Search& search = seeker.state.search;
  const bool has_clue = search.clue_tick >= 0 && seeker.c.tick - search.clue_tick < fresh_for;
  return search.rounds > 0 || (has_clue && distance(search.clue, place) < near);
}

int barrier_before(Contestant& seeker, Vec2 place) {
  // In cells of walking.
  constexpr double farthest = 14;
  constexpr double if_locked = 25;
  constexpr double if_taken = 50;
  constexpr double if_not_enough = 100;
  constexpr double for_a_second_of_prying = -3;
  const State& state = seeker.state;
  const Arena::Distances ways = ways_of(seeker);
  if (ways.reaches(place)) return none;
  const Arena::Distances from_within =
      seeker.arena.distances(place, walking_clearance, seeker.driver.obstacles());
  int best = none;
  double lowest = no_way;
  for (const int tool : state.known_tools()) {
    const Box box = state.known_box(tool);
    double cost = way_to_touch(ways, box);
    if (cost >= no_way || box.distance_to(place) > farthest) continue;
    const bool opens_a_way =
        seeker.arena.route(seeker.position(), place, walking_clearance, state.known_boxes(tool)).arrives;
    // Of two tools in one doorway, neither is enough by itself.
    constexpr double two_deep = 1.6;
    const Box with_another{box.centre, box.half + Vec2{two_deep, two_deep}, box.axis};
    const bool is_at_it =
        std::min(way_to_touch(from_within, box), way_to_touch(from_within, with_another)) < no_way;
    if (!opens_a_way && !is_at_it) continue;
    if (!opens_a_way) cost += if_not_enough + box.distance_to(place);
    if (state.search.tools[tool].locked) cost += if_locked;
    if (state.is_claimed(tool, seeker.player)) cost += if_taken;
    cost += for_a_second_of_prying * state.fastenings[tool].pried;
    if (cost >= lowest) continue;
    lowest = cost;
    best = tool;
  }
  return best;
}

int nearest_ramp(Contestant& seeker, bool is_locked, int barrier) {
  const State& state = seeker.state;
  const Arena::Distances ways = ways_of(seeker);
  int best = none;
  double nearest = no_way;
  for (const int tool : state.known_tools()) {
    if (tool == barrier || state.kinds[tool] != Kind::ramp || state.search.tools[tool].locked != is_locked)
      continue;
    const double way = way_to_touch(ways, state.known_box(tool));
    if (way >= nearest || state.is_claimed(tool, seeker.player)) continue;
    nearest = way;
    best = tool;
  }
  return best;
}

std::optional<Piece> side_to_climb(Contestant& seeker, int tool) {
  const Box box = seeker.state.known_box(tool);
  const Arena::Distances ways = ways_of(seeker);
  std::vector<Vec2> normals{perpendicular(box.axis), -perpendicular(box.axis)};
  if (box.half.x == box.half.y) normals.insert(normals.end(), {box.axis, -box.axis});
  std::optional<Piece> best;
  for (const Vec2 normal : normals) {
    const Piece side{.face = box.centre + normal * box.reach(normal), .outward = normal};
    constexpr double ramp_and_climber = 1.9;
    const Vec2 beyond = box.centre - normal * (box.reach(normal) + 1);
    const bool leads_over = seeker.arena.map.is_open(cell_at(beyond)) && !ways.reaches(beyond);
    if (ways.reaches(side.face + normal * ramp_and_climber) && (!best || leads_over)) best = side;
  }
  return best;
}

std::vector<Vec2> way_round(Contestant& seeker, Vec2 place) {
  constexpr double longest_half = 2.6;
  constexpr double berth = 1.1;
  constexpr double just_behind = 2.5;
  constexpr int count = 24;
  const auto obstacle = box_before(seeker, place);
  if (!obstacle || std::max(obstacle->half.x, obstacle->half.y) > longest_half ||
      obstacle->distance_to(place) > just_behind)
    return {};
  std::vector<Vec2> ring;
  for (int i = 0; i < count; ++i) {
    const Vec2 far_point =
        obstacle->centre + math::direction(2 * math::pi * i / count) * (longest_half + 2 * berth);
    const Vec2 edge = obstacle->closest_to(far_point);
    ring.push_back(edge + unit_or(far_point - edge) * berth);
  }
  const auto nearest_to = [&ring](Vec2 point) {
    return static_cast<int>(
        std::ranges::min_element(ring, {}, [point](Vec2 on) { return distance(on, point); }) - ring.begin());
  };
  const Arena::Distances ways = ways_of(seeker);
  const int first = nearest_to(seeker.position());
  const int last = nearest_to(place);
  std::vector<Vec2> best;
  for (const int turn : {1, count - 1}) {
    std::vector<Vec2> way{ring[first]};
    for (int i = first; i != last;) {
      i = (i + turn) % count;
      way.push_back(ring[i]);
    }
    const bool is_open = std::ranges::all_of(way, [&ways](Vec2 point) { return ways.to(point, 0) < no_way; });
    if (is_open && (best.empty() || way.size() < best.size())) best = way;
  }
  return best;
}

}  // namespace sandpit::scenes::hide_and_seek
