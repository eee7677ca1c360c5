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
      "Scatters agents over a rectangle, by the seed. Each gets the name, and a number.";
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
  static constexpr const char* help = "Names a place.";
  Vec2 at;
  void declare(Declarer& field);
};

struct PlaceRoute : Placement {
  static constexpr const char* name = "route";
  static constexpr const char* help = "Draws a route.";
  Value points;
  bool loops = true;
  void declare(Declarer& field);
};

struct AddWaypoint : Placement {
  static constexpr const char* name = "waypoint";
  static constexpr const char* help = "Adds a point to the end of the route of that name, or begins one.";
  Vec2 at;
  void declare(Declarer& field);
};

struct PlaceZone : Placement {
  static constexpr const char* name = "zone";
  static constexpr const char* help = "Names a rectangle of cells.";
  Cell from;
  Cell to;
  agents::Colour colour = agents::Colour::usual;
  void declare(Declarer& field);
};

struct PlaceDoor : Placement {
  static constexpr const char* name = "door";
  static constexpr const char* help = "Makes a rectangle of cells a door, be they wall or floor.";
  Cell from;
  Cell to;
  DoorSettings settings;
  void declare(Declarer& field);
};

struct PlaceItem : Placement {
  static constexpr const char* name = "item";
  static constexpr const char* help = "Places something that can be picked up.";
  Vec2 at;
  std::string kind;
  agents::Colour colour = agents::Colour::usual;
  void declare(Declarer& field);
};

struct SetStance {
  static constexpr const char* name = "stance";
  static constexpr const char* help = "Says how two teams stand to each other.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  int team = 0;
  int other = 1;
  agents::Stance stance = agents::Stance::neutral;
  void declare(Declarer& field);
};

struct TakeOver {
  static constexpr const char* name = "take-over";
  static constexpr const char* help = "Halts an agent's tree, and lets a person move it.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  std::string agent;
  void declare(Declarer& field);
};

struct ClickToPlay {
  static constexpr const char* name = "click";
  static constexpr const char* help =
      "On an agent, takes it over or lets it go. Elsewhere, sends the one that is taken over there.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  void declare(Declarer& field);
};

struct SteerAgent {
  static constexpr const char* name = "steer";
  static constexpr const char* help =
      "Holds a direction. If no agent is taken over, it takes the first that is marked as the player.";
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
  static constexpr const char* help =
      "Switches the agent that is taken over between running and a silent walk.";
};

struct Use : Button {
  static constexpr const char* name = "use";
  static constexpr const char* help =
      "Makes it pick up an item; or else open, unlock or shut a door; or else drop an item.";
};

struct Strike : Button {
  static constexpr const char* name = "attack";
  static constexpr const char* help =
      "Makes it strike an enemy that is in sight and in reach, as the first Attack in its tree would.";
};

}  // namespace sandpit::runtime
