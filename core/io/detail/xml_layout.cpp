#include "sandpit/core/io/detail/xml_layout.hpp"

#include "sandpit/core/io/detail/xml_tag.hpp"

namespace sandpit::io::detail {
namespace {

constexpr const char* xml_blanks = " \t\r\n";
constexpr std::string_view usual_before_end_tag = "\n^";

std::string usual_before(const XmlStyle& style) { return cat(usual_before_end_tag, style.indent); }

std::string with_each_replaced(std::string_view text, char old, std::string_view fresh) {
  std::string changed;
  for (const char letter : text) changed += letter == old ? fresh : std::string_view(&letter, 1);
  return changed;
}

/// Layouts are kept with plain line feeds, and the style puts the carriage returns back.
std::string with_line_feeds(std::string_view text) {
  std::string changed;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) changed += text[at] == '\r' ? '\n' : text[at];
  }
  return changed;
}

/// Finds the nodes of a parsed document in its text, which is known to be well formed.
class SourceText {
 public:
  explicit SourceText(const Xml& xml) : text_(xml.text()) {}

  static std::size_t start_of(pugi::xml_node node) {
    const std::string_view opening = node.type() == pugi::node_element   ? "<"
                                     : node.type() == pugi::node_comment ? "<!--"
                                     : node.type() == pugi::node_cdata   ? "<![CDATA["
                                                                         : "";
    return static_cast<std::size_t>(node.offset_debug()) - opening.size();
  }

  std::string_view start_tag(pugi::xml_node element) const {
    const std::size_t start = start_of(element);
    std::size_t at = text_.find_first_of("\"'>", start);
    while (text_[at] != '>') at = text_.find_first_of("\"'>", text_.find(text_[at], at + 1) + 1);
    return text_.substr(start, at + 1 - start);
  }

  /// Nothing for an element that closes itself.
  std::optional<std::size_t> end_tag_at(pugi::xml_node element) const {
    const std::string_view tag = start_tag(element);
    if (tag.ends_with("/>")) return std::nullopt;
    return text_.find("</",
                      element.last_child() ? end_of(element.last_child()) : start_of(element) + tag.size());
  }

  std::size_t end_of(pugi::xml_node node) const {
    const auto past = [&](std::string_view mark) {
      return text_.find(mark, node.offset_debug()) + mark.size();
    };
    if (node.type() == pugi::node_comment) return past("-->");
    if (node.type() == pugi::node_cdata) return past("]]>");
    if (node.type() != pugi::node_element) return text_.find('<', start_of(node));
    const std::optional<std::size_t> end_tag = end_tag_at(node);
    return end_tag ? text_.find('>', *end_tag) + 1 : start_of(node) + start_tag(node).size();
  }

  std::string whole(pugi::xml_node node) const {
    return with_line_feeds(text_.substr(start_of(node), end_of(node) - start_of(node)));
  }

  std::string blanks_before(std::size_t place) const {
    const std::size_t first = text_.substr(0, place).find_last_not_of(xml_blanks) + 1;
    return with_line_feeds(text_.substr(first, place - first));
  }

  /// A node that does not begin a line has its parent's, and the root has none.
  std::string indent_of(pugi::xml_node node) const {
    if (!node.parent() || node.parent().type() == pugi::node_document) return "";
    const std::string blanks = blanks_before(start_of(node));
    const std::size_t line_end = blanks.rfind('\n');
    return line_end == std::string::npos ? indent_of(node.parent()) : blanks.substr(line_end + 1);
  }

  /// With a ^ for the indentation of `enclosing`.
  std::string relative_blanks_before(std::size_t place, pugi::xml_node enclosing) const {
    std::string blanks = blanks_before(place);
    const std::string indent = indent_of(enclosing);
    const std::size_t line = blanks.rfind('\n') + 1;
    if (line > 0 && std::string_view(blanks).substr(line).starts_with(indent))
      blanks.replace(line, indent.size(), "^");
    return blanks;
  }

 private:
  std::string_view text_;
};

/// We write UTF-8. Decoding has put blanks in place of an encoding such as windows-1252, but not of UTF-16.
std::string declaring_utf8(const std::string& prolog) {
  const std::size_t end = prolog.find("?>");
  if (!trim(prolog).starts_with("<?xml ") || end == std::string::npos) return prolog;
  const std::string declaration = lower_case(prolog.substr(0, end));
  const auto has = [&declaration](const std::string& part) {
    return declaration.find(part) != std::string::npos;
  };
  const std::string encoding = "encoding";
  const bool is_true = has(encoding) ? has("utf-8") : !has(std::string(encoding.size(), ' '));
  return is_true ? prolog : cat(trim(XmlStyle().prolog), prolog.substr(end + 2));
}

/// The more common of the two.
std::string empty_tag_end_in(std::string_view text) {
  int lead_of_spaced = 0;
  for (std::size_t at = text.find("/>", 1); at != std::string_view::npos; at = text.find("/>", at + 1))
    lead_of_spaced += text[at - 1] == ' ' ? 1 : -1;
  return lead_of_spaced >= 0 ? " />" : "/>";
}

std::optional<std::string> kept_blanks(const Value& value, const char* key) {
  if (value.find(key) == nullptr) return std::nullopt;
  const std::string& blanks = value.text_at(key);
  if (blanks.find_first_not_of(" \t\n^") != std::string::npos)
    throw InputError(cat("the kept layout's ", key, " may hold only blanks and ^, but is ", quote(blanks)));
  return blanks;
}

bool is_character_data(pugi::xml_node node) {
  return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

bool is_xml_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

/// As the description of a port does.
bool holds_only_text(pugi::xml_node node) {
  return node.find_child(is_character_data) && !node.find_child(is_xml_element);
}

/// pugixml would part the dashes of a ruled line, which BehaviorTree.CPP's parser takes as they are.
std::string comment_text(pugi::xml_node comment) {
  const std::string_view words = comment.value();
  return words.find("-->") == std::string_view::npos ? cat("<!--", words, "-->")
                                                     : std::string(trim(xml_text(comment)));
}

}  // namespace

XmlStyle XmlStyle::of(const Xml& xml) {
  const SourceText source(xml);
  const std::string_view text = xml.text();
  XmlStyle style{.prolog = declaring_utf8(with_line_feeds(text.substr(0, SourceText::start_of(xml.root())))),
                 .epilog = with_line_feeds(text.substr(source.end_of(xml.root()))),
                 .empty_tag_end = empty_tag_end_in(text),
                 .has_crlf = 2 * std::ranges::count(text, '\r') > std::ranges::count(text, '\n')};
  const pugi::xml_node first = xml.root().find_child(is_xml_element);
  if (first && !source.indent_of(first).empty()) style.indent = source.indent_of(first);
  return style;
}

XmlStyle XmlStyle::from_value(const Value& value) {
  XmlStyle style;
  if (value.find("prolog") != nullptr) style.prolog = value.text_at("prolog");
  if (value.find("epilog") != nullptr) style.epilog = value.text_at("epilog");
  at_place("the kept prolog and epilog",
           [&style] { const Xml checked(cat(style.prolog, "<root/>", style.epilog)); });
  style.indent = kept_blanks(value, "indent").value_or(style.indent);
  if (value.find("tight_tags") != nullptr && value.at("tight_tags").as_bool()) style.empty_tag_end = "/>";
  style.has_crlf = value.find("crlf") != nullptr && value.at("crlf").as_bool();
  return style;
}

Value XmlStyle::to_value() const {
  const XmlStyle usual;
  Value value = Value::Object();
  if (prolog != usual.prolog) value.set("prolog", prolog);
  if (epilog != usual.epilog) value.set("epilog", epilog);
  if (indent != usual.indent) value.set("indent", indent);
  if (empty_tag_end != usual.empty_tag_end) value.set("tight_tags", true);
  if (has_crlf) value.set("crlf", true);
  return value;
}

XmlLayout XmlLayout::of(const Xml& xml, const XmlStyle& style, pugi::xml_node node,
                        pugi::xml_node rewritten) {
  const SourceText source(xml);
  XmlLayout layout;
  const std::size_t start = xml.text().find_first_not_of(xml_blanks, SourceText::start_of(node));
  const std::string before = source.relative_blanks_before(start, node.parent());
  if (node != xml.root() && before != usual_before(style)) layout.before = before;
  if (node.type() != pugi::node_element) return layout;

  if (const std::optional<std::size_t> end_tag = source.end_tag_at(node)) {
    const std::string blanks = source.relative_blanks_before(*end_tag, node);
    if (blanks != usual_before_end_tag) layout.before_end_tag = blanks;
  }
  XmlTag plain = XmlTag::of(rewritten);
  plain.end = node.first_child() ? ">" : style.empty_tag_end;
  const std::string tag = with_line_feeds(source.start_tag(node));
  if (tag == plain.text()) return layout;
  layout.start_tag = tag;
  if (!plain.says_the_same_as(XmlTag::of(node))) layout.read_as = plain.text();
  return layout;
}

XmlLayout XmlLayout::from_value(const Value& value) {
  const auto text_or_nothing = [&value](const char* key) {
    return value.find(key) != nullptr ? value.text_at(key) : "";
  };
  return {kept_blanks(value, "before"), kept_blanks(value, "before_end_tag"), text_or_nothing("start_tag"),
          text_or_nothing("read_as")};
}

Value XmlLayout::to_value() const {
  Value value = Value::Object();
  if (before) value.set("before", *before);
  if (!start_tag.empty()) value.set("start_tag", start_tag);
  if (!read_as.empty()) value.set("read_as", read_as);
  if (before_end_tag) value.set("before_end_tag", *before_end_tag);
  return value;
}

std::string indented_source_of(const Xml& xml, pugi::xml_node node) {
  const SourceText source(xml);
  return source.indent_of(node) + source.whole(node);
}

void XmlDraft::spell_out(pugi::xml_node element) { spelled_out_.insert(element); }

pugi::xml_node XmlDraft::append_copy(pugi::xml_node parent, const Xml& xml, pugi::xml_node node) {
  const bool is_copied_whole = !is_xml_element(node) || holds_only_text(node);
  pugi::xml_node copy = is_copied_whole ? parent.append_copy(node) : parent.append_child(node.name());
  layouts_[copy] = XmlLayout::of(xml, style_, node, node);
  if (is_copied_whole) {
    verbatim_[copy] = trim(SourceText(xml).whole(node));
    return copy;
  }
  for (const pugi::xml_attribute attribute : node.attributes()) copy.append_copy(attribute);
  for (const pugi::xml_node child : node) append_copy(copy, xml, child);
  return copy;
}

void XmlDraft::remove(pugi::xml_node node) {
  while (node.first_child()) remove(node.first_child());
  layouts_.erase(node);
  verbatim_.erase(node);
  spelled_out_.erase(node);
  node.parent().remove_child(node);
}

std::string XmlDraft::start_tag_of(pugi::xml_node element, const XmlLayout& layout) const {
  XmlTag tag = XmlTag::of(element);
  tag.end = style_.empty_tag_end;
  if (!layout.start_tag.empty()) {
    const XmlTag kept = XmlTag::parse(layout.start_tag);
    const XmlTag unedited = layout.read_as.empty() ? kept : XmlTag::parse(layout.read_as);
    tag = kept.with_changes(unedited, tag, spelled_out_.contains(element));
  }
  if (element.first_child() && tag.end.ends_with("/>")) tag.end = ">";
  return tag.text();
}

void XmlDraft::print(pugi::xml_node node, const std::string& outer_indent, std::string& out) const {
  const XmlLayout layout = layouts_.contains(node) ? layouts_.at(node) : XmlLayout();
  const bool is_outermost = node.parent().type() == pugi::node_document;
  const std::string blanks =
      is_outermost ? "" : with_each_replaced(layout.before.value_or(usual_before(style_)), '^', outer_indent);
  out += blanks;
  if (verbatim_.contains(node) && !node.find_child(is_xml_element)) {
    out += verbatim_.at(node);
    return;
  }
  if (node.type() == pugi::node_comment) {
    out += comment_text(node) + (is_outermost ? "\n" : "");
    return;
  }
  if (is_character_data(node) || holds_only_text(node)) {
    out += trim(xml_text(node));
    return;
  }
  const std::string tag = start_tag_of(node, layout);
  out += tag;
  if (tag.ends_with("/>")) return;
  const std::size_t line_end = blanks.rfind('\n');
  const std::string indent = line_end == std::string::npos ? outer_indent : blanks.substr(line_end + 1);
  for (const pugi::xml_node child : node) print(child, indent, out);
  out += with_each_replaced(layout.before_end_tag.value_or(std::string(usual_before_end_tag)), '^', indent);
  out += cat("</", tag.substr(1, tag.find_first_of(" \t\n>") - 1), ">");
}

std::string XmlDraft::text() const {
  std::string out = style_.prolog;
  for (const pugi::xml_node node : document_) print(node, "", out);
  out += style_.epilog;
  return style_.has_crlf ? with_each_replaced(out, '\n', "\r\n") : out;
}

}  // namespace sandpit::io::detail
