#pragma once

#include <map>

#include "sandpit/core/io/read_options.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// The files that hold parts of a document: a tree or a map that the user opened, or a tree or script that
/// they saved.
class PartFiles {
 public:
  struct File {
    std::string path;
    platform::FileVersion version{};  ///< When we last read or wrote it.
    bool may_simplify = false;        ///< The user has agreed to lose what sandpit does not write.
  };
  struct TreeFile : File {
    Value content;  ///< What it held then; null if that is not known.
    io::ReadOptions reading;
    std::vector<File> others;  ///< That it includes, or takes subtrees from.
    /// Saving the scene asks before it writes this file: it was only exported, or only a scene file names it.
    bool asks_first = false;

    /// Throws InputError.
    static TreeFile just_read(const std::string& path, const bt::Source& tree, io::ReadOptions reading);
    /// The first of its files that another program has changed; null if none.
    const File* changed_outside() const;
  };
  struct MapFile : File {
    Map content;
  };

  /// A tree or a script that has a file.
  struct Part {
    bool is_script = false;
    std::string name;
    std::string path;
    Names other_paths;  ///< That writing it may change too.
  };

  explicit PartFiles(sim::Setup began_as) : start(std::move(began_as)) {}

  std::map<std::string, TreeFile> trees;    ///< By the scene's name for the tree.
  std::map<std::string, TreeFile> scripts;  ///< Likewise; their content is a text.
  std::optional<MapFile> map;
  sim::Setup start;  ///< What the document began as.

  bool empty() const { return trees.empty() && scripts.empty() && !map; }
  std::map<std::string, TreeFile>& files_like(const Part& part) { return part.is_script ? scripts : trees; }
  /// Whether these files hold all that the user has made in the document. Play does not count.
  bool hold_all_of(const sim::Timeline& timeline) const;
  /// For a scene file: those of the trees and scripts that the document has.
  sim::FileLinks links(const sim::Document& document) const;
  /// For a scene that is saved at `path`. It holds the map from now on, and that file holds no part.
  void yield_to_scene_file(const std::string& path);

  /// For an edit that puts another tree or map in its place. Each call is the engine's next milestone.
  void unlink_tree(const std::string& name);
  void unlink_map();
  /// Gives a part its file back when such an edit is undone, and takes it away again on a redo.
  void follow_history(const std::vector<bool>& milestones_in_effect);

  /// A sentence for each thing that `write_changes` would destroy.
  Names losses(const sim::Timeline& timeline) const;
  /// One that differs from its file, if that asks first and its path is not among the `agreed`.
  std::optional<Part> first_to_ask_about(const sim::Document& document, const Names& agreed) const;
  /// Writes those that differ from their part, at its newest, and adds their paths to `written`. Of those
  /// that ask first, it writes only the `agreed`. Throws InputError.
  void write_changes(const sim::Timeline& timeline, const Names& agreed, Names& written);

 private:
  /// The file that a part had on the other side of an edit.
  struct Unlinking {
    std::string tree_name;  ///< Empty for the map.
    std::optional<TreeFile> tree;
    std::optional<MapFile> map;
    bool is_in_effect = false;
  };

  void cross(Unlinking& edit);
  /// The trees and scripts that differ from their files.
  std::vector<Part> changed_parts(const sim::Document& document) const;
  bool awaits_agreement(const Part& part, const Names& agreed) const;

  std::vector<Unlinking> unlinkings_;
};

/// A sentence on what the format of `path` cannot hold of the tree, or none. What the file already lacks of
/// `before`, which may be null, is not lost again.
Names tree_losses(const std::string& path, const bt::Source& tree, const Value& before);
Names map_losses(const std::string& path, const Map& map);

/// Throws InputError. What the format cannot hold is logged.
PartFiles::TreeFile write_tree_file(const std::string& path, const bt::Source& tree);
/// The same over the files that it came from: each of its trees goes back to its own.
PartFiles::TreeFile write_tree_back(const PartFiles::TreeFile& linked, const bt::Source& tree);
PartFiles::TreeFile write_script_file(const std::string& path, const std::string& text);
PartFiles::MapFile write_map_file(const std::string& path, const Map& map);
/// A sentence, if the file is there and is no longer that version.
std::optional<std::string> outside_change(const std::string& path, const platform::FileVersion& version);

}  // namespace sandpit::app::editor
