#include "sandpit/core/script/detail/source.hpp"

#include <algorithm>
#include <cctype>

namespace sandpit::script::detail {
namespace {

struct Token {
  std::string_view text;
  int line = 1;
};

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}
bool is_name(std::string_view token) {
  return is_word_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

/// Of the [[text]] or [==[text]==] that starts `rest`, or 0.
std::size_t long_text_length(std::string_view rest) {
  const std::size_t second = rest.find_first_not_of('=', 1);
  if (!rest.starts_with('[') || second == std::string_view::npos || rest[second] != '[') return 0;
  const std::string closer = "]" + std::string(second - 1, '=') + "]";
  const std::size_t end = rest.find(closer, second);
  return end == std::string_view::npos ? rest.size() : end + closer.size();
}

std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("--")) {
    const std::size_t block = long_text_length(rest.substr(2));
    return block > 0 ? 2 + block : std::min(rest.find_first_of("\r\n"), rest.size());
  }
  if (const std::size_t length = long_text_length(rest)) return length;
  if (rest[0] == '"' || rest[0] == '\'') {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
    return std::min(end + 1, rest.size());
  }
  if (is_word_letter(rest[0])) return std::ranges::find_if_not(rest, is_word_letter) - rest.begin();
  const bool compares =
      rest.size() > 1 && rest[1] == '=' && std::string_view("=~<>").find(rest[0]) != std::string_view::npos;
  return compares ? 2 : 1;
}

/// Without comments and blanks. A number may come in pieces.
std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, token_length(source));
    source.remove_prefix(text.size());
    if (std::isspace(static_cast<unsigned char>(text[0])) == 0 && !text.starts_with("--"))
      tokens.push_back({text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
  }
  return tokens;
}

}  // namespace

std::string with_plain_line_ends(std::string_view source) {
  std::string plain;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (!source.substr(i).starts_with("\r\n")) plain += source[i] == '\r' ? '\n' : source[i];
  }
  return plain;
}

std::string with_portable_powers(std::string_view source) {
  std::string changed;
  const char* copied = source.data();
  for (const Token& token : tokens_of(source)) {
    if (token.text != "^") continue;
    const char* const sign = &token.text.front();
    changed.append(copied, sign).append("^ true ");
    copied = sign;
  }
  return changed.append(copied, source.data() + source.size());
}

std::map<std::string, std::vector<int>, std::less<>> assignments_in(std::string_view source) {
  const std::vector<Token> tokens = tokens_of(source);
  std::map<std::string, std::vector<int>, std::less<>> assignments;
  // Backward, so that it is known whether a name stands in a list that an = ends. There is an answer for each
  // level of brackets.
  std::vector<bool> is_before_equals{false};
  for (std::size_t i = tokens.size(); i-- > 0;) {
    const std::string_view token = tokens[i].text;
    const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : " ";
    if (token == ")" || token == "]" || token == "}") is_before_equals.push_back(false);
    if ((token == "(" || token == "[" || token == "{") && is_before_equals.size() > 1)
      is_before_equals.pop_back();
    if (token == "=") is_before_equals.back() = true;
    if (!is_name(token)) continue;
    const bool is_defined = i > 0 && tokens[i - 1].text == "function";
    if (is_defined || next == "=" || (next == "," && is_before_equals.back()))
      assignments[std::string(token)].push_back(tokens[i].line);
    // Two words in a row are never parts of one list.
    if (is_name(next)) is_before_equals.back() = false;
  }
  return assignments;
}

}  // namespace sandpit::script::detail
