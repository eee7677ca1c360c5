#include "sandpit/core/bt/machine_chart.hpp"

#include <algorithm>
#include <map>

namespace sandpit::bt {
namespace {

bool is_own(const Node& node, std::string_view type) { return node.type == type && node.placeholder.empty(); }

void mark_reachable(MachineChart& chart) {
  if (chart.first_state == MachineChart::no_state) return;
  std::multimap<int, int> targets;
  for (const MachineChart::Transition& transition : chart.transitions) {
    const bool can_fire = transition.to != MachineChart::no_state && !is_left_out(*transition.node) &&
                          !is_left_out(*chart.states[transition.to].node);
    if (can_fire) targets.emplace(transition.from, transition.to);
  }
  chart.states[chart.first_state].is_reachable = true;
  for (std::vector<int> open{MachineChart::any_state, chart.first_state}; !open.empty();) {
    const auto [first, end] = targets.equal_range(open.back());
    open.pop_back();
    for (auto way = first; way != end; ++way) {
      if (chart.states[way->second].is_reachable) continue;
      chart.states[way->second].is_reachable = true;
      open.push_back(way->second);
    }
  }
}

void retarget(Node& machine, const std::string& old_name, const std::string& name) {
  const auto follow = [&](Node& node) {
    for (auto& [param, value] : node.params) {
      if (is_transition(node) && param == "to" && value == Value(old_name)) value = name;
    }
  };
  for (Node& child : machine.children) {
    follow(child);
    if (is_state(child)) std::ranges::for_each(child.children, follow);
  }
}

}  // namespace

bool is_machine(const Node& node) { return is_own(node, "StateMachine"); }
bool is_state(const Node& node) { return is_own(node, "State"); }
bool is_transition(const Node& node) { return is_own(node, "Transition"); }

std::optional<Address> machine_around(const Node& root, Address address) {
  for (;; address.pop_back()) {
    const Node* node = node_at(root, address);
    if (node != nullptr && is_machine(*node)) return address;
    if (address.empty()) return std::nullopt;
  }
}

const Node* body_of(const Node& state) {
  for (const Node& child : state.children) {
    if (!is_transition(child) && !is_left_out(child)) return &child;
  }
  return nullptr;
}

std::string target_of(const Node& transition) {
  const Value* to = transition.param("to");
  return to != nullptr ? plain_text(*to) : "";
}

std::string timing_of(const Node& transition) {
  Names parts;
  if (const Value* on = transition.param("on"); on != nullptr && *on != Value("tick"))
    parts.push_back("on " + plain_text(*on));
  if (const Value* after = transition.param("after"); after != nullptr && plain_text(*after) != "0")
    parts.push_back(cat("after ", plain_text(*after), " s"));
  return join(parts);
}

std::string trigger_of(const Node& transition) {
  Names parts{timing_of(transition)};
  for (const Node& condition : transition.children) {
    const Value* code = condition.name.empty() ? condition.param("code") : nullptr;
    parts.push_back(code != nullptr ? plain_text(*code) : condition.label());
  }
  std::erase(parts, "");
  return parts.empty() ? "at once" : join(parts);
}

MachineChart MachineChart::of(const Node& machine) {
  MachineChart chart;
  std::map<std::string, int> places;
  const auto add_if_transition = [&chart](const Node& node, Address address, int from) {
    if (is_transition(node)) chart.transitions.push_back({&node, std::move(address), from});
  };
  for (int child = 0; child < std::ssize(machine.children); ++child) {
    const Node& node = machine.children[child];
    add_if_transition(node, {child}, any_state);
    if (!is_state(node)) continue;
    const auto place = static_cast<int>(chart.states.size());
    chart.states.push_back({&node, {child}});
    if (chart.first_state == no_state && !is_left_out(node)) chart.first_state = place;
    // Of two with one name, it is the one that is not disabled.
    if (!is_left_out(node) || !places.contains(node.label())) places[node.label()] = place;
    for (int own = 0; own < std::ssize(node.children); ++own)
      add_if_transition(node.children[own], {child, own}, place);
  }
  for (Transition& transition : chart.transitions) {
    if (const auto found = places.find(target_of(*transition.node)); found != places.end())
      transition.to = found->second;
  }
  mark_reachable(chart);
  return chart;
}

Names MachineChart::state_names() const {
  Names names;
  for (const State& state : states) names.push_back(state.node->label());
  return names;
}

Address add_state(Node& machine, const std::string& name) {
  machine.children.push_back({"State", name});
  return {static_cast<int>(machine.children.size()) - 1};
}

Address add_transition(Node& machine, const Address& from, const std::string& to) {
  std::vector<Node>& children = node_at(machine, from)->children;
  const auto after_the_last = std::find_if(children.rbegin(), children.rend(), is_transition).base();
  Address address = from;
  address.push_back(static_cast<int>(after_the_last - children.begin()));
  children.insert(after_the_last, {"Transition", "", {{"to", to}}});
  return address;
}

void follow_renamed_states(const Node& before, Node& after) {
  if (before.type != after.type || before.children.size() != after.children.size()) return;
  const auto count_called = [](const Node& machine, const std::string& name) {
    return std::ranges::count_if(machine.children,
                                 [&name](const Node& one) { return is_state(one) && one.label() == name; });
  };
  for (std::size_t i = 0; i < before.children.size(); ++i) {
    const Node& old = before.children[i];
    Node& now = after.children[i];
    follow_renamed_states(old, now);
    if (!is_machine(after) || !is_state(old) || !is_state(now) || old.label() == now.label()) continue;
    // If the old name is still there, states have been reordered, or two had that name.
    if (count_called(after, old.label()) == 0 && count_called(after, now.label()) == 1)
      retarget(after, old.label(), now.label());
  }
}

}  // namespace sandpit::bt
