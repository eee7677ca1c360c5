#pragma once

#include "scenes/mingle/mingle.hpp"

/// The rules of the game: what size is called, who may stand in which group, and who is left over.
namespace sandpit::scenes::mingle {

/// A size that leaves somebody over from `alive`, who are at least three. Where it can, it is no larger than
/// `largest_call`, leaves `survivors` standing, and differs from the `last`.
int choose_size(const Params& params, int alive, int last, Random& random);
/// Breaks up all groups, and lays out empty places for new ones.
void open_scramble(const Params& params, State& state, int size, sim::Tick tick);
/// Leaves over whoever does not stand in a full group. If that is everyone, it spares them all.
void close_scramble(State& state);
/// Call at the start of each tick, since any tree may remove its agent.
void count_members(State& state);

/// Null unless the scramble has a group of that number.
const Huddle* huddle_of(const State& state, int group);
bool is_full(const State& state, int group);
/// Whether every group that can be filled is, and stands in its place.
bool is_settled(const State& state);

/// The best group for `player` to run for, or -1. It has room, even after those who are running for it from
/// nearer by; and it is ahead of the player's own, so that two groups never just trade members. Each member
/// makes a group seem `appeal` cells nearer.
int best_group(const State& state, const Player& player, double range, double appeal);
/// The nearest place that nobody has, or -1.
int nearest_empty_group(const State& state, Vec2 from);
/// Moves `player` into that group, or out of all for -1. The members of both groups close ranks.
void change_group(State& state, Player& player, int group);

}  // namespace sandpit::scenes::mingle
