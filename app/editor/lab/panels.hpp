#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

Panel experiments_panel();
Panel what_if_panel();
Panel bookmarks_panel();

}  // namespace sandpit::app::editor
