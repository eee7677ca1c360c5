#pragma once

#include "app/editor/model/opener.hpp"
#include "app/editor/model/recovery.hpp"

namespace sandpit::app::editor {

/// Keeps a copy of unsaved work, and offers those that an earlier editor left.
class Autosaves {
 public:
  Autosaves(const Services& services, Opener& opener, TreeFiles& tree_files, std::string folder);

  /// Autosaves if it is time to. Returns how long until it next needs calling, if it does.
  std::optional<double> keep_up(double interval_seconds);
  /// For an editor that is about to be ended: returns once all unsaved work is on the disk.
  void save_all_now();
  /// For a document that is saved, or given up.
  void drop(Workspace& workspace);
  /// Once the sessions have ended.
  void drop_all() { recovery_.discard_own(); }

  /// It asks in any case before it would replace unsaved work.
  void offer_recovery(bool without_asking = false);

 private:
  /// What writes the copy, on the session's thread.
  Session::Job saving_job(Workspace& workspace);
  void recover(const std::string& orphan, bool goes_on_without_asking);
  /// `map` is the one that the document began with.
  void restore_files(Workspace& workspace, const std::string& orphan, const Map& map);

  Services services_;
  Opener& opener_;
  TreeFiles& tree_files_;
  Recovery recovery_;
  std::string last_scene_;  ///< That the earlier editor showed.
  Stopwatch since_autosave_;
};

}  // namespace sandpit::app::editor
