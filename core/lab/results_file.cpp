#include "sandpit/core/lab/results_file.hpp"

#include <utility>

#include "sandpit/core/io/file.hpp"
#include "sandpit/core/lab/old_rows.hpp"
#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/platform/input_guard.hpp"

namespace sandpit::lab {

ResultsFile::ResultsFile(std::string path, const Experiment& experiment)
    : path_(std::move(path)), experiment_(experiment), columns_(Columns::of(experiment)) {
  open();
  platform::is_stream(path_) ? file_->write(columns_.header()) : tidy();
}

ResultsFile::ResultsFile(ResultsFile&&) noexcept = default;
ResultsFile& ResultsFile::operator=(ResultsFile&&) noexcept = default;
ResultsFile::~ResultsFile() = default;

void ResultsFile::append(const Row& row) {
  file_->write(columns_.line(row));
  needs_sorting_ = needs_sorting_ || row.run < last_run_;
}

void ResultsFile::finish() {
  if (std::exchange(needs_sorting_, false)) tidy();
}

void ResultsFile::open() {
  file_.reset();  // It may hold the lock.
  file_ = std::make_unique<platform::File>(path_, platform::File::Mode::append);
  if (!platform::is_stream(path_) && !file_->try_lock())
    throw InputError(cat(path_, ": another sweep is writing it"));
}

void ResultsFile::tidy() {
  const std::string bytes = io::read_file(path_);
  platform::InputGuard::allow_replacing(path_);
  const std::string kept = at_place(path_, [&] { return resume(Results::decode(bytes)); });
  last_run_ = rows_.empty() ? 0 : rows_.back().run;
  if (kept.starts_with(bytes)) return file_->write(std::string_view(kept).substr(bytes.size()));
  if (!bytes.starts_with(kept)) {
    // Out of order, or saved by a spreadsheet. In place, a kill or a full disk would lose rows.
    io::write_file(path_, kept);
    return open();
  }
  file_->truncate(kept.size());
}

std::string ResultsFile::resume(const std::string& text) {
  if (columns_.header().starts_with(text)) return columns_.header();
  Results found = Results::parse(text);
  if (found.rows.empty()) found.columns.fingerprint = columns_.fingerprint;
  migrate_rows(found, experiment_);
  if (found.columns != columns_.under_rules_of(found.columns))
    throw InputError("it holds a different sweep; give another file, or remove this one");
  if (found.columns != columns_)
    throw InputError("its rows are from a release in which the scene had other rules; give another file");
  Merged merged = merge({std::move(found)}, {path_});
  std::string kept = columns_.header();
  for (const Row& row : merged.results.rows) kept += columns_.line(row);
  rows_ = std::move(merged.results.rows);
  return kept;
}

}  // namespace sandpit::lab
