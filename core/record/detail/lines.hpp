#pragma once

#include "sandpit/core/record/detail/store.hpp"

namespace sandpit::record {

/// Walks a store's lines from any offset, holding little more than one of them.
class Lines {
 public:
  /// The largest map fits in one.
  static constexpr std::size_t longest = std::size_t{80} << 20;

  struct Line {
    std::string_view
        text;  ///< Trimmed, and with `LineParser::padding` after it. It lasts until the next call.
    bool is_ended = false;  ///< Otherwise it is all that there is so far, and the next call gives it again.
    bool is_too_long = false;  ///< Its text is then only a checksum.
  };

  Lines(Store& store, char separator) : store_(store), separator_(separator) {}

  void go_to(std::uint64_t offset);
  /// Of the next line.
  std::uint64_t offset() const { return buffer_offset_ + start_; }
  Line next();
  /// Moves past a line that is not ended.
  void accept_tail() { start_ = size_; }

 private:
  bool read_more();
  /// Adds them to `checksum_`.
  void drop(std::string_view bytes);

  Store& store_;
  char separator_;
  std::string buffer_;
  std::uint64_t buffer_offset_ = 0;
  std::size_t size_ = 0;  ///< Of `buffer_`, without its padding.
  std::size_t start_ = 0;
  bool is_in_long_line_ = false;
  std::uint32_t checksum_ = 0;  ///< Of that line, so far.
  std::string checksum_text_;
};

}  // namespace sandpit::record
