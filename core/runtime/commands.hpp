#pragma once

#include "sandpit/core/agents/cast.hpp"
#include "sandpit/core/sim/stage.hpp"

/// What can be placed on the playground, and how a person plays on it.
namespace sandpit::runtime {

/// What is chosen for one agent, or for each of a group.
struct Casting {
  std::string tree;
  agents::Traits traits;
  bool is_player = false;
  agents::Appearance appearance;
  std::string barred_links;

  void declare(Declarer& field);
};

struct DoorSettings {
  agents::Door::State state = agents::Door::State::shut;
  std::string key;
  double shuts_after = 0;

  void declare(Declarer& field);
};

/// What the commands that place a thing share.
struct Placement {
  static constexpr sim::EventRole role = sim::EventRole::setup;
  std::string label;
  bool snaps = false;
};

struct Spawn : Placement {
  static constexpr const char* name = "spawn";
  static constexpr const char* help = "Places an agent.";
  Vec2 at;
  Casting casting;
  Value keys;
  void declare(Declarer& field);
};

struct SpawnGroup : Placement {
  static constexpr const char* name = "group";
  static constexpr const char* help =
      "Places agents at random in a rectangle. Each is called by the group's name and a number.";
  Cell from;
  Cell to;
  int count = 5;
  Casting casting;
  Value keys;
  Value names;
  void declare(Declarer& field);
};

struct PlacePoint : Placement {
  static constexpr const char* name = "point";
  static constexpr const char* help = "Places a named point.";
  Vec2 at;
  void declare(Declarer& field);
};

struct PlaceRoute : Placement {
  static constexpr const char* name = "route";
  static constexpr const char* help = "Places a route, which agents can patrol.";
  Value points;
  bool loops = true;
  void declare(Declarer& field);
};

struct AddWaypoint : Placement {
  static constexpr const char* name = "waypoint";
  static constexpr const char* help =
      "Adds a waypoint to the end of the named route, and creates the route if it does not exist.";
  Vec2 at;
  void declare(Declarer& field);
};

struct PlaceZone : Placement {
  static constexpr const char* name = "zone";
  static constexpr const char* help = "Places a zone, which is a named rectangle of cells.";
  Cell from;
  Cell to;
  agents::Colour colour = agents::Colour::usual;
  void declare(Declarer& field);
};

struct PlacePolygonZone : Placement {
  static constexpr const char* name = "polygon_zone";
  static constexpr const char* help = "Makes a zone of the cells whose centres lie inside a polygon.";
  Value points;
  agents::Colour colour = agents::Colour::usual;
  void declare(Declarer& field);
};

struct PlaceDoor : Placement {
  static constexpr const char* name = "door";
  static constexpr const char* help = "Turns a rectangle of wall or floor cells into a door.";
  Cell from;
  Cell to;
  DoorSettings settings;
  void declare(Declarer& field);
};

struct PlaceItem : Placement {
  static constexpr const char* name = "item";
  static constexpr const char* help = "Places an item, which agents can pick up.";
  Vec2 at;
  std::string kind;
  agents::Colour colour = agents::Colour::usual;
  void declare(Declarer& field);
};

struct SetStance {
  static constexpr const char* name = "stance";
  static constexpr const char* help = "Makes two teams hostile, neutral or allied.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  int team = 0;
  int other = 1;
  agents::Stance stance = agents::Stance::neutral;
  void declare(Declarer& field);
};

struct TakeOver {
  static constexpr const char* name = "take-over";
  static constexpr const char* help = "Halts an agent's tree, and lets a person control the agent.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  std::string agent;
  void declare(Declarer& field);
};

struct ClickToPlay {
  static constexpr const char* name = "click";
  static constexpr const char* help =
      "A click on an agent takes it over or releases it. A click elsewhere sends the controlled agent there.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  void declare(Declarer& field);
};

struct SteerAgent {
  static constexpr const char* name = "steer";
  static constexpr const char* help =
      "Keeps the controlled agent moving in a direction. If there is none, the first agent that is marked as "
      "the player is taken over.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 direction;
  void declare(Declarer& field);
};

struct Button {
  static constexpr sim::EventRole role = sim::EventRole::play;
  static void declare(Declarer& /*field*/) {}
};

struct Sneak : Button {
  static constexpr const char* name = "sneak";
  static constexpr const char* help = "Switches the controlled agent between running and a silent walk.";
};

struct Use : Button {
  static constexpr const char* name = "use";
  static constexpr const char* help =
      "Makes the controlled agent pick up an item in reach. Failing that, it opens, unlocks or shuts a door, "
      "and failing that, it drops an item.";
};

struct Strike : Button {
  static constexpr const char* name = "attack";
  static constexpr const char* help =
      "Makes the controlled agent hit an enemy that is in sight and in reach, with the settings of the first "
      "Attack node in its tree.";
};

}  // namespace sandpit::runtime
