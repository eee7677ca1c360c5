#pragma once

#include <functional>

#include "sandpit/core/base/value.hpp"

/// How a scene changes without leaving its old saves behind. See docs/add-a-scene.md.
namespace sandpit::sim {

/// From one version of a scene's state to the next.
struct StateUpgrade {
  /// Changes a saved state, as JSON, before it is loaded. It may throw InputError.
  std::function<void(Value& state)> apply;
  /// Changes the whole scene file, as JSON, after `apply`: its "params", "trees" and "events" too. It is also
  /// given files with no "state", in which any of those may be missing. It may throw InputError.
  std::function<void(Value& file)> migrate_file;
  /// Files of scene version 1 and 2 do not record whether their start was edited by hand. Given such a state,
  /// and that of a replay under today's rules, it says whether they differ in what no rule decides.
  std::function<bool(const Value& saved, const Value& replayed)> shows_edits;
  /// The same start now leads to another run. A sweep then adds no rows to those from before the upgrade.
  bool changes_runs = false;
};

/// An empty object if there is no such member. Throws InputError for one that is not an object.
const Value& object_in(const Value& holder, std::string_view key);
/// Gives `object` those members of a JSON object that it lacks.
void add_members(Value& object, std::string_view json);
/// This and the next two throw InputError unless `object` has `key`.
Value& member_of(Value& object, std::string_view key);
/// Gives a member another key.
void rename_member(Value& object, std::string_view key, std::string_view new_key);
/// Release 1 saved an enum as its number. This makes it the name, given the names in their order of then.
void name_enum_member(Value& object, std::string_view key, const Names& old_names);

/// For `migrate_file`. Calls `migrate` with each event of that type, and drops those for which it returns
/// false.
void migrate_events(Value& file, std::string_view type, const std::function<bool(Value& event)>& migrate);
/// Calls `migrate` with each tree of a scene file: at its start, in its events and in its state.
void migrate_trees(Value& file, const std::function<void(Value& tree)>& migrate);
/// Calls `migrate` with each node of a tree, as it is written in a file.
void migrate_nodes(Value& tree, const std::function<void(Value& node)>& migrate);
/// Gives the parameters in a JSON object those values, where the file has none.
void add_params(Value& file, std::string_view json);
/// This and the next reach a parameter's starting value, its saved value, and the events that set it.
void remove_param(Value& file, std::string_view name);
/// Gives a parameter another name, and keeps its values.
void rename_param(Value& file, std::string_view name, std::string_view new_name);

}  // namespace sandpit::sim
