#include "sandpit/core/mapf/detail/reservations.hpp"

#include "sandpit/core/mapf/detail/spread.hpp"

namespace sandpit::mapf::detail {
namespace {

constexpr std::uint8_t all_free = 0xFF;

std::size_t whole_vectors(std::size_t bytes) {
  return (bytes + spread_bytes - 1) / spread_bytes * spread_bytes;
}
void flip_bit(std::uint8_t* bits, std::size_t index) { bits[index / CHAR_BIT] ^= 1U << index % CHAR_BIT; }

/// With room for a wave's last vector to run over.
std::size_t plane_bytes_for(const Floor& floor) {
  return whole_vectors(floor.size() / CHAR_BIT) + spread_bytes;
}

}  // namespace

Reservations::Reservations(const Floor& floor)
    : floor_(floor), plane_bytes_(plane_bytes_for(floor)), bits_(plane_bytes_ * plane_count, all_free) {
  std::fill_n(bits_.begin(), plane_bytes_, 0);
  for (int index = 0; index < std::ssize(floor); ++index) {
    if (floor.is_open(index)) flip_bit(bits_.data(), index);
  }
}

std::size_t Reservations::bytes_a_step(const Floor& floor) {
  return plane_bytes_for(floor) * (plane_count + 1);
}

void Reservations::set_horizon(int horizon) {
  bits_.resize(offset_of(cells, horizon + 1), all_free);
  for (int time = horizon_ + 1; time <= horizon; ++time)
    std::copy_n(plane(cells, horizon_), plane_bytes_, &bits_[offset_of(cells, time)]);
  horizon_ = horizon;
}

void Reservations::toggle(const Route& route) {
  // Copied out, because a store of a byte could otherwise have changed any of them.
  const std::size_t plane_bytes = plane_bytes_;
  const std::size_t step_bytes = plane_bytes * plane_count;
  std::uint8_t* bits = bits_.data();
  const std::uint8_t* const end = bits + bits_.size();
  int last = route.front();
  for (const int cell : route) {
    flip_bit(bits, cell);
    if (cell != last) flip_bit(bits + plane_of_edge(last, cell) * plane_bytes, std::min(last, cell));
    last = cell;
    bits += step_bytes;
  }
  for (; bits != end; bits += step_bytes) flip_bit(bits, last);
}

int Reservations::last_taken(int cell, int since, int until) const {
  int time = until;
  while (time > since && is_free(cell, time)) --time;
  return time;
}

bool Reservations::find_route(const Trip& trip, int most, Random& random, Route& route) {
  const int latest = std::min(most, horizon_ - 1);
  const int earliest = last_taken(trip.goal, trip.distance() - 1, horizon_) + 1;
  if (earliest > latest) return false;

  // Only the rows that a route of that cost can visit.
  const Cell start = floor_.cell_of(trip.start());
  const Cell goal = floor_.cell_of(trip.goal);
  const int stray = (latest - std::abs(goal.x - start.x) - std::abs(goal.y - start.y)) / 2;
  const int top = std::max(std::min(start.y, goal.y) - stray, 0);
  const int bottom = std::min(std::max(start.y, goal.y) + stray, floor_.map().height() - 1);
  const std::size_t row_bytes = floor_.stride() / CHAR_BIT;
  const int first = floor_.index_of({0, top});
  Wave wave{.reached = nullptr,
            .bytes = whole_vectors((bottom - top + 1) * row_bytes),
            .gap = whole_vectors(row_bytes + sizeof(std::uint64_t)),
            .row_bytes = row_bytes,
            .free = bits_.data() + first / CHAR_BIT,
            .plane_bytes = plane_bytes_,
            .goal_bit = static_cast<std::size_t>(trip.goal - first),
            .earliest = earliest,
            .latest = latest};
  const std::size_t needed = (wave.bytes + wave.gap) * (latest + 2);
  if (wave_.size() < needed) wave_.resize(needed);
  std::fill_n(wave_.begin(), wave.bytes + 2 * wave.gap, 0);
  wave.reached = wave_.data() + wave.gap;
  flip_bit(wave.reached, trip.start() - first);
  const int arrival = earliest == 0 ? 0 : spread(wave);
  if (arrival < 0) return false;

  // Back from the goal. One order of the steps for the whole route makes it keep to one side of its equals.
  // Waiting is tried last, which puts the waits at the start, and not in the queue at a door.
  std::array<int, 5> steps{1, -1, floor_.stride(), -floor_.stride(), 0};
  std::span moves = std::span(steps).first(4);
  random.shuffle(moves);
  route.resize(arrival + 1);
  route[arrival] = trip.goal;
  for (int time = arrival; time > 0; --time) {
    const int cell = route[time];

    const std::uint8_t* before = wave.at(time - 1) - wave.gap;
    const auto leads_here = [&](int step) {
      if (!has_bit(before, wave.gap * CHAR_BIT + cell + step - first)) return false;
      return step == 0 || has_bit(plane(plane_of_edge(0, step), time), cell + std::min(step, 0));
    };
    route[time - 1] = cell + *std::ranges::find_if(steps, leads_here);
  }
  return true;
}

}  // namespace sandpit::mapf::detail
