#include "sandpit/core/io/detail/tiled_walls.hpp"

#include "sandpit/core/io/tiled.hpp"

namespace sandpit::io::tiled {
namespace {

using detail::WallSign;

/// Such as by a false "collides", which outweighs any name.
bool says_it_is_open(const Properties& properties) { return verdict_of(properties) == false; }

bool has_property(const Source& source, const Properties& properties) {
  if (!source.is_floor) return blocks_by(properties, source.property);
  const auto found = properties.find(source.property);
  return found != properties.end() && found->second;
}

bool looks_at(const Source& source, const Layer& layer) {
  return source.layer != nullptr ? source.layer == &layer : !is_cost_layer(layer);
}

bool takes_tiles(const Source& source) {
  return source.kind != Source::Kind::object_class && source.kind != Source::Kind::blocking_object;
}

}  // namespace

WallSign sign_of(const Layer& layer) {
  if (says_it_is_open(layer.properties)) return WallSign::none;
  const std::string_view groups =
      std::string_view(layer.path).substr(0, layer.path.size() - layer.name.size());
  if (verdict_of(layer.properties) == true || detail::sign_in(groups) == WallSign::collision)
    return WallSign::collision;
  return std::max(detail::sign_in(layer.name), detail::sign_in(layer.class_name));
}

bool is_cost_layer(const Layer& layer) {
  return layer.kind == Layer::Kind::tiles && layer.name == tiled_cost_layer;
}

bool has_blocking_class(const Object& object) {
  return object.form != Object::Form::point && detail::sign_in(object.kind) >= WallSign::wall &&
         !says_it_is_open(object.properties);
}

bool blocks_by(const Properties& properties, const std::string& name) {
  const auto found = properties.find(name);
  return found != properties.end() && found->second == detail::meaning_of_property(name).value_or(true);
}

bool WallBuilder::takes(const Source& source, const Layer& layer, const Object& object) const {
  if (!looks_at(source, layer) || object.form == Object::Form::text) return false;
  const bool says_it_blocks = has_blocking_class(object) || verdict_of(object.properties) == true;
  if (source.kind == Source::Kind::blocking_object) return says_it_blocks;
  if (source.kind == Source::Kind::object_class) return has_blocking_class(object);
  if (source.is_floor && (object.form == Object::Form::point || object.form == Object::Form::line)) {
    const bool is_loop = object.points.size() > 3 && object.points.front() == object.points.back();
    if (!is_loop) return false;
  }
  if (source.kind == Source::Kind::layer)
    return source.is_floor ? !says_it_blocks
                           : object.form != Object::Form::point && !says_it_is_open(object.properties);
  if (source.kind == Source::Kind::property && object.properties.contains(source.property))
    return has_property(source, object.properties);
  return object.form == Object::Form::tile && !says_it_is_open(object.properties) &&
         takes(source, object.tile);
}

bool WallBuilder::takes(const Source& source, std::uint32_t tile) const {
  if (source.kind == Source::Kind::layer) return true;
  if (source.kind == Source::Kind::tile_numbers) return options_.is_wall_tile(tile & without_flips);
  const Tile* own = sheet_.tile(tile);
  if (own == nullptr) return false;
  return source.kind == Source::Kind::property ? has_property(source, own->properties) : !own->shapes.empty();
}

bool WallBuilder::finds_any(const Source& source) const {
  bool has_found = false;
  for (const Layer& layer : sheet_.layers) {
    if (has_found || !looks_at(source, layer)) continue;
    has_found =
        std::ranges::any_of(layer.objects, [&](const Object& one) { return takes(source, layer, one); });
    if (takes_tiles(source))
      sheet_.each_tile(layer,
                       [&](Cell, std::uint32_t tile) { has_found = has_found || takes(source, tile); });
  }
  return has_found;
}

Map WallBuilder::map_of(const Sources& sources) {
  detail::Cells cells(sheet_.size(), std::ranges::any_of(sources, &Source::is_floor) ? wall : ground);
  for (const Source& source : sources) {
    if (source.is_floor) add(source, cells);
  }
  add_costs(cells);
  for (const Source& source : sources) {
    if (!source.is_floor) add(source, cells);
  }
  return cells.map();
}

void WallBuilder::add_costs(detail::Cells& cells) const {
  const auto costs = std::ranges::find_if(sheet_.layers, is_cost_layer);
  if (costs == sheet_.layers.end()) return;
  sheet_.each_tile(*costs, [&, shift = cell_at(sheet_.shift_of(*costs))](Cell cell, std::uint32_t tile) {
    const Tileset* set = sheet_.tileset_of(tile);
    const std::uint32_t number = (tile & without_flips) - (set != nullptr ? set->first - 1 : 0);
    if (!cells.is_wall(cell + shift))
      cells.set(cell + shift, static_cast<Terrain>(std::min<std::uint32_t>(number, dearest_terrain)));
  });
}

void WallBuilder::add(const Source& source, detail::Cells& cells) {
  for (const Layer& layer : sheet_.layers) {
    if (!looks_at(source, layer)) continue;
    for (const Object& object : layer.objects) {
      if (takes(source, layer, object)) add_object(source, layer, object, cells);
    }
    if (takes_tiles(source)) add_tiles(source, layer, cells);
  }
}

std::vector<detail::Outline> WallBuilder::shapes_in(const detail::Outline& frame, std::uint32_t tile) const {
  const Vec2 size = sheet_.size_of_tile(tile);
  std::vector<detail::Outline> outlines;
  for (const Object& shape : sheet_.tile(tile)->shapes) {
    for (Vec2& point : outlines.emplace_back(shape.outline()).points) {
      Vec2 share{point.x / size.x, point.y / size.y};
      if ((tile & flipped_diagonally) != 0) std::swap(share.x, share.y);
      if ((tile & flipped_x) != 0) share.x = 1 - share.x;
      if ((tile & flipped_y) != 0) share.y = 1 - share.y;
      point = frame.points[0] + (frame.points[1] - frame.points[0]) * share.x +
              (frame.points[3] - frame.points[0]) * share.y;
    }
  }
  return outlines;
}

void WallBuilder::add_object(const Source& source, const Layer& layer, const Object& object,
                             detail::Cells& cells) const {
  const detail::Outline outline = sheet_.outline_of(object, layer);
  if (source.is_floor) {
    cells.fill(outline, ground);
  } else if (source.kind == Source::Kind::tile_shapes) {
    for (const detail::Outline& shape : shapes_in(outline, object.tile)) cells.block(shape);
  } else {
    cells.block(outline);
  }
}

WallBuilder::Fit WallBuilder::fit_of(std::uint32_t tile, const Layer& layer) {
  constexpr double one_cell = 1 + 1e-6;
  const auto [known, is_new] = fits_.try_emplace(tile);
  if (!is_new || sheet_.orientation == "isometric") return known->second;
  const detail::Outline frame = sheet_.frame_of_tile({}, tile, layer);
  const Bounds box = frame.bounds();
  // Either of two points will do, so that a shape that ends at the middle counts whichever way it is flipped.
  const auto holds_middle = [middle = box.centre()](const detail::Outline& shape) {
    constexpr Vec2 aside{1e-4, 0.6e-4};
    return shape.holds(middle + aside) || shape.holds(middle - aside);
  };
  known->second = {.is_small = std::max(box.size().x, box.size().y) <= one_cell,
                   .is_solid = std::ranges::any_of(shapes_in(frame, tile), holds_middle)};
  return known->second;
}

void WallBuilder::add_tiles(const Source& source, const Layer& layer, detail::Cells& cells) {
  const Vec2 exact_shift = sheet_.shift_of(layer);
  const Cell shift = cell_at(exact_shift);
  bool is_cut = false;
  bool has_any = false;
  sheet_.each_tile(layer, [&](Cell cell, std::uint32_t tile) {
    if (!takes(source, tile)) return;
    const Fit fit = source.kind == Source::Kind::tile_shapes ? fit_of(tile, layer) : Fit();
    if (fit.is_small && fit.is_solid) {
      has_any = true;
      is_cut = is_cut || !cells.contains(cell + shift);
      cells.set(cell + shift, source.is_floor ? ground : wall);
      return;
    }
    for (const detail::Outline& shape : shapes_in(sheet_.frame_of_tile(cell, tile, layer), tile))
      cells.block(shape);
    if (fit.is_small) cells.clutter(cell + shift);
  });
  if (has_any && centre_of(shift) != exact_shift)
    remarks.insert(cat("the offset of the layer ", quote(layer.path), " is rounded to whole cells"));
  if (is_cut)
    remarks.insert(
        cat("the offset of the layer ", quote(layer.path), " moves some of its walls off the map"));
}

}  // namespace sandpit::io::tiled
