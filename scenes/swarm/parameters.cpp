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
  all.group("Flock");
  param(p.search.structure, {.name = "neighbours",
                             .help = "How neighbours are found. Only the cost differs: the hash is the same.",
                             .choices = structure_names});
  all(p.search.leaf_capacity, {.name = "leaf_capacity",
                               .help = "A quadtree's cell splits when it holds more.",
                               .min = 4,
                               .max = 256,
                               .logarithmic = true,
                               .when = "neighbours=quadtree"});
  param(p.flock.radius, {.name = "radius",
                         .help = "A neighbour is nearer than this.",
                         .min = 0.25,
                         .max = Reach::longest,
                         .unit = "cells"});
  param(p.flock.personal_space, {.name = "personal_space",
                                 .help = "The share of the radius within which neighbours push.",
                                 .min = 0,
                                 .max = 1});
  param.weight(p.flock.separation, "separation", "Away from those that are too close.");
  param.weight(p.flock.alignment, "alignment", "Toward the neighbours' mean velocity.");
  param.weight(p.flock.cohesion, "cohesion", "Toward the neighbours' centre.");
  param.weight(p.flock.wander, "wander", "A random whim, which changes four times a second.");
  param(p.flock.noise, {.name = "noise",
                        .help = "Each tick turns each agent at random, by up to this share of half a turn.",
                        .min = 0,
                        .max = 1});
  param(p.predator, {.name = "predator", .help = "One chases the nearest agent, and all near it flee."});
}

void declare_vector_map(Declarer& all, VectorMapRules& rules) {
  const ForModels param{all, "model=vector-map"};
  all.group("Vector map");
  param(rules.decay, {.name = "decay",
                      .help = "The field falls by a factor of e this many times a second.",
                      .min = 0.2,
                      .max = 60,
                      .logarithmic = true});
  param.weight(rules.avoidance, "avoidance", "Aside from where others are, and slower into a crowd.");
  param.weight(rules.following, "following", "Toward the velocity that others left.");
  param.weight(rules.gathering, "gathering", "Toward the side that has more company.");
}

void declare_ants(Declarer& all, Params& p) {
  const ForModels param{all, "model=pheromones"};
  all.group("Pheromones");
  param(p.ants.evaporation, {.name = "evaporation",
                             .help = "Scent falls by a factor of e this many times a second.",
                             .min = 0,
                             .max = 10,
                             .logarithmic = true});
  param(p.ants.spread, {.name = "spread",
                        .help = "The share of a difference that crosses to the next cell in a second.",
                        .min = 0,
                        .max = 10,
                        .logarithmic = true});
  param(p.ants.memory, {.name = "memory",
                        .help = "The walk over which the scent that an ant lays falls by a factor of e.",
                        .min = 0.5,
                        .max = 60,
                        .unit = "s",
                        .logarithmic = true});
  param(p.ants.feelers,
        {.name = "feelers", .help = "How far ahead an ant smells.", .min = 0.5, .max = 6, .unit = "cells"});
  param.weight(p.ants.wander, "straying", "How much an ant weaves, and how often it ignores its feelers.");
  param(p.food, {.name = "food",
                 .help = "Loads in each pile at the start.",
                 .min = 1,
                 .max = 10'000'000,
                 .restarts = true,
                 .logarithmic = true});
}

void declare_continuum(Declarer& all, Params& p) {
  const ForModels param{all, "model=continuum"};
  ContinuumRules& rules = p.continuum;
  all.group("Continuum Crowds");
  param(p.flows, {.name = "flows",
                  .help = "The groups, and the sides or corners that they cross between.",
                  .choices = {"one-way", "counterflow", "crossing", "four-way", "corners"},
                  .restarts = true});
  param(p.reenter, {.name = "reenter", .help = "Whoever arrives comes in again at the group's entrance."});
  param(p.inflow, {.name = "inflow",
                   .help = "Newcomers at each entrance, while it holds fewer than one for each open cell.",
                   .min = 0,
                   .max = sim::ticks_per_second,
                   .unit = "agents/s"});
  param(rules.density_exponent, {.name = "density_exponent",
                                 .help = "λ: how fast an agent's density falls off.",
                                 .min = 0.25,
                                 .max = 4});
  param(rules.min_density,
        {.name = "min_density", .help = "Below it, the ground sets the speed.", .min = 0, .max = 4});
  param(rules.max_density,
        {.name = "max_density", .help = "Above it, the crowd's flow sets the speed.", .min = 0.1, .max = 8});
  param(rules.length_weight,
        {.name = "length_weight", .help = "α: the cost of each cell walked.", .min = 0, .max = 10});
  param(rules.time_weight, {.name = "time_weight",
                            .help = "β: the cost of each second, which is what makes a jam dear.",
                            .min = 0,
                            .max = 20});
  param(rules.discomfort_weight, {.name = "discomfort_weight",
                                  .help = "γ: the cost of each second of discomfort.",
                                  .min = 0,
                                  .max = 20});
  param(rules.foresight, {.name = "foresight",
                          .help = "The discomfort that an agent lays where it is about to be.",
                          .min = 0,
                          .max = 2});
  param(rules.min_distance, {.name = "min_distance",
                             .help = "Agents that are nearer are pushed apart.",
                             .min = 0,
                             .max = 2,
                             .unit = "cells"});
  all.group("Departures from the paper");
  param(rules.oncoming_weight,
        {.name = "oncoming_weight",
         .help =
             "The cost of walking against the flow of the cells around. It turns a crush into a roundabout.",
         .min = 0,
         .max = 20});
  param.weight(
      rules.give_way, "give_way",
      "A change of step, to pass those of other groups more widely. It makes stripes where streams cross.");
  param(rules.slowest, {.name = "slowest",
                        .help = "The share of the free speed that is left against any flow. The paper has 0.",
                        .min = 0,
                        .max = 1});
  param(
      rules.response,
      {.name = "response",
       .help = "The share of the way to the field's velocity that an agent goes in a tick. The paper has 1.",
       .min = 0.01,
       .max = 1});
  param(rules.marching.seeds_corners,
        {.name = "seed_corners",
         .help = "Cells near a goal's corner start from the cost of the straight line."});
  param(rules.marching.tries_both_sides,
        {.name = "ridge_rule",
         .help = "On a ridge, marching tries both neighbours, and not just the cheaper step."});
}

void declare_disc(Declarer& field, Vec2& at, double& radius) {
  field(at, {.name = "at", .help = "The centre.", .required = true});
  field(radius, {.name = "radius",
                 .help = cat("Of the disc; ", radius, " unless given."),
                 .min = 0.5,
                 .max = 200,
                 .unit = "cells",
                 .logarithmic = true});
}

void declare_seconds(Declarer& field, double& seconds) {
  field(seconds, {.name = "seconds",
                  .help = cat("Until it is gone; ", seconds, " unless given."),
                  .min = 0.1,
                  .max = 600,
                  .unit = "s",
                  .logarithmic = true});
}

void declare_group(Declarer& field, int& group) {
  field(group, {.name = "group",
                .help = "Of the continuum.",
                .min = 1,
                .max = Continuum::max_groups,
                .when = "model=continuum"});
}

}  // namespace

void Params::declare(Declarer& param) {
  param.group("World");
  param(model, {.name = "model",
                .help = "What moves the agents.",
                .choices = {"flock", "vector-map", "pheromones", "continuum"},
                .restarts = true});
  param(agents, {.name = "agents",
                 .help = "How many there are at the start.",
                 .min = 0,
                 .max = max_agents,
                 .restarts = true,
                 .logarithmic = true});
  const auto side = [&param](int& member, const char* name) {
    param(member, {.name = name,
                   .help = "Of the world, unless a map is given.",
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
                 .help = "The walls, unless a map is given.",
                 .choices = {"open", "pillars", "doors"},
                 .restarts = true,
                 .shapes_map = true});
  param(wrap,
        {.name = "wrap", .help = "Opposite edges are joined: agents cross them, and sense across them."});
  param(speed,
        {.name = "speed", .help = "When nothing is in the way.", .min = 0, .max = 20, .unit = "cells/s"});
  const ForModels flying{param, "model=flock|vector-map"};
  flying(clumped, {.name = "clumped",
                   .help = "The share that starts in the middle hundredth of the area.",
                   .min = 0,
                   .max = 1,
                   .restarts = true});
  declare_flock(param, *this);
  declare_vector_map(param, field);
  param.group("Surroundings");
  flying.weight(flock.wall_avoidance, "wall_avoidance", "Away from walls within two cells.");
  flying.weight(roost, "roost", "Back toward the middle from the outskirts, unless the world wraps.");
  flying.weight(flock.target, "target", "Toward the target, once the Goal tool has placed one.");
  declare_ants(param, *this);
  declare_continuum(param, *this);
}

void SetGoal::declare(Declarer& field) {
  field(at, {.name = "at", .help = "On the map.", .required = true});
  declare_group(field, group);
}

void AddFood::declare(Declarer& field) {
  field(at, {.name = "at", .help = "On the map.", .required = true});
  field(amount, {.name = "amount", .help = "Loads.", .min = 1, .max = 10'000'000, .logarithmic = true});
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
  field(count, {.name = "count", .help = "How many.", .min = 1, .max = 1000, .logarithmic = true});
  declare_group(field, group);
}

void Remove::declare(Declarer& field) { declare_disc(field, at, radius); }

}  // namespace sandpit::scenes::swarm
