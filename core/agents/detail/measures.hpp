#pragma once

#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/agents/place_query.hpp"

/// The places that an agent's queries choose from, and what they can ask of those. A measure lasts for one
/// query, and is quickest for places in the `area` that it is given.
namespace sandpit::agents::detail {

// Each leaves out what the agent does not fit in.
/// The centres of every `spacing`th cell, within `range` of the middle one's.
std::vector<Vec2> grid_places(const Actor& actor, Vec2 middle, double range, int spacing = 1);
std::vector<Vec2> ring_places(const Actor& actor, Vec2 middle, double radius, int count);
/// The cells of that grid which have a wall beside them.
std::vector<Vec2> places_by_walls(const Actor& actor, Vec2 middle, double range);
/// From a list of places, a route's name, or a kind of item. With none, all the named points.
std::vector<Vec2> listed_places(const Actor& actor, const bt::Datum& which);

/// Drops the places that its friends have claimed, or stand still in.
void leave_friends_places(const Actor& actor, PlaceQuery& query);
/// Also keeps the report.
std::optional<Vec2> choose_place(const bt::Visit& visit, PlaceQuery& query, double share = 1);
/// That report, for the editor. `names` are those of the criteria, and `steps` their nodes, if they have any.
bt::Table table_of_query(const bt::MindView& view, int step, const Names& names,
                         std::span<const int> steps = {});

inline constexpr const char* layers_help =
    "The layer to read: openness (high means enclosed), visibility, chokepoints, influence (the team's own "
    "minus that of known enemies), or a layer that a script paints.";

Measure distance_from(Vec2 point);
/// In cells, round walls. It drops a place that is farther than `longest`.
Measure walk_from(const Actor& actor, Vec2 point, double longest);
/// The same, but it drops only the places that the actor could not walk to from there. Those within `likely`
/// cells are the cheapest to measure. A walk of over 128 cells counts as that, or as the straight way.
Measure any_walk_from(const Actor& actor, Vec2 point, double likely);
/// To how many of those there is a clear line.
Measure lines_to(const Actor& actor, std::span<const Vec2> others, Bounds area);
/// How many of them would see any part of its body there, whichever way they faced.
Measure seen_by(const Actor& actor, std::span<const Vec2> others, Bounds area);
/// 1 where none would, and a step to one side gives a line to one of them; else 0.
Measure cover_from(const Actor& actor, std::span<const Vec2> others, Bounds area);
/// 1 where a neighbouring wall is nearer to the threat; else 0.
Measure shelter_from(const Actor& actor, Vec2 threat);
/// From 0 to 180 degrees, as seen from `vertex`, between the place and `other`.
Measure angle_at(Vec2 vertex, Vec2 other);
/// How many friends are within `range`. One that has claimed a place counts as being there.
Measure crowding_of(const Actor& actor, double range, Bounds area);
/// Empty, with a complaint, if there is no such layer.
Measure layer_called(const Actor& actor, const std::string& layer);

}  // namespace sandpit::agents::detail
