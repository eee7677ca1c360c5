#pragma once

#include "sandpit/core/bt/mind.hpp"

namespace sandpit::record {

/// What each node did on that tick, depth first, as a recording's "status" has it.
inline std::string status_letters(const bt::Tree& tree, const bt::Mind& mind, std::int64_t tick) {
  const bt::Stamp now = bt::stamp_of(tick);
  const auto letter_of = [now](const bt::NodeState& node) {
    const bool is_fresh = node.visited == now;
    switch (node.status) {
      case bt::Status::running: return node.did(bt::NodeState::entered, now) ? 'E' : 'R';
      case bt::Status::success: return is_fresh ? 'S' : '.';
      case bt::Status::failure: return is_fresh ? 'F' : '.';
      case bt::Status::skipped: return is_fresh ? 'K' : '.';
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

}  // namespace sandpit::record
