#pragma once

#include "app/editor/model/saver.hpp"

namespace sandpit::app::editor {

/// Ties a document's trees to files. From then on, a change to a file is an edit to the scene.
class TreeFiles {
 public:
  using Use = std::function<void(Workspace&)>;

  TreeFiles(const Services& services, Saver& saver) : services_(services), saver_(saver) {}

  /// Both ask for a file, for the tree that is shown.
  void open(Workspace& workspace);
  void save(Workspace& workspace);
  /// Writes the tree that is shown, and links it to that file. It asks first if the format would lose
  /// something. Saving the scene asks before it writes an export again.
  void write(Workspace& workspace, const std::string& path, bool is_export, const Then& then);
  /// Edits the scene to run what is in the file now, and follows that.
  void load(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file);
  /// Asks for a folder, and adds the subtrees and models that the tree lacks from there. It is remembered.
  void search_folder(Workspace& workspace);

  /// Before another tree takes this one's place, if it has changes that are not saved.
  void ask_before_replacing(Workspace& workspace, const std::string& name, const Use& replace);

  /// Edits the scene to run `tree`, which came from `source`.
  static void use(Workspace& workspace, const std::string& name, const bt::Source& tree,
                  const std::string& source);
  /// Past a limit it throws. With mere problems a tree opens, so that they can be seen and mended on their
  /// nodes.
  static void report_problems(const sim::SceneInfo& info, const bt::Source& tree, const std::string& source);
  void follow(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file);

 private:
  void take_outside_change(Workspace& open_one, const std::string& name, const std::string& path);
  void complete_from(Workspace& workspace, const std::string& folder);

  Services services_;
  Saver& saver_;
};

}  // namespace sandpit::app::editor
