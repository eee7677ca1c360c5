#pragma once

#include "sandpit/core/runtime/account.hpp"
#include "sandpit/core/runtime/play.hpp"

namespace sandpit::runtime {

/// The rules of the playground: any map, with the user's own agents, trees and scripts on it. The scene of
/// that name adds drawing and editing. See docs/playground.md.
struct Playground : Rules {
  static void create(Context c);
  static void react(Context c, sim::Change change) { Play(c).react(change); }
  static void step(Context c);
  static void with_host(Context c, const std::function<void(void*)>& use) { Play(c).with_host(use); }
  static bool awaits_start(ConstContext c) { return runtime::awaits_start(c.state, c.scripting.scripts); }
  static void run_starts(Context c) { Play(c).run_starts(); }
  static std::vector<sim::Forfeit> forfeits(const State& state);
  static void validate(ConstContext c) { runtime::validate(c.state, c.map); }
  static std::vector<double> metrics(ConstContext c);
  static Names names_of_kind(ConstContext c, std::string_view kind) {
    return runtime::names_of_kind(c.state, kind);
  }
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static std::vector<sim::Incident> incidents(ConstContext c, int agent) {
    return incidents_of(c.state, agent);
  }

  // placing.cpp
  static void apply(Context c, const Spawn& command);
  static void apply(Context c, const SpawnGroup& command);
  static void apply(Context c, const PlacePoint& command);
  static void apply(Context c, const PlaceRoute& command);
  static void apply(Context c, const AddWaypoint& command);
  static void apply(Context c, const PlaceZone& command);
  static void apply(Context c, const PlacePolygonZone& command);
  static void apply(Context c, const PlaceDoor& command);
  static void apply(Context c, const PlaceItem& command);
  static void apply(Context c, const SetStance& command) {
    c.state.cast.set_stance(command.team, command.other, command.stance);
  }

  // control.cpp
  static void apply(Context c, const TakeOver& command);
  static void apply(Context c, const ClickToPlay& command);
  static void apply(Context c, const SteerAgent& command);
  static void apply(Context c, const Sneak& command);
  static void apply(Context c, const Use& command);
  static void apply(Context c, const Strike& command);

  // learning.cpp
  static std::vector<sim::Learner> learners(ConstContext c);
  static void observe(ConstContext c, int agent, sim::Observation& observation);
  static sim::Feedback feedback(ConstContext c, int agent);
  static void act(Context c, int agent, int action) { Play(c).act(agent, action); }
};

/// Without the reward, which a script defines.
sim::LearningSpec learning_spec();

}  // namespace sandpit::runtime
