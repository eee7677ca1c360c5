#include "sandpit/core/io/detail/xml_tag.hpp"

#include <algorithm>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::io::detail {
namespace {

/// pugixml escapes only as it prints a whole element, and with one kind of quote.
std::string in_xml_quotes(std::string_view value, char mark) {
  std::string text(1, mark);
  for (const char letter : value) {
    switch (letter) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '\t': text += "&#09;"; break;
      case '\n': text += "&#10;"; break;
      case '\r': text += "&#13;"; break;
      case '"': text += mark == '"' ? "&quot;" : "\""; break;
      case '\'': text += mark == '\'' ? "&apos;" : "'"; break;
      default: text += letter;
    }
  }
  return text + mark;
}

XmlTag::Attribute with_value(const XmlTag::Attribute& attribute, const std::string& value) {
  const std::size_t open = attribute.text.find_first_of("\"'");
  return {attribute.name, value, attribute.text.substr(0, open) + in_xml_quotes(value, attribute.text[open])};
}

bool have_same_value(const XmlTag::Attribute* a, const XmlTag::Attribute* b) {
  return a != nullptr && b != nullptr && a->value == b->value;
}

}  // namespace

XmlTag XmlTag::of(pugi::xml_node element) {
  XmlTag tag{element.name()};
  for (const pugi::xml_attribute one : element.attributes())
    tag.attributes.push_back(
        {one.name(), one.value(), cat(" ", one.name(), "=", in_xml_quotes(one.value(), '"'))});
  return tag;
}

XmlTag XmlTag::parse(const std::string& text) {
  const auto refusal = [&text] {
    return InputError(cat("the kept XML ", quote(text), " is not a start tag"));
  };
  if (!text.starts_with('<') || !text.ends_with('>')) throw refusal();
  const std::string closed = text.ends_with("/>") ? text : text.substr(0, text.size() - 1) + "/>";
  pugi::xml_document document;
  if (!document.load_string(closed.c_str())) throw refusal();
  XmlTag tag = of(document.document_element());
  if (!text.starts_with("<" + tag.name)) throw refusal();
  std::size_t start = 1 + tag.name.size();
  for (Attribute& attribute : tag.attributes) {
    const std::size_t open = text.find_first_of("\"'", start);
    const std::size_t past = text.find(text[open], open + 1) + 1;
    attribute.text = text.substr(start, past - start);
    start = past;
  }
  tag.end = text.substr(start);
  if (trim(tag.end) != ">" && trim(tag.end) != "/>") throw refusal();
  return tag;
}

std::string XmlTag::text() const {
  std::string whole = "<" + name;
  for (const Attribute& attribute : attributes) whole += attribute.text;
  return whole + end;
}

const XmlTag::Attribute* XmlTag::find(const std::string& attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

bool XmlTag::says_the_same_as(const XmlTag& other) const {
  const auto is_there_too = [&other](const Attribute& one) {
    return have_same_value(&one, other.find(one.name));
  };
  return name == other.name && attributes.size() == other.attributes.size() &&
         std::ranges::all_of(attributes, is_there_too);
}

XmlTag XmlTag::with_changes(const XmlTag& before, const XmlTag& after, bool spells_out) const {
  if (!spells_out && before.says_the_same_as(after)) return *this;
  const auto is_edited = [&](const Attribute& one) {
    return !have_same_value(before.find(one.name), after.find(one.name));
  };
  const auto is_edited_but_not_here = [&](const Attribute& one) {
    return is_edited(one) && find(one.name) == nullptr;
  };
  const bool is_renamed = name != after.name || before.name != after.name;
  const bool follows_after =
      spells_out || is_renamed || std::ranges::any_of(before.attributes, is_edited_but_not_here);

  XmlTag merged{after.name, {}, end};
  for (const Attribute& own : attributes) {
    const Attribute* wanted = after.find(own.name);
    if (wanted != nullptr) {
      const bool keeps_spelling = own.value == wanted->value || (!is_renamed && !is_edited(own));
      merged.attributes.push_back(keeps_spelling ? own : with_value(own, wanted->value));
    } else if (!follows_after && before.find(own.name) == nullptr) {
      merged.attributes.push_back(own);
    }
  }
  for (const Attribute& wanted : after.attributes) {
    if (find(wanted.name) == nullptr && (follows_after || is_edited(wanted)))
      merged.attributes.push_back(wanted);
  }
  return merged;
}

}  // namespace sandpit::io::detail
