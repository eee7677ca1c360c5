#pragma once

#include "sandpit/core/sim/event.hpp"

namespace sandpit::scenes::hide_and_seek {

struct Place {
  static constexpr const char* name = "place";
  static constexpr const char* help = "Adds a tool at a position, or puts an agent there.";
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
    field(from, {.name = "from", .help = "A point on the tool or the agent.", .required = true});
    field(to, {.name = "to", .help = "The point where the drag ended.", .required = true});
  }
};

struct Move : Drag {
  static constexpr const char* name = "move";
  static constexpr const char* help = "Moves a tool or an agent to the nearest place where it fits.";
};

struct Turn : Drag {
  static constexpr const char* name = "turn";
  static constexpr const char* help = "Turns a tool or an agent so that it points at a position.";
};

struct Delete {
  static constexpr const char* name = "delete";
  static constexpr const char* help = "Removes a tool or an agent.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  void declare(Declarer& field) {
    field(at, {.name = "at", .help = "A point on the tool or the agent.", .required = true});
  }
};

struct TakeOver {
  static constexpr const char* name = "take-over";
  static constexpr const char* help = "Halts an agent's behavior tree, and lets a person control the agent.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  std::string agent;
  void declare(Declarer& field) {
    field(agent,
          {.name = "agent",
           .help = R"(The agent's name, such as "hider" or "seeker 2". An empty name lets the agent go.)"});
  }
};

struct Click {
  static constexpr const char* name = "click";
  static constexpr const char* help =
      "A click on an agent takes control of that agent, or lets it go. A click on the floor sends the "
      "controlled agent there.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  void declare(Declarer& field) {
    field(at, {.name = "at", .help = "The position of the click, in cells.", .required = true});
  }
};

struct Steer {
  static constexpr const char* name = "steer";
  static constexpr const char* help =
      "Makes the controlled agent walk in a direction until the next steer command.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 direction;
  void declare(Declarer& field) {
    field(direction, {.name = "direction",
                      .help = "The direction to walk in. A length of 1 is full speed.",
                      .required = true});
  }
};

struct Button {
  static constexpr sim::EventRole role = sim::EventRole::play;
  static void declare(Declarer& /*field*/) {}
};

struct Grab : Button {
  static constexpr const char* name = "grab";
  static constexpr const char* help =
      "Makes the controlled agent take hold of the nearest tool, or let go of the tool that it holds.";
};

struct Use : Button {
  static constexpr const char* name = "use";
  static constexpr const char* help =
      "Makes the controlled agent use a tool. A hider wedges the ramp that it holds, or else locks or "
      "unlocks the nearest tool, or braces that tool if it cannot be locked. A seeker climbs a ramp that "
      "leans on a tool, or else pries.";
};

struct Swing : Button {
  static constexpr const char* name = "swing";
  static constexpr const char* help = "Switches between dragging a tool lengthwise and crosswise.";
};

}  // namespace sandpit::scenes::hide_and_seek
