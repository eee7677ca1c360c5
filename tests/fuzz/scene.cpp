#include "sandpit/core/files/detail/scene_layout.hpp"
#include "sandpit/core/files/scene_file.hpp"
#include "sandpit/core/io/json.hpp"
#include "scenes/scenes.hpp"
#include "tests/fuzz/fuzz.hpp"

/// Scene files. A state's checksum is forged here, so that whatever the migrations and `validate` let through
/// must be safe to run and to draw.
void sandpit::fuzz::try_input(const std::string& bytes) {
  static const sim::Catalog catalog = scenes::catalog();
  Value file = io::parse_json(bytes);
  if (file.find("state") != nullptr) {
    if (file.at("version") == Value(1))
      file.set("version", 2);  // The same layout, with a checksum for its hash.
    file.set("checksum", hex_text(sim::detail::checksum_of_save(file)));
  }
  Warnings warnings;
  const sim::Document document = sim::read_scene(std::move(file), catalog, warnings);
  if (!document.saved.world) return;
  const std::unique_ptr<sim::World> world = document.saved.world->clone();
  sim::Scratch scratch;
  for (int tick = 0; tick < 3; ++tick) world->step(scratch);
  const sim::View view{.points_per_cell = 2, .cursor = Vec2{1, 1}, .selection = sim::Selection{{2, 2}, 0}};
  world->draw(view, scratch);
  world->inspect(view, scratch);
  world->metrics(scratch);
}
