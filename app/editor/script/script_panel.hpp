#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

Panel script_panel();

}  // namespace sandpit::app::editor
