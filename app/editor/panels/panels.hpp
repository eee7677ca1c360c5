#pragma once

#include "app/editor/editor.hpp"

/// A file for each panel. None knows any scene: all are made from the scene's declarations and its frames.
namespace sandpit::app::editor {

std::vector<Panel> all_panels();
dock::Layout standard_layout();

Panel scenes_panel();
Panel map_panel();
Panel scenario_panel();
Panel tools_panel();
Panel layers_panel();
Panel viewport_panel();
Panel timeline_panel();
Panel log_panel();
Panel parameters_panel();
Panel inspector_panel();
Panel metrics_panel();
Panel reports_panel();
Panel help_panel();
Panel scores_panel();
Panel multiplayer_panel();
// In ../lab.
Panel experiments_panel();
Panel what_if_panel();
Panel bookmarks_panel();
// In ../tree.
Panel tree_panel();
Panel node_panel();
Panel blackboard_panel();
bool has_trees(const sim::SceneInfo& info);
bool is_game(const sim::SceneInfo& info);
/// Empty outside a match.
std::string ping_text(const Frame& frame, int player);

/// For a panel that remembers things between frames: `State` has `draw(Editor&, Workspace&)`.
template <class State>
std::function<void(Editor&, Workspace&)> with_state() {
  return [state = std::make_shared<State>()](Editor& editor, Workspace& work) { state->draw(editor, work); };
}

/// Moves along the list of speeds.
void change_speed(Workspace& work, int steps);
/// A digit, for the first ten tools.
Chord tool_chord(const Workspace& work, const sim::ToolSpec& tool);
/// The tool's command, with its options, for a gesture from one world point to another.
Value tool_command(const Workspace& work, const sim::ToolSpec& tool, Vec2 from, Vec2 to);

}  // namespace sandpit::app::editor
