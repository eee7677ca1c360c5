#include "app/editor/model/code_rule.hpp"

#include "app/base/log.hpp"
#include "sandpit/core/sim/work.hpp"

namespace sandpit::app::editor {

void CodeRule::note_rewind() {
  if (mode_ == Mode::just_opened) mode_ = Mode::newest;
  may_have_code_ahead_ = true;
}

void CodeRule::use_newest() {
  mode_ = Mode::newest;
  may_have_code_ahead_ = true;
}

bool CodeRule::prepare_to_play() {
  if (mode_ != Mode::newest || !may_have_code_ahead_) return false;
  may_have_code_ahead_ = false;
  if (!history_.bring_code_back()) return false;
  note_move();
  log::info(cat("The newest trees", timeline_.world().scripts() != nullptr ? " and scripts" : "",
                " now run from tick ", timeline_.tick(), ". As recorded replays the run as it was."));
  return true;
}

void CodeRule::note_move() { move_ = {history_.revision(), timeline_.tick()}; }

std::optional<sim::Tick> CodeRule::undoable_move() const {
  if (!move_ || move_->revision != history_.revision()) return std::nullopt;
  return move_->tick;
}

void CodeRule::show(Frame& frame) const {
  frame.newer_code = sim::newest_code_after(timeline_.events(), timeline_.tick());
  frame.plays_as_recorded = mode_ != Mode::newest;
  frame.has_moved_code = undoable_move().has_value();
}

}  // namespace sandpit::app::editor
