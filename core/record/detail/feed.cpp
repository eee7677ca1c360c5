#include "sandpit/core/record/detail/feed.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <utility>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/encoding.hpp"

namespace sandpit::record {
namespace {

bool is_gzip(std::string_view start) { return start.starts_with("\x1F\x8B"); }
bool is_zstd(std::string_view start) {
  // A skippable frame may come first, as pzstd writes one.
  return start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18");
}

/// Hands on another feed's bytes, beginning with some that have already been pulled.
class Filter : public Feed {
 public:
  Filter(std::unique_ptr<Feed> source, std::string first)
      : source_(std::move(source)), input_(std::move(first)) {}

  std::string pull() override { return input_.empty() ? source_->pull() : std::exchange(input_, {}); }
  double share_pulled() const override { return source_->share_pulled(); }
  bool has_restarted() const override { return source_->has_restarted(); }
  bool is_cut() const override { return source_->is_cut(); }

 protected:
  std::unique_ptr<Feed> source_;
  std::string input_;
};

/// Any number of streams, end to end, as a program writes that compresses a few frames at a time.
class Decompressor : public Filter {
 public:
  using Filter::Filter;

  std::string pull() override {
    std::string out(piece_bytes, '\0');
    for (;;) {
      const Step step = decompress(std::string_view(input_).substr(used_), out);
      used_ += step.taken;
      if (step.taken > 0 || step.given > 0) is_within_stream_ = !step.ends_stream;
      if (step.given > 0) return out.substr(0, step.given);
      if (used_ < input_.size()) continue;
      used_ = 0;
      input_ = source_->pull();
      if (input_.empty()) return {};
    }
  }
  bool is_cut() const override { return is_within_stream_; }

 protected:
  struct Step {
    std::size_t taken;
    std::size_t given;
    bool ends_stream;
  };
  virtual Step decompress(std::string_view in, std::string& out) = 0;

 private:
  std::size_t used_ = 0;
  bool is_within_stream_ = false;
};

class Gunzip final : public Decompressor {
 public:
  Gunzip(std::unique_ptr<Feed> source, std::string first)
      : Decompressor(std::move(source), std::move(first)) {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&stream_); }

 private:
  Step decompress(std::string_view in, std::string& out) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      throw InputError(
          cat("the gzip data is damaged (", stream_.msg != nullptr ? stream_.msg : "unknown", ")"));
    const Step step{in.size() - stream_.avail_in, out.size() - stream_.avail_out, status == Z_STREAM_END};
    if (step.ends_stream) inflateReset(&stream_);
    return step;
  }

  z_stream stream_{};
};

class Unzstd final : public Decompressor {
 public:
  using Decompressor::Decompressor;

 private:
  Step decompress(std::string_view in, std::string& out) override {
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    // With nothing to do, it would count the calls, and take many for a fault.
    if (in.empty() && !may_hold_more_) return {0, 0, false};
    const std::size_t left = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(left) != 0)
      throw InputError(cat("the zstd data is damaged (", ZSTD_getErrorName(left), ")"));
    may_hold_more_ = to.pos == to.size;
    return {from.pos, to.pos, left == 0};
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool may_hold_more_ = false;
};

class WideText final : public Filter {
 public:
  WideText(std::unique_ptr<Feed> source, const std::string& first)
      : Filter(std::move(source), first), encoding_(io::wide_encoding_of(first)), decoder_(encoding_) {}

  std::string pull() override {
    std::string text;
    for (;;) {
      const bool is_valid = decoder_.decode(input_, text);
      line_ += std::ranges::count(text, '\n');
      if (!is_valid) throw InputError(cat("line ", line_, ": the text is not valid ", encoding_));
      if (!text.empty()) return text;
      const std::string more = source_->pull();
      if (more.empty()) return {};
      input_ += more;
    }
  }

 private:
  std::string encoding_;
  io::Decoder decoder_;
  std::int64_t line_ = 1;
};

bool is_wide(std::string_view start) { return !io::wide_encoding_of(start).empty(); }

}  // namespace

bool needs_unpacking(std::string_view start) { return is_gzip(start) || is_zstd(start) || is_wide(start); }

std::unique_ptr<Feed> unpacked(std::unique_ptr<Feed> source) {
  std::string first = source->pull();
  if (is_gzip(first)) {
    source = std::make_unique<Gunzip>(std::move(source), first);
    first = source->pull();
  } else if (is_zstd(first)) {
    source = std::make_unique<Unzstd>(std::move(source), first);
    first = source->pull();
  }
  if (is_wide(first)) return std::make_unique<WideText>(std::move(source), first);
  return std::make_unique<Filter>(std::move(source), std::move(first));
}

}  // namespace sandpit::record
