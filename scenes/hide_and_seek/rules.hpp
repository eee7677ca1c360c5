#pragma once

#include "scenes/hide_and_seek/hide_and_seek.hpp"

/// What holds for every agent, whatever drives it.
namespace sandpit::scenes::hide_and_seek {

/// From an agent's centre to the edge of a tool that it can work on.
inline constexpr double arms_reach = agent_radius + 0.45;
/// Between two tools of which one leans on the other.
inline constexpr double leaning_gap = 0.4;

double seconds_left(const Params& params, const State& state);
/// Whether that agent is a seeker that waits for the search to begin, or lies stunned.
bool is_blind(const State& state, int body);
/// From on top of a tool, none blocks it.
agents::Vision vision_of(Scene::ConstContext c, int body);
/// The same for a hider that looks all round.
agents::Vision own_vision_of(Scene::ConstContext c, int body);
/// Those of a body by which a sighting is judged: spread across it, as it is seen from `eye`.
std::vector<Vec2> points_of(Scene::ConstContext c, int body, Vec2 eye);
/// Everywhere near that a hider could get to, were it only half as wide.
Arena::Distances enclosure(Scene::ConstContext c, int body);
bool is_enclosed(Scene::ConstContext c, const Arena::Distances& ways);

/// Whoever plays a seeker is shown only the hiders that are being sighted.
bool is_shown(const State& state, const Player& player);

bool can_reach(const State& state, int body, int tool);
/// By a lock, as a wedge or by one.
bool is_fastened(const State& state, int tool);
/// The tool that a wedge holds, be it through another wedge, or else the tool itself.
int holder_of(const State& state, int tool);
/// Seconds of prying that it would still take.
double strength_of(const Params& params, const State& state, int tool);
/// The tool, and then the ramps that have been set one behind the other against it, loosened ones too.
std::vector<int> with_props(const State& state, int tool);

/// These three change nothing, and return false, where the rules forbid it.
bool lock(Scene::Context c, int tool);
/// The ramp must lean on a tool that has no wedge, or on a wedge.
bool wedge(State& state, int ramp);
/// For one tick.
bool pry(Scene::Context c, int tool);
void unfasten(State& state, int tool);
/// Makes static the bodies of tools that are fastened or braced, and tires whoever braces one against a
/// seeker. Returns the tools that give way on this tick, because the last hider who braced them is spent.
std::vector<int> hold_tools(Scene::Context c);

}  // namespace sandpit::scenes::hide_and_seek
