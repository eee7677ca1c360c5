#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Gesture;
using sim::Hue;

constexpr const char* in_flock = "model=flock";
constexpr const char* in_pheromones = "model=pheromones";
constexpr const char* in_continuum = "model=continuum";

std::vector<sim::Preset> presets() {
  const auto crowd = [](const char* flows, const char* layout, int agents, int width, int height,
                        const Value::Object& rules = {}) {
    Value::Object params{{"model", "continuum"}, {"flows", flows},   {"layout", layout}, {"agents", agents},
                         {"width", width},       {"height", height}, {"speed", 4}};
    params.insert(params.end(), rules.begin(), rules.end());
    return params;
  };
  // People who give way accept close company, and leave it to that, and not to their routes, to miss each
  // other.
  const Value::Object giving_way{{"give_way", 1},    {"foresight", 0},     {"min_density", 1.5},
                                 {"max_density", 4}, {"length_weight", 2}, {"min_distance", 0.7}};
  const Names with_wakes{"wakes", "agents", "places", "forces"};
  return {
      {"flock",
       "Boids, a predator, and a quadtree that follows them.",
       {{"neighbours", "quadtree"},
        {"leaf_capacity", 12},
        {"predator", true},
        {"agents", 900},
        {"radius", 3},
        {"cohesion", 0.8},
        {"roost", 1.5}}},
      {"vector-map",
       "Swarming from a field alone, with no neighbour search.",
       {{"model", "vector-map"},
        {"agents", 450},
        {"width", 72},
        {"height", 48},
        {"decay", 4},
        {"following", 3},
        {"roost", 1}}},
      {"pheromones", "Ants find three piles of food.", {{"model", "pheromones"}, {"agents", 600}}},
      {"continuum",
       "Four groups cross a square, and weave their lanes through each other.",
       crowd("four-way", "open", 600, 56, 56, giving_way),
       "",
       {},
       with_wakes},
      {"100k",
       "100,000 boids with about 16 neighbours each.",
       {{"agents", 100'000}, {"width", 326}, {"height", 240}, {"layout", "open"}}},
      {"clustered",
       "A dense clump. Switch Neighbours between grid and quadtree, and watch the pair checks.",
       {{"agents", 8000},
        {"layout", "open"},
        {"clumped", 0.9},
        {"radius", 8},
        {"personal_space", 0.05},
        {"cohesion", 2},
        {"alignment", 0.3},
        {"neighbours", "quadtree"},
        {"speed", 2}}},
      {"goop",
       "A flock drawn as metaballs.",
       {{"agents", 900},
        {"width", 78},
        {"height", 52},
        {"speed", 4},
        {"alignment", 0.5},
        {"roost", 0.7},
        {"wall_avoidance", 2}},
       "",
       {},
       {"metaballs", "places", "forces"}},
      {"two-doors",
       "Once a trail has formed, block its door: for good with the brush, or briefly with an obstacle.",
       {{"model", "pheromones"},
        {"layout", "doors"},
        {"agents", 500},
        {"width", 72},
        {"height", 48},
        {"food", 1'000'000}}},
      {"counterflow", "Two crowds meet head on, and sort themselves into lanes.",
       crowd("counterflow", "open", 1100, 80, 32)},
      {"crossing", "Two streams pass through each other in diagonal stripes.",
       crowd("crossing", "open", 900, 64, 64, giving_way)},
      {"bottleneck", "The near door jams, and people take the far one.",
       crowd("one-way", "doors", 900, 72, 48)},
      {"vortex",
       "Four groups make for opposite corners, and wheel round the middle.",
       crowd("corners", "open", 200, 48, 48,
             {{"oncoming_weight", 6},
              {"reenter", false},
              {"inflow", 10},
              {"foresight", 0},
              {"min_density", 1.2},
              {"max_density", 3},
              {"min_distance", 0.8}}),
       "",
       {},
       with_wakes},
  };
}

std::vector<sim::LayerSpec> layers() {
  std::vector<sim::LayerSpec> all{
      {"vector-map", "Where agents have lately been.", true, {{Hue::blue, "presence"}}, "model=vector-map"},
      {"flow", "How they moved there.", false, {}, "model=vector-map"},
      {"home-scent", "Laid by ants that have left the nest.", true, {}, in_pheromones},
      {"food-scent", "Laid by ants that carry food: the trail.", true, {}, in_pheromones},
      {"density", "The agents, splatted onto the cells.", false, {}, in_continuum},
      {"discomfort", "From the Repel tool, and from where agents are about to be.", false, {}, in_continuum},
      {"speed", "For the slowest way out of each cell. Zoom in for all four.", false, {}, in_continuum},
      {"unit-cost", "For the dearest way out of each cell. Zoom in for all four.", false, {}, in_continuum}};
  for (int group = 1; group <= Continuum::max_groups; ++group)
    all.push_back({cat("potential-", group),
                   cat("The cost to the goal of group ", group, ", and the way down it."),
                   false,
                   {},
                   in_continuum});
  all.insert(all.end(),
             {{"mean-velocity", "Of the agents in each cell.", false, {}, in_continuum},
              {"partitions", "The grid's cells, or the quadtree's.", true, {}, in_flock},
              {"metaballs", "The agents as goop.", false},
              {"metaball-cells",
               "The quadtree that skips empty space.",
               false,
               {{Hue::yellow, "evaluated"}, {Hue::grey, "skipped"}}},
              {"wakes", "A streak behind each agent, which shows its velocity in a still picture.", false},
              {"agents", "From far away, a flock is coloured by heading.", true},
              {"places", "Goals, food, obstacles, lures and the predator.", true},
              {"forces",
               "What steers the selected agent; the Inspector has the numbers.",
               true,
               {{Hue::red, "separation"},
                {Hue::green, "alignment"},
                {Hue::purple, "cohesion"},
                {Hue::grey, "walls"},
                {Hue::yellow, "target"},
                {Hue::orange, "lures"}}}});
  return all;
}

/// Walkers' clocks start when the save is opened.
void add_trips(Value& state) {
  state.set("trips", Value::Object{
                         {"ids", ""}, {"departures", ""}, {"under_way", ""}, {"next_id", 0}, {"latest", ""}});
}

}  // namespace

sim::SceneInfo Scene::describe() {
  return {
      .name = "swarm",
      .title = "Swarm",
      .summary =
          "Four ways to move a crowd: flocking, a vector map, pheromone trails and Continuum Crowds. Paint "
          "walls while it runs.",
      .things_to_try = {"Pause, select an agent, and see its neighbours and forces.",
                        "In the clustered preset, switch Neighbours, and watch Pair checks in Metrics.",
                        "In two-doors, drop an obstacle on the trail; then close the door for good.",
                        "In bottleneck, show Potential 1, and set Time weight and Discomfort weight to 0.",
                        "Show the Metaballs layer and hide Agents, in any model."},
      .has_map = true,
      .layers = layers(),
      .metrics = {{"agents", "How many there are."},
                  {.name = "alignment",
                   .help = "The length of the mean heading: 0 in disorder, and 1 when all go one way.",
                   .needs = "agents"},
                  {.name = "mean_neighbours",
                   .help = "For each agent of a flock, when the last tick began.",
                   .when = in_flock,
                   .needs = "agents"},
                  {"pair_checks", "Distance tests in a flock's last tick, those of quadtree nodes included.",
                   "", in_flock},
                  {"overlaps", "Pairs nearer than 0.4 cells, in a vector map or a continuum.", "",
                   "model=vector-map|continuum"},
                  {"delivered", "Loads of food that have reached the nest.", "loads", in_pheromones},
                  {"arrived", "Agents that have reached their group's goal.", "", in_continuum},
                  {.name = "mean_speed",
                   .help = "Of the agents' own velocities, which a shove is no part of.",
                   .unit = "cells/s",
                   .needs = "agents"},
                  {.name = "density",
                   .help =
                       "For the average agent: the others in its square of 4 by 4 cells, for each open cell.",
                   .unit = "agents/cell",
                   .needs = "agents"},
                  {.name = "travel_time",
                   .help = "The mean of the last 100 trips to a goal; no value before the first.",
                   .unit = "s",
                   .when = in_continuum,
                   .none = 0},
                  {.name = "lane_order",
                   .help =
                       "Where groups meet: 0 if they are mixed, and 1 if each has its own lanes or stripes.",
                   .when = in_continuum,
                   .needs = "agents"},
                  {.name = "rotation",
                   .help = "About the centre: 1 when all circle it one way, and 0 with no net turn.",
                   .needs = "agents"}},
      .tools =
          {{"goal", "Click to move the target, the nest or a group's goal.", "\uf024", SetGoal::name},
           {"food", "Click to put down a pile.", "\uf0f5", AddFood::name, Gesture::click, {}, in_pheromones},
           {"obstacle", "Click to block a disc for a while.", "\uf252", AddObstacle::name},
           {"attract", "Drag to draw agents in.", "\uf076", AddLure<1>::name, Gesture::drag},
           {"repel", "Drag to drive agents away.", "\uf05e", AddLure<-1>::name, Gesture::drag},
           {"add", "Drag to add agents.", "\uf067", AddAgents::name, Gesture::drag},
           {"remove", "Drag to remove agents, food, obstacles and the target.", "\uf00d", Remove::name,
            Gesture::drag}},
      .presets = presets(),
      .largest_map_side = Ground::max_side,
      .upgrades = {{.apply = add_trips}},
  };
}

}  // namespace sandpit::scenes::swarm
