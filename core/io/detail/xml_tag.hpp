#pragma once

#include <pugixml.hpp>

#include <string>
#include <vector>

namespace sandpit::io::detail {

/// A start tag, with the exact text of each of its parts.
struct XmlTag {
  struct Attribute {
    std::string name;
    std::string value;
    std::string text;  ///< From the blanks before its name to its closing quote.
  };

  std::string name;
  std::vector<Attribute> attributes;
  std::string end = ">";  ///< Or "/>", with any blanks before it.

  /// With one space before each attribute, and double quotes.
  static XmlTag of(pugi::xml_node element);
  /// Throws InputError.
  static XmlTag parse(const std::string& text);

  std::string text() const;
  /// Null if there is none.
  const Attribute* find(const std::string& attribute) const;
  /// Whether it has the same name and values, in any order and spelling.
  bool says_the_same_as(const XmlTag& other) const;
  /// A three-way merge: this tag, with the changes that lead from `before` to `after`. Where this tag names
  /// things otherwise than `before` and such a thing has changed, or if `spells_out`, the result has exactly
  /// the attributes of `after`.
  XmlTag with_changes(const XmlTag& before, const XmlTag& after, bool spells_out) const;
};

}  // namespace sandpit::io::detail
