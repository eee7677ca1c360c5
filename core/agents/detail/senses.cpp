#include "sandpit/core/agents/detail/leaf_kit.hpp"

// What expressions can read. Like the leaves, they tell only what the agent knows.
namespace sandpit::agents::detail {
namespace {

/// The distance to what it does not know of, and the time since what has never happened.
constexpr double far_off = 1e6;

const Character& self_in(const Visit& v) { return actor_of(v).self; }
double seconds_since(const HeardNoise* last) { return last != nullptr ? last->seconds_ago : far_off; }

/// The least of `value` over the enemies that it remembers.
template <class Value>
double least_over_enemies(const Visit& v, const Value& value) {
  double least = far_off;
  for (const Sighting& seen : self_in(v).memory.sightings()) {
    if (seen.is_noticed_agent()) least = std::min(least, value(seen));
  }
  return least;
}

std::vector<bt::Sense> senses() {
  return {
      {"self.health", "The agent's current health.",
       [](const Visit& v) -> Datum { return self_in(v).health; }},
      {"self.full_health", "The agent's maximum health.",
       [](const Visit& v) -> Datum { return self_in(v).traits.health; }},
      {"self.speed", "The agent's current speed, in cells a second.",
       [](const Visit& v) -> Datum { return length(actor_of(v).body().velocity); }},
      {"self.full_speed", "The agent's top speed, in cells a second.",
       [](const Visit& v) -> Datum { return self_in(v).traits.speed; }},
      {"self.position", "The agent's position, as a point.",
       [](const Visit& v) -> Datum { return actor_of(v).position(); }},
      {"self.agent", "The agent itself, to put in a key or to compare with one.",
       [](const Visit& v) -> Datum { return bt::AgentId{v.agent()}; }},
      {"self.enemies", "The number of enemies that the agent sees and has noticed.",
       [](const Visit& v) -> Datum {
         return static_cast<double>(
             std::ranges::count_if(self_in(v).memory.sightings(), &Sighting::is_agent_in_sight));
       }},
      {"self.enemy_distance",
       "The distance to the nearest enemy that the agent sees and has noticed, in cells.",
       [](const Visit& v) -> Datum {
         const Vec2 here = actor_of(v).position();
         return least_over_enemies(v, [here](const Sighting& seen) {
           return seen.is_in_sight() ? distance(seen.position, here) : far_off;
         });
       }},
      {"self.seen_ago", "The seconds since the agent last saw an enemy.",
       [](const Visit& v) -> Datum {
         return least_over_enemies(v, [](const Sighting& seen) { return seen.seconds_ago; });
       }},
      {"self.heard_ago", "The seconds since the agent last heard an enemy.",
       [](const Visit& v) -> Datum { return seconds_since(self_in(v).memory.last_noise()); }},
      {"self.hit_ago", "The seconds since the agent was last hit.",
       [](const Visit& v) -> Datum { return seconds_since(self_in(v).memory.last_blow()); }},
      {"world.hour", "The time of day, from 0 up to 24.",
       [](const Visit& v) -> Datum { return v.host<Stage>().hour(); }},
      {"world.day", "The number of the day. It starts at 1, and rises at midnight.",
       [](const Visit& v) -> Datum { return 1 + std::floor(v.host<Stage>().settings.hours / hours_a_day); }},
      {"world.dt", "The length of one tick, in seconds.",
       [](const Visit& v) -> Datum { return v.host<Stage>().seconds_a_tick(); }}};
}

const std::string& name_in(const Datum& argument) {
  const auto* name = std::get_if<std::string>(&argument);
  if (name == nullptr)
    throw InputError(
        cat("a name in single quotes is needed, but found ", bt::datum_value(argument).describe()));
  return *name;
}

double distance_to_place(const Visit& v, const Datum& place) {
  const Actor actor = actor_of(v);
  double nearest = far_off;
  const auto* kind = std::get_if<std::string>(&place);
  for (const Item& item : actor.stage.cast.scenery.items) {
    if (kind != nullptr && item.kind == *kind)
      nearest = std::min(nearest, distance(actor.position(), actor.whereabouts_of(item)));
  }
  if (kind != nullptr && nearest < far_off && !actor.stage.cast.scenery.has(*kind)) return nearest;
  const std::optional<Target> target = actor.locate(place);
  if (!target) return far_off;
  return distance(actor.position(), target->zone ? target->zone->clamp(actor.position()) : target->at);
}

double can_walk_to_place(const Visit& v, const Datum& place) {
  const Actor actor = actor_of(v);
  Stage& stage = actor.stage;
  const std::optional<Target> target = actor.locate(place);
  return target && stage.cast.traffic.can_reach(actor.self.id, target->at, arrival_tolerance,
                                                stage.walkable(), stage.scratch.traffic)
             ? 1
             : 0;
}

double sees_place(const Visit& v, const Datum& place) {
  const Actor actor = actor_of(v);
  const std::optional<Target> target = actor.locate(place);
  return target && target->is_current &&
                 actor.stage.vision_of(actor.self).sees_body(target->at, target->radius)
             ? 1
             : 0;
}

double health_of_agent(const Visit& v, const Datum& agent) {
  const Actor actor = actor_of(v);
  const std::optional<Target> target = actor.locate(agent);
  const Character* other = target && target->is_current ? actor.stage.find(target->agent) : nullptr;
  return other != nullptr ? other->health : 0;
}

double is_door_locked(const Visit& v, const Datum& name) {
  const Door* door = named(v.host<Stage>().cast.scenery.doors, name_in(name));
  if (door == nullptr) actor_of(v).complain_of_name("door", name_in(name));
  return door != nullptr && door->state == Door::State::locked ? 1 : 0;
}

double count_free_items(const Visit& v, const Datum& label) {
  actor_of(v).note_if_no_item_is(name_in(label));
  const auto is_free = [&](const Item& item) {
    return item.answers_to(name_in(label)) && item.is_free_for(v.agent());
  };
  return static_cast<double>(std::ranges::count_if(v.host<Stage>().cast.scenery.items, is_free));
}

std::vector<bt::Function> functions() {
  return {{"distance",
           "The straight distance in cells to where the agent believes x to be. x is a point, an agent, a "
           "thing's name, or a kind of item, which means the nearest. Inside a zone, the distance to that "
           "zone is 0.",
           distance_to_place},
          {"can_reach", "Whether the agent has a route to x, which is a point, an agent or a thing's name.",
           can_walk_to_place, true},
          {"sees", "Whether the agent can see x, which is a point, an agent or a thing's name.", sees_place,
           true},
          {"health", "The health of the agent x, if x is an ally or in sight. Otherwise 0.", health_of_agent},
          {"carries", "Whether the agent carries an item whose name or kind is x.",
           [](const Visit& v, const Datum& label) { return actor_of(v).carries(name_in(label)) ? 1.0 : 0.0; },
           true},
          {"free",
           "The number of items whose name or kind is x, not counting those that are carried, or reserved by "
           "another agent.",
           count_free_items},
          {"is_locked", "Whether the door named x is locked.", is_door_locked, true}};
}

}  // namespace

void add_senses(bt::Library& library) {
  library.senses = senses();
  library.functions = functions();
  library.team_of = [](const Visit& v) { return self_in(v).traits.team; };
}

}  // namespace sandpit::agents::detail
