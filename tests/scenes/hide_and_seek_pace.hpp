#pragma once

#include "scenes/hide_and_seek/rules.hpp"

namespace sandpit::test::arena {

/// Measures how much there is to watch in the search of one match. The tests and the benchmark share it.
class Pace {
 public:
  /// Call after each tick.
  void watch(const scenes::hide_and_seek::State& state) {
    using namespace scenes::hide_and_seek;
    if (state.phase != Phase::search) return;
    ++ticks_;
    const std::vector<const Player*> seekers = state.side(Kind::seeker);
    anchors_.resize(seekers.size());
    bool has_one_moved_on = false;
    for (std::size_t i = 0; i < seekers.size(); ++i) {
      const Body& body = state.bodies[seekers[i]->body];
      const bool is_prying =
          seekers[i]->activity == Activity::pry && can_reach(state, seekers[i]->body, seekers[i]->tool);
      const bool is_still = is_prying || length(body.velocity) < slowest_walk;
      if (is_still) still_ticks_ += 1 / static_cast<double>(seekers.size());
      has_one_moved_on = has_one_moved_on || distance(body.shape.centre, anchors_[i]) > one_spot;
    }
    ++lull_ticks_;
    if (has_one_moved_on) {
      lull_ticks_ = 0;
      for (std::size_t i = 0; i < seekers.size(); ++i) anchors_[i] = state.position_of(seekers[i]->body);
    }
    longest_lull_ticks_ = std::max(longest_lull_ticks_, lull_ticks_);
  }

  double search_seconds() const { return ticks_ * sim::tick_seconds; }
  /// The time in which a seeker stood still or pried, as the mean over the seekers.
  double still_seconds() const { return still_ticks_ * sim::tick_seconds; }
  /// The longest time in which every seeker stayed on one spot.
  double longest_lull() const { return longest_lull_ticks_ * sim::tick_seconds; }

 private:
  static constexpr double slowest_walk = 0.5;  // Cells a second.
  static constexpr double one_spot = 1;        // Cells. Shuffling about within it does not end a lull.

  std::vector<Vec2> anchors_;
  int ticks_ = 0;
  double still_ticks_ = 0;
  int lull_ticks_ = 0;
  int longest_lull_ticks_ = 0;
};

}  // namespace sandpit::test::arena
