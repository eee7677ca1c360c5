#pragma once

#include "app/editor/shell/editor.hpp"
#include "sandpit/core/lab/chart.hpp"

/// Pictures are taken by the code of `sandpit render`, so the two cannot differ. A copy of the scene runs in
/// the background, and the window lends only its drawing, so a long GIF does not hold it up.
namespace sandpit::app::editor {

/// A screenshot, a picture of the tree, and a GIF.
std::vector<Action> picture_actions(Editor& editor, Workspace& work);
/// It offers `extension`, which is ".png" or ".svg", and takes either.
void capture_chart(Editor& editor, const lab::Chart& chart, const std::string& extension);

}  // namespace sandpit::app::editor
