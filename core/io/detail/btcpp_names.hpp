#pragma once

#include <span>

#include "sandpit/core/base/value.hpp"

/// What the two sides call the same things.
namespace sandpit::io::btcpp {

struct Port {
  const char* ours;
  const char* version_4;
  const char* version_3;
  bool is_milliseconds = false;  ///< Ours is in seconds.
};

struct Spelling {
  const char* ours;
  const char* version_4;
  const char* version_3;
  std::vector<Port> ports;
};

/// The nodes that both have.
const std::vector<Spelling>& spellings();
/// Takes either version's name, and older ones; null if it is none of them.
const Spelling* spelling_of_theirs(std::string_view id);

/// The attribute of a TreeNodesModel entry that says that the node is one of sandpit's own.
inline constexpr const char* own_mark = "sandpit";
inline constexpr std::string_view blackboard_mark = "sandpit blackboard:";
inline constexpr std::string_view placeholder_mark = "sandpit placeholder:";

/// Points are "x;y".
std::string attribute_text(const Value& value);
/// A flag, a number or a point if it would be written back letter for letter, and otherwise text.
Value attribute_value(const std::string& text);
/// What a node that we do not know does until the user says otherwise.
std::string first_guess(std::string_view id, std::size_t children);

}  // namespace sandpit::io::btcpp
