#include "sandpit/core/io/png.hpp"

#include <spng.h>

#include "sandpit/core/base/text.hpp"

namespace sandpit::io {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check_png(int error) {
  if (error == SPNG_IO_EOF) throw InputError("the PNG is cut short");
  if (error != 0) throw InputError(cat("the PNG is damaged: ", spng_strerror(error)));
}

}  // namespace

Image parse_png(std::string_view bytes) {
  constexpr std::size_t most_side_bytes = std::size_t{64} << 20;  // Of texts and colour profiles.
  if (!looks_like_png(bytes)) throw InputError("it is not a PNG");
  const PngContext png(spng_ctx_new(0), spng_ctx_free);
  spng_set_chunk_limits(png.get(), most_side_bytes, most_side_bytes);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  check_png(spng_get_ihdr(png.get(), &header));
  Map::check_size(header.width, header.height);
  Image image{{static_cast<int>(header.width), static_cast<int>(header.height)}, 4};
  image.pixels.resize(std::size_t{header.width} * header.height * image.channels);
  check_png(spng_decode_image(png.get(), image.pixels.data(), image.pixels.size(), SPNG_FMT_RGBA8,
                              SPNG_DECODE_TRNS));
  check_png(spng_decode_chunks(png.get()));
  return image;
}

std::string png_bytes(const Image& image) {
  constexpr std::array<std::uint8_t, 4> types_by_channels{
      SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, SPNG_COLOR_TYPE_TRUECOLOR,
      SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{.width = static_cast<std::uint32_t>(image.size.x),
                   .height = static_cast<std::uint32_t>(image.size.y),
                   .bit_depth = 8,
                   .color_type = types_by_channels.at(image.channels - 1)};
  check_png(spng_set_ihdr(png.get(), &header));
  check_png(spng_encode_image(png.get(), image.pixels.data(), image.pixels.size(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE));
  std::size_t size = 0;
  int error = 0;
  const std::unique_ptr<void, decltype(&std::free)> bytes(spng_get_png_buffer(png.get(), &size, &error),
                                                          std::free);
  check_png(error);
  return {static_cast<const char*>(bytes.get()), size};
}

bool looks_like_png(std::string_view bytes) { return bytes.starts_with(signature); }

Map parse_png_map(std::string_view bytes, int threshold) {
  const auto [size, channels, pixels] = parse_png(bytes);
  std::vector<Terrain> cells(static_cast<std::size_t>(size.x) * size.y);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::uint8_t* pixel = &pixels[channels * i];
    const int brightness =
        (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) / 256;  // By the weights of BT.601.
    const int darkness = (255 - brightness) * pixel[3] / 255;
    cells[i] = 255 - darkness < threshold ? wall : ground;
  }
  return {size.x, size.y, cells};
}

std::string png_map_bytes(const Map& map) {
  Image image{{map.width(), map.height()}, 1, map.cells()};
  for (std::uint8_t& pixel : image.pixels) pixel = pixel == wall ? 0 : 255;
  return png_bytes(image);
}

}  // namespace sandpit::io
