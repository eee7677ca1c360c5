#include "sandpit/core/io/detail/pgm.hpp"

#include "sandpit/core/base/text.hpp"

namespace sandpit::io::detail {
namespace {

constexpr std::string_view pgm_blanks = " \t\r\n\v\f";

/// Past any blanks and comments.
std::int64_t take_number(std::string_view& rest, const char* what) {
  for (rest.remove_prefix(std::min(rest.find_first_not_of(pgm_blanks), rest.size())); rest.starts_with('#');
       rest.remove_prefix(std::min(rest.find_first_not_of(pgm_blanks), rest.size())))
    rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  const std::optional<std::int64_t> number = parse_integer(digits);
  if (!number)
    throw InputError(rest.empty() ? cat("the PGM is cut short: ", what, " is missing")
                                  : cat("the PGM has ", quote(rest.substr(0, 10)), " for ", what));
  rest.remove_prefix(digits.size());
  return *number;
}

}  // namespace

bool looks_like_pgm(std::string_view bytes) {
  return bytes.size() > 2 && (bytes.starts_with("P2") || bytes.starts_with("P5")) &&
         (pgm_blanks.find(bytes[2]) != std::string_view::npos || bytes[2] == '#');
}

Image parse_pgm(std::string_view bytes) {
  std::string_view rest = bytes.substr(2);
  const std::int64_t width = take_number(rest, "its width");
  const std::int64_t height = take_number(rest, "its height");
  const std::int64_t white = take_number(rest, "its brightest value");
  Map::check_size(width, height);
  if (white < 1 || white > 0xFFFF)
    throw InputError(cat("the PGM's brightest value is ", white, ", and must be from 1 to 65535"));
  const bool is_plain = bytes[1] == '2';
  const std::size_t depth = white > 0xFF ? 2 : 1;
  const auto count = static_cast<std::size_t>(width * height);
  // One blank ends the header, but a tool on Windows may have made it CRLF.
  if (!is_plain)
    rest.remove_prefix(rest.starts_with("\r\n") && rest.size() == count * depth + 2
                           ? 2
                           : std::min<std::size_t>(rest.size(), 1));
  if (rest.size() < count * (is_plain ? 1 : depth))
    throw InputError(cat("the PGM is cut short: it has too few pixels for ", width, "x", height));
  Image image{{static_cast<int>(width), static_cast<int>(height)}, 1, std::vector<std::uint8_t>(count)};
  const auto byte_at = [&rest](std::size_t at) { return std::int64_t{static_cast<unsigned char>(rest[at])}; };
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t value = is_plain     ? take_number(rest, "a pixel")
                               : depth == 1 ? byte_at(i)
                                            : byte_at(2 * i) << 8 | byte_at(2 * i + 1);
    if (value > white)
      throw InputError(cat("the PGM's pixel ", i % width, ",", i / width, " is ", value,
                           ", which is above its brightest value"));
    image.pixels[i] = static_cast<std::uint8_t>((value * 255 + white / 2) / white);
  }
  if (!trim(is_plain ? rest : rest.substr(count * depth)).empty())
    throw InputError(cat("the PGM has more pixels than its stated ", width, "x", height));
  return image;
}

}  // namespace sandpit::io::detail
