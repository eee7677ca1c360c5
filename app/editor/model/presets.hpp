#pragma once

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

/// Whether the map or a tree is the user's, by opening or editing it, and the preset asks for no map of its
/// own.
bool keeps_users_work(const Workspace& workspace, const sim::Preset& preset);
/// Restarts, undoably, with the preset's parameters, events and layers. The user's other work stays.
void apply_preset_to_users_work(Workspace& workspace, const std::string& name, const sim::Document& preset);

}  // namespace sandpit::app::editor
