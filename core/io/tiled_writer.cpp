#include <pugixml.hpp>

#include "sandpit/core/io/compression.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

constexpr int tile_side = 16;                // Pixels.
constexpr int tile_count = dearest_terrain;  // The first is the wall, and the rest are the costs.
/// Up to this many cells, the tiles are written out, which suits a diff.
constexpr std::size_t most_plain_cells = std::size_t{256} * 256;

struct WrittenLayer {
  const char* name;
  std::vector<Terrain> tiles;

  std::string packed() const {
    std::string bytes(4 * tiles.size(), '\0');
    for (std::size_t i = 0; i < tiles.size(); ++i) bytes[4 * i] = static_cast<char>(tiles[i]);
    return to_base64(zlib_compress(bytes));
  }
};

std::vector<WrittenLayer> layers_of(const Map& map) {
  std::vector<WrittenLayer> layers{{tiled_cost_layer, map.cells()}, {"Walls", map.cells()}};
  for (Terrain& tile : layers[0].tiles) tile = tile > ground ? tile : 0;
  for (Terrain& tile : layers[1].tiles) tile = tile == wall ? 1 : 0;
  if (!map.has_costs()) layers.erase(layers.begin());
  return layers;
}

Value::Object map_members(const Map& map, std::size_t layers) {
  return {{"version", "1.8"},
          {"orientation", "orthogonal"},
          {"renderorder", "right-down"},
          {"width", map.width()},
          {"height", map.height()},
          {"tilewidth", tile_side},
          {"tileheight", tile_side},
          {"nextlayerid", layers + (map.links().empty() ? 1 : 2)},
          {"nextobjectid", map.links().size() + 1}};
}

Value::Object tileset_members() {
  return {{"firstgid", 1},           {"name", "sandpit"},       {"tilewidth", tile_side},
          {"tileheight", tile_side}, {"tilecount", tile_count}, {"columns", tile_count}};
}

Value::Object layer_members(const Map& map, const WrittenLayer& layer, int id) {
  return {{"id", id}, {"name", layer.name}, {"width", map.width()}, {"height", map.height()}};
}

constexpr const char* link_layer = "Links";

/// A link is a line from the middle of one tile to that of another.
Value::Object link_members(const MapLink& link, int id) {
  const Cell start = link.from * tile_side + Cell{tile_side / 2, tile_side / 2};
  return {{"id", id}, {"type", "link"}, {"x", start.x}, {"y", start.y}};
}

Cell span_of(const MapLink& link) { return (link.to - link.from) * tile_side; }

Value::Array properties_of(const MapLink& link) {
  const auto property = [](const char* name, const char* type, Value value) {
    return Value::Object{{"name", name}, {"type", type}, {"value", std::move(value)}};
  };
  return {property("both_ways", "bool", link.both_ways), property("cost", "float", link.cost),
          property("kind", "string", link.kind)};
}

Value link_layer_value(const Map& map, std::size_t layer_id) {
  Value::Array objects;
  for (int id = 0; const MapLink& link : map.links()) {
    Value::Object members = link_members(link, ++id);
    const Value::Array line{Value::Object{{"x", 0}, {"y", 0}},
                            Value::Object{{"x", span_of(link).x}, {"y", span_of(link).y}}};
    members.insert(members.end(),
                   {{"visible", true}, {"polyline", line}, {"properties", properties_of(link)}});
    objects.emplace_back(std::move(members));
  }
  return Value::Object{
      {"id", layer_id}, {"name", link_layer}, {"type", "objectgroup"}, {"x", 0},
      {"y", 0},         {"opacity", 1},       {"visible", true},       {"objects", std::move(objects)}};
}

pugi::xml_node add(pugi::xml_node parent, const char* name, const Value::Object& attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    element.append_attribute(key.c_str()) = (value.is_text() ? value.as_text() : json_line(value)).c_str();
  return element;
}

void add_link_layer(pugi::xml_node root, const Map& map, std::size_t layer_id) {
  const pugi::xml_node group = add(root, "objectgroup", {{"id", layer_id}, {"name", link_layer}});
  for (int id = 0; const MapLink& link : map.links()) {
    const pugi::xml_node object = add(group, "object", link_members(link, ++id));
    const pugi::xml_node properties = add(object, "properties", {});
    for (const Value& property : properties_of(link)) add(properties, "property", property.as_object());
    add(object, "polyline", {{"points", cat("0,0 ", span_of(link).x, ",", span_of(link).y)}});
  }
}

}  // namespace

std::string tiled_tileset_png() {
  Image image{{tile_side * tile_count, tile_side}};
  for (int pixel = 0; pixel < image.size.x * image.size.y; ++pixel) {
    const int tile = pixel % image.size.x / tile_side;
    const std::array color =
        tile == 0 ? std::array{60, 66, 78} : std::array{220 - 20 * tile, 240 - 12 * tile, 225 - 17 * tile};
    image.pixels.insert(image.pixels.end(), color.begin(), color.end());
  }
  return png_bytes(image);
}

std::string tmx_text(const Map& map) {
  const std::vector<WrittenLayer> layers = layers_of(map);
  pugi::xml_document document;
  pugi::xml_node root = add(document, "map", map_members(map, layers.size()));
  root.append_attribute("infinite") = 0;
  add(add(root, "tileset", tileset_members()), "image",
      {{"source", tiled_tileset_file}, {"width", tile_side * tile_count}, {"height", tile_side}});
  for (int id = 0; const WrittenLayer& layer : layers) {
    const pugi::xml_node element = add(root, "layer", layer_members(map, layer, ++id));
    if (map.cell_count() > most_plain_cells) {
      add(element, "data", {{"encoding", "base64"}, {"compression", "zlib"}}).text() = layer.packed().c_str();
      continue;
    }
    std::string rows;
    for (std::size_t i = 0; i < layer.tiles.size(); ++i)
      rows += cat(i % map.width() == 0 ? "\n" : "", layer.tiles[i], i + 1 < layer.tiles.size() ? "," : "\n");
    add(element, "data", {{"encoding", "csv"}}).text() = rows.c_str();
  }
  if (!map.links().empty()) add_link_layer(root, map, layers.size() + 1);
  return xml_text(document);
}

std::string tmj_text(const Map& map) {
  const std::vector<WrittenLayer> layers = layers_of(map);
  Value file = map_members(map, layers.size());
  file.set("type", "map");
  file.set("infinite", false);
  Value tileset = tileset_members();
  for (auto& [key, value] : Value::Object{{"image", tiled_tileset_file},
                                          {"imagewidth", tile_side * tile_count},
                                          {"imageheight", tile_side},
                                          {"margin", 0},
                                          {"spacing", 0}})
    tileset.set(key, std::move(value));
  file.set("tilesets", Value::Array{tileset});
  Value list;
  for (int id = 0; const WrittenLayer& layer : layers) {
    Value::Object members = layer_members(map, layer, ++id);
    members.insert(members.end(),
                   {{"type", "tilelayer"}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}});
    if (map.cell_count() > most_plain_cells) {
      members.insert(members.end(),
                     {{"encoding", "base64"}, {"compression", "zlib"}, {"data", layer.packed()}});
    } else {
      members.emplace_back("data", Value::Array(layer.tiles.begin(), layer.tiles.end()));
    }
    list.push(std::move(members));
  }
  if (!map.links().empty()) list.push(link_layer_value(map, layers.size() + 1));
  file.set("layers", std::move(list));
  return json_text(file);
}

}  // namespace sandpit::io
