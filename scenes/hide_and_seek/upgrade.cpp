#include "sandpit/core/sim/upgrade.hpp"

#include "sandpit/core/io/json.hpp"
#include "scenes/hide_and_seek/state.hpp"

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

}  // namespace

/// Everything stays where it is, and the seeker keeps what it knows. Both then think afresh.
void give_players_trees(Value& state, const Value& trees) {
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
  state.set("trees", trees);
  for (const char* key : {"hider", "seeker", "sighting_ticks"}) state.erase(key);
}

}  // namespace sandpit::scenes::hide_and_seek
