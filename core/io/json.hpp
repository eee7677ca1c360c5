#pragma once

#include "sandpit/core/base/value.hpp"

namespace sandpit::io {

inline constexpr std::size_t max_nesting = 1024;
/// Keeps a document under about 1 GiB, however the 512 MiB of a file are spent.
inline constexpr std::size_t max_values = 8'000'000;

/// Takes UTF-8, comments included. Throws InputError with the line and column.
Value parse_json(std::string_view text);
/// Lists and objects included, as `max_values` counts them.
std::size_t value_count(const Value& value);
/// Whether the first thing in `text`, comments apart, is an object.
bool looks_like_json(std::string_view text);

/// On one line. Numbers read back bit for bit.
std::string json_line(const Value& value);
/// Indented, with a final newline. Whatever fits on a line stays on one, for short files and small diffs, but
/// each text of a list has its own.
std::string json_text(const Value& value);

/// Starts one of our files, at version 1.
Value file_header(std::string_view format);
/// Throws InputError unless `file` is of that format, in version 1.
void check_header(const Value& file, std::string_view format);
/// The same for a format that has later versions. Returns the file's.
int check_header(const Value& file, std::string_view format, int newest_version);
/// The "format" of one of our files, or nothing.
std::string format_of(const Value& file);

}  // namespace sandpit::io
