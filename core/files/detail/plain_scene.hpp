#pragma once

#include "sandpit/core/sim/document.hpp"

/// A scene file of any version is rewritten, as JSON, into one plain form, which is all that the reader
/// knows. There "params", "map", "trees" and "scripts" are those of tick 0, each event is whole, and so is
/// the state. "edits" lists what was changed by hand after the save, as events that take effect at the saved
/// tick.
namespace sandpit::sim::detail {

inline constexpr int newest_scene_version = 3;

struct PlainScene {
  Value file;
  int version = newest_scene_version;  ///< Of the file that it was made from.
  bool is_upgraded = false;            ///< Its state was saved under earlier rules of its scene.
  bool has_edited_start = false;       ///< What led to its state has been edited, so that must be replayed.
  /// In place of "edits" to its code, where that is replayed: then it runs as written from the start.
  Value::Array rewritten_code;
};

/// Trees or scripts: the two are stored alike.
struct CodeKind {
  const char* key;    ///< Of {name: content}, in the file and in its state.
  const char* event;  ///< The type of the event that replaces one piece.
  const char* field;  ///< That event's field for the content, which is null to remove the piece.

  bool is_set_by(const Value& any_event) const;
  Value event_for(std::string_view name, Value content) const;
  /// {name: content}, as the events up to that tick leave it in a plain file.
  Value at_tick(const Value& file, Tick tick) const;
};

/// Those that the scene has.
std::vector<CodeKind> code_kinds_of(const SceneInfo& info);

/// An empty list if it has none.
const Value::Array& events_in(const Value& file);
/// 0 if it has none.
Tick tick_of(const Value& file_or_event);

/// A script may be written as a list of its lines, since JSON has no text of several. This joins them.
void join_script_lines(Value& file, const SceneInfo& info);
/// Adds to the file's "edits" an event for each piece of code that differs between two {name: content}.
void note_code_edits(Value& file, const CodeKind& kind, const Value& as_saved, const Value& as_found);

}  // namespace sandpit::sim::detail
