#pragma once

#include <array>
#include <map>

#include "sandpit/core/io/png.hpp"

struct st_gif;

namespace sandpit::app::render {

using Rgb = std::array<std::uint8_t, 3>;

/// Picks the colours for a whole animation from a few of its frames.
class GifPalette {
 public:
  void look_at(const io::Image& frame);
  /// At most 255, which leaves one for "unchanged".
  std::vector<Rgb> colors() const;

 private:
  std::map<Rgb, double> counts_;
};

class GifWriter {
 public:
  GifWriter(Cell size, const GifPalette& palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  void add(const io::Image& frame, int hundredths);
  std::string finish();

 private:
  std::uint8_t index_of(Rgb color);

  std::vector<Rgb> colors_;
  std::vector<std::uint8_t> nearest_;  ///< For each colour; 255 until it is asked for.
  std::string bytes_;
  st_gif* gif_ = nullptr;
};

}  // namespace sandpit::app::render
