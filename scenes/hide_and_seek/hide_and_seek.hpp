#pragma once

#include "sandpit/core/runtime/account.hpp"
#include "sandpit/core/runtime/play.hpp"
#include "scenes/hide_and_seek/arena.hpp"
#include "scenes/hide_and_seek/commands.hpp"
#include "scenes/hide_and_seek/state.hpp"

/// Hiders build with rigid bodies, and seekers break in. See docs/hide-and-seek.md.
namespace sandpit::scenes::hide_and_seek {

enum class Layout : std::uint8_t { rooms, cover };

struct Params {
  int hiders = 1;
  int seekers = 1;
  Layout arena = Layout::rooms;
  double preparation_time = 15;
  double search_time = 45;
  bool hider_builds = true;
  bool hider_locks = true;
  double pry_time = 2.5;
  double brace_time = 2;
  double stun_time = 3;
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

struct Scratch : runtime::Scratch {
  Arena& arena(const Map& map) {
    if (!arena_ || arena_->made_from != map.hash()) arena_ = std::make_unique<Arena>(map);
    return *arena_;
  }

 private:
  std::unique_ptr<Arena> arena_;
};

struct Scene {
  using Params = hide_and_seek::Params;
  using State = hide_and_seek::State;
  using Scratch = hide_and_seek::Scratch;
  using Command = std::variant<Place, Move, Turn, Delete, TakeOver, Click, Steer, Grab, Use, Swing>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void step(Context c);
  static bool awaits_start(ConstContext c) { return runtime::awaits_start(c.state, c.scripting.scripts); }
  static void run_starts(Context c);
  static void with_host(Context c, const std::function<void(void*)>& use);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static Names names_of_kind(ConstContext c, std::string_view kind) {
    return runtime::names_of_kind(c.state, kind);
  }
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static std::vector<sim::Incident> incidents(ConstContext c, int agent) {
    return runtime::incidents_of(c.state, agent);
  }
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

  // setup.cpp
  static void create(Context c);
  static void react(Context c, sim::Change change);
  static void apply(Context c, const Place& command);
  static void apply(Context c, const Move& command);
  static void apply(Context c, const Turn& command);
  static void apply(Context c, const Delete& command);

  // control.cpp
  static void apply(Context c, const TakeOver& command);
  static void apply(Context c, const Click& command);
  static void apply(Context c, const Steer& command);
  static void apply(Context c, const Grab& command);
  static void apply(Context c, const Use& command);
  static void apply(Context c, const Swing& command);

  // learning.cpp
  static std::vector<sim::Learner> learners(ConstContext c);
  static void observe(ConstContext c, int agent, sim::Observation& observation);
  static sim::Feedback feedback(ConstContext c, int agent);
  static void act(Context c, int agent, int action);
};

sim::LearningSpec learning_spec();

// All that the scene knows of its earlier saves and trees.
std::vector<sim::StateUpgrade> upgrades();
void migrate_tree(Value& tree);

}  // namespace sandpit::scenes::hide_and_seek
