#include "sandpit/core/record/detail/unlocked_database.hpp"

#include <sqlite3.h>

#include <algorithm>

#include "sandpit/core/record/detail/feed.hpp"

namespace sandpit::record {
namespace {

/// SQLite found pages that do not fit together.
class Malformed : public InputError {
 public:
  using InputError::InputError;
};

struct PagesFile : sqlite3_file {
  CommittedPages* pages;
};

CommittedPages& pages_of(sqlite3_file* file) { return *static_cast<PagesFile*>(file)->pages; }

int read_pages(sqlite3_file* file, void* buffer, int count, sqlite3_int64 offset) {
  try {
    const std::string bytes = pages_of(file).read(offset, count);
    char* const start = static_cast<char*>(buffer);
    std::fill(std::ranges::copy(bytes, start).out, start + count, '\0');
    return std::ssize(bytes) == count ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
  } catch (const std::exception&) {
    return SQLITE_IOERR_READ;
  }
}

int measure_pages(sqlite3_file* file, sqlite3_int64* size) {
  try {
    *size = static_cast<sqlite3_int64>(pages_of(file).size());
    return SQLITE_OK;
  } catch (const std::exception&) {
    return SQLITE_IOERR_FSTAT;
  }
}

int open_pages(sqlite3_vfs* vfs, const char* /*name*/, sqlite3_file* file, int flags, int* given_flags) {
  static constexpr sqlite3_io_methods methods{
      .iVersion = 1,
      .xClose = [](sqlite3_file*) { return SQLITE_OK; },
      .xRead = read_pages,
      .xWrite = [](sqlite3_file*, const void*, int, sqlite3_int64) { return SQLITE_READONLY; },
      .xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_READONLY; },
      .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xFileSize = measure_pages,
      .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
      .xCheckReservedLock = [](sqlite3_file*, int*) { return SQLITE_IOERR_CHECKRESERVEDLOCK; },
      .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
      .xSectorSize = [](sqlite3_file*) { return 0; },
      // SQLite then looks for no journal of either kind.
      .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_IMMUTABLE; },
  };
  file->pMethods = nullptr;
  if ((flags & SQLITE_OPEN_MAIN_DB) == 0) return SQLITE_CANTOPEN;
  file->pMethods = &methods;
  static_cast<PagesFile*>(file)->pages = static_cast<CommittedPages*>(vfs->pAppData);
  if (given_flags != nullptr) *given_flags = flags;
  return SQLITE_OK;
}

int keep_name(sqlite3_vfs* /*vfs*/, const char* name, int room, char* full_name) {
  sqlite3_snprintf(room, full_name, "%s", name);
  return SQLITE_OK;
}

}  // namespace

Query::Query(sqlite3* connection, const std::string& text, std::initializer_list<std::int64_t> arguments)
    : connection_(connection), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v2(connection, text.c_str(), -1, &made, nullptr));
  statement_.reset(made);
  int index = 0;
  for (const std::int64_t argument : arguments) check(sqlite3_bind_int64(made, ++index, argument));
}

bool Query::next() { return check(sqlite3_step(statement_.get())) == SQLITE_ROW; }

Names Query::columns() const {
  Names names(sqlite3_column_count(statement_.get()));
  for (int column = 0; column < std::ssize(names); ++column)
    names[column] = sqlite3_column_name(statement_.get(), column);
  return names;
}

std::int64_t Query::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string Query::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
}

int Query::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return code;
  const std::string message = cat("cannot read it as a BehaviorTree.CPP log: ", sqlite3_errmsg(connection_));
  if (code == SQLITE_CORRUPT) throw Malformed(message);
  throw InputError(message);
}

UnlockedDatabase::UnlockedDatabase(const std::string& path)
    : pages_(path),
      vfs_name_(cat("sandpit-", reinterpret_cast<std::uintptr_t>(this))),
      vfs_(std::make_unique<sqlite3_vfs>(*sqlite3_vfs_find(nullptr))) {
  vfs_->zName = vfs_name_.c_str();
  vfs_->pAppData = &pages_;
  vfs_->szOsFile = sizeof(PagesFile);
  vfs_->xOpen = open_pages;
  vfs_->xFullPathname = keep_name;
  sqlite3_vfs_register(vfs_.get(), 0);
}

UnlockedDatabase::~UnlockedDatabase() { sqlite3_vfs_unregister(vfs_.get()); }

// A connection keeps the pages that it has read, so each round needs a new one.
void UnlockedDatabase::run_once(const std::function<void(sqlite3*)>& queries) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2("log", &opened, SQLITE_OPEN_READONLY, vfs_name_.c_str());
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection(opened, sqlite3_close);
  if (code != SQLITE_OK) throw InputError(cat("cannot open the database: ", sqlite3_errstr(code)));
  // A view could run any query, for ever.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  queries(opened);
}

void UnlockedDatabase::read(const std::function<void(sqlite3*)>& queries) {
  constexpr int most_rounds = 2000;
  constexpr int most_pauses = 20;
  constexpr int pause_milliseconds = 5;
  int pauses = 0;
  for (int round = 0; round < most_rounds; ++round) {
    pages_.begin();
    try {
      run_once(queries);
    } catch (const Malformed&) {
      // The size in the header is not checked for tearing, so it may have been out of date.
      if (!pages_.is_intact()) continue;
      if (pauses == most_pauses) throw;
      ++pauses;
      sqlite3_sleep(pause_milliseconds);
      continue;
    } catch (const InputError&) {
      if (pages_.is_intact()) throw;
      continue;
    }
    if (pages_.is_intact()) return;
  }
  throw Busy();
}

}  // namespace sandpit::record
