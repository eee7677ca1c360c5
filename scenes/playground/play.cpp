#include "scenes/playground/play.hpp"

#include "sandpit/core/base/hash.hpp"
#include "scenes/playground/detail/lua/dialect.hpp"
#include "scenes/playground/detail/lua/members.hpp"

namespace sandpit::scenes::playground {
namespace {

agents::StageSettings settings_of(const Params& params) {
  return {{sim::ticks_per_second, params.route_effort, params.routing},
          params.memory_span,
          params.footstep_range};
}

Scene::Context as_changing(Scene::ConstContext c) {
  return {
      c.params,   const_cast<State&>(c.state), c.scratch, const_cast<Map&>(c.map), c.tick, c.seed, c.forest,
      c.scripting};
}

/// -1 if there is none.
int tree_named(const bt::Forest& forest, std::string_view name) {
  const auto found = std::ranges::find(forest.names, name);
  return found == forest.names.end() ? -1 : static_cast<int>(found - forest.names.begin());
}

}  // namespace

Play::Play(Scene::Context context)
    : Stage(context.state.cast, context.map, context.scratch.stage, settings_of(context.params)),
      Session(lua::dialect(), context.scripting, context.scratch.program, context.tick),
      c(context) {}

Play::Play(Scene::ConstContext context) : Play(as_changing(context)) { may_change_ = false; }

int Play::add_agent(std::string name, Vec2 at, const Casting& casting, const Value& keys) {
  Role role{casting.tree, keys.is_null() ? Value::Object() : keys, casting.is_player,
            hash_combine(c.seed, hash_bytes(name.data(), name.size()))};
  at_place("keys", [&role] {
    for (const auto& key : role.keys.as_object()) at_place(key.first, [&key] { bt::datum_from(key.second); });
  });
  const int id = cast.add(std::move(name), at, casting.traits, c.seed);
  c.state.roles.push_back(std::move(role));
  refresh();
  forget_positions();
  minds_are_stale = true;
  return id;
}

void Play::renew_mind(int id) {
  const int tree = tree_named(*c.forest, c.state.role_of(*find(id)).tree);
  c.state.minds.assign(tree_stage(), id, tree);
  const agents::Character& character = *find(id);  // An exit may have added others.
  Role& role = c.state.role_of(character);
  role.doing = -1;
  role.reason.clear();
  if (tree < 0) return;
  for (const auto& [key, value] : role.keys.as_object()) {
    try {
      c.state.minds.set_key(tree_stage(), id, key, bt::datum_from(value));
    } catch (const InputError& error) {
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
    if (tree_named(*c.forest, c.state.roles[i].tree) != (mind != nullptr ? mind->tree : -1)) renew_mind(id);
  }
}

void Play::reap() {
  for (auto i = std::ssize(c.state.roles) - 1; i >= 0; --i) {
    if (cast.characters()[i].health > 0 && !c.state.roles[i].is_leaving) continue;
    const int id = cast.characters()[i].id;
    c.state.minds.assign(tree_stage(), id, -1);
    cast.remove(id);
    c.state.taken_names.clear();
    c.state.roles.erase(c.state.roles.begin() + i);
    if (c.state.control.agent == id) c.state.control = {};
    std::erase_if(c.state.pilots, [id](const Pilot& pilot) { return pilot.control.agent == id; });
    refresh();
    forget_positions();
  }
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

Vec2 Play::read_place(script::Call& call) { return lua::place_from(call); }

const script::Data* Play::memory_of(int agent) const {
  if (agent == script::the_world) return &c.state.memory;
  const std::optional<std::size_t> index = cast.index_of(agent);
  return index ? &c.state.roles[*index].memory : nullptr;
}

void Play::keep_memory(int agent, std::string_view encoded) {
  constexpr std::size_t most_bytes = std::size_t{128} << 20;
  auto& memory = const_cast<script::Data&>(*memory_of(agent));
  if (!memory_bytes_) {
    memory_bytes_ = c.state.memory.bytes().size();
    for (const Role& role : c.state.roles) *memory_bytes_ += role.memory.bytes().size();
  }
  *memory_bytes_ += encoded.size() - memory.bytes().size();
  if (*memory_bytes_ > most_bytes)
    throw InputError(cat("all the memories together are past the limit of ", most_bytes >> 20, " MiB"));
  memory.assign(encoded);
}

Random* Play::random_of(int agent) {
  if (!may_change_) return nullptr;
  agents::Character* character = find(agent);
  return character != nullptr ? &character->random : &c.state.random;
}

std::string Play::name_of(int agent) const {
  const std::optional<std::size_t> index = cast.index_of(agent);
  return index ? cast.characters()[*index].name : cat(agent);
}

}  // namespace sandpit::scenes::playground
