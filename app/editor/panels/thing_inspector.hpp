#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The Inspector's part for the selected things. There must be one.
class ThingInspector {
 public:
  /// What they are, and what can be done with them.
  static void draw_title(ThingEditing& editing);
  void draw_properties(const Editor& editor, Workspace& work);

 private:
  /// What the user last set, until the scene has got round to it.
  std::optional<std::pair<std::string, Value>> pending_;
};

}  // namespace sandpit::app::editor
