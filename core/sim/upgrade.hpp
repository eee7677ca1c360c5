#pragma once

#include <functional>

#include "sandpit/core/base/value.hpp"

/// How a scene changes without leaving its old saves behind. See docs/add-a-scene.md.
namespace sandpit::sim {

/// From one version of a scene's state to the next.
struct StateUpgrade {
  /// Changes a saved state, as JSON, before it is loaded. It may throw InputError.
  std::function<void(Value& state)> apply;
  /// The parameters that came with this version, at the values with which an older save behaves as it did.
  Value::Object old_behaviour;
  /// Changes the whole scene file, as JSON, after `apply`: its "params", "trees" and "events" too. It is also
  /// given files with no "state", in which any of those may be missing. It may throw InputError.
  std::function<void(Value& file)> migrate_file;
};

/// For upgrades. All three throw InputError unless `object` has `key`.
Value& member_of(Value& object, std::string_view key);
void rename_member(Value& object, std::string_view key, std::string_view new_key);
/// Release 1 saved an enum as its number. This makes it the name, given the names in their order of then.
void name_enum_member(Value& object, std::string_view key, const Names& old_names);

/// For `migrate_file`. Calls `migrate` with each event of that type, and drops those for which it returns
/// false.
void migrate_events(Value& file, std::string_view type, const std::function<bool(Value& event)>& migrate);
/// Both reach a parameter's starting value, its saved value, and the events that set it.
void remove_param(Value& file, std::string_view name);
void rename_param(Value& file, std::string_view name, std::string_view new_name);

}  // namespace sandpit::sim
