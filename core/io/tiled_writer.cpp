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
  return {{"version", "1.8"},        {"orientation", "orthogonal"}, {"renderorder", "right-down"},
          {"width", map.width()},    {"height", map.height()},      {"tilewidth", tile_side},
          {"tileheight", tile_side}, {"nextlayerid", layers + 1},   {"nextobjectid", 1}};
}

Value::Object tileset_members() {
  return {{"firstgid", 1},           {"name", "sandpit"},       {"tilewidth", tile_side},
          {"tileheight", tile_side}, {"tilecount", tile_count}, {"columns", tile_count}};
}

Value::Object layer_members(const Map& map, const WrittenLayer& layer, int id) {
  return {{"id", id}, {"name", layer.name}, {"width", map.width()}, {"height", map.height()}};
}

pugi::xml_node add(pugi::xml_node parent, const char* name, const Value::Object& attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    element.append_attribute(key.c_str()) = (value.is_text() ? value.as_text() : json_line(value)).c_str();
  return element;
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
  file.set("layers", std::move(list));
  return json_text(file);
}

}  // namespace sandpit::io
