#pragma once

#include "scenes/space_monster/space_monster.hpp"

/// The autopilots. They go by what a player could see, had they the whole arena in view.
namespace sandpit::scenes::space_monster {

struct Move {
  Vec2 direction;
  bool dashes = false;
  bool drops_bait = false;
};

/// What the planner lets itself do. The benchmark takes each away, to find what it is worth.
struct Habits {
  bool dashes = true;
  bool raids = true;  ///< It dashes through grazers.
  bool drops_bait = true;
  bool seeks_stars = true;
};

/// It flies a fan of arcs in its head, with the packs in pursuit, and takes the one that gains most.
Move planned_move(Scene::ConstContext c, const Monster& monster, const Habits& habits = {});
/// The same, and in a match it comes back when it is out.
Move choose_move(Scene::ConstContext c, const Monster& monster);

}  // namespace sandpit::scenes::space_monster
