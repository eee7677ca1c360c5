#include "app/base/log.hpp"
#include "app/cli/command.hpp"
#include "sandpit/core/io/file.hpp"

// The options that say how a map or a tree is read, which many commands share.
namespace sandpit::app::cli {
namespace {

std::vector<Option> map_options() {
  return {{"--wall-layer", "NAME",
           "A layer of a Tiled or LDtk map whose tiles or objects are walls. It can also be tile-shapes, or "
           "property:NAME. Repeat it to join several.",
           false, true},
          {"--floor-layer", "NAME",
           "A layer of a Tiled or LDtk map that says where one can walk, or property:NAME. All other cells "
           "are walls. May be repeated.",
           false, true},
          {"--wall-property", "NAME",
           "Tiles and objects that have this Tiled property, or this LDtk enum tag, are walls."},
          {"--wall-tiles", "17,20-25",
           "The numbers that are walls, in a Tiled map, an IntGrid or a grid of numbers."},
          {"--level", "NAME", "The level to take from an LDtk project that has several."},
          {"--unknown", "wall|ground", "Whether a ROS map's unknown space is wall or ground. Default: wall."},
          {"--threshold", "N",
           "A picture's pixel is a wall if it is darker than N, from 0 to 256. Default: 128."},
          {"--wall-value", "0|1", "The digit that is a wall in a grid of 0 and 1. Default: 1."}};
}

std::vector<Option> tree_options() {
  return {
      {"--main-tree", "ID", "The tree to read, if the XML file has several."},
      {"--session", "N", "The session to read from a BehaviorTree.CPP log database. Default: the newest."},
      {"--tree-path", "FOLDER",
       "Look for missing subtrees and node models in the XML files of this folder. May be repeated.", false,
       true}};
}

void check_file_is_given(const Arguments& arguments, const Names& options, const std::string& file_option) {
  for (const std::string& option : options) {
    if (arguments.has(option) && !arguments.has(file_option))
      throw InputError(cat(option, " says how the file of ", file_option, " is read, and there is none"));
  }
}

}  // namespace

std::vector<Option> Command::all_options() const {
  std::vector<Option> all = options;
  if (reads_maps) std::ranges::copy(map_options(), std::back_inserter(all));
  if (reads_trees) std::ranges::copy(tree_options(), std::back_inserter(all));
  return all;
}

void Command::check_reader_options(const Arguments& arguments) const {
  const auto takes = [this](const char* option) {
    return std::ranges::count(options, option, &Option::name) > 0;
  };
  if (reads_maps && takes("--map")) check_file_is_given(arguments, io::map_option_names, "--map");
  if (reads_trees && takes("--tree")) check_file_is_given(arguments, io::tree_option_names, "--tree");
}

io::ReadOptions read_options_of(const Arguments& arguments, const Names& wanted) {
  Arguments own;
  for (const std::string& option : wanted) {
    if (arguments.has(option)) own.given[option] = arguments.all(option);
  }
  const auto text = [&own](const char* option) { return own.has(option) ? own.text(option) : ""; };
  const io::ReadOptions usual;
  io::ReadOptions options{.threshold = static_cast<int>(own.integer("--threshold", usual.threshold, 0, 256)),
                          .wall_value = static_cast<int>(own.integer("--wall-value", usual.wall_value, 0, 1)),
                          .main_tree = text("--main-tree"),
                          .tree_folders = own.all("--tree-path"),
                          .wall_layers = own.all("--wall-layer"),
                          .wall_property = text("--wall-property"),
                          .level = text("--level"),
                          .unknown_is_wall = own.choice("--unknown", {"wall", "ground"}) == 0,
                          .session = text("--session"),
                          .floor_layers = own.all("--floor-layer")};
  if (own.has("--wall-tiles"))
    options.wall_tiles =
        at_place("--wall-tiles", [&] { return io::parse_tile_ranges(text("--wall-tiles")); });
  for (const auto& given : own.given) options.stated.push_back(given.first);
  return options;
}

io::ReadOptions read_options_of(const Arguments& arguments) {
  Names all = names_of(map_options());
  std::ranges::copy(names_of(tree_options()), std::back_inserter(all));
  return read_options_of(arguments, all);
}

io::ReadOptions read_options_for_tree(const Arguments& arguments, const std::string& file) {
  const auto is_xml = [](const std::string& name) { return io::extension_of(name) == ".xml"; };
  const bool is_for_another = !is_xml(file) && std::ranges::any_of(arguments.all("--tree"), is_xml);
  return read_options_of(arguments, is_for_another ? Names{"--tree-path"} : io::tree_option_names);
}

Map load_map(const sim::Catalog& catalog, const Arguments& arguments, std::string_view option) {
  Warnings warnings;
  Map map = catalog.load_map(arguments.text(option), warnings, read_options_of(arguments));
  log::warnings(warnings);
  return map;
}

}  // namespace sandpit::app::cli
