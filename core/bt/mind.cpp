#include "sandpit/core/bt/mind.hpp"

#include <utility>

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
  if (a.has("clock", clock != 0)) a("clock", clock);
  a.optional("team", team);
  a("nodes", nodes);
  a("board", board);
  if (a.has("data", !data.empty())) {
    a("data", data);
  } else if (a.is_loading()) {
    data.clear();
  }
}

const NodeData* Mind::data_of(int step) const {
  const auto found = std::ranges::lower_bound(data, step, {}, &NodeData::step);
  return found != data.end() && found->step == step ? &*found : nullptr;
}

const NodeData* Mind::latest_report() const {
  const NodeData* latest = nullptr;
  for (const NodeData& one : data) {
    if (one.report && (latest == nullptr || one.reported >= latest->reported)) latest = &one;
  }
  return latest;
}

bool Mind::was_halted(int step, Stamp tick) const {
  const NodeState& node = nodes[step];
  if (node.visited != tick) return false;
  return node.status == Status::idle ||
         std::ranges::find(hidden_halts, std::pair(step, tick)) != hidden_halts.end();
}

bool Mind::fits(const Tree& definition) const {
  const auto is_sound = [](const NodeState& node) {
    return node.status <= Status::skipped && node.forced <= Status::failure && node.counter >= 0 &&
           node.counter < std::numeric_limits<int>::max() - 1;
  };
  int last_with_data = -1;
  for (const NodeData& one : data) {
    if (one.step <= last_with_data || one.step >= std::ssize(nodes)) return false;
    last_with_data = one.step;
  }
  return team >= 0 && team < team_count && nodes.size() == definition.steps.size() &&
         board.size() == definition.keys.size() && leaf >= -1 && leaf < std::ssize(nodes) &&
         std::ranges::all_of(nodes, is_sound);
}

NodeData& Visit::data() const {
  std::vector<NodeData>& all = walk_.mind.data;
  const auto found = std::ranges::lower_bound(all, index_, {}, &NodeData::step);
  return found != all.end() && found->step == index_ ? *found : *all.insert(found, {index_});
}

SANDPIT_NOINLINE void Visit::read_senses() const {
  if (tree().team_of != nullptr) walk_.mind.team = tree().team_of(*this);
  for (const auto& [key, sense] : tree().senses) walk_.mind.board[key].set(sense->read(*this), now());
}

bool Visit::write(Slot slot, const Datum& value) const {
  const DatumType type = type_at(slot);
  if (type != DatumType::any && type_of(value) != DatumType::any && type != type_of(value)) return false;
  entry(slot).set(value, now());
  return true;
}

void Visit::note_error(const std::string& message) const {
  constexpr std::size_t most_told = 10;
  auto& errors = walk_.mind.errors;
  auto known = std::ranges::find(errors, index_, &std::pair<int, std::string>::first);
  if (known == errors.end()) known = errors.emplace(known, index_, "");
  if (std::exchange(known->second, message) == message) return;
  Warnings* told = walk_.surroundings.errors;
  const std::string sentence =
      cat("the node ", quote(walk_.tree.origins[index_]->label()), " fails: ", message);
  if (told != nullptr && told->size() < most_told && std::ranges::count(*told, sentence) == 0)
    told->push_back(sentence);
}

Status Visit::fail(const std::string& message) const {
  state_.flags |= NodeState::erred;
  note_error(message);
  return Status::failure;
}

double Visit::number_in(Slot slot, double fallback) const {
  if (const std::optional<double> number = as_number(read(slot))) return *number;
  if (type_of(read(slot)) != DatumType::any)
    fail(cat("a port needs a number or a flag, but its key holds ", datum_value(read(slot)).describe()));
  return fallback;
}

bool Visit::has_inputs() const {
  for (int i = 0; i < step_.input_count; ++i) {
    const Slot slot = walk_.tree.inputs[step_.first_input + i];
    if (type_of(read(slot)) != DatumType::any) continue;
    if (!slot.shared) note_unset(slot);
    return false;
  }
  return true;
}

/// Waiting for a key is a usual way to fail, so it is only an error if nothing seems ever to set it.
void Visit::note_unset(Slot slot) const {
  const KeySpec& key = walk_.tree.keys[slot.index];
  const bool is_known =
      std::ranges::count(walk_.mind.errors, index_, &std::pair<int, std::string>::first) > 0;
  if (!key.may_be_written && entry(slot).changed == 0 && !is_known)
    note_error(cat("the key ", quote(key.name), " is not set, and no node of its tree writes it"));
}

void Visit::note_hidden_halt() const {
  auto& halts = walk_.mind.hidden_halts;
  std::erase_if(halts, [this](const auto& halt) { return halt.second != now() || halt.first == index_; });
  halts.emplace_back(index_, now());
}

void Visit::stop_self(Exit reason) {
  if (state_.status != Status::running) return;
  if (state_.visited != now()) state_.flags &= NodeState::child_ran | NodeState::tried;
  state_.visited = now();
  leave(reason);
  if (step_.extras != nullptr) run_scripts_after(Status::idle);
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

Status Visit::test_preconditions() {
  constexpr std::array results{Status::failure, Status::success, Status::skipped, Status::skipped};
  if (state_.status != Status::running && stays_unreset_) return Status::idle;
  for (int i = state_.status == Status::running ? Extras::as_long_as : 0; i <= Extras::as_long_as; ++i) {
    const Expression& script = step_.extras->scripts[i];
    try {
      if (script && script.holds(*this) != (i == Extras::as_long_as)) return results[i];
    } catch (const InputError& error) {
      return fail(cat(condition_names[i], ": ", error.what()));
    }
  }
  return Status::idle;
}

/// Idle stands for a halt.
Status Visit::run_scripts_after(Status status) const {
  const bool has_ended = status == Status::success || status == Status::failure;
  const std::array are_due{status == Status::success, status == Status::failure, has_ended,
                           status == Status::idle};
  for (int i = Extras::on_success; i < Extras::script_count; ++i) {
    const Expression& script = step_.extras->scripts[i];
    try {
      if (script && are_due[i - Extras::on_success]) script.run(*this);
    } catch (const InputError& error) {
      return fail(cat(condition_names[i], ": ", error.what()));
    }
  }
  return status;
}

Status Visit::tick_with_scripts() {
  Status status = state_.forced == Status::idle ? test_preconditions() : Status::idle;
  if (status == Status::idle) {
    status = run_type();
  } else {
    if (state_.status == Status::running) note_hidden_halt();
    stop_self(Exit::halted);
  }
  state_.status = status = run_scripts_after(status);
  if (status == Status::success) state_.flags |= NodeState::succeeded;
  if (status == Status::failure) state_.flags |= NodeState::failed;
  return status;
}

inline Status Visit::run_type() {
  Observer* observer = walk_.surroundings.observer;
  if (state_.status != Status::running) {
    has_just_entered_ = true;
    was_reset_ = !stays_unreset_;
    state_.flags |= NodeState::entered;
    if (!step_.type->remembers) {
      state_.counter = 0;
      state_.since = time();
    }
    if (observer != nullptr) [[unlikely]]
      observer->entered(index_);
    if (step_.type->enter != nullptr) step_.type->enter(step_.instance, *this);
  }
  if (observer != nullptr) [[unlikely]]
    observer->ticked(index_);

  Status status = state_.forced;
  if (status == Status::idle) [[likely]]
    status = step_.input_count == 0 || has_inputs() ? step_.tick(step_.instance, *this) : Status::failure;
  state_.status = status;
  if (step_.child_count == 0) {
    int& leaf = walk_.mind.leaf;
    if (status == Status::running || leaf < 0 || walk_.mind.nodes[leaf].status != Status::running)
      leaf = index_;
  }
  if (status == Status::running) return status;
  static constexpr std::array exits{Exit::halted, Exit::halted, Exit::success, Exit::failure, Exit::halted};
  leave(exits[static_cast<int>(status)]);
  return state_.status = status;
}

inline Status Visit::tick_self() {
  if (state_.visited != now()) [[likely]] {
    state_.flags &= NodeState::child_ran | NodeState::tried;
  } else if (state_.status == Status::idle) {
    note_hidden_halt();
  }
  state_.visited = now();
  if (step_.extras != nullptr) [[unlikely]]
    return tick_with_scripts();
  return run_type();
}

Status Visit::run_again(int child) {
  Visit visit(walk_, step_.first_child + child);
  visit.stays_unreset_ = visit.state_.status == Status::success || visit.state_.status == Status::failure;
  const Status status = visit.tick_self();
  if (status == Status::running) state_.flags |= NodeState::child_ran;
  return status;
}

Status Visit::run(int child) {
  const Status status = Visit(walk_, step_.first_child + child).tick_self();
  if (status == Status::running) state_.flags |= NodeState::child_ran;
  return status;
}

Status tick(const Tree& tree, Mind& mind, const Surroundings& surroundings) {
  const Visit::Walk walk{tree, mind, surroundings, stamp_of(surroundings.tick)};
  if (tree.team_of != nullptr || !tree.senses.empty()) Visit(walk, 0).read_senses();
  return Visit(walk, 0).tick_self();
}

void halt(const Tree& tree, Mind& mind, const Surroundings& surroundings, int step) {
  const Visit::Walk walk{tree, mind, surroundings, stamp_of(surroundings.tick)};
  Visit(walk, step).stop_self(Exit::halted);
}

}  // namespace sandpit::bt
