#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/map.hpp"

namespace sandpit::io {

struct Image {
  Cell size;
  int channels = 3;                  ///< 1 is grey, 3 is red, green and blue, and 2 and 4 add alpha to those.
  std::vector<std::uint8_t> pixels;  ///< The top row first.
};

std::string png_bytes(const Image& image);

bool looks_like_png(std::string_view bytes);
/// As red, green, blue and alpha, of at most a map's size. Throws InputError.
Image parse_png(std::string_view bytes);
/// A pixel for each cell. One is a wall if its brightness, from 0 to 255, is below `threshold`; what is
/// transparent counts as white. Throws InputError.
Map parse_png_map(std::string_view bytes, int threshold);
/// Walls are black, and all else is white.
std::string png_map_bytes(const Map& map);

}  // namespace sandpit::io
