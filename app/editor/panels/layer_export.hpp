#pragma once

#include "app/editor/shell/editor.hpp"

namespace sandpit::app::editor {

/// Asks for a file, and writes the layer's field over the whole map: its values as CSV, or its colours as
/// PNG.
void export_layer(Editor& editor, const Workspace& work, std::size_t layer);

}  // namespace sandpit::app::editor
