#include "sandpit/core/bt/breakpoint.hpp"

#include <algorithm>

namespace sandpit::bt {
namespace {

using On = Breakpoint::On;

bool is_shared(const Breakpoint& point) { return point.on == On::change && point.target.starts_with('$'); }

/// The steps, or the key, that it watches.
std::vector<int> targets(const Breakpoint& point, const Forest& forest) {
  if (std::ranges::count(forest.names, point.tree) == 0) return {};
  const Tree& tree = forest.trees[forest.index_of(point.tree)];
  if (point.on != On::change) return tree.steps_at(point.target);
  const Keys& keys = is_shared(point) ? forest.shared_keys : tree.keys;
  const auto key = std::ranges::find(keys, point.target, &KeySpec::name);
  return key == keys.end() ? std::vector<int>() : std::vector{static_cast<int>(key - keys.begin())};
}

/// `index` is that of a step, or of a key.
bool is_hit(On on, const Mind& mind, int index, Stamp now) {
  switch (on) {
    case On::enter: return mind.nodes[index].did(NodeState::entered, now);
    case On::success: return mind.nodes[index].did(NodeState::succeeded, now);
    case On::failure: return mind.nodes[index].did(NodeState::failed, now);
    case On::halt: return mind.was_halted(index, now);
    case On::change: break;
  }
  return mind.board[index].changed == now;
}

}  // namespace

void Breakpoint::declare(Declarer& field) {
  field(tree, {.name = "tree", .required = true});
  field(target, {.name = "target", .required = true});
  field(on, {.name = "on", .choices = breakpoint_kinds});
  field(agent, {.name = "agent", .min = -1, .max = 2e9});
}

Breakpoint Breakpoint::from_value(const Value& value, Warnings& warnings) {
  const ParamSpecs specs = Declarer::specs_of<Breakpoint>();
  ParamValues values = defaults_of(specs);
  read_params(specs, value, values, warnings);
  return Declarer::fill<Breakpoint>(values);
}

Value Breakpoint::to_value() const {
  return Value::Object{
      {"tree", tree}, {"target", target}, {"on", breakpoint_kinds[static_cast<int>(on)]}, {"agent", agent}};
}

std::string Breakpoint::summary() const {
  constexpr std::array verbs{" is entered", " succeeds", " fails", " is halted", " changes"};
  const std::size_t last_two =
      target.rfind('/', target.rfind('/') - 1) + 1;  // With its parent, to tell namesakes apart.
  return cat(target.substr(last_two), verbs[static_cast<int>(on)],
             agent >= 0 ? cat(" for agent ", agent) : "");
}

bool Breakpoint::has_target(const Forest& forest) const { return !targets(*this, forest).empty(); }

std::optional<Hit> first_hit(const std::vector<Breakpoint>& breakpoints, const Forest& forest,
                             const Population& population, std::int64_t tick) {
  const Stamp now = stamp_of(tick);
  for (const Breakpoint& point : breakpoints) {
    for (const int index : targets(point, forest)) {
      if (is_shared(point)) {
        if (population.shared[index].changed == now) return Hit{point};
        continue;
      }
      const int tree = forest.index_of(point.tree);
      for (const Mind& mind : population.minds()) {
        if (mind.tree != tree || (point.agent >= 0 && mind.agent != point.agent)) continue;
        if (is_hit(point.on, mind, index, now)) return Hit{point, mind.agent};
      }
    }
  }
  return std::nullopt;
}

}  // namespace sandpit::bt
