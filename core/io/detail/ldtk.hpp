#pragma once

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/detail/wall_guess.hpp"
#include "sandpit/core/io/read_options.hpp"

/// The projects of the LDtk editor, and their separate level files.
namespace sandpit::io::ldtk {

bool looks_like_ldtk(const Value& file);
Map read(const Value& file, const ReadOptions& options, Warnings& warnings);

/// One level, as far as its decor needs it.
struct LevelView {
  const Value::Array& layers;  ///< The top one first.
  const Value& definitions;    ///< Null for a level's file whose project is not there.
  std::string project_file;
  double grid = 1;  ///< Pixels for each cell.
  Cell size;
};
Decor decor_of(const LevelView& level, bool wants_art, Warnings& warnings);
std::vector<detail::SpawnPoint> spawn_points_of(const LevelView& level);
/// In cells, as an Outline's places are.
Bounds bounds_of(const LevelView& level, const Value& layer, const Value& entity);
/// The middle of the cell that a field of the type Point names.
Vec2 place_of_point(const LevelView& level, const Value& layer, const Value& point);
/// Whether it is called or tagged "link", and has a field "to".
bool is_link(const Value& entity);
/// Throws InputError, naming the entity, for one that the map cannot have.
void add_links(const LevelView& level, Map& map, Warnings& warnings);

/// The entry of that list of the project's definitions whose `key` is `wanted`. Null if there is none.
const Value* definition_of(const Value& definitions, const char* list, const char* key, const Value* wanted);

// LDtk writes null for what is not there.
const Value::Array& items_in(const Value& object, std::string_view key);
std::string name_in(const Value& object, std::string_view key);
/// Within a billion. Throws InputError.
double figure_in(const Value& object, std::string_view key, double fallback = 0);
/// Of a layer, in pixels.
inline Vec2 offset_of(const Value& layer) {
  return {figure_in(layer, "__pxTotalOffsetX"), figure_in(layer, "__pxTotalOffsetY")};
}
/// [x, y].
Vec2 pair_from(const Value& list);

}  // namespace sandpit::io::ldtk
