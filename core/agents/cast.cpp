#include "sandpit/core/agents/cast.hpp"

#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/math/elementary.hpp"

namespace sandpit::agents {

void Noise::fields(Archive& a) {
  a("position", position);
  a("loudness", loudness);
  a("team", team);
  a("seconds_ago", seconds_ago);
  if (a.is_loading() && !(loudness >= 0 && loudness <= Earshot::loudest)) throw InputError("it is too loud");
}

void Deed::fields(Archive& a) {
  a("kind", kind);
  a("by", by);
  a("to", to);
  a("name", name);
}

int Cast::add(std::string name, Vec2 position, const Traits& traits, std::uint64_t seed) {
  const int id = traffic.next_id();
  insert(id, std::move(name), position, traits, seed);
  return id;
}

void Cast::insert(int id, std::string name, Vec2 position, const Traits& traits, std::uint64_t seed) {
  if (characters_.size() >= most_characters)
    throw InputError(cat("there can be at most ", most_characters, " agents"));
  traffic.insert(id, position, traits.radius, traits.speed);
  traffic.set_side(id, traits.team);
  const Random random(hash_combine(hash_bytes(name.data(), name.size()), seed));
  characters_.insert(std::ranges::lower_bound(characters_, id, {}, &Character::id),
                     {.id = id,
                      .traits = traits,
                      .facing = math::direction_degrees(traits.facing),
                      .health = traits.health,
                      .random = random,
                      .name = std::move(name),
                      .home = position});
}

void Cast::remove(int id) {
  const std::optional<std::size_t> index = index_of(id);
  if (!index) return;
  for (Item& item : scenery.items) {
    if (item.carrier == id) item.carrier = nobody;
    if (item.user == id) item.user = nobody;
  }
  traffic.remove(id);
  characters_.erase(characters_.begin() + static_cast<std::ptrdiff_t>(*index));
}

void Cast::place(int id, Vec2 position) {
  traffic.put(id, position);
  characters_[*index_of(id)].home = position;
}

void Cast::set_traits(int id, const Traits& traits) {
  traffic.reshape(id, traits.radius, traits.speed);
  traffic.set_side(id, traits.team);
  Character& character = characters_[*index_of(id)];
  if (traits.facing != character.traits.facing) character.facing = math::direction_degrees(traits.facing);
  if (traits.health != character.traits.health) character.health = traits.health;
  if (traits.team != character.traits.team) character.memory = {};
  character.traits = traits;
}

void Cast::set_stance(int team, int other, Stance stance) {
  if (team == other) throw InputError("a team is always allied with itself");
  stances_.resize(std::size_t{team_count} * team_count);
  stances_[team * team_count + other] = stances_[other * team_count + team] = stance;
  for (Character& character : characters_) {
    const std::vector<Sighting> known = character.memory.sightings();
    for (const Sighting& seen : known) {
      const std::optional<std::size_t> index = index_of(seen.id);
      if (index && !are_enemies(character, characters_[*index])) character.memory.forget(seen.id);
    }
  }
}

std::optional<std::size_t> Cast::index_of(int id) const {
  const Walker* body = find_walker(traffic.walkers(), id);
  return body == nullptr ? std::nullopt : std::optional<std::size_t>(body - traffic.walkers().data());
}

Eyes Cast::eyes_of(const Character& character) const {
  constexpr double touch = 0.6;  // Beyond its own edge.
  return {body_of(character).position, character.facing, character.traits.fov, character.traits.sight,
          character.traits.radius + touch};
}

void Cast::fields(Archive& a) {
  a("characters", characters_);
  a("traffic", traffic);
  a("scenery", scenery);
  a("noises", noises);
  a("deeds", deeds);
  a.optional("stances", stances_);
  if (!stances_.empty() && stances_.size() != std::size_t{team_count} * team_count)
    throw InputError("the stances are not those of all the teams");
  if (a.is_loading() && !std::ranges::equal(characters_, traffic.walkers(), {}, &Character::id, &Walker::id))
    throw InputError("the characters and their bodies do not match");
}

}  // namespace sandpit::agents
