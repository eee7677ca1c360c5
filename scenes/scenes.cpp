#include "scenes/scenes.hpp"

#include "scenes/astar/astar.hpp"
#include "scenes/builtin.hpp"
#include "scenes/mingle/mingle.hpp"

namespace sandpit::scenes {

sim::Catalog catalog() {
  return {.scenes =
              {
                  &sim::WorldOf<astar::Scene>::type(),
                  &sim::WorldOf<mingle::Scene>::type(),
              },
          .maps = builtin_maps(),
          .examples = builtin_examples()};
}

}  // namespace sandpit::scenes
