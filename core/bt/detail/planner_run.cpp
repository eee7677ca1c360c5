#include "sandpit/core/bt/detail/planner_nodes.hpp"

namespace sandpit::bt::detail {
namespace {

constexpr int failures_that_bar = 3;

/// Buffers, and the search that is under way.
struct PlannerScratch {
  Agenda agenda;
  plan::Facts facts;
  plan::Facts foreseen;
  std::vector<Verdict> standing;  ///< For each goal: unwanted, met, or else untried.
  plan::Search search;
  bool has_search = false;  ///< It is the agenda's.
};

/// One tick of one agent's planner.
class PlannerRun {
 public:
  PlannerRun(const PlannerNode& planner, Visit& v, std::int64_t budget)
      : planner_(planner), v_(v), budget_(budget), scratch_(scratch_in(v.data())), agenda_(scratch_.agenda) {
    planner.load(&v.data(), agenda_);
  }

  Status run() {
    if (v_.has_just_entered() && agenda_.goal != Agenda::none) agenda_.drop_plan();
    // Steps that end at once follow each other within the tick, but no more of them than there are operators.
    for (std::size_t taken = 0;; ++taken) {
      look();
      if (agenda_.goal != Agenda::none && scratch_.standing[agenda_.goal] == Verdict::met &&
          !is_last_step_running())
        return finish();
      if (agenda_.goal != Agenda::none && !does_plan_hold()) agenda_.drop_plan();
      deliberate();
      const int child =
          agenda_.goal != Agenda::none ? planner_.actions[agenda_.steps[agenda_.done]].child : Agenda::none;
      for (const PlannerNode::Action& action : planner_.actions) {
        if (action.child != child && v_.is_running(action.child)) v_.stop(action.child);
      }
      if (child == Agenda::none) return without_plan();
      if (taken > planner_.actions.size()) return Status::running;
      const Status status = v_.run(child);
      if (status == Status::running) return status;
      if (status != Status::success) return note_failure(child);
      v_.child_state(child).counter = 0;
      ++agenda_.done;
    }
  }

  /// Reads the facts, and how they leave each goal.
  void look() {
    planner_.facts.read(v_, scratch_.facts);
    scratch_.standing.clear();
    for (const PlannerNode::Goal& goal : planner_.goals) {
      const Visit own = v_.visit_of(goal.child);
      const Status forced = own.state().forced;
      const Status wish = forced != Status::idle
                              ? forced
                              : own.attempt([&] { return status_of(own.get(goal.node->when) != 0); });
      scratch_.standing.push_back(plan::all_hold(goal.wants, scratch_.facts) ? Verdict::met
                                  : wish == Status::success                  ? Verdict::untried
                                                                             : Verdict::unwanted);
    }
  }

  /// Seeks a plan for a better goal than the one that it pursues, as far as the budget goes.
  void deliberate() {
    const auto end = [this] {
      return agenda_.goal != Agenda::none ? agenda_.goal : static_cast<int>(planner_.goals.size());
    };
    if (!agenda_.is_searching() && (is_out_of_date() || may_have_new_operator())) begin_round();
    for (int goal = 0; goal < end(); ++goal) {
      if (agenda_.verdicts[goal] == Verdict::untried && !agenda_.is_stale) begin_search(goal);
      if (agenda_.verdicts[goal] == Verdict::searching && goal == agenda_.searched_goal && !go_on_searching())
        return;
    }
  }

  void save() const {
    constexpr int most_states_kept = 4096;
    if (!agenda_.is_searching() && scratch_.search.states() > most_states_kept) scratch_.search = {};
    agenda_.save(v_.data());
  }

 private:
  static PlannerScratch& scratch_in(NodeData& data) {
    if (!data.cache.held) data.cache.held = std::make_shared<PlannerScratch>();
    return *static_cast<PlannerScratch*>(data.cache.held.get());
  }

  /// Its body may meet the goal on its way, and is then left to finish.
  bool is_last_step_running() const {
    return agenda_.done + 1 == std::ssize(agenda_.steps) &&
           v_.is_running(planner_.actions[agenda_.steps.back()].child);
  }

  /// Whether the rest of the plan still leads to the goal. A running step may upset what it is to change.
  bool does_plan_hold() {
    if (scratch_.standing[agenda_.goal] == Verdict::unwanted || agenda_.done == std::ssize(agenda_.steps))
      return false;
    if (scratch_.standing[agenda_.goal] == Verdict::met) return true;
    return leads_to_goal(agenda_.goal, std::span(agenda_.steps).subspan(agenda_.done));
  }

  bool leads_to_goal(int goal, std::span<const int> steps) {
    plan::Facts& facts = scratch_.foreseen = scratch_.facts;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const plan::Operator& action = planner_.domain.operators[steps[i]];
      const bool is_under_way = i == 0 && v_.is_running(planner_.actions[steps[i]].child);
      for (const plan::Condition& need : action.needs) {
        if (need.holds_for(facts[need.fact])) continue;
        const bool is_its_own =
            std::ranges::find(action.gives, need.fact, &plan::Effect::fact) != action.gives.end();
        if (!is_under_way || !is_its_own) return false;
      }
      plan::apply(action, facts);
    }
    return plan::all_hold(planner_.goals[goal].wants, facts);
  }

  bool is_out_of_date() const {
    const auto is_same_wish = [](Verdict then, Verdict now) {
      return (then == Verdict::unwanted) == (now == Verdict::unwanted);
    };
    return agenda_.is_stale || agenda_.facts != scratch_.facts ||
           !std::ranges::equal(agenda_.verdicts, scratch_.standing, is_same_wish);
  }

  void begin_round() {
    agenda_.is_stale = false;
    agenda_.facts = scratch_.facts;
    agenda_.verdicts = scratch_.standing;
    if (agenda_.goal != Agenda::none) agenda_.verdicts[agenda_.goal] = Verdict::pursued;
    const auto end =
        agenda_.goal != Agenda::none ? agenda_.verdicts.begin() + agenda_.goal : agenda_.verdicts.end();
    if (std::find(agenda_.verdicts.begin(), end, Verdict::untried) != end) work_out_costs();
  }

  void work_out_costs() {
    plan::Cost sum = plan::unit_cost;
    for (std::size_t i = 0; i < planner_.actions.size(); ++i) {
      const PlannerNode::Action& action = planner_.actions[i];
      const Visit own = v_.visit_of(action.child);
      plan::Cost& cost = agenda_.costs[i] = plan::never;
      if (recent_failures(action.child) >= failures_that_bar) continue;
      own.attempt([&] {
        cost = OperatorNode::exact_cost(own.get(action.node->cost));
        sum += cost;
        return Status::success;
      });
    }
    // One that has failed costs more than all the others together, so it is taken only as the last resort.
    for (std::size_t i = 0; i < planner_.actions.size(); ++i) {
      if (agenda_.costs[i] != plan::never && recent_failures(planner_.actions[i].child) > 0)
        agenda_.costs[i] = std::min(agenda_.costs[i] + sum, plan::dearest);
    }
  }

  /// In a row, the last of them within `shun`.
  int recent_failures(int child) const {
    const Visit own = v_.visit_of(child);
    return own.has_passed(v_.get(planner_.shun)) ? 0 : own.state().counter;
  }

  Status note_failure(int child) {
    v_.child_state(child).counter = std::min(recent_failures(child) + 1, failures_that_bar);
    v_.child_state(child).since = v_.time();
    agenda_.drop_plan();
    return Status::running;
  }

  /// An operator that was barred, or whose cost could not be worked out, may be of use with no fact changing.
  bool may_have_new_operator() const {
    const auto lacks_plan = [](Verdict verdict) { return verdict == Verdict::no_plan; };
    if (std::ranges::none_of(agenda_.verdicts, lacks_plan)) return false;
    for (std::size_t i = 0; i < planner_.actions.size(); ++i) {
      if (agenda_.costs[i] == plan::never && recent_failures(planner_.actions[i].child) < failures_that_bar)
        return true;
    }
    return false;
  }

  void begin_search(int goal) {
    agenda_.verdicts[goal] = Verdict::searching;
    agenda_.searched_goal = goal;
    agenda_.searched_facts = agenda_.facts;
    agenda_.searched_costs = agenda_.costs;
    agenda_.expanded = 0;
    scratch_.has_search = false;
  }

  /// False if the budget has run out first.
  bool go_on_searching() {
    using Outcome = plan::Search::Outcome;
    plan::Search& search = scratch_.search;
    if (!scratch_.has_search) planner_.replay(agenda_, agenda_.expanded, search);
    scratch_.has_search = true;
    const Outcome outcome = search.advance(budget_);
    budget_ -= search.expanded() - agenda_.expanded;
    agenda_.expanded = search.expanded();
    if (outcome == Outcome::searching) return false;
    if (outcome == Outcome::found) {
      adopt(agenda_.searched_goal, search.plan().steps);
    } else {
      agenda_.verdicts[agenda_.searched_goal] =
          outcome == Outcome::no_plan ? Verdict::no_plan : Verdict::gave_up;
      if (outcome == Outcome::gave_up) note_giving_up();
    }
    return true;
  }

  /// The facts may have changed during a long search.
  void adopt(int goal, std::vector<int> steps) {
    if (steps.empty() || scratch_.standing[goal] != Verdict::untried || !leads_to_goal(goal, steps)) {
      agenda_.verdicts[goal] = Verdict::untried;
      agenda_.is_stale = true;
      return;
    }
    if (agenda_.goal != Agenda::none) agenda_.verdicts[agenda_.goal] = Verdict::untried;
    agenda_.verdicts[goal] = Verdict::pursued;
    agenda_.goal = goal;
    agenda_.steps = std::move(steps);
    agenda_.done = 0;
    agenda_.step_costs.clear();
    for (const int step : agenda_.steps)
      agenda_.step_costs.push_back(static_cast<double>(agenda_.searched_costs[step]));
  }

  Status note_giving_up() const {
    return v_.fail(cat("its search gave up after ", static_cast<int>(planner_.most_states),
                       " states; raise most_states, or bound what operators add to"));
  }

  Status finish() {
    const int goal = agenda_.goal;
    agenda_.drop_plan();
    agenda_.verdicts[goal] = Verdict::met;
    if (agenda_.is_searching()) agenda_.verdicts[agenda_.searched_goal] = Verdict::untried;
    return Status::success;
  }

  Status without_plan() {
    if (agenda_.is_searching() || is_out_of_date()) return Status::running;
    const auto has = [this](Verdict verdict) {
      return std::ranges::find(agenda_.verdicts, verdict) != agenda_.verdicts.end();
    };
    if (has(Verdict::gave_up)) return note_giving_up();
    return status_of(!has(Verdict::no_plan));
  }

  const PlannerNode& planner_;
  Visit& v_;
  std::int64_t budget_;
  PlannerScratch& scratch_;
  Agenda& agenda_;
};

}  // namespace

Status PlannerNode::tick(Visit& v) const {
  PlannerRun run(*this, v, v.get(budget));
  const Status status = v.attempt([&run] { return run.run(); });
  run.save();
  return status;
}

void PlannerNode::plan_at_once(Visit& v) const {
  PlannerRun run(*this, v, std::numeric_limits<std::int64_t>::max());
  v.attempt([&run] {
    run.look();
    run.deliberate();
    return Status::success;
  });
  run.save();
}

}  // namespace sandpit::bt::detail
