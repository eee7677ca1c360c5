#pragma once

#include "sandpit/core/base/map.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit {

enum class Generator : std::uint8_t { rooms, maze, caves, scatter };
inline const Names generator_names{"rooms", "maze", "caves", "scatter"};

struct GeneratorSettings {
  Generator kind = Generator::rooms;
  int width = 64;
  int height = 48;
  std::uint64_t seed = 1;
  int room_size = 8;       ///< Rooms: the shortest side of a room, in cells.
  int corridor_width = 2;  ///< Maze corridors and room doors, in cells.
  double density = 0.2;    ///< Scatter: the share of walls. Caves: how much rock there is.
};

/// The same settings give the same map everywhere. In rooms, mazes and caves every open cell reaches
/// every other.
Map generate_map(const GeneratorSettings& settings);

}  // namespace sandpit
