#include "scenes/astar/astar.hpp"
#include "scenes/builtin.hpp"

namespace sandpit::scenes::astar {
namespace {

using sim::Hue;

Value request(Cell from, Cell to) {
  return sim::command(Request::name, {{"from", value_of(from)}, {"to", value_of(to)}});
}

std::vector<sim::Preset> presets() {
  return {
      {"village",
       "A map of houses and fences. Drag the start and the goal, or paint a wall across the path.",
       {},
       "village"},
      {"watch",
       "The search expands one cell in each tick. Step back to undo an expansion.",
       {{"watch", true}, {"prune_symmetry", false}}},
      {"trap",
       "A greedy search runs into a dead end, and finds a longer path. Compare it with a weight of 1.",
       {{"watch", true}, {"weight", 5}, {"expansions_per_tick", 2}},
       "trap",
       {request({4, 15}, {43, 15})}},
      {"swamp",
       "The cheapest path is not the shortest: it takes the causeway across the swamp.",
       {},
       "swamp",
       {request({3, 12}, {44, 12})}},
      {"corridors",
       "Jump point search (JPS) crosses whole corridors in one jump.",
       {{"algorithm", "jps"}},
       "corridors",
       {request({1, 30}, {44, 3})}},
      {"rings",
       "The straight distance is a poor estimate on this map, and landmarks give a better one. Compare it "
       "with 0 landmarks.",
       {{"landmarks", 4}},
       "rings",
       {request({23, 15}, {1, 15})}},
      {"island",
       "The goal is walled off, so the agent goes as close as it can.",
       {{"nearest", true}},
       "island",
       {request({4, 15}, {35, 14})}},
      {"any-angle",
       "Theta* finds paths at any angle, and not only in the grid's eight directions.",
       {{"algorithm", "theta"}, {"rubberband", false}, {"smooth", false}},
       "pillars"},
      {"labels",
       "Hub labels find the path without a search, through a hub that the start and the goal share. Point at "
       "a corner to see its hubs.",
       {{"algorithm", "labels"}}},
      {"navmesh",
       "The Polyanya algorithm searches a navmesh, one part of a polygon's edge at a time. Try a radius "
       "above 0.",
       {{"algorithm", "navmesh"}, {"watch", true}}},
      {.name = "script",
       .help = "A Lua script supplies the heuristic. It overestimates in the red cells, so the search misses "
               "the cheapest path. Fix it in the Script workspace.",
       .map = "island",
       .events = {request({2, 28}, {44, 4})},
       .scripts = astar_scripts()},
  };
}

void check_heuristic(const Value& sources, sim::SceneInfo& info, Names& printed) {
  printed = script::Heuristic(sources).take_printed();
  info.metrics.push_back({.name = "overestimated",
                          .help = "The number of cells where the heuristic exceeds the true cost. If there "
                                  "are none, the heuristic is admissible.",
                          .is_optional = true});
  info.metrics.push_back(
      {.name = "inconsistent",
       .help = "The number of cells from which one step lowers the heuristic by more than the step costs.",
       .is_optional = true});
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Search");
  param(search.algorithm,
        {.name = "algorithm",
         .help = "The search algorithm. labels looks paths up in precomputed tables, and navmesh finds the "
                 "shortest path at any angle. All but astar and dijkstra need uniform costs, diagonal steps "
                 "and a map without links, and otherwise fall back to A*.",
         .choices = path::algorithm_names});
  param(search.heuristic, {.name = "heuristic",
                           .help = "How the remaining cost h is estimated. manhattan overestimates if "
                                   "diagonal steps are allowed. inconsistent is Euclidean on every second "
                                   "cell and 0 on the rest, which makes the search reopen cells.",
                           .choices = path::heuristic_names});
  param(search.weight,
        {.name = "weight",
         .help = "The weight of the heuristic in f = g + weight × h. Above 1 the search is greedier, and the "
                 "path may cost up to that many times as much as the cheapest.",
         .min = 0,
         .max = path::max_weight,
         .logarithmic = true});
  param(watch, {.name = "watch", .help = "Show the search tick by tick before the agent sets off."});
  param(expansions_per_tick, {.name = "expansions_per_tick",
                              .help = "How many cells the search expands in each tick while you watch it.",
                              .min = 1,
                              .max = 100'000,
                              .logarithmic = true,
                              .when = "watch=true"});
  param(search.diagonals, {.name = "diagonals", .help = "Allow diagonal steps. They never cut a corner."});
  param(search.nearest, {.name = "nearest",
                         .help = "When the goal cannot be reached, go to the reachable cell closest to it."});
  param(search.radius, {.name = "radius",
                        .help = "The radius of a round body that must fit all along the path. A path for "
                                "such a body is not rubber-banded or smoothed.",
                        .min = 0,
                        .max = 8,
                        .unit = "cells"});
  param(search.barred_links,
        {.name = "barred_links",
         .help = "The kinds of link that the path may not take, such as: ladder, drop."});
  param.group("Speed tricks");
  param(
      search.open_list,
      {.name = "open_list",
       .help = "The data structure of the open list. buckets takes the newest cell from the bucket of lowest "
               "f, sorted-buckets takes that bucket's best cell, and heap is the textbook's binary heap.",
       .choices = path::open_list_names});
  param(search.prune_symmetry, {.name = "prune_symmetry",
                                .help = "Skip paths that take the same steps in another order. This needs "
                                        "uniform costs and diagonal steps."});
  param(search.landmarks, {.name = "landmarks",
                           .help = "The number of landmark cells, whose exact distances improve the "
                                   "heuristic. The distances are recomputed after each edit of the map.",
                           .min = 0,
                           .max = path::max_landmarks});
  param(
      label_megabytes,
      {.name = "label_megabytes",
       .help =
           "The memory limit for the tables of the labels algorithm. If they need more, JPS is used instead.",
       .min = 1,
       .max = 4096,
       .unit = "MiB",
       .logarithmic = true,
       .when = "algorithm=labels"});
  param.group("Path");
  param(rubberband, {.name = "rubberband",
                     .help = "Remove each waypoint that the path can skip without touching a wall."});
  param(smooth, {.name = "smooth", .help = "Round off the path's corners with a Catmull-Rom spline."});
  param.group("Agent");
  param(
      speed,
      {.name = "speed",
       .help =
           "The agent's speed on plain ground. On other terrain, the speed is divided by the terrain's cost.",
       .min = 0,
       .max = 500,
       .unit = "cells/s",
       .logarithmic = true});
  param(loop, {.name = "loop", .help = "Send the agent from the start again, one second after it arrives."});
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "astar",
      .title = "Pathfinding: A* and others",
      .summary =
          "A search finds the cheapest path from the start to the goal, and an agent walks it. Blue cells "
          "have been expanded, and yellow cells are on the open list.",
      .things_to_try = {"Drag the start or the goal, or paint a wall across the path.",
                        "Turn on Watch, then step forward and back. Zoom in to read f, g and h in the cells.",
                        "Raise the weight: fewer cells are searched, and the path gets worse.",
                        "Play, and block the agent's way while it walks.",
                        "Open Reports, in the Lab workspace, to compare every algorithm."},
      .has_map = true,
      .takes_links = true,
      .layers =
          {{"heuristic-check",
            "The cells where a script's heuristic overestimates the true cost, or is inconsistent.",
            true,
            {{Hue::red, "overestimates"}, {Hue::green, "only inconsistent"}}},
           {"mesh",
            "The navmesh, which divides the floor into convex polygons.",
            true,
            {{Hue::green, "polygon"}},
            "algorithm=navmesh"},
           {"tangents",
            "The straight lines between corners that a body of this radius can follow. Shortest paths are "
            "made of them.",
            false,
            {{Hue::purple, "tangent"}},
            "algorithm=navmesh"},
           {"intervals",
            "The parts of polygon edges that the search has reached, as seen from the start or from a "
            "corner.",
            true,
            {{Hue::blue, "expanded"}, {Hue::yellow, "open"}},
            "algorithm=navmesh"},
           {"subgoals",
            "The wall corners that the labels algorithm uses, and their connections. More important corners "
            "are larger.",
            true,
            {{Hue::green, "corner"}},
            "algorithm=labels"},
           {"hubs",
            "The hubs of the start and of the goal. The path runs through a hub that both share.",
            true,
            {{Hue::blue, "the start's"},
             {Hue::yellow, "the goal's"},
             {Hue::purple, "of the corner pointed at"}},
            "algorithm=labels"},
           {"lists",
            "The cells on the search's open and closed lists.",
            true,
            {{{Hue::blue, 0.6}, "closed"}, {Hue::yellow, "open"}, {Hue::purple, "reopened"}}},
           {"parents",
            "Each cell's parent, which is the cell before it on the best known path. Zoom in to see them.",
            true,
            {{Hue::grey, "toward the parent"}}},
           {"scores", "Each cell's f, with g and h below it. Zoom in to read them.", true},
           {"landmarks",
            "The landmark cells, whose exact distances improve the heuristic.",
            true,
            {{Hue::purple, "landmark"}}},
           {"path",
            "The path as the search found it, before rubber-banding and smoothing.",
            true,
            {{Hue::sky, "grid path"}}},
           {"rubber-band",
            "The path after rubber-banding has removed the waypoints that it can skip.",
            false,
            {{Hue::purple, "kept point"}}},
           {"midpoints",
            "The points that are added before smoothing, to keep the spline close to the path.",
            false,
            {{Hue::green, "midpoint"}}},
           {"spline", "The finished path.", true, {{Hue::orange, "final path"}}},
           {"agent",
            "The start, the goal and the agent. The agent's own route is drawn where it differs from the "
            "path.",
            true,
            {{Hue::green, "start"}, {Hue::red, "goal"}, {Hue::ink, "agent"}}}},
      .metrics = {sim::yes_or_no_metric("found", "1 if the goal can be reached from the start."),
                  {.name = "cost",
                   .help = "The cost of the path that the search found, before rubber-banding and smoothing. "
                           "It has no value without a path.",
                   .unit = "cells",
                   .needs = "found"},
                  {"expanded",
                   "The number of cells that the whole search expanded. For labels, which does not search, "
                   "this is the number for JPS."},
                  {.name = "length",
                   .help = "The length of the path after rubber-banding and smoothing.",
                   .unit = "cells",
                   .needs = "found"},
                  {"watched", "The number of expansions that a watched search has shown so far."},
                  {"walked", "The distance that the agent has walked.", "cells"},
                  {"replans", "How many times the agent found its route blocked."},
                  {"arrivals", "How many times the agent reached the goal."}},
      .tools = {{"start", "Click or drag to place the start.", "\uf192", MoveStart::name, sim::Gesture::drag},
                {"goal", "Click or drag to place the goal.", "\uf024", MoveGoal::name, sim::Gesture::drag}},
      .presets = presets(),
      .reports = {{"comparison", "Compares every algorithm on the current start and goal.", true},
                  {"speed-test",
                   "Compares the algorithms over longer runs, for steadier timings, and also times the "
                   "building of their tables."}},
      .path_request = sim::PathRequestSpec{.event = Request::name},
      .scripting = {.declare = check_heuristic, .starter = astar_scripts().front().text},
  };
}

}  // namespace sandpit::scenes::astar
