#pragma once

#include "sandpit/core/agents/skill.hpp"
#include "sandpit/core/runtime/play.hpp"
#include "sandpit/core/script/members.hpp"

/// The one dialect of Lua for scenes with agents. See docs/scripts.md.
namespace sandpit::runtime {

/// With a method for each general skill and each of the scene's own, and with any further members and types.
script::Dialect dialect_with(const std::vector<agents::Skill>& skills, const script::Members& members = {},
                             const std::vector<sim::ScriptWord>& types = {});
const script::Dialect& playground_dialect();

/// A script gets the objects that have members only from a Play.
inline Play& play_of(const script::Call& call) { return call.host<Play>(); }
/// Throws InputError if the script only looks.
Play& changing(const script::Call& call);
/// The agent whose member is called. Throws InputError if it has gone.
agents::Character& self_of(const script::Call& call);

}  // namespace sandpit::runtime
