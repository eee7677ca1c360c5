#include "sandpit/core/bt/mind.hpp"

namespace sandpit::bt {

std::string NodeState::text() const {
  const auto name = [](Status one) { return status_names[static_cast<int>(one)]; };
  return cat(name(status), forced == Status::idle ? "" : ", forced to " + name(forced), ", count ", counter,
             ", since ", since, ", visited ", visited);
}

void Mind::fields(Archive& a) {
  a("agent", agent);
  a("tree", tree);
  a("leaf", leaf);
  a("nodes", nodes);
  a("board", board);
}

bool Mind::fits(const Tree& definition) const {
  const auto is_sound = [](const NodeState& node) {
    return node.status <= Status::failure && node.forced <= Status::failure && node.counter >= 0 &&
           node.counter < std::numeric_limits<int>::max() - 1;
  };
  return nodes.size() == definition.steps.size() && board.size() == definition.keys.size() && leaf >= -1 &&
         leaf < std::ssize(nodes) && std::ranges::all_of(nodes, is_sound);
}

bool Visit::write(Slot slot, const Datum& value) const {
  const DatumType type = slot.shared ? type_of(read(slot)) : walk_.tree.keys[slot.index].type;
  if (type != DatumType::any && type_of(value) != DatumType::any && type != type_of(value)) return false;
  entry(slot).set(value, now());
  return true;
}

bool Visit::has_inputs() const {
  for (int i = 0; i < step_.input_count; ++i) {
    if (type_of(read(walk_.tree.inputs[step_.first_input + i])) == DatumType::any) return false;
  }
  return true;
}

void Visit::stop_self(Exit reason) {
  if (state_.status != Status::running) return;
  if (state_.visited != now()) state_.flags &= NodeState::child_ran | NodeState::tried;
  state_.visited = now();
  leave(reason);
}

/// The only way out of a node, which is what makes exits match entries.
inline void Visit::leave(Exit reason) {
  if ((state_.flags & NodeState::child_ran) != 0) {
    const Exit below = state_.status == Status::running ? reason : Exit::halted;
    for (int child = 0; child < child_count(); ++child) stop(child, below);
    state_.flags &= ~NodeState::child_ran;
  }
  constexpr std::array results{Status::success, Status::failure, Status::idle};
  constexpr std::array<std::uint16_t, 3> marks{NodeState::succeeded, NodeState::failed, 0};
  state_.status = results[static_cast<int>(reason)];
  state_.flags |= marks[static_cast<int>(reason)];
  if (step_.type->exit != nullptr) step_.type->exit(step_.instance, *this, reason);
  if (Observer* observer = walk_.surroundings.observer) [[unlikely]]
    observer->exited(index_, reason);
}

inline Status Visit::tick_self() {
  Observer* observer = walk_.surroundings.observer;
  if (state_.visited != now()) state_.flags &= NodeState::child_ran | NodeState::tried;
  state_.visited = now();
  if (state_.status != Status::running) {
    state_.flags |= NodeState::entered;
    if (!step_.type->remembers) {
      state_.counter = 0;
      state_.since = now();
    }
    if (observer != nullptr) [[unlikely]]
      observer->entered(index_);
    if (step_.type->enter != nullptr) step_.type->enter(step_.instance, *this);
  }
  if (observer != nullptr) [[unlikely]]
    observer->ticked(index_);

  Status status = state_.forced;
  if (status == Status::idle) [[likely]]
    status = has_inputs() ? step_.tick(step_.instance, *this) : Status::failure;
  state_.status = status;
  if (step_.child_count == 0) {
    int& leaf = walk_.mind.leaf;
    if (status == Status::running || leaf < 0 || walk_.mind.nodes[leaf].status != Status::running)
      leaf = index_;
  }
  if (status != Status::running) leave(status == Status::success ? Exit::success : Exit::failure);
  return status;
}

Status Visit::run(int child) {
  const Status status = Visit(walk_, step_.first_child + child).tick_self();
  if (status == Status::running) state_.flags |= NodeState::child_ran;
  return status;
}

Status tick(const Tree& tree, Mind& mind, const Surroundings& surroundings) {
  const Visit::Walk walk{tree, mind, surroundings, stamp_of(surroundings.tick)};
  return Visit(walk, 0).tick_self();
}

void halt(const Tree& tree, Mind& mind, const Surroundings& surroundings) {
  const Visit::Walk walk{tree, mind, surroundings, stamp_of(surroundings.tick)};
  Visit(walk, 0).stop_self(Exit::halted);
}

}  // namespace sandpit::bt
