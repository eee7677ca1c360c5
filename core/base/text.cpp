#include "sandpit/core/base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "sandpit/core/base/error.hpp"

#ifdef _LIBCPP_VERSION
#include <fast_float/fast_float.h>
#endif

namespace sandpit {
namespace {

using std::from_chars;
#ifdef _LIBCPP_VERSION  // Which reads no floats before version 20.
auto from_chars(const char* first, const char* last, double& number) {
  return fast_float::from_chars(first, last, number);
}
#endif

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

template <class... Arguments>
std::string chars_of(Arguments... arguments) {
  std::array<char, 400> buffer{};  // The largest double has 309 digits.
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

template <class Number, class... Arguments>
std::optional<Number> parse_whole(std::string_view text, Arguments... arguments) {
  text = trim(text);
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number number{};
  const char* end = std::to_address(text.end());
  const auto result = from_chars(std::to_address(text.begin()), end, number, arguments...);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string number_text(double number) {
  const double size = std::abs(number);
  return size >= 1e-4 && size < 1e15 ? chars_of(number, std::chars_format::fixed) : chars_of(number);
}

std::string fixed_text(double number, int decimals) {
  return chars_of(number, std::chars_format::fixed, decimals);
}

std::string brief_text(double number) {
  return std::abs(number) >= 1000 ? fixed_text(number, 0) : chars_of(number, std::chars_format::general, 4);
}

std::string hex_text(std::uint64_t number) {
  const std::string digits = chars_of(number, 16);
  return std::string(16 - digits.size(), '0') + digits;
}

std::size_t utf8_length(std::string_view text) {
  constexpr std::size_t longest_character = 4;
  for (std::size_t length = 1; length <= std::min(text.size(), longest_character); ++length) {
    if (utf8::is_valid(text.begin(), text.begin() + length)) return length;
  }
  return 0;
}

std::string with_broken_utf8_replaced(std::string_view text) {
  std::string sound(text);
  if (utf8::is_valid(sound)) return sound;
  sound = utf8::replace_invalid(sound + ' ');  // The library throws at a character that the end cuts short.
  sound.pop_back();
  return sound;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string shown = "\"";
  while (!text.empty() && shown.size() < longest) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead < 0x20 || lead == 0x7F ? 0 : utf8_length(text);
    shown += length == 0 ? cat("\\x", hex_text(lead).substr(14)) : std::string(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown + (text.empty() ? "\"" : "...\"");
}

std::string join(const Names& names, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) text += cat(i == 0 ? "" : separator, names[i]);
  return text;
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string title_of(std::string_view name) {
  std::string title(name);
  for (char& letter : title) {
    if (letter == '_' || letter == '-') letter = ' ';
  }
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z')
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
  return title;
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return lower_case(text).find(lower_case(part)) != std::string::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_blanks(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(blanks)));
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (const auto exact = parse_whole<std::int64_t>(text)) return exact;
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 9e15) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::optional<std::uint64_t> parse_hex(std::string_view text) { return parse_whole<std::uint64_t>(text, 16); }

std::string unknown_name(std::string_view kind, std::string_view name, const Names& known) {
  std::string message = cat("unknown ", kind, " ", quote(name));
  if (known.empty()) return message + "; there is none to choose from";
  const std::string typed = lower_case(name.substr(0, 64));
  const auto distance = [&typed](const std::string& other) {
    const std::string lower = lower_case(std::string_view(other).substr(0, 64));
    return typed.size() > 2 && lower.starts_with(typed) ? 1 : edit_distance(typed, lower);
  };
  message += cat("; did you mean ", quote(*std::ranges::min_element(known, {}, distance)), "?");
  if (known.size() > 1 && known.size() <= 12) message += cat(" (valid: ", join(known), ")");
  return message;
}

bool is_near_miss(std::string_view name, std::string_view other) {
  const std::string first = lower_case(name.substr(0, 64));
  const std::string second = lower_case(other.substr(0, 64));
  const auto digits_of = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter < '0' || letter > '9'; });
    return text;
  };
  const std::size_t most_edits = std::ranges::is_permutation(first, second) ? 2 : 1;
  return digits_of(first) == digits_of(second) &&
         std::cmp_less_equal(edit_distance(first, second), most_edits);
}

std::size_t index_of_name(std::string_view kind, std::string_view name, const Names& known) {
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) throw InputError(unknown_name(kind, name, known));
  return found - known.begin();
}

std::string to_base64(std::string_view bytes) {
  std::string text;
  text.reserve((bytes.size() + 2) / 3 * 4);
  unsigned pending = 0;
  int bits = 0;
  for (const char byte : bytes) {
    pending = pending << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += base64_digits[pending >> (bits - 6) & 63];
  }
  if (bits > 0) text += base64_digits[pending << (6 - bits) & 63];
  text.resize((text.size() + 3) / 4 * 4, '=');
  return text;
}

std::string from_base64(std::string_view text) {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(base64_digits[i])] = i;
  std::string bytes;
  unsigned pending = 0;
  int bits = 0;
  for (const char& digit : text) {
    const int value = values[static_cast<unsigned char>(digit)];
    if (value < 0) {
      if (digit == '=' || blanks.find(digit) != std::string_view::npos) continue;
      throw InputError(cat(quote({&digit, 1}), " is not a base64 digit"));
    }
    pending = pending << 6 | value;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(pending >> bits & 0xFF);
  }
  return bytes;
}

}  // namespace sandpit
