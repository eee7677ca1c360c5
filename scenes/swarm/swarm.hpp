#pragma once

#include "sandpit/core/crowd/colony.hpp"
#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/vector_map.hpp"
#include "sandpit/core/sim/scene.hpp"

namespace sandpit::scenes::swarm {

using namespace sandpit::crowd;

enum class Model : std::uint8_t { flock, vector_map, pheromones, continuum };
enum class Layout : std::uint8_t { open, pillars, doors };
enum class Flows : std::uint8_t { one_way, counterflow, crossing, four_way };

/// In cells: two agents nearer than twice this overlap.
inline constexpr double body_radius = 0.2;

struct Params {
  Model model = Model::flock;
  int agents = 1200;
  int width = 96;
  int height = 64;
  Layout layout = Layout::pillars;
  double clumped = 0;
  double speed = 6;
  Search search;
  FlockRules flock;
  bool predator = false;
  VectorMapRules field;
  AntRules ants;
  int food = 4000;
  Flows flows = Flows::counterflow;
  bool reenter = true;
  ContinuumRules continuum;

  void declare(Declarer& param);
  /// One model's rules, with the settings that the models share.
  template <class Rules>
  Rules shared_into(Rules rules) const {
    rules.speed = speed;
    if constexpr (requires { rules.target; }) {
      rules.target = flock.target;
      rules.wall_avoidance = flock.wall_avoidance;
    }
    return rules;
  }
};

/// An obstacle or a lure.
struct Passing {
  Disc disc;
  double strength = 0;  ///< Of a lure; below 0 it repels.
  sim::Tick until = 0;

  void fields(Archive& a);
};

/// A rectangle that belongs to a group of the continuum.
struct Zone {
  Bounds area;
  int group = 0;

  void fields(Archive& a);
};

struct State {
  Agents agents;
  Random random;
  std::vector<Passing> obstacles;
  std::vector<Passing> lures;
  std::vector<Vec2> targets;  ///< None or one.
  Agents predators;           ///< None or one.
  VectorMap field;
  Colony colony;
  std::vector<Zone> goals;
  std::vector<Zone> entrances;
  std::int64_t arrived = 0;
  Census census;  ///< Of the flock's last step.

  void fields(Archive& a);
};

struct Scratch {
  Ground ground;
  Flock flock;
  Continuum continuum;
  Quadtree drawn_tree;
  Neighbours overlaps;
};

struct SetGoal {
  static constexpr const char* name = "goal";
  static constexpr const char* help = "Moves the flock's target, the ants' nest, or a group's goal.";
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
  static constexpr const char* help = "Closes the cells of a disc for a while.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  Vec2 at;
  double radius = 4;
  double seconds = 5;
  void declare(Declarer& field);
};

template <int Sign>
struct AddLure {
  static constexpr const char* name = Sign > 0 ? "attract" : "repel";
  static constexpr const char* help = Sign > 0 ? "Draws the agents of a disc in for a while."
                                               : "Drives the agents of a disc out for a while.";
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
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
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
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

 private:
  static void add_lure(Context c, Disc disc, double strength, double seconds);
};

/// The map with the obstacles on it.
const Ground& ground_of(Scene::ConstContext c);
inline const Ground& ground_of(Scene::Context c) { return ground_of(Scene::ConstContext::of(c)); }
/// For the step that reaches `tick`.
Pulls pulls_of(const State& state, std::uint64_t seed, sim::Tick tick);
Continuum::Goals goal_cells(const State& state, const Ground& ground);
/// Nothing if a few tries hit only walls.
std::optional<Vec2> open_place(Random& random, const Ground& ground, Bounds area);
Vec2 random_heading(Random& random);
/// The fields of the continuum as they stand now.
const Continuum& surveyed(Scene::ConstContext c);

inline constexpr std::array group_hues{sim::Hue::sky, sim::Hue::orange, sim::Hue::green, sim::Hue::purple};
void draw_fields(Scene::ConstContext c, sim::Canvas& canvas);

/// One of the things that steer an agent.
struct Reason {
  const char* name;
  Vec2 force;
  sim::Hue hue;
};
/// For a flock or a vector map; empty for the other models.
std::vector<Reason> reasons_of(Scene::ConstContext c, int index);
std::vector<int> neighbours_of(Scene::ConstContext c, int index);

}  // namespace sandpit::scenes::swarm
