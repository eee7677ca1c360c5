#include "scenes/swarm/trips.hpp"

#include <algorithm>
#include <numeric>

namespace sandpit::scenes::swarm {

// Adding an agent changes the next id, and so if that is the same, the count tells whether any has gone.
bool Trips::is_up_to_date(const crowd::Agents& agents) const {
  return agents.next_id == next_id_ && agents.id.size() == ids_.size();
}

std::size_t Trips::place_of(int id) const { return std::ranges::lower_bound(ids_, id) - ids_.begin(); }

void Trips::enrol(const crowd::Agents& agents, sim::Tick now) {
  if (is_up_to_date(agents)) return;
  std::vector<std::int32_t> ids = agents.id;
  std::ranges::sort(ids);
  std::vector<sim::Tick> departures(ids.size(), now);
  std::vector<std::uint8_t> under_way(ids.size(), 1);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::size_t old = place_of(ids[i]);
    if (old == ids_.size() || ids_[old] != ids[i]) continue;
    departures[i] = departures_[old];
    under_way[i] = under_way_[old];
  }
  ids_ = std::move(ids);
  departures_ = std::move(departures);
  under_way_ = std::move(under_way);
  next_id_ = agents.next_id;
}

void Trips::finish(int id, sim::Tick now) {
  sim::Tick& departure = departures_[place_of(id)];
  if (latest_.size() == trips_kept) latest_.erase(latest_.begin());
  latest_.push_back(now - departure);
  departure = now;
}

double Trips::mean_seconds() const {
  if (latest_.empty()) return 0;
  const double ticks = std::accumulate(latest_.begin(), latest_.end(), 0.0);
  return ticks * sim::tick_seconds / static_cast<double>(latest_.size());
}

void Trips::fields(Archive& a) {
  a("ids", ids_);
  a("departures", departures_);
  a("under_way", under_way_);
  a("next_id", next_id_);
  a("latest", latest_);
}

bool Trips::fits(const crowd::Agents& agents, sim::Tick now) const {
  const auto is_past = [now](sim::Tick ticks) { return ticks >= 0 && ticks <= now; };
  const auto is_known = [this](int id) { return std::ranges::binary_search(ids_, id); };
  return departures_.size() == ids_.size() && under_way_.size() == ids_.size() &&
         std::ranges::is_sorted(ids_) && latest_.size() <= trips_kept &&
         std::ranges::all_of(departures_, is_past) && std::ranges::all_of(latest_, is_past) &&
         (!is_up_to_date(agents) || std::ranges::all_of(agents.id, is_known));
}

}  // namespace sandpit::scenes::swarm
