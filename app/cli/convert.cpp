#include "app/cli/command.hpp"
#include "app/log.hpp"
#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::app::cli {
namespace {

int convert(const Arguments& arguments, const sim::Catalog& catalog) {
  std::vector<sim::BuiltinFile> builtins = catalog.trees();
  builtins.insert(builtins.end(), catalog.maps.begin(), catalog.maps.end());
  const sim::Source source = sim::read_source(arguments.text("IN"), "built-in map or tree", builtins);
  const std::string& out = arguments.text("OUT");
  Warnings warnings;
  const auto read = [&](const auto& parse) {
    return at_place(source.name, warnings, [&] { return parse(source.bytes, warnings); });
  };
  const bool is_tree = read([](const std::string& bytes, Warnings&) {
    const std::string text = io::decode_text(bytes);
    return io::looks_like_json(text) && io::format_of(io::parse_json(text)) == io::tree_format;
  });
  if (is_tree) {
    at_place(out, [&] { index_of_name("tree extension", io::extension_of(out), {".json"}); });
    io::write_file(out, io::tree_text(read(io::parse_tree)));
  } else {
    io::save_map(read(io::parse_map), out, warnings);
  }
  log::warnings(warnings);
  return done;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Convert a map or tree to the format of OUT's extension.",
      {{"IN", "", "A file in any readable format, or a built-in name.", true},
       {"OUT", "", "Ends in .json (ours) or, for a map, .map (Moving AI). Replaced only on success.", true}},
      convert};
}

}  // namespace sandpit::app::cli
