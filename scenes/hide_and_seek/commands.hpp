#pragma once

#include "sandpit/core/sim/event.hpp"

namespace sandpit::scenes::hide_and_seek {

struct Place {
  static constexpr const char* name = "place";
  static constexpr const char* help = "Adds a tool, or puts an agent there.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  std::string what = "box";
  int number = 1;
  void declare(Declarer& field);
};

struct Drag {
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 from;
  Vec2 to;
  void declare(Declarer& field) {
    field(from, {.name = "from", .help = "A point on the tool or agent.", .required = true});
    field(to, {.name = "to", .help = "Where the drag ended.", .required = true});
  }
};

struct Move : Drag {
  static constexpr const char* name = "move";
  static constexpr const char* help = "Moves a tool or agent, to the nearest place where it fits.";
};

struct Turn : Drag {
  static constexpr const char* name = "turn";
  static constexpr const char* help = "Turns a tool or agent to point at a place.";
};

struct Delete {
  static constexpr const char* name = "delete";
  static constexpr const char* help = "Removes a tool or agent.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "A point on it.", .required = true}); }
};

struct TakeOver {
  static constexpr const char* name = "take-over";
  static constexpr const char* help = "Halts an agent's tree, and lets a person move it.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  std::string agent;
  void declare(Declarer& field) {
    field(agent, {.name = "agent", .help = R"(Such as "hider" or "seeker 2". Empty lets go.)"});
  }
};

struct Click {
  static constexpr const char* name = "click";
  static constexpr const char* help =
      "On an agent, takes it over or lets it go. Elsewhere, sends the one that is taken over there.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "In cells.", .required = true}); }
};

struct Steer {
  static constexpr const char* name = "steer";
  static constexpr const char* help = "Holds a direction for the agent that is taken over.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 direction;
  void declare(Declarer& field) {
    field(direction, {.name = "direction", .help = "A length of 1 is full speed.", .required = true});
  }
};

struct Button {
  static constexpr sim::EventRole role = sim::EventRole::play;
  static void declare(Declarer& /*field*/) {}
};

struct Grab : Button {
  static constexpr const char* name = "grab";
  static constexpr const char* help = "Makes it take hold of the nearest tool, or let go.";
};

struct Use : Button {
  static constexpr const char* name = "use";
  static constexpr const char* help =
      "A hider wedges the ramp that it holds, or locks or unlocks the nearest tool, or braces one that it "
      "cannot lock. A seeker climbs a ramp that leans on a tool, or pries.";
};

struct Swing : Button {
  static constexpr const char* name = "swing";
  static constexpr const char* help = "Switches between dragging a tool lengthwise and crosswise.";
};

}  // namespace sandpit::scenes::hide_and_seek
