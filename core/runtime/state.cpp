#include "sandpit/core/runtime/state.hpp"

namespace sandpit::runtime {

void Role::fields(Archive& a) {
  a("tree", tree);
  a("keys", keys);
  a("is_player", is_player);
  a("seed", seed);
  a("first_name", first_name);
  a("memory", memory);
  if (a.has("hand_in_memory", !hand_in_memory.empty())) a("hand_in_memory", hand_in_memory);
  a("state", state);
  a("is_leaving", is_leaving);
  a.optional("colour", appearance.colour);
  a.optional("look", appearance.look);
  reason.fields(a);
  if (a.is_loading()) keys.as_object();
}

void Control::fields(Archive& a) {
  a("agent", agent);
  a("direction", direction);
  a("has_goal", has_goal);
  a("goal", goal);
  a("sneaks", sneaks);
  if (!a.is_loading()) return;
  for (const Vec2 point : {direction, goal}) point_from(value_of(point));
}

void Team::fields(Archive& a) {
  a("number", number);
  a("memory", memory);
  a("random", random);
  a.counter("debt", debt);  // Another release of Lua may count otherwise.
  a("forfeit", forfeit);
}

const Team* State::team_numbered(int number) const {
  const auto found = std::ranges::find(teams, number, &Team::number);
  return found != teams.end() ? &*found : nullptr;
}

const agents::Character* State::character_named(std::string_view name) const {
  const std::span<const agents::Character> all = cast.characters();
  return agents::named(all, name);
}

bool State::has_thing(std::string_view name) const {
  return cast.scenery.has(name) || character_named(name) != nullptr;
}

const Control* State::control_of(int agent, bool or_a_leafs) const {
  if (control.agent == agent) return &control;
  for (const Pilot& pilot : pilots) {
    if (pilot.control.agent == agent && (or_a_leafs || !pilot.is_leafs)) return &pilot.control;
  }
  return nullptr;
}

std::string_view State::state_of(const agents::Character& character, agents::Activity activity) const {
  if (const Control* held = control_of(character.id)) return held->sneaks ? "sneaking" : "controlled";
  const std::string& scripted = role_of(character).state;
  return scripted.empty() ? enum_names(activity)[static_cast<int>(activity)] : scripted;
}

void State::fields(Archive& a) {
  a("cast", cast);
  a("roles", roles);
  a("minds", minds);
  a("control", control);
  a("pilots", pilots);
  if (a.has("teams", !teams.empty())) a("teams", teams);
  a("memory", memory);
  a("random", random);
  a("started", started);
  a("born", born);
  a("is_over", is_over);
  a("ending", ending);
  a("troubles", troubles);
}

}  // namespace sandpit::runtime
