#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// Whether the map is the user's, by opening or painting it, and the preset asks for none of its own.
bool keeps_users_map(const Workspace& workspace, const sim::Preset& preset);
/// Restarts, undoably, with the preset's parameters, events and layers. The user's other work stays.
void apply_preset_to_users_map(Workspace& workspace, const std::string& name, const sim::Document& preset);

}  // namespace sandpit::app::editor
