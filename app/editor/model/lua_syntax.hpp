#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// What the script editor reads off a text, which may be half written.
namespace sandpit::app::editor {

enum class Syntax : std::uint8_t { plain, keyword, text, number, comment, call, api };

/// For each byte.
std::vector<Syntax> syntax_of(std::string_view source);
std::span<const std::string_view> lua_keywords();

bool is_name_letter(char letter);
/// Of the name that touches that place; the place itself if none does.
std::size_t name_start(std::string_view source, std::size_t place);
std::size_t name_end(std::string_view source, std::size_t place);

/// Whether a line that begins with that word or bracket belongs to the level of the block's first line.
bool closes_a_block(std::string_view word);
/// Where the innermost block or bracket begins that is still open at the end of `source`.
std::optional<std::size_t> open_block_at(std::string_view source);

}  // namespace sandpit::app::editor
