#include "sandpit/core/math/elementary.hpp"
#include "scenes/crowd_drawing.hpp"
#include "scenes/space_monster/looks.hpp"

namespace sandpit::scenes::space_monster {
namespace {

using sim::Hue;

bool is_shred(Appetite bot) { return bot.parent >= 0 && bot.hunger < shred_ticks; }

/// A core, lobes that roll round it, and a tail that lags.
void add_body(std::vector<Ball>& balls, const Monster& monster, sim::Tick tick) {
  constexpr int lobes = 6;
  const double size = std::max(monster.radius(), 0.3);
  const double seconds = seconds_of(tick);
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

/// Bots of one colour, as a skin round a denser heart. Each has a field that is wide and weak, so that
/// neighbours run together with no holes, while one alone is still only a drop.
void draw_goop(sim::Canvas& canvas, const std::vector<Ball>& balls, Hue skin, sim::Color heart) {
  constexpr float skin_weight = 0.66F;
  constexpr float heart_weight = 0.17F;
  constexpr double most_work = 3e6;      // Balls times the samples that each reaches.
  constexpr double most_samples = 1024;  // A side.
  auto pen = canvas.layer("metaballs");
  if (!pen || balls.empty()) return;
  const Bounds seen = canvas.view().visible;
  const double affordable =
      4 * balls.front().radius * std::sqrt(static_cast<double>(balls.size()) / most_work);
  Lattice lattice = Lattice::covering(balls, seen, std::max(canvas.at_least(0, 2), affordable));
  const double excess = std::max(lattice.size.x, lattice.size.y) / most_samples;
  if (excess > 1) lattice = Lattice::covering(balls, seen, lattice.spacing * excess);
  if (lattice.size == Cell()) return;
  const std::vector<float> field = metaballs(balls, lattice).values;
  for (const auto& [color, weight] : {std::pair{sim::Color(skin), skin_weight}, {heart, heart_weight}}) {
    sim::Blobs blobs{color, lattice.origin, lattice.spacing, lattice.size.x, lattice.size.y, field};
    for (float& value : blobs.values) value *= weight;
    pen->blobs(std::move(blobs));
  }
}

}  // namespace

Hue hue_of(int player) {
  constexpr std::array hues{Hue::green, Hue::sky, Hue::yellow, Hue::orange, Hue::grey};
  return hues[player % hues.size()];
}

Hue hue_of(const Pack& pack) {
  if (pack.role == Role::grazing) return Hue::purple;
  return pack.role == Role::fleeing ? Hue::blue : Hue::red;
}

void draw_bodies(Scene::ConstContext c, sim::Canvas& canvas) {
  constexpr double bot_radius = 0.7;
  constexpr double tail_seconds = 0.12;
  constexpr int most_with_tails = 2000;
  const Agents& bots = c.state.bots;
  std::array<std::vector<Ball>, sim::max_players> flesh;
  std::array<std::vector<Ball>, sim::max_players> shreds;
  std::array<std::vector<Ball>, sim::hue_count> goop;
  const Bounds seen = canvas.view().visible.grown(4);
  for (int i = 0; i < bots.size(); ++i) {
    const Vec2 at = bots.position(i);
    if (!seen.contains(at)) continue;
    const Appetite bot = Appetite::of(bots.tag[i]);
    if (is_shred(bot)) {
      const double fresh = 1 - static_cast<double>(bot.hunger) / shred_ticks;
      shreds[bot.parent % sim::max_players].push_back(visible_ball(canvas, at, bot_radius * (0.5 + fresh)));
      continue;
    }
    const Pack* pack = pack_of(c.state.packs, bots.tag[i]);
    Hue hue = pack != nullptr ? hue_of(*pack) : Hue::red;
    if (pack != nullptr && pack->is_crouching(c.tick)) hue = Hue::ink;
    std::vector<Ball>& balls = goop[static_cast<int>(hue)];
    balls.push_back(visible_ball(canvas, at, bot_radius));
    if (bots.size() <= most_with_tails)
      balls.push_back(visible_ball(canvas, at - bots.velocity(i) * tail_seconds, bot_radius * 0.7));
  }
  for (const Monster& monster : c.state.monsters) {
    if (monster.is_alive()) add_body(flesh[monster.player], monster, c.tick);
  }
  for (const Bait& bait : c.state.baits)
    add_body(flesh[bait.player], {.at = bait.at, .mass = bait.mass}, c.tick);
  draw_goop(canvas, goop[static_cast<int>(Hue::purple)], Hue::purple, {Hue::ink, 0.25});
  draw_goop(canvas, goop[static_cast<int>(Hue::blue)], Hue::blue, {Hue::sky, 0.6});
  draw_goop(canvas, goop[static_cast<int>(Hue::red)], Hue::red, {Hue::orange, 0.6});
  draw_goop(canvas, goop[static_cast<int>(Hue::ink)], Hue::red, Hue::ink);
  for (int player = 0; player < sim::max_players; ++player)
    draw_goop(canvas, shreds[player], hue_of(player), {Hue::paper, 0.25});
  // On top, so that a player never loses sight of their own.
  for (int player = 0; player < sim::max_players; ++player)
    draw_metaballs(canvas, flesh[player], hue_of(player));
}

}  // namespace sandpit::scenes::space_monster
