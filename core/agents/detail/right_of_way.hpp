#pragma once

#include "sandpit/core/agents/body_grid.hpp"
#include "sandpit/core/agents/route_queue.hpp"

namespace sandpit::agents::detail {

/// The rule that ends deadlocks, for one tick. A walker that has stalled has those in its way step aside,
/// unless their orders are older. Whoever gives way does so with its leader's right, and so can clear a way
/// for itself in turn. So the oldest order gets through, and then the next is the oldest.
class RightOfWay {
 public:
  /// `grid` holds the walkers' bodies, by their index.
  RightOfWay(Walkers& walkers, RouteQueue& queue, const BodyGrid& grid, const Map& map, std::int64_t tick,
             int ticks_per_second)
      : walkers_(walkers),
        queue_(queue),
        grid_(grid),
        map_(map),
        tick_(tick),
        ticks_per_second_(ticks_per_second) {}

  /// Does nothing once this tick's searches have tried `most_effort` places.
  void clear_way_for(Walker& walker, std::int64_t most_effort);
  /// For one that is giving way: whether its leader has gone by.
  bool may_go_on(const Walker& walker) const;

 private:
  using Chain = std::vector<const Walker*>;

  /// The walker, the one that it gives way to, and so on.
  Chain chain_of(const Walker& walker) const;
  bool outranks(const Chain& chain, const Walker& other) const;
  double room_wanted(const Walker& walker) const;
  bool is_in_the_way(const Walker& walker, const Walker& other) const;
  Chain bystanders_of(const Walker& walker) const;
  /// False if it has nowhere to go.
  bool send_aside(Walker& walker, const Chain& leaders);
  /// For one that can only get out past its leaders: it takes the right of way from them.
  void let_out_first(Walker& cornered, const Chain& leaders);
  /// For one that is wedged against those who give way to it: it goes last, so that it is the one to back
  /// off.
  void give_up_right(Walker& walker);
  std::int64_t ticks(double seconds) const { return static_cast<std::int64_t>(seconds * ticks_per_second_); }

  Walkers& walkers_;
  RouteQueue& queue_;
  const BodyGrid& grid_;
  const Map& map_;
  std::int64_t tick_;
  int ticks_per_second_;
  std::int64_t effort_ = 0;
};

}  // namespace sandpit::agents::detail
