#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/agents/travel_time.hpp"
#include "sandpit/core/runtime/detail/lua/members.hpp"

namespace sandpit::runtime::lua {
namespace {

using agents::Actor;

Actor looker_of(const Call& call) { return {play_of(call), self_of(call).id}; }
Actor doer_of(const Call& call) { return {changing(call), self_of(call).id}; }

void list_neighbours(Call& call) {
  const Vec2 here = looker_of(call).position();
  give_agents(call, play_of(call).agents_near(here, call.number_within(0, Map::max_side)), call.self());
}

void estimate_travel(Call& call) {
  Play& play = play_of(call);
  const Vec2 goal = read_place(call);
  agents::Router& router = play.scratch.traffic.router;
  router.set_map(play.walkable());
  const agents::TravelTime time =
      agents::travel_time(play.cast.body_of(self_of(call)), goal, play.cast.traffic.walkers(), router);
  call.charge(cost_of_adding + cost_of_a_node * time.effort);
  time.seconds ? call.give(*time.seconds) : call.give_nil();
}

void list_seen(Call& call) {
  const Actor actor = looker_of(call);
  std::vector<std::pair<double, int>> seen;
  for (const agents::Sighting& one : actor.self.memory.sightings()) {
    if (one.is_agent_in_sight() && actor.stage.find(one.id) != nullptr)
      seen.emplace_back(distance(one.position, actor.position()), one.id);
  }
  std::ranges::sort(seen);
  give_agents(call, seen);
}

void test_sight(Call& call) {
  constexpr int cost = 100;
  call.charge(cost);
  const agents::Vision vision = play_of(call).vision_of(self_of(call));
  if (call.next_kind() != Call::Kind::agent) return call.give(vision.sees(read_place(call)));
  const int id = call.agent();
  // An error would tell a hand-in that one has gone, though it has not seen that.
  if (play_of(call).parties().caller != script::the_rules && play_of(call).find(id) == nullptr)
    return call.give(false);
  const agents::Walker& other = play_of(call).cast.body_of(character_of(call, id));
  call.give(vision.sees_body(other.position, other.radius));
}

void recall_sighting(Call& call) {
  const agents::Sighting* seen = self_of(call).memory.recall(call.agent());
  if (seen == nullptr) return call.give_nil();
  call.give(seen->position);
  call.give(seen->seconds_ago);
}

void give_place_and_age(Call& call, const agents::HeardNoise* noise) {
  if (noise == nullptr) return call.give_nil();
  call.give(noise->position);
  call.give(noise->seconds_ago);
}

void forget_things(Call& call) {
  agents::Memory& memory = doer_of(call).self.memory;
  if (call.skips()) {
    memory = {};
  } else {
    memory.forget(call.agent());
  }
}

void go_to_place(Call& call) {
  constexpr double within = 0.5;
  constexpr double tolerance = 0.25;
  constexpr int cost = 50;
  const Actor actor = doer_of(call);
  call.charge(cost);
  const bool is_after_agent = call.next_kind() == Call::Kind::agent;
  const Vec2 goal = read_place(call);
  const double pace = call.skips() ? 1 : call.number_within(0.01, 1);
  const double away = distance(actor.position(), goal);
  const agents::Errand errand =
      actor.keep_going(goal, tolerance, pace, is_after_agent ? tolerance + 0.1 * away : 0);
  call.give(away <= within ? "success" : errand == agents::Errand::under_way ? "running" : "failure");
}

template <bool ignores_others>
void steer_agent(Call& call) {
  const Actor actor = doer_of(call);
  actor.keep_steering(call.point(), ignores_others);
}

void put_agent(Call& call) {
  Play& play = shaping(call);
  call.charge(cost_of_adding);
  play.cast.traffic.put(self_of(call).id, play.c.map.bounds().grown(-0.5).clamp(read_place(call)));
  play.forget_positions();
}

void pick_up_item(Call& call) {
  const Actor actor = doer_of(call);
  std::vector<agents::Item>& items = actor.stage.cast.scenery.items;
  call.charge(cost_of_adding + std::ssize(items));
  const std::string_view label = call.skips() ? "" : call.text();
  for (agents::Item& item : items) {
    if (item.answers_to(label) && actor.take(item)) return call.give(item.name);
  }
  call.give_nil();
}

void recall_signal(Call& call) {
  const agents::Signal* signal = agents::named(self_of(call).signals, call.text());
  if (signal == nullptr) return call.give_nil();
  call.give(signal->place);
  call.give(signal->seconds_ago);
}

/// A hand-in shares only its team's keys.
std::string key_named(const Call& call, std::string name) {
  constexpr int cost = 40;
  call.charge(cost);
  Play& play = play_of(call);
  const int hand_in = play.parties().owner;
  const bool is_of_team = name.starts_with(bt::team_prefix);
  if (hand_in != script::the_rules && name.starts_with('$') && !is_of_team)
    throw InputError(cat("a hand-in may share only keys that begin with ", bt::team_prefix));
  const int team = self_of(call).traits.team;
  if (is_of_team && play.has_player(team))
    name.replace(0, bt::team_prefix.size(), sim::team_prefix_of_player(team));
  return bt::key_for_team(name, team);
}

/// Null if it has no tree.
const bt::Keys* keys_of(const Call& call, const std::string& name) {
  const Play& play = play_of(call);
  if (name.starts_with('$')) return &play.c.forest->shared_keys;
  const bt::Mind* mind = play.c.state.minds.find(self_of(call).id);
  return mind != nullptr ? &play.c.forest->trees[mind->tree].keys : nullptr;
}

void read_key(Call& call) {
  Play& play = play_of(call);
  const std::string name = key_named(call, std::string(call.text()));
  const bt::Keys* keys = keys_of(call, name);
  if (keys == nullptr || agents::named(*keys, name) == nullptr) {
    const Value* starting = play.c.state.role_of(self_of(call)).keys.find(name);
    if (starting != nullptr) return give_datum(call, bt::datum_from(*starting));
    // The rules cannot know which keys a hand-in's tree has.
    if (keys == nullptr || play.fence_of(call.self()) != script::the_rules) return call.give_nil();
  }
  const bt::Blackboard& board =
      name.starts_with('$') ? play.c.state.minds.shared : play.c.state.minds.find(call.self())->board;
  give_datum(call, board[index_of_key(*keys, name)].value);
}

/// No hand-in can make the rules fail, whatever keys it has or lacks. One that it lacks is kept for `get`.
void tell_hand_in(Call& call, int team, const std::string& name) {
  Play& play = play_of(call);
  const Value value = call.value();
  const bt::Datum datum = bt::datum_from(value);
  const bt::Keys* keys = keys_of(call, name);
  if (keys == nullptr || agents::named(*keys, name) == nullptr)
    return play.c.state.role_of(self_of(call)).keys.set(name, value);
  try {
    play.c.state.minds.set_key(play.tree_context(), call.self(), name, datum);
  } catch (const InputError& error) {
    play.forfeit(team, cat("its tree cannot take what the rules tell it: ", error.what()));
  }
}

void write_key(Call& call) {
  Play& play = changing(call);
  const std::string name = key_named(call, read_words(call));
  const bool is_by_rules = play.parties().owner == script::the_rules;
  if (const int team = play.fence_of(self_of(call).id); is_by_rules && team != script::the_rules)
    return tell_hand_in(call, team, name);
  if (play.c.state.minds.find(call.self()) == nullptr)
    throw InputError(is_by_rules
                         ? "that agent has no tree yet; give world.spawn its keys, or use agent.memory"
                         : "keys are for trees, and that agent has none; use agent.memory or world.memory");
  index_of_key(*keys_of(call, name), name);
  play.c.state.minds.set_key(play.tree_context(), call.self(), name, bt::datum_from(call.value()));
}

}  // namespace

Members agent_functions() {
  using script::of_agent;
  return {
      {of_agent, "distance", "fun(place: Place): number",
       "Returns the straight distance from the agent's centre to a place, in cells, ignoring walls.",
       [](Call& call) {
         const Vec2 place = read_place(call);
         call.give(distance(looker_of(call).position(), place));
       }},
      {of_agent, "time_to", "fun(place: Place): number?",
       "Estimates the seconds that the agent needs to reach a place, including queues at doors. Returns nil "
       "if there is no route.",
       estimate_travel},
      {of_agent, "neighbours", "fun(range: number, team?: integer): agent[]",
       "Returns the other agents within range, nearest first, whether the agent sees them or not.",
       list_neighbours},
      {of_agent, "seen", "fun(team?: integer): agent[]",
       "Returns the enemies that the agent sees and has noticed, nearest first.", list_seen},
      {of_agent, "can_see", "fun(place: Place): boolean",
       "Returns whether a place, or any part of another agent, is in the vision cone with nothing in the "
       "way.",
       test_sight},
      {of_agent, "last_seen", "fun(enemy: agent): Point?, number?",
       "Returns where the agent last saw that enemy, and how many seconds ago, or nil.", recall_sighting},
      {of_agent, "heard", "fun(): Point?, number?",
       "Returns the position of the last noise that the agent remembers, and its age in seconds, or nil.",
       [](Call& call) { give_place_and_age(call, self_of(call).memory.last_noise()); }},
      {of_agent, "was_hit", "fun(): Point?, number?",
       "Returns where the last hit on the agent came from, and how many seconds ago, or nil.",
       [](Call& call) { give_place_and_age(call, self_of(call).memory.last_blow()); }},
      {of_agent, "signalled", "fun(signal: string): Point?, number?",
       "Returns the place that a team mate last sent with that signal, and how many seconds ago, or nil.",
       recall_signal},
      {of_agent, "forget", "fun(enemy?: agent)",
       "Makes the agent forget one enemy. Without an argument, it forgets everything that it has seen and "
       "heard.",
       forget_things},
      {of_agent, "go_to", "fun(place: Place, pace?: number): Status",
       "Sends the agent along a route to a place, until it gets another order. Returns success within half a "
       "cell of the place, failure if there is no route, and running otherwise.",
       go_to_place},
      {of_agent, "steer", "fun(vx: number, vy: number)",
       "Moves the agent at this velocity, in cells a second, until it gets another order. It keeps to its "
       "top speed, and avoids walls and other agents.",
       steer_agent<false>},
      {of_agent, "move", "fun(vx: number, vy: number)",
       "Like steer, but the agent does not avoid other agents, and can bump into them. Walls still stop it.",
       steer_agent<true>},
      {of_agent, "stop", "fun()",
       "Cancels the agent's order to move. Halting one of its Lua leaves does the same.",
       [](Call& call) { doer_of(call).steer({}); }},
      {of_agent, "face", "fun(place: Place)", "Turns the agent toward a place, for this tick.",
       [](Call& call) {
         const Vec2 place = read_place(call);
         doer_of(call).face(place);
       }},
      {of_agent, "put", "fun(place: Place)",
       "Teleports the agent to a place, or to the nearest spot where it fits. Only in the playground.",
       put_agent},
      {of_agent, "remove", "fun()", "Removes the agent once this tick's scripts have run.",
       [](Call& call) { changing(call).c.state.role_of(self_of(call)).is_leaving = true; }},
      {of_agent, "pick_up", "fun(item?: string): string?",
       "Picks up an item in reach, chosen by name or kind. Returns the item's name, or nil.", pick_up_item},
      {of_agent, "get", "fun(key: string): any",
       "Reads a blackboard key that the agent's tree uses or declares. A key such as \"$team.plan\" is "
       "shared by its team.",
       read_key},
      {of_agent, "set", "fun(key: string, value: any)",
       "Writes a key of the agent's blackboard. Writing nil unsets the key.", write_key}};
}

}  // namespace sandpit::runtime::lua
