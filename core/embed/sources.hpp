#pragma once

#include "sandpit/core/embed/game_leaves.hpp"
#include "sandpit/core/files/catalog.hpp"
#include "sandpit/core/runtime/play.hpp"

/// What a game's world is read from.
namespace sandpit::embed {

/// The playground's scene, which lies above this folder.
struct Playground {
  sim::Catalog catalog;  ///< It is the only scene in it.
  runtime::Context (*context_of)(sim::World& world, sim::Scratch& scratch) = nullptr;

  const sim::SceneType& type() const { return *catalog.scenes.front(); }
};

struct SourceFile {
  std::string path;
  std::optional<std::string> text;  ///< If the game has read it; the path is then only its name.
};

/// A scene, or trees, that can be read again.
struct Source {
  /// What tells its snapshots from those of other scenes, also after it has been edited.
  std::string name;
  Names files;  ///< Those that are on a disk. Reading adds any that they include.
  /// For a recording's header: the scene's file, or {tree: file}. Null if none is on a disk.
  Value origin;
  std::function<sim::Document(Names& files, Warnings& warnings)> read;
};

/// A playground's file, or else the name of one of its presets.
Source scene_source(const Playground& playground, const SourceFile& file, const GameLeaves& leaves);
/// Each tree is named after its file.
Source tree_source(const std::vector<SourceFile>& files, const GameLeaves& leaves);
/// A playground with nothing on it.
Source map_source(const Playground& playground, const Map& map);

/// In `map_with`: floor that keeps the cost that it has.
inline constexpr Terrain floor_as_it_is = 255;
/// A map from a game's array, in row order. Throws InputError, naming the cell.
Map map_with(const Map& before, int width, int height, const Terrain* cells);
/// Gives a scene file other walls. It then starts at tick 0, with all its work. If anything is wrong, the
/// file stays as it was.
void write_walls(const Playground& playground, const std::string& path, const GameLeaves& leaves, int width,
                 int height, const Terrain* cells);

}  // namespace sandpit::embed
