#include "app/editor/shell/open_options.hpp"

#include "app/editor/ui/widgets.hpp"

namespace sandpit::app::editor {
namespace {

struct OpenOptions {
  io::ReadOptions reading;
  std::string floor_layer;
  std::string wall_tiles;

  void declare(Declarer& field) {
    field(reading.wall_layer,
          {.name = "wall_layer", .help = "The layer of a Tiled or LDtk level that holds its walls."});
    field(floor_layer, {.name = "floor_layer",
                        .help = "The layer of a Tiled or LDtk level that says where one can walk."});
    field(reading.wall_property,
          {.name = "wall_property",
           .help = "The property of Tiled, or the enum tag of LDtk, that makes a tile or an object a wall."});
    field(wall_tiles, {.name = "wall_tiles", .help = "The numbers that are walls, such as 17,20-25."});
    field(reading.wall_value, {.name = "wall_value",
                               .help = "In a grid of digits, which of 0 and 1 is the wall.",
                               .min = 0,
                               .max = 1});
    field(reading.threshold,
          {.name = "threshold", .help = "In a picture, a darker pixel is a wall.", .min = 0, .max = 256});
    field(reading.unknown_is_wall,
          {.name = "unknown_is_wall", .help = "In a ROS map, whether unknown space is wall."});
    field(reading.level,
          {.name = "level", .help = "The level to take from an LDtk project that has several."});
    field(reading.main_tree,
          {.name = "main_tree", .help = "The tree to take from an XML file that has several."});
    field(reading.session,
          {.name = "session",
           .help = "The session to take from a BehaviorTree.CPP database that has several."});
  }
};

/// The options whose fields were changed, as the command line spells them.
Names stated_in(const ParamValues& values) {
  const ParamSpecs specs = Declarer::specs_of<OpenOptions>();
  const ParamValues defaults = defaults_of(specs);
  Names stated;
  for (std::size_t i = 0; i < specs.size(); ++i) {
    std::string option = cat("--", specs[i].name == "unknown_is_wall" ? "unknown" : specs[i].name);
    std::ranges::replace(option, '_', '-');
    if (values[i] != defaults[i]) stated.push_back(option);
  }
  return stated;
}

void browse_with(Editor& editor, const ParamValues& values) {
  OpenOptions chosen = Declarer::fill<OpenOptions>(values);
  chosen.reading.stated = stated_in(values);
  if (!chosen.floor_layer.empty()) chosen.reading.floor_layers = {chosen.floor_layer};
  if (!trim(chosen.wall_tiles).empty())
    chosen.reading.wall_tiles =
        at_place("Wall tiles", [&chosen] { return io::parse_tile_ranges(chosen.wall_tiles); });
  editor.dialogs.choose_file(
      {"Open", openable_extensions()},
      [&editor, reading = chosen.reading](const std::string& path) { editor.opener.open(path, reading); });
}

}  // namespace

void open_with_options(Editor& editor) {
  const ParamSpecs specs = Declarer::specs_of<OpenOptions>();
  editor.dialogs.show("Open with options", [&editor, specs, values = defaults_of(specs)]() mutable {
    ImGui::BeginChild("fields",
                      {px(400), ImGui::GetFrameHeightWithSpacing() * static_cast<float>(specs.size())});
    for (std::size_t i = 0; i < specs.size(); ++i) ui::edit_field(specs[i], values[i]);
    ImGui::EndChild();
    const bool goes_on =
        ui::button("Choose the file…", true) && attempt([&] { browse_with(editor, values); });
    ImGui::SameLine();
    return ui::button("Cancel") || editor.dialogs.escape_pressed() || goes_on;
  });
}

}  // namespace sandpit::app::editor
