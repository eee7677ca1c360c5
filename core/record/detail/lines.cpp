#include "sandpit/core/record/detail/lines.hpp"

#include <utility>

#include "sandpit/core/record/detail/line_parser.hpp"

namespace sandpit::record {

void Lines::go_to(std::uint64_t offset) {
  buffer_offset_ = offset;
  size_ = start_ = 0;
  is_in_long_line_ = false;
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

Lines::Line Lines::next() {
  for (std::size_t searched = 0;;) {
    const std::string_view rest = std::string_view(buffer_).substr(start_, size_ - start_);
    const std::size_t end = rest.find(separator_, searched);
    is_in_long_line_ = is_in_long_line_ || std::min(end, rest.size()) > longest;
    if (end != std::string_view::npos) {
      start_ += end + 1;
      if (std::exchange(is_in_long_line_, false)) return {{}, true, true};
      return {trim(rest.substr(0, end)), true};
    }
    if (is_in_long_line_) start_ = size_;
    searched = size_ - start_;
    if (!read_more()) return {trim(std::string_view(buffer_).substr(0, size_)), false, is_in_long_line_};
  }
}

}  // namespace sandpit::record
