#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace sandpit::io {

std::string zstd_compress(std::string_view bytes);
std::string zlib_compress(std::string_view bytes);
std::string gzip_compress(std::string_view bytes);

/// Decompresses a piece at a time: any number of streams, end to end.
class Decompressor {
 public:
  struct Step {
    std::size_t taken = 0;  ///< Bytes of the input.
    std::size_t given = 0;  ///< Bytes of the output.
    bool ends_stream = false;
  };

  static std::unique_ptr<Decompressor> for_zstd();
  /// It takes gzip too.
  static std::unique_ptr<Decompressor> for_zlib();

  virtual ~Decompressor() = default;
  /// Writes over the start of `out`. It needs more input once it neither takes nor gives any bytes. Throws
  /// InputError for damaged data.
  virtual Step step(std::string_view in, std::span<char> out) = 0;
};

/// Both throw InputError for damaged data, and as soon as the result would pass `most_bytes`.
std::string zstd_decompress(std::string_view bytes, std::size_t most_bytes);
/// Takes zlib and gzip alike.
std::string zlib_decompress(std::string_view bytes, std::size_t most_bytes);

}  // namespace sandpit::io
