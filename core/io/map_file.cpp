#include "sandpit/core/io/map_file.hpp"

#include "sandpit/core/base/params.hpp"
#include "sandpit/core/io/any_file.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/io/text_grid.hpp"
#include "sandpit/core/io/tiled.hpp"

namespace sandpit::io {
namespace {

Value rows_of(const Map& map) {
  Value::Array rows;
  rows.reserve(map.height());
  for (int y = 0; y < map.height(); ++y) rows.emplace_back(map.row_text(y));
  return rows;
}

MapLink link_from(const Value& value, Warnings& warnings) {
  value.as_object();
  value.warn_of_unknown_keys({"from", "to", "cost", "kind", "both_ways"}, warnings);
  const auto has = [&value](const char* key) {
    return value.find(key) != nullptr && !value.at(key).is_null();
  };
  MapLink link{value.read("from", cell_from), value.read("to", cell_from)};
  link.cost = has("cost") ? value.read("cost", [](const Value& cost) { return cost.as_number(); })
                          : distance(centre_of(link.from), centre_of(link.to));
  if (has("kind")) link.kind = trim(value.text_at("kind"));
  link.both_ways =
      has("both_ways") && value.read("both_ways", [](const Value& flag) { return flag.as_bool(); });
  return link;
}

void add_members(const Map& map, Value& object) {
  object.set("rows", rows_of(map));
  if (!map.links().empty()) object.set("links", links_value(map.links()));
}

}  // namespace

Value links_value(const std::vector<MapLink>& links) {
  Value::Array list;
  for (const MapLink& link : links) {
    Value& item = list.emplace_back(
        Value::Object{{"from", value_of(link.from)}, {"to", value_of(link.to)}, {"cost", link.cost}});
    if (!link.kind.empty()) item.set("kind", link.kind);
    if (link.both_ways) item.set("both_ways", true);
  }
  return list;
}

void read_links(const Value& list, Map& map, Warnings& warnings) {
  if (list.is_null()) return;
  std::vector<MapLink> links;
  for (const Value& item : at_place("links", [&]() -> const Value::Array& { return list.as_array(); })) {
    at_place(cat("links[", links.size(), "]"), warnings,
             [&] { map.check_link(links.emplace_back(link_from(item, warnings))); });
  }
  at_place("links", [&] { map.set_links(std::move(links)); });
}

Value map_value(const Map& map) {
  Value value;
  add_members(map, value);
  return value;
}

Map map_from_value(const Value& value, Warnings& warnings) {
  if (value.find("format") != nullptr) check_header(value, map_format);
  value.warn_of_unknown_keys({"format", "version", "rows", "links"}, warnings);
  Map map = value.read("rows", [](const Value& list) {
    std::vector<std::string_view> rows;
    for (const Value& row : list.as_array()) {
      if (!row.is_text())
        throw InputError(cat("row ", rows.size(), ": expected text, found ", row.describe()));
      const std::string_view text = row.as_text();
      rows.push_back(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    }
    return Map::from_rows(rows);
  });
  if (const Value* links = value.find("links")) read_links(*links, map, warnings);
  return map;
}

Map parse_map(std::string bytes, Warnings& warnings, const ReadOptions& options) {
  const Content content = parse_any(std::move(bytes), warnings, options);
  if (const auto* file = std::get_if<Value>(&content)) check_header(*file, map_format);
  if (!std::holds_alternative<Map>(content))
    throw InputError(cat("this is ", kind_of(content), ", not a map"));
  return std::get<Map>(content);
}

std::string map_file_bytes(const Map& map, std::string_view extension, Warnings& warnings) {
  index_of_name("map extension", extension, map_extensions);
  const bool holds_links = extension == ".json" || extension == ".tmx" || extension == ".tmj";
  if (!holds_links && !map.links().empty())
    warnings.push_back(
        cat("a ", extension, " file cannot hold links, so they are lost; .json, .tmx and .tmj can"));
  if (extension == ".map") return movingai_map_text(map, warnings);
  if (extension == ".tmx") return tmx_text(map);
  if (extension == ".tmj") return tmj_text(map);
  if (extension == ".txt" || extension == ".csv") return text_grid(map, extension == ".csv" ? "," : "");
  if (extension == ".png" && map.has_costs())
    warnings.emplace_back("a PNG has only walls and ground, so the terrain costs are lost");
  if (extension == ".png") return png_map_bytes(map);
  Value file = file_header(map_format);
  add_members(map, file);
  return json_text(file);
}

void save_map(const Map& map, const std::string& path, Warnings& warnings) {
  write_file(path,
             at_place(path, warnings, [&] { return map_file_bytes(map, extension_of(path), warnings); }));
  const std::string tiles = cat(path.substr(0, path.size() - file_name_of(path).size()), tiled_tileset_file);
  if ((extension_of(path) == ".tmx" || extension_of(path) == ".tmj") && !file_exists(tiles))
    write_file(tiles, tiled_tileset_png());
}

}  // namespace sandpit::io
