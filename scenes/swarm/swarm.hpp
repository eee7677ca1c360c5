#pragma once

#include "scenes/swarm/flocking.hpp"
#include "scenes/swarm/foraging.hpp"
#include "scenes/swarm/marching.hpp"
#include "scenes/swarm/streaming.hpp"

namespace sandpit::scenes::swarm {

/// An obstacle or a lure.
struct Passing {
  Disc disc;
  double strength = 0;  ///< Of a lure; below 0 it repels.
  sim::Tick until = 0;

  void fields(Archive& a);
};

struct State {
  Agents agents;
  Random random;
  std::vector<Passing> obstacles;
  std::vector<Passing> lures;
  std::variant<Flocking, Streaming, Foraging, Marching> model;  ///< The one that the parameter names.
  /// Put down while there are no ants. It does nothing, but saves and hashes hold it.
  std::vector<Food> idle_food;

  Behaviour& behaviour();
  const Behaviour& behaviour() const { return const_cast<State*>(this)->behaviour(); }
  /// The ants', or else the idle food.
  std::vector<Food>& food();
  const std::vector<Food>& food() const { return const_cast<State*>(this)->food(); }
  void fields(Archive& a);
};

struct Scratch {
  Ground ground;
  Flock flock;
  Vicsek vicsek;
  Continuum continuum;
  Quadtree drawn_tree;
  Neighbours overlaps;
};

struct SetGoal {
  static constexpr const char* name = "goal";
  static constexpr const char* help =
      "Moves the place that the agents head for: a flock's target, the ants' nest, or the goal of a group.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  int group = 1;
  void declare(Declarer& field);
};

struct AddFood {
  static constexpr const char* name = "food";
  static constexpr const char* help = "Puts down a pile of food for the ants.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  int amount = 2000;
  void declare(Declarer& field);
};

struct AddObstacle {
  static constexpr const char* name = "obstacle";
  static constexpr const char* help = "Turns the cells of a disc into walls for a few seconds.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  double radius = 4;
  double seconds = 5;
  void declare(Declarer& field);
};

template <int Sign>
struct AddLure {
  static constexpr const char* name = Sign > 0 ? "attract" : "repel";
  static constexpr const char* help =
      Sign > 0 ? "Pulls the agents inside a disc toward its centre for a few seconds."
               : "Pushes the agents inside a disc away from its centre for a few seconds.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  double radius = 12;
  double seconds = 3;
  void declare(Declarer& field);
};

struct AddAgents {
  static constexpr const char* name = "add";
  static constexpr const char* help = "Adds agents on the open cells of a disc.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  double radius = 3;
  int count = 30;
  int group = 1;
  void declare(Declarer& field);
};

struct Remove {
  static constexpr const char* name = "remove";
  static constexpr const char* help = "Removes the agents, food, obstacles and target within a disc.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  double radius = 3;
  void declare(Declarer& field);
};

struct Scene {
  using Params = swarm::Params;
  using State = swarm::State;
  using Scratch = swarm::Scratch;
  using Command = std::variant<SetGoal, AddFood, AddObstacle, AddLure<1>, AddLure<-1>, AddAgents, Remove>;

  static sim::SceneInfo describe();
  static State empty_state(const Params& params);
  static void create(Context c);
  static void apply(Context c, const SetGoal& command);
  static void apply(Context c, const AddFood& command);
  static void apply(Context c, const AddObstacle& command);
  template <int Sign>
  static void apply(Context c, const AddLure<Sign>& command) {
    add_lure(c, {command.at, command.radius}, Sign, command.seconds);
  }
  static void apply(Context c, const AddAgents& command);
  static void apply(Context c, const Remove& command);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

 private:
  static void add_lure(Context c, Disc disc, double strength, double seconds);
};

/// The map with the obstacles on it.
const Ground& ground_of(ConstContext c);
inline const Ground& ground_of(Context c) { return ground_of(ConstContext::of(c)); }
/// For the step that reaches `tick`.
Pulls pulls_of(ConstContext c, sim::Tick tick);
/// Nothing if a few tries hit only walls.
std::optional<Vec2> open_place(Random& random, const Ground& ground, Bounds area);
Vec2 random_heading(Random& random);
/// A place given as shares of the width and the height.
Vec2 share_of(Bounds whole, double x, double y);
Bounds part_of(Bounds whole, Bounds shares);
/// For checking a loaded state.
bool is_sane(Vec2 place);
bool is_sane(Disc disc);

/// Of the height, in the layout with doors.
inline constexpr double near_door = 0.5;

}  // namespace sandpit::scenes::swarm
