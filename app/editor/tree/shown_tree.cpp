#include "app/editor/tree/shown_tree.hpp"

#include <algorithm>
#include <array>

namespace sandpit::app::editor {
namespace {

/// 1 for a node that the tree's last tick went through. Any other is much paler at once, and then fades away.
float freshness(const bt::Mind& mind, const bt::NodeState& state) {
  constexpr float at_first = 0.4F;
  constexpr float fading_ticks = 3 * sim::ticks_per_second;
  const bt::Stamp age = mind.nodes[0].visited - state.visited;
  return age == 0 ? 1 : at_first * std::max(1 - static_cast<float>(age) / fading_ticks, 0.0F);
}

}  // namespace

ShownTree ShownTree::of(const TreeEditing& editing) {
  const auto has_breakpoint = [&editing](const std::string& path) {
    using On = bt::Breakpoint::On;
    return std::ranges::any_of(std::array{On::enter, On::success, On::failure, On::halt},
                               [&](On on) { return editing.has_breakpoint(path, on); });
  };
  return {editing.compiled(), *editing.source(), editing.library(),
          editing.mind(),     has_breakpoint,    {editing.selection.begin(), editing.selection.end()},
          editing.search};
}

bt::NodeState ShownTree::state_of(const TreeRow& row) const {
  const int step = mind != nullptr ? row.liveliest_step(*mind) : -1;
  return step >= 0 ? mind->nodes[step] : bt::NodeState();
}

Badge ShownTree::badge_of(const TreeRow& row) const {
  if (!problem_of(*row.node).empty()) return {icon::warning, theme().warning, 1};
  const bt::NodeState state = state_of(row);
  if ((state.flags & bt::NodeState::erred) != 0) return {icon::warning, theme().error, 1};
  switch (state.status) {
    case bt::Status::running: return {icon::play, theme().accent, 1};
    case bt::Status::success: return {icon::check, theme().good, freshness(*mind, state)};
    case bt::Status::failure: return {icon::close, theme().error, freshness(*mind, state)};
    case bt::Status::skipped: return {icon::to_end, theme().muted, freshness(*mind, state)};
    case bt::Status::idle: break;
  }
  return {};
}

std::string ShownTree::problem_of(const bt::Node& node) const {
  const auto found = std::ranges::find(tree.problems, &node, &bt::Problem::node);
  return found == tree.problems.end() ? "" : found->message;
}

std::string ShownTree::error_of(const bt::Node& node) const {
  if (mind == nullptr) return "";
  for (const auto& [step, message] : mind->errors) {
    const bt::NodeState& state = mind->nodes[step];
    const bool still_holds = (state.flags & bt::NodeState::erred) != 0 || state.status == bt::Status::failure;
    if (tree.origins[step] == &node && still_holds) return message;
  }
  return "";
}

std::string summary_of(const bt::Node& node) {
  std::string details = details_of(node);
  if (node.label() == node.type) return details;
  return details.empty() ? node.type : cat(node.type, "  ", details);
}

}  // namespace sandpit::app::editor
