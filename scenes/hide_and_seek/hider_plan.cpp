#include <algorithm>

#include "sandpit/core/terrain/sight.hpp"
#include "scenes/hide_and_seek/driver.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

// Seconds, on top of the walking.
constexpr double time_to_grab = 0.7;
constexpr double time_to_seat = 1.6;
/// A bare corner hides nothing from a ramp, so a room is worth this much more work.
constexpr double corner_penalty = 8;
/// Of the time left, what a plan may use.
constexpr double safe_share = 0.92;

struct Estimate {
  std::vector<Hider::Job> jobs;
  double seconds = 0;
};

class Planner {
 public:
  explicit Planner(Scene::Context c)
      : c_(c), arena_(c.scratch.arena(c.map)), speed_(std::max(0.8 * c.params.hider_speed, 1e-3)) {
    const State& state = c.state;
    for (int i = first_tool; i < std::ssize(state.bodies); ++i) {
      const Body& tool = state.bodies[i];
      if (!tool.present || tool.locked || std::ranges::count(state.hider.spent, i) > 0) continue;
      const std::vector<Box> others = tool_boxes(state, i);
      Reach& reach = tools_[i];
      reach.walking = arena_.distances(tool.shape.centre, walking_clearance, others);
      reach.hauling = hauling_clearance(tool) == walking_clearance
                          ? reach.walking
                          : arena_.distances(tool.shape.centre, hauling_clearance(tool), others);
    }
  }

  /// `from` may be the middle of a ramp. Takes the cheapest gap and tool again and again. Of two tools that
  /// would do, the smaller is cheaper.
  Estimate estimate(const Fort& fort, Vec2 from) const {
    Estimate plan;
    for (std::vector<Gap> gaps = fort.gaps; !gaps.empty();) {
      double best = no_way;
      std::pair<std::size_t, int> choice;
      for (std::size_t g = 0; g < gaps.size(); ++g) {
        for (const auto& [tool, reach] : tools_) {
          const Vec2 half = c_.state.bodies[tool].shape.half;
          if (c_.state.kinds[tool] == Kind::ramp || !gaps[g].is_closed_by(half) ||
              std::ranges::count(plan.jobs, tool, &Hider::Job::tool) > 0)
            continue;
          const double way =
              reach.walking.to(from, 3) + 1.25 * reach.hauling.to(gaps[g].approach()) + 2 * half.x;
          if (way >= best || !has_room(gaps[g].seat(half), tool)) continue;
          best = way;
          choice = {g, tool};
        }
      }
      if (best >= no_way) return {{}, no_way};
      plan.seconds += best / speed_ + time_to_grab + time_to_seat;
      plan.jobs.push_back({gaps[choice.first], choice.second});
      from = gaps[choice.first].inside();
      gaps.erase(gaps.begin() + static_cast<std::ptrdiff_t>(choice.first));
    }
    return plan;
  }

  /// The cheapest that can be finished in `seconds`, or null.
  const Fort* best_fort(Vec2 from, double seconds, bool needs_room) const {
    const Fort* best = nullptr;
    double lowest = no_way;
    const Body& seeker = c_.state.bodies[seeker_body];
    for (const Fort& fort : arena_.forts) {
      if (needs_room && fort.gaps[0].width == 0) continue;
      if (distance(fort.hiding_place, from) > seconds * speed_ ||
          std::ranges::count(c_.state.hider.given_up, fort.hiding_place) > 0)
        continue;
      const auto is_by_seeker = [&seeker](Cell cell) {
        return seeker.present && distance(centre_of(cell), seeker.shape.centre) < 2;
      };
      const double needed =
          std::ranges::any_of(fort.cells, is_by_seeker) ? no_way : estimate(fort, from).seconds;
      const double cost = needed + (fort.gaps[0].width > 0 ? 0 : corner_penalty);
      if (needed > seconds || cost >= lowest) continue;
      lowest = cost;
      best = &fort;
    }
    return best;
  }

  /// The nearest ramp that it can deal with and still build a fort, or -1.
  int ramp_to_secure(Vec2 from, double seconds) const {
    int best = -1;
    double nearest = no_way;
    for (const auto& [tool, reach] : tools_) {
      const double way = reach.walking.to(from);
      if (c_.state.kinds[tool] != Kind::ramp || way >= nearest) continue;
      const double left = seconds - way / speed_ - time_to_grab;
      // Without a lock it must drag the ramp inside, which takes about as long as a gap, and needs a room.
      const bool drags = !c_.params.hider_locks;
      if (best_fort(c_.state.bodies[tool].shape.centre, drags ? left / 2 : left, drags) == nullptr) continue;
      nearest = way;
      best = tool;
    }
    return best;
  }

 private:
  struct Reach {
    Arena::Distances walking;
    Arena::Distances hauling;
  };

  bool has_room(const Box& seat, int tool) const {
    const auto touches = [&seat](double margin) {
      return [&seat, margin](const Box& other) { return seat.separation(other) < margin; };
    };
    return std::ranges::none_of(arena_.walls, touches(-0.01)) &&
           std::ranges::none_of(tool_boxes(c_.state, tool), touches(0.5));
  }

  Scene::Context c_;
  Arena& arena_;
  double speed_;
  std::map<int, Reach> tools_;
};

Vec2 least_visible_spot(Scene::Context c, double seconds) {
  Arena& arena = c.scratch.arena(c.map);
  const Vec2 here = c.state.bodies[hider_body].shape.centre;
  const Arena::Distances ways = arena.distances(here, walking_clearance, tool_boxes(c.state));
  const terrain::Sight sight(arena.map);
  const double farthest = std::clamp(seconds * 0.8 * c.params.hider_speed, 6.0, 40.0);
  Vec2 best = here;
  int fewest = std::numeric_limits<int>::max();
  for (Cell cell; cell.y < arena.map.height(); ++cell.y) {
    for (cell.x = 0; cell.x < arena.map.width(); ++cell.x) {
      if (!arena.map.is_open(cell) || ways.to(centre_of(cell)) > farthest || sight.count(cell) >= fewest)
        continue;
      fewest = sight.count(cell);
      best = centre_of(cell);
    }
  }
  return best;
}

}  // namespace

void plan_hider(Scene::Context c) {
  Hider& hider = c.state.hider;
  const Vec2 here = c.state.bodies[hider_body].shape.centre;
  const double left = c.state.phase == Phase::preparation
                          ? c.params.preparation_time - c.state.phase_ticks * sim::tick_seconds
                          : 0;
  hider.jobs.clear();
  hider.has_fort = false;
  hider.task = Hider::Task::hide;
  if (c.params.hider_builds && left > 0) {
    const Planner planner(c);
    hider.ramp = planner.ramp_to_secure(here, left * safe_share);
    const Vec2 from = hider.ramp >= 0 ? c.state.bodies[hider.ramp].shape.centre : here;
    // A fort that is a little late is still better than none.
    const Fort* fort = planner.best_fort(from, left * safe_share, hider.ramp >= 0 && !c.params.hider_locks);
    if (fort == nullptr) fort = planner.best_fort(from, left + 3, false);
    if (fort != nullptr) {
      hider.jobs = planner.estimate(*fort, from).jobs;
      hider.has_fort = true;
      hider.hiding_place = fort->hiding_place;
      hider.stash = centre_of(std::ranges::max(
          fort->cells, {}, [fort](Cell cell) { return distance(centre_of(cell), fort->gaps[0].centre); }));
      hider.task = hider.ramp >= 0 ? Hider::Task::secure_ramp : Hider::Task::fetch;
      return;
    }
  }
  hider.hiding_place = least_visible_spot(c, left);
}

}  // namespace sandpit::scenes::hide_and_seek
