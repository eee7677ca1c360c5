#include "scenes/mingle/scramble.hpp"

#include <algorithm>
#include <limits>

#include "scenes/mingle/formations.hpp"

namespace sandpit::scenes::mingle {
namespace {

/// How far from its slot a member may be when the time is up, in cells.
constexpr double slot_tolerance = 1;

/// For each group, how many of its members stand in it.
std::vector<int> count_present(const State& state) {
  std::vector<int> present(state.scramble.huddles.size());
  for (const Player& player : state.players) {
    const bool is_member = player.is_participant() && huddle_of(state, player.group) != nullptr;
    if (is_member && distance(state.position_of(player), player.slot) < slot_tolerance)
      ++present[player.group];
  }
  return present;
}

}  // namespace

int choose_size(const Params& params, int alive, int last, Random& random) {
  const auto faults = [&](int size) {
    const bool leaves_too_few = alive - alive % size < params.survivors;
    return std::pair(leaves_too_few, size == last);
  };
  std::vector<int> best;
  for (int size = 2; size < alive && (size <= params.largest_call || best.empty()); ++size) {
    if (alive % size == 0) continue;
    if (!best.empty() && faults(size) < faults(best.front())) best.clear();
    if (best.empty() || faults(size) == faults(best.front())) best.push_back(size);
  }
  return best.empty() ? 2 : random.pick(best);
}

void open_scramble(const Params& params, State& state, int size, sim::Tick tick) {
  Scramble& scramble = state.scramble;
  scramble.size = size;
  scramble.called_tick = tick;
  scramble.huddles.clear();
  for (const Vec2 spot : huddle_spots(params, state, size)) scramble.huddles.push_back({spot});
  for (Player& player : state.players) {
    player.group = -1;
    player.wanted_group = -1;
    player.left_over = false;
    player.in_place = false;
  }
}

void close_scramble(State& state) {
  Scramble& scramble = state.scramble;
  if (!scramble.is_open()) return;
  const std::vector<int> present = count_present(state);
  const auto whole_groups = static_cast<int>(std::ranges::count(present, scramble.size));
  for (Player& player : state.players) {
    if (!player.is_participant()) continue;
    const bool is_safe = huddle_of(state, player.group) != nullptr && present[player.group] == scramble.size;
    player.wanted_group = -1;
    if (is_safe) continue;
    player.group = -1;
    player.left_over = whole_groups > 0;
    player.in_place = true;
  }
  if (whole_groups > 0) scramble.too_slow += (state.alive() / scramble.size - whole_groups) * scramble.size;
  scramble.huddles.clear();
}

void count_members(State& state) {
  for (Huddle& huddle : state.scramble.huddles) huddle.members = 0;
  for (const Player& player : state.players) {
    if (huddle_of(state, player.group) != nullptr) ++state.scramble.huddles[player.group].members;
  }
}

const Huddle* huddle_of(const State& state, int group) {
  const std::vector<Huddle>& huddles = state.scramble.huddles;
  return group >= 0 && group < std::ssize(huddles) ? &huddles[group] : nullptr;
}

bool is_full(const State& state, int group) {
  const Huddle* huddle = huddle_of(state, group);
  return huddle != nullptr && huddle->members >= state.scramble.size;
}

bool is_settled(const State& state) {
  if (!state.scramble.is_open()) return true;
  const int size = state.scramble.size;
  return std::ranges::count(count_present(state), size) >= state.alive() / size;
}

int best_group(const State& state, const Player& player, double range, double appeal) {
  const std::vector<Huddle>& huddles = state.scramble.huddles;
  std::vector<int> rivals(huddles.size());
  for (const Player& other : state.players) {
    const Huddle* wanted = huddle_of(state, other.wanted_group);
    if (wanted != nullptr &&
        distance(state.position_of(other), wanted->spot) < distance(state.position_of(player), wanted->spot))
      ++rivals[other.wanted_group];
  }
  const auto standing = [&](int group) { return std::pair(huddles[group].members + rivals[group], -group); };
  const bool has_own = huddle_of(state, player.group) != nullptr;
  int best = -1;
  double best_cost = std::numeric_limits<double>::infinity();
  for (int group = 0; group < std::ssize(huddles); ++group) {
    const int expected = huddles[group].members + rivals[group];
    if (huddles[group].members == 0 || expected >= state.scramble.size) continue;
    if (has_own && standing(group) <= standing(player.group)) continue;
    const double away = distance(state.position_of(player), huddles[group].spot);
    const double cost = away - appeal * expected;
    if (away > range || cost >= best_cost) continue;
    best_cost = cost;
    best = group;
  }
  return best;
}

int nearest_empty_group(const State& state, Vec2 from) {
  const std::vector<Huddle>& huddles = state.scramble.huddles;
  int best = -1;
  for (int group = 0; group < std::ssize(huddles); ++group) {
    if (huddles[group].members > 0) continue;
    if (best < 0 || distance(from, huddles[group].spot) < distance(from, huddles[best].spot)) best = group;
  }
  return best;
}

void change_group(State& state, Player& player, int group) {
  const int former = player.group;
  player.group = group;
  player.in_place = false;
  for (const auto& [changed, gain] : {std::pair(former, -1), std::pair(group, 1)}) {
    if (huddle_of(state, changed) == nullptr) continue;
    Huddle& huddle = state.scramble.huddles[changed];
    huddle.members += gain;
    assign_huddle(state, changed, huddle.spot);
  }
}

}  // namespace sandpit::scenes::mingle
