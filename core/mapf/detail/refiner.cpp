#include "sandpit/core/mapf/detail/refiner.hpp"

namespace sandpit::mapf::detail {
namespace {

constexpr int smallest_group = 2;
constexpr int largest_group = 8;
constexpr int most_walks = 10;
constexpr int last_steps_looked_at = 10;  ///< For those who cross a delayed agent's goal.
/// Planning the soonest home first gains most. Any other order is what leads out of a local minimum.
constexpr double chance_of_any_order = 0.25;
constexpr int horizon_margin = 8;  ///< Steps by which one iteration may make the plan longer.

}  // namespace

Refiner::Refiner(const Floor& floor, std::vector<Trip>& trips)
    : floor_(floor), trips_(trips), reservations_(floor), new_routes_(largest_group) {
  const int horizon = makespan_of(trips) + horizon_margin;
  reservations_.set_horizon(horizon);
  for (const Trip& trip : trips) {
    reservations_.toggle(trip.route);
    costs_.push_back(trip.cost());
    total_delay_ += delays_.emplace_back(trip.cost() - trip.distance());
  }
  places_.reserve(trips.size() * (horizon + 1));
  for (int time = 0; time <= horizon; ++time) {
    for (const Trip& trip : trips) places_.push_back(trip.at(time));
  }
}

std::size_t Refiner::bytes_for(const Floor& floor, std::span<const Trip> trips) {
  return (Reservations::bytes_a_step(floor) + trips.size() * sizeof(int)) *
         (makespan_of(trips) + horizon_margin);
}

void Refiner::improve(std::int64_t iterations, Random& random) {
  for (; iterations > 0 && total_delay_ > 0; --iterations) {
    pick_group(random);
    replan_group(random);
  }
}

bool Refiner::redirect(int agent, const Trip& trip, Random& random) {
  // Once the others are home, this leaves time for a way round them that is twice as long.
  set_horizon(reservations_.horizon() + 2 * trip.distance());
  Route route;
  reservations_.toggle(trips_[agent].route);
  const bool is_found = reservations_.find_route(trip, reservations_.horizon(), random, route);
  reservations_.toggle(is_found ? route : trips_[agent].route);
  if (is_found) {
    trips_[agent].goal = trip.goal;
    trips_[agent].distances = trip.distances;
    take_route(agent, route);
  }
  fit_horizon();
  return is_found;
}

int Refiner::pick_delayed(Random& random) const {
  const int count = static_cast<int>(trips_.size());
  int agent = random.below(count);
  while (delays_[agent] == 0) agent = random.below(count);
  return agent;
}

void Refiner::pick_group(Random& random) {
  const std::size_t size = random.between(smallest_group, largest_group);
  group_.assign(1, pick_delayed(random));
  const Trip& trip = trips_[group_[0]];
  // Whoever crosses its goal last keeps it from staying there.
  const int earliest = std::max(trip.distance(), trip.cost() - last_steps_looked_at);
  for (int time = trip.cost() - 1; time >= earliest && group_.size() < size; --time) {
    if (trip.route[time] != trip.goal) add_to_group(trip.goal, time);
  }
  for (int walk = 0; walk < most_walks && group_.size() < size; ++walk)
    add_those_in_the_way(random.pick(group_), size, random);
  if (random.chance(chance_of_any_order)) return random.shuffle(group_);
  std::ranges::sort(group_, {}, [this](int agent) { return std::pair(costs_[agent], agent); });
}

void Refiner::add_to_group(int cell, int time) {
  if (reservations_.is_free(cell, time)) return;
  const std::span places(&places_[time * trips_.size()], trips_.size());
  const int agent = static_cast<int>(std::ranges::find(places, cell) - places.begin());
  if (std::ranges::find(group_, agent) == group_.end()) group_.push_back(agent);
}

/// Walks at random from somewhere on its route, by steps that could still arrive sooner, and adds whom it
/// meets.
void Refiner::add_those_in_the_way(int agent, std::size_t size, Random& random) {
  const Trip& trip = trips_[agent];
  if (delays_[agent] == 0) return;
  int time = random.chance(0.5) ? 0 : random.below(trip.cost());
  for (int cell = trip.route[time]; group_.size() < size;) {
    ++time;
    Choices sooner;
    for (const int next : floor_.choices_at(cell)) {
      if (time + trip.distances[next] < trip.cost()) sooner.cells[sooner.count++] = next;
    }
    if (sooner.count == 0) return;
    cell = sooner.cells[random.below(sooner.count)];
    add_to_group(cell, time);
  }
}

void Refiner::replan_group(Random& random) {
  int slack = 0;
  for (const int agent : group_) {
    slack += delays_[agent];
    reservations_.toggle(trips_[agent].route);
  }
  std::size_t planned = 0;
  for (; planned < group_.size(); ++planned) {
    const Trip& trip = trips_[group_[planned]];
    Route& route = new_routes_[planned];
    if (!reservations_.find_route(trip, trip.distance() + slack, random, route)) break;
    slack -= static_cast<int>(route.size()) - 1 - trip.distance();
    reservations_.toggle(route);
  }
  if (planned == group_.size()) {
    for (std::size_t i = 0; i < planned; ++i) take_route(group_[i], new_routes_[i]);
    return fit_horizon();
  }
  for (std::size_t i = 0; i < planned; ++i) reservations_.toggle(new_routes_[i]);
  for (const int agent : group_) reservations_.toggle(trips_[agent].route);
}

/// One that is reserved already.
void Refiner::take_route(int agent, Route& route) {
  Trip& trip = trips_[agent];
  const int changes_until = route.back() == trip.route.back()
                                ? std::max(trip.cost(), static_cast<int>(route.size()) - 1)
                                : reservations_.horizon();
  trip.route.swap(route);
  for (int time = 0; time <= changes_until; ++time) places_[time * trips_.size() + agent] = trip.at(time);
  costs_[agent] = trip.cost();
  total_delay_ -= delays_[agent];
  delays_[agent] = trip.cost() - trip.distance();
  total_delay_ += delays_[agent];
}

void Refiner::set_horizon(int horizon) {
  const std::size_t count = trips_.size();
  const std::size_t before = places_.size();
  places_.resize(count * (horizon + 1));
  for (std::size_t i = before; i < places_.size(); ++i) places_[i] = places_[i - count];
  reservations_.set_horizon(horizon);
}

/// It follows from the plan alone, so a Refiner that is made afresh does just what this one would.
void Refiner::fit_horizon() {
  int makespan = 0;
  for (const int cost : costs_) makespan = std::max(makespan, cost);
  set_horizon(makespan + horizon_margin);
}

}  // namespace sandpit::mapf::detail
