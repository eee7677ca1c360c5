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
      {"village", "Houses and fences: drag the ends, or paint across the path.", {}, "village"},
      {"watch",
       "The search one expansion a tick. Step back to take one back.",
       {{"watch", true}, {"prune_symmetry", false}}},
      {"trap",
       "A greedy search runs into the cup, and pays for it. Try weight 1.",
       {{"watch", true}, {"weight", 5}, {"expansions_per_tick", 2}},
       "trap",
       {request({4, 15}, {43, 15})}},
      {"swamp",
       "The cheapest path is not the shortest: it takes the causeway.",
       {},
       "swamp",
       {request({3, 12}, {44, 12})}},
      {"corridors",
       "JPS crosses whole corridors in one jump.",
       {{"algorithm", "jps"}},
       "corridors",
       {request({1, 30}, {44, 3})}},
      {"rings",
       "Distance misleads here, and landmarks know better. Try 0 of them.",
       {{"landmarks", 4}},
       "rings",
       {request({23, 15}, {1, 15})}},
      {"island",
       "The goal is walled off, so the agent goes as close as it can.",
       {{"nearest", true}},
       "island",
       {request({4, 15}, {35, 14})}},
      {"any-angle",
       "Theta* leaves the grid's eight directions.",
       {{"algorithm", "theta"}, {"rubberband", false}, {"smooth", false}},
       "pillars"},
      {"labels",
       "No search: the two ends share a hub. Point at a corner to see its own hubs.",
       {{"algorithm", "labels"}}},
      {"navmesh",
       "Polyanya looks through the polygons, an interval at a time. Try a radius.",
       {{"algorithm", "navmesh"}, {"watch", true}}},
      {.name = "script",
       .help = "A Lua script is the heuristic. It overestimates in the red cells, and so misses the cheapest "
               "path: mend it in the Script workspace.",
       .map = "island",
       .events = {request({2, 28}, {44, 4})},
       .scripts = astar_scripts()},
  };
}

void check_heuristic(const Value& sources, sim::SceneInfo& info, Names& printed) {
  printed = script::Heuristic(sources).take_printed();
  info.metrics.push_back(
      {.name = "overestimated",
       .help = "The cells where the heuristic is above the true cost. With none, it is admissible.",
       .is_optional = true});
  info.metrics.push_back({.name = "inconsistent",
                          .help = "The cells from which it falls by more than a step costs.",
                          .is_optional = true});
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("Search");
  param(search.algorithm,
        {.name = "algorithm",
         .help = "Labels read the path from tables; the navmesh gives the shortest at any angle. They, JPS, "
                 "JPS+ and Theta* need uniform costs, diagonals and no links, and otherwise fall back to A*.",
         .choices = path::algorithm_names});
  param(search.heuristic, {.name = "heuristic",
                           .help = "The estimate h. Manhattan overestimates with diagonals. Inconsistent is "
                                   "Euclidean on every other cell and 0 on the rest, so cells get reopened.",
                           .choices = path::heuristic_names});
  param(search.weight, {.name = "weight",
                        .help = "f = g + weight x h. Above 1 the search is greedier, and the path may cost "
                                "up to that many times the cheapest.",
                        .min = 0,
                        .max = path::max_weight,
                        .logarithmic = true});
  param(watch, {.name = "watch", .help = "Show the search tick by tick before the agent sets off."});
  param(expansions_per_tick, {.name = "expansions_per_tick",
                              .help = "How fast a watched search runs.",
                              .min = 1,
                              .max = 100'000,
                              .logarithmic = true,
                              .when = "watch=true"});
  param(search.diagonals, {.name = "diagonals", .help = "Allow diagonal steps. They never cut a corner."});
  param(search.nearest, {.name = "nearest",
                         .help = "When the goal cannot be reached, go to the reachable cell closest to it."});
  param(search.radius, {.name = "radius",
                        .help = "Of the disc that must fit all along the path. Its path is not refined.",
                        .min = 0,
                        .max = 8,
                        .unit = "cells"});
  param(search.barred_links,
        {.name = "barred_links",
         .help = "The kinds of link that the path may not take, such as: ladder, drop."});
  param.group("Speed tricks");
  param(search.open_list, {.name = "open_list",
                           .help = "Buckets pop the newest cell of the lowest bucket. Sorted buckets scan it "
                                   "for the lowest f. Heap is the textbook's.",
                           .choices = path::open_list_names});
  param(search.prune_symmetry, {.name = "prune_symmetry",
                                .help = "Follow only one of the equally short orders of the same steps. "
                                        "Needs uniform costs and diagonals."});
  param(search.landmarks,
        {.name = "landmarks",
         .help =
             "Cells whose exact distances sharpen the heuristic. They are worked out again after each edit.",
         .min = 0,
         .max = path::max_landmarks});
  param(label_megabytes, {.name = "label_megabytes",
                          .help = "The most that the labels may take. Past it, JPS answers.",
                          .min = 1,
                          .max = 4096,
                          .unit = "MiB",
                          .logarithmic = true,
                          .when = "algorithm=labels"});
  param.group("Path");
  param(rubberband, {.name = "rubberband", .help = "Drop the points that the path can do without."});
  param(smooth, {.name = "smooth", .help = "Add midpoints, then a Catmull-Rom spline."});
  param.group("Agent");
  param(speed, {.name = "speed",
                .help = "The agent's pace on plain ground; terrain divides it by its cost.",
                .min = 0,
                .max = 500,
                .unit = "cells/s",
                .logarithmic = true});
  param(loop, {.name = "loop", .help = "Start again a second after arriving."});
}

sim::SceneInfo Scene::describe() {
  return {
      .name = "astar",
      .title = "Pathfinding: A* and others",
      .summary =
          "A search finds the cheapest way from the start to the goal, and an agent walks it. Blue cells "
          "were expanded; yellow ones still waited on the open list.",
      .things_to_try = {"Drag the start or the goal, or paint a wall across the path.",
                        "Turn on Watch, then step forward and back. Zoom in to read f, g and h in the cells.",
                        "Raise the weight: fewer cells are searched, and the path gets worse.",
                        "Play, and block the agent's way while it walks.",
                        "Open Reports, in the Lab workspace, to compare every algorithm."},
      .has_map = true,
      .takes_links = true,
      .layers =
          {{"heuristic-check",
            "Where a script's heuristic is above the true cost, or falls by more than a step costs.",
            true,
            {{Hue::red, "overestimates"}, {Hue::green, "only inconsistent"}}},
           {"mesh", "The floor as convex polygons.", true, {{Hue::green, "polygon"}}, "algorithm=navmesh"},
           {"tangents",
            "The straight ways from corner to corner that fit the radius. A shortest path is made of them.",
            false,
            {{Hue::purple, "tangent"}},
            "algorithm=navmesh"},
           {"intervals",
            "The parts of polygons' sides that the search has seen, from the start or from a corner.",
            true,
            {{Hue::blue, "expanded"}, {Hue::yellow, "open"}},
            "algorithm=navmesh"},
           {"subgoals",
            "The corners of walls, larger for the more important, with the hierarchy's links.",
            true,
            {{Hue::green, "corner"}},
            "algorithm=labels"},
           {"hubs",
            "The hubs that each end offers. The path runs through one that they share.",
            true,
            {{Hue::blue, "the start's"},
             {Hue::yellow, "the goal's"},
             {Hue::purple, "of the corner pointed at"}},
            "algorithm=labels"},
           {"lists",
            "The cells that the search has reached.",
            true,
            {{{Hue::blue, 0.6}, "closed"}, {Hue::yellow, "open"}, {Hue::purple, "reopened"}}},
           {"parents",
            "Where the best known way to each cell comes from. Zoom in to see them.",
            true,
            {{Hue::grey, "toward the parent"}}},
           {"scores", "f above g and h, in each cell. Zoom in to see them.", true},
           {"landmarks",
            "The cells whose distances sharpen the heuristic.",
            true,
            {{Hue::purple, "landmark"}}},
           {"path", "The search's own path.", true, {{Hue::sky, "grid path"}}},
           {"rubber-band",
            "The path without the points that it can do without.",
            false,
            {{Hue::purple, "kept point"}}},
           {"midpoints", "Points added so that the spline stays close.", false, {{Hue::green, "midpoint"}}},
           {"spline", "The finished path.", true, {{Hue::orange, "final path"}}},
           {"agent",
            "The start, the goal, the agent, and its route where that differs.",
            true,
            {{Hue::green, "start"}, {Hue::red, "goal"}, {Hue::ink, "agent"}}}},
      .metrics = {sim::yes_or_no_metric("found", "1 if the goal can be reached from the start."),
                  {.name = "cost",
                   .help = "Of the search's path, before post-processing. It has no value without a path.",
                   .unit = "cells",
                   .needs = "found"},
                  {"expanded", "Cells expanded by the whole search. For labels, those of JPS."},
                  {.name = "length",
                   .help = "Of the path after post-processing.",
                   .unit = "cells",
                   .needs = "found"},
                  {"watched", "Expansions shown so far."},
                  {"walked", "By the agent.", "cells"},
                  {"replans", "Times that the agent found its route blocked."},
                  {"arrivals", "Times that the agent reached the goal."}},
      .tools = {{"start", "Click or drag to place the start.", "\uf192", MoveStart::name, sim::Gesture::drag},
                {"goal", "Click or drag to place the goal.", "\uf024", MoveGoal::name, sim::Gesture::drag}},
      .presets = presets(),
      .reports = {{"comparison", "Every algorithm on the current request.", true},
                  {"speed-test",
                   "The same with long runs for steady times, and the time to build each one's tables."}},
      .path_request = sim::PathRequestSpec{.event = Request::name},
      .scripting = {.declare = check_heuristic, .starter = astar_scripts().front().text},
  };
}

}  // namespace sandpit::scenes::astar
