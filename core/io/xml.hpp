#pragma once

#include <memory>
#include <string>

namespace pugi {
class xml_document;
class xml_node;
}  // namespace pugi

namespace sandpit::io {

/// A parsed document that can say where its elements were.
class Xml {
 public:
  /// Takes a file's bytes, as `decode_text` does. Throws InputError, with the line and column.
  explicit Xml(std::string text);
  ~Xml();

  const pugi::xml_document& document() const { return *document_; }
  pugi::xml_node root() const;
  /// As UTF-8. The `offset_debug` of a node is a place in it.
  const std::string& text() const { return text_; }
  /// "line 3, column 7". It takes as long as reading the text up to there.
  std::string place(pugi::xml_node node) const;

 private:
  std::string text_;
  std::unique_ptr<pugi::xml_document> document_;
};

/// A user's text, without the control characters and broken UTF-8 that XML cannot hold.
std::string fit_for_xml(std::string_view text);
/// Indented, and with a declaration if it is a whole document.
std::string xml_text(pugi::xml_node node);

}  // namespace sandpit::io
