#pragma once

#include "app/editor/model/workspace.hpp"

/// How a tool and its options make a command.
namespace sandpit::app::editor {

const ParamSpecs& fields_of(const Workspace& work, const sim::ToolSpec& tool);
/// Such a field comes from the mouse, and the others are the tool's options.
bool is_position(const ParamSpec& field);
/// Options with the same name and meaning, such as the terrain, are shared between tools.
std::string option_key(const ParamSpec& field);
/// What the user has chosen for it. Until they choose a tree, that is the one that is shown.
Value option_of(const Workspace& work, const ParamSpec& field);
/// The tool's command for a gesture from one world point to another.
Value tool_command(const Workspace& work, const sim::ToolSpec& tool, Vec2 from, Vec2 to);
/// From 1, among those that apply now.
int tool_number(const Workspace& work, const sim::ToolSpec& tool);

}  // namespace sandpit::app::editor
