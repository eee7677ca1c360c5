#include "sandpit/core/io/json.hpp"
#include "sandpit/core/sim/scene_file.hpp"
#include "scenes/scenes.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Scene files. A state's hash is not checked here, as if it had been forged, so that whatever `validate`
/// lets through must be safe to run and to draw.
void sandpit::fuzz::try_input(const std::string& bytes) {
  static const sim::Catalog catalog = scenes::catalog();
  Value file = io::parse_json(bytes);
  const Value state = file.find("state") != nullptr ? file.at("state") : Value();
  if (!state.is_null()) file.erase("state");
  Warnings warnings;
  const sim::Document document = sim::read_scene(file, catalog, warnings);
  if (state.is_null()) return;
  const std::unique_ptr<sim::World> world = document.scene->make(document.setup);
  sim::Scratch scratch;
  world->load(state, document.tick, scratch);
  for (int tick = 0; tick < 3; ++tick) world->step(scratch);
  const sim::View view{.points_per_cell = 2, .cursor = Vec2{1, 1}, .selection = sim::Selection{{2, 2}, 0}};
  world->draw(view, scratch);
  world->inspect(view, scratch);
  world->metrics(scratch);
}
