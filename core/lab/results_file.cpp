#include "sandpit/core/lab/results_file.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "sandpit/core/io/file.hpp"

namespace sandpit::lab {

ResultsFile::ResultsFile(std::string path, Columns columns)
    : path_(std::move(path)), columns_(std::move(columns)) {
  open();
  io::is_regular_file(path_) ? tidy() : write(columns_.header());
}

void ResultsFile::append(const Row& row) {
  write(columns_.line(row));
  needs_sorting_ = needs_sorting_ || row.run < last_run_;
}

void ResultsFile::finish() {
  if (std::exchange(needs_sorting_, false)) tidy();
}

void ResultsFile::open() {
  file_.reset(std::fopen(path_.c_str(), "ae"));
  if (!file_) io::throw_file_error(path_, "write", errno);
  if (io::is_regular_file(path_) && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK)
    throw InputError(cat(path_, ": another sweep is writing it"));
}

void ResultsFile::tidy() {
  const std::string bytes = io::read_file(path_);
  const std::string kept = at_place(path_, [&] { return resume(io::decode_text(bytes)); });
  last_run_ = rows_.empty() ? 0 : rows_.back().run;
  if (kept.starts_with(bytes)) return write(std::string_view(kept).substr(bytes.size()));
  if (!bytes.starts_with(kept)) {
    // Out of order, or saved by a spreadsheet. In place, a kill or a full disk would lose rows.
    io::write_file(path_, kept);
    return open();
  }
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(kept.size())) != 0)
    io::throw_file_error(path_, "write", errno);
}

std::string ResultsFile::resume(const std::string& text) {
  if (columns_.header().starts_with(text)) return columns_.header();
  Results found = Results::parse(text);
  if (found.rows.empty()) found.columns.fingerprint = columns_.fingerprint;
  if (found.columns != columns_)
    throw InputError("it holds a different sweep; give another file, or remove this one");
  Merged merged = merge({std::move(found)}, {path_});
  std::string kept = columns_.header();
  for (const Row& row : merged.results.rows) kept += columns_.line(row);
  rows_ = std::move(merged.results.rows);
  return kept;
}

void ResultsFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0)
    io::throw_file_error(path_, "write", errno);
}

}  // namespace sandpit::lab
