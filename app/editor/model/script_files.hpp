#pragma once

#include "app/editor/model/saver.hpp"

namespace sandpit::app::editor {

/// Ties a document's scripts to files. From then on, a change to a file is an edit to the scene.
class ScriptFiles {
 public:
  explicit ScriptFiles(const Services& services) : services_(services) {}

  /// Asks for a file, for the script that is shown.
  void save(Workspace& workspace);
  /// As the script that is called as the file is. It asks before it replaces another text.
  void open(Workspace& workspace, const std::string& path);
  /// Writes the script that is shown, and links it to that file. Saving the scene asks before it writes an
  /// export again.
  void write(Workspace& workspace, const std::string& path);
  /// Edits the scene to run what is in the file now, and follows that.
  void load(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file);
  void follow(Workspace& workspace, const std::string& name, const PartFiles::TreeFile& file);

 private:
  void take_outside_change(const std::shared_ptr<Workspace>& workspace, const std::string& name,
                           const std::string& path);

  Services services_;
};

}  // namespace sandpit::app::editor
