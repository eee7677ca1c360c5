#include "scenes/playground/playground.hpp"

#include "scenes/playground/control.hpp"
#include "scenes/playground/detail/lua/rules.hpp"
#include "scenes/playground/thinking.hpp"

namespace sandpit::scenes::playground {
namespace {

void report_troubles(Play& play) {
  for (const agents::Trouble& trouble : play.troubles) {
    if (trouble.wanted) play.c.note_missing({trouble.wanted->kind, trouble.wanted->name});
    if (!trouble.text.empty()) play.report(cat(quote(play.name_of(trouble.agent)), ": ", trouble.text));
  }
}

bool sees_an_enemy(const agents::Character& character) {
  return std::ranges::any_of(character.memory.sightings(), [](const agents::Sighting& one) {
    return one.id >= 0 && one.is_noticed() && one.is_in_sight();
  });
}

/// A key that a tree has only now takes the starting value that its agent was given for it.
void fill_unset_keys(Play& play) {
  State& state = play.c.state;
  for (const bt::Mind& mind : state.minds.minds()) {
    const bt::Keys& keys = play.c.forest->trees[mind.tree].keys;
    for (const auto& [name, value] : state.role_of(*play.find(mind.agent)).keys.as_object()) {
      const bt::KeySpec* key = agents::named(keys, name);
      if (key == nullptr || mind.board[key - keys.data()].changed != 0) continue;
      const bt::Datum datum = bt::datum_from(value);
      if (key->type == bt::DatumType::any || key->type == bt::type_of(datum))
        state.minds.set_key(play.tree_stage(), mind.agent, name, datum);
    }
  }
}

/// An edit gives the nodes of a tree other numbers.
void follow_running_leaves(Play& play) {
  State& state = play.c.state;
  for (const bt::Mind& mind : state.minds.minds()) {
    Role& role = state.role_of(*play.find(mind.agent));
    if (role.doing >= 0 && mind.leaf >= 0) role.doing = mind.leaf;
  }
}

}  // namespace

void Scene::create(Context c) {
  constexpr Cell bare_size{40, 24};
  if (c.map.empty()) c.map = Map(bare_size.x, bare_size.y);
  c.state.minds = {*c.forest, c.seed};
  c.state.random = Random(c.seed);
}

void Scene::with_host(Context c, const std::function<void(void*)>& use) {
  Play play(c);
  use(play.tree_stage().host);
  c.scratch.late_fault.reset();
  try {
    play.finish();
  } catch (const ScriptError& error) {
    c.scratch.late_fault = error.fault;
  }
}

void Scene::react(Context c, sim::Change change) {
  if (change.kind == sim::Change::Kind::map) {
    for (agents::NamedLayer& layer : c.state.cast.scenery.layers) layer.values.conform(c.map);
  }
  if (change.kind != sim::Change::Kind::code) return;
  const std::optional<Fault> late_fault = std::exchange(c.scratch.late_fault, {});
  c.state.troubles.clear();
  Play play(c);
  play.match_minds();
  fill_unset_keys(play);
  follow_running_leaves(play);
  play.finish();
  // The error of a script that has just been edited is past.
  if (late_fault && change.name.empty()) throw ScriptError(*late_fault);
}

void Scene::step(Context c) {
  if (c.state.is_over) return;
  Play play(c);
  if (c.scripting.scripts) {
    for (const agents::Character& character : c.state.cast.characters())
      play.earlier_activities.push_back(character.activity);
  }
  play.sense();
  lua::run_starts(play);
  if (play.minds_are_stale) play.match_minds();
  think(play);
  lua::run_rules(play);
  play.reap();
  if (play.minds_are_stale) play.match_minds();
  obey_all(play);
  play.move();
  report_troubles(play);
  play.finish();
}

void Scene::validate(ConstContext c) {
  const State& state = c.state;
  const auto is_cast = [&state](int id) { return state.cast.index_of(id).has_value(); };
  sim::require(state.roles.size() == state.cast.characters().size(), "each agent has a role");
  sim::require(std::ranges::all_of(state.minds.minds(), is_cast, &bt::Mind::agent),
               "each mind is an agent's");
  sim::require(state.control.agent == nobody || is_cast(state.control.agent),
               "the agent that is taken over exists");
  for (const Pilot& pilot : state.pilots)
    sim::require(is_cast(pilot.control.agent), "each learner is an agent");
  sim::require(sim::are_counts(state.born), "the counts are in range");
  for (const agents::NamedLayer& layer : state.cast.scenery.layers)
    sim::require(layer.values.fits(c.map), "each layer fits the map");
}

std::vector<double> Scene::metrics(ConstContext c) {
  constexpr double walking_pace = 0.1;
  constexpr int stuck_ticks = 2 * sim::ticks_per_second;
  const agents::Cast& cast = c.state.cast;
  const auto count = [](const auto& all, const auto& counts) {
    return static_cast<double>(std::ranges::count_if(all, counts));
  };
  const agents::Walkers& bodies = cast.traffic.walkers();
  std::vector<double> values{
      static_cast<double>(bodies.size()),
      count(bodies,
            [](const agents::Walker& body) { return length(body.velocity) > walking_pace * body.speed; }),
      count(bodies,
            [](const agents::Walker& body) {
              return body.is_moving() && body.headway.stalled_ticks > stuck_ticks;
            }),
      count(cast.characters(), sees_an_enemy),
      static_cast<double>(cast.traffic.routes_awaited()),
      c.state.is_over ? 1.0 : 0.0};
  if (c.scripting.scripts) Play(c).add_metrics(values);
  return values;
}

Names Scene::names_of_kind(ConstContext c, std::string_view kind) {
  const agents::Scenery& scenery = c.state.cast.scenery;
  Names names;
  if (kind == "layer") {
    names = names_of(scenery.layers);
    names.insert(names.end(), agents::Atlas::names.begin(), agents::Atlas::names.end());
    names.emplace_back("influence");
    return names;
  }
  const auto offer = [&](std::string_view own_kind, const std::string& name) {
    if (kind.empty() || kind == own_kind) names.push_back(name);
  };
  // Patrol takes a point for a route of one place.
  for (const agents::Mark& mark : scenery.marks)
    offer(mark.kind == agents::Mark::Kind::zone ? "zone" : "route", mark.name);
  for (const agents::Door& door : scenery.doors) offer("door", door.name);
  for (const agents::Item& item : scenery.items) {
    offer("item", item.name);
    if (kind == "item" && !item.kind.empty()) names.push_back(item.kind);
  }
  for (const agents::Character& character : c.state.cast.characters()) offer("agent", character.name);
  return names;
}

void Scene::agents(ConstContext c, const sim::AgentVisitor& visit) {
  for (const agents::Character& character : c.state.cast.characters()) {
    const agents::Walker& body = c.state.cast.body_of(character);
    visit({character.id, character.name, character.traits.team, body.position, body.velocity,
           c.state.state_of(character)});
  }
}

}  // namespace sandpit::scenes::playground
