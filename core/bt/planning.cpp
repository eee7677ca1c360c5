#include "sandpit/core/bt/planning.hpp"

#include <numeric>

#include "sandpit/core/bt/detail/planner_nodes.hpp"

namespace sandpit::bt {
namespace detail {
namespace {

std::string cost_text(plan::Cost cost) { return brief_text(static_cast<double>(cost) / plan::unit_cost); }

/// One agent's planner, in words.
class PlannerView {
 public:
  PlannerView(const PlannerNode& planner, const MindView& view, int step)
      : planner_(planner), view_(view), step_(step) {
    planner.load(view.mind.data_of(step), agenda);
  }

  int step_of_goal(int goal) const { return view_.child_of(step_, planner_.goals[goal].child); }
  int step_of_action(int action) const { return view_.child_of(step_, planner_.actions[action].child); }
  std::string goal_name(int goal) const { return std::string(label_of(view_.tree, step_of_goal(goal))); }
  Names action_names(std::span<const int> actions) const {
    Names names;
    for (const int action : actions) names.emplace_back(label_of(view_.tree, step_of_action(action)));
    return names;
  }
  /// It may have been halted since it planned.
  bool has_plan() const {
    return agenda.goal != Agenda::none && view_.mind.nodes[step_].status == Status::running;
  }
  double plan_cost() const {
    return std::accumulate(agenda.step_costs.begin(), agenda.step_costs.end(), 0.0) / plan::unit_cost;
  }
  bool has_failed(int goal) const {
    return agenda.verdicts[goal] == Verdict::no_plan || agenda.verdicts[goal] == Verdict::gave_up;
  }

  /// Such as "Eat is met".
  std::string goal_text(int goal) const {
    const std::string name = goal_name(goal);
    switch (agenda.verdicts[goal]) {
      case Verdict::unwanted: return name + " is not wanted just now";
      case Verdict::met: return name + " is met";
      case Verdict::no_plan: return cat(name, " has no plan, since ", obstacles_to(goal), barred_text());
      case Verdict::gave_up:
        return cat("The search for ", name, " gave up after ", static_cast<int>(planner_.most_states),
                   " states, so it may or may not have a plan");
      case Verdict::searching:
        return cat("The search for ", name, " goes on, after ", agenda.expanded, " states");
      case Verdict::pursued:
        return name + (has_plan() ? " is pursued" : " was pursued until the planner was halted");
      case Verdict::untried: break;
    }
    return name + (has_plan() && agenda.goal < goal ? " waits for " + goal_name(agenda.goal)
                                                    : " has not been planned for yet");
  }

  std::string why_action(int action) const {
    if (!has_plan()) return agenda.is_searching() ? "it is still searching" : "it has no plan";
    const std::string of_plan = "its plan for " + goal_name(agenda.goal);
    const auto next = std::find(agenda.steps.begin() + agenda.done, agenda.steps.end(), action);
    if (next == agenda.steps.end())
      return cat(of_plan,
                 std::ranges::count(agenda.steps, action) > 0 ? " is past that" : " does without that");
    const std::string place = cat("step ", next - agenda.steps.begin() + 1, " of ", agenda.steps.size());
    return next == agenda.steps.begin() + agenda.done
               ? cat(of_plan, " reached ", place)
               : cat("that is ", place, " in ", of_plan, ", which is at step ", agenda.done + 1);
  }

  Table plan_table() const {
    Table made{.columns = {"Step", "Cost", "Progress"},
               .stages = agenda.searched_goal != Agenda::none ? agenda.expanded : 0};
    Names sentences;
    for (int goal = 0; goal < std::ssize(agenda.verdicts); ++goal) {
      if (!has_plan() || goal <= agenda.goal) sentences.push_back(goal_text(goal) + ".");
    }
    if (has_plan()) sentences.push_back(cat("Its plan costs ", brief_text(plan_cost()), "."));
    made.summary = join(sentences, " ");
    const Names names = has_plan() ? action_names(agenda.steps) : Names();
    for (int i = 0; i < std::ssize(names); ++i) {
      const Table::Standing standing = i < agenda.done    ? Table::Standing::out
                                       : i == agenda.done ? Table::Standing::chosen
                                                          : Table::Standing::plain;
      made.rows.push_back({{names[i], brief_text(agenda.step_costs[i] / plan::unit_cost),
                            i < agenda.done    ? "done"
                            : i == agenda.done ? "running"
                                               : ""},
                           standing,
                           step_of_action(agenda.steps[i])});
    }
    return made;
  }

  Table search_table(int stage) const {
    constexpr std::size_t most_shown = 8;
    plan::Search search;
    planner_.replay(agenda, stage, search);
    Table made{cat("The search for ", goal_name(agenda.searched_goal), " has expanded ", stage, " of the ",
                   search.states(),
                   " states that it has reached. It takes the lowest sum of cost and estimate next."),
               {"Steps so far", "Cost", "Estimate"},
               {},
               agenda.expanded};
    for (const plan::Search::Candidate& one : search.frontier(most_shown)) {
      made.rows.push_back({{one.steps.empty() ? "(none)" : join(action_names(one.steps)), cost_text(one.cost),
                            cost_text(one.estimate)},
                           made.rows.empty() ? Table::Standing::chosen : Table::Standing::plain});
    }
    return made;
  }

  Agenda agenda;

 private:
  std::string listed(const plan::Conditions& conditions, std::string_view word) const {
    Names texts;
    for (const plan::Condition& one : conditions) texts.push_back(quote(planner_.facts.text_of(one)));
    return join(texts, word);
  }

  std::string barred_text() const {
    std::vector<int> barred;
    for (int action = 0; action < std::ssize(agenda.costs); ++action) {
      if (agenda.costs[action] == plan::never) barred.push_back(action);
    }
    return barred.empty()
               ? ""
               : cat(" (leaving out what keeps failing or has no cost: ", join(action_names(barred)), ")");
  }

  std::string obstacles_to(int goal) const {
    const plan::Conditions& wants = planner_.goals[goal].wants;
    const plan::Obstacles found = plan::find_obstacles(planner_.domain, wants, agenda.facts, agenda.costs);
    if (found.unreachable.empty())
      return cat("every way to ", listed(wants, " and "), " undoes or uses up something that it needs");
    if (found.causes == found.unreachable) return "no operator gives " + listed(found.causes, " or ");
    const std::string lacking = listed(found.unreachable, " and ") + " cannot be reached";
    return lacking + (found.causes.empty() ? ": the operators that lead there wait for each other"
                                           : ": no operator gives " + listed(found.causes, " or "));
  }

  const PlannerNode& planner_;
  const MindView& view_;
  int step_;
};

}  // namespace

Cause PlannerNode::why(const MindView& view, int step, int child) const {
  const PlannerView own(*this, view, step);
  for (int goal = 0; goal < std::ssize(goals); ++goal) {
    if (own.step_of_goal(goal) == child) return {own.goal_text(goal) + "."};
  }
  for (int action = 0; action < std::ssize(actions); ++action) {
    if (own.step_of_action(action) == child) return {own.why_action(action), step};
  }
  return {};
}

Table PlannerNode::table(const MindView& view, int step, int stage) const {
  const PlannerView own(*this, view, step);
  const bool has_stage =
      stage >= 0 && stage < own.agenda.expanded && own.agenda.searched_goal != Agenda::none;
  return has_stage ? own.search_table(stage) : own.plan_table();
}

}  // namespace detail

std::vector<int> planners_in(const Tree& tree) {
  std::vector<int> found;
  for (int step = 0; step < std::ssize(tree.steps); ++step) {
    const auto* planner = tree.instance_at<detail::PlannerNode>(step);
    if (planner != nullptr && !planner->goals.empty()) found.push_back(step);
  }
  return found;
}

PlanAnswer first_plan(const MindView& view, int planner, Warnings& errors, int stages) {
  Mind mind = view.mind;
  Blackboard shared = view.shared;
  mind.nodes[planner].status = Status::running;
  const Surroundings surroundings{.shared = &shared, .errors = &errors};
  const Visit::Walk walk{view.tree, mind, surroundings, stamp_of(0)};
  Visit visit(walk, planner);
  const detail::PlannerNode& node = *view.tree.instance_at<detail::PlannerNode>(planner);
  node.plan_at_once(visit);

  return plan_of({view.tree, mind, view.shared_keys, shared}, planner, stages);
}

PlanAnswer plan_of(const MindView& view, int planner, int stages) {
  const detail::PlannerNode& node = *view.tree.instance_at<detail::PlannerNode>(planner);
  const detail::PlannerView own(node, view, planner);
  PlanAnswer answer{.goal = own.goal_name(0), .is_found = true, .is_searching = own.agenda.is_searching()};
  Names sentences;
  for (int goal = 0; goal < std::ssize(node.goals); ++goal) {
    if (!own.has_failed(goal)) continue;
    if (answer.is_found) answer.goal = own.goal_name(goal);
    answer.is_found = false;
    answer.has_given_up = answer.has_given_up || own.agenda.verdicts[goal] == detail::Verdict::gave_up;
    sentences.push_back(own.goal_text(goal) + ".");
  }
  answer.reason = join(sentences, " ");
  if (own.has_plan()) {
    answer.goal = own.goal_name(own.agenda.goal);
    answer.is_found = true;
    answer.cost = own.plan_cost();
    answer.steps = own.action_names(own.agenda.steps);
  }
  if (own.agenda.searched_goal == detail::Agenda::none) return answer;
  plan::Search search;
  node.replay(own.agenda, 0, search);
  for (int stage = 0; stage < std::min(stages, own.agenda.expanded); ++stage) {
    for (const plan::Search::Candidate& next : search.frontier(1))
      answer.stages.push_back({own.action_names(next.steps), static_cast<double>(next.cost) / plan::unit_cost,
                               static_cast<double>(next.estimate) / plan::unit_cost});
    search.advance(1);
  }
  return answer;
}

}  // namespace sandpit::bt
