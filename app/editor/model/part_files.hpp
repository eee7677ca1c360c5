#pragma once

#include <map>

#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// The files that hold parts of a document: a tree or a map that the user opened, or a tree that they saved.
struct PartFiles {
  struct TreeFile {
    std::string path;
    Value content;                  ///< What the file is known to hold; null if that is not known.
    platform::FileVersion version;  ///< When it did, so that our own save is not taken for someone's edit.
  };
  struct MapFile {
    std::string path;
    Map content;
    bool may_overwrite = false;  ///< That loses nothing, or the user has agreed to it.
  };

  std::map<std::string, TreeFile> trees;  ///< By the scene's name for the tree.
  std::optional<MapFile> map;
  sim::Setup start;  ///< What the document began as.

  bool empty() const { return trees.empty() && !map; }
  /// Whether these files can hold all that the user has made in the document. Play does not count.
  bool can_hold(const sim::Document& document) const;
  /// Writes those whose part has changed, at its newest, and returns their paths. Throws InputError.
  Names write_changes(const sim::Timeline& timeline);
};

/// Throws InputError. What the format cannot hold is logged.
PartFiles::TreeFile write_tree_file(const std::string& path, const bt::Source& tree);
/// Whether the file at `path` is just what sandpit would write for `map`, and holds nothing more.
bool is_plain_map_file(const std::string& path, const Map& map);

}  // namespace sandpit::app::editor
