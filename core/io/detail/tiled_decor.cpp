#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/tiled_walls.hpp"

namespace sandpit::io::tiled {
namespace {

/// Nothing for mere decoration.
std::optional<LevelMark::Kind> mark_kind_of(const Object& object, const Layer& layer) {
  const std::string words = lower_case(cat(object.name, " ", object.kind, " ", layer.name));
  const auto says = [&words](const char* word) { return words.find(word) != std::string::npos; };
  switch (object.form) {
    case Object::Form::text: return std::nullopt;
    case Object::Form::tile:
      return object.name.empty() && object.kind.empty() ? std::nullopt
                                                        : std::optional(LevelMark::Kind::point);
    case Object::Form::point: return LevelMark::Kind::point;
    case Object::Form::line: return LevelMark::Kind::route;
    case Object::Form::polygon:
      return says("route") || says("path") || says("patrol") ? LevelMark::Kind::route : LevelMark::Kind::zone;
    default: return LevelMark::Kind::zone;
  }
}

void paste_tile(const Sheet& sheet, std::uint32_t number, detail::Collage::Piece piece,
                detail::Collage& collage) {
  const Tileset* set = sheet.tileset_of(number);
  const Tile* own = sheet.tile(number);
  piece.file = own != nullptr && !own->image.empty() ? own->image : set != nullptr ? set->image : "";
  // Our own export's tiles show no more than its map does.
  if (piece.file.empty() || set->is_own) return;
  const Image* image = collage.image(piece.file);
  if (image == nullptr) return;
  if (piece.file != set->image) {
    const Bounds whole{{}, centre_of(image->size)};
    if (own->size != Vec2())
      piece.pixels = {cell_at(whole.clamp(own->corner)), cell_at(whole.clamp(own->corner + own->size))};
  } else {
    const Cell size = cell_at(Bounds{{1, 1}, centre_of(image->size)}.clamp(set->tile_size));
    const int columns =
        set->columns > 0
            ? set->columns
            : std::max((image->size.x - 2 * set->margin + set->spacing) / (size.x + set->spacing), 1);
    const auto local = static_cast<int>((number & without_flips) - set->first);
    if (local / columns > image->size.y || local % columns > image->size.x) return;
    const Cell corner{set->margin + local % columns * (size.x + set->spacing),
                      set->margin + local / columns * (size.y + set->spacing)};
    piece.pixels = {corner, corner + size};
  }
  piece.flips_x = (number & flipped_x) != 0;
  piece.flips_y = (number & flipped_y) != 0;
  piece.flips_diagonally = (number & flipped_diagonally) != 0;
  piece.clear_colour = set->clear_colour;
  collage.paste(piece);
}

void paste_layer(const Sheet& sheet, const Layer& layer, detail::Collage& collage) {
  if (const Image* image = layer.image.empty() ? nullptr : collage.image(layer.image)) {
    const Bounds place = sheet.in_cells({{Vec2(), centre_of(image->size)}}, layer).bounds();
    collage.paste({.file = layer.image, .place = place, .opacity = layer.opacity});
  }
  sheet.each_tile(layer, [&](Cell cell, std::uint32_t number) {
    paste_tile(sheet, number,
               {.place = sheet.frame_of_tile(cell, number, layer).bounds(), .opacity = layer.opacity},
               collage);
  });
  for (const Object& object : layer.objects) {
    if (object.form == Object::Form::tile && object.is_visible)
      paste_tile(sheet, object.tile,
                 {.place = sheet.outline_of(object, layer).bounds(), .opacity = layer.opacity}, collage);
  }
}

std::shared_ptr<const Art> art_of(const Sheet& sheet, Warnings& warnings) {
  detail::Collage collage(sheet.size(),
                          static_cast<int>(std::min<double>(sheet.tile_size.x, Art::longest_side)));
  if (sheet.orientation == "isometric" || !collage.has_room()) return nullptr;
  for (const Layer& layer : sheet.layers) {
    // A layer for collisions is usually flat red, which only the designer was meant to see.
    if (layer.is_visible && sign_of(layer) != detail::WallSign::collision) paste_layer(sheet, layer, collage);
  }
  return collage.finish(warnings);
}

}  // namespace

Decor decor_of(const Sheet& sheet, const std::function<bool(const Layer&, const Object&)>& is_wall,
               bool wants_art, Warnings& warnings) {
  detail::MarkList marks(sheet.size());
  for (const Layer& layer : sheet.layers) {
    for (const Object& object : layer.objects) {
      const std::optional<LevelMark::Kind> kind = mark_kind_of(object, layer);
      if (!kind || is_wall(layer, object)) continue;
      detail::Outline outline = sheet.outline_of(object, layer);
      // A line that ends where it began is a loop.
      if (object.form == Object::Form::line && outline.points.size() > 2 &&
          outline.points.front() == outline.points.back()) {
        outline.points.pop_back();
        outline.is_closed = true;
      }
      marks.add(*kind, name_of(object, layer), outline);
    }
  }
  return {marks.finish(warnings), wants_art ? art_of(sheet, warnings) : nullptr};
}

}  // namespace sandpit::io::tiled
