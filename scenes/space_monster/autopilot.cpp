#include "sandpit/core/math/elementary.hpp"
#include "scenes/space_monster/pilots.hpp"

namespace sandpit::scenes::space_monster {
namespace {

constexpr int headings = 16;
constexpr int most_looked_at = 400;  // Of the bots, and of the dots: the rest are sampled.

/// The sum of a bump of width `scale` round each of `count` places, for each probe.
template <class Place>
std::array<double, headings> nearness(const std::array<Vec2, headings>& probes, int count, double scale,
                                      Place place) {
  const int stride = count / most_looked_at + 1;
  std::array<double, headings> sums{};
  for (int i = 0; i < count; i += stride) {
    const Vec2 at = place(i);
    for (int k = 0; k < headings; ++k) {
      const double bump = 1 / (1 + dot(at - probes[k], at - probes[k]) / (scale * scale));
      sums[k] += bump * bump * stride;
    }
  }
  return sums;
}

}  // namespace

Move greedy_move(Scene::ConstContext c, const Monster& monster) {
  const State& state = c.state;
  const Bounds roomy = arena_of(c.params, c.scratch).bounds().grown(-std::min(monster.radius() + 2, 9.0));
  const double body = monster.radius();
  std::array<Vec2, headings> ways, probes;
  for (int k = 0; k < headings; ++k) {
    ways[k] = math::direction_degrees(360.0 * k / headings);
    probes[k] = monster.at + ways[k] * (body + 2.5);
  }
  const auto food = nearness(probes, static_cast<int>(state.dots.size()), body + 2,
                             [&state](int i) { return state.dots[i]; });
  const auto danger = nearness(probes, state.bots.size(), body + 3, [&state](int i) {
    return state.bots.position(i) + state.bots.velocity(i) * 0.3;
  });
  std::array<double, headings> worth{};
  for (int k = 0; k < headings; ++k) {
    worth[k] = std::sqrt(food[k]) - 2.5 * std::sqrt(danger[k]) -
               0.8 * distance(probes[k], roomy.clamp(probes[k])) +
               0.25 * dot(ways[k], unit_or(monster.velocity));
  }
  int touching = 0;
  const Disc skin{monster.at, body + 1};
  for (int i = 0; i < state.bots.size(); ++i) touching += skin.contains(state.bots.position(i)) ? 1 : 0;
  return {ways[std::ranges::max_element(worth) - worth.begin()],
          touching > monster.mass * c.params.dash_cost / 2 && dash_charge(monster, c.params, c.tick) >= 1};
}

Move choose_move(Scene::ConstContext c, const Monster& monster) {
  if (!monster.is_alive()) return {.dashes = c.state.is_match};
  return c.params.packs ? planned_move(c, monster) : greedy_move(c, monster);
}

sim::Intent Scene::autopilot(ConstContext c, int player) {
  const Monster* monster = c.state.monster_of(player);
  if (monster == nullptr) return {};
  const Move move = choose_move(c, *monster);
  return {move.direction, move.dashes};
}

}  // namespace sandpit::scenes::space_monster
