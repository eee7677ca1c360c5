#include "sandpit/core/io/png.hpp"

// Private copies, so that they cannot clash with a game's own.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define ZLIB_CONST
#include <zlib.h>

#include <cstdlib>

namespace {

/// zlib makes files a third smaller than stb's own compressor does.
unsigned char* deflate_for_stb(const unsigned char* data, int size, int* packed_size, int /*quality*/) {
  uLongf room = compressBound(size);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed != nullptr) compress(packed, &room, data, size);
  *packed_size = static_cast<int>(room);
  return packed;
}

}  // namespace

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>
#include <stb_image_write.h>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/compression.hpp"

namespace sandpit::io {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

std::uint32_t big_endian(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(at, 4)) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

/// stb checks no checksum, and inflates as much as it is given, so the chunks are looked over first.
void check_chunks(std::string_view bytes) {
  constexpr std::size_t frame = 12;  // A chunk's length, type and checksum.
  if (bytes.size() < 33 || bytes.substr(12, 4) != "IHDR") throw InputError("the PNG has no header");
  const std::uint32_t width = big_endian(bytes, 16);
  const std::uint32_t height = big_endian(bytes, 20);
  Map::check_size(width, height);
  std::string packed;
  for (std::size_t at = signature.size();;) {
    if (bytes.size() < at + frame || big_endian(bytes, at) > bytes.size() - at - frame)
      throw InputError(cat("byte ", at, ": the PNG is cut short"));
    const std::string_view chunk = bytes.substr(at + 4, 4 + big_endian(bytes, at));
    if (crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
        big_endian(bytes, at + 4 + chunk.size()))
      throw InputError(cat("byte ", at, ": the PNG's ", quote(chunk.substr(0, 4)), " chunk is damaged"));
    if (chunk.starts_with("IEND")) break;
    if (chunk.starts_with("IDAT")) packed += chunk.substr(4);
    at += chunk.size() + 8;
  }
  constexpr std::array channels{1, 0, 3, 1, 2, 0, 4};  // For each colour type.
  const std::size_t bits =
      static_cast<std::size_t>(channels[static_cast<unsigned char>(bytes[25]) % channels.size()]) *
      std::min<int>(static_cast<unsigned char>(bytes[24]), 16);
  const std::size_t interlacing = 4 * std::size_t{height} + 64;
  zlib_decompress(packed, std::min((width * bits + 15) / 8 * height + interlacing, std::size_t{512} << 20));
}

Image decode_png(std::string_view bytes, int channels) {
  if (!looks_like_png(bytes)) throw InputError("it is not a PNG");
  check_chunks(bytes);
  Cell size;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &size.x, &size.y, nullptr, channels),
      stbi_image_free);
  if (!pixels)
    throw InputError(cat("the PNG cannot be read (",
                         stbi_failure_reason() != nullptr ? stbi_failure_reason() : "damaged", ")"));
  return {
      size, channels, {pixels.get(), pixels.get() + static_cast<std::size_t>(size.x) * size.y * channels}};
}

}  // namespace

Image parse_png(std::string_view bytes) { return decode_png(bytes, 4); }

std::string png_bytes(const Image& image) {
  std::string bytes;
  const auto append = [](void* out, void* data, int count) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), count);
  };
  if (stbi_write_png_to_func(append, &bytes, image.size.x, image.size.y, image.channels, image.pixels.data(),
                             0) == 0)
    throw std::bad_alloc();
  return bytes;
}

bool looks_like_png(std::string_view bytes) { return bytes.starts_with(signature); }

Map parse_png_map(std::string_view bytes, int threshold) {
  const auto [size, channels, pixels] = decode_png(bytes, 2);
  std::vector<Terrain> cells(static_cast<std::size_t>(size.x) * size.y);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const int darkness = (255 - pixels[2 * i]) * pixels[2 * i + 1] / 255;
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
