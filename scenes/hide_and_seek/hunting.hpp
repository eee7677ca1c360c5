#pragma once

#include "scenes/hide_and_seek/senses.hpp"

/// What a seeker works out from what its side knows.
namespace sandpit::scenes::hide_and_seek {

/// Suspicion first; then corners and central points; then whatever they have not seen; and at last what they
/// have put off. Among equals, the nearest that no mate is going to.
std::optional<Vec2> choose_target(Contestant& seeker);
/// Leaves what they have not seen round there until they have looked everywhere else.
void put_off(Contestant& seeker, Vec2 place, double radius);
/// Whether a hider has lately been heard or felt near there, or nowhere else is left.
bool is_likely(const Contestant& seeker, Vec2 place);

/// A tool that shuts the place off, or `none`.
int barrier_before(Contestant& seeker, Vec2 place);
/// The nearest that it can get to and no mate has taken, or `none`.
int nearest_ramp(Contestant& seeker, bool is_locked, int barrier);
/// The side of the tool that a ramp can best be set against.
std::optional<Piece> side_to_climb(Contestant& seeker, int tool);
/// Points in order round the tool or short wall that hides the place. Empty if there is no such way.
std::vector<Vec2> way_round(Contestant& seeker, Vec2 place);

}  // namespace sandpit::scenes::hide_and_seek
