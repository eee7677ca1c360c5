#pragma once

#include "sandpit/core/agents/detour.hpp"

namespace sandpit::agents::detail {

/// Who waits at which door, on one tick. A door is the narrowest place on the next stretch of a hindered
/// walker's route, if that is narrow at all. Waits are in cells of walking.
class DoorQueues {
 public:
  DoorQueues(const Walkers& walkers, const Map& map);

  /// For those who are ahead of it. It is 0 for one that is in no queue.
  double wait_of(const Walker& walker) const { return places_[&walker - walkers_.data()].wait; }
  /// Of the doors near it: its own wait at its own door, and the whole queue's at each other.
  std::vector<DetourSearch::Toll> tolls_for(const Walker& walker) const;

 private:
  struct Place {
    int queue = -1;
    double wait = 0;
  };
  struct Queue {
    CellBox door;
    std::vector<std::pair<double, int>> waiting;  ///< Each walker's distance from it, and index.
    double wait = 0;
  };

  void add_up(Queue& queue);

  const Walkers& walkers_;
  std::vector<Place> places_;  ///< By walker.
  std::vector<Queue> queues_;
};

}  // namespace sandpit::agents::detail
