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

class ZlibDecompressor final : public Decompressor {
 public:
  ZlibDecompressor() {
    constexpr int either_header = 32;
    if (inflateInit2(&stream_, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  }
  ZlibDecompressor(const ZlibDecompressor&) = delete;
  ZlibDecompressor& operator=(const ZlibDecompressor&) = delete;
  ~ZlibDecompressor() override { inflateEnd(&stream_); }

  Step step(std::string_view in, std::span<char> out) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      throw InputError(
          cat("the zlib or gzip data is damaged (", stream_.msg != nullptr ? stream_.msg : "unknown", ")"));
    const Step made{in.size() - stream_.avail_in, out.size() - stream_.avail_out, status == Z_STREAM_END};
    if (made.ends_stream) inflateReset(&stream_);
    return made;
  }

 private:
  z_stream stream_{};
};

class ZstdDecompressor final : public Decompressor {
 public:
  Step step(std::string_view in, std::span<char> out) override {
    // With nothing to do, it would count the calls, and take many for a fault.
    if (in.empty() && !may_hold_more_) return {};
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const std::size_t left = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(left) != 0)
      throw InputError(cat("the zstd data is damaged (", ZSTD_getErrorName(left), ")"));
    may_hold_more_ = to.pos == to.size;
    return {from.pos, to.pos, left == 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool may_hold_more_ = false;
};

/// Adds the stream with which `bytes` start to `out`, and takes it off them.
void decompress_stream(Decompressor& decompressor, std::string_view& bytes, std::size_t most_bytes,
                       std::string& out) {
  std::array<char, 1 << 16> piece;
  for (Decompressor::Step step; !step.ends_stream;) {
    step = decompressor.step(bytes, piece);
    if (step.taken == 0 && step.given == 0 && !step.ends_stream)
      throw InputError("the compressed data is cut short");
    if (out.size() + step.given > most_bytes)
      throw InputError(cat("the compressed data is longer than the ", most_bytes, " bytes that it may hold"));
    out.append(piece.data(), step.given);
    bytes.remove_prefix(step.taken);
  }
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

std::unique_ptr<Decompressor> Decompressor::for_zstd() { return std::make_unique<ZstdDecompressor>(); }
std::unique_ptr<Decompressor> Decompressor::for_zlib() { return std::make_unique<ZlibDecompressor>(); }

std::string zstd_decompress(std::string_view bytes, std::size_t most_bytes) {
  std::string out;
  // Growing by doubling would take half as much memory again. An unknown size is a huge number.
  const auto stated_size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (stated_size <= most_bytes) out.reserve(stated_size);
  ZstdDecompressor decompressor;
  do {
    decompress_stream(decompressor, bytes, most_bytes, out);
  } while (!bytes.empty());
  return out;
}

std::string zlib_decompress(std::string_view bytes, std::size_t most_bytes) {
  std::string out;
  ZlibDecompressor decompressor;
  decompress_stream(decompressor, bytes, most_bytes, out);
  return out;
}

}  // namespace sandpit::io
