#include "sandpit/core/io/map_file.hpp"

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/movingai.hpp"

namespace sandpit::io {
namespace {

Value rows_of(const Map& map) {
  Value::Array rows;
  rows.reserve(map.height());
  for (int y = 0; y < map.height(); ++y) rows.emplace_back(map.row_text(y));
  return rows;
}

}  // namespace

Value map_value(const Map& map) {
  Value value;
  value.set("rows", rows_of(map));
  return value;
}

Map map_from_value(const Value& value, Warnings& warnings) {
  if (value.find("format") != nullptr) check_header(value, map_format);
  value.warn_of_unknown_keys({"format", "version", "rows"}, warnings);
  return value.read("rows", [](const Value& list) {
    std::vector<std::string_view> rows;
    for (const Value& row : list.as_array()) {
      if (!row.is_text())
        throw InputError(cat("row ", rows.size(), ": expected text, found ", row.describe()));
      const std::string_view text = row.as_text();
      rows.push_back(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    }
    return Map::from_rows(rows);
  });
}

Map parse_map(std::string bytes, Warnings& warnings) {
  const std::string text = decode_text(std::move(bytes));
  if (looks_like_movingai_map(text)) return parse_movingai_map(text);
  if (trim(text).empty()) throw InputError("the file is empty");
  if (looks_like_scenario(text)) throw InputError("this is a scenario, not a map");
  if (!looks_like_json(text)) {
    throw InputError(cat("line 1: not a map: expected sandpit JSON or a Moving AI header, found ",
                         quote(trim(text).substr(0, 20))));
  }
  const Value file = parse_json(text);
  check_header(file, map_format);
  return map_from_value(file, warnings);
}

std::string map_file_bytes(const Map& map, std::string_view extension, Warnings& warnings) {
  index_of_name("map extension", extension, map_extensions);
  if (extension == ".map") return movingai_map_text(map, warnings);
  Value file = file_header(map_format);
  file.set("rows", rows_of(map));
  return json_text(file);
}

void save_map(const Map& map, const std::string& path, Warnings& warnings) {
  write_file(path,
             at_place(path, warnings, [&] { return map_file_bytes(map, extension_of(path), warnings); }));
}

}  // namespace sandpit::io
