#pragma once

#include "sandpit/core/mapf/detail/reservations.hpp"

namespace sandpit::mapf::detail {

/// Large-neighbourhood search (Li and others, 2021) on a plan, which it changes in place.
class Refiner {
 public:
  Refiner(const Floor& floor, std::vector<Trip>& trips);
  static std::size_t bytes_for(const Floor& floor, std::span<const Trip> trips);

  void improve(std::int64_t iterations, Random& random);
  bool redirect(int agent, const Trip& trip, Random& random);

 private:
  int pick_delayed(Random& random) const;
  void pick_group(Random& random);
  void add_to_group(int cell, int time);
  void add_those_in_the_way(int agent, std::size_t size, Random& random);
  void replan_group(Random& random);
  void take_route(int agent, Route& route);
  void set_horizon(int horizon);
  void fit_horizon();

  const Floor& floor_;
  std::vector<Trip>& trips_;
  Reservations reservations_;
  std::vector<int> places_;  ///< Where every agent is, for one time after another, up to the horizon.
  std::vector<int> costs_;
  std::vector<int> delays_;  ///< Cost less distance.
  std::int64_t total_delay_ = 0;
  std::vector<int> group_;
  std::vector<Route> new_routes_;  ///< For the group, in its order.
};

}  // namespace sandpit::mapf::detail
