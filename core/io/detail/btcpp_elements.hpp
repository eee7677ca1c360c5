#pragma once

#include <pugixml.hpp>

#include <map>
#include <set>

#include "sandpit/core/bt/node_type.hpp"
#include "sandpit/core/io/detail/btcpp_names.hpp"

namespace sandpit::io::btcpp {

/// What was kept of the file that a tree or a node came from.
struct Kept {
  Value value;

  bool has(const char* key) const { return value.find(key) != nullptr; }
  std::string text(const char* key, std::string_view fallback = {}) const {
    return has(key) ? value.text_at(key) : std::string(fallback);
  }
  Value::Array list(const char* key) const { return has(key) ? value.at(key).as_array() : Value::Array(); }
  Value::Object attributes() const {
    return has("attributes") ? value.at("attributes").as_object() : Value::Object();
  }
};

/// Throws InputError, as `add_attribute` does.
void set_all(pugi::xml_node element, const Value::Object& attributes);
/// An empty `main` is left out.
pugi::xml_node append_root(pugi::xml_node document, bool is_version_3, const std::string& main,
                           const Kept& kept);

/// Turns nodes into elements, one at a time, and notes what a file of them needs besides.
class ElementWriter {
 public:
  /// `keeps_version` says that the tree came in the version that is written.
  ElementWriter(const bt::Source& source, bool is_version_3, bool keeps_version);

  /// Appends it without its children and comments. Throws InputError.
  pugi::xml_node write(pugi::xml_node parent, const bt::Node& node);

  /// The types that only sandpit has, with their category and ports.
  std::map<std::string, std::pair<const char*, std::set<std::string>>> own_types;
  std::set<std::string> used_types;  ///< And the subtrees that are used.
  std::set<std::string> nav2_types;
  std::set<std::string> losses;

 private:
  void set_value(pugi::xml_node element, const std::string& name, const Value& value,
                 bool is_read_as_json = false);
  pugi::xml_node write_subtree(pugi::xml_node parent, const bt::Node& node, const Kept& kept);
  pugi::xml_node write_shared(pugi::xml_node parent, const bt::Node& node, const Kept& kept,
                              const Spelling& spelling);
  void write_port(pugi::xml_node element, const bt::Node& node, const Spelling& spelling,
                  const std::string& name, const Value& value);
  void write_time(pugi::xml_node element, const bt::Node& node, const std::string& port, const Value& time);
  void write_conditions(pugi::xml_node element, const bt::Node& node);

  const bt::Source& source_;
  const bt::Library standard_ = bt::Library::standard();
  bool is_version_3_;
  bool keeps_version_;
  bool is_for_nav2_1_5_;
};

}  // namespace sandpit::io::btcpp
