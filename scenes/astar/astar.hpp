#pragma once

#include "sandpit/core/sim/scene.hpp"
#include "scenes/astar/answers.hpp"
#include "scenes/astar/walker.hpp"

namespace sandpit::scenes::astar {

struct Params {
  path::Options search;
  bool rubberband = true;
  bool smooth = true;
  bool watch = false;
  int expansions_per_tick = 1;
  double speed = 8;
  bool loop = true;
  int label_megabytes = path::default_label_bytes >> 20;

  void declare(Declarer& param);
};

/// The path from start to goal is no part of the state: it follows from the request, the map and the
/// parameters, and is searched for when something looks at it.
struct State {
  Cell start;
  Cell goal;
  std::int64_t watched = 0;  ///< Expansions shown so far.
  Walker agent;
  bool needs_plan = true;
  bool map_changed = false;  ///< Since the agent last checked its route.
  int rest_ticks = 0;        ///< Spent at the end of the route.
  double walked = 0;
  int replans = 0;
  int arrivals = 0;

  void fields(Archive& a);
};

struct MoveStart {
  static constexpr const char* name = "start";
  static constexpr const char* help = "Moves the start, and puts the agent there.";
  static constexpr sim::EventRole role = sim::EventRole::placement;
  Cell at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "The new start.", .required = true}); }
};

struct MoveGoal {
  static constexpr const char* name = "goal";
  static constexpr const char* help = "Moves the goal. The agent turns toward it from where it is.";
  static constexpr sim::EventRole role = sim::EventRole::placement;
  Cell at;
  void declare(Declarer& field) { field(at, {.name = "at", .help = "The new goal.", .required = true}); }
};

struct Request {
  static constexpr const char* name = "request";
  static constexpr const char* help = "Moves both the start and the goal.";
  static constexpr sim::EventRole role = sim::EventRole::placement;
  Cell from;
  Cell to;
  void declare(Declarer& field) {
    field(from, {.name = "from", .help = "The new start.", .required = true});
    field(to, {.name = "to", .help = "The new goal.", .required = true});
  }
};

struct Scene {
  using Params = astar::Params;
  using State = astar::State;
  using Scratch = Answers;
  using Command = std::variant<MoveStart, MoveGoal, Request>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const MoveStart& command);
  static void apply(Context c, const MoveGoal& command);
  static void apply(Context c, const Request& command);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
  static sim::Table report(ConstContext c, std::string_view name);
};

Question question_of(const Scene::ConstContext& c);
/// Shown at the state's expansion, or at its end when the search is not being watched.
const path::SearchLog& log_of(const Scene::ConstContext& c);
/// Whether a watched search still has expansions to show.
bool is_searching(Scene::ConstContext c);
/// In percent.
std::string excess_text(double cost, double cheapest);

}  // namespace sandpit::scenes::astar
