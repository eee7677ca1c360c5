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
    if (arguments.has("--btcpp"))
      throw InputError(cat(source.name, ": --btcpp is for a tree, and this is a map"));
    io::save_map(*map, out, warnings);
  } else {
    throw InputError(cat(source.name, ": this is ", io::kind_of(content), ", not a map or a tree"));
  }
  log::warnings(warnings);
  return done;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Convert a map or a tree to another format. Anything that the format cannot hold is listed on stderr.",
      {{"IN", "", "The map or tree to read: a file, or a built-in name.", true},
       {"OUT", "",
        cat("The file to write. Its extension chooses the format. For a map: ", join(io::map_extensions),
            ". For a tree: ", join(io::tree_extensions),
            ". An existing file is replaced only if the conversion succeeds."),
        true},
       {"--btcpp", "3|4",
        "The BehaviorTree.CPP version of the XML to write. Default: the version of the input, or else 4."}},
      convert,
      true,
      true};
}

}  // namespace sandpit::app::cli
