#pragma once

#include "sandpit/core/record/detail/frame.hpp"

namespace sandpit::record {

/// Reads one line of a recording at a time, with no regard to those before it. A bad field or item costs only
/// itself: it gets a warning, and goes among the other fields of what holds it.
class LineParser {
 public:
  /// So many bytes after a line must be readable.
  static constexpr std::size_t padding = 64;
  /// In one frame, of each kind: agents, shapes and so on.
  static constexpr std::size_t most_items = 2'000'000;

  LineParser();
  ~LineParser();

  /// Returns its other fields. Throws InputError if it is no header, or its units are bad.
  OtherFields read_header(std::string_view line, Units& units, Changes& changes);
  /// Throws InputError, naming the place within the line, if it is no frame at all.
  void read_frame(std::string_view line, Frame& frame, Changes& changes);
  /// On unknown and bad fields, each once.
  Warnings take_warnings();

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace sandpit::record
