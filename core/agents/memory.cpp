#include "sandpit/core/agents/memory.hpp"

namespace sandpit::agents {

void Sighting::fields(Archive& a) {
  a("id", id);
  a("position", position);
  a("velocity", velocity);
  a("seconds_ago", seconds_ago);
  a("awareness", awareness);
}

void HeardNoise::fields(Archive& a) {
  a("position", position);
  a("strength", strength);
  a("seconds_ago", seconds_ago);
}

void Memory::take_in(std::span<const Presence> in_sight, const Attention& attention, double seconds) {
  constexpr double rounding = 1e-9;  // So that eighteen sixtieths of a second make 0.3 s.
  const double gain = seconds / std::max(attention.seconds_to_notice, seconds) + rounding;
  for (Sighting& sighting : sightings_) sighting.seconds_ago += seconds;
  for (const Presence& other : in_sight) {
    auto known = std::ranges::lower_bound(sightings_, other.id, {}, &Sighting::id);
    if (known == sightings_.end() || known->id != other.id) known = sightings_.emplace(known);
    *known = {other.id, other.position, other.velocity, 0, std::min(known->awareness + gain, 1.0)};
  }
  for (Sighting& sighting : sightings_) {
    if (!sighting.is_in_sight() && !sighting.is_noticed()) sighting.awareness -= gain;
  }
  std::erase_if(sightings_, [&](const Sighting& sighting) {
    return sighting.awareness < gain / 2 || sighting.seconds_ago > attention.seconds_to_forget;
  });
  for (std::vector<HeardNoise>* last : {&noise_, &blow_}) {
    if (last->empty()) continue;
    last->front().seconds_ago += seconds;
    if (last->front().seconds_ago > attention.seconds_to_forget) last->clear();
  }
}

void Memory::feel_blow(Vec2 source, double damage) {
  blow_ = {{source, damage}};
  noise_ = {{source}};
}

void Memory::watch_leave(int id, Vec2 exit) {
  if (has_in_view(id)) std::ranges::lower_bound(sightings_, id, {}, &Sighting::id)->position = exit;
}

void Memory::listen(Vec2 ears, Vec2 source, const Earshot& earshot) {
  const std::optional<double> strength = earshot.strength_at(ears);
  if (!strength) return;
  const HeardNoise* last = last_noise();
  if (last == nullptr || last->seconds_ago > 0 || last->strength < *strength) noise_ = {{source, *strength}};
}

const Sighting* Memory::recall(int id) const {
  const auto known = std::ranges::lower_bound(sightings_, id, {}, &Sighting::id);
  return known != sightings_.end() && known->id == id && known->is_noticed() ? &*known : nullptr;
}

bool Memory::has_in_view(int id) const {
  const auto known = std::ranges::lower_bound(sightings_, id, {}, &Sighting::id);
  return known != sightings_.end() && known->id == id && known->is_in_sight();
}

double Memory::awareness_of_enemies() const {
  double awareness = 0;
  for (const Sighting& seen : sightings_) {
    if (seen.id >= 0 && seen.is_in_sight()) awareness = std::max(awareness, seen.awareness);
  }
  return awareness;
}

void Memory::forget(int id) {
  std::erase_if(sightings_, [id](const Sighting& sighting) { return sighting.id == id; });
}

void Memory::fields(Archive& a) {
  a("sightings", sightings_);
  a("noise", noise_);
  a.optional("blow", blow_);
  if (!a.is_loading()) return;
  if (noise_.size() > 1 || blow_.size() > 1)
    throw InputError("a memory holds one noise and one blow at most");
  if (!std::ranges::is_sorted(sightings_, {}, &Sighting::id))
    throw InputError("the sightings are out of order");
}

}  // namespace sandpit::agents
