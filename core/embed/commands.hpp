#pragma once

#include "sandpit/core/embed/game_world.hpp"

/// What a game does to its world and its agents, in cells. All throw InputError for an unknown agent.
namespace sandpit::embed {

/// Among the characters and their bodies.
std::size_t index_in(const agents::Cast& cast, int agent);
/// Throws InputError, suggesting the nearest name.
int find_agent(GameWorld& game, std::string_view name);
/// Returns its id. An empty name takes a free one.
int spawn(GameWorld& game, const std::string& name, Vec2 at, const runtime::Casting& casting);
void remove_agent(GameWorld& game, int agent);
/// The game owns that body from now on.
void move_agent(GameWorld& game, int agent, Vec2 position, Vec2 velocity);

/// Each holds until the next order, also for an agent that has been taken over.
agents::Errand send(GameWorld& game, int agent, Vec2 goal, double pace);
void steer(GameWorld& game, int agent, Vec2 velocity);
/// At once. `direction` has a length of 1.
void face(GameWorld& game, int agent, Vec2 direction);

/// A shared key begins with "$", and takes any agent. A value for a key that the agent's tree lacks is kept,
/// and the tree gets it if an edit adds that key.
void set_key(GameWorld& game, int agent, std::string_view key, const bt::Datum& value);
bt::Datum key_of(GameWorld& game, int agent, std::string_view key);

void set_map(GameWorld& game, const Map& map);
void set_door(GameWorld& game, std::string_view name, agents::Door::State state);
/// The sentence that says what it is doing, and why.
std::string explanation_of(GameWorld& game, int agent);

}  // namespace sandpit::embed
