#include "sandpit/core/io/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::io {
namespace {

using Piece = std::array<char, 1 << 16>;

void append(std::string& out, const Piece& piece, std::size_t size, std::size_t most_bytes) {
  if (out.size() + size > most_bytes)
    throw InputError(cat("the compressed data is longer than the ", most_bytes, " bytes that it may hold"));
  out.append(piece.data(), size);
}

}  // namespace

std::string zstd_compress(std::string_view bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  out.resize(size);
  return out;
}

std::string zlib_compress(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string out(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size()) != Z_OK)
    throw std::bad_alloc();
  out.resize(size);
  return out;
}

std::string gzip_compress(std::string_view bytes) {
  constexpr int with_gzip_header = 16;
  constexpr int usual_memory_level = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + with_gzip_header, usual_memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string out(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  deflateEnd(&stream);
  return out;
}

std::string zstd_decompress(std::string_view bytes, std::size_t most_bytes) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  std::string out;
  // Growing by doubling would take half as much memory again. An unknown size is a huge number.
  const auto stated_size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (stated_size <= most_bytes) out.reserve(stated_size);
  Piece piece;
  for (;;) {
    ZSTD_outBuffer room{piece.data(), piece.size(), 0};
    const std::size_t left = ZSTD_decompressStream(context.get(), &room, &in);
    if (ZSTD_isError(left) != 0)
      throw InputError(cat("the zstd data is damaged (", ZSTD_getErrorName(left), ")"));
    append(out, piece, room.pos, most_bytes);
    if (in.pos < in.size) continue;
    if (left == 0) return out;
    if (room.pos < room.size) throw InputError("the zstd data is cut short");
  }
}

std::string zlib_decompress(std::string_view bytes, std::size_t most_bytes) {
  constexpr int either_header = 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  std::string out;
  Piece piece;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError(cat("the zlib or gzip data is damaged (",
                           stream.msg != nullptr ? stream.msg : "it is cut short", ")"));
    append(out, piece, piece.size() - stream.avail_out, most_bytes);
  }
  return out;
}

}  // namespace sandpit::io
