#pragma once

#include <pugixml.hpp>

#include "sandpit/core/bt/source.hpp"

/// What the two sides call the same things.
namespace sandpit::io::btcpp {

struct Port {
  const char* ours;
  const char* version_4;
  const char* version_3;
  bool is_milliseconds = false;  ///< Ours is in seconds.
};

enum class Origin : std::uint8_t { both_versions, version_3, version_4, nav2 };

struct Spelling {
  const char* ours;
  const char* version_4;
  const char* version_3;
  std::vector<Port> ports;  ///< Those that have other names there.
  Origin origin = Origin::both_versions;

  /// Null if it has our name.
  const Port* port(std::string_view our_name) const;
};

/// The nodes that both have.
const std::vector<Spelling>& spellings();
/// Takes either version's name, and older ones; null if it is none of them.
const Spelling* spelling_of_theirs(std::string_view id);
const Spelling* spelling_of_ours(std::string_view type);
/// Whether theirs is skipped when all its children are, as ours is.
bool skips_with_its_children(const bt::Node& node);

/// The attribute of a TreeNodesModel, or of an entry, that says that the nodes are sandpit's own.
inline constexpr const char* own_mark = "sandpit";
inline constexpr std::string_view blackboard_mark = "sandpit blackboard:";
inline constexpr std::string_view placeholder_mark = "sandpit placeholder:";

/// In a tree's `xml`: the names of the models that its own files declared, and of those from folders.
inline constexpr const char* read_models_key = "read_models";
inline constexpr const char* borrowed_models_key = "borrowed_models";
/// Likewise: those of sandpit's own types that the files used without declaring them as such.
inline constexpr const char* undeclared_types_key = "undeclared_types";
/// Likewise: it is there if the files are for a Nav2 whose RoundRobin does not wrap unless it is told to.
inline constexpr const char* nav2_1_5_key = "is_for_nav2_1_5";

bool is_xml_name(std::string_view name);
/// Throws InputError for what XML cannot hold.
void add_attribute(pugi::xml_node element, const std::string& name, const std::string& text);
/// Points are "x;y".
std::string attribute_text(const Value& value);
/// A flag, a number or a point if it would be written back letter for letter, and otherwise text.
Value attribute_value(const std::string& text);

}  // namespace sandpit::io::btcpp
