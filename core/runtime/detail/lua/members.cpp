#include "sandpit/core/runtime/detail/lua/members.hpp"

#include "sandpit/core/runtime/placing.hpp"

namespace sandpit::runtime::lua {

Play& shaping(const Call& call) {
  if (!play_of(call).is_sandbox)
    throw InputError("in this scene its rules decide that; a script can do it in the playground");
  return changing(call);
}

agents::Character& character_of(const Call& call, int id) {
  agents::Character* character = play_of(call).find(id);
  if (character == nullptr) throw InputError("that agent is gone; test its field exists first");
  return *character;
}

std::optional<TeamKnowledge> knowledge_of(const Call& call) {
  Play& play = play_of(call);
  const int team = play.parties().caller;
  if (team == script::the_rules) return std::nullopt;
  call.charge(2 * std::ssize(play.cast.characters()));
  return TeamKnowledge(play, team);
}

bool is_known(const Call& call, int agent) {
  Play& play = play_of(call);
  const int team = play.parties().owner;
  if (team == script::the_rules) return true;
  const agents::Character* character = play.find(agent);
  return character != nullptr && (character->traits.team == team || knowledge_of(call)->senses(agent));
}

agents::Item as_known(const Call& call, const agents::Item& item) {
  return play_of(call).parties().owner == script::the_rules ? item : knowledge_of(call)->account_of(item);
}

namespace {

Vec2 place_of_agent(const Call& call, int agent) {
  Play& play = play_of(call);
  const agents::Character* character = play.find(agent);
  const int team = play.parties().caller;
  if (team == script::the_rules || (character != nullptr && character->traits.team == team))
    return play.cast.body_of(character_of(call, agent)).position;
  const std::optional<Vec2> known = knowledge_of(call)->place_of(agent);
  if (!known) throw InputError("your team does not know where that agent is");
  return *known;
}

}  // namespace

Vec2 place_from(Call& call) {
  Play& play = play_of(call);
  if (call.next_kind() == Call::Kind::agent) return place_of_agent(call, call.agent());
  if (call.next_kind() != Call::Kind::text) return call.point();
  const std::string_view name = call.text();
  const agents::Scenery& scenery = play.cast.scenery;
  call.charge(std::ssize(scenery.marks) + std::ssize(scenery.items));
  if (const agents::Mark* mark = agents::named(scenery.marks, name))
    return mark->kind == agents::Mark::Kind::zone ? mark->area().centre() : mark->points.front();
  if (const agents::Door* door = agents::named(scenery.doors, name)) return door->bounds().centre();
  if (const agents::Item* item = agents::named(scenery.items, name)) {
    const std::optional<TeamKnowledge> knowledge = knowledge_of(call);
    return knowledge ? knowledge->account_of(*item).position : item->position;
  }
  if (play.has_place(name) && !play.cast.characters().empty()) {
    // A place such as "partner" depends on who asks. A rule that speaks for nobody asks as the oldest agent.
    const agents::Character* asker = play.find(call.self());
    if (asker == nullptr) asker = play.find(call.running_for());
    const auto found = play.find_place(name, asker != nullptr ? *asker : play.cast.characters().front());
    if (!found) throw InputError(cat("there is no ", name, " just now"));
    return found->at;
  }
  const agents::Character* named = play.find(name);
  if (play.parties().caller != script::the_rules &&
      (named == nullptr || !knowledge_of(call)->place_of(named->id)))
    throw InputError(cat("your team knows of nothing called ", quote(name)));
  if (named == nullptr) check_exists(play.c.state, name);
  return place_of_agent(call, named->id);
}

void give_agents(Call& call, const std::vector<std::pair<double, int>>& found, int except) {
  constexpr int cost_of_one = 12;
  const int team = call.skips() ? -1 : static_cast<int>(call.number_within(0, agents::team_count - 1));
  call.charge(cost_of_one * std::ssize(found));
  call.give_list();
  for (const auto& [away, id] : found) {
    if (id == except || (team >= 0 && character_of(call, id).traits.team != team) || !is_known(call, id))
      continue;
    call.give_agent(id);
    call.add_to_list();
  }
}

Value point_value(Vec2 point) { return Value::Object{{"x", point.x}, {"y", point.y}}; }

std::size_t index_of_key(const bt::Keys& keys, std::string_view name) {
  if (const bt::KeySpec* key = agents::named(keys, name)) return key - keys.data();
  throw InputError(cat(unknown_name("key", name, names_of(keys)),
                       " (a key exists once a tree uses or declares it; for a script's own data, use "
                       "agent.memory or world.memory)"));
}

}  // namespace sandpit::runtime::lua
