#pragma once

#include "sandpit/core/mapf/planner.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "scenes/fleet/places.hpp"

namespace sandpit::scenes::fleet {

inline constexpr int most_agents = 5000;

struct Params {
  int agents = 120;
  Layout layout = Layout::rooms;
  int map_width = 40;
  bool new_goals = false;
  double speed = 4;
  double head_start = 2;
  int refinement = 6;
  int search_steps = 10'000;

  void declare(Declarer& param);
};

struct Robot {
  Cell from;  ///< The step that is under way leads from here
  Cell at;    ///< to here, where its path begins.
  Cell goal;
  bool is_stranded = false;  ///< Walls keep it from its goal, so it only stays out of the way.
  bool has_arrived = false;  ///< And has been counted for this goal.
  int idle_steps = 0;        ///< Since it was given a goal to which it has no path yet.

  void fields(Archive& a);
};

/// What is still to be walked. Without a solution it has no paths.
struct Plan {
  mapf::Verdict verdict = mapf::Verdict::solved;
  std::string reason;
  std::vector<int> culprits;
  mapf::Paths paths;
  std::vector<int> distances;  ///< The steps that each would take alone.

  bool is_solved() const { return verdict == mapf::Verdict::solved; }
  std::int64_t cost() const;
  std::int64_t bound() const;
  /// Cost over bound.
  double ratio() const;
  int makespan() const;
  void fields(Archive& a);
};

struct State {
  std::vector<Robot> robots;
  std::shared_ptr<const Plan> plan = std::make_shared<Plan>();
  Random random;
  double progress = 1;     ///< Through the step that is under way, from 0 to 1.
  double first_ratio = 1;  ///< Of the latest plan, before it was improved.
  int scenario_rows = 0;   ///< 0 unless the agents are a scenario's.
  std::int64_t steps = 0;
  std::int64_t arrivals = 0;
  std::int64_t replans = 0;

  Vec2 position_of(const Robot& robot) const {
    return lerp(centre_of(robot.from), centre_of(robot.at), progress);
  }
  void fields(Archive& a);
};

struct Scratch {
  path::Pathfinder regions;
  std::optional<mapf::Planner> planner;
  std::shared_ptr<const Plan> held;  ///< The one that the planner has.
};

struct AddAgent {
  static constexpr const char* name = "agent";
  static constexpr const char* help =
      "Adds an agent and its goal, each at the nearest free cell. It is an error if the map has no room for "
      "them.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Cell from;
  Cell to;
  void declare(Declarer& field) {
    field(from, {.name = "from", .help = "The cell where the agent starts.", .required = true});
    field(to, {.name = "to", .help = "The agent's goal.", .required = true});
  }
};

struct MoveEnd {
  static constexpr const char* name = "move";
  static constexpr const char* help =
      "Moves the agent that stands in a cell. If the cell is a goal, and no other agent stands there, it "
      "moves the goal instead.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Cell from;
  Cell to;
  void declare(Declarer& field) {
    field(from, {.name = "from", .help = "The cell of the agent or the goal.", .required = true});
    field(to, {.name = "to",
               .help = "The agent or the goal goes to the free cell that is nearest to this one.",
               .required = true});
  }
};

struct RemoveAgent {
  static constexpr const char* name = "remove";
  static constexpr const char* help =
      "Removes the agent that stands in a cell, or else the agent whose goal is there. The agent with the "
      "highest number takes over the removed agent's number.";
  static constexpr sim::EventRole role = sim::EventRole::setup;
  Cell at;
  void declare(Declarer& field) {
    field(at, {.name = "at", .help = "The cell of the agent or the goal.", .required = true});
  }
};

struct UseScenario {
  static constexpr const char* name = "scenario";
  static constexpr const char* help =
      "Replaces all agents by those at the start of a list. The parameter `agents` says how many are taken.";
  static constexpr sim::EventRole role = sim::EventRole::placement;
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  void declare(Declarer& field) {
    field(starts, {.name = "starts", .help = "The starting cell of each agent.", .required = true});
    field(goals, {.name = "goals", .help = "The goal of each agent, in the same order.", .required = true});
  }
};

struct Scene {
  using Params = fleet::Params;
  using State = fleet::State;
  using Scratch = fleet::Scratch;
  using Command = std::variant<AddAgent, MoveEnd, RemoveAgent, UseScenario>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void apply(Context c, const AddAgent& command);
  static void apply(Context c, const MoveEnd& command);
  static void apply(Context c, const RemoveAgent& command);
  static void apply(Context c, const UseScenario& command);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);
};

enum class Activity : std::uint8_t { moving, waiting, home, stuck };
inline const Names activity_names{"moving", "waiting", "home", "stuck"};

Activity activity_of(const State& state, int robot);
int count_of(const State& state, Activity activity);
/// Whether the plan brings every agent to its goal. Otherwise its cost and bound leave some agents out.
bool is_solved_for_all(const State& state);
/// Whether its cost over its bound means anything. The viewport, the Inspector and the metrics agree on this.
inline bool has_cost_ratio(const State& state) { return is_solved_for_all(state) && state.plan->bound() > 0; }
/// Arrivals for each step of the whole fleet.
double throughput_of(const State& state);
/// While it is, the agents stand, and the plan improves.
bool is_in_head_start(Scene::ConstContext c);

}  // namespace sandpit::scenes::fleet
