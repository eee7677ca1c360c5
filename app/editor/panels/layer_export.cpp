#include "app/editor/panels/layer_export.hpp"

#include "app/base/log.hpp"
#include "app/editor/ui/theme.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/grid_csv.hpp"
#include "sandpit/core/io/png.hpp"

namespace sandpit::app::editor {
namespace {

/// Small maps get several pixels for each cell, so that the picture is of use as it is.
std::string png_of(const sim::Field& field, const Map& map, const sim::Palette& palette) {
  const int scale = std::clamp(1024 / std::max(field.width, field.height), 1, 16);
  const Cell size = Cell{field.width, field.height} * scale;
  std::vector<std::uint8_t> pixels;
  pixels.reserve(std::size_t{3} * size.x * size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < field.width; ++x) {
      const Cell cell{x, y / scale};
      const float value = field.values[map.index_of(cell)];
      sim::Rgba color = palette.terrain(map.at(cell));
      if (!std::isnan(value)) {
        const sim::Rgba paint = palette.ramp(
            field.style,
            std::clamp((value - field.style.low) / std::max(field.style.high - field.style.low, 1e-6F), 0.0F,
                       1.0F));
        color = sim::mix(color, paint, paint.a);
      }
      for (int i = 0; i < scale; ++i) {
        for (const float part : {color.r, color.g, color.b})
          pixels.push_back(static_cast<std::uint8_t>(std::lround(part * 255)));
      }
    }
  }
  return io::png_bytes({size, 3, std::move(pixels)});
}

}  // namespace

void export_layer(Editor& editor, const Workspace& work, std::size_t layer) {
  const Names extensions{".csv", ".png"};
  sim::View view{.selection = work.selection, .layers = std::vector<bool>(work.shown.size()), .waits = true};
  view.layers[layer] = true;
  const auto write = [=, world = work.frame->world, &palette = theme().palette()](const std::string& path) {
    const bool as_csv = io::extension_of(path) == ".csv";
    sim::Scratch scratch;
    const sim::Picture picture = world->draw(view, scratch);
    const sim::Field& field = picture.layers[layer].fields.at(0);
    io::write_file(path,
                   as_csv ? io::grid_csv(field.values, field.width) : png_of(field, picture.map, palette));
    log::info("Exported " + path);
    return Mailbox::Letter();
  };
  editor.dialogs.choose_file_to_save(
      {"Export layer", extensions, work.declared().layers[layer].name + ".csv"},
      [&editor, write](const std::string& path) {
        editor.mailbox.in_background("Exporting", [write, path] { return write(path); });
      });
}

}  // namespace sandpit::app::editor
