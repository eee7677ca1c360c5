#pragma once

#include "sandpit/core/io/detail/ldtk.hpp"

namespace sandpit::io::ldtk {

/// A layer's values or tiles, which make walls or floor.
struct Source {
  const Value* layer = nullptr;
  std::string tag;        ///< Of its tileset's enum. With one, only the tiles that have it count.
  bool is_floor = false;  ///< It says where one can walk. If any source does, all else is wall.
};
using Sources = std::vector<Source>;

/// Pixels for each cell of the map, which are those of the finest of the layers.
double grid_of(const Sources& sources);

/// The walls of one level. Its functions throw InputError.
class Walls {
 public:
  Walls(const Value::Array& layers, const Value& definitions, const ReadOptions& options);

  /// What the options name, or else a guess, or else it asks.
  Sources choose() const;
  /// None if it is unclear.
  Sources guess() const;
  Map map_of(const Sources& sources, Warnings& warnings) const;
  /// Asks, if the sources were guessed and their map cannot be right.
  void check_guess(const Sources& sources, const Map& map,
                   const std::vector<detail::SpawnPoint>& spawn_points) const;

 private:
  bool is_told() const;
  Sources named(const std::string& name) const;
  /// For each layer whose tileset has that tag.
  Sources tagged(const std::string& tag) const;
  Names choices() const;
  [[noreturn]] void ask(const std::string& reason) const;

  Sources layers_;  ///< All but those of entities.
  Names tags_;      ///< Of their tilesets.
  const Value& definitions_;
  const ReadOptions& options_;
};

}  // namespace sandpit::io::ldtk
