#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// The tools by name, down the left edge of `area`. Returns the width that it has taken.
double draw_tool_strip(Workspace& work, Bounds area);
/// For the Inspector: the help and the options of the tool in hand.
void draw_tool_options(Workspace& work, const sim::ToolSpec& tool);

}  // namespace sandpit::app::editor
