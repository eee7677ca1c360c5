#pragma once

#include <vector>

#include "sandpit/core/crowd/agents.hpp"
#include "sandpit/core/sim/event.hpp"

namespace sandpit::scenes::swarm {

/// When each walker set out, and how long the latest trips took. Walkers are named by id.
class Trips {
 public:
  /// Starts the clocks of the agents that it does not know, and forgets those that are gone.
  void enrol(const crowd::Agents& agents, sim::Tick now);
  /// Notes the trip's time, and starts the walker's clock anew.
  void finish(int id, sim::Tick now);
  /// Whether reaching the goal would end a trip. One that walks on through its goal is still in it a tick
  /// later.
  bool is_under_way(int id) const { return under_way_[place_of(id)] != 0; }
  void set_under_way(int id, bool is_so) { under_way_[place_of(id)] = is_so ? 1 : 0; }
  /// Of the latest trips; 0 before the first.
  double mean_seconds() const;

  void fields(Archive& a);
  /// For a loaded state.
  bool fits(const crowd::Agents& agents, sim::Tick now) const;

  static constexpr std::size_t trips_kept = 100;

 private:
  bool is_up_to_date(const crowd::Agents& agents) const;
  std::size_t place_of(int id) const;

  std::vector<std::int32_t> ids_;  ///< In rising order.
  std::vector<sim::Tick> departures_;
  std::vector<std::uint8_t> under_way_;
  int next_id_ = 0;                ///< The agents', at the last enrolment.
  std::vector<sim::Tick> latest_;  ///< Durations, oldest first.
};

}  // namespace sandpit::scenes::swarm
