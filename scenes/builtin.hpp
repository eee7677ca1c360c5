#pragma once

#include "sandpit/core/files/catalog.hpp"

namespace sandpit::scenes {

// The build generates these from maps/ and the scenes' own folders.
std::vector<sim::BuiltinFile> builtin_maps();
std::vector<sim::BuiltinFile> builtin_examples();
std::vector<sim::BuiltinFile> builtin_experiments();
std::vector<sim::BuiltinFile> mingle_trees();
std::vector<sim::BuiltinFile> mingle_scripts();
std::vector<sim::BuiltinFile> hide_and_seek_trees();
std::vector<sim::BuiltinFile> hide_and_seek_scripts();
std::vector<sim::BuiltinFile> tree_lab_trees();
std::vector<sim::BuiltinFile> playground_levels();
std::vector<sim::BuiltinFile> playground_trees();
std::vector<sim::BuiltinFile> playground_scripts();
std::vector<sim::BuiltinFile> astar_scripts();
std::vector<sim::BuiltinFile> terrain_networks();

inline Map builtin_map(std::string_view name) {
  return sim::Catalog{.maps = builtin_maps()}.builtin_map(name);
}

}  // namespace sandpit::scenes
