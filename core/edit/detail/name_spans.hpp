#pragma once

#include "sandpit/core/edit/references.hpp"

/// Which thing had which name, and when. Events name things, so only a run can tell whom each one means.
namespace sandpit::sim::detail {

inline constexpr Position never{max_tick + 1};

/// The time for which one thing has one name.
struct NameSpan {
  std::string name;
  std::size_t thing = 0;  ///< The same for all the spans of one thing.
  int agent = -1;
  Position begin;  ///< Just after the event or the step that gave the name.
  Position end = never;
  /// The event that gave the name. None if a script did.
  std::optional<std::size_t> event;
  bool is_first = true;  ///< It begins when the thing is made, and not with a rename.

  bool holds(Position position) const { return begin <= position && position < end; }
  bool overlaps(const NameSpan& other) const { return begin < other.end && other.begin < end; }
  /// It is over before any step is taken.
  bool is_momentary() const { return begin.tick == end.tick; }
};

/// In the order of their beginnings. They are right for `names`, for the other names that the same things
/// have had, and for what events place without naming it. The timeline stays where it is.
std::vector<NameSpan> name_spans(Timeline& timeline, NameSet names);

/// Whether it is a `property` event that renames one thing.
bool is_rename(const Event& event);
/// Null if the event has no field of that name.
const Value* field_of(const Event& event, std::string_view name);
/// Whether it places, changes or removes things, or makes one act.
bool is_about_things(const Event& event);

}  // namespace sandpit::sim::detail
