#include "sandpit/core/math/elementary.hpp"
#include "scenes/crowd_drawing.hpp"
#include "scenes/space_monster/space_monster.hpp"

namespace sandpit::scenes::space_monster {
namespace {

using sim::Hue;

Hue hue_of(int player) {
  constexpr std::array hues{Hue::green, Hue::sky, Hue::purple, Hue::orange, Hue::grey};
  return hues[player % hues.size()];
}

bool is_shred(Appetite bot) { return bot.parent >= 0 && bot.hunger < shred_ticks; }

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

/// A core, lobes that roll round it, and a tail that lags.
void add_body(std::vector<Ball>& balls, const Monster& monster, sim::Tick tick) {
  constexpr int lobes = 6;
  const double size = std::max(monster.radius(), 0.3);
  const double seconds = static_cast<double>(tick % 360'000) * sim::tick_seconds;
  const double gulp = std::max(1 - static_cast<double>(tick - monster.ate) / 10, 0.0);
  balls.emplace_back(monster.at, size * (0.8 + 0.04 * gulp));
  for (int i = 0; i < lobes; ++i) {
    const double swell = math::direction(seconds * (2.1 + 0.37 * i) + i * 2).y;
    balls.emplace_back(monster.at + math::direction(2 * math::pi * i / lobes + seconds * 0.6) *
                                        (size * (0.66 + 0.1 * swell)),
                       size * 0.27);
  }
  for (int i = 1; i <= 3; ++i)
    balls.emplace_back(monster.at - monster.velocity * (size * 0.04 * i), size * (0.46 - 0.1 * i));
  const double shed = static_cast<double>(tick - monster.dashed) / scatter_ticks;
  for (int i = 0; i < 7 && shed < 1; ++i)
    balls.emplace_back(monster.dashed_from + noise(monster.dashed, i) * (size * (0.5 + 2 * shed)),
                       size * 0.35 * (1 - shed));
}

void draw_bodies(Scene::ConstContext c, sim::Canvas& canvas) {
  const Agents& bots = c.state.bots;
  std::array<std::vector<Ball>, sim::max_players> flesh;
  std::vector<Ball> swarm;
  const Bounds seen = canvas.view().visible.grown(2);
  for (int i = 0; i < bots.size(); ++i) {
    if (!seen.contains(bots.position(i))) continue;
    const Appetite bot = Appetite::of(bots.tag[i]);
    if (is_shred(bot)) {
      flesh[bot.parent % sim::max_players].push_back(
          visible_ball(canvas, bots.position(i), 0.5 - 0.22 * bot.hunger / shred_ticks));
    } else {
      swarm.push_back(visible_ball(canvas, bots.position(i), 0.3));
    }
  }
  for (const Monster& monster : c.state.monsters) {
    if (monster.is_alive()) add_body(flesh[monster.player], monster, c.tick);
  }
  for (int player = 0; player < sim::max_players; ++player)
    draw_metaballs(canvas, flesh[player], hue_of(player));
  draw_metaballs(canvas, swarm, Hue::red);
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
  const double wave = static_cast<double>(c.tick - monster.dashed) / dash_ticks;
  if (wave < 1) pen.disc(monster.dashed_from, size + 8 * wave, {hue_of(monster.player), 1 - wave}, 3);
  if (c.state.is_match)
    pen.label(monster.at - Vec2{0, size * 1.2 + 0.3}, monster.name, hue_of(monster.player), true);
}

/// An arrowhead by the monster, toward the nearest bot, while that is out of view.
void point_at_swarm(sim::Pen& pen, const Monster& own, const Agents& bots, Bounds seen) {
  Vec2 way{1e9, 0};
  for (int i = 0; i < bots.size(); ++i) {
    if (const Vec2 offset = bots.position(i) - own.at; dot(offset, offset) < dot(way, way)) way = offset;
  }
  if (bots.size() > 0 && !seen.grown(-3).contains(own.at + way))
    pen.triangle(own.at + unit_or(way) * (own.radius() + 9), unit_or(way) * 0.6, 0.5, {Hue::red, 0.8}, 1.5);
}

void show_own(Scene::ConstContext c, sim::Canvas& canvas, const Monster& own) {
  canvas.focus(own.at, 17 + 2 * own.radius());
  canvas.gauge({"Score", cat(own.score), -1, Hue::yellow});
  canvas.gauge({"Mass", cat(own.mass), -1, hue_of(own.player)});
  canvas.gauge({"Swarm", cat(c.state.bots.size()),
                std::min(swarm_speed(c) / std::max(speed_of(own, c.params), 0.1), 1.0), Hue::red});
  const double charge = dash_charge(own, c.params, c.tick);
  canvas.gauge({"Dash",
                charge < 1       ? cat(fixed_text((1 - charge) * c.params.dash_seconds, 1), " s")
                : own.is_alive() ? "ready"
                                 : "-",
                charge, Hue::sky});
  canvas.cue({own.score % 2 == 0 ? gulp : high_gulp, own.ate});
  canvas.cue({bite, own.bitten});
  canvas.cue({whoosh, own.dashed});
  canvas.cue(own.is_alive() ? sim::Cue{music, own.born} : sim::Cue{eaten, own.died});
  if (!own.is_alive()) {
    canvas.banner(cat("Eaten! You scored ", own.score, ".\n",
                      c.state.is_match ? "R plays again." : "R plays again, or rewind and try to get away."));
  } else if (c.tick == 0) {
    canvas.banner(
        "Eat dots. Keep away from the swarm.\nHold the mouse button, or use W A S D. Shift dashes. P hides "
        "the panels.");
  } else if (!own.by_hand) {
    canvas.notice("The autopilot is playing. Steer to take over.");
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
        point_at_swarm(*pen, monster, state.bots, canvas.view().visible);
    }
  }
  if (const Monster* own = state.monster_of(canvas.view().player)) show_own(c, canvas, *own);
}

}  // namespace sandpit::scenes::space_monster
