#include "sandpit/core/runtime/team_knowledge.hpp"

namespace sandpit::runtime {

const agents::Sighting* TeamKnowledge::latest_sighting(int id) const {
  const agents::Sighting* latest = nullptr;
  for (const agents::Character& member : stage_.cast.characters()) {
    const agents::Sighting* seen = member.traits.team == team_ ? member.memory.recall(id) : nullptr;
    if (seen != nullptr && (latest == nullptr || seen->seconds_ago < latest->seconds_ago)) latest = seen;
  }
  return latest;
}

bool TeamKnowledge::senses(int agent) const {
  const agents::Character* other = stage_.find(agent);
  if (other == nullptr) return false;
  if (stage_.cast.stance(team_, other->traits.team) == agents::Stance::allied) return true;
  return std::ranges::any_of(stage_.cast.characters(), [&](const agents::Character& member) {
    if (member.traits.team != team_) return false;
    const std::optional<agents::Target> target = agents::Actor(stage_, member.id).locate(agent);
    return target && target->is_current;
  });
}

std::optional<Vec2> TeamKnowledge::place_of(int agent) const {
  if (senses(agent)) return stage_.cast.body_of(*stage_.find(agent)).position;
  const agents::Sighting* seen = latest_sighting(agent);
  return seen != nullptr ? std::optional(seen->position) : std::nullopt;
}

agents::Item TeamKnowledge::account_of(const agents::Item& item) const {
  if (senses(item.carrier)) return item;
  agents::Item believed = item;
  const agents::Sighting* seen = latest_sighting(item.sighting_id());
  believed.position = seen != nullptr ? seen->position : item.home;
  believed.carrier = agents::nobody;
  return believed;
}

}  // namespace sandpit::runtime
