#include "app/editor/model/editor_model.hpp"

namespace sandpit::app::editor {

EditorModel::EditorModel(const sim::Catalog& scenes, Settings& remembered, Questions& questions,
                         const Folders& folders, std::function<void()> wake)
    : catalog(scenes),
      settings(remembered),
      mailbox(std::move(wake)),
      services{catalog, settings, mailbox, questions, documents, watcher},
      autosaves(services, opener, tree_files, script_files, sweeps, folders.autosaves),
      score_keeper(services, opener, folders.scores) {
  documents.on_opening([this](Workspace& workspace) {
    if (workspace.info.is_game) score_keeper.follow(workspace);
  });
  documents.on_closing([this](Workspace& workspace) { autosaves.note_replaced(workspace); });
  questions.files_of_open_scenes = [this] {
    Names files;
    for (const auto& workspace : documents.all()) files.push_back(workspace->path);
    return files;
  };
}

// The other threads call on the members, so they must end first.
EditorModel::~EditorModel() {
  services.questions.files_of_open_scenes = nullptr;
  documents.close_all();
  mailbox.close();
}

void EditorModel::remember_document() {
  const Workspace& work = documents.current();
  settings.last_scene = work.info.name;
  settings.last_open = work.file().empty() ? work.info.name : work.file();
}

void EditorModel::shut_down() {
  mailbox.finish();
  documents.close_all();
  autosaves.drop_all();
}

}  // namespace sandpit::app::editor
