#include "sandpit/core/runtime/detail/lua/members.hpp"

namespace sandpit::runtime::lua {
namespace {

const agents::Walker& own_body(const Call& call) { return play_of(call).cast.body_of(self_of(call)); }
Role& own_role(const Call& call) { return play_of(call).c.state.role_of(self_of(call)); }

template <auto trait>
void read_trait(Call& call) {
  call.give(self_of(call).traits.*trait);
}

/// By its place in `Traits::declare`.
void write_trait(Call& call, std::string_view name) {
  static const ParamSpecs specs = Declarer::specs_of<agents::Traits>();
  constexpr int cost = 200;
  call.charge(cost);
  const agents::Character& self = self_of(call);
  const std::size_t index = index_of_param(specs, name);
  ParamValues values = self.traits.values();
  values[index] = specs[index].checked(call.number());
  shaping(call).cast.set_traits(self.id, Declarer::fill<agents::Traits>(values));
}

void write_health(Call& call) {
  const agents::Actor actor(changing(call), self_of(call).id);
  const double health = call.number();
  if (health <= 0 && actor.self.health > 0) call.charge(cost_of_adding);
  actor.set_health(health);
}

void write_tree(Call& call) {
  Play& play = shaping(call);
  const std::string_view name = call.skips() ? "" : call.text();
  if (!name.empty()) play.c.forest->index_of(name);
  own_role(call).tree = name;
  play.minds_are_stale = true;
}

void read_state(Call& call) { call.give(play_of(call).state_of(self_of(call))); }

void write_state(Call& call) {
  changing(call);
  own_role(call).state = call.skips() ? "" : read_words(call);
}

void write_tagged(Call& call) {
  changing(call);
  self_of(call).tagged_for = call.number_within(0, 1e9);
}

void read_route(Call& call) {
  const agents::Route& route = own_body(call).route;
  call.charge(std::ssize(route.points()));
  call.give_list();
  for (const Vec2 point : route.ahead()) {
    call.give(point);
    call.add_to_list();
  }
}

void read_link(Call& call) {
  const agents::Walker& body = own_body(call);
  if (!body.is_on_link()) return call.give_nil();
  call.give(body.crossing.link.kind_name());
}

void write_barred_links(Call& call) {
  shaping(call).cast.traffic.bar_links(self_of(call).id, call.skips() ? "" : read_words(call));
}

void test_existence(Call& call) {
  const agents::Character* self = play_of(call).find(call.self());
  call.give(self != nullptr && is_known(call, self->id) && !play_of(call).c.state.role_of(*self).is_leaving);
}

}  // namespace

Members agent_fields() {
  using agents::Traits;
  using script::of_agent;
  return {
      {of_agent, "id", "integer",
       "A number that identifies the agent for its whole life. Use it as a key in tables.",
       [](Call& call) { call.give(call.self()); }},
      {of_agent, "name", "string", "The agent's unique name.",
       [](Call& call) { call.give(self_of(call).name); }},
      {of_agent, "exists", "boolean",
       "False once the agent has been removed. In a hand-in, it is also false while the team does not sense "
       "the agent. While it is false, only id can be read.",
       test_existence},
      {of_agent, "memory", "table",
       "A table for the agent's own data, which lasts from tick to tick as world.memory does.",
       [](Call& call) { call.give_memory(call.self()); },
       [](Call& call) { call.replace_memory(call.self()); }},
      {of_agent, "x", "number", "The agent's x position, in cells.",
       [](Call& call) { call.give(own_body(call).position.x); }},
      {of_agent, "y", "number", "The agent's y position, in cells. Y grows downward.",
       [](Call& call) { call.give(own_body(call).position.y); }},
      {of_agent, "vx", "number", "The agent's velocity along x, in cells a second.",
       [](Call& call) { call.give(own_body(call).velocity.x); }},
      {of_agent, "vy", "number", "The agent's velocity along y, in cells a second.",
       [](Call& call) { call.give(own_body(call).velocity.y); }},
      {of_agent, "position", "Point", "A copy of the agent's position, as a vector.",
       [](Call& call) { call.give(own_body(call).position); }},
      {of_agent, "velocity", "vector", "A copy of the agent's velocity, as a vector.",
       [](Call& call) { call.give(own_body(call).velocity); }},
      {of_agent, "facing", "Point", "The direction that the agent faces, as a vector of length 1.",
       [](Call& call) { call.give(self_of(call).facing); }},
      {of_agent, "route", "Point[]", "The waypoints that the agent still has to pass.", read_route},
      {of_agent, "link", "string?", "The kind of link that the agent is crossing, such as ladder, or nil.",
       read_link},
      {of_agent, "barred_links", "string",
       R"(The kinds of link that the agent may not use, such as "ladder, drop". Writable in the playground.)",
       [](Call& call) { call.give(own_body(call).barred_links); }, write_barred_links},
      {of_agent, "home", "Point", "The point where the agent was placed.",
       [](Call& call) { call.give(self_of(call).home); }},
      {of_agent, "team", "integer", "The agent's team, from 0 to 7. Writable in the playground.",
       read_trait<&Traits::team>, [](Call& call) { write_trait(call, "team"); }},
      {of_agent, "radius", "number", "The radius of the agent's body, in cells. Writable in the playground.",
       read_trait<&Traits::radius>, [](Call& call) { write_trait(call, "radius"); }},
      {of_agent, "speed", "number", "The agent's top speed, in cells a second. Writable in the playground.",
       read_trait<&Traits::speed>, [](Call& call) { write_trait(call, "speed"); }},
      {of_agent, "sight", "number", "How far the agent sees, in cells. Writable in the playground.",
       read_trait<&Traits::sight>, [](Call& call) { write_trait(call, "sight"); }},
      {of_agent, "fov", "number",
       "The full width of the vision cone, in degrees. Writable in the playground.", read_trait<&Traits::fov>,
       [](Call& call) { write_trait(call, "fov"); }},
      {of_agent, "notice", "number",
       "The seconds that an enemy must be in sight before the agent notices it. Writable in the playground.",
       read_trait<&Traits::notice>, [](Call& call) { write_trait(call, "notice"); }},
      {of_agent, "hearing", "number", "How far the agent hears, in cells. Writable in the playground.",
       read_trait<&Traits::hearing>, [](Call& call) { write_trait(call, "hearing"); }},
      {of_agent, "health", "number",
       "The agent's health. It can be set, up to full_health. At 0 the agent dies.",
       [](Call& call) { call.give(self_of(call).health); }, write_health},
      {of_agent, "full_health", "number", "The agent's maximum health.", read_trait<&Traits::health>},
      {of_agent, "tagged_for", "number", "The seconds until the agent's tag wears off. Writable.",
       [](Call& call) { call.give(self_of(call).tagged_for); }, write_tagged},
      {of_agent, "is_controlled", "boolean", "Whether a person or a learner has taken the agent over.",
       [](Call& call) { call.give(play_of(call).c.state.control_of(call.self()) != nullptr); }},
      {of_agent, "tree", "string",
       "The name of the agent's tree. Writable in the playground, where the new tree starts in the next "
       "tick.",
       [](Call& call) { call.give(play_of(call).tree_of(self_of(call))); }, write_tree},
      {of_agent, "state", "string",
       "A word for what the agent is doing, as shown in a trace. A text that you write here stays until you "
       "write nil.",
       read_state, write_state}};
}

}  // namespace sandpit::runtime::lua
