#pragma once

#include "app/editor/model/autosaves.hpp"
#include "app/editor/model/score_keeper.hpp"

namespace sandpit::app::editor {

/// The editor without its window: the documents, and all that opens, saves and guards them.
struct EditorModel {
  struct Folders {
    std::string autosaves;
    std::string scores;
  };

  /// `wake` must get the window's thread to call `mailbox.deliver` soon.
  EditorModel(const sim::Catalog& scenes, Settings& remembered, Questions& questions, const Folders& folders,
              std::function<void()> wake);
  EditorModel(const EditorModel&) = delete;
  EditorModel& operator=(const EditorModel&) = delete;
  ~EditorModel();

  /// Notes in the settings what to reopen on the next start.
  void remember_document();
  /// For a user who has chosen to quit: it also gives up the autosaves.
  void shut_down();

  const sim::Catalog& catalog;
  Settings& settings;
  Mailbox mailbox;
  Documents documents{settings, mailbox};
  FileWatcher watcher{mailbox};
  const Services services;
  Sweeps sweeps{services};
  ScriptFiles script_files{services};
  Saver saver{services, tree_files, script_files, sweeps};
  TreeFiles tree_files{services, saver};
  Opener opener{services, saver, tree_files, script_files};
  Autosaves autosaves;
  ScoreKeeper score_keeper;
};

}  // namespace sandpit::app::editor
