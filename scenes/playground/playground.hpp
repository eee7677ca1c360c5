#pragma once

#include "sandpit/core/runtime/playground.hpp"

/// The drawing and editing of `runtime::Playground`.
namespace sandpit::scenes::playground {

using namespace runtime;

struct Scene : Playground {
  using Playground::apply;
  using Command =
      std::variant<Spawn, SpawnGroup, PlacePoint, PlaceRoute, AddWaypoint, PlaceZone, PlacePolygonZone,
                   PlaceDoor, PlaceItem, SetStance, sim::MoveThings, sim::CopyThings, sim::DeleteThings,
                   sim::SetProperty, TakeOver, ClickToPlay, SteerAgent, Sneak, Use, Strike>;

  static sim::SceneInfo describe();
  static void draw(ConstContext c, sim::Canvas& canvas);
  static void inspect(ConstContext c, const sim::View& view, sim::Inspection& inspection);

  // editing.cpp
  static std::vector<sim::Thing> things(ConstContext c);
  static void apply(Context c, const sim::MoveThings& command);
  static void apply(Context c, const sim::CopyThings& command);
  static void apply(Context c, const sim::DeleteThings& command);

  // properties.cpp
  static sim::Properties properties(ConstContext c, std::string_view thing);
  static void apply(Context c, const sim::SetProperty& command);
};

}  // namespace sandpit::scenes::playground
