#pragma once

#include "sandpit/core/record/detail/frame.hpp"

namespace sandpit::record {

/// Reads one line of a recording at a time. Whether a line is good depends on nothing before it, so that a
/// seek skips just the lines that the index did.
class LineParser {
 public:
  /// So many bytes after a line must be readable.
  static constexpr std::size_t padding = 64;
  /// In one frame, of each kind: agents, shapes and so on.
  static constexpr std::size_t most_items = 2'000'000;

  LineParser();
  ~LineParser();

  /// Both throw InputError, naming the place within the line.
  void read_header(std::string_view line, Units& units, Changes& changes);
  void read_frame(std::string_view line, Frame& frame, Changes& changes);
  /// On unknown keys, each once.
  Warnings take_warnings();

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace sandpit::record
