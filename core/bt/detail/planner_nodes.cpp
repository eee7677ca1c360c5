#include "sandpit/core/bt/detail/planner_nodes.hpp"

namespace sandpit::bt::detail {
namespace {

constexpr const char* tests_help =
    R"( Give each key true, false, a number, a text, or a comparison such as ">= 3".)";

template <class Clause>
std::vector<Clause> declare_facts(Ports& port, const ParamSpec& spec) {
  KeyValues given;
  port(given, spec);
  std::vector<Clause> clauses;
  for (const KeyValues::Item& item : given.items)
    at_place(cat(spec.name, ": ", item.key), [&] { clauses.emplace_back(item); });
  return clauses;
}

/// The order of an agenda's lists.
namespace agenda_list {
enum : std::uint8_t {
  head,
  steps,
  step_costs,
  facts,
  costs,
  verdicts,
  searched_facts,
  searched_costs,
  count
};
}
constexpr std::size_t agenda_head_size = 5;
constexpr double barred_cost = -1;  // `never` has no exact double.

template <class Item>
void store_list(const std::vector<Item>& items, std::vector<double>& list) {
  list.resize(items.size());
  std::ranges::transform(items, list.begin(), [](Item item) {
    if constexpr (std::is_same_v<Item, plan::Cost>) {
      return item == plan::never ? barred_cost : static_cast<double>(item);
    } else {
      return static_cast<double>(static_cast<int>(item));
    }
  });
}

/// Any number gives one that is in range.
int number_within(double number, double least, double most) {
  return static_cast<int>(std::clamp(number, least, most));
}

void load_facts(const std::vector<double>& list, plan::Facts& facts) {
  facts.clear();
  for (const double value : list)
    facts.push_back(number_within(value, -plan::largest_count, plan::largest_count));
}

void load_costs(const std::vector<double>& list, const plan::Domain& domain, std::vector<plan::Cost>& costs) {
  costs.clear();
  for (const double cost : list) {
    const auto least = static_cast<double>(domain.operators[costs.size()].least_cost);
    costs.push_back(
        cost < 0 ? plan::never
                 : static_cast<plan::Cost>(std::clamp(cost, least, static_cast<double>(plan::dearest))));
  }
}

}  // namespace

void GoalNode::declare(Ports& port) {
  wants = declare_facts<KeyTest>(
      port, {.name = "wants", .help = cat("The facts that must hold for the goal to be met.", tests_help)});
  port(when, {.name = "when",
              .help = "An expression that says when the goal applies. While it is false or 0, the planner "
                      "ignores the goal."});
}

void OperatorNode::declare(Ports& port) {
  needs = declare_facts<KeyTest>(
      port,
      {.name = "needs", .help = cat("The facts that must hold before the action can start.", tests_help)});
  gives = declare_facts<KeyChange>(
      port,
      {.name = "gives",
       .help =
           R"(The facts that the action makes true. Give each key a value, or a change such as "+1" or "-2".)"});
  port(cost, {.name = "cost",
              .help = "What the action costs: a number from 0 to 100000, or an expression. An expression is "
                      "evaluated when planning begins."});
}

void OperatorNode::check() const {
  if (!(cost.value >= 0 && cost.value <= highest_cost))
    throw InputError(
        cat("cost: ", cost.value, " is outside the range 0 to ", static_cast<int>(highest_cost)));
}

plan::Cost OperatorNode::exact_cost(double cost) {
  if (!(cost >= 0)) throw InputError(cat("a cost cannot be ", cost));
  return std::llround(std::min(cost, highest_cost) * plan::unit_cost);
}

Status OperatorNode::tick(Visit& v) const {
  const Status status = v.child_count() == 0 ? Status::success : v.run(0);
  if (status != Status::success) return status;
  for (const KeyChange& change : gives) {
    if (!change.carry_out(v)) return v.fail(cat("gives: the key ", quote(change.key), " holds another type"));
  }
  return status;
}

void PlannerNode::declare(Ports& port) {
  port(budget,
       {.name = "budget",
        .help = "How many states the search expands in one tick. A longer search continues on the next tick.",
        .min = 1,
        .max = 1e7,
        .logarithmic = true});
  port(most_states, {.name = "most_states",
                     .help = "The search gives up, and says so, when it has reached more states than this. "
                             "Each state takes about 100 bytes.",
                     .min = 1,
                     .max = 4e6,
                     .logarithmic = true});
  port(shun,
       {.name = "shun",
        .help =
            "After an Operator has failed, plans avoid it for this long if there is another way to the goal.",
        .min = 0,
        .max = 1e7,
        .unit = "s",
        .logarithmic = true});
}

void PlannerNode::link(const Children& children) {
  if (children.size() > most_parts)
    throw InputError(
        cat("a Planner takes at most ", most_parts, " children, but this has ", children.size()));
  bool has_goal = false;
  for (int child = 0; child < children.size(); ++child) {
    has_goal = has_goal || children.is<GoalNode>(child);
    if (const auto* action = children.as<OperatorNode>(child)) {
      actions.push_back({child, action});
      facts.note_counters(action->gives);
    } else if (const auto* goal = children.as<GoalNode>(child)) {
      goals.emplace_back().child = child;
      goals.back().node = goal;
    } else if (!children.is<GoalNode>(child) && !children.is<OperatorNode>(child)) {
      throw InputError(cat("a Planner holds only Goals and Operators; wrap ",
                           quote(children.node(child).label()), " in an Operator"));
    }
  }
  if (!has_goal) throw InputError("a Planner needs at least one Goal");

  const auto at_child = [&children](int child, const auto& work) {
    return at_place(children.node(child).label(), work);
  };
  for (Goal& goal : goals)
    goal.wants = at_child(goal.child, [&] { return facts.conditions_of(goal.node->wants); });
  for (const Action& action : actions) {
    const Formula& cost = action.node->cost;
    domain.operators.push_back(
        {.needs = at_child(action.child, [&] { return facts.conditions_of(action.node->needs); }),
         .least_cost = cost.expression ? 0 : OperatorNode::exact_cost(cost.value)});
  }
  for (std::size_t i = 0; i < actions.size(); ++i)
    domain.operators[i].gives =
        at_child(actions[i].child, [&] { return facts.effects_of(actions[i].node->gives); });
  domain.is_counter = facts.which_are_counters();
}

const plan::Task& PlannerNode::task_of(int goal) const {
  const Goal& wanted = goals[goal];
  std::call_once(wanted.is_made, [&] { wanted.task.emplace(domain, wanted.wants); });
  return *wanted.task;
}

void PlannerNode::replay(const Agenda& agenda, int expansions, plan::Search& search) const {
  search.start(task_of(agenda.searched_goal), agenda.searched_facts, agenda.searched_costs,
               static_cast<int>(most_states));
  search.advance(expansions);
}

void Agenda::drop_plan() {
  if (goal != none) verdicts[goal] = Verdict::untried;
  goal = none;
  steps.clear();
  step_costs.clear();
  done = 0;
  is_stale = true;
}

void Agenda::save(NodeData& data) const {
  std::vector<std::vector<double>>& lists = data.lists;
  lists.resize(agenda_list::count);
  const std::array<int, agenda_head_size> head{goal, done, is_stale ? 1 : 0, searched_goal, expanded};
  lists[agenda_list::head].assign(head.begin(), head.end());
  store_list(steps, lists[agenda_list::steps]);
  lists[agenda_list::step_costs] = step_costs;
  store_list(facts, lists[agenda_list::facts]);
  store_list(costs, lists[agenda_list::costs]);
  store_list(verdicts, lists[agenda_list::verdicts]);
  store_list(searched_facts, lists[agenda_list::searched_facts]);
  store_list(searched_costs, lists[agenda_list::searched_costs]);
}

void PlannerNode::load(const NodeData* data, Agenda& agenda) const {
  const auto has_size = [data](int list, std::size_t size) { return data->lists[list].size() == size; };
  const bool fits =
      data != nullptr && data->lists.size() == agenda_list::count &&
      has_size(agenda_list::head, agenda_head_size) && has_size(agenda_list::facts, facts.size()) &&
      has_size(agenda_list::searched_facts, facts.size()) && has_size(agenda_list::costs, actions.size()) &&
      has_size(agenda_list::searched_costs, actions.size()) &&
      has_size(agenda_list::verdicts, goals.size()) &&
      has_size(agenda_list::step_costs, data->lists[agenda_list::steps].size()) &&
      (!actions.empty() || has_size(agenda_list::steps, 0));
  if (!fits) {
    agenda = {.facts = plan::Facts(facts.size()),
              .costs = std::vector(actions.size(), plan::never),
              .verdicts = std::vector<Verdict>(goals.size())};
    agenda.searched_facts = agenda.facts;
    agenda.searched_costs = agenda.costs;
    return;
  }
  const std::vector<std::vector<double>>& lists = data->lists;
  const auto last_of = [](const auto& all) { return static_cast<double>(all.size()) - 1; };
  agenda.steps.clear();
  for (const double step : lists[agenda_list::steps])
    agenda.steps.push_back(number_within(step, 0, last_of(actions)));
  agenda.step_costs = lists[agenda_list::step_costs];
  load_facts(lists[agenda_list::facts], agenda.facts);
  load_facts(lists[agenda_list::searched_facts], agenda.searched_facts);
  load_costs(lists[agenda_list::costs], domain, agenda.costs);
  load_costs(lists[agenda_list::searched_costs], domain, agenda.searched_costs);
  agenda.verdicts.clear();
  for (const double verdict : lists[agenda_list::verdicts])
    agenda.verdicts.push_back(
        static_cast<Verdict>(number_within(verdict, 0, static_cast<int>(Verdict::pursued))));
  const double* head = lists[agenda_list::head].data();
  agenda.goal = number_within(*head++, Agenda::none, last_of(goals));
  agenda.done = number_within(*head++, 0, last_of(agenda.steps) + 1);
  agenda.is_stale = *head++ != 0;
  agenda.searched_goal = number_within(*head++, Agenda::none, last_of(goals));
  agenda.expanded = number_within(*head, 0, most_states);
}

void add_planner_nodes(Library& library) { library.add<PlannerNode, GoalNode, OperatorNode>(); }

}  // namespace sandpit::bt::detail
