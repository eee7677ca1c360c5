#pragma once

#include "sandpit/core/base/map.hpp"

/// What the readers of levels share to guess their walls, to doubt the guess, and to offer other choices.
namespace sandpit::io::detail {

// Where the name of a wall layer is wanted, these may stand before that of a property, or of a floor layer.
inline constexpr std::string_view property_choice = "property:";
inline constexpr std::string_view floor_choice = "floor:";

/// Where a level puts the player or an enemy. Its place is in cells, as an Outline's is.
struct SpawnPoint {
  std::string name;
  Bounds place;
};

/// Says why the guess cannot be trusted, such as "would leave no floor", or nothing if it can. A layer that
/// `is_made_for_collisions` is believed when it shuts some spawn points in, as a level's locked rooms do.
std::optional<std::string> doubt_about_walls(const Map& map, const std::vector<SpawnPoint>& spawn_points,
                                             bool is_made_for_collisions);

}  // namespace sandpit::io::detail
