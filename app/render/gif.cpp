#include "app/render/gif.hpp"

#include <cgif.h>

#include <utility>

namespace sandpit::app::render {
namespace {

constexpr std::size_t most_colors = 255;

int squared_gap(Rgb a, Rgb b) {
  int sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

Rgb pixel(const io::Image& image, std::size_t i) {
  return {image.pixels[3 * i], image.pixels[3 * i + 1], image.pixels[3 * i + 2]};
}

}  // namespace

void GifPalette::look_at(const io::Image& frame) {
  for (std::size_t i = 0; i < frame.pixels.size() / 3; ++i) ++counts_[pixel(frame, i)];
}

/// Each next colour is the one that is worst served so far, so flat areas keep their exact colour.
std::vector<Rgb> GifPalette::colors() const {
  std::vector<std::pair<Rgb, double>> seen(counts_.begin(), counts_.end());
  std::vector<int> gaps(seen.size(), 1 << 20);
  std::vector<Rgb> chosen;
  while (chosen.size() < std::min(most_colors, seen.size())) {
    std::size_t worst = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (!chosen.empty()) gaps[i] = std::min(gaps[i], squared_gap(seen[i].first, chosen.back()));
      if (gaps[i] * seen[i].second > gaps[worst] * seen[worst].second) worst = i;
    }
    chosen.push_back(seen[worst].first);
  }
  return chosen;
}

GifWriter::GifWriter(Cell size, const GifPalette& palette)
    : colors_(palette.colors()), nearest_(std::size_t{1} << 24, most_colors) {
  CGIF_Config config{};
  config.pGlobalPalette = reinterpret_cast<std::uint8_t*>(colors_.data());
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(colors_.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(size.x);
  config.height = static_cast<std::uint16_t>(size.y);
  config.pContext = &bytes_;
  config.pWriteFn = [](void* out, const std::uint8_t* data, std::size_t count) {
    static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), count);
    return 0;
  };
  gif_ = cgif_newgif(&config);
  if (gif_ == nullptr) throw std::bad_alloc();
}

GifWriter::~GifWriter() {
  if (gif_ != nullptr) cgif_close(gif_);
}

std::uint8_t GifWriter::index_of(Rgb color) {
  std::uint8_t& known = nearest_[color[0] << 16 | color[1] << 8 | color[2]];
  if (known == most_colors)
    known = static_cast<std::uint8_t>(
        std::ranges::min_element(colors_, {}, [color](Rgb other) { return squared_gap(color, other); }) -
        colors_.begin());
  return known;
}

void GifWriter::add(const io::Image& frame, int hundredths) {
  std::vector<std::uint8_t> indices(frame.pixels.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = index_of(pixel(frame, i));
  CGIF_FrameConfig config{};
  config.pImageData = indices.data();
  config.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  config.delay = static_cast<std::uint16_t>(hundredths);
  if (cgif_addframe(gif_, &config) != CGIF_OK)
    throw std::runtime_error("a frame of the GIF could not be encoded");
}

std::string GifWriter::finish() {
  if (cgif_close(std::exchange(gif_, nullptr)) != CGIF_OK)
    throw std::runtime_error("the GIF could not be encoded");
  return std::move(bytes_);
}

}  // namespace sandpit::app::render
