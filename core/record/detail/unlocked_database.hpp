#pragma once

#include <functional>
#include <memory>

#include "sandpit/core/base/text.hpp"
#include "sandpit/core/record/detail/committed_pages.hpp"

struct sqlite3;
struct sqlite3_stmt;
struct sqlite3_vfs;

namespace sandpit::record {

/// Failures are InputErrors.
class Query {
 public:
  Query(sqlite3* connection, const std::string& text, std::initializer_list<std::int64_t> arguments = {});

  bool next();
  Names columns() const;
  std::int64_t integer(int column) const;
  std::string text(int column) const;

 private:
  int check(int code) const;

  sqlite3* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// An SQLite database that is read without ever taking a lock, or writing a file. BehaviorTree.CPP's logger
/// has no busy timeout, so a reader's lock makes it throw, and that ends the robot's program.
class UnlockedDatabase {
 public:
  explicit UnlockedDatabase(const std::string& path);
  UnlockedDatabase(const UnlockedDatabase&) = delete;
  UnlockedDatabase& operator=(const UnlockedDatabase&) = delete;
  ~UnlockedDatabase();

  /// Runs `queries` again and again, until all that they read is of one commit. So they must leave nothing
  /// behind but their answer. Throws Busy if that never happens, or their own InputError.
  void read(const std::function<void(sqlite3* connection)>& queries);
  bool is_supplanted() const { return pages_.is_supplanted(); }

 private:
  void run_once(const std::function<void(sqlite3*)>& queries);

  CommittedPages pages_;
  std::string vfs_name_;
  std::unique_ptr<sqlite3_vfs> vfs_;  ///< Gives SQLite `pages_` as a file that never changes.
};

}  // namespace sandpit::record
