#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/driver.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

using Progress = Driver::Progress;

constexpr int ticks_per_look = 6;
constexpr float worth_a_look = 0.3F;
constexpr int most_ticks_a_task = 900;
constexpr int ticks_on_top = 150;
/// In `searched`: seen, or given up on because there is no way to see it.
constexpr float seen = 1;
constexpr float dismissed = 0.5F;

class SeekerTurn {
 public:
  SeekerTurn(Scene::Context c, const physics::Vision& vision)
      : c_(c),
        seeker_(c.state.seeker),
        arena_(c.scratch.arena(c.map)),
        vision_(vision),
        driver_(c, seeker_body, seeker_.legs, [this](int except) { return known_boxes(except); }) {}

  void run(const Clues& clues) {
    if (c_.state.phase_ticks % ticks_per_look == 1) look();
    if (clues.cue) suspect(*clues.cue, c_.params.sense_noise + 1, 0.25F);
    if (clues.glimpse) {
      seeker_.target = *clues.glimpse;
      driver_.face(*clues.glimpse);
      if (seeker_.task < Seeker::Task::climb) begin(Seeker::Task::pursue);
    }
    ++seeker_.task_ticks;
    act(clues.glimpse.has_value());
    if (driver_.finish() || seeker_.task_ticks > most_ticks_a_task) give_up();
  }

 private:
  Box known(int tool) const {
    return {seeker_.tools[tool].centre, c_.state.bodies[tool].shape.half, seeker_.tools[tool].axis};
  }

  std::vector<Box> known_boxes(int except) const {
    std::vector<Box> boxes;
    for (int i = first_tool; i < std::ssize(seeker_.tools); ++i) {
      if (seeker_.tools[i].present && i != except) boxes.push_back(known(i));
    }
    return boxes;
  }

  template <class Visit>
  void around(Vec2 centre, double radius, Visit visit) const {
    const CellBox box = sim::visible_cells({.visible = Bounds{centre, centre}.grown(radius)}, arena_.map);
    for (Cell cell = box.min; cell.y < box.end.y; ++cell.y) {
      for (cell.x = box.min.x; cell.x < box.end.x; ++cell.x) {
        if (distance(centre_of(cell), centre) <= radius && arena_.map.is_open(cell)) visit(cell);
      }
    }
  }

  void suspect(Vec2 centre, double radius, float amount) {
    around(centre, radius, [&](Cell cell) {
      if (seeker_.searched[cell] == 0)
        seeker_.suspicion[cell] = std::min(seeker_.suspicion[cell] + amount, 1.0F);
    });
  }

  void note_tool(int tool) {
    const Body& body = c_.state.bodies[tool];
    Seeker::Memory& memory = seeker_.tools[tool];
    const bool is_own_doing = tool == seeker_.legs.held || length(body.velocity) > 0;
    if (body.present && !is_own_doing && distance(memory.centre, body.shape.centre) > 1)
      suspect(body.shape.centre, 3, 0.6F);
    memory = {body.shape.centre, body.shape.axis, body.present, memory.locked};
  }

  void look() {
    for (int tool = first_tool; tool < std::ssize(seeker_.tools); ++tool) {
      const Box& shape = c_.state.bodies[tool].shape;
      const Vec2 edge = shape.closest_to(vision_.eye());
      const bool in_view =
          shape.distance_to(vision_.eye()) < 1 || vision_.sees(edge + unit_or(vision_.eye() - edge) * 0.05);
      if (in_view && c_.state.bodies[tool].present) note_tool(tool);
      if (!in_view && seeker_.tools[tool].present && vision_.sees(seeker_.tools[tool].centre))
        seeker_.tools[tool].present = false;
    }
    const std::vector<Box> tools = known_boxes(-1);
    around(vision_.eye(), c_.params.range, [&](Cell cell) {
      if (seeker_.searched[cell] == seen) return;
      const Vec2 centre = centre_of(cell);
      const auto covers = [centre](const Box& tool) {
        return tool.distance_to(centre) < 0.1;
      };  // Nobody fits there.
      if (!vision_.sees(centre) && distance(centre, vision_.eye()) > 0.5 &&
          std::ranges::none_of(tools, covers))
        return;
      seeker_.searched[cell] = seen;
      seeker_.suspicion[cell] = 0;
    });
  }

  void begin(Seeker::Task task) {
    seeker_.task = task;
    seeker_.task_ticks = 0;
    if (task != Seeker::Task::shove && task != Seeker::Task::haul_ramp && task != Seeker::Task::seat_ramp &&
        seeker_.legs.held >= 0)
      driver_.release();
    c_.state.bodies[seeker_body].climbs = task >= Seeker::Task::climb;
    seeker_.on_top = task == Seeker::Task::look_over || task == Seeker::Task::vault;
  }

  void dismiss(Vec2 centre, double radius) {
    around(centre, radius, [&](Cell cell) {
      seeker_.searched[cell] = std::max(seeker_.searched[cell], dismissed);
      seeker_.suspicion[cell] = 0;
    });
  }

  void give_up() {
    dismiss(seeker_.target, seeker_.task >= Seeker::Task::try_tool ? 4 : 0.8);
    begin(seeker_.task >= Seeker::Task::climb && seeker_.task != Seeker::Task::descend
              ? Seeker::Task::descend
              : Seeker::Task::choose);
  }

  /// Suspicion first; then corners and central points; then whatever it has not seen. Among equals, the
  /// nearest.
  void choose() {
    const Arena::Distances ways = arena_.distances(driver_.position(), walking_clearance, known_boxes(-1));
    double best = std::numeric_limits<double>::max();
    const auto consider = [&](Cell cell, Seeker::Task task, double rank) {
      const double way = ways.to(centre_of(cell));
      rank += way < no_way ? way : 15 + distance(centre_of(cell), driver_.position());
      if (seeker_.searched[cell] > 0 || rank >= best) return;
      best = rank;
      seeker_.target = centre_of(cell);
      begin(task);
    };
    for (const Cell cell : arena_.landmarks) consider(cell, Seeker::Task::visit, 1e4);
    around(driver_.position(), 2 * largest_arena, [&](Cell cell) {
      const bool suspicious = seeker_.suspicion[cell] >= worth_a_look;
      consider(cell, suspicious ? Seeker::Task::investigate : Seeker::Task::sweep, suspicious ? 0 : 2e4);
    });
    // With everything seen, the hider must have slipped past: it starts again.
    if (seeker_.task == Seeker::Task::choose) std::ranges::fill(seeker_.searched.values, 0.0F);
  }

  /// The nearest of the tools that pass `wanted`, within `reach` of a place; or -1.
  template <class Wanted>
  int nearest_tool(Vec2 place, double reach, Wanted wanted) const {
    int best = -1;
    for (int tool = first_tool; tool < std::ssize(seeker_.tools); ++tool) {
      if (!seeker_.tools[tool].present || !wanted(tool) || known(tool).distance_to(place) >= reach) continue;
      reach = known(tool).distance_to(place);
      best = tool;
    }
    return best;
  }

  void go_and_look() {
    if (seeker_.searched.at(cell_at(seeker_.target)) > 0) return begin(Seeker::Task::choose);
    const Progress progress = driver_.go_to(seeker_.target, 0.45);
    if (distance(driver_.position(), seeker_.target) < 2.5) driver_.face(seeker_.target);
    if (progress == Progress::arrived) give_up();
    if (seeker_.legs.arrives) return;
    // There is no way round, so some tool shuts it off: the nearest whose removal opens a way.
    seeker_.barrier = nearest_tool(seeker_.target, 12, [this](int tool) {
      return arena_.route(driver_.position(), seeker_.target, walking_clearance, known_boxes(tool)).arrives;
    });
    if (seeker_.barrier < 0) return give_up();
    begin(Seeker::Task::try_tool);
  }

  void try_tool() {
    const int barrier = seeker_.barrier;
    const Box box = known(barrier);
    const Progress progress = driver_.go_to_tool(box);
    if (progress == Progress::going) return;
    if (progress == Progress::blocked) return give_up();
    const Vec2 side = box.to_local(driver_.position());
    const bool by_end = box.half.x == box.half.y && std::abs(side.x) > std::abs(side.y);
    seeker_.outward =
        by_end ? box.axis * (side.x < 0 ? -1 : 1) : perpendicular(box.axis) * (side.y < 0 ? -1 : 1);
    seeker_.tools[barrier].locked = c_.state.bodies[barrier].locked;
    if (seeker_.tools[barrier].locked) return next_ramp();
    driver_.grab(barrier);
    begin(Seeker::Task::shove);
  }

  void next_ramp() {
    const int ramp = nearest_tool(driver_.position(), no_way, [this](int tool) {
      return c_.state.kinds[tool] == Kind::ramp && !seeker_.tools[tool].locked;
    });
    if (ramp < 0) return give_up();
    seeker_.ramp = ramp;
    begin(Seeker::Task::fetch_ramp);
  }

  void shove() {
    const Box& tool = c_.state.bodies[seeker_.barrier].shape;
    driver_.step_to(tool.centre + seeker_.outward * (tool.reach(seeker_.outward) + 1));
    driver_.work_tool({tool.centre + seeker_.outward * 0.25, tool.half, seeker_.outward});
    driver_.face(tool.centre);
    if (seeker_.task_ticks > 75) begin(Seeker::Task::choose);
  }

  void fetch_ramp() {
    const Progress progress = driver_.go_to_tool(known(seeker_.ramp));
    if (progress == Progress::going && seeker_.tools[seeker_.ramp].present) return;
    const Body& ramp = c_.state.bodies[seeker_.ramp];
    if (progress != Progress::arrived || ramp.locked || !ramp.present ||
        ramp.shape.distance_to(driver_.position()) > 1) {
      seeker_.tools[seeker_.ramp].locked = true;
      return next_ramp();
    }
    driver_.grab(seeker_.ramp);
    begin(Seeker::Task::haul_ramp);
  }

  Box ramp_seat() const {
    const Box barrier = known(seeker_.barrier);
    const Vec2 half = c_.state.bodies[seeker_.ramp].shape.half;
    return {barrier.centre + seeker_.outward * (barrier.reach(seeker_.outward) + half.x + 0.05), half,
            seeker_.outward};
  }

  void bring_ramp() {
    const Box seat = ramp_seat();
    const Vec2 foot = seat.centre + seeker_.outward * (seat.half.x + agent_radius + 0.3);
    const Box& ramp = c_.state.bodies[seeker_.ramp].shape;
    if (seeker_.task == Seeker::Task::haul_ramp) {
      if (driver_.go_to(foot, 0.4) != Progress::going) begin(Seeker::Task::seat_ramp);
    } else {
      driver_.step_to(foot);
      driver_.face(ramp.centre);
      const bool seated = driver_.work_tool(seat) || seeker_.task_ticks > 180;
      if (!seated) return;
      if (ramp.separation(c_.state.bodies[seeker_.barrier].shape) > 0.4) return give_up();
      begin(Seeker::Task::climb);
    }
  }

  void climb(bool glimpsing) {
    const Box& ramp = c_.state.bodies[seeker_.ramp].shape;
    const Box barrier = known(seeker_.barrier);
    if (seeker_.task == Seeker::Task::vault) {
      driver_.step_to(barrier.centre - seeker_.outward * (barrier.reach(seeker_.outward) + 1));
      const bool is_past = dot(driver_.position() - barrier.centre, seeker_.outward) < 0 &&
                           barrier.distance_to(driver_.position()) > agent_radius;
      if (is_past) begin(Seeker::Task::choose);
    } else if (seeker_.task == Seeker::Task::descend) {
      driver_.step_to(ramp.centre + seeker_.outward * 1.5);
      if (ramp.distance_to(driver_.position()) > agent_radius) begin(Seeker::Task::choose);
    } else {
      const Vec2 top = ramp.centre - seeker_.outward * (ramp.reach(seeker_.outward) - agent_radius);
      driver_.step_to(top);
      if (!glimpsing)
        driver_.face(top -
                     rotated(seeker_.outward, math::direction(math::direction(seeker_.task_ticks * 0.04).y)));
      if (seeker_.task == Seeker::Task::climb && distance(driver_.position(), top) < 0.15)
        begin(Seeker::Task::look_over);
      if (seeker_.task != Seeker::Task::look_over || seeker_.task_ticks < ticks_on_top || glimpsing) return;
      // A doorway shows only part of a room.
      begin(seeker_.searched.at(cell_at(seeker_.target)) == 0 ? Seeker::Task::vault : Seeker::Task::descend);
    }
  }

  /// To where it last saw the hider; what lies round there then has to be searched again.
  void pursue(bool glimpsing) {
    const Progress progress = driver_.go_to(seeker_.target, glimpsing ? 1.2 : 0.5);
    if (glimpsing || (progress == Progress::going && seeker_.task_ticks < 240)) return;
    around(seeker_.target, 4, [this](Cell cell) { seeker_.searched[cell] = 0; });
    suspect(seeker_.target, 4, 1);
    look();
    begin(Seeker::Task::choose);
  }

  void act(bool glimpsing) {
    switch (seeker_.task) {
      case Seeker::Task::choose: return choose();
      case Seeker::Task::visit:
      case Seeker::Task::sweep:
      case Seeker::Task::investigate: return go_and_look();
      case Seeker::Task::pursue: return pursue(glimpsing);
      case Seeker::Task::try_tool: return try_tool();
      case Seeker::Task::shove: return shove();
      case Seeker::Task::fetch_ramp: return fetch_ramp();
      case Seeker::Task::haul_ramp:
      case Seeker::Task::seat_ramp: return bring_ramp();
      default: return climb(glimpsing);
    }
  }

  Scene::Context c_;
  Seeker& seeker_;
  Arena& arena_;
  const physics::Vision& vision_;
  Driver driver_;
};

}  // namespace

void think_seeker(Scene::Context c, const physics::Vision& vision, const Clues& clues) {
  SeekerTurn(c, vision).run(clues);
}

}  // namespace sandpit::scenes::hide_and_seek
