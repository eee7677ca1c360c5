#include "app/editor/model/script_desk.hpp"

#include <utility>

#include "app/editor/model/workspace.hpp"

namespace sandpit::app::editor {

void ScriptDesk::refresh(bool frame_is_current) {
  if (!std::exchange(is_typing_, false) && draft_) return apply();
  if (!frame_is_current) return;
  const Value none = Value::Object();
  const Value& newest = work_.frame->scripts ? *work_.frame->scripts : none;
  if (newest == scripts_) return;
  const Value* before = scripts_.find(name_);
  const Value* now = newest.find(name_);
  if (!draft_ && (before == nullptr || now == nullptr || *before != *now)) ++version_;
  if (now == nullptr && !draft_) name_ = newest.as_object().empty() ? "" : newest.as_object().front().first;
  scripts_ = newest;
}

void ScriptDesk::show(const std::string& name) {
  if (name == name_ || scripts_.find(name) == nullptr) return;
  apply();
  name_ = name;
  ++version_;
}

void ScriptDesk::type(std::string text) {
  is_typing_ = true;
  const Value* applied = scripts_.find(name_);
  draft_ = applied != nullptr && applied->as_text() == text ? std::nullopt : std::optional(std::move(text));
}

void ScriptDesk::apply() {
  if (const std::optional<std::string> text = std::exchange(draft_, {})) send(name_, *text);
}

void ScriptDesk::replace(const std::string& name, const std::string& text) {
  apply();  // So that an undo brings it back.
  send(name, text);
  name_ = name;
  ++version_;
}

void ScriptDesk::remove() {
  apply();
  work_.parts.scripts.erase(name_);
  send(name_, {});
  name_ = scripts_.as_object().empty() ? "" : scripts_.as_object().front().first;
  ++version_;
}

void ScriptDesk::send(const std::string& name, const Value& text) {
  work_.edit(sim::command(sim::SetScript::name, {{"name", name}, {"source", text}}));
  if (text.is_null()) {
    scripts_.erase(name);
  } else {
    scripts_.set(name, text);
  }
}

}  // namespace sandpit::app::editor
