#include "app/editor/model/script_references.hpp"

#include "sandpit/core/script/tokens.hpp"

namespace sandpit::app::editor {
namespace {

using Certainty = sim::Reference::Certainty;

/// Fields that hold a word of another sort, as in `type = "key"` or `event.type == "door"`.
const sim::NameSet fields_of_other_words{"type", "help", "unit", "kind", "tree", "state"};
/// Functions whose first argument is a word of another sort.
const sim::NameSet functions_of_other_words{"say",    "print",     "error", "finish",    "notice",
                                            "gauge",  "items",     "layer", "set_layer", "fill_layer",
                                            "signal", "signalled", "get",   "set"};

/// What stands between the quotes, with its escapes read. Nothing for any other token.
std::optional<std::string> text_in(std::string_view token) {
  if (token.starts_with("[[") || token.starts_with("[=")) {
    const std::size_t bracket = token.find('[', 1) + 1;
    if (token.size() < 2 * bracket) return std::nullopt;
    return std::string(token.substr(bracket, token.size() - 2 * bracket));
  }
  if (token.size() < 2 || (token[0] != '"' && token[0] != '\'') || token.back() != token[0])
    return std::nullopt;
  std::string text;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) {
    const bool escapes_itself =
        token[i] == '\\' && std::string_view("\\\"'").find(token[i + 1]) != std::string_view::npos;
    if (escapes_itself) ++i;
    text += token[i];
  }
  return text;
}

std::string lua_text(std::string_view text, char quote_mark) {
  std::string written(1, quote_mark);
  for (const char letter : text) {
    if (letter == quote_mark || letter == '\\' || letter == '\n' || letter == '\r') written += '\\';
    written += letter == '\n' ? 'n' : letter == '\r' ? 'r' : letter;
  }
  return written + quote_mark;
}

/// Reads a script's tokens in order, and knows which brackets are open.
class ScriptReader {
 public:
  explicit ScriptReader(std::string_view source) : tokens_(script::tokens_of(source)) {}

  /// False at the end.
  bool next() {
    if (++at_ >= std::ssize(tokens_)) return false;
    const std::string_view text = near(0);
    if (text == "(" || text == "{") {
      const bool is_declaration = near(-3) == "sandpit" && near(-2) == ".";
      brackets_.push_back(
          {.is_table = text == "{",
           .declares = is_declaration || (text == "{" && is_declaring() && !is_in_function())});
    } else if ((text == ")" || text == "}") && !brackets_.empty()) {
      brackets_.pop_back();
    } else if (!brackets_.empty()) {
      if (text == "function") brackets_.back().is_in_function = true;
      if (field() == "type" && text_in(text) == "key") brackets_.back().is_key_port = true;
    }
    return true;
  }

  const script::Token& token() const { return tokens_[at_]; }

  /// Whether the text here is known to be something other than a thing's name.
  bool is_another_word() const {
    if (fields_of_other_words.contains(field())) return true;
    if (functions_of_other_words.contains(near(-1) == "(" ? near(-2) : near(-1))) return true;
    if (brackets_.empty() || near(-1) != "=" || (near(-3) != "{" && near(-3) != ",")) return false;
    return (field() == "name" && is_declaring()) || (field() == "default" && brackets_.back().is_key_port);
  }

  /// Whether the word here is a key of the user's own table, as in `{gem = 5}`, which a name may look up.
  bool is_table_key() const {
    const bool is_in_table = !brackets_.empty() && brackets_.back().is_table && !is_declaring();
    return is_in_table && near(1) == "=" && (near(-1) == "{" || near(-1) == ",");
  }

  /// Whether `text`, which stands here, may be joined to something else to make `name`.
  bool may_be_part_of(std::string_view text, std::string_view name) const {
    constexpr std::size_t fewest_letters = 2;
    const std::string_view before_format = text.substr(0, text.find('%'));
    const bool is_continued = (near(1) == "." && near(2) == ".") || before_format != text;
    const bool continues = near(-1) == "." && near(-2) == ".";
    return (is_continued && trim(before_format).size() >= fewest_letters &&
            name.starts_with(before_format)) ||
           (continues && trim(text).size() >= fewest_letters && name.ends_with(text));
  }

 private:
  struct Bracket {
    bool is_table = false;
    bool declares = false;  ///< It is a part of a call such as `sandpit.leaf{...}`.
    bool is_in_function = false;
    bool is_key_port = false;
  };

  std::string_view near(std::ptrdiff_t offset) const {
    const std::ptrdiff_t index = at_ + offset;
    return index >= 0 && index < std::ssize(tokens_) ? tokens_[index].text : "";
  }
  /// That this token is given to, or compared with.
  std::string_view field() const {
    return near(-1) == "=" || near(-1) == "==" || near(-1) == "~=" ? near(-2) : "";
  }
  bool is_declaring() const { return !brackets_.empty() && brackets_.back().declares; }
  bool is_in_function() const { return !brackets_.empty() && brackets_.back().is_in_function; }

  std::vector<script::Token> tokens_;
  std::ptrdiff_t at_ = -1;
  std::vector<Bracket> brackets_;
};

/// `token` is a part of `source`.
sim::Reference reference_at(const script::Token& token, const std::string& script, std::string_view source,
                            const std::string& name, Certainty certainty) {
  const auto offset = static_cast<std::size_t>(token.text.data() - source.data());
  const std::size_t start = source.rfind('\n', offset) + 1;
  const std::string_view line = trim(source.substr(start, source.find('\n', offset) - start));
  // What cannot be changed needs no choice of its own, so a line is listed once.
  const std::ptrdiff_t column = certainty == Certainty::fixed ? -1 : token.text.data() - line.data();
  return {.name = name,
          .certainty = certainty,
          .place = cat("Script ", script, ", line ", token.line),
          .text = std::string(line),
          .id = cat(script, "\n", line, "\n", column)};
}

}  // namespace

std::string redirect_script(const std::string& script, const std::string& source, const sim::NameSet& names,
                            const sim::Redirect& redirect) {
  std::string changed;
  const char* copied = source.data();
  for (ScriptReader reader(source); reader.next();) {
    const script::Token& token = reader.token();
    if (names.contains(token.text) && reader.is_table_key())
      redirect(reference_at(token, script, source, std::string(token.text), Certainty::fixed));
    const std::optional<std::string> text = text_in(token.text);
    if (!text) continue;
    if (!names.contains(*text)) {
      const auto built = std::ranges::find_if(
          names, [&](const std::string& name) { return reader.may_be_part_of(*text, name); });
      if (built != names.end()) redirect(reference_at(token, script, source, *built, Certainty::fixed));
      continue;
    }
    const Certainty certainty = reader.is_another_word() ? Certainty::unlikely : Certainty::likely;
    const std::optional<Value> answer = redirect(reference_at(token, script, source, *text, certainty));
    if (!answer || answer->is_null()) continue;
    changed.append(copied, token.text.data() - copied)
        .append(lua_text(answer->as_text(), token.text[0] == '\'' ? '\'' : '"'));
    copied = token.text.data() + token.text.size();
  }
  return changed.append(copied, source.data() + source.size());
}

}  // namespace sandpit::app::editor
