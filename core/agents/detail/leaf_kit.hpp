#pragma once

#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/bt/mind.hpp"

/// What the leaves share.
namespace sandpit::agents::detail {

using bt::Datum;
using bt::In;
using bt::Key;
using bt::Ports;
using bt::Status;
using bt::status_of;
using bt::Visit;

inline Actor actor_of(const Visit& visit) { return {visit.host<Stage>(), visit.agent()}; }

inline const Names any_place{"place", "point", "zone", "agent", "item", "door"};

/// For a port that reads the key which CanSee writes.
inline In<Datum> the_target() { return {.default_key = "target"}; }

inline void declare_pace(Ports& port, In<double>& pace) {
  port(pace, {.name = "pace",
              .help = "Its share of the agent's speed. Above 0.55, footsteps can be heard.",
              .min = 0.05,
              .max = 1});
}

inline void declare_seconds(Ports& port, In<double>& seconds, const char* help,
                            const char* name = "seconds") {
  port(seconds, {.name = name, .help = help, .min = 0, .max = 600, .unit = "s", .logarithmic = true});
}

inline void declare_cells(Ports& port, In<double>& cells, const char* name, const char* help,
                          double least = 0) {
  port(cells, {.name = name, .help = help, .min = least, .max = 64, .unit = "cells", .logarithmic = true});
}

/// A node's counter can hold the cell that it has chosen.
inline void choose_cell(const Visit& visit, Cell cell) {
  visit.state().counter = 1 + cell.y * Map::max_side + cell.x;
}
inline std::optional<Vec2> chosen_cell(const Visit& visit) {
  const int index = visit.state().counter - 1;
  if (index < 0) return std::nullopt;
  return centre_of({index % Map::max_side, index / Map::max_side % Map::max_side});
}

/// Success on arrival, or near by when someone else has the spot; failure if there is no route.
Status walk_to(const Actor& actor, Vec2 goal, double pace, Activity activity);
/// Turns its head from side to side of `ahead`, by the seconds that it has been at it.
void glance_about(const Actor& actor, Vec2 ahead, double seconds);
double seconds_since_entry(const Visit& visit);

void add_moving_leaves(bt::Library& library);
void add_tactical_leaves(bt::Library& library);
void add_sensing_leaves(bt::Library& library);
void add_acting_leaves(bt::Library& library);

}  // namespace sandpit::agents::detail
