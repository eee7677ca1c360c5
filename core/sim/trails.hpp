#pragma once

#include <map>

#include "sandpit/core/sim/timeline.hpp"

namespace sandpit::sim {

/// Draws where the agents have lately been. That is no part of any state, so it keeps samples, and replays
/// for those that it lacks: the picture at a tick is the same however that tick was reached.
class Trails {
 public:
  /// Call after each tick of play, to spare `draw` a replay. It does nothing while the layer is hidden.
  void record(Timeline& timeline);
  /// Call after an edit.
  void forget_from(Tick tick) { samples_.erase(samples_.lower_bound(tick), samples_.end()); }

  /// The timeline's picture, with the trails if that layer is shown. An interruption leaves it unfinished.
  Picture draw(Timeline& timeline, const View& view, const Interrupt& interrupt = {});
  /// The same beside another run, which may declare other layers. The view's are those of `lead`, and so are
  /// the picture's first.
  Picture draw_beside(const SceneInfo& lead, Timeline& timeline, const View& view,
                      const Interrupt& interrupt = {});

 private:
  struct Footprint {
    int id = 0;
    int team = 0;
    Vec2 at;
    double speed = 0;
    double seconds = 0;
  };
  using Sample = std::vector<Footprint>;  ///< In the order of their ids.

  Sample sample_of(const World& world, Scratch& scratch) const;
  void choose_agents(Timeline& timeline, int selected_agent);
  bool fill_gaps(Timeline& timeline, const Interrupt& interrupt);
  static void join(const Sample& before, const Sample& after, double opacity, Pen& pen);

  std::map<Tick, Sample> samples_;
  bool is_shown_ = false;
  int thinning_ = 1;    ///< In a large crowd, only one agent in so many has a trail,
  int favourite_ = -1;  ///< and this one.
};

}  // namespace sandpit::sim
