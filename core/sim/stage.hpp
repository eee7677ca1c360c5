#pragma once

#include "sandpit/core/sim/event.hpp"

/// Named things that the user has placed. A scene that lists them, and takes these four commands, gets
/// selection, dragging, copying, a panel for their properties, and picking on the map.
namespace sandpit::sim {

struct Thing {
  std::string name;  ///< No two have the same.
  std::string kind;  ///< As in a parameter's `picks`.
  Bounds bounds;     ///< A click inside selects it, and of several the smallest.
  Vec2 at;           ///< What `move` puts at a place.
  /// Points that can be dragged alone. Where they form a line, a click on that selects it, and not one inside
  /// its bounds.
  std::vector<Vec2> grips;
  bool is_line = false;
  int agent = -1;  ///< Its id, if it is one.
};

struct Properties {
  ParamSpecs specs;
  ParamValues values;
};

/// One name, or a list of them. Throws InputError for anything else, or an empty list.
Names names_from(const Value& value);

inline constexpr const char* things_help = "A thing's name, or a list of names.";

struct MoveThings {
  static constexpr const char* name = "move";
  static constexpr const char* help =
      "Moves things. The first goes to the given position, and the others move by the same offset.";
  static constexpr EventRole role = EventRole::placement;
  static constexpr const char* subject_field = "name";
  Value things;
  Vec2 at;
  int grip = -1;

  void declare(Declarer& field) {
    field(things, {.name = "name", .help = things_help, .required = true});
    field(at, {.name = "at", .help = "The new position, in cells.", .required = true});
    field(grip, {.name = "grip",
                 .help = "The index, from 0, of the one waypoint of a route or corner of a zone to move. -1 "
                         "moves the whole thing.",
                 .min = -1,
                 .max = 1e6});
  }
};

struct CopyThings {
  static constexpr const char* name = "copy";
  static constexpr const char* help = "Copies things.";
  static constexpr EventRole role = EventRole::setup;
  Value things;
  Value copies;
  Vec2 by{1, 1};

  void declare(Declarer& field) {
    field(things, {.name = "name", .help = things_help, .required = true});
    field(copies, {.name = "as", .help = "A new name for each copy.", .required = true});
    field(by, {.name = "by", .help = "The offset from each thing to its copy, in cells."});
  }
};

struct DeleteThings {
  static constexpr const char* name = "delete";
  static constexpr const char* help = "Removes things.";
  static constexpr EventRole role = EventRole::setup;
  Value things;

  void declare(Declarer& field) { field(things, {.name = "name", .help = things_help, .required = true}); }
};

struct SetProperty {
  static constexpr const char* name = "property";
  static constexpr const char* help = "Changes a property of things, such as name, team or speed.";
  static constexpr EventRole role = EventRole::setup;
  Value things;
  std::string property;
  Value value;

  void declare(Declarer& field) {
    field(things, {.name = "name", .help = things_help, .required = true});
    field(property, {.name = "property",
                     .help = "The property's name, which is a field of the event that places such a thing. "
                             "{key} means a key of an agent's blackboard.",
                     .required = true});
    field(value, {.name = "value", .help = "The new value.", .required = true});
  }
};

}  // namespace sandpit::sim
