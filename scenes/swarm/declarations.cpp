#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

using sim::Gesture;
using sim::Hue;

constexpr const char* in_flock = "model=flock|vicsek";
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
       "Boids flee from a predator, and the cells of a quadtree follow them.",
       {{"neighbours", "quadtree"},
        {"leaf_capacity", 12},
        {"predator", true},
        {"agents", 900},
        {"radius", 3},
        {"cohesion", 0.8},
        {"roost", 1.5}}},
      {"vector-map",
       "Agents swarm by reading a shared field, with no search for neighbours.",
       {{"model", "vector-map"},
        {"agents", 450},
        {"width", 72},
        {"height", 48},
        {"decay", 4},
        {"following", 3},
        {"roost", 1}}},
      {"pheromones",
       "Ants search for three piles of food, and form trails back to their nest.",
       {{"model", "pheromones"}, {"agents", 600}}},
      {"continuum",
       "Four groups cross a square, and weave their lanes through each other.",
       crowd("four-way", "open", 600, 56, 56, giving_way),
       "",
       {},
       with_wakes},
      {"100k",
       "A flock of 100,000 boids starts with about 16 neighbours for each boid.",
       {{"agents", 100'000}, {"width", 326}, {"height", 240}, {"layout", "open"}}},
      {"clustered",
       "Boids that do not align gather in dense, spinning rings. Switch Neighbours between grid and "
       "quadtree, and watch Pair checks in Metrics.",
       {{"agents", 5000},
        {"width", 72},
        {"height", 48},
        {"layout", "open"},
        {"clumped", 0.3},
        {"radius", 8},
        {"personal_space", 0.05},
        {"separation", 0.3},
        {"alignment", 0},
        {"cohesion", 1.5},
        {"neighbours", "quadtree"},
        {"leaf_capacity", 24},
        {"speed", 5}}},
      {"vicsek",
       "In Vicsek's model, agents only copy the heading of their neighbours. Raise Noise, and watch "
       "Alignment fall in Metrics.",
       {{"model", "vicsek"},
        {"agents", 2000},
        {"layout", "open"},
        {"wrap", true},
        {"width", 72},
        {"height", 48},
        {"noise", 0.3}},
       "",
       {},
       {"agents", "places", "forces"}},
      {"goop",
       "A flock is drawn as metaballs, which merge and part like a liquid.",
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
       "Ants reach their food through one of two doors. Once a trail has formed, block its door with an "
       "obstacle or a wall.",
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
       "Four groups head for opposite corners, and form a roundabout in the middle.",
       // With fewer at the start, a lopsided scatter can outweigh the habit of keeping right.
       crowd("corners", "open", 400, 48, 48,
             {{"oncoming_weight", 9},
              {"keep_right", 2},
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
      {"vector-map",
       "Shows where agents have recently been.",
       true,
       {{Hue::blue, "presence"}},
       "model=vector-map"},
      {"flow", "Shows which way agents have recently moved in each cell.", false, {}, "model=vector-map"},
      {"home-scent",
       "Shows the scent that searching ants lay, which leads back to the nest.",
       true,
       {},
       in_pheromones},
      {"food-scent",
       "Shows the scent that ants lay while they carry food, which leads to the food.",
       true,
       {},
       in_pheromones},
      {"density", "Shows how crowded each cell is.", false, {}, in_continuum},
      {"discomfort",
       "Shows the cells that agents avoid: those under the Repel tool, and those that another agent is about "
       "to reach.",
       false,
       {},
       in_continuum},
      {"speed",
       "Shows the speed of the slowest way out of each cell. Zoom in to see all four directions.",
       false,
       {},
       in_continuum},
      {"unit-cost",
       "Shows the cost of the most expensive way out of each cell. Zoom in to see all four directions.",
       false,
       {},
       in_continuum}};
  for (int group = 1; group <= Continuum::max_groups; ++group)
    all.push_back({cat("potential-", group),
                   cat("Shows what it costs to reach the goal of group ", group,
                       " from each cell, and which way the cheapest route leads."),
                   false,
                   {},
                   in_continuum});
  all.insert(
      all.end(),
      {{"mean-velocity", "Shows the mean velocity of the agents in each cell.", false, {}, in_continuum},
       {"partitions", "Shows the cells of the grid or quadtree that finds neighbours.", true, {}, in_flock},
       {"metaballs", "Draws the agents as blobs that merge when they are close.", false},
       {"metaball-cells",
        "Shows where the metaballs were evaluated, and which empty space was skipped.",
        false,
        {{Hue::yellow, "evaluated"}, {Hue::grey, "skipped"}}},
       {"wakes", "Draws a streak behind each agent, which shows its velocity in a still picture.", false},
       {"agents",
        "Draws the agents. Boids that are too small or too crowded to show their shape are coloured by their "
        "heading.",
        true},
       {"places",
        "Draws the goals, the food, the obstacles, the predator, and the discs that attract or repel.", true},
       {"forces",
        "Shows the forces that steer the selected agent. The Inspector gives their values.",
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
          "This scene moves a crowd with boids, Vicsek's model, a vector map, pheromone trails or Continuum "
          "Crowds. You can paint walls while it runs.",
      .things_to_try = {"Pause, select an agent, and see its neighbours and forces.",
                        "In the clustered preset, switch Neighbours, and watch Pair checks in Metrics.",
                        "In two-doors, drop an obstacle on the trail. Then paint a wall over the door.",
                        "In bottleneck, show Potential 1, and set Time weight and Discomfort weight to 0.",
                        "Show the Metaballs layer and hide Agents, in any model."},
      .has_map = true,
      .layers = layers(),
      .metrics =
          {{"agents", "The number of agents."},
           {.name = "alignment",
            .help = "The length of the mean heading. It is near 0 when headings are random, and 1 when all "
                    "agents go the same way.",
            .needs = "agents"},
           {.name = "mean_neighbours",
            .help = "The mean number of neighbours that an agent had at the start of the last tick.",
            .when = in_flock,
            .needs = "agents"},
           {"pair_checks",
            "The number of distance tests that the neighbour search made in the last tick, including tests "
            "against quadtree nodes.",
            "", in_flock},
           {"overlaps", "The number of pairs of agents that are less than 0.4 cells apart.", "",
            "model=vector-map|continuum"},
           {"delivered", "The number of loads of food that have reached the nest.", "loads", in_pheromones},
           {"arrived", "The number of times that an agent has reached its group's goal.", "", in_continuum},
           {.name = "mean_speed",
            .help =
                "The mean speed of the agents. Being pushed aside by another agent does not count as speed.",
            .unit = "cells/s",
            .needs = "agents"},
           {.name = "density",
            .help = "How crowded the average agent is: the number of other agents in its block of 4 by 4 "
                    "cells, divided by the block's open cells.",
            .unit = "agents/cell",
            .needs = "agents"},
           {.name = "travel_time",
            .help = "The mean duration of the last 100 trips to a goal. It has no value until the first "
                    "agent arrives.",
            .unit = "s",
            .when = in_continuum,
            .none = 0},
           {.name = "lane_order",
            .help = "How well two groups are sorted where they meet. It is 0 when they are mixed, and 1 when "
                    "each has its own lanes or stripes.",
            .when = in_continuum,
            .needs = "agents"},
           {.name = "rotation",
            .help = "How much the crowd circles the centre of the map. It is 1 when all agents circle the "
                    "same way, and 0 when the two ways cancel out.",
            .needs = "agents"}},
      .tools =
          {{"goal", "Click to move the target, the nest or a group's goal.", "\uf024", SetGoal::name},
           {"food",
            "Click to put down a pile of food.",
            "\uf0f5",
            AddFood::name,
            Gesture::click,
            {},
            in_pheromones},
           {"obstacle", "Click to block a disc of cells for a few seconds.", "\uf252", AddObstacle::name},
           {"attract", "Drag to pull agents toward the cursor.", "\uf076", AddLure<1>::name, Gesture::drag},
           {"repel", "Drag to push agents away from the cursor.", "\uf05e", AddLure<-1>::name, Gesture::drag},
           {"add", "Drag to add agents.", "\uf067", AddAgents::name, Gesture::drag},
           {"remove", "Drag to remove agents, food, obstacles and the target.", "\uf00d", Remove::name,
            Gesture::drag}},
      .presets = presets(),
      .largest_map_side = Ground::max_side,
      .upgrades = {{.apply = add_trips}},
  };
}

}  // namespace sandpit::scenes::swarm
