#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sandpit {

using Names = std::vector<std::string>;

/// The shortest text that reads back as exactly `number`.
std::string number_text(double number);
std::string fixed_text(double number, int decimals);
/// About four significant digits, for people to read.
std::string brief_text(double number);
/// Sixteen lower-case digits.
std::string hex_text(std::uint64_t number);

/// Joins strings and numbers. Nothing in it is a format, so users' text stays text.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      text += number_text(part);
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// Users' text for a message: in quotes, cut when long, with control characters and broken UTF-8 escaped.
std::string quote(std::string_view text);
std::string join(const Names& names, std::string_view separator = ", ");
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
/// "turn_speed" and "turn-speed" become "Turn speed".
std::string title_of(std::string_view name);
bool contains_ignoring_case(std::string_view text, std::string_view part);
/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_blanks(std::string_view text);
/// The length of the well-formed UTF-8 character that starts `text`, or 0.
std::size_t utf8_length(std::string_view text);
/// With U+FFFD in place of whatever is not UTF-8.
std::string with_broken_utf8_replaced(std::string_view text);

/// Finite numbers only; the whole text must be the number.
std::optional<double> parse_number(std::string_view text);
/// Also takes "3.0" for 3.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<std::uint64_t> parse_hex(std::string_view text);

/// `unknown scene "astr"; did you mean "astar"?`, followed by the valid names when they are few.
std::string unknown_name(std::string_view kind, std::string_view name, const Names& known);
/// Whether one name looks like the other mistyped: in another case, with one letter wrong, or with two
/// swapped. Names that differ in a digit do not.
bool is_near_miss(std::string_view name, std::string_view other);
/// The position of `name` in `known`. Throws InputError with the message above.
std::size_t index_of_name(std::string_view kind, std::string_view name, const Names& known);

template <class Range>
Names names_of(const Range& items) {
  Names names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// The item whose `name` matches. Throws InputError, suggesting the nearest.
template <class Range>
const typename Range::value_type* find_named(std::string_view kind, std::string_view name,
                                             const Range& items) {
  for (const auto& item : items) {
    if (item.name == name) return &item;
  }
  return &items[index_of_name(kind, name, names_of(items))];
}

std::string to_base64(std::string_view bytes);
/// Skips white space. Throws InputError on anything else that is not base64.
std::string from_base64(std::string_view text);

}  // namespace sandpit
