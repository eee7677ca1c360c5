#include "scenes/playground/scene_type.hpp"

#include "scenes/playground/playground.hpp"

namespace sandpit::scenes::playground {

const sim::SceneType& scene_type() { return sim::WorldOf<Scene>::type(); }

runtime::Context context_of(sim::World& world, sim::Scratch& scratch) {
  return static_cast<sim::WorldOf<Scene>&>(world).changing(scratch);
}

}  // namespace sandpit::scenes::playground
