#include "sandpit/core/runtime/old_states.hpp"

#include <map>

#include "sandpit/core/sim/upgrade.hpp"

// The texts are states as these upgrades first wrote them, and must not follow later changes to the structs.
namespace sandpit::runtime {
namespace {

using sim::add_members;
using sim::member_of;

constexpr const char* empty_cast = R"({"cast": {"characters": [], "noises": [], "deeds": [],
  "traffic": {"walkers": [], "queue": {"waiting": "", "debt": 0, "fields": []}, "next_id": 0,
              "has_unplaced": true, "tick": 0, "map_hash": "0000000000000000"},
  "scenery": {"marks": [], "doors": [], "items": [], "layers": [], "next_item_id": 0}}})";

constexpr const char* usual_traits =
    R"({"speed": 3, "sight": 10, "fov": 110, "notice": 0.3, "hearing": 10, "health": 100, "facing": 0})";

constexpr const char* idle_character = R"({"gaze": [0, 0], "activity": "idle", "health": 100,
  "order": {"kind": "none", "aim": [0, 0], "tolerance": 0, "pace": 1, "is_fresh": false, "lasts": false},
  "memory": {"sightings": [], "noise": []}, "signals": [], "cooldown": 0, "tagged_for": 0, "says_for": 0,
  "stride": 0, "says": "",
  "hunch": {"origin": [0, 0], "belief": {"width": 0, "height": 0, "values": ""}, "heading": [0, 0]}})";

constexpr const char* resting_walker = R"({"speed": 3, "pace": 1, "yields": true, "is_solid": true,
  "is_placed": true, "phase": 0, "is_steered": false, "steering": [0, 0], "errand": "none", "tolerance": 0.01,
  "since": 0, "wants_route": false, "route": {"points": "", "next": 0},
  "headway": {"farthest_point": -1, "nearest": 0, "stalled_ticks": 0, "hindrance": 0},
  "gives_way_to": -1, "gives_way_until": 0, "is_clearing_out": false})";

constexpr const char* new_role =
    R"({"keys": {}, "is_player": false, "first_name": "", "memory": {"bytes": ""},
  "state": "", "is_leaving": false, "doing": -1, "reason": "", "since": 0})";

constexpr const char* rest_of_a_state = R"({"pilots": [], "memory": {"bytes": ""}, "started": [], "born": 0,
  "control": {"agent": -1, "direction": [0, 0], "has_goal": false, "goal": [0, 0], "sneaks": false},
  "random": "0000000000000001", "is_over": false, "ending": "", "troubles": []})";

/// By id, what events have chosen for each agent. That leaves out the traits if a script could change them.
std::map<std::int64_t, Value> placed_agents(const Value& state) {
  std::map<std::int64_t, Value> placed;
  for (const Value& one : state.at("cast").at("characters").as_array()) {
    const Value traits = state.find("scripts") == nullptr ? one.at("traits") : Value();
    placed[one.at("id").as_integer()] = Value::Array{one.at("name"), traits};
  }
  return placed;
}

}  // namespace

void add_cast(Value& state) { add_members(state, empty_cast); }

Value& add_to_cast(Value& state, const OldAgent& agent) {
  Value traits = Value::Object{{"team", agent.team}, {"radius", agent.radius}};
  add_members(traits, usual_traits);
  Value character =
      Value::Object{{"id", agent.id},         {"name", agent.name},     {"traits", traits},
                    {"home", agent.position}, {"facing", agent.facing}, {"random", agent.random}};
  add_members(character, idle_character);
  member_of(member_of(state, "cast"), "characters").push(std::move(character));

  Value walker =
      Value::Object{{"id", agent.id},         {"position", agent.position}, {"velocity", agent.velocity},
                    {"goal", agent.position}, {"radius", agent.radius},     {"side", agent.team}};
  add_members(walker, resting_walker);
  Value& traffic = member_of(member_of(state, "cast"), "traffic");
  traffic.set("next_id", agent.id + 1);
  return member_of(traffic, "walkers").as_array().emplace_back(std::move(walker));
}

void add_roles(Value& state, const Names& trees) {
  Value::Array roles;
  for (const Value& character : state.at("cast").at("characters").as_array()) {
    roles.emplace_back(Value::Object{{"tree", trees.at(roles.size())}, {"seed", character.at("random")}});
    add_members(roles.back(), new_role);
  }
  state.set("roles", std::move(roles));
  add_members(state, rest_of_a_state);
}

void upgrade_playground(Value& state) {
  add_members(state, R"({"pilots": []})");
  for (Value& role : member_of(state, "roles").as_array()) add_members(role, R"({"first_name": ""})");
  for (Value& walker : member_of(member_of(member_of(state, "cast"), "traffic"), "walkers").as_array())
    walker.set("is_solid", true);
}

void keep_reasons_by_branch(Value& state) {
  for (Value& role : member_of(state, "roles").as_array()) {
    const Value leaf = role.at("doing");
    if (leaf.as_integer() >= 0 && !role.text_at("reason").empty()) {
      const Value beginning = Value::Object{
          {"branch", leaf}, {"step", leaf}, {"text", role.at("reason")}, {"time", role.at("since")}};
      role.set("beginnings", Value::Array{beginning});
      role.set("has_run", true);
    }
    role.erase("reason");
    role.erase("since");
  }
}

bool differ_in_what_was_placed(const Value& saved, const Value& replayed) {
  // The minds' own generator is never drawn from, so it still tells the seed.
  if (saved.at("minds").at("random") != replayed.at("minds").at("random")) return true;
  const auto paints = [](const auto& script) {
    return script.second.as_text().find("set_cost") != std::string::npos;
  };
  const bool may_be_painted = std::ranges::any_of(sim::object_in(saved, "scripts").as_object(), paints);
  if (!may_be_painted && saved.at("map") != replayed.at("map")) return true;
  const auto marks_of = [](const Value& state) { return state.at("cast").at("scenery").at("marks"); };
  if (marks_of(saved) != marks_of(replayed)) return true;
  const auto ids_given = [](const Value& state) { return state.at("cast").at("traffic").at("next_id"); };
  const bool has_births = saved.at("born").as_integer() > 0 || replayed.at("born").as_integer() > 0;
  if (has_births) return false;  // The agents then depend on the rules.
  if (ids_given(saved) != ids_given(replayed)) return true;
  const std::map<std::int64_t, Value> others = placed_agents(replayed);
  return std::ranges::any_of(placed_agents(saved), [&others](const auto& agent) {
    return others.contains(agent.first) && others.at(agent.first) != agent.second;
  });
}

}  // namespace sandpit::runtime
