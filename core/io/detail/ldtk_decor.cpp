#include <filesystem>
#include <ranges>

#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/ldtk.hpp"
#include "sandpit/core/io/detail/wall_words.hpp"
#include "sandpit/core/io/named_files.hpp"

namespace sandpit::io::ldtk {
namespace {

/// One that its designer can stretch is an area. Without the project, one that is large.
bool is_an_area(const LevelView& level, const Value& entity, Vec2 size) {
  constexpr double large = 2;
  const Value* definition =
      definition_of(level.definitions, "entities", "identifier", entity.find("__identifier"));
  if (definition == nullptr) return std::min(size.x, size.y) >= large;
  const auto stretches = [definition](const char* key) {
    return definition->find(key) != nullptr && definition->at(key) == Value(true);
  };
  return stretches("resizableX") || stretches("resizableY");
}

Vec2 size_of_entity(const LevelView& level, const Value& layer, const Value& entity) {
  const double layer_grid = figure_in(layer, "__gridSize", level.grid);
  return Vec2{figure_in(entity, "width", layer_grid), figure_in(entity, "height", layer_grid)} / level.grid;
}

void add_entity(const LevelView& level, const Value& layer, const Value& entity, detail::MarkList& marks) {
  if (is_link(entity)) return;
  const Bounds box = bounds_of(level, layer, entity);
  const Value::Array& fields = items_in(entity, "fieldInstances");
  std::string name = name_in(entity, "__identifier");
  for (const Value& field : fields) {
    if (lower_case(name_in(field, "__identifier")) == "name" && !name_in(field, "__value").empty())
      name = name_in(field, "__value");
  }
  marks.add(is_an_area(level, entity, size_of_entity(level, layer, entity)) ? LevelMark::Kind::zone
                                                                            : LevelMark::Kind::point,
            name, {{box.min, box.max}});
  const auto place_of = [&](const Value& point) { return place_of_point(level, layer, point); };
  for (const Value& field : fields) {
    const std::string type = name_in(field, "__type");
    const std::string label = cat(name, " ", name_in(field, "__identifier"));
    if (type == "Point" && field.at("__value").is_object())
      marks.add(LevelMark::Kind::point, label, {{place_of(field.at("__value"))}});
    if (type != "Array<Point>" || items_in(field, "__value").empty()) continue;
    // LDtk draws such a path from its entity.
    detail::Outline route{{box.centre()}};
    for (const Value& point : items_in(field, "__value")) {
      if (point.is_object()) route.points.push_back(place_of(point));
    }
    marks.add(LevelMark::Kind::route, label, route);
  }
}

void paste_layer(const LevelView& level, const Value& layer, detail::Collage& collage) {
  const std::string image = name_in(layer, "__tilesetRelPath");
  if (image.empty() || (layer.find("visible") != nullptr && layer.at("visible") == Value(false))) return;
  const Value* tileset = definition_of(level.definitions, "tilesets", "uid", layer.find("__tilesetDefUid"));
  const double layer_grid = figure_in(layer, "__gridSize", level.grid);
  const double side =
      std::clamp<double>(tileset != nullptr ? figure_in(*tileset, "tileGridSize", layer_grid) : layer_grid, 1,
                         Art::longest_side);
  const std::string file = path_named_in(level.project_file, image);
  for (const char* key : {"autoLayerTiles", "gridTiles"}) {
    for (const Value& tile : items_in(layer, key)) {
      const Cell source = cell_at(pair_from(tile.at("src")));
      const Vec2 corner = (pair_from(tile.at("px")) + offset_of(layer)) / level.grid;
      const auto flips = static_cast<int>(figure_in(tile, "f"));
      collage.paste(
          {.file = file,
           .pixels = {source, source + cell_at({side, side})},
           .place = {corner, corner + Vec2{side, side} / level.grid},
           .flips_x = (flips & 1) != 0,
           .flips_y = (flips & 2) != 0,
           .opacity = std::clamp(figure_in(layer, "__opacity", 1) * figure_in(tile, "a", 1), 0.0, 1.0)});
    }
  }
}

}  // namespace

Bounds bounds_of(const LevelView& level, const Value& layer, const Value& entity) {
  const Vec2 size = size_of_entity(level, layer, entity);
  const Vec2 pivot = entity.find("__pivot") != nullptr ? pair_from(entity.at("__pivot")) : Vec2();
  const Vec2 corner =
      (pair_from(entity.at("px")) + offset_of(layer)) / level.grid - Vec2{pivot.x * size.x, pivot.y * size.y};
  return {corner, corner + size};
}

Vec2 place_of_point(const LevelView& level, const Value& layer, const Value& point) {
  const Vec2 middle{figure_in(point, "cx") + 0.5, figure_in(point, "cy") + 0.5};
  return (middle * figure_in(layer, "__gridSize", level.grid) + offset_of(layer)) / level.grid;
}

std::vector<detail::SpawnPoint> spawn_points_of(const LevelView& level) {
  std::vector<detail::SpawnPoint> points;
  for (const Value& layer : level.layers) {
    for (const Value& entity : items_in(layer, "entityInstances")) {
      const std::string name = name_in(entity, "__identifier");
      if (detail::names_spawn_point(name)) points.push_back({name, bounds_of(level, layer, entity)});
    }
  }
  return points;
}

Decor decor_of(const LevelView& level, bool wants_art, Warnings& warnings) {
  detail::MarkList marks(level.size);
  detail::Collage collage(level.size, static_cast<int>(level.grid));
  for (const Value& layer : std::views::reverse(level.layers)) {
    at_place("layer " + quote(name_in(layer, "__identifier")), [&] {
      for (const Value& entity : items_in(layer, "entityInstances")) add_entity(level, layer, entity, marks);
      if (wants_art && !level.project_file.empty()) paste_layer(level, layer, collage);
    });
  }
  return {marks.finish(warnings), collage.finish(warnings)};
}

}  // namespace sandpit::io::ldtk
