#pragma once

#include "app/editor/model/documents.hpp"

namespace sandpit::app::editor {

class ScriptFiles;
class Sweeps;
class TreeFiles;

/// Writes documents, and asks before unsaved work would be dropped. It never waits for a disk. A `then` runs
/// only once everything is safe, or the user has said to let it go.
class Saver {
 public:
  Saver(const Services& services, TreeFiles& tree_files, ScriptFiles& script_files, Sweeps& sweeps)
      : services_(services), tree_files_(tree_files), script_files_(script_files), sweeps_(sweeps) {}

  /// To what the user opened: the scene's file, and the files of its trees, scripts and map. With none, if
  /// something would be lost, or if a file was only exported, it asks.
  void save(Workspace& workspace, const Then& then = {});
  /// What the extension that the user gives stands for: the whole scene, or the tree or script that is
  /// shown, or the map.
  void save_as(Workspace& workspace, const Then& then = {});
  /// The run that a fork left behind.
  void save_original(Workspace& workspace, const Then& then = {});
  /// It asks first if the original is not saved.
  void end_fork(Workspace& workspace);
  void export_map(const Workspace& workspace);
  void export_navmesh(const Workspace& workspace);

  /// Before another document takes the place of this scene's.
  void ask_before_replacing(const sim::SceneType& scene, const Then& then);
  /// Before an edit that replaces unsaved changes, in a document that stays open.
  void ask_to_save_changes(Workspace& workspace, const Then& then);
  /// One question for all the documents. The one that is shown stays so.
  void ask_before_quitting(const Then& then);

 private:
  using Kept = std::shared_ptr<Workspace>;
  /// Saves one thing, and then goes on.
  using Step = std::function<void(const Then&)>;

  struct Plan {
    std::string scene_path;  ///< Empty to write no scene file.
    bool writes_parts = false;
    Names agreed;   ///< Of the files that ask first, those that may be written.
    Names written;  ///< Already.
  };
  struct Outcome;

  Kept keep(const Workspace& workspace) const { return services_.documents.find(workspace.scene); }
  void check_and_write(const Kept& workspace, const Names& agreed, const Then& then);
  void ask_to_update(const Kept& workspace, const PartFiles::Part& part, const Names& agreed,
                     const Then& then);
  void write_or_ask(const Kept& workspace, const Names& agreed, const Names& losses,
                    bool is_scene_file_at_risk, const Then& then);
  void write_by_extension(const Kept& workspace, const std::string& path, const Then& then);
  /// `written` gets the file, unless the user cancels because the format would lose something.
  void write_map(const Map& map, const std::string& path,
                 const std::function<void(const PartFiles::MapFile&)>& written);
  void write(const Kept& workspace, const Plan& plan, const Then& then);
  void conclude(Workspace& workspace, const Outcome& outcome, const Then& then);
  /// For all that would go with the document.
  std::vector<Step> steps_to_save(const Kept& workspace);
  void ask_to_save(const std::string& title, const std::string& message, const std::vector<Step>& steps,
                   const Then& then);

  Services services_;
  TreeFiles& tree_files_;
  ScriptFiles& script_files_;
  Sweeps& sweeps_;
};

}  // namespace sandpit::app::editor
