#pragma once

#include "app/editor/shell/editor.hpp"

/// A file for each panel. None knows any scene: all are made from the scene's declarations and its frames.
namespace sandpit::app::editor {

const Furnishings& standard_furnishings();

Panel map_panel();
Panel scenario_panel();
Panel layers_panel();
Panel viewport_panel();
Panel timeline_panel();
Panel log_panel();
Panel parameters_panel();
Panel inspector_panel();
Panel things_panel();
Panel metrics_panel();
Panel reports_panel();
Panel help_panel();
Panel scores_panel();
Panel multiplayer_panel();
/// As a click on it does: with Ctrl, it joins the selection or leaves it.
void choose_thing(Editor& editor, ThingEditing& editing, const sim::Thing& thing);
bool is_game(const sim::SceneInfo& info);
/// "Lobby: 2 of 4 players", or the countdown.
std::string lobby_title(const net::Lobby& lobby);
/// Empty outside a match.
std::string ping_text(const Frame& frame, int player);

/// Ways to start, with pictures.
void show_gallery(Editor& editor);

}  // namespace sandpit::app::editor
