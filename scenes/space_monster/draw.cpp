#include "sandpit/core/math/elementary.hpp"
#include "scenes/crowd_drawing.hpp"
#include "scenes/space_monster/looks.hpp"
#include "scenes/space_monster/tactics.hpp"

namespace sandpit::scenes::space_monster {
namespace {

using sim::Hue;

void draw_space(sim::Pen& pen, const sim::Canvas& canvas, Bounds arena) {
  draw_bounds(pen, arena, {Hue::blue, 0.07});
  draw_bounds(pen, arena, {Hue::blue, 0.8}, 3);
  const int stars = static_cast<int>(std::min(arena.size().x * arena.size().y / 14, 4000.0));
  for (int i = 0; i < stars; ++i) {
    const Vec2 spot = noise(7, i);
    pen.disc(arena.centre() + Vec2{spot.x * (arena.size().x + 60), spot.y * (arena.size().y + 40)} / 2,
             canvas.at_least(0, 0.6 + i % 3 * 0.25), {Hue::ink, 0.15 + i % 5 * 0.07});
  }
}

/// Five points that turn slowly, in a ring that pulses.
void draw_star(sim::Pen& pen, Vec2 at, sim::Tick tick) {
  constexpr int corners = 10;
  const double seconds = seconds_of(tick);
  std::array<Vec2, corners + 1> rim;
  for (int i = 0; i <= corners; ++i)
    rim[i] = at + math::direction(seconds + 2 * math::pi * i / corners) * (i % 2 == 0 ? 1.3 : 0.55);
  pen.fan(at, rim, Hue::sky);
  const double pulse = std::fmod(seconds, 1);
  pen.disc(at, 1.4 + 1.2 * pulse, {Hue::sky, 1 - pulse}, 1.5);
}

void draw_tactics(Scene::ConstContext c, sim::Pen& pen) {
  for (const Monster& monster : c.state.monsters) {
    if (monster.is_alive()) pen.polyline(forecast_of(c, monster).places, {hue_of(monster.player), 0.7});
  }
  for (const Pack& pack : c.state.packs) {
    if (!pack.exists()) continue;
    pen.arrow(pack.centre, pack.aim, {Hue::ink, 0.5}, 1);
    pen.label(pack.centre - Vec2{0, pack.radius() + 0.5}, std::string(name_of(pack.role)), hue_of(pack),
              true);
  }
}

void draw_face(sim::Pen& pen, const Monster& monster, Scene::ConstContext c) {
  const double size = std::max(monster.radius(), 0.3);
  const Vec2 gaze = monster.velocity / std::max(length(monster.velocity), 4.0);
  const bool hurts = c.tick - monster.bitten < 12;
  for (const double side : {-1, 1}) {
    const Vec2 eye = monster.at + Vec2{side * 0.33, -0.1} * size + gaze * (size * 0.25);
    pen.disc(eye, size * (hurts ? 0.3 : 0.26), Hue::paper);
    pen.disc(eye + gaze * (size * 0.1), size * (hurts ? 0.07 : 0.13), Hue::ink);
  }
  if (c.tick - monster.born < shield_ticks && c.state.is_match)
    pen.disc(monster.at, size * 1.5, {Hue::ink, 0.6}, 1.5);
  if (const double power = star_power(monster, c.params, c.tick); power > 0) {
    // A ring that runs down.
    constexpr int sides = 48;
    std::vector<Vec2> ring;
    for (int i = 0; i <= sides; ++i)
      ring.push_back(monster.at +
                     math::direction(2 * math::pi * (power * i / sides - 0.25)) * (size + suction));
    pen.polyline(ring, Hue::sky, 3);
  }
  const double wave = static_cast<double>(c.tick - monster.dashed) / dash_ticks;
  if (wave < 1) pen.disc(monster.dashed_from, size + 8 * wave, {hue_of(monster.player), 1 - wave}, 3);
  if (c.state.is_match)
    pen.label(monster.at - Vec2{0, size * 1.2 + 0.3}, monster.name, hue_of(monster.player), true);
}

/// Arrowheads round the monster, toward what is out of view: hunters and stars, or else the nearest bot.
void point_beyond_view(sim::Pen& pen, const Monster& own, const State& state, Bounds seen) {
  constexpr double furthest_hunter = 60;  // Cells.
  const auto point_at = [&](Vec2 place, Hue hue) {
    if (seen.contains(place)) return;
    const Vec2 way = unit_or(place - own.at);
    pen.triangle(own.at + way * (own.radius() + 9), way * 0.6, 0.5, {hue, 0.8}, 1.5);
  };
  for (const Vec2 star : state.stars) point_at(star, Hue::sky);
  for (const Pack& pack : state.packs) {
    if (pack.exists() && pack.is_after_prey() && distance(pack.centre, own.at) < furthest_hunter)
      point_at(pack.centre, Hue::red);
  }
}

}  // namespace

void Scene::draw(ConstContext c, sim::Canvas& canvas) {
  const State& state = c.state;
  const Ground& arena = arena_of(c.params, c.scratch);
  canvas.set_bounds(arena.bounds());
  if (auto pen = canvas.layer("space")) draw_space(*pen, canvas, arena.bounds());
  if (auto pen = canvas.layer("vector-map"); pen && c.params.drive == Drive::vector_map)
    draw_vector_map(canvas, *pen, Map(c.params.width, c.params.height), state.field, swarm_speed(c));
  if (auto pen = canvas.layer("quadtree")) {
    c.scratch.drawn_tree.build(state.bots, arena.size(), 8 + state.bots.size() / 400);
    draw_quadtree(canvas, *pen, c.scratch.drawn_tree, 0.3);
  }
  if (auto pen = canvas.layer("dots")) {
    for (const Vec2 dot : state.dots) pen->disc(dot, canvas.at_least(0.2, 1.5), Hue::yellow);
    for (const Vec2 star : state.stars) draw_star(*pen, star, c.tick);
  }
  draw_bodies(c, canvas);
  if (auto pen = canvas.layer("bots")) {
    for (int i = 0; i < state.bots.size(); ++i)
      pen->triangle(state.bots.position(i), unit_or(state.bots.velocity(i), {1, 0}) * 0.35, 0.2, Hue::ink);
  }
  if (auto pen = canvas.layer("faces")) {
    for (const Monster& monster : state.monsters) {
      if (!monster.is_alive()) continue;
      draw_face(*pen, monster, c);
      if (monster.player == canvas.view().player)
        point_beyond_view(*pen, monster, state, canvas.view().visible);
    }
  }
  if (auto pen = canvas.layer("tactics")) draw_tactics(c, *pen);
  if (const Monster* own = state.monster_of(canvas.view().player)) show_own(c, canvas, *own);
}

}  // namespace sandpit::scenes::space_monster
