#pragma once

#include <vector>

#include "sandpit/core/platform/files.hpp"
#include "sandpit/core/record/detail/sqlite_journals.hpp"

namespace sandpit::record {

/// The bytes of an SQLite database as of its last commit, read without a lock while another program writes.
/// A read may therefore be torn, and counts only if `is_intact` says so afterwards.
class CommittedPages {
 public:
  explicit CommittedPages(const std::string& path);

  /// Starts a round of reads.
  void begin();
  std::uint64_t size() const;
  /// Bytes within one page; fewer at the end of the database.
  std::string read(std::uint64_t offset, std::size_t count);
  /// Ends the round. Whether all that it read belongs to one commit.
  bool is_intact();

  bool is_supplanted() const { return file_.is_supplanted(); }

 private:
  struct Reading {
    std::uint64_t offset;
    std::size_t count;
    std::uint64_t hash;
  };

  void look_at_journals();
  std::string current_bytes(std::uint64_t offset, std::size_t count) const;

  std::string path_;
  platform::InputFile file_;
  RollbackJournal journal_;
  WriteAheadLog log_;
  std::vector<Reading> readings_;  ///< Of this round, but for those from the log, which only grows.
};

/// Of a file, and of the journals that it has if it is a database. It changes with each commit.
std::vector<platform::FileVersion> version_with_journals(const std::string& path);

}  // namespace sandpit::record
