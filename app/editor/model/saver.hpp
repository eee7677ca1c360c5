#pragma once

#include "app/editor/model/documents.hpp"

namespace sandpit::app::editor {

/// Writes documents, and asks before unsaved work would be dropped. It never waits for a disk. A `then` runs
/// only once everything is safe, or the user has said to let it go.
class Saver {
 public:
  explicit Saver(const Services& services) : services_(services) {}

  /// To what the user opened: the scene's file, and the files of its trees and its map. With none, or if
  /// something in them would be lost, it asks.
  void save(Workspace& workspace, const Then& then = {});
  /// The whole scene.
  void save_as(Workspace& workspace, const Then& then = {});
  /// The run that a fork left behind.
  void save_original(Workspace& workspace);
  void export_map(const Workspace& workspace);
  void export_navmesh(const Workspace& workspace);

  /// Before another document takes the place of this scene's.
  void ask_before_replacing(const sim::SceneType& scene, const Then& then);
  /// One question for all the documents. The one that is shown stays so.
  void ask_before_quitting(const Then& then);

 private:
  using Kept = std::shared_ptr<Workspace>;
  struct Outcome;

  Kept keep(const Workspace& workspace) const { return services_.documents.find(workspace.scene); }
  void write_or_ask(const Kept& workspace, const Names& losses, const Then& then);
  /// With no `scene_path`, only the files of its parts.
  void write(const Kept& workspace, const std::string& scene_path, const Then& then);
  void conclude(Workspace& workspace, const Outcome& outcome, const Then& then);
  void save_each(Documents::List workspaces, const Then& then);

  Services services_;
};

}  // namespace sandpit::app::editor
