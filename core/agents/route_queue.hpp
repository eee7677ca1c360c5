#pragma once

#include "sandpit/core/agents/router.hpp"
#include "sandpit/core/agents/walker.hpp"

namespace sandpit::agents {

enum class Routing : std::uint8_t { grid, navmesh };
inline const Names routing_names{"grid", "navmesh"};

/// Hands out routes in the order in which they were asked for, at a fixed effort a tick. A search is never
/// split: what it overspends comes off the next ticks.
class RouteQueue {
 public:
  void ask(Walker& walker);
  /// For a map that has changed.
  void forget_fields() { fields_.clear(); }
  /// Returns the effort that it spent, in nodes.
  std::int64_t serve(Walkers& walkers, Router& router, std::int64_t effort_a_tick,
                     Routing routing = Routing::grid);

  std::size_t size() const { return waiting_.size(); }
  void fields(Archive& a);

 private:
  /// Walkers with the same can share a flow field.
  struct Destination {
    Cell node;
    int size = 0;

    bool operator==(const Destination&) const = default;
    void fields(Archive& a) {
      a("node", node);
      a("size", size);
    }
  };

  static Destination destination_of(const Walker& walker, Router& router);
  bool is_popular(const Destination& destination, std::size_t place, const Walkers& walkers,
                  Router& router) const;
  Router::Answer answer(std::size_t place, const Walkers& walkers, Router& router);
  /// A route to the goal, or to the first of the links that the answer lists.
  Router::Answer first_leg(std::size_t place, const Walkers& walkers, Router& router, Routing routing);

  std::vector<int> waiting_;  ///< Ids.
  std::int64_t debt_ = 0;
  /// Those that have been paid for, newest first. The Router's own are a cache, on which no timing may
  /// depend.
  std::vector<Destination> fields_;
};

}  // namespace sandpit::agents
