#pragma once

#include "sandpit/core/physics/vision.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "sandpit/core/terrain/layer.hpp"
#include "scenes/hide_and_seek/arena.hpp"

namespace sandpit::scenes::hide_and_seek {

struct Params {
  double preparation_time = 15;
  double search_time = 90;
  bool hider_builds = true;
  bool hider_locks = true;
  int boxes = 2;
  int planks = 3;
  int ramps = 2;
  double hider_speed = 3.5;
  double seeker_speed = 3.8;
  double strength = 50;
  double tool_density = 1.2;
  double tool_friction = 0.3;
  double fov = 120;
  double range = 14;
  int body_points = 5;
  int points_needed = 2;
  double spot_time = 0.5;
  double fade_rate = 0.5;
  double sense_radius = 3;
  double sense_noise = 1.5;

  void declare(Declarer& param);
};

enum class Kind : std::uint8_t { box, plank, long_plank, ramp };
inline const Names kind_names{"box", "plank", "long-plank", "ramp"};
inline const Names& enum_names(Kind /*any*/) { return kind_names; }
inline constexpr std::array<Vec2, 4> tool_halves{{{0.62, 0.62}, {1.4, 0.16}, {1.9, 0.16}, {0.6, 0.32}}};

/// Bodies start with the two agents; the tools follow.
inline constexpr int hider_body = 0;
inline constexpr int seeker_body = 1;
inline constexpr int first_tool = 2;
inline constexpr int most_bodies = 62;

/// What the agents have in common: following a route by force, dragging a tool, and getting unstuck.
struct Legs {
  std::vector<Vec2> route;  ///< What is left of it.
  Vec2 goal;
  bool arrives = false;
  int ticks_to_replan = 0;
  int held = -1;
  std::vector<Vec2> trail;  ///< Where it has been while dragging, oldest first; the tool follows it.
  Vec2 anchor;              ///< Where it last made progress.
  int stuck_ticks = 0;
  Vec2 wriggle;
  Random random;

  void fields(Archive& a);
};

struct Hider {
  enum class Task : std::uint8_t { plan, secure_ramp, stash_ramp, fetch, haul, seat, hide, duck };
  friend const Names& enum_names(Task /*any*/) {
    static const Names names{"plan", "secure-ramp", "stash-ramp", "fetch", "haul", "seat", "hide", "duck"};
    return names;
  }

  struct Job {
    Gap gap;
    int tool = -1;

    void fields(Archive& a) {
      a("gap", gap);
      a("tool", tool);
    }
  };

  Legs legs;
  Task task = Task::plan;
  int task_ticks = 0;
  double first_distance = 0;  ///< To where it is dragging something, when it began.
  std::vector<Job> jobs;      ///< What is left of the fort, in order.
  bool has_fort = false;
  Vec2 hiding_place;
  Vec2 stash;  ///< Where in the fort a ramp is out of the way.
  int ramp = -1;
  std::vector<int> spent;      ///< Tools that are in place, or have been dealt with.
  std::vector<Vec2> given_up;  ///< The hiding places of forts that it failed to build.
  int glimpsed_ticks = 0;

  void fields(Archive& a);
};

struct Seeker {
  enum class Task : std::uint8_t {
    choose,
    visit,
    sweep,
    investigate,
    pursue,
    try_tool,
    shove,
    fetch_ramp,
    haul_ramp,
    seat_ramp,
    climb,
    look_over,
    vault,
    descend
  };
  friend const Names& enum_names(Task /*any*/) {
    static const Names names{"choose",   "visit",     "sweep",      "investigate", "pursue",
                             "try-tool", "shove",     "fetch-ramp", "haul-ramp",   "seat-ramp",
                             "climb",    "look-over", "vault",      "descend"};
    return names;
  }

  /// A tool as it last saw it. It has seen them all before the match.
  struct Memory {
    Vec2 centre;
    Vec2 axis{1, 0};
    bool present = false;
    bool locked = false;  ///< It learns this only by touch.

    void fields(Archive& a);
  };

  Legs legs;
  Task task = Task::choose;
  int task_ticks = 0;
  Vec2 target;
  int barrier = -1;  ///< The tool between it and the target.
  int ramp = -1;
  Vec2 outward{1, 0};  ///< From the barrier, on its own side.
  bool on_top = false;
  std::vector<Memory> tools;  ///< By body.
  terrain::Layer searched;
  terrain::Layer suspicion;

  void fields(Archive& a);
};

enum class Phase : std::uint8_t { preparation, search, over };
inline const Names& enum_names(Phase /*any*/) {
  static const Names names{"preparation", "search", "over"};
  return names;
}

struct State {
  std::vector<Body> bodies;
  std::vector<Kind> kinds;  ///< By body; the agents' mean nothing.
  std::vector<Vec2> homes;  ///< Where each was put.
  std::vector<physics::Contact> contacts;
  Hider hider;
  Seeker seeker;
  Random cue_noise;
  Phase phase = Phase::preparation;
  int phase_ticks = 0;
  double sighting_ticks = 0;
  bool sealed = false;
  sim::Tick spotted_tick = -1;
  int longest_stuck = 0;

  void fields(Archive& a);
};

struct Scratch {
  Arena& arena(const Map& map) {
    if (!arena_ || arena_->made_from != map.hash()) arena_ = std::make_unique<Arena>(map);
    return *arena_;
  }

 private:
  std::unique_ptr<Arena> arena_;
};

struct Place {
  static constexpr const char* name = "place";
  static constexpr const char* help = "Adds a tool, or puts an agent there.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  std::string what = "box";
  void declare(Declarer& field);
};

struct Drag {
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 from;
  Vec2 to;
  void declare(Declarer& field) {
    field(from, {.name = "from", .help = "A point on the tool or agent.", .required = true});
    field(to, {.name = "to", .help = "Where the drag ended.", .required = true});
  }
};

struct Move : Drag {
  static constexpr const char* name = "move";
  static constexpr const char* help = "Moves a tool or agent, to the nearest place where it fits.";
};

struct Turn : Drag {
  static constexpr const char* name = "turn";
  static constexpr const char* help = "Turns a tool or agent to point at a place.";
};

struct Delete {
  static constexpr const char* name = "delete";
  static constexpr const char* help = "Removes a tool or agent.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Vec2 at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "A point on it.", .required = true}); }
};

struct Scene {
  using Params = hide_and_seek::Params;
  using State = hide_and_seek::State;
  using Scratch = hide_and_seek::Scratch;
  using Command = std::variant<Place, Move, Turn, Delete>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const Place& command);
  static void apply(Context c, const Move& command);
  static void apply(Context c, const Turn& command);
  static void apply(Context c, const Delete& command);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
};

/// The tools that are there, but for `except`.
std::vector<Box> tool_boxes(const State& state, int except = -1);
/// From a ramp's top, tools do not block it.
physics::Vision seeker_vision(Scene::ConstContext c);
std::vector<Vec2> hider_points(Scene::ConstContext c);
/// Everywhere that the hider could get to, were it only half as wide.
Arena::Distances enclosure(Scene::ConstContext c);

/// All that the seeker is told of the hider.
struct Clues {
  std::optional<Vec2> glimpse;  ///< A point of its body that is in sight.
  std::optional<Vec2> cue;      ///< Somewhere near it.
};

void think_hider(Scene::Context c, bool glimpsed);
/// Chooses the fort, or failing that the hiding place.
void plan_hider(Scene::Context c);
void think_seeker(Scene::Context c, const physics::Vision& vision, const Clues& clues);

}  // namespace sandpit::scenes::hide_and_seek
