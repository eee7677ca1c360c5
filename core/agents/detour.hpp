#pragma once

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents {

/// A* over a walker's lattice that heeds more than walls: bodies that will not move, and the wait at doors
/// and links. It holds only buffers.
class DetourSearch {
 public:
  /// What it costs to enter a cell, besides the step, in cells of walking.
  struct Toll {
    Cell cell;
    double cost = 0;
  };
  /// For how long others will keep a link taken, in cells of walking.
  struct LinkWait {
    Cell from;
    Cell to;
    double cells = 0;
  };
  /// What a route must go round, or pay for.
  struct Hindrances {
    std::vector<Body> bodies;
    std::vector<Toll> tolls;
    std::vector<LinkWait> link_waits;
  };

  /// The cheapest route to where the walker's present one ends. It has no points unless it costs at least
  /// `least_saving` less than that one, which is endlessly dear if it meets a body, and is found within
  /// `most_effort` nodes.
  Router::Answer find(const Walker& walker, const Hindrances& hindrances, double least_saving, Router& router,
                      std::int64_t most_effort);
  /// The cheapest way to the walker's goal that may take links, as far as the first of them. What
  /// `loyalty` says is taken off the link that it already heads for.
  Router::Answer find_by_links(const Walker& walker, const Hindrances& hindrances, double loyalty,
                               Router& router, std::int64_t most_effort);

 private:
  class Run;
  struct Node {
    double cost = HUGE_VAL;
    int parent = -1;
    int link = -1;  ///< Among the lattice's, if it is reached by one.
  };

  std::vector<Node> nodes_;  ///< Between searches, none has been reached.
  std::vector<int> reached_;
  std::vector<float> tolls_;  ///< By cell. Between searches, all are 0.
};

}  // namespace sandpit::agents
