#pragma once

#include "app/editor/model/workspace.hpp"
#include "app/editor/shell/dialogs.hpp"

/// Rows for values that refer to what a document holds.
namespace sandpit::app::editor {

/// At the cursor. While it is on, the next click on the map goes to `take`. `field` tells it from others.
void draw_pick_button(Workspace& work, const std::string& field, const Names& kinds,
                      std::function<void(const Value&)> take);
/// For whatever a key can hold. An empty text unsets it, and a list is written as in JSON.
bool edit_datum(const Workspace& work, const std::string& name, Value& value);
/// A whole row for a field of a command or a thing, with a list of the trees or a button to pick, if it names
/// such. `take` may be called later, but only while the workspace lasts.
void draw_scene_field(Workspace& work, const ParamSpec& spec, Value value,
                      const std::function<void(const Value&)>& take);
/// The body of a dialog that asks for a name that is not among `taken`.
std::function<bool()> name_dialog(const Dialogs& dialogs, std::string suggested, Names taken,
                                  std::function<void(const std::string&)> take);

}  // namespace sandpit::app::editor
