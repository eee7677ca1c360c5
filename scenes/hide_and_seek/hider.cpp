#include "scenes/hide_and_seek/driver.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

using Progress = Driver::Progress;

constexpr int ticks_to_react = 12;
constexpr int most_ticks_to_seat = 300;
constexpr int most_failures = 6;

class HiderTurn {
 public:
  explicit HiderTurn(Scene::Context c)
      : c_(c), hider_(c.state.hider), driver_(c, hider_body, hider_.legs, [c](int except) {
          std::vector<Box> boxes = tool_boxes(c.state, except);
          if (c.state.bodies[seeker_body].present) boxes.push_back(c.state.bodies[seeker_body].shape);
          return boxes;
        }) {}

  void run(bool glimpsed) {
    hider_.glimpsed_ticks = glimpsed ? hider_.glimpsed_ticks + 1 : 0;
    if (hider_.glimpsed_ticks % 40 == ticks_to_react) duck();
    ++hider_.task_ticks;
    switch (hider_.task) {
      case Hider::Task::plan: plan_hider(c_); break;
      case Hider::Task::secure_ramp: secure_ramp(); break;
      case Hider::Task::stash_ramp: stash_ramp(); break;
      case Hider::Task::fetch: fetch(); break;
      case Hider::Task::haul: haul(); break;
      case Hider::Task::seat: seat(); break;
      case Hider::Task::hide:
      case Hider::Task::duck: hide(); break;
    }
    // Shuffling to and fro is no headway either.
    const bool drags = hider_.task == Hider::Task::haul || hider_.task == Hider::Task::stash_ramp;
    const double longest_drag =
        (4 + 2.5 * hider_.first_distance / std::max(c_.params.hider_speed, 0.1)) * sim::ticks_per_second;
    if (driver_.finish() || (drags && hider_.task_ticks > longest_drag)) fail();
  }

 private:
  void begin(Hider::Task task) {
    hider_.task = task;
    hider_.task_ticks = 0;
    if (!hider_.jobs.empty())
      hider_.first_distance = distance(
          driver_.position(), task == Hider::Task::haul ? hider_.jobs[0].gap.approach() : hider_.stash);
    if (task != Hider::Task::haul && task != Hider::Task::seat && task != Hider::Task::stash_ramp)
      driver_.release();
  }

  void fail() {
    if (hider_.task == Hider::Task::secure_ramp || hider_.task == Hider::Task::stash_ramp) {
      hider_.spent.push_back(hider_.ramp);
    } else if (hider_.task < Hider::Task::hide && hider_.given_up.size() < most_failures) {
      hider_.given_up.push_back(hider_.hiding_place);
    } else {
      hider_.hiding_place = driver_.position();
      return begin(Hider::Task::hide);
    }
    begin(Hider::Task::plan);
  }

  void secure_ramp() {
    Body& ramp = c_.state.bodies[hider_.ramp];
    const Progress progress = driver_.go_to_tool(ramp.shape);
    if (progress == Progress::going) return;
    if (progress == Progress::arrived && !c_.params.hider_locks) {
      driver_.grab(hider_.ramp);
      return begin(Hider::Task::stash_ramp);
    }
    ramp.locked = progress == Progress::arrived;
    hider_.spent.push_back(hider_.ramp);
    begin(Hider::Task::plan);
  }

  /// It stops short of the corner, or the ramp would pen it in.
  void stash_ramp() {
    if (driver_.go_to(hider_.stash, 1.4) == Progress::going) return;
    hider_.spent.push_back(hider_.ramp);
    begin(hider_.jobs.empty() ? Hider::Task::plan : Hider::Task::fetch);
  }

  void fetch() {
    const int tool = hider_.jobs[0].tool;
    const Progress progress = driver_.go_to_tool(c_.state.bodies[tool].shape);
    if (progress == Progress::blocked) return fail();
    if (progress == Progress::going) return;
    driver_.grab(tool);
    begin(Hider::Task::haul);
  }

  void haul() {
    const Progress progress = driver_.go_to(hider_.jobs[0].gap.approach(), 0.5);
    if (progress == Progress::blocked) fail();
    if (progress == Progress::arrived) begin(Hider::Task::seat);
  }

  /// It backs in through the gap, turns the tool while that is still clear of the wall, and pulls it shut.
  void seat() {
    const Gap gap = hider_.jobs[0].gap;
    Body& tool = c_.state.bodies[hider_.jobs[0].tool];
    const Box seat = gap.seat(tool.shape.half);
    const auto out = [&](Vec2 point) { return dot(point - seat.centre, gap.outward); };
    const double sweep = tool.shape.reach(gap.outward) - seat.half.y;
    const double aside = std::abs(cross(gap.outward, tool.shape.centre - seat.centre));
    const double stand_off = std::max(sweep + std::min(aside, 0.4),
                                      out(driver_.position()) + agent_radius + seat.half.y + sweep + 0.1);
    // It waits in the mouth while the tool is still far out, so as not to lose its grip.
    const bool waits = tool.shape.distance_to(gap.inside()) > 2;
    driver_.step_to(waits ? seat.centre - gap.outward * 0.3 : gap.inside());
    driver_.face(tool.shape.centre);
    driver_.work_tool({seat.centre + gap.outward * (stand_off - 0.03), seat.half, seat.axis});
    if (distance(tool.shape.centre, seat.centre) < 0.12 && sweep < 0.06 && out(driver_.position()) < 0) {
      tool.locked = c_.params.hider_locks;
      hider_.spent.push_back(hider_.jobs[0].tool);
      hider_.jobs.erase(hider_.jobs.begin());
      begin(hider_.jobs.empty() ? Hider::Task::hide : Hider::Task::fetch);
    } else if (hider_.task_ticks > most_ticks_to_seat) {
      fail();
    }
  }

  void hide() {
    if (distance(driver_.position(), hider_.hiding_place) < 0.25) return driver_.stand();
    if (driver_.go_to(hider_.hiding_place, 0.2) != Progress::going) hider_.hiding_place = driver_.position();
  }

  /// To the nearest place where the seeker could see none of it, whichever way the seeker turned.
  void duck() {
    Arena& arena = c_.scratch.arena(c_.map);
    const std::vector<Box> tools = tool_boxes(c_.state);
    const Vec2 eye = c_.state.bodies[seeker_body].shape.centre;
    const physics::Vision all_round(eye, {1, 0}, 360, c_.params.range, arena.walls,
                                    c_.state.seeker.on_top ? std::span<const Box>() : tools);
    const Arena::Distances ways = arena.distances(driver_.position(), walking_clearance, tools);
    double nearest = 8;
    for (int i = 0; i < 21 * 21; ++i) {
      const Vec2 place = driver_.position() + centre_of({i % 21 - 10, i / 21 - 10}) / 2;
      const auto is_seen = [&all_round](Vec2 point) { return all_round.sees(point); };
      const auto is_tight = [place](const Box& box) { return box.distance_to(place) < walking_clearance; };
      if (ways.to(place) >= nearest || std::ranges::any_of(tools, is_tight) ||
          std::ranges::any_of(arena.walls, is_tight))
        continue;
      if (std::ranges::any_of(physics::body_points(eye, place, 2 * agent_radius, 3), is_seen)) continue;
      nearest = ways.to(place);
      hider_.hiding_place = place;
      begin(Hider::Task::duck);
    }
  }

  Scene::Context c_;
  Hider& hider_;
  Driver driver_;
};

}  // namespace

void think_hider(Scene::Context c, bool glimpsed) { HiderTurn(c).run(glimpsed); }

}  // namespace sandpit::scenes::hide_and_seek
