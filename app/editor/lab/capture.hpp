#pragma once

#include "app/editor/editor.hpp"
#include "sandpit/core/lab/chart.hpp"

/// Pictures are taken by `sandpit render`, in a process of its own: the two then cannot differ, and a long
/// GIF does not hold up the window.
namespace sandpit::app::editor {

void capture_screenshot(Editor& editor, Workspace& work);
/// Of the tree in the Tree panel.
void capture_graph(Editor& editor, Workspace& work);
/// Asks for the range first.
void capture_gif(Editor& editor, Workspace& work);
void capture_chart(Editor& editor, const lab::Experiment& experiment, const lab::Results& results,
                   const lab::Chart::Options& options);

}  // namespace sandpit::app::editor
