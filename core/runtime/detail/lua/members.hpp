#pragma once

#include "sandpit/core/runtime/dialect.hpp"
#include "sandpit/core/runtime/team_knowledge.hpp"

/// The functions and fields that scripts can use, and what those share.
namespace sandpit::runtime::lua {

using script::Call;
using script::give_datum;
using script::Members;
using script::read_place;
using script::read_words;

Members rule_members();
Members world_members();
Members scenery_members();
Members agent_fields();
Members agent_functions();
Members painted_members();
/// Those that declare hand-ins, limits and a game.
Members contest_members();
/// What a hand-in gets in place of those.
Members fenced(const Members& members);

/// As so many instructions. What adds to the state is dear, so that the budget also bounds its growth.
inline constexpr int cost_of_adding = 1000;
inline constexpr int cost_of_a_node = 10;  ///< Of a search.

/// As `changing`, for what changes the level or an agent's traits. Only the playground allows that.
Play& shaping(const Call& call);
/// What the hand-in that answers for this call knows. Nothing for the rules, which know everything.
std::optional<TeamKnowledge> knowledge_of(const Call& call);
/// Whether the call may be told of that agent.
bool is_known(const Call& call, int agent);
/// The item, as the call may know it.
agents::Item as_known(const Call& call, const agents::Item& item);
/// Throws InputError if it has gone.
agents::Character& character_of(const Call& call, int id);
/// Reads a point, an agent, or a thing's name, as where that is, or a hand-in believes it to be.
Vec2 place_from(Call& call);
/// Reads nothing, or a team, and gives a list of those of the agents that are of it.
void give_agents(Call& call, const std::vector<std::pair<double, int>>& found, int except = nobody);
/// As a table of x and y, for `give_value`.
Value point_value(Vec2 point);

/// Throws InputError if there is none.
std::size_t index_of_key(const bt::Keys& keys, std::string_view name);

}  // namespace sandpit::runtime::lua
