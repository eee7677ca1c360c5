#include <algorithm>
#include <map>
#include <utility>

#include "sandpit/core/io/map_file.hpp"

namespace sandpit::io {
namespace {

using Members = std::map<std::string_view, std::string_view>;
constexpr std::size_t none = std::string_view::npos;

/// The last byte of the string or comment that starts at `at`, or `none`.
std::size_t end_of_token(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "/*") {
    const std::size_t star = text.find("*/", at + 2);
    return star == none ? none : star + 1;
  }
  if (text[at] == '/') return text.find_first_of("\r\n", at);
  for (;;) {
    at = text.find('"', at + 1);
    if (at == none || (at - text.find_last_not_of('\\', at - 1)) % 2 == 1) return at;
  }
}

bool opens(char c) { return c == '{' || c == '['; }
bool closes(char c) { return c == '}' || c == ']'; }

/// The members of the outermost object, as unparsed text. Nothing is checked, which is the parser's job.
Members skim(std::string_view text) {
  constexpr std::size_t most_members = 100;
  Members members;
  std::string_view key;
  std::size_t value_start = none;
  std::int64_t depth = 0;
  for (std::size_t at = 0; at < text.size() && members.size() < most_members; ++at) {
    const char c = text[at];
    if (c == '"' || c == '/') {
      const std::size_t start = std::exchange(at, end_of_token(text, at));
      if (at == none) break;
      if (c == '"' && value_start == none) key = text.substr(start + 1, at - start - 1);
    } else if (depth == 1 && c == ':') {
      value_start = at + 1;
    } else if (depth == 1 && (c == ',' || c == '}') && value_start != none) {
      members.emplace(key, trim(text.substr(value_start, at - value_start)));
      value_start = none;
    }
    depth += static_cast<int>(opens(c)) - static_cast<int>(closes(c));
  }
  return members;
}

void check_if_large(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) > Map::max_side) Map::check_size(width, height);
}

void check_rows(std::string_view list) {
  const std::size_t first = list.find('"');
  // With escapes or comments, quotes would not count the rows.
  if (!list.starts_with('[') || first == none || list.find('\\') != none || list.find('/') != none) return;
  const std::string_view row = list.substr(first + 1, list.find('"', first + 1) - first - 1);
  std::int64_t quotes = 0;
  for (std::size_t at = first; at != none; at = list.find('"', at + 1)) ++quotes;
  at_place("rows", [&] { check_if_large(std::ssize(trim(row)), quotes / 2); });
}

}  // namespace

void check_map_extent(std::string_view json) {
  Members file = skim(json);
  if (file["format"].empty() && file.contains("layers")) {
    const auto width = parse_integer(file["width"]);
    const auto height = parse_integer(file["height"]);
    // An infinite Tiled map's size is that of its chunks, whatever it states.
    if (width && height && (file["infinite"].empty() || file["infinite"] == "false"))
      check_if_large(*width, *height);
  } else if (file["format"] == quote(map_format)) {
    check_rows(file["rows"]);
  }
  at_place("map", [&] { check_rows(skim(file["map"])["rows"]); });
}

}  // namespace sandpit::io
