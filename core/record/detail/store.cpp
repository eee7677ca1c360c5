#include "sandpit/core/record/detail/store.hpp"

#include <algorithm>

#include "sandpit/core/base/error.hpp"
#include "sandpit/core/base/text.hpp"

namespace sandpit::record {
namespace {

void check_recording_size(std::uint64_t bytes) {
  if (bytes > max_recording_bytes)
    throw InputError(cat("it is past the limit of ", max_recording_bytes >> 30, " GiB for a recording"));
}

}  // namespace

class Store::FileFeed final : public Feed {
 public:
  explicit FileFeed(const std::string& path) : file_(path) { check_recording_size(file_.size()); }

  void read(std::uint64_t offset, std::size_t count, std::string& out) {
    constexpr std::size_t witness_bytes = 4096;
    const std::size_t before = out.size();
    const std::uint64_t size = file_.size();
    file_.read(offset, std::min<std::uint64_t>(count, size - std::min(offset, size)), out);
    const std::size_t got = out.size() - before;
    if (got == 0 || offset + got <= furthest_) return;
    furthest_ = offset + got;
    check_recording_size(furthest_);
    witness_ = out.substr(out.size() - std::min(got, witness_bytes));
  }

  std::string pull() override {
    std::string piece;
    read(pulled_, piece_bytes, piece);
    pulled_ += piece.size();
    return piece;
  }

  double share_at(std::uint64_t offset) const {
    return static_cast<double>(offset) /
           static_cast<double>(std::max<std::uint64_t>({file_.size(), offset, 1}));
  }
  double share_pulled() const override { return share_at(pulled_); }

  bool has_restarted() const override {
    std::string now;
    file_.read(furthest_ - witness_.size(), witness_.size(), now);
    return now != witness_ || file_.is_supplanted();
  }

 private:
  platform::InputFile file_;
  std::uint64_t pulled_ = 0;
  std::uint64_t furthest_ = 0;
  /// The bytes before `furthest_`. A game that is run again may have passed that size by the next look.
  std::string witness_;
};

Store::Store(std::unique_ptr<Feed> feed) : feed_(std::move(feed)) {}

Store::Store(const std::string& path) {
  constexpr std::size_t mark_bytes = 4;
  auto file = std::make_unique<FileFeed>(path);
  std::string start;
  file->read(0, mark_bytes, start);
  if (needs_unpacking(start)) {
    feed_ = unpacked(std::move(file));
  } else {
    plain_ = file.get();
    feed_ = std::move(file);
  }
}

std::size_t Store::read(std::uint64_t offset, std::size_t count, std::string& out) {
  const std::size_t before = out.size();
  if (plain_ != nullptr) {
    plain_->read(offset, count, out);
    return out.size() - before;
  }
  if (!spill_) spill_.emplace();
  while (spilled_ < offset + count) {
    const std::string piece = feed_->pull();
    if (piece.empty()) break;
    check_recording_size(spilled_ + piece.size());
    at_place("while unpacking it", [&] { spill_->append(piece); });
    spilled_ += piece.size();
  }
  spill_->read(offset, std::min<std::uint64_t>(count, spilled_ - std::min(offset, spilled_)), out);
  return out.size() - before;
}

double Store::share_at(std::uint64_t offset) const {
  return plain_ != nullptr ? plain_->share_at(offset) : feed_->share_pulled();
}

}  // namespace sandpit::record
