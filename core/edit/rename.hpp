#pragma once

#include "sandpit/core/edit/references.hpp"

/// A name is a label. Renaming a thing rewrites the document, as if the thing had always had that name.
namespace sandpit::sim {

/// A property of an agent whose random choices are seeded by its name: the name that it was placed under.
inline constexpr const char* first_name_property = "first_name";
/// A field of an event that places several things and numbers them: {numbered name: the name in its place}.
inline constexpr const char* member_names_field = "names";

struct Rename {
  std::string from;  ///< A thing that is there at the timeline's tick.
  std::string to;
};

struct Renaming {
  /// It has no saved state, unless the events do not lead to the one that it had.
  Document document;
  /// Those that the user should decide on, in the newest trees and scripts. The sure ones are just changed.
  std::vector<Reference> references;
  /// A sentence for each other thing that is renamed, because it has one of the names at another time.
  Names notes;
  /// A reference that probably means the thing was left, so the run may be another.
  bool leaves_references = false;
};

/// Throws InputError for a name that the scene refuses, or that a thing has now. The timeline stays as it is.
Renaming plan_renaming(Timeline& timeline, const std::vector<Rename>& renames, const Choices& choices = {},
                       ScriptRedirector scripts = nullptr);

}  // namespace sandpit::sim
