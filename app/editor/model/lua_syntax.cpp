#include "app/editor/model/lua_syntax.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "sandpit/core/script/tokens.hpp"

namespace sandpit::app::editor {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
     "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"});
constexpr auto api_objects = std::to_array<std::string_view>({"sandpit", "world", "agent", "ports", "draw"});
constexpr auto openers =
    std::to_array<std::string_view>({"function", "then", "do", "repeat", "else", "{", "("});
constexpr auto closers = std::to_array<std::string_view>({"end", "until", "else", "elseif", "}", ")"});

bool is_among(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

Syntax syntax_of_token(std::string_view token, std::string_view before, std::string_view after) {
  const bool is_member = before == "." || before == ":";
  const bool is_long_text = token[0] == '[' && token.size() > 1;
  if (token[0] == '"' || token[0] == '\'' || is_long_text) return Syntax::text;
  const auto is_number = [](std::string_view word) {
    return !word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) != 0;
  };
  if (is_number(token) || (token == "." && is_number(before))) return Syntax::number;
  if (!script::is_name(token)) return Syntax::plain;
  if (is_among(keywords, token)) return Syntax::keyword;
  if (!is_member && is_among(api_objects, token)) return Syntax::api;
  return after == "(" || (is_member && after == "{") ? Syntax::call : Syntax::plain;
}

}  // namespace

std::vector<Syntax> syntax_of(std::string_view source) {
  // What lies between tokens is blanks and comments, and blanks have no colour to get wrong.
  std::vector<Syntax> syntax(source.size(), Syntax::comment);
  const std::vector<script::Token> tokens = script::tokens_of(source);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i].text;
    const Syntax kind = syntax_of_token(token, i > 0 ? tokens[i - 1].text : "",
                                        i + 1 < tokens.size() ? tokens[i + 1].text : "");
    std::fill_n(syntax.begin() + (token.data() - source.data()), token.size(), kind);
  }
  return syntax;
}

std::span<const std::string_view> lua_keywords() { return keywords; }

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t name_start(std::string_view source, std::size_t place) {
  while (place > 0 && is_name_letter(source[place - 1])) --place;
  return place;
}

std::size_t name_end(std::string_view source, std::size_t place) {
  while (place < source.size() && is_name_letter(source[place])) ++place;
  return place;
}

bool closes_a_block(std::string_view word) { return is_among(closers, word); }

std::optional<std::size_t> open_block_at(std::string_view source) {
  std::vector<std::size_t> open;
  for (const script::Token& token : script::tokens_of(source)) {
    if (closes_a_block(token.text) && !open.empty()) open.pop_back();
    if (is_among(openers, token.text)) open.push_back(token.text.data() - source.data());
  }
  return open.empty() ? std::nullopt : std::optional(open.back());
}

}  // namespace sandpit::app::editor
