#pragma once

#include <map>

#include "sandpit/core/base/value.hpp"

namespace sandpit::sim {

struct FileLink {
  std::string path;
  bool asks_first = false;  ///< Saving the scene asks before it writes the file, as for an export.
  std::string main_tree;    ///< Which tree of an XML file was chosen, if it has several.
  Names tree_folders;       ///< Where its subtrees were looked for.
};

/// The files that a scene's trees and scripts came from. The scene holds their content too, so it runs
/// without them. Paths are absolute here, and relative in a scene file wherever they can be.
struct FileLinks {
  std::map<std::string, FileLink> trees;    ///< By the tree's name in the scene.
  std::map<std::string, FileLink> scripts;  ///< By the script's name.

  bool empty() const { return trees.empty() && scripts.empty(); }
  /// For the key "links" of the scene file at `scene_path`.
  Value to_value(const std::string& scene_path) const;
  static FileLinks from_value(const Value& value, const std::string& scene_path, Warnings& warnings);
};

}  // namespace sandpit::sim
