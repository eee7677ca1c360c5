#include "sandpit/core/crowd/flock.hpp"

#include "sandpit/core/crowd/detail/flight.hpp"

namespace sandpit::crowd {

void fly(const Batch& batch, const Agents& before, Agents& after, const Ground& ground,
         const FlockRules& rules, const Pulls& pulls) {
  detail::Flight(ground, rules, pulls).fly(batch, before, after);
}

Census Flock::step(Agents& agents, const Ground& ground, const FlockRules& rules, const Pulls& pulls,
                   const Search& search) {
  const detail::Flight flight(ground, rules, pulls);
  const auto fly_some = [&](const auto& some) { flight.fly(some, neighbours_.sorted(), agents); };
  return neighbours_.visit_on(ground, agents, rules.reach(), search, fly_some, fly_some);
}

Forces forces_on(int index, const Agents& agents, const Ground& ground, const FlockRules& rules,
                 const Pulls& pulls) {
  Batch batch = Batch::of(agents, {index, index + 1});
  const Span all{0, agents.size()};
  add_neighbours(batch, agents, {&all, 1}, rules.reach(), {.period = ground.period()});
  return detail::Flight(ground, rules, pulls).forces_on_first(batch, agents);
}

double alignment_of(const Agents& agents) {
  Vec2 sum;
  for (int i = 0; i < agents.size(); ++i) sum += unit_or(agents.velocity(i));
  return length(sum) / std::max(agents.size(), 1);
}

}  // namespace sandpit::crowd
