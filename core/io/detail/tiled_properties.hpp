#pragma once

#include "sandpit/core/io/detail/tiled_sheet.hpp"

namespace sandpit::io::tiled {

/// For a flag, a number or a text. "false", "no", "none", "off", 0 and "" say no.
bool says_yes(const Value& value);

/// The classes and enums of a Tiled project. A map leaves out each member that has its class's default, and
/// may store an enum as a number, so only the project can tell what those mean.
class CustomTypes {
 public:
  /// Of the project in the map's folder or in one of the folders just above it. Without one it knows none.
  static CustomTypes for_map(const std::string& map_file, Warnings& warnings);

  /// Those of a layer, a tile or an object, over the defaults of its class. A class's member counts under its
  /// own name and as "property.member", and each value of an enum counts as a property that says yes.
  Properties properties_of(const Value& owner, const std::string& class_name) const;

 private:
  const Value* find(const std::string& name) const;
  void add_defaults(const std::string& class_name, int depth, Properties& properties) const;
  void add(const Value& property, int depth, Properties& properties) const;
  void add_class(const Value& property, int depth, Properties& properties) const;
  Names values_of_enum(const Value& property) const;

  std::map<std::string, Value> types_;
  mutable std::int64_t defaults_read_ = 0;  ///< Bounds the work of classes that hold each other.
};

}  // namespace sandpit::io::tiled
