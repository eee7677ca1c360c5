#pragma once

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/map_file.hpp"
#include "tests/support/support.hpp"

namespace sandpit::test {

struct ReadLevel {
  Map map;
  io::Decor decor;
  std::string warnings;

  std::string rows() const {
    Names lines;
    for (int y = 0; y < map.height(); ++y) lines.push_back(map.row_text(y));
    return join(lines, " ");
  }
};

inline ReadLevel level_from(const std::string& bytes, io::ReadOptions options = {}) {
  ReadLevel read;
  options.on_decor = [&read](io::Decor decor) { read.decor = std::move(decor); };
  options.wants_art = true;
  Warnings warnings;
  read.map = io::parse_map(bytes, warnings, options);
  read.warnings = join(warnings, "\n");
  return read;
}

inline ReadLevel level_at(const std::string& path, io::ReadOptions options = {}) {
  options.path = path;
  return level_from(io::read_file(path), std::move(options));
}

inline std::string map_case(const char* name) { return source_path(cat("tests/cases/maps/", name)); }
/// Of 4 x 2 tiles of 10 pixels, unless `attributes` says otherwise.
inline std::string small_tmx(
    const std::string& body,
    const char* attributes = R"(width="4" height="2" tilewidth="10" tileheight="10")") {
  return cat("<map ", attributes, ">", body, "</map>");
}
inline std::string tile_layer(const char* name, const char* tiles) {
  return cat(R"(<layer width="4" height="2" name=")", name, R"("><data encoding="csv">)", tiles,
             "</data></layer>");
}
inline std::string object_layer(const char* name, const std::string& objects) {
  return cat(R"(<objectgroup name=")", name, "\">", objects, "</objectgroup>");
}

}  // namespace sandpit::test
