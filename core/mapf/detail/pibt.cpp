#include "sandpit/core/mapf/detail/pibt.hpp"

namespace sandpit::mapf::detail {
namespace {

constexpr int undecided = 0;  ///< No cell of the map has this index.

}  // namespace

Pibt::Pibt(const Floor& floor)
    : floor_(floor), holder_now_(floor.size(), nobody), holder_next_(holder_now_) {}

bool Pibt::step(const Step& step, Random& random, Configuration& to) {
  step_ = step;
  random_ = Random(random.next());
  to_.assign(step.from.size(), undecided);
  for (int agent = 0; agent < std::ssize(step.from); ++agent) holder_now_[step.from[agent]] = agent;
  const bool is_made = fix_moves() && std::ranges::all_of(step.order, [this](int agent) {
                         return to_[agent] != undecided || move(agent);
                       });
  for (const int cell : step.from) holder_now_[cell] = nobody;
  for (const int cell : to_) holder_next_[cell] = nobody;
  to.swap(to_);
  return is_made;
}

bool Pibt::fix_moves() {
  for (std::size_t i = 0; i < step_.fixed.size(); ++i) {
    if (is_barred(step_.order[i], step_.fixed[i])) return false;
    send(step_.order[i], step_.fixed[i]);
  }
  return true;
}

bool Pibt::is_barred(int agent, int cell) const {
  const int there = holder_now_[cell];
  return holder_next_[cell] != nobody || (there != nobody && to_[there] == step_.from[agent]);
}

void Pibt::send(int agent, int cell) {
  to_[agent] = cell;
  holder_next_[cell] = agent;
}

/// False if it is stuck where it is. Its cell is then its own, whoever had claimed it.
bool Pibt::move(int agent) {
  const int here = step_.from[agent];
  Choices choices = ranked_choices(agent);
  const int pulled = agent_to_pull(agent, choices.cells[0]);
  if (pulled != nobody) std::reverse(choices.cells.begin(), choices.cells.begin() + choices.count);
  for (const int cell : choices) {
    if (is_barred(agent, cell)) continue;
    send(agent, cell);
    const int there = holder_now_[cell];
    if (there != nobody && to_[there] == undecided && !move(there)) continue;
    const bool pulls = pulled != nobody && cell == choices.cells[0];
    if (pulls && to_[pulled] == undecided && holder_next_[here] == nobody) send(pulled, here);
    return true;
  }
  send(agent, here);
  return false;
}

/// The nearest to its goal first. Among equals, one that is out of its pusher's way, and then by chance.
Choices Pibt::ranked_choices(int agent) {
  constexpr int chance_bits = 12;
  const int here = step_.from[agent];
  const int pusher = holder_next_[here];
  Choices choices = floor_.choices_at(here);
  std::array<int, 5> ranks{};
  std::uint64_t chance = random_.next();
  for (int i = 0; i < choices.count; ++i, chance >>= chance_bits) {
    const int cell = choices.cells[i];
    const bool hinders = pusher != nobody && distance(pusher, cell) < distance(pusher, here);
    const int merit = 2 * distance(agent, cell) + static_cast<int>(hinders);
    ranks[i] = merit << chance_bits | static_cast<int>(chance % (1U << chance_bits));
    for (int j = i; j > 0 && ranks[j] < ranks[j - 1]; --j) {
      std::swap(ranks[j], ranks[j - 1]);
      std::swap(choices.cells[j], choices.cells[j - 1]);
    }
  }
  return choices;
}

/// One that it has to trade places with, and can if it backs away and the other follows.
int Pibt::agent_to_pull(int agent, int wanted) const {
  const int here = step_.from[agent];
  if (wanted == here) return nobody;
  const int ahead = holder_now_[wanted];
  if (ahead != nobody && to_[ahead] == undecided && must_trade(agent, ahead, here, wanted) &&
      can_back_out(wanted, here))
    return ahead;
  // It must not enter a corridor in front of one who would then have to get past it.
  for (const int cell : floor_.beside(here)) {
    const int follower = holder_now_[cell];
    if (follower == nobody || cell == wanted) continue;
    if (must_trade(follower, agent, here, wanted) && can_back_out(wanted, here)) return follower;
  }
  return nobody;
}

Pibt::Exits Pibt::exits_of(int cell, int came_from) const {
  Exits exits;
  for (const int next : floor_.beside(cell)) {
    const int there = holder_now_[next];
    const bool is_taken_niche =
        there != nobody && step_.trips[there]->goal == next && floor_.beside(next).count == 1;
    if (next != came_from && !is_taken_niche) exits = {exits.count + 1, next};
  }
  return exits;
}

/// Whether pushing the other along would end with no place to step aside, and the other wanting to come back.
bool Pibt::must_trade(int pusher, int other, int behind, int ahead) const {
  while (distance(pusher, ahead) < distance(pusher, behind)) {
    const Exits exits = exits_of(ahead, behind);
    if (exits.count > 1) return false;
    if (exits.count == 0) break;
    behind = std::exchange(ahead, exits.last);
  }
  const bool pusher_insists =
      distance(pusher, behind) == 0 || distance(pusher, ahead) < distance(pusher, behind);
  return pusher_insists && distance(other, behind) < distance(other, ahead);
}

/// Whether walking away from `facing` leads to a junction.
bool Pibt::can_back_out(int facing, int cell) const {
  for (int last = facing; cell != facing;) {
    const Exits exits = exits_of(cell, last);
    if (exits.count != 1) return exits.count > 1;
    last = std::exchange(cell, exits.last);
  }
  return false;
}

}  // namespace sandpit::mapf::detail
