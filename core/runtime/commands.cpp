#include "sandpit/core/runtime/commands.hpp"

#include "sandpit/core/edit/rename.hpp"

namespace sandpit::runtime {
namespace {

void declare_placement(Declarer& field, Placement& placement) {
  field(placement.label, {.name = "name", .help = "A unique name. If it is empty, a free name is chosen."});
  field(placement.snaps,
        {.name = "snap",
         .help =
             "If the place is off the map or in a wall, use the nearest floor instead, without a warning."});
}

void declare_place(Declarer& field, Vec2& at) {
  field(at, {.name = "at", .help = "The position, in cells.", .required = true});
}

void declare_corners(Declarer& field, Cell& from, Cell& to) {
  field(from, {.name = "from", .help = "One corner of the rectangle.", .required = true});
  field(to, {.name = "to", .help = "The opposite corner.", .required = true});
}

void declare_colour(Declarer& field, agents::Colour& colour, const char* help) {
  field(colour, {.name = "colour", .help = help, .choices = enum_names(colour)});
}

void declare_keys(Declarer& field, Value& keys) {
  field(keys,
        {.name = "keys", .help = R"(Starting values for the agent's blackboard, such as {"goal": [7, 1]}.)"});
}

}  // namespace

void Casting::declare(Declarer& field) {
  field(tree, {.name = "tree",
               .help = "The behavior tree that the agent runs. Without a tree, the agent stands still until "
                       "a script or a person moves it.",
               .picks = {"tree"}});
  traits.declare(field);
  field(is_player,
        {.name = "player", .help = "Makes this the player's agent, which W, A, S and D take over."});
  declare_colour(field, appearance.colour,
                 "The agent's colour. The choice usual means the colour of its team.");
  field(appearance.look, {.name = "look",
                          .help = "The shape that the agent is drawn as. It always collides as a disc.",
                          .choices = enum_names(appearance.look)});
  field(barred_links, {.name = "barred_links",
                       .help = "The kinds of link that the agent may not use, such as: ladder, drop."});
}

void DoorSettings::declare(Declarer& field) {
  field(state, {.name = "state",
                .help = "A shut door blocks sight and sound, and opens when an agent walks into it. A locked "
                        "door acts as a wall.",
                .choices = enum_names(state)});
  field(
      key,
      {.name = "key",
       .help =
           "The name or kind of the item that locks and unlocks the door. If it is empty, no key is needed.",
       .picks = {"item"}});
  field(shuts_after, {.name = "shuts_after",
                      .help = "The door shuts by itself this long after it opens. 0 means never.",
                      .min = 0,
                      .max = 60,
                      .unit = "s"});
}

void Spawn::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
  casting.declare(field);
  declare_keys(field, keys);
}

void SpawnGroup::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_corners(field, from, to);
  field(count, {.name = "count",
                .help = "The number of agents to place.",
                .min = 1,
                .max = agents::Cast::most_characters,
                .logarithmic = true});
  casting.declare(field);
  declare_keys(field, keys);
  field(names, {.name = sim::member_names_field,
                .help = R"(Other names for some of the agents, such as {"sheep 3": "Dolly"}.)"});
}

void PlacePoint::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
}

void PlaceRoute::declare(Declarer& field) {
  declare_placement(field, *this);
  field(points, {.name = "points", .help = "The waypoints, such as [[2, 2], [9, 2]].", .required = true});
  field(loops, {.name = "loops",
                .help = "When on, the last waypoint leads back to the first. When off, the route is walked "
                        "there and back."});
}

void AddWaypoint::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
}

void PlaceZone::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_corners(field, from, to);
  declare_colour(field, colour, "The zone's colour. The choice usual means blue.");
}

void PlacePolygonZone::declare(Declarer& field) {
  declare_placement(field, *this);
  field(points, {.name = "points",
                 .help = "The polygon's corners, from 3 to 1,000 of them, such as [[2, 2], [9, 2], [2, 7]].",
                 .required = true});
  declare_colour(field, colour, "The colour in which the zone is drawn. The usual one is blue.");
}

void PlaceDoor::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_corners(field, from, to);
  settings.declare(field);
}

void PlaceItem::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
  field(kind, {.name = "kind",
               .help = "Any word, such as key. Nodes can ask for an item by its kind instead of its name."});
  declare_colour(field, colour, "The item's colour. The choice usual means yellow.");
}

void SetStance::declare(Declarer& field) {
  field(
      team,
      {.name = "team", .help = "The first team.", .min = 0, .max = agents::team_count - 1, .required = true});
  field(other, {.name = "other",
                .help = "The second team.",
                .min = 0,
                .max = agents::team_count - 1,
                .required = true});
  field(stance, {.name = "stance",
                 .help = "Agents notice, remember and hear only hostile teams. Allies also know each other's "
                         "positions, and share signals and reserved places.",
                 .choices = enum_names(stance)});
}

void TakeOver::declare(Declarer& field) {
  field(agent, {.name = "name",
                .help = "The agent to take over. An empty name hands control back to the tree.",
                .picks = {"agent"}});
}

void ClickToPlay::declare(Declarer& field) { declare_place(field, at); }

void SteerAgent::declare(Declarer& field) {
  field(direction, {.name = "direction",
                    .help = "The direction to move in. A length of 1 is full speed.",
                    .required = true});
}

}  // namespace sandpit::runtime
