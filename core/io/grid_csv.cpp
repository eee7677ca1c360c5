#include "sandpit/core/io/grid_csv.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace sandpit::io {

std::string grid_csv(std::span<const float> values, int width) {
  std::string text;
  std::array<char, 64> digits{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float value = std::isnan(values[i]) ? 0 : values[i];
    char* const end = digits.data() + digits.size();
    // A count of 100000 would otherwise come out as 1e+05.
    const bool whole = value == std::floor(value);
    text.append(digits.data(), (whole ? std::to_chars(digits.data(), end, value, std::chars_format::fixed)
                                      : std::to_chars(digits.data(), end, value))
                                   .ptr);
    text += (i + 1) % width == 0 ? '\n' : ',';
  }
  return text;
}

}  // namespace sandpit::io
