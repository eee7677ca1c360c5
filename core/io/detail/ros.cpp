#include "sandpit/core/io/detail/ros.hpp"

#include <yaml-cpp/yaml.h>

#include <filesystem>

#include "sandpit/core/io/detail/decorating.hpp"
#include "sandpit/core/io/detail/pgm.hpp"
#include "sandpit/core/io/file.hpp"

namespace sandpit::io::ros {
namespace {

constexpr std::size_t longest_description = std::size_t{1} << 20;
constexpr int unknown_grey = 205;  ///< As ROS saves it.

struct Description {
  enum class Mode : std::uint8_t { trinary, scale, raw };

  std::string image;
  Mode mode = Mode::trinary;
  bool negates = false;
  double occupied = 0.65;
  double free = 0.196;
  bool is_plain_picture = false;  ///< No shade of it is unknown.
};

Description description_from(const std::string& text) {
  std::map<std::string, std::string> given;
  try {
    for (const auto& member : YAML::Load(text)) {
      if (!given.emplace(member.first.Scalar(), member.second.Scalar()).second)
        throw InputError(cat("the key ", quote(member.first.Scalar()), " is given twice"));
    }
  } catch (const YAML::Exception& error) {
    throw InputError(cat(error.mark.is_null()
                             ? ""
                             : cat("line ", error.mark.line + 1, ", column ", error.mark.column + 1, ": "),
                         "not a map's YAML (", with_broken_utf8_replaced(error.msg), ")"));
  }
  const auto text_of = [&given](const char* key) {
    if (!given.contains(key)) throw InputError(cat("the key ", quote(key), " is missing"));
    return given.at(key);
  };
  const auto share = [&](const char* key) {
    const std::optional<double> number = parse_number(text_of(key));
    if (!number || *number < 0 || *number > 1)
      throw InputError(cat(key, ": expected a number from 0 to 1, found ", quote(text_of(key))));
    return *number;
  };
  Description read{
      .image = text_of("image"), .occupied = share("occupied_thresh"), .free = share("free_thresh")};
  if (given.contains("negate"))
    read.negates =
        index_of_name("negate", lower_case(given.at("negate")), {"0", "1", "false", "true"}) % 2 == 1;
  if (given.contains("mode"))
    read.mode = static_cast<Description::Mode>(
        index_of_name("mode", lower_case(given.at("mode")), {"trinary", "scale", "raw"}));
  if (read.free > read.occupied) throw InputError("free_thresh is above occupied_thresh");
  return read;
}

/// `shade` is from 0 to 255. Nothing is unknown.
std::optional<Terrain> terrain_for(double shade, const Description& rules) {
  constexpr double raw_full = 100;
  const bool is_raw = rules.mode == Description::Mode::raw;
  if (is_raw && shade > raw_full) return std::nullopt;
  const double occupancy = is_raw ? shade / raw_full : rules.negates ? shade / 255 : (255 - shade) / 255;
  // Both thresholds are inclusive, as they are in Nav2 since Jazzy.
  if (occupancy >= rules.occupied) return wall;
  const bool is_trinary = rules.mode == Description::Mode::trinary;
  // Nav2 saves maps with a free_thresh of 0.25, by which its own grey for unknown space would be free.
  if (is_trinary && !rules.negates && shade == unknown_grey && !rules.is_plain_picture) return std::nullopt;
  if (occupancy <= rules.free) return ground;
  if (is_trinary) return std::nullopt;
  const double share =
      rules.occupied > rules.free ? (occupancy - rules.free) / (rules.occupied - rules.free) : 1;
  return static_cast<Terrain>(std::lround(std::lerp(ground, dearest_terrain, share)));
}

Map map_from(const Image& image, const Description& rules, const ReadOptions& options, Warnings& warnings) {
  std::vector<Terrain> cells(image.pixels.size() / image.channels);
  std::size_t unknown = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::uint8_t* pixel = &image.pixels[i * image.channels];
    const double shade = image.channels == 1 ? pixel[0] : (pixel[0] + pixel[1] + pixel[2]) / 3.0;
    const bool is_opaque = image.channels == 1 || pixel[3] == 255;
    const std::optional<Terrain> terrain = is_opaque ? terrain_for(shade, rules) : std::nullopt;
    cells[i] = terrain.value_or(options.unknown_is_wall ? wall : ground);
    unknown += terrain ? 0 : 1;
  }
  if (unknown > 0 && options.unknown_is_wall)
    warnings.push_back(
        cat("unknown space is read as wall, in ", unknown, " of the cells; --unknown ground opens it"));
  Map map(image.size.x, image.size.y, cells);
  if (unknown > 0 && !map.nearest_open({}) && !options.is_stated("--unknown"))
    throw InputError(
        "no cell is known to be free, so there would be no floor. Say what unknown space is with --unknown "
        "ground or --unknown wall");
  return map;
}

}  // namespace

bool looks_like_description(std::string_view text) {
  const auto has_key = [text](std::string_view key) {
    const std::size_t at = text.find(key);
    return at != std::string_view::npos &&
           text.substr(at + key.size(), 4).find(':') != std::string_view::npos;
  };
  return text.size() <= longest_description && has_key("image") &&
         (has_key("resolution") || has_key("_thresh"));
}

Map read_description(const std::string& text, const ReadOptions& options, Warnings& warnings) {
  options.check_stated("a ROS map", {"--unknown"});
  const Description rules = description_from(text);
  // Maps are often moved with the whole path that they were saved at still in them.
  const std::optional<std::string> as_named = detail::file_beside(options.path, rules.image);
  const std::optional<std::string> path =
      as_named ? as_named : detail::file_beside(options.path, std::string(file_name_of(rules.image)));
  if (path && !as_named)
    warnings.push_back(
        cat("there is no ", quote(rules.image), ", so the file of that name beside this one is used"));
  if (!path)
    throw InputError(
        cat("image: there is no file ", quote(rules.image), "; it is looked for beside this one"));
  const std::string bytes = read_file(*path);
  return map_from(at_place(*path,
                           [&bytes] {
                             if (!looks_like_png(bytes) && !detail::looks_like_pgm(bytes))
                               throw InputError("this is no PGM or PNG");
                             return looks_like_png(bytes) ? parse_png(bytes) : detail::parse_pgm(bytes);
                           }),
                  rules, options, warnings);
}

Map read_bare_pgm(std::string_view bytes, const ReadOptions& options, Warnings& warnings) {
  const Image image = detail::parse_pgm(bytes);
  const bool is_plain_picture =
      options.is_stated("--threshold") || options.threshold != ReadOptions().threshold;
  options.check_stated(options.is_stated("--threshold") ? "a plain picture" : "a ROS map",
                       {options.is_stated("--threshold") ? "--threshold" : "--unknown"});
  if (is_plain_picture && !options.is_stated("--unknown")) {
    const double darkness = (255.5 - options.threshold) / 255;
    Warnings ignored;
    return map_from(image, {.occupied = darkness, .free = darkness, .is_plain_picture = true}, options,
                    ignored);
  }
  for (const char* extension : {".yaml", ".yml"}) {
    const std::optional<std::string> path = detail::file_beside(
        options.path,
        std::filesystem::path(options.path).filename().replace_extension(extension).generic_string());
    const std::string text = path ? read_text_file(*path) : "";
    if (!looks_like_description(text)) continue;
    warnings.push_back(cat("read by the thresholds of ", *path));
    return map_from(image, at_place(*path, [&text] { return description_from(text); }), options, warnings);
  }
  warnings.emplace_back(
      "read by the usual thresholds of ROS, since no YAML file lies beside it; --threshold reads it as a "
      "plain picture");
  return map_from(image, {}, options, warnings);
}

}  // namespace sandpit::io::ros
