#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/io/any_file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "sandpit/core/io/tree_file.hpp"

namespace sandpit::app::cli {
namespace {

int convert(const Arguments& arguments, const sim::Catalog& catalog) {
  std::vector<sim::BuiltinFile> builtins = catalog.trees();
  builtins.insert(builtins.end(), catalog.maps.begin(), catalog.maps.end());
  sim::Source source = sim::read_source(arguments.text("IN"), "built-in map or tree", builtins);
  const std::string& out = arguments.text("OUT");
  io::ReadOptions options = read_options_of(arguments);
  options.path = source.name;
  Warnings warnings;
  const io::Content content = at_place(
      source.name, warnings, [&] { return io::parse_any(std::move(source.bytes), warnings, options); });
  if (const auto* tree = std::get_if<bt::Source>(&content)) {
    at_place(source.name, [tree] { io::check_tree_limits(*tree); });
    io::save_tree(*tree, out, warnings, static_cast<int>(arguments.integer("--btcpp", 0, 3, 4)));
  } else if (const auto* map = std::get_if<Map>(&content)) {
    io::save_map(*map, out, warnings);
  } else {
    throw InputError(cat(source.name, ": this is ", io::kind_of(content), ", not a map or a tree"));
  }
  log::warnings(warnings);
  return done;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Convert a map or tree to the format of OUT's extension. What would be lost is named on stderr.",
          {{"IN", "", "A file in any readable format, or a built-in name.", true},
           {"OUT", "",
            cat("For a map: ", join(io::map_extensions), ". For a tree: ", join(io::tree_extensions),
                ". Replaced only on success."),
            true},
           {"--btcpp", "3|4", "The version of an XML tree. Default: the one that it came in, or else 4."}},
          convert,
          true,
          true};
}

}  // namespace sandpit::app::cli
