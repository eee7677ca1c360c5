#include "scenes/hide_and_seek/hide_and_seek.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

using sim::Hue;
using Context = Scene::ConstContext;

std::string tool_name(const State& state, int tool) {
  return lower_case(title_of(kind_names[static_cast<int>(state.kinds[tool])]));
}

std::string hider_activity(const State& state) {
  if (state.phase == Phase::over) return state.spotted_tick >= 0 ? "Spotted." : "Never spotted.";
  const Hider& hider = state.hider;
  const std::string tool = hider.jobs.empty() ? "" : tool_name(state, hider.jobs[0].tool);
  const std::string gap = hider.jobs.empty() || hider.jobs[0].gap.width == 0
                              ? "an open corner"
                              : cat("a gap ", hider.jobs[0].gap.width, " wide");
  switch (hider.task) {
    case Hider::Task::plan: return "Working out which fort is cheapest in the time left.";
    case Hider::Task::secure_ramp:
      return "Going for a ramp first: there is time, and the seeker could see over the fort from it.";
    case Hider::Task::stash_ramp: return "Dragging a ramp into the fort, since it cannot lock it.";
    case Hider::Task::fetch: return cat("Fetching the ", tool, ": it is the handiest that closes ", gap, ".");
    case Hider::Task::haul: return cat("Dragging the ", tool, " to ", gap, ".");
    case Hider::Task::seat: return cat("Backing in, and pulling the ", tool, " shut behind it.");
    case Hider::Task::duck: return "Ducking into cover, because it was glimpsed.";
    case Hider::Task::hide: break;
  }
  return hider.has_fort ? "Keeping to the least visible spot of its fort."
                        : "Taking the least visible spot, since it builds no fort.";
}

std::string seeker_activity(const State& state) {
  if (state.phase == Phase::preparation) return "Waiting, blind, until the search begins.";
  if (state.phase == Phase::over)
    return state.spotted_tick >= 0 ? "It kept the hider in sight for long enough." : "Out of time.";
  const std::string barrier = state.seeker.barrier < 0 ? "" : tool_name(state, state.seeker.barrier);
  switch (state.seeker.task) {
    case Seeker::Task::choose: return "Choosing where to look next.";
    case Seeker::Task::visit: return "Checking the nearest corner or central point that it has not seen.";
    case Seeker::Task::sweep: return "Sweeping what it has still not seen.";
    case Seeker::Task::investigate:
      return "Going round to look: a moved tool or a sound has made it suspicious.";
    case Seeker::Task::pursue: return "Closing in on where it glimpsed the hider.";
    case Seeker::Task::try_tool:
      return cat("Trying the ", barrier, " that shuts off a place that it has not seen.");
    case Seeker::Task::shove: return cat("Heaving the ", barrier, " aside, since it is not locked.");
    case Seeker::Task::fetch_ramp: return cat("Fetching a ramp, because the ", barrier, " is locked.");
    case Seeker::Task::haul_ramp:
    case Seeker::Task::seat_ramp: return cat("Bringing the ramp to the ", barrier, ".");
    case Seeker::Task::climb: return "Climbing the ramp.";
    case Seeker::Task::look_over: return cat("Looking over the ", barrier, " from the top of the ramp.");
    case Seeker::Task::vault:
      return cat("Going over the ", barrier, ", because the ramp's top did not show all that is behind it.");
    case Seeker::Task::descend: break;
  }
  return "Coming down, having seen nobody.";
}

void draw_box(sim::Pen& pen, const Box& box, sim::Color color, double stroke = 0) {
  pen.box(box.centre, box.axis * box.half.x, box.half.y, color, stroke);
}

void draw_fields(Context c, sim::Canvas& canvas) {
  const Map& map = c.scratch.arena(c.map).map;
  const auto tint = [&](const char* name, sim::Color color, const std::function<float(Cell)>& value) {
    auto pen = canvas.layer(name);
    pen->field(map, {.ramp = sim::Ramp::tint, .color = color},
               [&](Cell cell) { return map.is_open(cell) ? value(cell) : sim::no_value; });
    if (const auto cell = canvas.cursor_cell()) canvas.readout(name, brief_text(value(*cell)));
  };
  if (canvas.layer("searched"))
    tint("searched", {Hue::blue, 0.3}, [&c](Cell cell) { return c.state.seeker.searched.at(cell); });
  if (canvas.layer("suspicion"))
    tint("suspicion", {Hue::purple, 0.7}, [&c](Cell cell) { return c.state.seeker.suspicion.at(cell); });
  if (!canvas.layer("enclosure") || !c.state.bodies[hider_body].present) return;
  const Arena::Distances ways = enclosure(c);
  const bool shut = ways.to(c.state.bodies[seeker_body].shape.centre) >= no_way;
  tint("enclosure", {Hue::green, 0.16},
       [&](Cell cell) { return shut && ways.to(centre_of(cell)) < no_way ? 1.0F : 0.0F; });
}

void draw_sight(Context c, sim::Canvas& canvas) {
  const State& state = c.state;
  if (state.phase == Phase::preparation || !state.bodies[seeker_body].present) return;
  const physics::Vision vision = seeker_vision(c);
  if (auto pen = canvas.layer("cone")) pen->fan(vision.eye(), vision.rim(), {Hue::yellow, 0.16});
  const Vec2 hider = state.bodies[hider_body].shape.centre;
  if (auto pen = canvas.layer("rays");
      pen && (state.sighting_ticks > 0 || distance(hider, vision.eye()) < c.params.range / 2)) {
    for (const Vec2 point : hider_points(c))
      pen->line(vision.eye(), vision.cast(point),
                vision.sees(point) ? sim::Color(Hue::red) : sim::Color(Hue::grey, 0.35), 1);
  }
  if (auto pen = canvas.layer("meter"); pen && state.sighting_ticks > 0) {
    const double share =
        std::min(state.sighting_ticks / std::max(c.params.spot_time * sim::ticks_per_second, 1.0), 1.0);
    const Vec2 left = hider + Vec2{-0.8, -0.8};
    pen->line(left, left + Vec2{1.6, 0}, Hue::grey, 6);
    pen->line(left, left + Vec2{1.6 * share, 0}, Hue::red, 4);
  }
}

void draw_plans(Context c, sim::Canvas& canvas) {
  const State& state = c.state;
  if (auto pen = canvas.layer("strategy"); pen && state.phase == Phase::preparation) {
    for (const Fort& fort : c.scratch.arena(c.map).forts) {
      for (const Gap& gap : fort.gaps) {
        const Box across = gap.seat({gap.width > 0 ? gap.width / 2 : 1.4, 0});
        pen->line(across.corners()[0], across.corners()[1], Hue::grey, 2);
      }
    }
    for (const Hider::Job& job : state.hider.jobs) {
      const Box& tool = state.bodies[job.tool].shape;
      draw_box(*pen, job.gap.seat(tool.half), Hue::green, 1.5);
      pen->line(tool.centre, job.gap.seat(tool.half).centre, {Hue::green, 0.4}, 1);
    }
  }
  if (auto pen = canvas.layer("paths")) {
    for (const int agent : {hider_body, seeker_body}) {
      std::vector<Vec2> points = agent == hider_body ? state.hider.legs.route : state.seeker.legs.route;
      points.insert(points.begin(), state.bodies[agent].shape.centre);
      pen->polyline(points, {agent == hider_body ? Hue::sky : Hue::red, 0.6});
    }
  }
}

void draw_bodies(const State& state, sim::Canvas& canvas, sim::Pen& pen) {
  for (int i = static_cast<int>(state.bodies.size()) - 1; i >= 0; --i) {
    const Box& shape = state.bodies[i].shape;
    if (!state.bodies[i].present) continue;
    canvas.agent(i, shape.centre, i < first_tool ? agent_radius : 0.6);
    if (i >= first_tool) {
      draw_box(pen, shape, state.kinds[i] == Kind::ramp ? Hue::purple : Hue::orange);
      if (state.kinds[i] == Kind::ramp) pen.triangle(shape.centre, shape.axis * 0.4, 0.2, {Hue::paper, 0.45});
      if (state.bodies[i].locked) draw_box(pen, shape, Hue::ink, 2);
      continue;
    }
    const Hue hue = i == hider_body ? Hue::sky : Hue::red;
    const int held = i == hider_body ? state.hider.legs.held : state.seeker.legs.held;
    if (held >= 0) pen.line(shape.centre, state.bodies[held].shape.closest_to(shape.centre), hue, 3);
    pen.disc(shape.centre,
             canvas.at_least(agent_radius * (i == seeker_body && state.seeker.on_top ? 1.3 : 1), 4), hue);
    const bool blind = i == seeker_body && state.phase == Phase::preparation;
    if (blind) pen.line(shape.to_world({0.13, -0.26}), shape.to_world({0.13, 0.26}), Hue::paper, 3);
    for (const double side : {-0.11, 0.11}) pen.disc(shape.to_world({0.15, side}), 0.06, Hue::paper);
  }
}

void draw_phase(Context c, sim::Canvas& canvas) {
  const State& state = c.state;
  if (state.phase == Phase::over) {
    const std::string spotted =
        cat("Over: the seeker wins, ",
            fixed_text(static_cast<double>(state.spotted_tick) * sim::tick_seconds, 1), " s into the match.");
    canvas.notice(state.spotted_tick >= 0            ? spotted
                  : state.bodies[hider_body].present ? "Over: the hider wins. Time ran out."
                                                     : "Over, with no hider.",
                  sim::Tone::good);
  } else {
    const bool preparing = state.phase == Phase::preparation;
    const double left = (preparing ? c.params.preparation_time : c.params.search_time) -
                        state.phase_ticks * sim::tick_seconds;
    canvas.notice(
        cat(preparing ? "Preparation: " : "Search: ", fixed_text(std::max(left, 0.0), 1), " s left"));
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  draw_fields(c, canvas);
  draw_sight(c, canvas);
  draw_plans(c, canvas);
  if (auto pen = canvas.layer("bodies")) draw_bodies(c.state, canvas, *pen);
  if (auto pen = canvas.layer("forces")) {
    for (const Body& body : c.state.bodies) {
      if (body.present && length(body.force) > 1)
        pen->arrow(body.shape.centre, body.shape.centre + body.force / 20, Hue::green, 2);
    }
  }
  if (auto pen = canvas.layer("contacts")) {
    for (const physics::Contact& contact : c.state.contacts)
      pen->arrow(contact.at, contact.at + contact.normal * 0.6, Hue::yellow);
  }
  draw_phase(c, canvas);
}

void Scene::inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection) {
  const State& state = c.state;
  if (const int tool = view.selected_agent(); tool >= first_tool && tool < std::ssize(state.bodies)) {
    const Body& body = state.bodies[tool];
    inspection.section(title_of(tool_name(state, tool)))
        .row("Mass", fixed_text(body.mass, 2), " kg")
        .row("Locked", body.locked ? "yes" : "no");
  }
  inspection.section("Hider", state.bodies[hider_body].present ? hider_activity(state) : "Not in the arena.")
      .row("Gaps to close", state.hider.jobs.size());
  inspection
      .section("Seeker", state.bodies[seeker_body].present ? seeker_activity(state) : "Not in the arena.")
      .row("Sighting", fixed_text(state.sighting_ticks * sim::tick_seconds * 1000, 0), " of ",
           fixed_text(c.params.spot_time * 1000, 0), " ms");
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  const State& state = c.state;
  const bool is_over = state.phase == Phase::over;
  const auto visit_body = [&](int index, const char* name, std::string_view task) {
    const Body& body = state.bodies[index];
    if (body.present)
      visit(
          {index, name, index, body.shape.centre, is_over ? Vec2() : body.velocity, is_over ? "done" : task});
  };
  visit_body(hider_body, "hider", enum_names(state.hider.task)[static_cast<int>(state.hider.task)]);
  const std::string_view seeker_task = enum_names(state.seeker.task)[static_cast<int>(state.seeker.task)];
  visit_body(seeker_body, "seeker", state.phase == Phase::preparation ? "wait" : seeker_task);
}

}  // namespace sandpit::scenes::hide_and_seek
