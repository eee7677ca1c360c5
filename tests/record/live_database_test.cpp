#include <atomic>
#include <filesystem>
#include <thread>

#include "sandpit/core/record/tree_log.hpp"
#include "tests/record/tree_logs.hpp"

namespace sandpit::test {
namespace {

const Names journal_modes{"DELETE", "TRUNCATE", "PERSIST", "WAL"};

/// Each row tells which it is, so a reader that drops, repeats or mixes any is found out.
void add_numbered(LogDatabase& database, int number) {
  database.add({number, 1 + number % log_nodes, number % 4}, cat("row ", number).c_str());
}

/// Checks that they are the first so many of those, and returns how many.
int count_numbered(const std::string& path) {
  int count = 0;
  int wrong = 0;
  Warnings warnings;
  record::read_tree_log(path, {}, warnings, [&](const record::Transition& one) {
    const bool is_right = one.extra == cat("row ", count) && one.uid == 1 + count % log_nodes &&
                          static_cast<int>(one.status) == count % 4 && one.time == count / 1e6;
    wrong += is_right ? 0 : 1;
    ++count;
  });
  EXPECT_EQ(wrong, 0);
  EXPECT_EQ(warnings, Warnings());
  return count;
}

/// Small pages make a deep tree, whose splits move rows from one page to another.
void start_log(LogDatabase& database, const std::string& journal_mode) {
  database.execute(cat("PRAGMA page_size = 512; VACUUM; PRAGMA journal_mode = ", journal_mode));
  database.begin_session();
}

TEST(LiveDatabase, ReadingNeverFailsAWriterThatCannotWaitNorGivesAWrongRow) {
  const int rows = amount(12'000, 200'000);
  for (const std::string& mode : journal_modes) {
    SCOPED_TRACE(mode);
    const TemporaryFolder folder;
    const std::string path = folder / "robot.db3";
    LogDatabase database(path);
    start_log(database, mode);
    const Replay follower(path);
    std::atomic<int> committed = 0;
    const std::jthread robot([&] {
      for (; committed < rows; ++committed) add_numbered(database, committed);
    });
    while (committed < rows) {
      const int before = committed;
      const int seen = count_numbered(path);
      ASSERT_GE(seen, before);
      ASSERT_LE(seen, committed + 1);
      ASSERT_EQ(follower.catch_up().restarts, 0);
    }
    EXPECT_TRUE(eventually([&] { return follower.catch_up().frames == rows + 1; }));
    EXPECT_EQ(follower.tape->seconds_at(rows), (rows - 1) / 1e6);
  }
}

TEST(LiveDatabase, TheCommandTakesNoLock) {
  for (const std::string& mode : journal_modes) {
    const TemporaryFolder folder;
    const std::string path = folder / "robot.db3";
    LogDatabase database(path);
    start_log(database, mode);
    int rows = 0;
    for (int run = 0; run < 3; ++run) {
      Process reader(sandpit_command({"tree", path, "--summary"}));
      for (; reader.is_running(); ++rows) {
        add_numbered(database, rows);
        if (rows % 100 == 0) database.execute("PRAGMA wal_checkpoint(TRUNCATE)");
      }
      EXPECT_EQ(reader.wait(), 0) << mode << reader.err();
    }
    // No reader could get a lock now, of any kind.
    database.execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
    EXPECT_EQ(json_lines(sandpit({"tree", path}).out).size(), rows) << mode;
  }
}

TEST(LiveDatabase, WhatIsNotCommittedIsNotSeenEvenAfterACrash) {
  for (const std::string& mode : journal_modes) {
    for (const char* synchronous : {"OFF", "FULL"}) {
      SCOPED_TRACE(cat(mode, " ", synchronous));
      const TemporaryFolder folder;
      std::filesystem::create_directory(folder / "live");
      const std::string path = folder / "live/robot.db3";
      LogDatabase database(path);
      start_log(database, mode);
      for (int row = 0; row < 300; ++row) add_numbered(database, row);
      // So small a cache spills the transaction into the files.
      database.execute(cat("PRAGMA cache_size = 1; PRAGMA synchronous = ", synchronous, "; BEGIN"));
      for (int row = 300; row < 900; ++row) add_numbered(database, row);
      database.execute("UPDATE Transitions SET state = 9");
      EXPECT_EQ(count_numbered(path), 300);
      std::filesystem::copy(folder / "live", folder / "crashed");
      EXPECT_EQ(count_numbered(folder / "crashed/robot.db3"), 300);
      std::filesystem::create_symlink(path, folder / "latest.db3");
      EXPECT_EQ(count_numbered(folder / "latest.db3"), 300);
    }
  }
}

TEST(LiveDatabase, ReadingLeavesNoFileBehind) {
  const TemporaryFolder folder;
  {
    LogDatabase database(folder / "robot.db3");
    start_log(database, "WAL");
    add_numbered(database, 0);
  }
  EXPECT_EQ(count_numbered(folder / "robot.db3"), 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 1);
}

TEST(LiveDatabase, ARobotThatStartsAnewIsFollowedFromItsStart) {
  for (const std::string& mode : journal_modes) {
    const TemporaryFolder folder;
    LogDatabase database(folder / "robot.db3");
    start_log(database, mode);
    for (int row = 0; row < 5; ++row) add_numbered(database, row);
    const Replay replay(folder / "robot.db3");
    database.execute("DELETE FROM Transitions; DELETE FROM Definitions");
    database.begin_session();
    for (int row = 100; row < 200; ++row) add_numbered(database, row);
    EXPECT_EQ(replay.catch_up().restarts, 1) << mode;
    EXPECT_EQ(replay.frames(), 101) << mode;
  }
}

TEST(TreeLog, ReadsTheOlderSchema) {
  const TemporaryFolder folder;
  const std::string fixture = source_path("tests/fixtures/treelog-errand.db3");
  const std::string path = folder.write("old.db3", io::read_file(fixture));
  sqlite3* database = nullptr;
  sqlite3_open(path.c_str(), &database);
  EXPECT_EQ(
      sqlite3_exec(database,
                   "ALTER TABLE Transitions RENAME node_uid TO uid; ALTER TABLE Transitions DROP extra_data",
                   nullptr, nullptr, nullptr),
      SQLITE_OK);
  sqlite3_close(database);
  const Outcome outcome = sandpit({"tree", path});
  EXPECT_EQ(json_lines(outcome.out).size(), 14U) << outcome.err;
  EXPECT_EQ(outcome.out, sandpit({"tree", fixture}).out);
}

}  // namespace
}  // namespace sandpit::test
