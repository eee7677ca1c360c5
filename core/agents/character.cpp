#include "sandpit/core/agents/character.hpp"

#include "sandpit/core/agents/traffic.hpp"

namespace sandpit::agents {
namespace {

/// For a loaded one: far beyond any map, and small enough to compute with.
void check_bounded(Vec2 vector) {
  if (!(length(vector) <= 1e6)) throw InputError("it is out of range");
}

}  // namespace

void Traits::declare(Declarer& field) {
  field(
      team,
      {.name = "team",
       .help = "The agent's team. Other teams are enemies, unless their stance is set to neutral or allied.",
       .min = 0,
       .max = team_count - 1});
  field(radius, {.name = "radius",
                 .help = "The radius of the agent's body.",
                 .min = smallest_radius,
                 .max = largest_radius,
                 .unit = "cells",
                 .logarithmic = true});
  field(speed, {.name = "speed",
                .help = "The agent's top speed on plain ground. On other terrain, the speed is divided by "
                        "the terrain's cost.",
                .min = 0.1,
                .max = fastest_speed,
                .unit = "cells/s",
                .logarithmic = true});
  field(sight, {.name = "sight", .help = "How far the agent can see.", .min = 0, .max = 64, .unit = "cells"});
  field(fov, {.name = "fov",
              .help = "The full width of the agent's vision cone. Anything close enough to touch is sensed "
                      "in every direction.",
              .min = 0,
              .max = 360,
              .unit = "°"});
  field(notice, {.name = "notice",
                 .help = "How long an enemy must stay in sight before the agent notices it.",
                 .min = 0,
                 .max = 10,
                 .unit = "s"});
  field(hearing, {.name = "hearing",
                  .help = "The farthest that the agent can hear a noise from, measured around walls.",
                  .min = 0,
                  .max = 64,
                  .unit = "cells"});
  field(health, {.name = "health",
                 .help = "The agent's full health. An agent whose health reaches 0 is removed.",
                 .min = 1,
                 .max = 10'000,
                 .logarithmic = true});
  field(facing, {.name = "facing",
                 .help = "The direction that the agent faces at the start: 0 is right, and 90 is down.",
                 .min = -360,
                 .max = 360,
                 .unit = "°"});
}

ParamValues Traits::values() const {
  return {team, radius, speed, sight, fov, notice, hearing, health, facing};
}

void Traits::fields(Archive& a) {
  a("team", team);
  a("radius", radius);
  a("speed", speed);
  a("sight", sight);
  a("fov", fov);
  a("notice", notice);
  a("hearing", hearing);
  a("health", health);
  a("facing", facing);
  if (!a.is_loading()) return;
  static const ParamSpecs specs = Declarer::specs_of<Traits>();
  const std::array loaded{
      static_cast<double>(team), radius, speed, sight, fov, notice, hearing, health, facing};
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    const bool is_in_range = loaded[i] >= specs[i].min && loaded[i] <= specs[i].max;
    if (!is_in_range) specs[i].checked(loaded[i]);  // Which says what is wrong.
  }
}

const Names& enum_names(Activity /*any*/) {
  static const Names names{"idle",      "walking", "patrolling", "following", "chasing",   "fleeing",
                           "wandering", "looking", "searching",  "hiding",    "attacking", "fetching"};
  return names;
}

void Order::fields(Archive& a) {
  a("kind", kind);
  a("aim", aim);
  a("tolerance", tolerance);
  a("pace", pace);
  a("is_fresh", is_fresh);
  a("lasts", lasts);
  a.optional("ignores_others", ignores_others);
  if (a.is_loading()) check_bounded(aim);
}

void Signal::fields(Archive& a) {
  a("name", name);
  a("place", place);
  a("seconds_ago", seconds_ago);
  if (a.is_loading()) check_bounded(place);
}

void Hunch::fields(Archive& a) {
  a("origin", origin);
  a("belief", belief);
  a("heading", heading);
  if (!a.is_loading()) return;
  check_bounded(centre_of(origin));
  check_bounded(heading);
  if (belief.width < 0 || belief.height < 0 ||
      std::ssize(belief.values) != std::int64_t{belief.width} * belief.height)
    throw InputError("the belief does not fill its window");
}

void Claim::fields(Archive& a) {
  a("place", place);
  a("neglected_for", neglected_for);
  if (!a.is_loading()) return;
  is_held = true;
  check_bounded(place);
}

void Character::fields(Archive& a) {
  a("id", id);
  a("name", name);
  a("traits", traits);
  a("home", home);
  a("facing", facing);
  a("gaze", gaze);
  a("order", order);
  a("activity", activity);
  a("health", health);
  a("memory", memory);
  a("signals", signals);
  a("random", random);
  a("cooldown", cooldown);
  a("tagged_for", tagged_for);
  a("says_for", says_for);
  a("stride", stride);
  a("says", says);
  a("hunch", hunch);
  if (a.has("claim", claim.is_held)) a("claim", claim);
  if (a.has("leader", leader != nobody)) a("leader", leader);
  if (!a.is_loading()) return;
  for (const Vec2 vector : {home, facing, gaze}) check_bounded(vector);
  if (const HeardNoise* blow = memory.last_blow()) check_bounded(blow->position);
  for (const Sighting& sighting : memory.sightings()) {
    check_bounded(sighting.position);
    check_bounded(sighting.velocity);
  }
}

}  // namespace sandpit::agents
