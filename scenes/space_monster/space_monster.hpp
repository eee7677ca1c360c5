#pragma once

#include "sandpit/core/crowd/continuum.hpp"
#include "sandpit/core/crowd/flock.hpp"
#include "sandpit/core/crowd/vector_map.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "scenes/space_monster/course.hpp"
#include "scenes/space_monster/packs.hpp"

namespace sandpit::scenes::space_monster {

using namespace sandpit::crowd;

enum class Drive : std::uint8_t { flock, vector_map, continuum };

struct Params {
  Drive drive = Drive::flock;
  int bots = 110;
  double bot_speed = 5;
  double evolution = 2.3;
  double bite_seconds = 0.5;
  double starve_seconds = 14;
  double wave_seconds = 25;
  int start_mass = 60;
  double monster_speed = 13;
  double dash_cost = 0.08;
  double dash_seconds = 3;
  double bait_cost = 0.2;
  double star_seconds = 6;
  int dots = 700;
  int width = 130;
  int height = 84;

  void declare(Declarer& param);
};

inline constexpr int dash_ticks = 24;
inline constexpr int scatter_ticks = 60;
/// A monster that has just appeared cannot be bitten for this long.
inline constexpr int shield_ticks = 120;
/// A bite looks like a piece of the monster for this long, before it looks like the bot that it is.
inline constexpr int shred_ticks = 20;
inline constexpr int bait_ticks = 15 * sim::ticks_per_second;  ///< From one bait to the next.
inline constexpr double jaw_reach = 0.6;  ///< How far beyond a monster's body a bot can bite, in cells.
inline constexpr double suction = 1.3;    ///< How far beyond its body a monster draws food in, in cells.

inline int ticks_of(double seconds) { return static_cast<int>(seconds * sim::ticks_per_second); }

struct Monster {
  int player = 0;
  std::string name;
  Vec2 at;
  Vec2 velocity;
  Vec2 steering;
  bool by_hand = false;
  int mass = 0;  ///< 0 once it is eaten.
  int score = 0;
  int best = 0;
  sim::Tick born = 0;
  sim::Tick died = never;
  sim::Tick ate = never;
  sim::Tick bitten = never;
  sim::Tick dashed = never;
  Vec2 dashed_from;
  sim::Tick baited = never;
  sim::Tick starred = never;  ///< When it last ate a star.
  Course course;

  bool is_alive() const { return mass > 0; }
  double radius() const { return 0.16 * std::sqrt(mass); }
  /// What its player's screen shows at least, in cells.
  double view_radius() const { return 20 + 2 * radius(); }
  void fields(Archive& a);
};

/// Flesh that a monster has left behind. It draws the hunters off, and feeds them.
struct Bait {
  Vec2 at;
  int player = 0;
  int mass = 0;
  int portion = 1;  ///< What it loses at each helping.

  double radius() const { return 0.16 * std::sqrt(mass); }
  void fields(Archive& a);
};

struct DropBait {
  static constexpr const char* name = "bait";
  static constexpr const char* help =
      "Leaves part of the monster behind as bait, which nearby packs eat instead of the monster.";
  static constexpr sim::EventRole role = sim::EventRole::play;
  int player = 0;
  void declare(Declarer& field);
};

/// Every dot and every bot is one unit of matter.
struct State {
  std::vector<Monster> monsters;  ///< In the order of their players.
  Agents bots;
  VectorMap field;
  std::vector<Vec2> dots;
  int reserve = 0;  ///< Matter that waits to respawn.
  Random random;
  bool is_match = false;
  sim::Tick hunted_since = 0;  ///< The swarm gets faster from then on.
  std::vector<Pack> packs;
  std::vector<Bait> baits;
  std::vector<Vec2> stars;  ///< They are no matter.

  const Monster* monster_of(int player) const;
  void fields(Archive& a);
};

struct Scratch {
  Ground ground;
  Flock flock;
  Continuum continuum;
  Quadtree drawn_tree;
};

enum Sound : std::uint8_t { gulp, high_gulp, bite, whoosh, eaten, music, horn, chime, plop };

struct Scene {
  using Params = space_monster::Params;
  using State = space_monster::State;
  using Scratch = space_monster::Scratch;
  using Command = std::variant<sim::Steer, sim::Dash, sim::Join, sim::Leave, DropBait>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const sim::Steer& command);
  static void apply(Context c, const sim::Dash& command);
  static void apply(Context c, const sim::Join& command);
  static void apply(Context c, const sim::Leave& command);
  static void apply(Context c, const DropBait& command);
  static void react(Context /*c*/, sim::Change /*change*/) {}
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
  static std::vector<sim::Standing> standings(ConstContext c);
  static sim::Intent autopilot(ConstContext c, int player);

  // learning.cpp
  static std::vector<sim::Learner> learners(ConstContext c);
  static void observe(ConstContext c, int agent, sim::Observation& observation);
  static sim::Feedback feedback(ConstContext c, int agent);
  static void act(Context c, int agent, int action);
};

sim::LearningSpec learning_spec();

/// Empty space, of the arena's size.
const Ground& arena_of(const Params& params, Scratch& scratch);

/// The arena, less a margin that leaves at least its middle.
Bounds inside_of(Bounds arena, double margin);

double speed_of(const Monster& monster, const Params& params);
/// From 0 just after a dash, to 1 when the next is ready.
double dash_charge(const Monster& monster, const Params& params, sim::Tick now);
int dash_price(const Monster& monster, const Params& params);
/// From 1 just after it has eaten a star, to 0 when that has worn off.
double star_power(const Monster& monster, const Params& params, sim::Tick now);
void spawn(Scene::Context c, Monster& monster);
void dash(Scene::Context c, Monster& monster);
void move_monsters(Scene::Context c);
void feed_monsters(Scene::Context c);
/// Takes one constellation out of the reserve, if there is room for it.
bool sow_dots(Scene::Context c);

int bait_price(const Monster& monster, const Params& params);
bool can_drop_bait(const Monster& monster, const Params& params, sim::Tick now);
void drop_bait(Scene::Context c, Monster& monster);
/// Each bait loses a portion: to the pack that is on it, as new bots, or else to the reserve.
void serve_baits(Scene::Context c);

/// Counts the packs, splits and joins them, and gives each its role and its aim.
void lead_packs(Scene::Context c);
void move_swarm(Scene::Context c);
void feed_swarm(Scene::Context c);

}  // namespace sandpit::scenes::space_monster
