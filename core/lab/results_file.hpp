#pragma once

#include <cstdio>

#include "sandpit/core/lab/results.hpp"

namespace sandpit::platform {
class File;
}

namespace sandpit::lab {

/// A sweep's CSV on disk, which takes up where it was cut off, at whatever byte.
class ResultsFile {
 public:
  /// Throws InputError, leaving the file as it is, if it holds anything else, or another sweep is writing it.
  ResultsFile(std::string path, const Experiment& experiment);
  ResultsFile(ResultsFile&&) noexcept;
  ResultsFile& operator=(ResultsFile&&) noexcept;
  ~ResultsFile();

  /// The rows that it had.
  std::vector<Row> take_rows() { return std::move(rows_); }
  /// Throws InputError.
  void append(const Row& row);
  /// Sorts the file, if rows were appended that belong before its last, as after one shard's.
  void finish();

 private:
  void open();
  /// Leaves whole rows, in order and each once.
  void tidy();
  /// Returns the text that should stay.
  std::string resume(const std::string& text);

  std::string path_;
  Experiment experiment_;
  Columns columns_;
  std::unique_ptr<platform::File> file_;
  std::vector<Row> rows_;
  std::int64_t last_run_ = 0;
  bool needs_sorting_ = false;
};

}  // namespace sandpit::lab
