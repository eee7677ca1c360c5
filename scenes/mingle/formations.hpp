#pragma once

#include "scenes/mingle/mingle.hpp"

/// Who stands where. Slots go to those who are near them, so that a crowd does not have to cross itself.
namespace sandpit::scenes::mingle {

/// Large enough for every formation.
Bounds floor_of(const Params& params);
inline Vec2 door_of(const Params& params) { return {floor_of(params).max.x + 1, 0}; }
/// Where the leader stands while the line forms. It faces +X.
Vec2 muster_point(const Params& params, const State& state);

void assign_line(const Params& params, State& state);
void assign_rings(const Params& params, State& state);
/// Leaves out as many as do not divide, at random, and gives each group of the rest a place of its own.
void assign_groups(const Params& params, State& state);
/// Gives the members of one group their slots round `spot`.
void assign_huddle(State& state, int group, Vec2 spot);
/// Places round the turntable for groups of that size, more than there can be full groups.
std::vector<Vec2> huddle_spots(const Params& params, const State& state, int size);

/// Of the little circle on which a group stands.
double huddle_radius(int size);
/// Of the outermost of the rings that hold `count` things `pitch` apart.
double outer_radius(int count, double first_radius, double pitch);

}  // namespace sandpit::scenes::mingle
