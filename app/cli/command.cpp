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
    all.insert(all.end(), {{"--wall-layer", "NAME", "The tile layer of a Tiled map that holds the walls."},
                           {"--threshold", "N",
                            "A PNG's pixel is a wall if it is darker than N, from 0 to 256. Default: 128."},
                           {"--wall-value", "0|1", "Which is the wall in a grid of digits. Default: 1."}});
  }
  if (reads_trees)
    all.push_back({"--main-tree", "ID", "The tree to take from an XML file that has several."});
  return all;
}

io::ReadOptions read_options_of(const Arguments& arguments) {
  const auto text = [&arguments](const char* option) {
    return arguments.has(option) ? arguments.text(option) : "";
  };
  const io::ReadOptions usual;
  return {.wall_layer = text("--wall-layer"),
          .threshold = static_cast<int>(arguments.integer("--threshold", usual.threshold, 0, 256)),
          .wall_value = static_cast<int>(arguments.integer("--wall-value", usual.wall_value, 0, 1)),
          .main_tree = text("--main-tree")};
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
