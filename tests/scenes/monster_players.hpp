#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "sandpit/core/math/elementary.hpp"
#include "sandpit/core/sim/timeline.hpp"
#include "scenes/space_monster/pilots.hpp"

/// Players of Space Monster, for its tests and its benchmark. They play through commands, as a person does.
namespace sandpit::test::monster {

namespace game = scenes::space_monster;

using Player = std::function<game::Move(game::Scene::ConstContext, const game::Monster&)>;

/// The pointer goes round the monster. With a `throttle` below 1 it is too near for full speed.
inline Player circling_pointer(double period_seconds, double throttle = 1) {
  return [=](game::Scene::ConstContext c, const game::Monster&) {
    const double turns = static_cast<double>(c.tick) * sim::tick_seconds / period_seconds;
    return game::Move{math::direction(2 * math::pi * turns) * throttle};
  };
}

/// W, D, S and A in turn.
inline Player circling_keys(double period_seconds) {
  return [=](game::Scene::ConstContext c, const game::Monster&) {
    const double turns = static_cast<double>(c.tick) * sim::tick_seconds / period_seconds;
    return game::Move{math::direction_degrees(90 * std::floor(4 * turns))};
  };
}

/// At full speed round the middle of the arena.
inline Player orbiting(double radius) {
  return [=](game::Scene::ConstContext c, const game::Monster& monster) {
    const Vec2 offset = monster.at - game::arena_of(c.params, c.scratch).bounds().centre();
    const Vec2 outward = unit_or(offset, {1, 0});
    return game::Move{unit_or(perpendicular(outward) + outward * ((radius - length(offset)) / 4))};
  };
}

inline Player planning(game::Habits habits = {}) {
  return [=](game::Scene::ConstContext c, const game::Monster& monster) {
    return planned_move(c, monster, habits);
  };
}

/// Its steering and its buttons take effect so many thoughts, of a tenth of a second, late.
inline Player slow_to_react(const Player& player, std::size_t thoughts) {
  auto queue = std::make_shared<std::deque<game::Move>>();
  return [=](game::Scene::ConstContext c, const game::Monster& monster) {
    if (c.tick == 0) queue->assign(thoughts, {});
    queue->push_back(player(c, monster));
    const game::Move move = queue->front();
    queue->pop_front();
    return move;
  };
}

struct Game {
  double seconds = 0;
  int score = 0;
};

/// Until the monster is eaten, or for ten minutes. `watch` sees the game each time that the player does.
inline Game play(const sim::Document& document, const Player& player,
                 const std::function<void(game::Scene::ConstContext)>& watch = {}) {
  constexpr int think_ticks = 6;
  constexpr sim::Tick longest = sim::Tick{600} * sim::ticks_per_second;
  sim::Timeline line(document, {}, 0);
  const sim::SceneInfo& info = line.world().info();
  const auto params = Declarer::fill<game::Params>(document.setup.params);
  game::Scratch scratch;
  const Map no_map;
  const auto send = [&](const sim::ActionSpec* action, Vec2 direction = {}) {
    Warnings none;
    line.append(info.read_event(sim::action_command(*action, 0, direction), line.tick(), none));
  };
  for (;; line.seek(line.tick() + think_ticks)) {
    const game::State& state = static_cast<const sim::WorldOf<game::Scene>&>(line.world()).state();
    const game::Monster& monster = state.monsters.front();
    if (!monster.is_alive() || line.tick() >= longest)
      return {static_cast<double>(line.tick()) * sim::tick_seconds, monster.score};
    const game::Scene::ConstContext seen{params,  state, scratch, no_map, line.tick(), document.setup.seed,
                                         nullptr, {}};
    if (watch) watch(seen);
    const game::Move move = player(seen, monster);
    send(info.direction_action(), move.direction);
    if (move.drops_bait) send(info.button_action(1));
    if (move.dashes) send(info.button_action(0));
  }
}

}  // namespace sandpit::test::monster
