#include "sandpit/core/io/any_file.hpp"

#include <pugixml.hpp>

#include <utility>

#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/ldtk.hpp"
#include "sandpit/core/io/detail/pgm.hpp"
#include "sandpit/core/io/detail/ros.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/movingai.hpp"
#include "sandpit/core/io/png.hpp"
#include "sandpit/core/io/text_grid.hpp"
#include "sandpit/core/io/tiled.hpp"
#include "sandpit/core/io/tree_file.hpp"
#include "sandpit/core/io/xml.hpp"

namespace sandpit::io {
namespace {

Content from_json(Value file, Warnings& warnings, const ReadOptions& options) {
  if (looks_like_tmj(file)) return read_tmj(file, options, warnings);
  if (ldtk::looks_like_ldtk(file)) return ldtk::read(file, options, warnings);
  if (file.is_array()) return map_from_matrix(file.as_array(), options, warnings);
  const std::string format = format_of(file);
  if (format == tree_format || (format.empty() && file.find("root") != nullptr)) {
    check_header(file, tree_format);
    return with_parts_from_folders(bt::Source::from_value(file, warnings), options, warnings);
  }
  if (format != map_format && !(format.empty() && file.find("rows") != nullptr)) return file;
  check_header(file, map_format);
  return map_from_value(file, warnings);
}

Content from_xml(std::string text, Warnings& warnings, const ReadOptions& options) {
  const Xml xml(std::move(text));
  const std::string_view top = xml.root().name();
  if (top == "map") return read_tmx(xml, options, warnings);
  if (top == "root") return read_btcpp(xml, options, warnings);
  throw InputError(top == "tileset"
                       ? "this is a Tiled tileset, not a map"
                       : cat(xml.place(xml.root()),
                             ": expected a Tiled <map> or a BehaviorTree.CPP <root>, found ", quote(top)));
}

void refuse_other_binaries(std::string_view bytes) {
  using namespace std::string_view_literals;
  for (const auto& [mark, name] :
       {std::pair{"\xFF\xD8\xFF"sv, "a JPEG; save it as a PNG"},
        {"GIF8"sv, "a GIF; save it as a PNG"},
        {"PK\x03\x04"sv, "a ZIP archive or a spreadsheet; unpack it, or save it as CSV"},
        {"\x1F\x8B"sv, "packed with gzip; unpack it first"}}) {
    if (bytes.starts_with(mark)) throw InputError(cat("this is ", name));
  }
}

Content content_of(std::string bytes, Warnings& warnings, const ReadOptions& options) {
  if (detail::looks_like_pgm(bytes)) return ros::read_bare_pgm(bytes, options, warnings);
  if (looks_like_png(bytes)) return parse_png_map(bytes, options.threshold);
  refuse_other_binaries(bytes);
  std::string text = decode_text(std::move(bytes));
  if (trim(text).empty()) throw InputError("the file is empty");
  if (looks_like_movingai_map(text)) return parse_movingai_map(text);
  if (looks_like_scenario(text)) return ScenarioText();
  if (looks_like_json(text) || trim(text).starts_with('[')) {
    // Tiled writes a value for each tile, and our own files, which have a "format", have no such lists.
    const bool has_tiles =
        text.find(R"("tilelayer")") != std::string::npos && text.find(R"("sandpit.)") == std::string::npos;
    Value file = has_tiles ? parse_tmj(text) : parse_json(text);
    std::string().swap(text);  // It may be 512 MiB.
    return from_json(std::move(file), warnings, options);
  }
  if (trim(text).starts_with('<')) return from_xml(std::move(text), warnings, options);
  if (ros::looks_like_description(text)) return ros::read_description(text, options, warnings);
  return parse_grid(text, options, warnings);
}

}  // namespace

Content parse_any(std::string bytes, Warnings& warnings, const ReadOptions& options) {
  Content content = content_of(std::move(bytes), warnings, options);
  const Map* map = std::get_if<Map>(&content);
  if (map != nullptr && !map->nearest_open({}))
    warnings.emplace_back(
        "no cell is open: the whole map is wall. Try --wall-layer, --wall-property or --wall-tiles for a "
        "level, --wall-value for digits, or --threshold for a picture");
  return content;
}

std::string kind_of(const Content& content) {
  const auto* file = std::get_if<Value>(&content);
  if (file == nullptr) return std::array{"a map", "a tree", "", "a scenario"}[content.index()];
  return format_of(*file).empty() ? R"(JSON with no "format")" : cat("a ", quote(format_of(*file)), " file");
}

}  // namespace sandpit::io
