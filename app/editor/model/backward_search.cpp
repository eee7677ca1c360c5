#include "app/editor/model/backward_search.hpp"

namespace sandpit::app::editor {

bool BackwardSearch::advance(sim::Timeline& timeline, const sim::Interrupt& interrupt) {
  do {
    if (next_ >= end_) {
      if (found_ || begin_ <= timeline.first_tick()) return true;
      // Windows share a tick, so that a condition can compare each tick with the one before.
      end_ = std::min(begin_ + 1, origin_);
      next_ = begin_ = std::max<sim::Tick>(begin_ - std::max<sim::Tick>(origin_ - begin_, 64), 0);
    }
    if (!timeline.seek(next_, interrupt)) return false;
    next_ = timeline.tick();  // Later than asked if the timeline cannot go back that far.
    if (next_ < end_ && condition_(timeline.world())) found_ = next_;
    ++next_;
  } while (!interrupt());
  return false;
}

}  // namespace sandpit::app::editor
