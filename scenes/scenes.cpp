#include "scenes/scenes.hpp"

#include "sandpit/core/record/recording.hpp"
#include "scenes/astar/astar.hpp"
#include "scenes/builtin.hpp"
#include "scenes/fleet/fleet.hpp"
#include "scenes/hide_and_seek/hide_and_seek.hpp"
#include "scenes/mingle/mingle.hpp"
#include "scenes/playground/scene_type.hpp"
#include "scenes/space_monster/space_monster.hpp"
#include "scenes/swarm/swarm.hpp"
#include "scenes/terrain/terrain.hpp"
#include "scenes/tree_lab/tree_lab.hpp"

namespace sandpit::scenes {

sim::Catalog catalog() {
  return {.scenes =
              {
                  &sim::WorldOf<astar::Scene>::type(),
                  &sim::WorldOf<mingle::Scene>::type(),
                  &sim::WorldOf<terrain::Scene>::type(),
                  &sim::WorldOf<hide_and_seek::Scene>::type(),
                  &sim::WorldOf<swarm::Scene>::type(),
                  &sim::WorldOf<space_monster::Scene>::type(),
                  &sim::WorldOf<tree_lab::Scene>::type(),
                  &playground::scene_type(),
                  &sim::WorldOf<fleet::Scene>::type(),
              },
          .maps = builtin_maps(),
          .examples = builtin_examples(),
          .experiments = builtin_experiments(),
          .start_scene = "astar",
          .open_recording = record::open_recording};
}

}  // namespace sandpit::scenes
