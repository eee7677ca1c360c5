#pragma once

#include <sqlite3.h>

#include "tests/record/recordings.hpp"

namespace sandpit::test {

/// As BehaviorTree.CPP embeds it: a body for each use of the subtree.
inline const std::string log_xml = R"(<root BTCPP_format="4">
  <BehaviorTree ID="Main" _fullpath=""><Sequence name="Errand" _uid="1">
    <SubTree ID="Go" _fullpath="Go::2" _uid="2"/><SubTree ID="Go" _fullpath="back" _uid="4"/>
  </Sequence></BehaviorTree>
  <BehaviorTree ID="Go" _fullpath="Go::2"><Sleep name="Drive" _uid="3" msec="5"/></BehaviorTree>
  <BehaviorTree ID="Go" _fullpath="back"><Sleep name="Drive" _uid="5" msec="5"/></BehaviorTree>
</root>)";
inline constexpr int log_nodes = 5;

struct Change {
  std::int64_t microseconds;
  int uid;
  int status;
};

inline std::string low_bytes(std::int64_t number, int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(number >> 8 * i);
  return bytes;
}

inline std::string record_of(const Change& one) {
  return low_bytes(one.microseconds, 6) + low_bytes(one.uid, 2) + low_bytes(one.status, 1);
}

inline std::string btlog_of(const std::vector<Change>& changes) {
  std::string bytes =
      "BTCPP4-FileLogger2\x01" + low_bytes(std::ssize(log_xml), 4) + log_xml + low_bytes(1, 8);
  for (const Change& one : changes) bytes += record_of(one);
  return bytes;
}

/// Stays open, as the robot's does. Like that one, it has no busy timeout, so any reader's lock fails it.
class LogDatabase {
 public:
  explicit LogDatabase(const std::string& path) {
    sqlite3_open(path.c_str(), &database_);
    execute(
        "CREATE TABLE Definitions (session_id INTEGER PRIMARY KEY AUTOINCREMENT, date TEXT, xml_tree TEXT);"
        "CREATE TABLE Transitions (timestamp INTEGER PRIMARY KEY, session_id INTEGER, node_uid INTEGER,"
        " duration INTEGER, state INTEGER, extra_data VARCHAR); PRAGMA synchronous = OFF");
  }
  LogDatabase(const LogDatabase&) = delete;
  LogDatabase& operator=(const LogDatabase&) = delete;
  ~LogDatabase() { sqlite3_close(database_); }

  void execute(const std::string& text) {
    EXPECT_EQ(sqlite3_exec(database_, text.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
        << sqlite3_errmsg(database_);
  }
  void begin_session() {
    execute(cat("INSERT INTO Definitions VALUES (", ++session_, ", 'today', '", log_xml, "')"));
  }
  void add(const Change& one, const char* extra = "") {
    constexpr std::int64_t start = 1'700'000'000'000'000;
    execute(cat("INSERT INTO Transitions VALUES (", start + one.microseconds, ", ", session_, ", ", one.uid,
                ", 0, ", one.status, ", '", extra, "')"));
  }

 private:
  sqlite3* database_ = nullptr;
  int session_ = 0;
};

}  // namespace sandpit::test
