#include "sandpit/core/sim/upgrade.hpp"

#include "sandpit/core/io/json.hpp"
#include "sandpit/core/runtime/old_states.hpp"
#include "sandpit/core/sim/document.hpp"
#include "scenes/hide_and_seek/hide_and_seek.hpp"

// The texts are version 2 as it was written, and must not follow later changes to the State.
namespace sandpit::scenes::hide_and_seek {
namespace {

constexpr const char* player_of_version_2 = R"({
  "legs": {"route": "", "goal": [0, 0], "arrives": false, "ticks_to_replan": 0, "held": -1, "trail": "",
           "headway": {"goal": [0, 0], "least": 0, "detours": 0, "stuck_ticks": 0, "is_trying": false},
           "wriggle": [0, 0]},
  "job": {"kind": "nothing", "tool": -1, "piece": {"face": [0, 0], "outward": [1, 0], "least_half": 0,
          "most_half": 1.9, "depth": 1, "slide": [0, 0]}},
  "activity": "stand", "tool": -1, "target": [0, 0], "waypoints": "", "memory": {"bytes": ""},
  "sighting_ticks": 0, "is_spotted": false, "braced": 0, "next_plan": 0, "next_escape": 0})";

constexpr const char* news_of_version_2 = R"({
  "minds": {"minds": [], "removed": "", "next_agent": 0, "random": "0000000000000001", "shared": []},
  "works": {"fort": {"kind": "room", "pieces": [], "cells": "", "places": ""}, "is_abandoned": false,
            "mishaps": "", "failures": ""},
  "control": {"body": -1, "direction": [0, 0], "has_goal": false, "goal": [0, 0], "is_crosswise": false,
              "worked": -1},
  "memory": {"bytes": ""}, "idle_ticks": 0})";

Value upgraded_player(const Value& old, int body) {
  Value player = io::parse_json(player_of_version_2);
  player.set("body", body);
  sim::member_of(player, "legs").set("random", old.at("legs").at("random"));
  return player;
}

/// To version 2, from one agent a side and no trees. Everything stays where it is, and the seeker keeps what
/// it knows. Both then think afresh.
void give_players_trees(Value& state) {
  Value hider = upgraded_player(state.at("hider"), 0);
  hider.set("sighting_ticks", state.at("sighting_ticks"));
  hider.set("target", state.at("hider").at("hiding_place"));
  hider.set("is_spotted", state.at("spotted_tick").as_integer() >= 0);
  state.set("players", Value::Array{hider, upgraded_player(state.at("seeker"), 1)});

  Value search = Value::Object{{"rounds", 0}, {"clue", Value::Array{0, 0}}, {"clue_tick", -1}};
  for (const char* key : {"tools", "searched", "suspicion"}) search.set(key, state.at("seeker").at(key));
  state.set("search", std::move(search));

  Value::Array fastenings;
  for (const Value& body : state.at("bodies").as_array()) {
    const bool is_locked = body.at("locked").as_bool() && !body.at("round").as_bool();
    fastenings.emplace_back(Value::Object{
        {"is_locked", is_locked}, {"is_broken", false}, {"prop", -1}, {"is_wedged", false}, {"pried", 0}});
  }
  state.set("fastenings", std::move(fastenings));

  // The agents' kinds meant nothing, and the tools' have kept their numbers.
  Value::Array& kinds = sim::member_of(state, "kinds").as_array();
  if (kinds.size() < 2) throw InputError("kinds: expected one for each body");
  kinds[0] = "hider";
  kinds[1] = "seeker";

  const Value news = io::parse_json(news_of_version_2);
  for (const auto& [key, value] : news.as_object()) state.set(key, value);
  state.set("trees", *sim::Document::of(sim::WorldOf<Scene>::type()).setup.trees);
  for (const char* key : {"hider", "seeker", "sighting_ticks"}) state.erase(key);
}

/// Returns the control as every scene now has it. The rest goes to the agent's player.
Value upgraded_control(const Value& old, Value& players) {
  for (Value& player : players.as_array()) {
    if (player.at("body") != old.at("body")) continue;
    for (const char* key : {"is_crosswise", "worked"}) player.set(key, old.at(key));
  }
  Value control = old;
  sim::rename_member(control, "body", "agent");
  control.set("sneaks", false);
  return control;
}

/// To version 3. Each agent plans its route anew.
void gather_cast(Value& state) {
  runtime::add_cast(state);
  const Value::Array bodies = state.at("bodies").as_array();
  Value players = state.at("players");
  Names trees;
  Value::Array memories;
  std::map<std::string, int> counts;
  std::set<std::int64_t> present;
  for (Value& player : players.as_array()) {
    const auto id = static_cast<int>(player.integer_at("body", 0, std::ssize(bodies) - 1));
    if (id >= std::ssize(state.at("kinds").as_array())) throw InputError("kinds: expected one for each body");
    const std::string side = state.at("kinds").as_array()[id].as_text();
    const int number = ++counts[side];
    sim::add_members(player, R"({"is_crosswise": false, "worked": -1})");
    sim::member_of(player, "legs").set("ticks_to_replan", 0);
    const Value& body = bodies[id];
    if (!body.at("present").as_bool()) continue;
    present.insert(id);
    runtime::add_to_cast(
        state, {id, number > 1 ? cat(side, " ", number) : side, side == "seeker" ? 1 : 0, agent_radius,
                body.at("centre"), body.at("velocity"), body.at("axis"), player.at("legs").at("random")});
    trees.push_back(title_of(side));
    memories.push_back(player.at("memory"));
  }
  const auto is_absent = [&present](const Value& agent) { return !present.contains(agent.as_integer()); };
  std::erase_if(sim::member_of(sim::member_of(state, "minds"), "minds").as_array(),
                [&](const Value& mind) { return is_absent(mind.at("agent")); });
  state.set("control", upgraded_control(state.at("control"), players));
  if (is_absent(state.at("control").at("agent"))) state.erase("control");
  runtime::add_roles(state, trees);
  for (std::size_t i = 0; i < memories.size(); ++i)
    sim::member_of(state, "roles").as_array()[i].set("memory", memories[i]);
  Value::Array& pilots = sim::member_of(state, "pilots").as_array();
  for (Value& pilot : pilots) pilot.set("control", upgraded_control(pilot.at("control"), players));
  std::erase_if(pilots, [&](const Value& pilot) { return is_absent(pilot.at("control").at("agent")); });
  state.set("players", std::move(players));
}

/// To version 5, in which a seeker can be stunned, and a hider lies low after ducking.
void add_stuns(Value& state) {
  for (Value& player : sim::member_of(state, "players").as_array())
    sim::add_members(player, R"({"stunned_ticks": 0, "lies_low_until": 0})");
}

}  // namespace

std::vector<sim::StateUpgrade> upgrades() {
  const auto migrate_file = [](Value& file) { sim::migrate_trees(file, migrate_tree); };
  return {{give_players_trees},
          {.apply = gather_cast, .migrate_file = migrate_file, .changes_runs = true},
          {runtime::keep_reasons_by_branch},
          {.apply = add_stuns, .changes_runs = true}};
}

/// The scene had a GoTo of its own, whose port was called `place`.
void migrate_tree(Value& tree) {
  // With no parameters, the old Search read the key `place`, which ChooseTarget and its kin write. The
  // general one reads `target`, which takes a general leaf or the key's name.
  bool may_find_a_target = false;
  sim::migrate_nodes(tree, [&may_find_a_target](Value& node) {
    const bool names_the_key =
        io::json_line(sim::object_in(node, "params")).find("target") != std::string::npos;
    const std::string& type = node.text_at("type");
    may_find_a_target = may_find_a_target || names_the_key || type == "CanSee" || type == "Remembers";
  });
  sim::migrate_nodes(tree, [may_find_a_target](Value& node) {
    Value params = sim::object_in(node, "params");
    const bool reads_place =
        params.find("place") != nullptr || (params.as_object().empty() && !may_find_a_target);
    if (node.text_at("type") == "Search" && reads_place) node.set("type", "SearchPlace");
    if (node.text_at("type") != "GoTo" || params.find("to") != nullptr) return;
    sim::add_members(params, R"({"place": "{place}"})");
    sim::rename_member(params, "place", "to");
    node.set("params", std::move(params));
  });
}

}  // namespace sandpit::scenes::hide_and_seek
