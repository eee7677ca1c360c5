#include "sandpit/core/io/xml.hpp"

#include <pugixml.hpp>

#include <sstream>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/io/json.hpp"

namespace sandpit::io {
namespace {

/// Before parsing, which takes 64 bytes for each element.
void check_depth(std::string_view text) {
  std::size_t depth = 0;
  std::size_t elements = 0;
  constexpr std::size_t most_elements = 8'000'000;
  for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at)) {
    const std::string_view tag = text.substr(at);
    if (tag.starts_with("<!") || tag.starts_with("<?")) {
      at = text.find(tag.starts_with("<!--") ? "-->" : tag.starts_with("<![CDATA[") ? "]]>" : ">", at + 2);
      continue;
    }
    const std::size_t start = at;
    while (at < text.size() && text[at] != '>')
      at = text[at] == '"' || text[at] == '\'' ? std::min(text.find(text[at], at + 1), text.size()) + 1
                                               : at + 1;
    if (at >= text.size()) return;
    if (++elements > most_elements)
      throw InputError(cat("the XML is past the limit of ", most_elements, " tags"));
    if (tag.starts_with("</")) depth -= std::min<std::size_t>(depth, 1);
    if (!tag.starts_with("</") && text[at - 1] != '/' && ++depth > max_nesting)
      throw InputError(cat(place_in(text, start), ": the XML is past the limit of ", max_nesting, " levels"));
  }
}

}  // namespace

Xml::Xml(std::string text)
    : text_(decode_text(std::move(text))), document_(std::make_unique<pugi::xml_document>()) {
  check_depth(text_);
  const pugi::xml_parse_result result = document_->load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_comments, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result)
    throw InputError(cat(place_in(text_, result.offset), ": not well-formed XML (",
                         lower_case(result.description()), ")"));
  for (pugi::xml_node next = root().next_sibling(); next; next = next.next_sibling()) {
    if (next.type() == pugi::node_element)
      throw InputError(cat(place(next), ": a second document starts here"));
  }
}

Xml::~Xml() = default;

pugi::xml_node Xml::root() const { return document_->document_element(); }

std::string Xml::place(pugi::xml_node node) const {
  return place_in(text_, std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0));
}

std::string fit_for_xml(std::string_view text) {
  std::string fit;
  for (const char byte : with_broken_utf8_replaced(text)) {
    const bool is_allowed =
        static_cast<unsigned char>(byte) >= ' ' || byte == '\t' || byte == '\n' || byte == '\r';
    fit += is_allowed ? std::string_view(&byte, 1) : "\uFFFD";
  }
  return fit;
}

std::string xml_text(pugi::xml_node node) {
  std::ostringstream out;
  if (node.type() == pugi::node_document) out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  node.print(out, "  ");
  return std::move(out).str();
}

}  // namespace sandpit::io
