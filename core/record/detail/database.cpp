#include "sandpit/core/record/detail/database.hpp"

#include <sqlite3.h>

#include <filesystem>

namespace sandpit::record {
namespace {

using Connection = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;

/// It holds a read lock while it lives, which makes that program wait. So each is short.
class Query {
 public:
  Query(sqlite3* database, const char* text, std::initializer_list<std::int64_t> arguments = {})
      : database_(database) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(database, text, -1, &made, nullptr));
    statement_.reset(made);
    int index = 0;
    for (const std::int64_t argument : arguments) check(sqlite3_bind_int64(made, ++index, argument));
  }

  bool next() { return check(sqlite3_step(statement_.get())) == SQLITE_ROW; }
  std::int64_t integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }
  std::string text(int column) const {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
    return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_.get(), column));
  }

 private:
  int check(int code) const {
    if (code == SQLITE_BUSY) throw Busy();
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
      throw InputError(cat("cannot read it as a BehaviorTree.CPP log: ", sqlite3_errmsg(database_)));
    return code;
  }

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement_{nullptr, sqlite3_finalize};
};

Connection connect_to(const std::string& path) {
  constexpr int patience_milliseconds = 500;
  sqlite3* opened = nullptr;
  // Absolute, since a name that starts with "file:" would be taken for a URI.
  const int code = sqlite3_open_v2(std::filesystem::absolute(path).string().c_str(), &opened,
                                   SQLITE_OPEN_READONLY, nullptr);
  Connection connection(opened, sqlite3_close);
  if (code != SQLITE_OK) throw InputError(cat("cannot open the database: ", sqlite3_errstr(code)));
  sqlite3_busy_timeout(opened, patience_milliseconds);
  // A view could run any query, for ever.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  return connection;
}

void append_little_endian(std::string& out, std::uint64_t number, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) out += static_cast<char>(number >> 8 * i);
}

class DatabaseFeed final : public Feed {
 public:
  DatabaseFeed(const std::string& path, Connection connection, std::int64_t session,
               std::shared_ptr<Extras> extras)
      : file_(path), connection_(std::move(connection)), session_(session), extras_(std::move(extras)) {
    Query definition(connection_.get(), "SELECT xml_tree, date FROM Definitions WHERE session_id = ?",
                     {session});
    definition.next();
    const std::string xml = definition.text(0);
    date_ = definition.text(1);
    head_ = cat(btlog::mark, btlog::version);
    append_little_endian(head_, xml.size(), btlog::length_bytes);
    head_ += xml;
    append_little_endian(head_, 0, btlog::start_bytes);
    Query span(connection_.get(), "SELECT max(timestamp) FROM Transitions");
    if (span.next()) final_time_ = span.integer(0);
  }

  std::string pull() override {
    if (!head_.empty()) return std::exchange(head_, {});
    Query rows(connection_.get(),
               "SELECT timestamp, node_uid, state, extra_data FROM Transitions "
               "WHERE timestamp > ? AND session_id = ? ORDER BY timestamp LIMIT 4096",
               {latest_time_, session_});
    std::string records;
    while (rows.next()) add(rows, records);
    return records;
  }

  double share_pulled() const override {
    if (!first_time_) return 0;
    const auto since_first = [this](std::int64_t time) {
      return static_cast<double>(time) - static_cast<double>(*first_time_);
    };
    return since_first(latest_time_) / std::max({since_first(final_time_), since_first(latest_time_), 1.0});
  }

  bool has_restarted() const override {
    if (file_.is_supplanted()) return true;
    Query definition(connection_.get(), "SELECT date FROM Definitions WHERE session_id = ?", {session_});
    if (!definition.next() || definition.text(0) != date_) return true;
    return first_time_ &&
           !Query(connection_.get(), "SELECT 1 FROM Transitions WHERE timestamp = ?", {*first_time_}).next();
  }

 private:
  void add(const Query& row, std::string& records) {
    constexpr std::size_t most_extra_bytes = std::size_t{96} << 20;
    constexpr std::size_t bytes_an_entry = 80;
    if (row.integer(0) <= latest_time_)
      throw InputError(cat("transition ", count_ + 1, ": its timestamp does not rise"));
    latest_time_ = row.integer(0);
    first_time_ = first_time_.value_or(latest_time_);
    const std::uint64_t time =
        static_cast<std::uint64_t>(latest_time_) - static_cast<std::uint64_t>(*first_time_);
    const std::array<std::pair<std::uint64_t, std::size_t>, 3> fields{
        {{time, btlog::time_bytes}, {row.integer(1), btlog::uid_bytes}, {row.integer(2), 1}}};
    for (const auto& [number, bytes] : fields) {
      if (number >> 8 * bytes != 0)
        throw InputError(
            cat("transition ", count_ + 1, ": its timestamp, node_uid or state is out of range"));
      append_little_endian(records, number, bytes);
    }
    std::string extra = with_broken_utf8_replaced(row.text(3));
    extra_bytes_ += extra.empty() ? 0 : extra.size() + bytes_an_entry;
    if (extra_bytes_ > most_extra_bytes)
      throw InputError(cat("its extra_data is past the limit of ", most_extra_bytes >> 20, " MiB"));
    if (!extra.empty()) extras_->emplace(count_, std::move(extra));
    ++count_;
  }

  platform::InputFile
      file_;  ///< Before the connection, since closing any descriptor of a file drops its locks.
  Connection connection_;
  std::int64_t session_;
  std::shared_ptr<Extras> extras_;
  std::string date_;
  std::string head_;
  std::optional<std::int64_t> first_time_;
  std::int64_t latest_time_ = std::numeric_limits<std::int64_t>::min();
  std::int64_t final_time_ = 0;
  std::int64_t count_ = 0;
  std::size_t extra_bytes_ = 0;
};

}  // namespace

DatabaseSession open_database(const std::string& path, const io::ReadOptions& options, Warnings& warnings) {
  Connection connection = connect_to(path);
  Names ids;
  Names dated_ids;
  for (Query rows(connection.get(),
                  "SELECT session_id, date FROM Definitions ORDER BY session_id DESC LIMIT 10000");
       rows.next();) {
    ids.push_back(cat(rows.integer(0)));
    dated_ids.push_back(cat(rows.integer(0), " (", with_broken_utf8_replaced(rows.text(1)), ")"));
  }
  if (ids.empty()) throw InputError("the database has no session");
  const bool is_open_question = options.session.empty() && ids.size() > 1;
  if (is_open_question && options.on_question)
    options.ask({"It has several sessions.", dated_ids, &io::ReadOptions::session}, "--session");
  if (is_open_question)
    warnings.push_back(cat("it has ", ids.size(), " sessions; this is the newest, ", dated_ids[0],
                           ", and --session chooses"));
  const std::string& chosen =
      options.session.empty() ? ids[0] : ids[index_of_name("session", split(options.session, ' ')[0], ids)];
  const auto extras = std::make_shared<Extras>();
  return {std::make_unique<DatabaseFeed>(path, std::move(connection), std::stoll(chosen), extras), extras,
          ids.size() > 1 ? chosen : ""};
}

}  // namespace sandpit::record
