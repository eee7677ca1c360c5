#include "sandpit/core/record/detail/lines.hpp"

#include <zlib.h>

#include <utility>

#include "sandpit/core/record/detail/line_parser.hpp"

namespace sandpit::record {

void Lines::go_to(std::uint64_t offset) {
  buffer_offset_ = offset;
  size_ = start_ = 0;
  is_in_long_line_ = false;
  checksum_ = 0;
}

bool Lines::read_more() {
  constexpr std::size_t usual_bytes = std::size_t{1} << 17;
  buffer_.resize(size_);
  buffer_.erase(0, start_);
  buffer_offset_ += std::exchange(start_, 0);
  size_ = buffer_.size();
  const std::size_t got = store_.read(buffer_offset_ + size_, usual_bytes, buffer_);
  size_ += got;
  buffer_.append(LineParser::padding, ' ');
  return got > 0;
}

void Lines::drop(std::string_view bytes) {
  checksum_ = crc32(checksum_, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size()));
  checksum_text_ = cat("a long line with the checksum ", checksum_);
}

Lines::Line Lines::next() {
  for (std::size_t searched = 0;;) {
    const std::string_view rest = std::string_view(buffer_).substr(start_, size_ - start_);
    const std::size_t end = rest.find(separator_, searched);
    is_in_long_line_ = is_in_long_line_ || std::min(end, rest.size()) > longest;
    if (is_in_long_line_) drop(rest.substr(0, end));
    if (end != std::string_view::npos) {
      start_ += end + 1;
      if (!is_in_long_line_) return {trim(rest.substr(0, end)), true};
      is_in_long_line_ = false;
      checksum_ = 0;
      return {checksum_text_, true, true};
    }
    if (is_in_long_line_) start_ = size_;
    searched = size_ - start_;
    if (read_more()) continue;
    if (is_in_long_line_) return {checksum_text_, false, true};
    return {trim(std::string_view(buffer_).substr(0, size_)), false};
  }
}

}  // namespace sandpit::record
