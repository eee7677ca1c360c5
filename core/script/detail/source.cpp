#include "sandpit/core/script/detail/source.hpp"

#include <algorithm>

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

bool sets_own_index(std::string_view source, std::span<const std::pair<int, int>> line_ranges) {
  const std::vector<Token> tokens = tokens_of(source);
  for (std::size_t i = 2; i + 2 < tokens.size(); ++i) {
    if (tokens[i].text != "__index" || tokens[i + 1].text != "=" || tokens[i - 2].text != tokens[i + 2].text)
      continue;
    const auto holds_it = [line = tokens[i].line](std::pair<int, int> range) {
      return line >= range.first && line <= range.second;
    };
    if (std::ranges::any_of(line_ranges, holds_it)) return true;
  }
  return false;
}

std::vector<int> lines_storing(std::string_view source, std::string_view key) {
  const std::vector<Token> tokens = tokens_of(source);
  const auto at = [&tokens](std::size_t i) { return i < tokens.size() ? tokens[i].text : ";"; };
  std::vector<int> stores;
  std::vector<int> mentions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_quoted =
        at(i).size() == key.size() + 2 && !is_name(at(i)) && at(i).substr(1, key.size()) == key;
    if (at(i) != key && !is_quoted) continue;
    mentions.push_back(tokens[i].line);
    const std::size_t sign = is_quoted ? i + 2 : i + 1;
    const std::string_view value = at(sign + 1);
    const bool is_plain = value == "nil" || value == "true" || value == "false" ||
                          (!is_name(value) && value != "{" && value != "(");
    const bool is_method = at(sign) == "(" && i >= 3 && (at(i - 3) == "function" || at(i - 5) == "function");
    if ((at(sign) == "=" && !is_plain) || is_method) stores.push_back(tokens[i].line);
  }
  return stores.empty() ? mentions : stores;
}

}  // namespace sandpit::script::detail
