#include "app/cli/command.hpp"

#include <cstdio>

#include "app/base/log.hpp"

namespace sandpit::app::cli {

const std::string& Arguments::text(std::string_view name) const {
  if (!has(name)) throw InputError(cat(name, " is required"));
  return given.find(name)->second.back();
}

std::int64_t Arguments::integer(std::string_view name, std::int64_t fallback, std::int64_t min,
                                std::int64_t max) const {
  if (!has(name)) return fallback;
  const ParamSpec spec{.name = std::string(name),
                       .min = static_cast<double>(min),
                       .max = static_cast<double>(max),
                       .type = ParamType::integer};
  return spec.parse(text(name)).as_integer();
}

double Arguments::number(std::string_view name, double fallback, double min, double max) const {
  return has(name)
             ? ParamSpec{.name = std::string(name), .min = min, .max = max}.parse(text(name)).as_number()
             : fallback;
}

Cell Arguments::cell(std::string_view name, const Map& map) const {
  const std::string& typed = text(name);
  return at_place(std::string(name), [&] {
    const Cell parsed = parse_cell(typed);
    map.check_contains(parsed);
    return parsed;
  });
}

std::size_t Arguments::choice(std::string_view name, const Names& choices) const {
  return has(name) ? at_place(std::string(name), [&] { return index_of_name("choice", text(name), choices); })
                   : 0;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw InputError("cannot write to standard output");
}

std::vector<Option> Command::all_options() const {
  std::vector<Option> all = options;
  if (reads_maps) {
    all.insert(
        all.end(),
        {{"--wall-layer", "NAME",
          "A layer of a Tiled or LDtk map that holds walls, of tiles or of objects; or tile-shapes. May be "
          "repeated.",
          false, true},
         {"--wall-property", "NAME", "Tiled's tiles and objects that have this property are walls."},
         {"--wall-tiles", "17,20-25",
          "The numbers that are walls, in a Tiled map, an IntGrid or a grid of numbers."},
         {"--level", "NAME", "The level to take from an LDtk project that has several."},
         {"--unknown", "wall|ground", "What a ROS map's unknown space is. Default: wall."},
         {"--threshold", "N", "A PNG's pixel is a wall if it is darker than N, from 0 to 256. Default: 128."},
         {"--wall-value", "0|1", "Which is the wall in a grid of digits. Default: 1."}});
  }
  if (reads_trees) {
    all.insert(
        all.end(),
        {{"--main-tree", "ID", "The tree to read, if the XML file has several."},
         {"--session", "N", "The session to read from a BehaviorTree.CPP log database. Default: the newest."},
         {"--tree-path", "FOLDER",
          "Look for missing subtrees and node models in the XML files of this folder. May be repeated.",
          false, true}});
  }
  return all;
}

io::ReadOptions read_options_of(const Arguments& arguments) {
  const auto text = [&arguments](const char* option) {
    return arguments.has(option) ? arguments.text(option) : "";
  };
  const io::ReadOptions usual;
  return {.threshold = static_cast<int>(arguments.integer("--threshold", usual.threshold, 0, 256)),
          .wall_value = static_cast<int>(arguments.integer("--wall-value", usual.wall_value, 0, 1)),
          .main_tree = text("--main-tree"),
          .tree_folders = arguments.all("--tree-path"),
          .wall_layers = arguments.all("--wall-layer"),
          .wall_property = text("--wall-property"),
          .wall_tiles =
              arguments.has("--wall-tiles")
                  ? at_place("--wall-tiles", [&] { return io::parse_tile_ranges(text("--wall-tiles")); })
                  : usual.wall_tiles,
          .level = text("--level"),
          .unknown_is_wall = arguments.choice("--unknown", {"wall", "ground"}) == 0,
          .session = text("--session")};
}

Map load_map(const sim::Catalog& catalog, const Arguments& arguments, std::string_view option) {
  Warnings warnings;
  Map map = catalog.load_map(arguments.text(option), warnings, read_options_of(arguments));
  log::warnings(warnings);
  return map;
}

std::pair<std::string, std::string> split_assignment(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) throw InputError(cat("expected NAME=VALUE, found ", quote(text)));
  return {std::string(trim(text.substr(0, equals))), text.substr(equals + 1)};
}

}  // namespace sandpit::app::cli
