#pragma once

#include "sandpit/core/base/text.hpp"

/// What the names that designers give say about walls.
namespace sandpit::io::detail {

/// From the weakest sign up.
enum class WallSign : std::uint8_t {
  none,
  wall_like,  ///< Such as "inner walls".
  wall,       ///< Just that.
  blocking,   ///< Such as "water_blocking" or "obstacles".
  collision
};

WallSign sign_in(std::string_view name);
/// For the name of a property: true if it says that a tile blocks, false if that it does not, and nothing
/// otherwise.
std::optional<bool> meaning_of_property(std::string_view name);
/// For a kind of terrain that is no wall, but cannot be walked on either, such as "water".
bool names_hazard(std::string_view name);
/// For the name of a kind of terrain, such as "grass" or "locked_door".
bool names_open_ground(std::string_view name);
/// For a layer that says where one can walk, such as "Walkable" or "navmesh".
bool names_walkable_area(std::string_view name);
/// For a layer that is worth offering as that.
bool may_name_floor(std::string_view name);
/// For an object, its class or its layer, such as "PlayerStart" or "spawns".
bool names_spawn_point(std::string_view name);

}  // namespace sandpit::io::detail
