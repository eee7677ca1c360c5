#pragma once

#include "app/editor/model/opener.hpp"
#include "app/editor/model/recovery.hpp"
#include "app/editor/model/sweeps.hpp"

namespace sandpit::app::editor {

/// Keeps a copy of unsaved work, and offers those that an earlier editor left. A scene's autosave is a scene
/// file, and beside it an `AutosaveNote`, a fork's original and the scene's sweep.
class Autosaves {
 public:
  Autosaves(const Services& services, Opener& opener, TreeFiles& tree_files, ScriptFiles& script_files,
            Sweeps& sweeps, std::string folder);

  /// Autosaves if it is time to. Returns how long until it next needs calling, if it does.
  std::optional<double> keep_up(double interval_seconds);
  /// For an editor that is about to be ended: returns once all unsaved work is on the disk.
  void save_all_now();
  /// For a document whose place another has taken.
  void note_replaced(Workspace& old);
  /// Once the sessions have ended.
  void drop_all() { recovery_.discard_own(); }

  /// It asks in any case before it would replace unsaved work.
  void offer_recovery(bool without_asking = false);

 private:
  class Writer;
  /// One scene's autosave.
  struct Slot {
    std::shared_ptr<Writer> writer;
    std::optional<std::string> stamp;  ///< Of what it holds; nothing if there is none.
    std::uint64_t requests = 0;
    std::string sweep_stamp;
    std::shared_ptr<const std::function<Value()>> sweep;  ///< Null if the scene's is blank.
  };

  bool has_work_to_keep(const Workspace& workspace) const;
  /// Changes whenever what would be autosaved does.
  std::string stamp_of(const Workspace& workspace) const;
  /// What writes the copy, on the session's thread.
  Session::Job saving_job(Workspace& workspace);
  void drop(Workspace& workspace);
  void recover(const std::string& orphan, bool goes_on_without_asking);
  /// `start` is what the document began as.
  void restore_note(Workspace& workspace, const std::string& path, const sim::Setup& start);
  /// Each stands or falls alone. Returns whether all of them could be read.
  bool restore_side_files(Workspace& workspace, const std::string& orphan, const sim::Setup& start);

  Services services_;
  Opener& opener_;
  TreeFiles& tree_files_;
  ScriptFiles& script_files_;
  Sweeps& sweeps_;
  Recovery recovery_;
  std::map<std::string, Slot> slots_;  ///< By the scene's name.
  std::string last_scene_;             ///< That the earlier editor showed.
  Names damaged_;  ///< Orphans that were recovered only in part. They stay, for the next start to offer.
  Stopwatch since_autosave_;
  bool is_overdue_ = false;
};

}  // namespace sandpit::app::editor
