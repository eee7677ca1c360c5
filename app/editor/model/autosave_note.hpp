#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// What an autosave keeps of a document that a scene file has no place for.
struct AutosaveNote {
  PartFiles::File scene;  ///< Where a save after recovery goes.
  std::optional<PartFiles::File> map;
  std::map<std::string, PartFiles::TreeFile> trees;
  std::map<std::string, PartFiles::TreeFile> scripts;
  bool is_unsaved = true;  ///< If not, the autosave is there for a fork or a sweep.
  bool is_original_saved = false;
  std::optional<ScriptEditing::Draft> draft;

  static AutosaveNote of(const Workspace& workspace);
  Value to_value() const;
  /// Throws InputError.
  static AutosaveNote from_value(const Value& value);
};

}  // namespace sandpit::app::editor
