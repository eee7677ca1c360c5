#pragma once

#include <deque>
#include <mutex>

#include "sandpit/core/bt/detail/kinds.hpp"
#include "sandpit/core/bt/detail/plan_facts.hpp"
#include "sandpit/core/bt/explanation.hpp"
#include "sandpit/core/plan/search.hpp"

// They are declared and linked in planner_nodes.cpp, run in planner_run.cpp, and say why in ../planning.cpp.
namespace sandpit::bt::detail {

struct GoalNode : Passive {
  static constexpr const char* name = "Goal";
  static constexpr const char* help =
      "A goal that its parent Planner tries to reach. An earlier Goal has priority over a later one.";
  static constexpr const char* belongs_in = "Planner";
  std::vector<KeyTest> wants;
  Formula when{1};

  void declare(Ports& port);
};

/// Its planner keeps in its counter how often it has failed in a row, and in its timer when it last did.
struct OperatorNode : Concurrent {
  static constexpr const char* name = "Operator";
  static constexpr const char* help =
      "An action that its parent Planner can use in a plan. It runs its child, if it has one. When the child "
      "succeeds, the facts in gives are written to the blackboard.";
  static constexpr const char* belongs_in = "Planner";
  static constexpr int fewest_children = 0;
  static constexpr int most_children = 1;
  static constexpr bool remembers = true;
  static constexpr double highest_cost = 100'000;
  std::vector<KeyTest> needs;
  std::vector<KeyChange> gives;
  Formula cost{1};

  void declare(Ports& port);
  void check() const;
  Status tick(Visit& v) const;
  /// Throws InputError for one below 0.
  static plan::Cost exact_cost(double cost);
};

/// What a planner knows of one goal, from the facts that it last planned with.
enum class Verdict : std::uint8_t { untried, unwanted, met, no_plan, gave_up, searching, pursued };

/// One agent's state for a planner, which lies in the node's lists between ticks.
struct Agenda {
  static constexpr int none = -1;

  int goal = none;                 ///< That it pursues.
  std::vector<int> steps;          ///< Of its plan.
  std::vector<double> step_costs;  ///< In millionths.
  int done = 0;                    ///< How many of those.
  bool is_stale = true;            ///< It must plan again, even if no fact has changed.
  // A round tries the goals in order, all with the same facts and costs, and may take many ticks.
  plan::Facts facts;
  std::vector<plan::Cost> costs;
  std::vector<Verdict> verdicts;
  int searched_goal = none;  ///< The goal of its latest search, whose verdict says whether that goes on.
  int expanded = 0;          ///< By that search, which can thus be made again.
  /// What that search began with, since a later round may need none.
  plan::Facts searched_facts;
  std::vector<plan::Cost> searched_costs;

  bool is_searching() const { return searched_goal != none && verdicts[searched_goal] == Verdict::searching; }
  void drop_plan();
  void save(NodeData& data) const;
};

struct PlannerNode : Concurrent {
  static constexpr const char* name = "Planner";
  static constexpr const char* help =
      "Plans as in GOAP. It takes the first Goal that is not met and can be reached, finds the cheapest "
      "sequence of Operators for that goal, and runs them. It succeeds when the goal is met, and fails if no "
      "unmet goal has a plan.";
  static constexpr int most_parts = 4096;
  struct Goal {
    int child = 0;
    const GoalNode* node = nullptr;
    plan::Conditions wants;
    mutable std::once_flag is_made;
    mutable std::optional<plan::Task> task;
  };
  struct Action {
    int child = 0;
    const OperatorNode* node = nullptr;
  };

  In<int> budget{1000};
  double most_states = plan::Search::usual_most_states;
  In<double> shun{5};
  std::deque<Goal> goals;       ///< These two leave out any that have a problem.
  std::vector<Action> actions;  ///< One for each of the domain's operators.
  FactTable facts;
  plan::Domain domain;

  void declare(Ports& port);
  void link(const Children& children);
  Status tick(Visit& v) const;
  Cause why(const MindView& view, int step, int child) const;
  Table table(const MindView& view, int step, int stage) const;

  /// Its tables are made when they are first needed, by whichever thread that is on.
  const plan::Task& task_of(int goal) const;
  /// A new one, if the data is missing or does not fit.
  void load(const NodeData* data, Agenda& agenda) const;
  /// Makes the agenda's latest search again, as far as so many expansions.
  void replay(const Agenda& agenda, int expansions, plan::Search& search) const;
  /// Plans as on its first tick, but with no budget, and runs nothing.
  void plan_at_once(Visit& v) const;
};

}  // namespace sandpit::bt::detail
