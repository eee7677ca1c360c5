#pragma once

#include "app/editor/shell/editor.hpp"

/// The parts of a node's Inspector that come from BehaviorTree.CPP. Each edits a copy of the selected node.
namespace sandpit::app::editor {

/// A null value removes it.
void set_member(Value::Object& members, const std::string& name, const Value& value);

void draw_placeholder_setting(bt::Node& node, bool has_children);
/// Those that its type declares, and the button that declares or changes that.
void draw_declared_ports(Editor& editor, Workspace& work, bt::Node& node);
void draw_conditions(bt::Node& node);
/// In a box as wide as the panel. Returns whether it changed.
bool edit_script(const std::string& name, std::string_view help, Value& script);

}  // namespace sandpit::app::editor
