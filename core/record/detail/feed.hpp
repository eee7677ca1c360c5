#pragma once

#include <memory>
#include <string>

#include "sandpit/core/base/error.hpp"

namespace sandpit::record {

/// The program that writes a database changed it during every try to read it. A later try may do.
class Busy : public InputError {
 public:
  Busy() : InputError("the database changes faster than it can be read; try again") {}
};

/// Bytes that can only be had in order, from a source that may be growing.
class Feed {
 public:
  static constexpr std::size_t piece_bytes = std::size_t{1} << 18;

  virtual ~Feed() = default;
  /// The next piece; nothing if there is no more for now. Throws InputError.
  virtual std::string pull() = 0;
  /// Tells a feed that has run dry that its source may have grown.
  virtual void look_again() {}
  /// Of the source, from 0 to 1.
  virtual double share_pulled() const = 0;
  /// Whether what has been pulled is no longer how the source begins.
  virtual bool has_restarted() const = 0;
  /// Whether the source has run dry in the middle of something.
  virtual bool is_cut() const { return false; }
};

/// Whether a file that starts so is gzip, zstd, UTF-16 or UTF-32.
bool needs_unpacking(std::string_view start);
/// Takes those off, as the first bytes call for.
std::unique_ptr<Feed> unpacked(std::unique_ptr<Feed> source);

}  // namespace sandpit::record
