#pragma once

#include <pugixml.hpp>

#include "sandpit/core/io/detail/tiled_properties.hpp"

/// Tiled's objects, tilesets and templates. They are read from the form that they have in its JSON.
namespace sandpit::io::tiled {

/// An element in that form, without its layers or their data.
Value json_form_of(pugi::xml_node element);
/// A number that may be missing, or written as text. Throws InputError.
double number_in(const Value& object, const char* key, double fallback = 0);
std::string text_in(const Value& object, const char* key);
/// Empty if it is missing.
const Value::Array& list_in(const Value& object, const char* key);

class PartReader {
 public:
  /// With an empty `map_file`, no other file is opened.
  PartReader(std::string map_file, Warnings& warnings)
      : map_file_(std::move(map_file)),
        warnings_(warnings),
        types_(CustomTypes::for_map(map_file_, warnings)) {}

  std::vector<Tileset> tilesets_of(const Value& map);
  /// All of it but its tiles. `group` is the one that it lies in.
  Layer layer(const Value& given, const Layer& group);

 private:
  Tileset tileset(const Value& given);
  Tile tile(const Value& given, const std::string& file);
  Object object(Value given);
  /// Null if it cannot be read.
  const Value& object_template(const std::string& name);

  std::string map_file_;
  Warnings& warnings_;
  CustomTypes types_;
  std::map<std::uint32_t, std::string> tile_classes_;  ///< By the tiles' global numbers.
  std::map<std::string, Value> templates_;
  std::map<std::string, std::uint32_t> first_tiles_;  ///< Of the tilesets, by their files' names.
  int files_read_ = 0;
};

}  // namespace sandpit::io::tiled
