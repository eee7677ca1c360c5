#include "app/editor/model/script_editing.hpp"

#include <utility>

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

namespace {

/// One code box shows every document's scripts, and must not take one's text for another's.
int new_script_version() {
  static int count = 0;
  return ++count;
}

}  // namespace

ScriptEditing::ScriptEditing(Workspace& work) : work_(work), version_(new_script_version()) {}

void ScriptEditing::refresh(bool frame_is_current) {
  const bool was_typing = std::exchange(is_typing_, false);
  if (draft_ && !was_typing && !is_waiting_) return apply();
  if (!frame_is_current) return;
  const Value none = Value::Object();
  const Value& newest = work_.frame->scripts ? *work_.frame->scripts : none;
  if (newest == scripts_) return;
  const Value* before = scripts_.find(name_);
  const Value* now = newest.find(name_);
  if (!draft_ && (before == nullptr || now == nullptr || *before != *now)) version_ = new_script_version();
  if (now == nullptr && !draft_) name_ = newest.as_object().empty() ? "" : newest.as_object().front().first;
  scripts_ = newest;
}

void ScriptEditing::show(const std::string& name) {
  if (name == name_ || scripts_.find(name) == nullptr) return;
  apply();
  name_ = name;
  version_ = new_script_version();
}

void ScriptEditing::type(std::string text) {
  is_typing_ = true;
  is_waiting_ = false;
  const Value* applied = scripts_.find(name_);
  draft_ = applied != nullptr && applied->as_text() == text ? std::nullopt : std::optional(std::move(text));
}

std::optional<ScriptEditing::Draft> ScriptEditing::draft() const {
  return draft_ ? std::optional(Draft{name_, *draft_}) : std::nullopt;
}

void ScriptEditing::restore(const Draft& draft) {
  name_ = draft.script;
  draft_ = draft.text;
  is_waiting_ = true;
  version_ = new_script_version();
}

void ScriptEditing::apply() {
  if (!draft_) return;
  send(name_, *draft_);
  draft_.reset();
}

void ScriptEditing::replace(const std::string& name, const std::string& text) {
  if (draft_ && name != name_) return send(name, text);
  apply();  // So that an undo brings it back.
  send(name, text);
  name_ = name;
  version_ = new_script_version();
}

void ScriptEditing::remove() {
  apply();
  work_.parts.scripts.erase(name_);
  send(name_, {});
  name_ = scripts_.as_object().empty() ? "" : scripts_.as_object().front().first;
  version_ = new_script_version();
}

void ScriptEditing::send(const std::string& name, const Value& text) {
  work_.edit(sim::command(sim::SetScript::name, {{"name", name}, {"source", text}}));
  if (text.is_null()) {
    scripts_.erase(name);
  } else {
    scripts_.set(name, text);
  }
}

}  // namespace sandpit::app::editor
