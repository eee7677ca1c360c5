#include "sandpit/core/io/any_file.hpp"

#include <pugixml.hpp>

#include <utility>

#include "sandpit/core/io/btcpp.hpp"
#include "sandpit/core/io/detail/ldtk.hpp"
#include "sandpit/core/io/detail/pgm.hpp"
#include "sandpit/core/io/detail/ros.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/foreign_files.hpp"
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
  refuse_foreign_json(file);
  if (looks_like_tmj(file)) return read_tmj(file, options, warnings);
  if (ldtk::looks_like_ldtk(file)) return ldtk::read(file, options, warnings);
  if (file.is_array()) return map_from_matrix(file.as_array(), options, warnings);
  const std::string format = format_of(file);
  if (format == tree_format || (format.empty() && file.find("root") != nullptr)) {
    check_header(file, tree_format);
    options.check_stated("a sandpit tree", {"--tree-path"});
    return with_parts_from_folders(bt::Source::from_value(file, warnings), options, warnings);
  }
  const bool is_map = format == map_format || (format.empty() && file.find("rows") != nullptr);
  if (!is_map) return file;
  check_header(file, map_format);
  options.check_stated("a sandpit map", {});
  return map_from_value(file, warnings);
}

Content from_xml(std::string text, Warnings& warnings, const ReadOptions& options) {
  const Xml xml(std::move(text));
  const std::string_view top = xml.root().name();
  if (top == "map") return read_tmx(xml, options, warnings);
  refuse_foreign_xml(top);
  if (top != "root")
    throw InputError(cat(xml.place(xml.root()),
                         ": expected a Tiled <map> or a BehaviorTree.CPP <root>, found ", quote(top)));
  options.check_stated("BehaviorTree.CPP XML", tree_option_names);
  return read_btcpp(xml, options, warnings);
}

Map from_png(std::string_view bytes, const ReadOptions& options) {
  options.check_stated("a picture", {"--threshold"});
  Map map = parse_png_map(bytes, options.threshold);
  constexpr int above_black = 1;
  const bool hides_floor = !map.nearest_open({}) && parse_png_map(bytes, above_black).nearest_open({});
  if (hides_floor && !options.is_stated("--threshold"))
    throw InputError(cat("every pixel is darker than ", options.threshold,
                         ", which would leave no floor. Say how dark a wall is with --threshold N"));
  return map;
}

Content content_of(std::string bytes, Warnings& warnings, const ReadOptions& options) {
  if (detail::looks_like_pgm(bytes)) return ros::read_bare_pgm(bytes, options, warnings);
  if (looks_like_png(bytes)) return from_png(bytes, options);
  refuse_foreign_start(bytes);
  std::string text = decode_text(std::move(bytes));
  if (trim(text).empty()) throw InputError("the file is empty");
  refuse_foreign_start(text);
  if (looks_like_movingai_map(text)) {
    options.check_stated("a Moving AI map", {});
    return parse_movingai_map(text);
  }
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
    warnings.emplace_back("no cell is open: the whole map is wall");
  return content;
}

std::string kind_of(const Content& content) {
  const auto* file = std::get_if<Value>(&content);
  if (file == nullptr) return std::array{"a map", "a tree", "", "a scenario"}[content.index()];
  return format_of(*file).empty() ? R"(JSON with no "format")" : cat("a ", quote(format_of(*file)), " file");
}

}  // namespace sandpit::io
