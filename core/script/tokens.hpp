#pragma once

#include <string_view>
#include <vector>

/// Lua's words and signs, for what has to be read off a script's text.
namespace sandpit::script {

struct Token {
  std::string_view text;  ///< A part of the source. A text has its quotes.
  int line = 1;
};

/// Without comments and blanks. A number may come in pieces.
std::vector<Token> tokens_of(std::string_view source);
/// Whether the token is an identifier or a keyword.
bool is_name(std::string_view token);

}  // namespace sandpit::script
