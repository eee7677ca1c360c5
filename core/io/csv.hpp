#pragma once

#include "sandpit/core/base/text.hpp"

namespace sandpit::io {

/// Reads records as RFC 4180 has them, with any line ending. It skips blank lines, and trims unquoted fields.
class CsvReader {
 public:
  /// The separator is the first comma or semicolon in the text, or else a tab. A first line "sep=;" is
  /// skipped.
  explicit CsvReader(std::string_view text);

  /// False at the end. A record of empty fields, such as ",,", is skipped unless it is wanted.
  bool next(Names& fields, bool wants_empty = false);
  /// Where the latest record began, from 1.
  int line() const { return line_; }
  /// The text ended in the latest record, with no line ending after it.
  bool is_cut() const { return is_cut_; }

 private:
  std::string take_field();

  std::string_view rest_;
  char separator_ = ',';
  int line_ = 0;
  int lines_passed_ = 0;
  bool is_cut_ = false;
};

}  // namespace sandpit::io
