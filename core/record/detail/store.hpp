#pragma once

#include <optional>

#include "sandpit/core/platform/input_file.hpp"
#include "sandpit/core/record/detail/feed.hpp"

namespace sandpit::record {

inline constexpr std::uint64_t max_recording_bytes = std::uint64_t{64} << 30;

/// A recording's plain bytes, at any place. What comes from a feed is kept in a temporary file, since a
/// compressed stream cannot be entered in the middle. Failures are InputErrors.
class Store {
 public:
  explicit Store(const std::string& path);
  explicit Store(std::unique_ptr<Feed> feed);

  /// Adds up to `count` bytes to `out`, and returns how many: fewer only at the end of what there is so far.
  std::size_t read(std::uint64_t offset, std::size_t count, std::string& out);
  /// How far into the file that offset is, from 0 to 1.
  double share_at(std::uint64_t offset) const;
  void look_again() { feed_->look_again(); }
  bool has_restarted() const { return feed_->has_restarted(); }
  bool is_cut() const { return feed_->is_cut(); }

 private:
  class FileFeed;

  std::unique_ptr<Feed> feed_;
  FileFeed* plain_ = nullptr;  ///< `feed_`, if the file can be read as it is.
  std::optional<platform::SpillFile> spill_;
  std::uint64_t spilled_ = 0;
};

}  // namespace sandpit::record
