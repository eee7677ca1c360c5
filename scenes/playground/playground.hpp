#pragma once

#include "sandpit/core/agents/stage.hpp"
#include "sandpit/core/path/cost.hpp"
#include "sandpit/core/sim/scene.hpp"
#include "scenes/playground/commands.hpp"
#include "scenes/playground/state.hpp"
#include "scenes/scripting/program.hpp"

/// Any map, with the user's own agents, trees and scripts on it. See docs/playground.md.
namespace sandpit::scenes::playground {

struct Params {
  double memory_span = agents::StageSettings().seconds_to_forget;
  double footstep_range = agents::StageSettings().footsteps;
  int route_effort = static_cast<int>(agents::TrafficSettings().search_effort);
  agents::Routing routing = agents::Routing::grid;

  void declare(Declarer& param);
};

struct Scratch {
  agents::StageScratch stage;
  std::shared_ptr<scripting::Program> program;
  /// From every cell to the goal that a script last asked about.
  struct {
    Map map;
    Cell goal;
    std::vector<path::Cost> costs;
  } walks;
  /// Of a leaf's exit during an edit, which has to be finished before it can fail.
  std::optional<Fault> late_fault;
};

struct Scene {
  using Params = playground::Params;
  using State = playground::State;
  using Scratch = playground::Scratch;
  using Command = std::variant<Spawn, SpawnGroup, PlacePoint, PlaceRoute, AddWaypoint, PlaceZone, PlaceDoor,
                               PlaceItem, sim::MoveThings, sim::CopyThings, sim::DeleteThings,
                               sim::SetProperty, TakeOver, ClickToPlay, SteerAgent, Sneak, Use, Strike>;
  using Context = sim::Context<Scene>;
  using ConstContext = sim::ConstContext<Scene>;

  static sim::SceneInfo describe();
  static void create(Context c);
  static void react(Context c, sim::Change change);
  static void step(Context c);
  static void with_host(Context c, const std::function<void(void*)>& use);
  static void validate(ConstContext c);
  static std::vector<double> metrics(ConstContext c);
  static Names names_of_kind(ConstContext c, std::string_view kind);
  static void agents(ConstContext c, const sim::AgentVisitor& visit);
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

  // placing.cpp
  static void apply(Context c, const Spawn& command);
  static void apply(Context c, const SpawnGroup& command);
  static void apply(Context c, const PlacePoint& command);
  static void apply(Context c, const PlaceRoute& command);
  static void apply(Context c, const AddWaypoint& command);
  static void apply(Context c, const PlaceZone& command);
  static void apply(Context c, const PlaceDoor& command);
  static void apply(Context c, const PlaceItem& command);

  // editing.cpp
  static std::vector<sim::Thing> things(ConstContext c);
  static void apply(Context c, const sim::MoveThings& command);
  static void apply(Context c, const sim::CopyThings& command);
  static void apply(Context c, const sim::DeleteThings& command);

  // properties.cpp
  static sim::Properties properties(ConstContext c, std::string_view thing);
  static void apply(Context c, const sim::SetProperty& command);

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
  static void act(Context c, int agent, int action);
};

}  // namespace sandpit::scenes::playground
