#include "sandpit/core/math/elementary.hpp"
#include "scenes/hide_and_seek/play.hpp"

namespace sandpit::scenes::hide_and_seek {
namespace {

using sim::Hue;
using Context = Scene::ConstContext;

Hue hue_of(const State& state, const Player& player) {
  return state.kinds[player.body] == Kind::hider ? Hue::sky : Hue::red;
}

void draw_box(sim::Pen& pen, const Box& box, sim::Color color, double stroke = 0) {
  pen.box(box.centre, box.axis * box.half.x, box.half.y, color, stroke);
}

/// A ring that is drawn clockwise from the top, for a share from 0 to 1.
void draw_dial(sim::Pen& pen, Vec2 centre, double share, Hue hue) {
  constexpr int steps = 32;
  constexpr double radius = 0.55;
  std::vector<Vec2> arc;
  for (int i = 0; i <= steps; ++i)
    arc.push_back(centre + math::direction(math::pi * (2 * share * i / steps - 0.5)) * radius);
  pen.disc(centre, radius, {Hue::grey, 0.5}, 3);
  pen.polyline(arc, hue, 3);
}

void draw_fields(Context c, sim::Canvas& canvas) {
  const State& state = c.state;
  const Map& map = c.scratch.arena(c.map).map;
  const auto tint = [&](const char* name, sim::Color color, const std::function<float(Cell)>& value) {
    auto pen = canvas.layer(name);
    pen->field(map, {.ramp = sim::Ramp::tint, .color = color},
               [&](Cell cell) { return map.is_open(cell) ? value(cell) : sim::no_value; });
    if (const auto cell = canvas.cursor_cell()) canvas.readout(name, brief_text(value(*cell)));
  };
  if (canvas.layer("searched"))
    tint("searched", {Hue::blue, 0.3}, [&state](Cell cell) { return state.search.searched.at(cell); });
  if (canvas.layer("suspicion"))
    tint("suspicion", {Hue::purple, 0.5}, [&state](Cell cell) { return state.search.suspicion.at(cell); });
  if (!canvas.layer("enclosure") || state.is_seeker_played()) return;
  std::vector<Arena::Distances> shut;
  for (const Player* hider : state.side(Kind::hider)) {
    if (Arena::Distances ways = enclosure(c, hider->body); is_enclosed(c, ways))
      shut.push_back(std::move(ways));
  }
  tint("enclosure", {Hue::green, 0.16}, [&shut](Cell cell) {
    const auto holds_it = [cell](const Arena::Distances& ways) {
      return ways.to(centre_of(cell), 0) < no_way;
    };
    return std::ranges::any_of(shut, holds_it) ? 1.0F : 0.0F;
  });
}

void draw_sight(Context c, sim::Canvas& canvas, const Player& seeker) {
  const State& state = c.state;
  const agents::Vision vision = vision_of(c, seeker.body);
  if (auto pen = canvas.layer("cone")) pen->fan(vision.eye(), vision.rim(), {Hue::yellow, 0.16});
  auto pen = canvas.layer("rays");
  for (const Player* hider : state.side(Kind::hider)) {
    const std::vector<Vec2> points = points_of(c, hider->body, vision.eye());
    const bool is_near = distance(state.position_of(hider->body), vision.eye()) < c.params.range / 2 &&
                         is_shown(state, *hider);
    if (!pen ||
        !(is_near || std::ranges::any_of(points, [&vision](Vec2 point) { return vision.sees(point); })))
      continue;
    for (const Vec2 point : points)
      pen->line(vision.eye(), vision.cast(point),
                vision.sees(point) ? sim::Color(Hue::red) : sim::Color(Hue::grey, 0.35), 1);
  }
}

void draw_meters(Context c, sim::Pen& pen) {
  const State& state = c.state;
  for (const Player& player : state.players) {
    if (!is_shown(state, player)) continue;
    const Vec2 place = state.position_of(player.body);
    if (player.activity == Activity::pry && state.has_tool(player.tool) &&
        can_reach(state, player.body, player.tool))
      draw_dial(pen, place,
                state.fastenings[holder_of(state, player.tool)].pried /
                    std::max(c.params.pry_time, sim::tick_seconds),
                Hue::red);
    if (player.activity == Activity::brace && c.params.brace_time > 0)
      draw_dial(pen, place, std::max(1 - player.braced / c.params.brace_time, 0.0), Hue::sky);
    if (player.sighting_ticks <= 0) continue;
    const double share =
        std::min(player.sighting_ticks / std::max(c.params.spot_time * sim::ticks_per_second, 1.0), 1.0);
    const Vec2 left = place + Vec2{-0.8, -0.8};
    pen.line(left, left + Vec2{1.6, 0}, Hue::grey, 6);
    pen.line(left, left + Vec2{1.6 * share, 0}, Hue::red, 4);
  }
}

void draw_strategy(const State& state, sim::Pen& pen) {
  for (const Piece& piece : state.works.fort.pieces) {
    if (state.works.has_fort() && state.tool_in(piece) == none)
      draw_box(pen, piece.seat({piece.least_half, 0.16}), Hue::grey, 1.5);
  }
  for (const Player& player : state.players) {
    const Job& job = player.job;
    if (!job || !state.has_tool(job.tool)) continue;
    const Box& tool = state.bodies[job.tool].shape;
    const bool lies_across = job.kind == Job::Kind::close || job.kind == Job::Kind::decoy;
    const Box goal = job.kind == Job::Kind::lock ? Box{tool.centre, tool.half + Vec2{0.15, 0.15}, tool.axis}
                     : lies_across               ? job.piece.seat(tool.half)
                                                 : job.piece.prop(tool.half);
    draw_box(pen, goal, Hue::green, 1.5);
    pen.line(tool.centre, goal.centre, {Hue::green, 0.4}, 1);
  }
}

void draw_paths(const State& state, sim::Pen& pen) {
  for (const Player& player : state.players) {
    if (!is_shown(state, player) || (state.is_seeker_played() && state.kinds[player.body] == Kind::hider))
      continue;
    const bool follows_points = player.activity == Activity::circle || player.activity == Activity::duck;
    const std::span<const Vec2> route = state.cast.traffic.walker(player.body).route.ahead();
    std::vector<Vec2> points(route.begin(), route.end());
    if (follows_points) points.insert(points.end(), player.waypoints.begin(), player.waypoints.end());
    points.insert(points.begin(), state.position_of(player.body));
    pen.polyline(points, {hue_of(state, player), 0.6});
  }
}

void draw_padlock(sim::Pen& pen, Vec2 centre) {
  const Box body{centre + Vec2{0, 0.08}, {0.22, 0.17}};
  pen.disc(centre - Vec2{0, 0.12}, 0.15, Hue::ink, 2);
  draw_box(pen, body, Hue::ink);
  pen.disc(body.centre, 0.06, Hue::paper);
}

/// A triangle whose point is driven from the ramp into what it holds.
void draw_wedge(sim::Pen& pen, const Box& held, const Box& ramp) {
  const Vec2 joint = held.closest_to(ramp.centre);
  const Vec2 way = unit_or(joint - ramp.centre, ramp.axis);
  draw_box(pen, ramp, Hue::sky, 2);
  pen.triangle(joint - way * 0.35, way * 0.45, 0.28, Hue::sky);
}

void draw_fastenings(const State& state, sim::Pen& pen) {
  const bool remembers = state.is_seeker_played();
  for (const int tool : state.tools()) {
    if (remembers && !state.search.tools[tool].locked) continue;
    const Fastening& fastening = state.fastenings[tool];
    const Box& shape = state.bodies[tool].shape;
    if (fastening.is_wedged) {
      draw_box(pen, shape, Hue::sky, 2);
      if (!remembers) draw_wedge(pen, shape, state.bodies[fastening.prop].shape);
    }
    if (!fastening.is_locked) continue;
    draw_box(pen, shape, Hue::ink, 2);
    draw_padlock(pen, shape.centre);
  }
}

/// They circle its head.
void draw_stars(sim::Pen& pen, Vec2 centre, int ticks_left) {
  constexpr int count = 3;
  constexpr double radians_a_tick = 0.09;
  for (int i = 0; i < count; ++i) {
    const Vec2 way = math::direction(ticks_left * radians_a_tick + 2 * math::pi * i / count);
    pen.box(centre + way * 0.55, way * 0.09, 0.09, Hue::yellow);
  }
}

/// Whoever plays a seeker sees them as its side last did.
void draw_tools(const State& state, sim::Canvas& canvas, sim::Pen& pen) {
  const bool remembers = state.is_seeker_played();
  for (const int tool : remembers ? state.known_tools() : state.tools()) {
    const Box shape = remembers ? state.known_box(tool) : state.bodies[tool].shape;
    canvas.agent(tool, shape.centre, 0.6);
    draw_box(pen, shape, state.kinds[tool] == Kind::ramp ? Hue::purple : Hue::orange);
    if (state.kinds[tool] == Kind::ramp)
      pen.triangle(shape.centre, shape.axis * 0.4, 0.2, {Hue::paper, 0.45});
  }
  draw_fastenings(state, pen);
}

void draw_agent(const State& state, sim::Canvas& canvas, sim::Pen& pen, const Player& player) {
  const Body& body = state.bodies[player.body];
  const Box& shape = body.shape;
  const Hue hue = hue_of(state, player);
  const double radius = canvas.at_least(agent_radius * (body.climbs ? 1.3 : 1), 4);
  canvas.agent(player.body, shape.centre, agent_radius);
  if (player.legs.held != none)
    pen.line(shape.centre, state.bodies[player.legs.held].shape.closest_to(shape.centre), hue, 3);
  pen.disc(shape.centre, radius, hue);
  if (state.control_of(player.body) != nullptr) pen.disc(shape.centre, radius + 0.12, Hue::ink, 2);
  if (player.stunned_ticks > 0) draw_stars(pen, shape.centre, player.stunned_ticks);
  if (is_blind(state, player.body))
    pen.line(shape.to_world({0.13, -0.26}), shape.to_world({0.13, 0.26}), Hue::paper, 3);
  for (const double side : {-0.11, 0.11}) pen.disc(shape.to_world({0.15, side}), 0.06, Hue::paper);
  const agents::Character& character = state.cast.characters()[*state.cast.index_of(player.body)];
  if (character.says_for > 0)
    pen.label(shape.centre - Vec2{0, radius + 0.15}, character.says, Hue::ink, true);
}

void draw_phase(Context c, sim::Canvas& canvas) {
  const State& state = c.state;
  const auto count = [&state](Kind side) { return std::ranges::count(state.kinds, side); };
  if (state.phase != Phase::over) {
    canvas.notice(cat(state.phase == Phase::preparation ? "Preparation: " : "Search: ",
                      fixed_text(seconds_left(c.params, state), 1), " s left"));
    if (state.control.agent == none) return;
    const bool must_wait =
        state.kinds[state.control.agent] == Kind::seeker && state.phase == Phase::preparation;
    canvas.notice(must_wait ? "A seeker waits until the search begins."
                            : "W, A, S and D walk. Shift grabs, E uses, Q swings.",
                  sim::Tone::hint);
  } else if (state.spotted_tick >= 0) {
    canvas.notice(
        cat("Over: the ", count(Kind::seeker) > 1 ? "seekers win, " : "seeker wins, ",
            fixed_text(static_cast<double>(state.spotted_tick) * sim::tick_seconds, 1), " s into the match."),
        sim::Tone::good);
  } else if (state.side(Kind::hider).empty()) {
    canvas.notice("Over, with no hider.", sim::Tone::good);
  } else {
    canvas.notice(cat("Over: the ", count(Kind::hider) > 1 ? "hiders win." : "hider wins.", " Time ran out."),
                  sim::Tone::good);
  }
}

void draw_physics(const State& state, sim::Canvas& canvas) {
  if (auto pen = canvas.layer("forces")) {
    for (const Body& body : state.bodies) {
      if (body.present && length(body.force) > 1)
        pen->arrow(body.shape.centre, body.shape.centre + body.force / 20, Hue::green, 2);
    }
  }
  if (auto pen = canvas.layer("contacts")) {
    for (const physics::Contact& contact : state.contacts)
      pen->arrow(contact.at, contact.at + contact.normal * 0.6, Hue::yellow);
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  draw_fields(c, canvas);
  for (const Player* seeker : state.side(Kind::seeker)) {
    if (!is_blind(state, seeker->body)) draw_sight(c, canvas, *seeker);
  }
  if (auto pen = canvas.layer("strategy"); pen && !state.is_seeker_played()) draw_strategy(state, *pen);
  if (auto pen = canvas.layer("paths")) draw_paths(state, *pen);
  if (auto pen = canvas.layer("bodies")) {
    draw_tools(state, canvas, *pen);
    for (const Player& player : state.players) {
      if (is_shown(state, player)) draw_agent(state, canvas, *pen, player);
    }
  }
  if (auto pen = canvas.layer("meter")) draw_meters(c, *pen);
  draw_physics(state, canvas);
  draw_phase(c, canvas);
  runtime::explain_selection(state, *c.forest, c.tick, canvas);
  if (!state.troubles.empty()) canvas.notice(state.troubles.front(), sim::Tone::warning);
  if (c.scripting.scripts) Play(c).draw_layers(canvas);
}

}  // namespace sandpit::scenes::hide_and_seek
