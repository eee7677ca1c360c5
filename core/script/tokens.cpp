#include "sandpit/core/script/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace sandpit::script {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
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

}  // namespace

bool is_name(std::string_view token) {
  return is_word_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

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

}  // namespace sandpit::script
