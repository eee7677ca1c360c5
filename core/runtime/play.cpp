#include "sandpit/core/runtime/play.hpp"

#include "sandpit/core/agents/leaves.hpp"
#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/runtime/detail/lua/members.hpp"
#include "sandpit/core/runtime/detail/lua/rules.hpp"
#include "sandpit/core/runtime/dialect.hpp"

namespace sandpit::runtime {
namespace {

agents::StageSettings settings_of(const Params& params, agents::TrafficSettings traffic, Bounds open_floor,
                                  sim::Tick tick) {
  traffic.search_effort = params.route_effort;
  traffic.routing = params.routing;
  return {traffic, params.memory_span, params.footstep_range, open_floor, params.hours_at(tick)};
}

/// -1 if there is none.
int tree_named(const bt::Forest& forest, std::string_view name) {
  const auto found = std::ranges::find(forest.names, name);
  return found == forest.names.end() ? -1 : static_cast<int>(found - forest.names.begin());
}

}  // namespace

Play::Play(Context context, const script::Dialect& dialect, agents::TrafficSettings traffic,
           Bounds open_floor, bool changes)
    : Stage(context.state.cast, context.map, context.scratch.stage,
            settings_of(context.params, traffic, open_floor, context.tick)),
      Session(dialect, context.scripting, context.scratch.program, context.tick),
      c(context),
      is_sandbox(&dialect == &playground_dialect()),
      may_change_(changes) {}

Play::Play(Context context) : Play(context, playground_dialect(), {}, {}, true) {}

Play::Play(ConstContext context) : Play(as_changing(context), playground_dialect(), {}, {}, false) {}

void Play::begin_tick() {
  c.state.departed.clear();
  if (c.scripting.scripts) {
    for (const agents::Character& character : cast.characters())
      earlier_activities_.push_back(character.activity);
  }
  sense();
  begin_hand_ins_tick();
  lua::run_starts(*this);
  if (minds_are_stale) match_minds();
}

void Play::run_starts() {
  begin_tick();
  finish();
}

void Play::run_rules() { lua::run_rules(*this); }

void Play::end_tick() {
  if (minds_are_stale) match_minds();
  limit_orders();
  move();
  for (const agents::Trouble& trouble : troubles) {
    if (trouble.wanted) c.note_missing({trouble.wanted->kind, trouble.wanted->name});
    if (!trouble.text.empty()) report(cat(quote(name_of(trouble.agent)), ": ", trouble.text));
  }
  finish();
}

void Play::with_host(const std::function<void(void*)>& use) {
  use(tree_context().host);
  c.scratch.late_fault.reset();
  try {
    finish();
  } catch (const ScriptError& error) {
    c.scratch.late_fault = error.fault;
  }
}

void Play::react(sim::Change change) {
  if (change.kind == sim::Change::Kind::map) {
    for (agents::NamedLayer& layer : cast.scenery.layers) layer.values.conform(c.map);
  }
  if (change.kind != sim::Change::Kind::code) return;
  const std::optional<Fault> late_fault = std::exchange(c.scratch.late_fault, {});
  c.state.troubles.clear();
  for (Team& team : c.state.teams) team.forfeit.clear();  // An edit is meant to mend it.
  match_minds();
  for (const bt::Mind& mind : c.state.minds.minds()) {
    Role& role = c.state.role_of(*find(mind.agent));
    fill_unset_keys(c.state.minds, tree_context(), mind, role.keys);
    role.reason.follow_edit(c.forest->trees[mind.tree], mind);
  }
  finish();
  // The error of a script that has just been edited is past.
  if (late_fault && change.name.empty()) throw ScriptError(*late_fault);
}

int Play::add_agent(std::string name, Vec2 at, const Casting& casting, const Value& keys, int id) {
  Role role{casting.tree, keys.is_null() ? Value::Object() : keys, casting.is_player,
            hash_combine(c.seed, hash_bytes(name.data(), name.size())), casting.appearance};
  at_place("keys", [&role] {
    for (const auto& key : role.keys.as_object()) at_place(key.first, [&key] { bt::datum_from(key.second); });
  });
  if (id == nobody) id = cast.traffic.next_id();
  cast.insert(id, std::move(name), at, casting.traits, c.seed);
  cast.traffic.bar_links(id, casting.barred_links);
  c.state.roles.insert(c.state.roles.begin() + static_cast<std::ptrdiff_t>(*cast.index_of(id)),
                       std::move(role));
  refresh();
  forget_positions();
  minds_are_stale = true;
  return id;
}

void Play::renew_mind(int id) {
  const int tree = tree_named(*c.forest, tree_of(*find(id)));
  c.state.minds.assign(tree_context(), id, tree);
  const agents::Character& character = *find(id);  // An exit may have added others.
  Role& role = c.state.role_of(character);
  role.reason = {};
  if (tree < 0) return;
  for (const auto& [key, value] : role.keys.as_object()) {
    try {
      c.state.minds.set_key(tree_context(), id, bt::key_for_team(key, character.traits.team),
                            bt::datum_from(value));
    } catch (const InputError& error) {
      if (fence_of(character) != script::the_rules)
        continue;  // A hand-in need not use all that it is offered.
      report(cat(quote(character.name), " has a starting value that its tree cannot take: ", error.what()));
    }
  }
}

void Play::match_minds() {
  minds_are_stale = false;
  const std::size_t count = c.state.roles.size();  // Those that an exit adds wait for the next call.
  for (std::size_t i = 0; i < count; ++i) {
    const int id = cast.characters()[i].id;
    const bt::Mind* mind = c.state.minds.find(id);
    if (tree_named(*c.forest, tree_of(cast.characters()[i])) != (mind != nullptr ? mind->tree : -1))
      renew_mind(id);
  }
}

void Play::reap() {
  for (auto i = std::ssize(c.state.roles) - 1; i >= 0; --i) {
    if (cast.characters()[i].health <= 0 || c.state.roles[i].is_leaving) remove(i);
  }
}

void Play::remove(std::ptrdiff_t index) {
  const int id = cast.characters()[index].id;
  c.state.minds.assign(tree_context(), id, -1);
  c.state.departed.emplace_back(id, cast.characters()[index].name);
  cast.remove(id);
  c.state.taken_names.clear();
  c.state.roles.erase(c.state.roles.begin() + index);
  if (c.state.control.agent == id) c.state.control = {};
  std::erase_if(c.state.pilots, [id](const Pilot& one) { return one.control.agent == id; });
  refresh();
  forget_positions();
  note_removal(id, index);
}

void Play::report(const std::string& problem) {
  constexpr std::size_t most_reported = 1000;  // A script can make up names without end.
  Names& reported = c.state.troubles;
  if (reported.size() == most_reported || std::ranges::count(reported, problem) > 0) return;
  reported.push_back(problem);
  print("Warning: " + problem);
}

std::vector<std::pair<double, int>> Play::agents_near(Vec2 point, double range) {
  constexpr double usual_range = 3;
  const agents::Walkers& walkers = cast.traffic.walkers();
  if (walkers.empty()) return {};
  if (!nearby_) {
    std::vector<agents::Body> bodies;
    bodies.reserve(walkers.size());
    for (const agents::Walker& walker : walkers) bodies.push_back({.position = walker.position, .radius = 0});
    nearby_.emplace().sort(bodies, usual_range);
  }
  std::vector<std::pair<double, int>> found;
  nearby_->for_each_within(point, range, [&](int index) {
    const double away = distance(walkers[index].position, point);
    if (away <= range && !c.state.roles[index].is_leaving) found.emplace_back(away, walkers[index].id);
  });
  std::ranges::sort(found);
  return found;
}

std::string_view Play::state_of(const agents::Character& character) const {
  const auto index = static_cast<std::size_t>(&character - cast.characters().data());
  const bool is_unsettled = leaf != nullptr && index < earlier_activities_.size();
  return c.state.state_of(character, is_unsettled ? earlier_activities_[index] : character.activity);
}

Vec2 Play::read_place(script::Call& call) { return lua::place_from(call); }

const script::Data* Play::memory_of(int agent) const {
  static const script::Data blank;
  const bool is_fenced = parties().owner != script::the_rules;
  if (agent == script::the_world) {
    const Team* team = is_fenced ? c.state.team_numbered(parties().owner) : nullptr;
    return team != nullptr ? &team->memory : is_fenced ? &blank : &c.state.memory;
  }
  const std::optional<std::size_t> index = cast.index_of(agent);
  if (!index) return nullptr;
  return is_fenced ? &c.state.roles[*index].hand_in_memory : &c.state.roles[*index].memory;
}

void Play::keep_memory(int agent, std::string_view encoded) {
  constexpr std::size_t most_bytes = std::size_t{128} << 20;
  const int team = parties().owner;
  if (team != script::the_rules) kept_for(team);
  auto& memory = const_cast<script::Data&>(*memory_of(agent));
  std::optional<std::size_t>& total = memory_bytes_[team - script::the_rules];
  if (!total) {
    total = memory_of(script::the_world)->bytes().size();
    for (const agents::Character& character : cast.characters()) {
      const Role& role = c.state.role_of(character);
      if (team == script::the_rules) *total += role.memory.bytes().size();
      if (team == character.traits.team) *total += role.hand_in_memory.bytes().size();
    }
  }
  *total += encoded.size() - memory.bytes().size();
  if (*total > most_bytes)
    throw InputError(cat("all the memories together are past the limit of ", most_bytes >> 20, " MiB"));
  memory.assign(encoded);
}

Random* Play::random_of(int agent) {
  if (!may_change_) return nullptr;
  agents::Character* character = find(agent);
  if (character != nullptr) return &character->random;
  return parties().caller != script::the_rules ? &kept_for(parties().caller).random : &c.state.random;
}

std::string Play::name_of(int agent) const {
  const std::optional<std::size_t> index = cast.index_of(agent);
  return index ? cast.characters()[*index].name : cat(agent);
}

std::shared_ptr<bt::Library> general_library() {
  auto library = std::make_shared<bt::Library>(bt::Library::standard());
  agents::add_leaves(*library);
  return library;
}

void fill_unset_keys(bt::Population& minds, const bt::Population::Context& context, const bt::Mind& mind,
                     const Value& given) {
  const bt::Keys& keys = context.forest.trees[mind.tree].keys;
  for (const auto& [name, value] : given.as_object()) {
    const bt::KeySpec* key = agents::named(keys, name);
    if (key == nullptr || mind.board[key - keys.data()].changed != 0) continue;
    const bt::Datum datum = bt::datum_from(value);
    if (key->type == bt::DatumType::any || key->type == bt::type_of(datum))
      minds.set_key(context, mind.agent, name, datum);
  }
}

bool awaits_start(const State& state, const sim::Scripts* scripts) {
  const auto is_waiting = [&state](const std::string& script) {
    return std::ranges::find(state.started, script) == state.started.end();
  };
  return scripts != nullptr && !state.is_over &&
         std::ranges::any_of(scripts->info.scripting.starting, is_waiting);
}

void validate(const State& state, const Map& map) {
  const auto is_cast = [&state](int id) { return state.cast.index_of(id).has_value(); };
  sim::require(state.roles.size() == state.cast.characters().size(), "each agent has a role");
  sim::require(std::ranges::all_of(state.minds.minds(), is_cast, &bt::Mind::agent),
               "each mind is an agent's");
  sim::require(state.control.agent == nobody || is_cast(state.control.agent),
               "the agent that is taken over exists");
  for (const Pilot& pilot : state.pilots)
    sim::require(is_cast(pilot.control.agent), "each learner is an agent");
  for (const Team& team : state.teams)
    sim::require(team.number >= 0 && team.number < agents::team_count && sim::are_counts(team.debt),
                 "each team is in range");
  sim::require(sim::are_counts(state.born), "the counts are in range");
  for (const agents::NamedLayer& layer : state.cast.scenery.layers)
    sim::require(layer.values.fits(map), "each layer fits the map");
}

Names names_of_kind(const State& state, std::string_view kind) {
  const agents::Scenery& scenery = state.cast.scenery;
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
  for (const agents::Character& character : state.cast.characters()) offer("agent", character.name);
  return names;
}

}  // namespace sandpit::runtime
