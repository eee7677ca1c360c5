#include "sandpit/core/script/detail/source.hpp"

#include "sandpit/core/script/tokens.hpp"

namespace sandpit::script::detail {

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
