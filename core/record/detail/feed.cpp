#include "sandpit/core/record/detail/feed.hpp"

#include <algorithm>
#include <utility>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"
#include "sandpit/core/io/compression.hpp"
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
class Decompressing final : public Filter {
 public:
  Decompressing(std::unique_ptr<Feed> source, std::string first,
                std::unique_ptr<io::Decompressor> decompressor)
      : Filter(std::move(source), std::move(first)), decompressor_(std::move(decompressor)) {}

  std::string pull() override {
    std::string out(piece_bytes, '\0');
    for (;;) {
      const io::Decompressor::Step step = decompressor_->step(std::string_view(input_).substr(used_), out);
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

 private:
  std::unique_ptr<io::Decompressor> decompressor_;
  std::size_t used_ = 0;
  bool is_within_stream_ = false;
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
  if (is_gzip(first) || is_zstd(first)) {
    auto decompressor = is_gzip(first) ? io::Decompressor::for_zlib() : io::Decompressor::for_zstd();
    source = std::make_unique<Decompressing>(std::move(source), first, std::move(decompressor));
    first = source->pull();
  }
  if (is_wide(first)) return std::make_unique<WideText>(std::move(source), first);
  return std::make_unique<Filter>(std::move(source), std::move(first));
}

}  // namespace sandpit::record
