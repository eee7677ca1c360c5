#include "sandpit/core/record/detail/committed_pages.hpp"

#include <algorithm>

#include "sandpit/core/base/hash.hpp"

namespace sandpit::record {
namespace {

constexpr const char* journal_suffix = "-journal";
constexpr const char* log_suffix = "-wal";

/// Leaves out the database's own header. Its counters change with every commit, and no row depends on them.
std::uint64_t content_hash(std::uint64_t offset, std::string_view bytes) {
  constexpr std::uint64_t header_bytes = 100;
  if (offset < header_bytes)
    bytes.remove_prefix(std::min<std::uint64_t>(header_bytes - offset, bytes.size()));
  return hash_bytes(bytes.data(), bytes.size());
}

}  // namespace

std::vector<platform::FileVersion> version_with_journals(const std::string& path) {
  const std::string target = platform::link_target(path);
  return {platform::file_version(path), platform::file_version(target + journal_suffix),
          platform::file_version(target + log_suffix)};
}

CommittedPages::CommittedPages(const std::string& path) : path_(platform::link_target(path)), file_(path) {}

void CommittedPages::look_at_journals() {
  journal_.look(path_ + journal_suffix);
  log_.look(path_ + log_suffix);
  if (!is_supplanted()) return;
  // Those belong to the file that has taken this one's name.
  journal_.look("");
  log_.look("");
}

void CommittedPages::begin() {
  readings_.clear();
  look_at_journals();
}

std::uint64_t CommittedPages::size() const {
  return log_.database_bytes().value_or(journal_.database_bytes().value_or(file_.size()));
}

std::string CommittedPages::current_bytes(std::uint64_t offset, std::size_t count) const {
  std::string bytes;
  if (log_.has(offset)) {
    log_.read(offset, count, bytes);
  } else if (journal_.has(offset)) {
    journal_.read(offset, count, bytes);
  } else {
    file_.read(offset, count, bytes);
  }
  return bytes;
}

std::string CommittedPages::read(std::uint64_t offset, std::size_t count) {
  std::string bytes = current_bytes(offset, count);
  if (!log_.has(offset)) readings_.push_back({offset, count, content_hash(offset, bytes)});
  return bytes;
}

// A writer puts a page into one of the journals before it touches that page in the database. So a page that
// is the same before and after a look at the journals, and is in neither, had those bytes in the last commit
// before that look.
bool CommittedPages::is_intact() {
  const std::string log_header = log_.header();
  look_at_journals();
  const auto is_unchanged = [this](const Reading& one) {
    return !log_.has(one.offset) &&
           content_hash(one.offset, current_bytes(one.offset, one.count)) == one.hash;
  };
  // Backwards, since the pages that were read last are those that the writer is adding to.
  const bool has_same_pages = std::all_of(readings_.rbegin(), readings_.rend(), is_unchanged);
  const bool has_same_journals =
      journal_.has_same_header() && log_.has_same_header() && log_.header() == log_header;
  journal_.close();
  log_.close();
  return has_same_pages && has_same_journals;
}

}  // namespace sandpit::record
