#pragma once

#include "scenes/playground/play.hpp"
#include "scenes/scripting/members.hpp"

/// The functions and fields that scripts can use, and what those share.
namespace sandpit::scenes::playground::lua {

using script::Call;
using scripting::give_datum;
using scripting::Members;
using scripting::read_place;
using scripting::read_words;

Members rule_members();
Members world_members();
Members scenery_members();
Members agent_fields();
Members agent_functions();
Members painted_members();

/// As so many instructions. What adds to the state is dear, so that the budget also bounds its growth.
inline constexpr int cost_of_adding = 1000;

/// A script gets the objects that have members only from a Play.
inline Play& play_of(const Call& call) { return call.host<Play>(); }
/// Throws InputError if the script only looks.
Play& changing(const Call& call);
/// Throws InputError if it has gone.
agents::Character& character_of(const Call& call, int id);
inline agents::Character& self_of(const Call& call) { return character_of(call, call.self()); }
/// Reads a point, an agent, or a thing's name, as where that really is.
Vec2 place_from(Call& call);
/// Reads nothing, or a team, and gives a list of those of the agents that are of it.
void give_agents(Call& call, const std::vector<std::pair<double, int>>& found, int except = nobody);
/// As a table of x and y, for `give_value`.
Value point_value(Vec2 point);

/// Throws InputError if there is none.
std::size_t index_of_key(const bt::Keys& keys, std::string_view name);

}  // namespace sandpit::scenes::playground::lua
