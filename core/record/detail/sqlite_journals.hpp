#pragma once

#include <array>
#include <map>
#include <optional>

#include "sandpit/core/platform/input_file.hpp"

/// The two files in which SQLite keeps pages that outrank those in the database file, as
/// https://sqlite.org/fileformat2.html describes them. SQLite itself reads them only under a lock.
namespace sandpit::record {

/// What both have in common. One that is not there has no pages.
class PageLog {
 public:
  /// Of the page that holds that byte of the database.
  bool has(std::uint64_t offset) const { return !places_.empty() && places_.contains(offset / page_bytes_); }
  /// Adds bytes that lie within a page that it has.
  void read(std::uint64_t offset, std::size_t count, std::string& out) const;
  /// The size of the database, if it has a say in that.
  std::optional<std::uint64_t> database_bytes() const { return database_bytes_; }
  /// A writer that uses the file anew begins with the header, which has a random number in it.
  bool has_same_header() const;
  const std::string& header() const { return header_; }

 protected:
  /// Returns the header; nothing if there is no such file, or it is shorter.
  std::string open(const std::string& path, std::size_t header_bytes);
  void start_with(std::string header);

  std::optional<platform::InputFile> file_;
  std::string header_;
  std::uint64_t page_bytes_ = 0;
  std::map<std::uint64_t, std::uint64_t>
      places_;  ///< Where each page lies in the file, by its number from 0.
  std::optional<std::uint64_t> database_bytes_;
};

/// NAME-journal: the pages as they were before a transaction that is under way, or that a crash cut short.
class RollbackJournal : public PageLog {
 public:
  void look(const std::string& path);
  /// On Windows, a journal that is open cannot be deleted and made anew.
  void close() { file_.reset(); }

 private:
  /// Returns where the next segment would start, or 0 if there can be none.
  std::uint64_t read_segment(std::uint64_t start, std::uint64_t sector_bytes);
};

/// NAME-wal: the pages that have been committed since the log was last emptied.
class WriteAheadLog : public PageLog {
 public:
  /// Reads on from the last commit that it saw.
  void look(const std::string& path);
  void close() { file_.reset(); }

 private:
  using Checksum = std::array<std::uint32_t, 2>;

  Checksum added(Checksum sum, std::string_view bytes) const;
  void read_commits();

  std::uint64_t end_ = 0;  ///< Of the last commit.
  Checksum checksum_{};    ///< Up to there.
};

}  // namespace sandpit::record
