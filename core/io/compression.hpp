#pragma once

#include <string>
#include <string_view>

namespace sandpit::io {

std::string zstd_compress(std::string_view bytes);
std::string zlib_compress(std::string_view bytes);
std::string gzip_compress(std::string_view bytes);
/// Both throw InputError for damaged data, and as soon as the result would pass `most_bytes`.
std::string zstd_decompress(std::string_view bytes, std::size_t most_bytes);
/// Takes zlib and gzip alike.
std::string zlib_decompress(std::string_view bytes, std::size_t most_bytes);

}  // namespace sandpit::io
