#pragma once

#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {

/// What each node did on that tick, depth first, as a recording's "status" has it.
inline std::string status_letters(const Tree& tree, const Mind& mind, std::int64_t tick) {
  const Stamp now = stamp_of(tick);
  const auto letter_of = [now](const NodeState& node) {
    const bool is_fresh = node.visited == now;
    switch (node.status) {
      case Status::running: return node.did(NodeState::entered, now) ? 'E' : 'R';
      case Status::success: return is_fresh ? 'S' : '.';
      case Status::failure: return is_fresh ? 'F' : '.';
      case Status::skipped: return is_fresh ? 'K' : '.';
      default: return '.';
    }
  };
  std::string letters;
  letters.reserve(tree.steps.size());
  const auto add = [&](const auto& self, int step) -> void {
    letters += letter_of(mind.nodes[step]);
    for (int child = 0; child < tree.steps[step].child_count; ++child)
      self(self, tree.steps[step].first_child + child);
  };
  add(add, 0);
  return letters;
}

}  // namespace sandpit::bt
