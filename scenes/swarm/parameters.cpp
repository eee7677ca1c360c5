#include "scenes/swarm/swarm.hpp"

namespace sandpit::scenes::swarm {
namespace {

/// Declares the parameters of some of the models.
struct ForModels {
  Declarer& param;
  const char* when;

  template <class Member>
  void operator()(Member& member, ParamSpec spec) const {
    spec.when = when;
    param(member, std::move(spec));
  }
  void weight(double& member, const char* name, const char* help) const {
    (*this)(member, {.name = name, .help = help, .min = 0, .max = 5});
  }
};

void declare_flock(Declarer& all, Params& p) {
  const ForModels param{all, "model=flock"};
  const ForModels with_vicsek{all, "model=flock|vicsek"};
  all.group("Flock");
  with_vicsek(p.search.structure, {.name = "neighbours",
                                   .help = "The data structure that finds each agent's neighbours. It "
                                           "changes how long a tick takes, and never the result.",
                                   .choices = structure_names});
  all(p.search.leaf_capacity,
      {.name = "leaf_capacity",
       .help = "A cell of the quadtree splits in four when it holds more agents than this.",
       .min = 4,
       .max = 256,
       .logarithmic = true,
       .when = "neighbours=quadtree"});
  with_vicsek(p.flock.radius,
              {.name = "radius",
               .help = "Two agents are neighbours when they are nearer to each other than this.",
               .min = 0.25,
               .max = Reach::longest,
               .unit = "cells"});
  param(p.flock.personal_space,
        {.name = "personal_space",
         .help = "Neighbours push each other away when they are nearer than this fraction of the radius.",
         .min = 0,
         .max = 1});
  param.weight(p.flock.separation, "separation",
               "How strongly a boid steers away from the neighbours in its personal space.");
  param.weight(p.flock.alignment, "alignment",
               "How strongly a boid matches the mean velocity of its neighbours.");
  param.weight(p.flock.cohesion, "cohesion",
               "How strongly a boid steers toward the centre of its neighbours.");
  param.weight(p.flock.wander, "wander",
               "How strongly a boid steers in a random direction, which changes about four times a second.");
  with_vicsek(p.flock.noise, {.name = "noise",
                              .help = "In every tick, each agent turns left or right by a random angle of up "
                                      "to this fraction of 180 degrees.",
                              .min = 0,
                              .max = 1});
  with_vicsek(
      p.predator,
      {.name = "predator",
       .help = "Adds a predator that chases the nearest agent. The agents around the predator flee."});
}

void declare_vector_map(Declarer& all, VectorMapRules& rules) {
  const ForModels param{all, "model=vector-map"};
  all.group("Vector map");
  param(rules.decay,
        {.name = "decay",
         .help = "How fast the field fades. At 1, about a third of an imprint is left after one second.",
         .min = 0.2,
         .max = 60,
         .logarithmic = true});
  param.weight(
      rules.avoidance, "avoidance",
      "How strongly an agent swerves away from where others have been, and slows down as it enters a crowd.");
  param.weight(rules.following, "following",
               "How strongly an agent matches the velocity that others have left in the field.");
  param.weight(rules.gathering, "gathering",
               "How strongly an agent turns toward the side on which more agents have been.");
}

void declare_ants(Declarer& all, Params& p) {
  const ForModels param{all, "model=pheromones"};
  all.group("Pheromones");
  param(p.ants.evaporation,
        {.name = "evaporation",
         .help = "How fast scent fades. At 1, about a third of it is left after one second.",
         .min = 0,
         .max = 10,
         .logarithmic = true});
  param(p.ants.spread, {.name = "spread",
                        .help = "How fast scent diffuses: the fraction of the difference between two "
                                "adjacent cells that crosses over in a second.",
                        .min = 0,
                        .max = 10,
                        .logarithmic = true});
  param(p.ants.memory, {.name = "memory",
                        .help = "An ant lays less scent the longer it has walked. After this time, it lays "
                                "about a third as much as at first.",
                        .min = 0.5,
                        .max = 60,
                        .unit = "s",
                        .logarithmic = true});
  param(p.ants.feelers, {.name = "feelers",
                         .help = "How far ahead of itself an ant smells the scent.",
                         .min = 0.5,
                         .max = 6,
                         .unit = "cells"});
  param.weight(p.ants.wander, "straying",
               "How much an ant weaves from side to side, and how often it ignores the scent.");
  param(p.food,
        {.name = "food",
         .help = "The number of loads in each pile of food at the start. An ant carries one load at a time.",
         .min = 1,
         .max = 10'000'000,
         .restarts = true,
         .logarithmic = true});
}

void declare_continuum(Declarer& all, Params& p) {
  const ForModels param{all, "model=continuum"};
  ContinuumRules& rules = p.continuum;
  all.group("Continuum Crowds");
  param(p.flows,
        {.name = "flows",
         .help = "How many groups there are, and between which sides or corners of the map they walk.",
         .choices = {"one-way", "counterflow", "crossing", "four-way", "corners"},
         .restarts = true});
  param(
      p.reenter,
      {.name = "reenter",
       .help =
           "An agent that reaches its goal starts again at its group's entrance. Otherwise it is removed."});
  param(p.inflow, {.name = "inflow",
                   .help = "The rate at which new agents appear at each entrance. An entrance is full when "
                           "it holds one agent for each open cell.",
                   .min = 0,
                   .max = sim::ticks_per_second,
                   .unit = "agents/s"});
  param(
      rules.density_exponent,
      {.name = "density_exponent",
       .help =
           "How fast an agent's contribution to the density falls off with distance. This is λ in the paper.",
       .min = 0.25,
       .max = 4});
  param(rules.min_density, {.name = "min_density",
                            .help = "Below this density, agents walk as fast as the terrain allows.",
                            .min = 0,
                            .max = 4});
  param(rules.max_density, {.name = "max_density",
                            .help = "Above this density, agents can only move with the flow of the crowd.",
                            .min = 0.1,
                            .max = 8});
  param(rules.length_weight, {.name = "length_weight",
                              .help = "What each cell of a route's length costs. This is α in the paper.",
                              .min = 0,
                              .max = 10});
  param(rules.time_weight,
        {.name = "time_weight",
         .help =
             "What each second of a route costs, which makes agents go around a jam. This is β in the paper.",
         .min = 0,
         .max = 20});
  param(rules.discomfort_weight,
        {.name = "discomfort_weight",
         .help = "What each second spent in an uncomfortable cell costs. This is γ in the paper.",
         .min = 0,
         .max = 20});
  param(rules.foresight, {.name = "foresight",
                          .help = "How much discomfort an agent adds to the cell that it is about to reach, "
                                  "so that others avoid that cell.",
                          .min = 0,
                          .max = 2});
  param(rules.min_distance, {.name = "min_distance",
                             .help = "Two agents that are nearer to each other than this are pushed apart.",
                             .min = 0,
                             .max = 2,
                             .unit = "cells"});
  all.group("Departures from the paper");
  param(rules.oncoming_weight, {.name = "oncoming_weight",
                                .help = "The extra cost of walking against the flow in the surrounding "
                                        "cells. It makes opposed streams go around each other.",
                                .min = 0,
                                .max = 20});
  param(rules.keep_right, {.name = "keep_right",
                           .help = "Agents avoid an oncoming stream as if it were this much further to their "
                                   "left, and so keep to the right. It needs an oncoming_weight above 0.",
                           .min = 0,
                           .max = 8,
                           .unit = "cells"});
  param.weight(rules.give_way, "give_way",
               "How strongly an agent sidesteps or changes pace to miss agents of other groups. It makes "
               "stripes where streams cross.");
  param(rules.slowest,
        {.name = "slowest",
         .help = "A crowd never slows an agent below this fraction of its free speed. The paper uses 0.",
         .min = 0,
         .max = 1});
  param(rules.response, {.name = "response",
                         .help = "The fraction of the gap between its velocity and the wanted velocity that "
                                 "an agent closes in each tick. The paper uses 1.",
                         .min = 0.01,
                         .max = 1});
  param(rules.marching.seeds_corners,
        {.name = "seed_corners",
         .help = "Cells near a corner of a goal take their potential from the straight line to it, which is "
                 "more accurate than fast marching."});
  param(rules.marching.tries_both_sides,
        {.name = "ridge_rule",
         .help = "Where two routes meet, fast marching tries the cells on both sides. The paper tries only "
                 "the side with the cheaper step."});
}

void declare_disc(Declarer& field, Vec2& at, double& radius) {
  field(at, {.name = "at", .help = "The centre of the disc.", .required = true});
  field(radius, {.name = "radius",
                 .help = cat("The radius of the disc. The default is ", radius, "."),
                 .min = 0.5,
                 .max = 200,
                 .unit = "cells",
                 .logarithmic = true});
}

void declare_seconds(Declarer& field, double& seconds) {
  field(seconds, {.name = "seconds",
                  .help = cat("How long the effect lasts. The default is ", seconds, "."),
                  .min = 0.1,
                  .max = 600,
                  .unit = "s",
                  .logarithmic = true});
}

void declare_group(Declarer& field, int& group) {
  field(group, {.name = "group",
                .help = "The number of the group, in the continuum model.",
                .min = 1,
                .max = Continuum::max_groups,
                .when = "model=continuum"});
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("World");
  param(model, {.name = "model",
                .help = "The algorithm that moves the agents.",
                .choices = {"flock", "vector-map", "pheromones", "continuum", "vicsek"},
                .restarts = true});
  param(agents, {.name = "agents",
                 .help = "The number of agents at the start.",
                 .min = 0,
                 .max = max_agents,
                 .restarts = true,
                 .logarithmic = true});
  const auto side = [&param](int& member, const char* name) {
    param(member, {.name = name,
                   .help = cat("The ", name, " of the world. It is not used when a map is given."),
                   .min = 8,
                   .max = Ground::max_side,
                   .unit = "cells",
                   .restarts = true,
                   .shapes_map = true,
                   .logarithmic = true});
  };
  side(width, "width");
  side(height, "height");
  param(layout, {.name = "layout",
                 .help = "The arrangement of the walls. It is not used when a map is given.",
                 .choices = {"open", "pillars", "doors"},
                 .restarts = true,
                 .shapes_map = true});
  param(wrap, {.name = "wrap",
               .help = "Joins the opposite edges of the map. An agent that leaves on one side comes back on "
                       "the other, and senses across the edge."});
  param(speed, {.name = "speed",
                .help = "How fast an agent moves when nothing is in its way.",
                .min = 0,
                .max = 20,
                .unit = "cells/s"});
  const ForModels flying{param, "model=flock|vector-map"};
  const ForModels scattered{param, "model=flock|vector-map|vicsek"};
  scattered(clumped, {.name = "clumped",
                      .help = "The fraction of the agents that start in a clump in the middle. The clump "
                              "covers a hundredth of the map.",
                      .min = 0,
                      .max = 1,
                      .restarts = true});
  declare_flock(param, *this);
  declare_vector_map(param, field);
  param.group("Surroundings");
  flying.weight(flock.wall_avoidance, "wall_avoidance",
                "How strongly an agent steers away from walls that are within two cells.");
  flying.weight(roost, "roost",
                "How strongly agents near the edges are pulled back toward the middle. It has no effect when "
                "the world wraps.");
  scattered.weight(flock.target, "target",
                   "How strongly agents steer toward the target, once the Goal tool has placed one.");
  declare_ants(param, *this);
  declare_continuum(param, *this);
}

void SetGoal::declare(Declarer& field) {
  field(at, {.name = "at", .help = "The new position of the goal.", .required = true});
  declare_group(field, group);
}

void AddFood::declare(Declarer& field) {
  field(at, {.name = "at", .help = "The position of the pile.", .required = true});
  field(amount, {.name = "amount",
                 .help = "The number of loads in the pile.",
                 .min = 1,
                 .max = 10'000'000,
                 .logarithmic = true});
}

void AddObstacle::declare(Declarer& field) {
  declare_disc(field, at, radius);
  declare_seconds(field, seconds);
}

template <int Sign>
void AddLure<Sign>::declare(Declarer& field) {
  declare_disc(field, at, radius);
  declare_seconds(field, seconds);
}
template struct AddLure<1>;
template struct AddLure<-1>;

void AddAgents::declare(Declarer& field) {
  declare_disc(field, at, radius);
  field(
      count,
      {.name = "count", .help = "The number of agents to add.", .min = 1, .max = 1000, .logarithmic = true});
  declare_group(field, group);
}

void Remove::declare(Declarer& field) { declare_disc(field, at, radius); }

}  // namespace sandpit::scenes::swarm
