#include "app/editor/model/backward_search.hpp"

namespace sandpit::app::editor {

bool BackwardSearch::advance(sim::Timeline& timeline, const sim::Timeline::Interrupt& interrupt) {
  do {
    if (next_ >= end_) {
      if (found_ || begin_ <= timeline.first_tick()) return true;
      end_ = begin_;
      next_ = begin_ = std::max<sim::Tick>(end_ - std::max<sim::Tick>(origin_ - end_, 64), 0);
    }
    if (!timeline.seek(next_, interrupt)) return false;
    next_ = timeline.tick();  // Later than asked if the timeline cannot go back that far.
    if (next_ < end_ && condition_(timeline.world())) found_ = next_;
    ++next_;
  } while (!interrupt());
  return false;
}

}  // namespace sandpit::app::editor
