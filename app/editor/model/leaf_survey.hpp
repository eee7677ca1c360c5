#pragma once

#include "app/editor/model/leaf_log.hpp"
#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::app::editor {

/// Which leaf an agent ran when, over a whole recording, played or not. A long one is sampled.
class LeafSurvey {
 public:
  /// Up to the tick `last`. Returns false if it has got only part of the way.
  bool survey(sim::Timeline& timeline, int agent, sim::Tick last);
  /// As `LeafLog::spans_of`.
  std::vector<LeafLog::Span> spans() const;

 private:
  int agent_ = -1;
  sim::Tick end_ = 0;
  std::map<sim::Tick, std::string> leaves_;
};

}  // namespace sandpit::app::editor
