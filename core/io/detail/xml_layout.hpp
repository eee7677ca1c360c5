#pragma once

#include <pugixml.hpp>

#include <map>
#include <optional>
#include <set>

#include "sandpit/core/base/value.hpp"
#include "sandpit/core/io/xml.hpp"

/// What a parser drops and a diff shows: blanks, quotes, escapes and the order of attributes. It is read
/// from a file, kept as data, and applied to a new document, so that only what was edited changes.
namespace sandpit::io::detail {

/// What holds for a whole file. The defaults are how sandpit writes a new one.
struct XmlStyle {
  std::string prolog = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";  ///< All that is before the root.
  std::string epilog = "\n";
  std::string indent = "  ";
  std::string empty_tag_end = " />";
  bool has_crlf = false;

  static XmlStyle of(const Xml& xml);
  /// Throws InputError.
  static XmlStyle from_value(const Value& value);
  /// An object of what differs from the defaults.
  Value to_value() const;
};

/// Where one element or comment departs from its file's style. In the two runs of blanks, a ^ stands for the
/// indentation of the enclosing element, so that a branch can be moved to another depth.
struct XmlLayout {
  std::optional<std::string> before;
  std::optional<std::string> before_end_tag;
  std::string start_tag;  ///< As the file had it.
  /// The tag that a writer makes of the unedited element, if its name or attributes are not those of
  /// `start_tag`. Comparing a later tag with this one shows what has been edited.
  std::string read_as;

  /// `rewritten` is the element as a writer makes it. Its children are not looked at.
  static XmlLayout of(const Xml& xml, const XmlStyle& style, pugi::xml_node node, pugi::xml_node rewritten);
  /// Throws InputError.
  static XmlLayout from_value(const Value& value);
  /// An object, which is empty if it follows the style.
  Value to_value() const;
};

/// An element's own text in its file, from the start of its line if only blanks precede it there.
std::string indented_source_of(const Xml& xml, pugi::xml_node node);

/// A document that is being written, with the layouts of its nodes.
class XmlDraft {
 public:
  explicit XmlDraft(XmlStyle style) : style_(std::move(style)) {}

  pugi::xml_document& document() { return document_; }
  XmlLayout& layout(pugi::xml_node node) { return layouts_[node]; }
  /// Its tag gets exactly the attributes that the element has, even those that the file left out or named
  /// otherwise. Order, quotes and the spelling of unedited values still stay.
  void spell_out(pugi::xml_node element);
  /// Appends a copy that is written letter for letter, but for the indentation of its new parent.
  pugi::xml_node append_copy(pugi::xml_node parent, const Xml& xml, pugi::xml_node node);
  /// Use this in place of `remove_child`, so that no later node inherits a layout. The node may be null.
  void remove(pugi::xml_node node);
  /// Throws InputError for a layout that is not XML.
  std::string text() const;

 private:
  void print(pugi::xml_node node, const std::string& outer_indent, std::string& out) const;
  std::string start_tag_of(pugi::xml_node element, const XmlLayout& layout) const;

  XmlStyle style_;
  pugi::xml_document document_;
  std::map<pugi::xml_node, XmlLayout> layouts_;
  std::map<pugi::xml_node, std::string> verbatim_;  ///< Of copied nodes that hold no element.
  std::set<pugi::xml_node> spelled_out_;
};

}  // namespace sandpit::io::detail
