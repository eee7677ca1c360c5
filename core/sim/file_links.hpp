#pragma once

#include <map>

#include "sandpit/core/base/value.hpp"

namespace sandpit::sim {

/// The files that a scene's trees and scripts came from. The scene holds their content too, so it runs
/// without them. Paths are absolute here, and relative in a scene file wherever they can be.
struct FileLinks {
  std::map<std::string, std::string> trees;    ///< By the tree's name in the scene.
  std::map<std::string, std::string> scripts;  ///< By the script's name.

  bool empty() const { return trees.empty() && scripts.empty(); }
  /// For the key "links" of the scene file at `scene_path`.
  Value to_value(const std::string& scene_path) const;
  static FileLinks from_value(const Value& value, const std::string& scene_path, Warnings& warnings);
};

}  // namespace sandpit::sim
