#pragma once

#include "sandpit/core/agents/skill.hpp"

/// What the leaves share.
namespace sandpit::agents::detail {

using bt::Datum;
using bt::In;
using bt::Key;
using bt::Ports;
using bt::Status;
using bt::status_of;
using bt::Visit;

inline const Names any_place{"place", "point", "zone", "agent", "item", "door"};

/// For a port that reads the key which CanSee writes.
inline In<Datum> the_target() { return {.default_key = "target"}; }

inline void declare_pace(Ports& port, In<double>& pace) {
  port(pace,
       {.name = "pace",
        .help =
            "The fraction of the agent's top speed to move at. Above 0.55, enemies can hear its footsteps.",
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

/// A node's counter can hold the cell that it has chosen. This bit says that it is counted from the middle of
/// the range, as it must be on an open floor, where cells go below 0.
inline constexpr int is_centred = 4 * Map::max_side * Map::max_side;
inline constexpr Cell middle_of_range{Map::max_side / 2, Map::max_side / 2};

inline void choose_cell(const Visit& visit, Cell cell) {
  const bool is_negative = std::min(cell.x, cell.y) < 0;
  if (is_negative) cell = cell + middle_of_range;
  visit.state().counter = 1 + cell.y * Map::max_side + cell.x + (is_negative ? is_centred : 0);
}
inline std::optional<Vec2> chosen_cell(const Visit& visit) {
  const int index = visit.state().counter - 1;
  if (index < 0) return std::nullopt;
  const Cell cell{index % Map::max_side, index / Map::max_side % Map::max_side};
  return centre_of((index & is_centred) != 0 ? cell - middle_of_range : cell);
}

/// As `best_cell_near`, from where the actor stands.
std::optional<Cell> best_cell_for(const Actor& actor, double range, const Liking& liking);
inline constexpr double arrival_tolerance = 0.3;  ///< Cells.
/// Success on arrival, or near by when someone else has the spot; failure if there is no route.
Status walk_to(const Actor& actor, Vec2 goal, double pace, Activity activity);
/// A quarry that has moved so far gets a new route. From afar, that matters less.
inline double slack_for(const Actor& actor, const Target& target) {
  return target.agent == nobody ? 0 : 0.25 + 0.1 * distance(actor.position(), target.at);
}

/// Any nearer, and it would ask the other to step aside.
inline double beside(const Actor& actor, const Target& target) {
  return actor.self.traits.radius + target.radius + 0.05;
}

/// Writes a key, or says why it could not.
Status report(const Visit& visit, const Key& key, const Datum& found);
/// Turns its head from side to side of `ahead`, by the seconds that it has been at it.
void glance_about(const Actor& actor, Vec2 ahead, double seconds);
double seconds_since_entry(const Visit& visit);

std::vector<Skill> acting_skills();
std::vector<Skill> moving_skills();
std::vector<Skill> sensing_skills();
// These keep state in their nodes, or write keys, so they are only leaves.
void add_go_to_leaf(bt::Library& library);
void add_moving_leaves(bt::Library& library);
void add_tactical_leaves(bt::Library& library);
void add_query_leaves(bt::Library& library);
void add_fixed_query_leaves(bt::Library& library);
void add_group_leaves(bt::Library& library);
/// The keys and functions through which expressions ask about the agent and its world.
void add_senses(bt::Library& library);
void add_sensing_leaves(bt::Library& library);
void add_acting_leaves(bt::Library& library);

}  // namespace sandpit::agents::detail
