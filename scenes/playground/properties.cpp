#include "sandpit/core/base/hash.hpp"
#include "sandpit/core/edit/rename.hpp"
#include "sandpit/core/runtime/placing.hpp"
#include "scenes/playground/playground.hpp"

// A thing's properties are its name, those of the command that places it, and an agent's starting keys.
namespace sandpit::scenes::playground {
namespace {

void add_properties(sim::Properties& all, const ParamSpecs& specs, const ParamValues& values) {
  all.specs.insert(all.specs.end(), specs.begin(), specs.end());
  all.values.insert(all.values.end(), values.begin(), values.end());
}

template <class Command>
ParamSpecs field_of(std::string_view name) {
  return {*find_named("field", name, Declarer::specs_of<Command>())};
}

template <class Enum>
Value choice_value(Enum choice) {
  return enum_names(choice)[static_cast<int>(choice)];
}

agents::Colour colour_from(const Value& value) {
  return static_cast<agents::Colour>(index_of_name("colour", value.as_text(), enum_names(agents::Colour{})));
}

std::string stance_property(int other_team) { return cat("toward_team_", other_team); }

/// One for each other team that has any agents.
void add_stances(sim::Properties& all, const agents::Cast& cast, int team) {
  for (int other = 0; other < agents::team_count; ++other) {
    const auto is_of_it = [other](const agents::Character& one) { return one.traits.team == other; };
    if (other == team || std::ranges::none_of(cast.characters(), is_of_it)) continue;
    ParamSpec spec = field_of<SetStance>("stance").front();
    spec.name = stance_property(other);
    spec.group = cat("All of team ", team);
    spec.default_value = choice_value(agents::Stance::hostile);
    add_properties(all, {spec}, {choice_value(cast.stance(team, other))});
  }
}

void add_agents_properties(sim::Properties& all, const ConstContext& c, const agents::Character& character) {
  const Role& role = c.state.role_of(character);
  ParamValues values = character.traits.values();
  values.insert(values.begin(), role.tree);
  values.insert(values.end(),
                {role.is_player, choice_value(role.appearance.colour), choice_value(role.appearance.look),
                 c.state.cast.body_of(character).barred_links});
  add_properties(all, Declarer::specs_of<Casting>(), values);
  add_stances(all, c.state.cast, character.traits.team);
  const bt::Mind* mind = c.state.minds.find(character.id);
  if (mind == nullptr) return;
  for (const bt::KeySpec& key : c.forest->trees[mind->tree].keys) {
    if (c.forest->trees[mind->tree].is_sense(key)) continue;
    const Value* own = role.keys.find(key.name);
    all.specs.push_back(
        {.name = cat("{", key.name, "}"),
         .help =
             "The starting value of this blackboard key for this agent. It overrides the tree's own value.",
         .type = ParamType::any,
         .group = "Starting keys",
         .picks = {"place", "point", "route", "zone", "agent", "item", "door"}});
    all.values.push_back(own != nullptr ? *own : Value());
  }
}

/// From this tick on. Locks and starting keys follow. The editor renames at every tick instead, by rewriting
/// the document.
void rename_thing(Play& play, const std::string& name, const std::string& new_name) {
  check_new_name(play.c.state, new_name);
  const auto follow = [&](std::string& held) {
    if (held == name) held = new_name;
  };
  agents::Scenery& scenery = play.cast.scenery;
  for (agents::Character& character : play.cast.characters()) follow(character.name);
  for (agents::Mark& mark : scenery.marks) follow(mark.name);
  for (agents::Item& item : scenery.items) follow(item.name);
  for (agents::Door& door : scenery.doors) {
    follow(door.name);
    follow(door.key);
  }
  play.c.state.taken_names.clear();
  play.refresh();
  for (std::size_t i = 0; i < play.c.state.roles.size(); ++i) {
    bool has_changed = false;
    for (auto& key : play.c.state.roles[i].keys.as_object()) {
      if (key.second != Value(name)) continue;
      key.second = new_name;
      has_changed = true;
    }
    if (has_changed) play.renew_mind(play.cast.characters()[i].id);
  }
}

/// Its random choices become those of an agent that is placed under that name.
void set_first_name(Play& play, agents::Character& character, const std::string& name) {
  Role& role = play.c.state.role_of(character);
  role.first_name = name;
  play.c.state.taken_names.clear();
  const std::uint64_t name_hash = hash_bytes(name.data(), name.size());
  const std::uint64_t seed = hash_combine(play.c.seed, name_hash);
  if (role.seed == seed) return;  // It was, and may have made some of them already.
  role.seed = seed;
  character.random = Random(hash_combine(name_hash, play.c.seed));
}

void set_starting_key(Play& play, const agents::Character& character, const std::string& key,
                      const Value& value) {
  Value& keys = play.c.state.role_of(character).keys;
  const bt::Datum datum = bt::datum_from(value);
  const bt::Mind* mind = play.c.state.minds.find(character.id);
  const bt::KeySpec* spec =
      mind != nullptr ? agents::named(play.c.forest->trees[mind->tree].keys, key) : nullptr;
  if (spec != nullptr)
    play.c.state.minds.set_key(play.tree_context(), character.id, key,
                               value.is_null() ? spec->initial : datum);
  if (value.is_null()) {
    keys.erase(key);
  } else {
    keys.set(key, value);
  }
}

/// `values` are those after the name.
void take_properties(Play& play, const std::string& name, const ParamValues& values) {
  agents::Scenery& scenery = play.cast.scenery;
  if (agents::Mark* mark = agents::named(scenery.marks, name)) {
    if (mark->kind == agents::Mark::Kind::route) mark->loops = values.front().as_bool();
    if (mark->kind == agents::Mark::Kind::zone) mark->colour = colour_from(values.front());
  } else if (agents::Item* item = agents::named(scenery.items, name)) {
    item->kind = values.front().as_text();
    item->colour = colour_from(values.back());
  } else if (agents::Door* door = agents::named(scenery.doors, name)) {
    const auto settings = Declarer::fill<DoorSettings>(values);
    door->state = settings.state;
    door->key = settings.key;
    door->shuts_after = settings.shuts_after;
  } else {
    const auto casting = Declarer::fill<Casting>(values);
    const agents::Character& character = *play.find(name);
    Role& role = play.c.state.role_of(character);
    role.tree = casting.tree;
    role.is_player = casting.is_player;
    role.appearance = casting.appearance;
    play.cast.set_traits(character.id, casting.traits);
    play.cast.traffic.bar_links(character.id, casting.barred_links);
    play.minds_are_stale = true;
  }
}

void set_property(Play& play, const std::string& name, const sim::SetProperty& command) {
  check_exists(play.c.state, name);
  const std::optional<std::string> key = bt::key_in(command.property);
  if (const agents::Character* character = key ? play.find(name) : nullptr)
    return set_starting_key(play, *character, *key, command.value);
  if (agents::Character* character = command.property == sim::first_name_property ? play.find(name) : nullptr)
    return set_first_name(play, *character, command.value.as_text());
  for (int other = 0; other < agents::team_count; ++other) {
    const agents::Character* character =
        command.property == stance_property(other) ? play.find(name) : nullptr;
    if (character == nullptr) continue;
    const std::size_t stance = index_of_name("stance", command.value.as_text(), enum_names(agents::Stance{}));
    return play.cast.set_stance(character->traits.team, other, static_cast<agents::Stance>(stance));
  }
  sim::Properties all = Scene::properties(ConstContext::of(play.c), name);
  const std::size_t index = find_named("property", command.property, all.specs) - all.specs.data();
  const Value value = all.specs[index].checked(command.value);
  if (value == all.values[index]) return;
  if (index == 0) return rename_thing(play, name, value.as_text());
  all.values[index] = value;
  take_properties(play, name, {all.values.begin() + 1, all.values.end()});
}

}  // namespace

sim::Properties Scene::properties(ConstContext c, std::string_view thing) {
  if (!c.state.has_thing(thing)) return {};
  sim::Properties all{{{.name = "name",
                        .help = "The name, which no other thing may have.",
                        .type = ParamType::text,
                        .default_value = thing}},
                      {thing}};
  const agents::Scenery& scenery = c.state.cast.scenery;
  if (const agents::Mark* mark = agents::named(scenery.marks, thing)) {
    if (mark->kind == agents::Mark::Kind::route)
      add_properties(all, field_of<PlaceRoute>("loops"), {mark->loops});
    if (mark->kind == agents::Mark::Kind::zone)
      add_properties(all, field_of<PlaceZone>("colour"), {choice_value(mark->colour)});
  } else if (const agents::Item* item = agents::named(scenery.items, thing)) {
    add_properties(all, field_of<PlaceItem>("kind"), {item->kind});
    add_properties(all, field_of<PlaceItem>("colour"), {choice_value(item->colour)});
  } else if (const agents::Door* door = agents::named(scenery.doors, thing)) {
    add_properties(all, Declarer::specs_of<DoorSettings>(),
                   {choice_value(door->state), door->key, door->shuts_after});
  } else {
    add_agents_properties(all, c, *c.state.character_named(thing));
  }
  return all;
}

void Scene::apply(Context c, const sim::SetProperty& command) {
  const Names names = at_place("name", [&command] { return sim::names_from(command.things); });
  edit_whole(c, [&](Play& play) {
    for (const std::string& name : names) set_property(play, name, command);
  });
}

}  // namespace sandpit::scenes::playground
