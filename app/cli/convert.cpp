#include "app/cli/command.hpp"
#include "app/log.hpp"
#include "core/io/map_file.hpp"

namespace sandpit::app::cli {
namespace {

int convert(const Arguments& arguments, const sim::Catalog& catalog) {
  Warnings losses;
  io::save_map(load_map(catalog, arguments.text("IN")), arguments.text("OUT"), losses);
  log::warnings(losses);
  return done;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Convert a map to the format of OUT's extension.",
          {{"IN", "", "A file in any readable format, or a built-in name.", true},
           {"OUT", "", "Ends in .json (ours) or .map (Moving AI). Replaced only on success.", true}},
          convert};
}

}  // namespace sandpit::app::cli
