#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::app::editor {

struct Workspace;

/// Which script the user is working on, and what they have typed that the scene has not been given yet.
class ScriptEditing {
 public:
  struct Draft {
    std::string script;
    std::string text;
  };

  explicit ScriptEditing(Workspace& work);

  /// Follows the newest frame. It applies a draft that is no longer being typed in, unless that is waiting.
  void refresh(bool frame_is_current);

  /// {name: text}, each at its newest, with the edits that the scene has not got round to.
  const Value& all() const { return scripts_; }
  /// Empty if there is no script.
  const std::string& name() const { return name_; }
  const std::string& text() const { return draft_ ? *draft_ : scripts_.text_at(name_); }
  /// Changes whenever the text does other than by typing. No two documents have the same.
  int version() const { return version_; }
  void show(const std::string& name);

  /// Call in each frame in which the user is at it.
  void type(std::string text);
  bool has_draft() const { return draft_.has_value(); }
  std::optional<Draft> draft() const;
  /// A draft that was recovered waits until the user comes back to it.
  bool is_draft_waiting() const { return draft_ && is_waiting_; }
  void restore(const Draft& draft);
  void apply();
  /// Adds it if it is new, and shows it, unless another has a draft.
  void replace(const std::string& name, const std::string& text);
  void remove();

 private:
  void send(const std::string& name, const Value& text);

  Workspace& work_;
  Value scripts_ = Value::Object();
  std::string name_;
  std::optional<std::string> draft_;
  bool is_typing_ = false;
  bool is_waiting_ = false;
  int version_;
};

}  // namespace sandpit::app::editor
