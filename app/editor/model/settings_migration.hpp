#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::app::editor {

/// Rewrites a settings file's "layout" and "tree_layout", from before there were workspaces, as the value of
/// "workspaces". One in which the user moved no panel gives way to today's standard layout. Throws InputError
/// for a damaged one.
Value workspaces_from_layouts(const Value& file);

}  // namespace sandpit::app::editor
