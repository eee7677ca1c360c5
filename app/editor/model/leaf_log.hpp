#pragma once

#include <deque>
#include <map>

#include "sandpit/core/sim/world.hpp"

namespace sandpit::app::editor {

/// Which leaf each agent was running when, over the ticks that have been played without a gap.
class LeafLog {
 public:
  /// It lasts until the next one begins.
  struct Span {
    sim::Tick from = 0;
    std::string leaf;
  };

  void record(const sim::World& world);
  void forget_after(sim::Tick tick);
  /// An empty leaf marks the end of what is known, or one that none of the world's trees has now.
  std::vector<Span> spans_of(int agent, const sim::World& world) const;

 private:
  struct Track {
    std::deque<Span> spans;
    sim::Tick last = 0;
  };

  std::map<int, Track> tracks_;
  sim::Tick first_ = 0;
  sim::Tick last_ = 0;
};

}  // namespace sandpit::app::editor
