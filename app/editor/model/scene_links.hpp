#pragma once

#include "app/editor/model/script_files.hpp"
#include "app/editor/model/tree_files.hpp"

namespace sandpit::app::editor {

/// Links a scene that has just been opened to the files that it names. The scene may be a stranger's, so a
/// file is linked unasked only if it holds what the scene holds, and is then written unasked only if it lies
/// in the scene's folder.
class SceneLinks {
 public:
  SceneLinks(const Services& services, TreeFiles& tree_files, ScriptFiles& script_files)
      : services_(services), tree_files_(tree_files), script_files_(script_files) {}

  /// `document` is what was read from `workspace.path`.
  void restore(Workspace& workspace, const sim::Document& document);

 private:
  struct Finding;

  static std::vector<Finding> examine(const sim::Document& document, const std::string& scene_path,
                                      const Settings& settings);
  void take(const std::weak_ptr<Workspace>& watched, const Finding& finding);
  void follow(Workspace& workspace, const Finding& finding);
  void load(Workspace& workspace, const Finding& finding);

  Services services_;
  TreeFiles& tree_files_;
  ScriptFiles& script_files_;
};

}  // namespace sandpit::app::editor
