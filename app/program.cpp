#include "app/program.hpp"

#include "app/cli/command.hpp"
#include "scenes/scenes.hpp"

namespace sandpit {

int run_program(int argc, char** argv, const std::vector<const sim::SceneType*>& own_scenes) {
  sim::Catalog catalog = scenes::catalog();
  catalog.scenes.insert(catalog.scenes.end(), own_scenes.begin(), own_scenes.end());
  return app::cli::main(argc, argv, catalog);
}

}  // namespace sandpit
