#include "sandpit/core/embed/commands.hpp"

#include "sandpit/core/agents/actor.hpp"
#include "sandpit/core/runtime/placing.hpp"

namespace sandpit::embed {
namespace {

/// Where one agent's keys are, in either kind of world.
struct KeyStore {
  bt::Population& minds;
  bt::Population::Context context;
  const bt::Keys* keys = nullptr;  ///< These two are null for an agent without a tree.
  const bt::Blackboard* board = nullptr;
  Value* spare = nullptr;  ///< Null for the shared keys.
};

KeyStore store_of(GameWorld& game, int agent, std::string_view key) {
  const sim::World& world = game.world();
  KeyStore store{game.has_bodies() ? game.bodies().state.minds : game.brains().state.minds,
                 {*world.forest(), world.tick()}};
  if (key.starts_with('$')) {
    store.keys = &world.forest()->shared_keys;
    store.board = &store.minds.shared;
    return store;
  }
  if (game.has_bodies()) {
    runtime::State& state = game.bodies().state;
    store.spare = &state.roles[index_in(state.cast, agent)].keys;
  } else {
    BrainsScene::State& state = game.brains().state;
    store.spare = &state.brains[state.index_of(agent)].spare_keys;
  }
  if (const bt::Mind* mind = store.minds.find(agent)) {
    store.keys = &world.forest()->trees[mind->tree].keys;
    store.board = &mind->board;
  }
  return store;
}

/// A game may ask whether a name is free before each spawn, so in a crowd no near one is sought.
template <class Agents>
auto agent_named(std::string_view name, const Agents& all) {
  constexpr std::size_t most_compared = 100;
  const auto has_the_name = [name](const auto& agent) { return agent.name == name; };
  if (all.size() > most_compared && std::ranges::none_of(all, has_the_name))
    throw InputError(cat("unknown agent ", quote(name)));
  return find_named("agent", name, all);
}

}  // namespace

std::size_t index_in(const agents::Cast& cast, int agent) {
  const std::optional<std::size_t> index = cast.index_of(agent);
  if (!index) throw InputError(cat("there is no agent ", agent));
  return *index;
}

int find_agent(GameWorld& game, std::string_view name) {
  if (game.has_bodies()) return agent_named(name, game.bodies().state.cast.characters())->id;
  const BrainsScene::State& state = game.brains().state;
  return state.minds.minds()[agent_named(name, state.brains) - state.brains.data()].agent;
}

int spawn(GameWorld& game, const std::string& name, Vec2 at, const runtime::Casting& casting) {
  static const ParamSpecs specs = Declarer::specs_of<agents::Traits>();
  const ParamValues traits = casting.traits.values();
  for (std::size_t i = 0; i < specs.size(); ++i) specs[i].checked(traits[i]);
  if (!casting.tree.empty()) game.world().forest()->index_of(casting.tree);
  game.edit([&](const runtime::Play& play) {
    runtime::Playground::apply(play.c, runtime::Spawn{{name}, at, casting});
  });
  return game.bodies().state.cast.characters().back().id;
}

void remove_agent(GameWorld& game, int agent) {
  if (!game.has_bodies()) return BrainsScene::remove(game.brains(), agent);
  game.edit(
      [agent](runtime::Play& play) { play.remove(static_cast<std::ptrdiff_t>(index_in(play.cast, agent))); });
}

void move_agent(GameWorld& game, int agent, Vec2 position, Vec2 velocity) {
  if (!game.has_bodies()) {
    BrainsScene::State& state = game.brains().state;
    state.brains[state.index_of(agent)].position = position;
    return;
  }
  agents::Cast& cast = game.bodies().state.cast;
  index_in(cast, agent);
  cast.traffic.move_externally(agent, position, velocity);
  game.events.note_external(agent, position);
}

agents::Errand send(GameWorld& game, int agent, Vec2 goal, double pace) {
  constexpr double tolerance = 0.25;
  constexpr double slowest = 0.01;
  if (!(pace >= slowest && pace <= 1)) throw InputError(cat("a pace is from ", slowest, " to 1"));
  runtime::Play play(game.bodies());
  const agents::Actor actor(play, agent);
  // An order is forgotten once it has been carried out, and would otherwise be taken up anew.
  const agents::Walker& body = play.c.state.cast.body_of(actor.self);
  if (body.is_at_rest() && !body.is_steered && distance(body.position, goal) <= tolerance)
    return agents::Errand::arrived;
  const agents::Errand errand = actor.keep_going(goal, tolerance, pace);
  if (runtime::Control* control = play.c.state.control_of(agent);
      control != nullptr && errand != agents::Errand::no_route)
    *control = {.agent = agent, .has_goal = true, .goal = goal, .sneaks = pace <= agents::quiet_pace};
  return errand;
}

void steer(GameWorld& game, int agent, Vec2 velocity) {
  runtime::Play play(game.bodies());
  const agents::Actor actor(play, agent);
  const double speed = actor.self.traits.speed;
  if (runtime::Control* control = play.c.state.control_of(agent)) {
    *control = {.agent = agent, .direction = limited(velocity / speed, 1)};
  } else {
    actor.keep_steering(limited(velocity, speed));
  }
}

void face(GameWorld& game, int agent, Vec2 direction) {
  agents::Cast& cast = game.bodies().state.cast;
  agents::Character& character = cast.characters()[index_in(cast, agent)];
  character.facing = direction;
  character.gaze = direction;
}

void set_key(GameWorld& game, int agent, std::string_view key, const bt::Datum& value) {
  if (key.starts_with('{')) throw InputError(cat("name the key ", quote(key), " without its braces"));
  const KeyStore store = store_of(game, agent, key);
  const bool is_the_trees = store.keys != nullptr && agents::named(*store.keys, key) != nullptr;
  if (is_the_trees || store.spare == nullptr) return store.minds.set_key(store.context, agent, key, value);
  if (key.empty()) throw InputError("a key needs a name");
  if (bt::type_of(value) == bt::DatumType::any) {
    store.spare->erase(key);
  } else {
    store.spare->set(key, bt::datum_value(value));
  }
}

bt::Datum key_of(GameWorld& game, int agent, std::string_view key) {
  const KeyStore store = store_of(game, agent, key);
  if (store.spare == nullptr) find_named("key", key, *store.keys);
  if (const bt::KeySpec* spec = store.keys != nullptr ? agents::named(*store.keys, key) : nullptr)
    return (*store.board)[spec - store.keys->data()].value;
  const Value* kept = store.spare->find(key);
  return kept != nullptr ? bt::datum_from(*kept) : bt::Datum();
}

void set_map(GameWorld& game, const Map& map) {
  const runtime::Context c = game.bodies();
  if (c.map == map) return;
  c.map = map;
  runtime::Playground::react(c, {sim::Change::Kind::map});
}

void set_door(GameWorld& game, std::string_view name, agents::Door::State state) {
  runtime::Play play(game.bodies());
  std::vector<agents::Door>& doors = play.cast.scenery.doors;
  if (!play.set_door(doors[find_named("door", name, doors) - doors.data()], state, nullptr))
    throw InputError(cat("someone stands in the door ", quote(name)));
}

std::string explanation_of(GameWorld& game, int agent) {
  if (game.has_bodies()) index_in(game.bodies().state.cast, agent);
  const sim::View view{.selection = sim::Selection{.agent = agent}, .explains_only = true};
  return game.world().draw(view, game.scratch()).notices.back().text;
}

}  // namespace sandpit::embed
