#include "sandpit/core/runtime/commands.hpp"

#include "sandpit/core/edit/rename.hpp"

namespace sandpit::runtime {
namespace {

void declare_placement(Declarer& field, Placement& placement) {
  field(placement.label, {.name = "name", .help = "No two things have the same. Empty takes a free one."});
  field(placement.snaps,
        {.name = "snap",
         .help = "A place that is off the map or in a wall moves to the nearest floor, unremarked."});
}

void declare_place(Declarer& field, Vec2& at) {
  field(at, {.name = "at", .help = "The place.", .required = true});
}

void declare_corners(Declarer& field, Cell& from, Cell& to) {
  field(from, {.name = "from", .help = "One corner.", .required = true});
  field(to, {.name = "to", .help = "The opposite one.", .required = true});
}

void declare_colour(Declarer& field, agents::Colour& colour, const char* help) {
  field(colour, {.name = "colour", .help = help, .choices = enum_names(colour)});
}

void declare_keys(Declarer& field, Value& keys) {
  field(keys, {.name = "keys", .help = R"(Starting values for its blackboard, such as {"goal": [7, 1]}.)"});
}

}  // namespace

void Casting::declare(Declarer& field) {
  field(tree,
        {.name = "tree",
         .help = "The tree that it runs. With none, it goes nowhere unless a script or a person sends it.",
         .picks = {"tree"}});
  traits.declare(field);
  field(is_player, {.name = "player", .help = "W, A, S and D take it over."});
  declare_colour(field, appearance.colour, "The usual one is its team's.");
  field(appearance.look, {.name = "look",
                          .help = "The shape that it is drawn in. Its body is a disc all the same.",
                          .choices = enum_names(appearance.look)});
  field(barred_links,
        {.name = "barred_links", .help = "The kinds of link that it may not take, such as: ladder, drop."});
}

void DoorSettings::declare(Declarer& field) {
  field(
      state,
      {.name = "state",
       .help =
           "A shut door stops sight and sound, and opens for whoever walks into it. A locked one is a wall.",
       .choices = enum_names(state)});
  field(key, {.name = "key",
              .help = "The name or kind of the item that works its lock. With none, anyone can.",
              .picks = {"item"}});
  field(shuts_after, {.name = "shuts_after",
                      .help = "It shuts itself so long after it opens; 0 is never.",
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
                .help = "How many.",
                .min = 1,
                .max = agents::Cast::most_characters,
                .logarithmic = true});
  casting.declare(field);
  declare_keys(field, keys);
  field(names, {.name = sim::member_names_field,
                .help = R"(Other names for some of them, such as {"sheep 3": "Dolly"}.)"});
}

void PlacePoint::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
}

void PlaceRoute::declare(Declarer& field) {
  declare_placement(field, *this);
  field(points, {.name = "points", .help = "One or more, such as [[2, 2], [9, 2]].", .required = true});
  field(loops, {.name = "loops", .help = "Otherwise it is walked there and back."});
}

void AddWaypoint::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
}

void PlaceZone::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_corners(field, from, to);
  declare_colour(field, colour, "The usual one is blue.");
}

void PlaceDoor::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_corners(field, from, to);
  settings.declare(field);
}

void PlaceItem::declare(Declarer& field) {
  declare_placement(field, *this);
  declare_place(field, at);
  field(kind, {.name = "kind", .help = "Any word, such as key. Nodes take it in place of a name."});
  declare_colour(field, colour, "The usual one is yellow.");
}

void SetStance::declare(Declarer& field) {
  field(team,
        {.name = "team", .help = "One of them.", .min = 0, .max = agents::team_count - 1, .required = true});
  field(other,
        {.name = "other", .help = "The other.", .min = 0, .max = agents::team_count - 1, .required = true});
  field(stance, {.name = "stance",
                 .help = "Only enemies are noticed, remembered and heard. Allies also know where each other "
                         "are, and share signals and claims.",
                 .choices = enum_names(stance)});
}

void TakeOver::declare(Declarer& field) {
  field(agent, {.name = "name", .help = "The agent. Empty hands it back to its tree.", .picks = {"agent"}});
}

void ClickToPlay::declare(Declarer& field) { declare_place(field, at); }

void SteerAgent::declare(Declarer& field) {
  field(direction, {.name = "direction", .help = "A length of 1 is full speed.", .required = true});
}

}  // namespace sandpit::runtime
