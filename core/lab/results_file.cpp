#include "sandpit/core/lab/results_file.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "sandpit/core/io/file.hpp"

namespace sandpit::lab {

ResultsFile::ResultsFile(std::string path, Columns columns)
    : path_(std::move(path)),
      columns_(std::move(columns)),
      file_(std::fopen(path_.c_str(), "ae"), std::fclose) {
  if (!file_) throw InputError(cat(path_, ": cannot write: ", std::strerror(errno)));
  if (!std::filesystem::is_regular_file(path_)) {
    write(columns_.header());
    return;
  }
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(cat(path_, ": another sweep is writing it"));
  const std::string bytes = io::read_file(path_);
  const std::string kept = at_place(path_, [&] { return resume(io::decode_text(bytes)); });
  // Usually that only drops a torn last line. A file that a spreadsheet has saved is written anew.
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(kept, bytes).in1 - kept.begin());
  if (ftruncate(fileno(file_.get()), static_cast<off_t>(same)) != 0)
    throw InputError(cat(path_, ": cannot write: ", std::strerror(errno)));
  write(std::string_view(kept).substr(same));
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
    throw InputError(cat(path_, ": cannot write: ", std::strerror(errno)));
}

}  // namespace sandpit::lab
